"""Traveller, Top Secret and Twilight: 2000."""

from itertools import product

import pytest

from catalog.stats.ranges import Band
from combat.calculators.other_games import top_secret, traveller, twilight


def test_travellers_wounds_agree_with_counting_every_case():
    shot = traveller.TravellerShot(skill=6, target_strength=2, target_dexterity=5, target_endurance=7)
    counts = [0] * 4
    for dice in product(product(range(3), range(1, 7)), repeat=3):
        taken = [sum(face for where, face in dice if where == place) for place in range(3)]
        counts[sum(points >= score for points, score in zip(taken, shot.target, strict=True))] += 1
    assert traveller.results(shot) == pytest.approx([count / 18**3 for count in counts])


@pytest.mark.parametrize(("dexterity", "needs"), [(None, 8), (4, 9), (5, 8), (7, 8), (8, 6)])
def test_travellers_dexterity(dexterity, needs):
    assert traveller.needs(traveller.TravellerShot(skill=0, dexterity=dexterity)) == needs


def test_top_secrets_recoil_carries_over_until_a_rest():
    assert top_secret.needs(top_secret.TopSecretShot(offense=65, range=Band.MEDIUM, shots=2, fired=3)) == [
        61,
        50,
    ]


def test_twilights_aim_helps_only_the_first_shot_and_a_sniper_calls_for_free():
    assert twilight.needs(twilight.TwilightShot(skill=74, shots=2, aimed=True, called=True, sniper=True)) == [
        88,
        44,
    ]


def test_twilights_capacity_and_damage():
    shots = [twilight.TwilightShot(skill=74, location=location) for location in twilight.TwilightLocation]
    assert [twilight.capacity(shot) for shot in shots] == [30, 10, 20]
    assert str(twilight.damage(shots[0])) == "4d6+8"
    # 4d6 reaches 22 in 15 ways of 1,296, and the CON roll then fails half the time.
    assert twilight.chance_to_drop(shots[0]) == pytest.approx(0.44 * 15 / 1296 / 2)
