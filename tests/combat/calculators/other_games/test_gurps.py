import pytest

from combat.calculators.other_games import gurps
from combat.calculators.other_games.gurps import RIFLES, Edition, GurpsLocation, GurpsShot


def shot(edition, skill=12, **figures):
    return GurpsShot(edition=Edition(edition), rifle=RIFLES[edition], skill=skill, **figures)


@pytest.mark.parametrize(
    ("edition", "yards", "penalty"),
    [
        ("2e", 20, -1),
        ("2e", 21, -2),
        ("3e", 2, 0),
        ("3e", 45, -8),
        ("3e", 46, -9),
        ("4e", 50, -8),
        ("4e", 501, -15),
    ],
)
def test_range(edition, yards, penalty):
    assert gurps.modifiers(shot(edition, distance=yards))["range"] == penalty


@pytest.mark.parametrize(("skill", "needs"), [(12, 12), (11, 7)])
def test_a_3e_snap_shot_costs_only_below_the_weapons_number(skill, needs):
    assert gurps.attempts(shot("3e", skill))[0].needs == needs


def test_a_3e_group_hits_by_margin_and_never_with_more_rounds_than_it_has():
    full, short = gurps.attempts(shot("3e", 13, shots=6, automatic=True))
    assert [full.hits(12 - margin) for margin in range(-2, 7)] == [0, 1, 2, 2, 3, 3, 3, 4, 4]
    assert short.hits(3) == 2


@pytest.mark.parametrize(("skill", "rolled", "hits"), [(3, 4, 1), (2, 3, 0), (25, 17, 0), (25, 16, 1)])
def test_the_ends_of_the_dice(skill, rolled, hits):
    assert gurps.Attempt(skill, GurpsLocation.BODY).hits(rolled) == hits


@pytest.mark.parametrize(
    ("edition", "location", "damage", "points"),
    [
        ("2e", "body", 9, 9),
        ("2e", "head", 9, 16),
        ("3e", "body", 17, 10),
        ("3e", "vitals", 17, 30),
        ("4e", "body", 17, 17),
    ],
)
def test_wounding_and_blow_through(edition, location, damage, points):
    assert gurps.injury(shot(edition), GurpsLocation(location), damage) == points


def test_damage_is_halved_past_the_weapons_range():
    assert gurps.injury(shot("4e", distance=501), GurpsLocation.BODY, 17) == 8


@pytest.mark.parametrize(
    ("edition", "hp", "rolls"), [("3e", -9, 0), ("3e", -10, 1), ("3e", -20, 3), ("4e", -24, 2)]
)
def test_death_rolls(edition, hp, rolls):
    assert gurps.death_rolls(shot(edition), 10 - hp) == rolls


def test_wounding_that_is_not_known_gives_no_odds_until_it_is_supplied():
    assert gurps.chances(shot("4e", location=GurpsLocation.HEAD)) is None
    assert gurps.chances(shot("4e", location=GurpsLocation.HEAD, multiplier=4)).dead > 0
