"""The exact chance that a check succeeds."""

from collections.abc import Sequence

import numpy as np

from catalog.stats.enums import Difficulty
from catalog.stats.house_rules import HouseRules
from combat.rules.distributions import of_pool
from combat.rules.pools import Pool


def chance_of(pool: Pool, difficulty: int, rules: HouseRules) -> float:
    return of_pool(pool, rules.general.wild_one).at_least(difficulty)


def chances_by_band(pool: Pool, rules: HouseRules) -> dict[Difficulty, float]:
    return {band: chance_of(pool, number, rules) for band, number in rules.general.difficulties.items()}


def opposed_chance(pool: Pool, opponents: Sequence[Pool], rules: HouseRules) -> float:
    """The opponents' best roll is the number to meet."""
    own = of_pool(pool, rules.general.wild_one)
    none_higher = np.ones(len(own.chances))
    for opponent in opponents:
        theirs = of_pool(opponent, rules.general.wild_one)
        none_higher *= [1 - theirs.at_least(int(total) + 1) for total in own.totals]
    return min(1.0, float(own.chances @ none_higher))
