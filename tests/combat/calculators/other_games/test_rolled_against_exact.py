"""The exact odds and the rolled shot are separate code, so each checks the other."""

from random import Random

import pytest

from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.calculators.other_games import gurps, shadowrun, top_secret, traveller, twilight
from combat.calculators.other_games.gurps import RIFLES, Edition, GurpsLocation, GurpsShot
from combat.rules.dice import Dice

SHOTS = 2000


def told(shoot):
    dice = Dice(Random(7))
    return [shoot(dice) for _ in range(SHOTS)]


def assert_near(happened, chance):
    """Within four standard errors."""
    assert sum(happened) / SHOTS == pytest.approx(
        chance, abs=4 * abs(chance * (1 - chance) / SHOTS) ** 0.5 + 1e-9
    )


@pytest.mark.parametrize(
    ("game", "shot"),
    [
        (traveller, traveller.TravellerShot(skill=1, target_strength=4, target_endurance=9)),
        (
            top_secret,
            top_secret.TopSecretShot(offense=30, range=Band.MEDIUM, shots=3, injury=12, life_level=20),
        ),
        (twilight, twilight.TwilightShot(skill=60, distance=40, shots=4, aimed=True)),
        (
            twilight,
            twilight.TwilightShot(
                skill=90, distance=90, shots=3, far_damage=Roll(4, 6), location=twilight.TwilightLocation.HEAD
            ),
        ),
    ],
)
def test_a_rifle_shot(game, shot):
    stories = told(lambda dice: game.shoot(shot, dice))
    assert_near([story.hit for story in stories], game.chance_to_hit(shot))
    assert_near([story.down for story in stories], game.chance_to_drop(shot))


@pytest.mark.parametrize("rule", [shadowrun.separate_dodge, shadowrun.basic_rule])
def test_shadowrun(rule):
    damage = shadowrun.DamageCode.parse("6L")
    shot = shadowrun.ShadowrunShot(
        damage=damage, rounds=6, spread=True, cover=1, attack_dice=8, dodge_dice=5, body_dice=4
    )
    odds, stories = (
        shadowrun.odds(shot, rule(shot)),
        told(lambda dice: shadowrun.shoot(shot, rule(shot), dice)),
    )
    assert_near([story.hit for story in stories], odds.hit)
    for level in shadowrun.Level:
        assert_near([story.result.startswith(level.label) for story in stories], odds.wounds[level])


@pytest.mark.parametrize(
    ("edition", "figures"),
    [
        (Edition.SECOND, {"skill": 17, "shots": 2, "location": GurpsLocation.HEAD, "ht": 14}),
        (Edition.THIRD, {"skill": 11, "shots": 3, "location": GurpsLocation.VITALS}),
        (Edition.REVISED, {"skill": 14, "shots": 10, "automatic": True, "dr": 14}),
        (Edition.FOURTH, {"skill": 12, "shots": 13, "automatic": True, "hp": 12}),
    ],
)
def test_gurps(edition, figures):
    shot = GurpsShot(edition=edition, rifle=RIFLES[edition], distance=50, aim=1, **figures)
    odds, stories = gurps.chances(shot), told(lambda dice: gurps.shoot(shot, dice))
    assert_near([story.hit for story in stories], gurps.chance_to_hit(shot))
    assert_near([story.down for story in stories], odds.down)
    assert_near([story.result == "Dead" for story in stories], odds.dead or 0)
