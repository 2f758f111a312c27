"""The exact chance that a check succeeds."""

from collections.abc import Iterable, Sequence

import numpy as np

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules import HouseRules
from combat.rules.combatant import Combatant
from combat.rules.distributions import of_pool
from combat.rules.pools import Pool
from combat.rules.scene import Scene
from combat.rules.skills import after_wounds, rollers


def check_pools(
    scene: Scene, ids: Iterable[str], skill: str, bonus: DieCode = NO_DICE, points: int = 0
) -> list[tuple[Combatant, Pool]]:
    """Who will roll, and what."""
    return [
        (who, Pool(after_wounds(scene, who, code + bonus), points=points))
        for who, code in rollers(scene, ids, skill)
    ]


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
