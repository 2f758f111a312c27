"""Character Points under the classic rules: on an attack that has missed, and on resisting a hit."""

from collections.abc import Callable
from functools import partial

from catalog.stats.die_codes import NO_DICE
from combat.rules.character_points import POINT, Spender, may_spend
from combat.rules.classic.characters import UNCONSCIOUS, WOUNDED
from combat.rules.classic.damage_tracks import Result
from combat.rules.dice import Purpose, Question, Rescue
from combat.rules.distributions import of_pool
from combat.rules.pools import Pool, PoolRoll, with_points
from combat.rules.scene import Scene

# A die that rolls again on 6 could reach any total, so a chance below this counts as none.
HOPELESS = 0.001


def buy(scene: Scene, spender: str, rolled: PoolRoll, points: int, purpose: Purpose) -> PoolRoll:
    """Points that were declared beforehand, for a roll that had been made already."""
    scene.put(scene.get(spender).spending_points(points))
    return with_points(rolled, scene.throw(Pool(NO_DICE, rolled.pool.cap, points), POINT, purpose))


def _offer(spender: Spender, needs: int, most: int, rolled: PoolRoll) -> Question | None:
    if rolled.total >= needs or rolled.pool.points >= most:
        return None
    return spender.offer(f"{spender.name} has {rolled.total} and needs {needs}. Spend a Character Point?")


def offer_points(
    scene: Scene,
    spender: str,
    rolled: PoolRoll,
    needs: int,
    most: int,
    purpose: Purpose,
    title: str = "attack",
    bonus: int = 0,
) -> PoolRoll:
    """Asks, one point at a time, while the roll falls short. Nobody is asked unless the table wants to be."""
    if not may_spend(scene, spender):
        return rolled
    roller = Spender(scene, spender, purpose)
    rolled = roller.on_pool(rolled, partial(_offer, roller, needs, most))
    roller.note(title, rolled.total + bonus, rolled.pool.points, most, rolled.total < needs)
    return rolled


def resist_with_points(
    scene: Scene, victim: str, rolled: PoolRoll, damage: int, result_of: Callable[[int], Result]
) -> PoolRoll:
    """`result_of` gives what a margin would do to the victim."""
    spender, most = Spender(scene, victim, Purpose.RESIST), scene.rules.classic.defence_points

    def ask(so_far: PoolRoll) -> Question | None:
        return _rescue(spender, so_far, damage, result_of) or _offer(spender, damage + 1, most, so_far)

    better = spender.on_pool(rolled, ask)
    result = result_of(damage - better.total)
    spender.note("resistance", better.total, better.pool.points, most, result.rank > 0)
    spender.tell(result.word, result_of(damage - rolled.total).word)
    return better


def _rescue(
    spender: Spender, rolled: PoolRoll, damage: int, result_of: Callable[[int], Result]
) -> Question | None:
    rules, margin = spender.scene.rules, damage - rolled.total
    result, points = result_of(margin), min(spender.left, rules.classic.defence_points - rolled.pool.points)
    if points <= 0 or not spender.is_asked(result >= WOUNDED, result >= UNCONSCIOUS):
        return None
    bought = of_pool(Pool(NO_DICE, rolled.pool.cap, points), rules.general.wild_one)
    more = next((more for more in range(1, bought.high + 1) if result_of(margin - more) < result), None)
    if more is None or bought.at_least(more) < HOPELESS:
        return None
    figures = f"Damage {damage}. With {more} more: {result_of(margin - more).word}."
    return spender.rescue(Rescue(spender.who, result.word, spender.left, resisted=rolled), figures)
