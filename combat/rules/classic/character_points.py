"""Character Points that are spent after seeing the roll."""

from catalog.stats.die_codes import NO_DICE
from combat.rules.dice import Purpose
from combat.rules.pools import Pool, PoolRoll, with_points
from combat.rules.scene import Scene


def buy(scene: Scene, spender: str, rolled: PoolRoll, points: int, purpose: Purpose) -> PoolRoll:
    scene.put(scene.get(spender).spending_points(points))
    return with_points(
        rolled, scene.throw(Pool(NO_DICE, rolled.pool.cap, points), "Character Point", purpose)
    )


def offer_points(
    scene: Scene, spender: str, rolled: PoolRoll, needs: int, most: int, purpose: Purpose
) -> PoolRoll:
    """Asks, one point at a time, while the roll falls short. Nobody is asked unless the table wants to be."""
    while rolled.total < needs and rolled.pool.points < most and (who := scene.get(spender)).character_points:
        if not scene.dice.agrees(
            f"{who.name} has {rolled.total} and needs {needs}. Spend a Character Point?"
        ):
            break
        rolled = buy(scene, spender, rolled, 1, purpose)
    return rolled
