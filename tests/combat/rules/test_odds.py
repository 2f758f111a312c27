"""Exact distributions, against icepool and against the pools' own counting."""

from collections import Counter
from itertools import product

import pytest
from icepool import d

from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from combat.rules.distributions import of_pool, of_roll, percent
from combat.rules.pools import Pool, count
from tests.combat.fights import code


def assert_same(distribution, chances, tolerance=1e-9):
    ours = dict(zip(distribution.totals.tolist(), distribution.chances.tolist(), strict=True))
    assert max(abs(ours.get(total, 0) - chances.get(total, 0)) for total in {*ours, *chances}) < tolerance


def chances_of(die):
    return {total: float(die.probability(total)) for total in die}


@pytest.mark.parametrize(
    "roll", [Roll(1, 2), Roll(3, 8), Roll(4, 10, 1), Roll(2, 6, -5), Roll(0, 6, 4), Roll(12, 100)]
)
def test_a_roll(roll):
    assert_same(of_roll(roll), chances_of(roll.count @ d(roll.sides) + roll.plus))


def test_sums_past_a_ceiling_are_counted_at_it():
    assert_same(of_roll(Roll(2, 6)).times(7, 50), chances_of((14 @ d(6)).clip(None, 50)))


def test_one_roll_less_another():
    assert_same(of_roll(Roll(2, 6)) - of_roll(Roll(1, 8)), chances_of(2 @ d(6) - d(8)))


def test_the_wild_die_and_character_points_roll_again_on_6():
    again = d(6).explode(depth=14)
    pool = Pool(code("4D+2"), points=2)
    assert_same(of_pool(pool, WildOne.COMPLICATION), chances_of(3 @ d(6) + 3 @ again + 2))


RUNS_OF_SIXES = [(*[6] * sixes, last) for sixes in range(9) for last in range(1, 6)]


@pytest.mark.parametrize("wild_one", WildOne)
@pytest.mark.parametrize("cap", [1, 2, 4, 6])
@pytest.mark.parametrize(("dice", "points"), [("+2", 0), ("0D", 1), ("1D", 1), ("2D+1", 0), ("4D", 0)])
def test_a_pools_odds_are_those_of_counting_every_throw(dice, points, cap, wild_one):
    pool, chances = Pool(code(dice), cap, points), Counter()
    plain = product(range(1, 7), repeat=pool.plain_dice)
    for faces in product(
        plain, RUNS_OF_SIXES if pool.has_wild_die else [()], RUNS_OF_SIXES if points else [()]
    ):
        chances[count(pool, *faces, wild_one).total] += 6 ** -sum(map(len, faces))
    assert_same(of_pool(pool, wild_one), chances, 1e-6)


def test_a_percentage_never_rounds_to_never_or_always():
    chances = (0, 0.001, 0.005, 0.125, 0.55, 0.994, 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "13%", "55%", "99%", ">99%", "100%"]
