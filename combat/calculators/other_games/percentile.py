"""Shots that hit on a number or less of d100."""

from collections.abc import Iterable
from math import prod

from catalog.stats.rolls import Roll
from combat.rules.dice import Dice
from combat.rules.distributions import Distribution

D100 = Roll(1, 100)


def chance(needs: int) -> float:
    return min(max(needs / D100.sides, 0.0), 1.0)


def chance_of_any(needs: Iterable[int]) -> float:
    return 1 - prod(1 - chance(number) for number in needs)


def total(needs: Iterable[int], each_hit: Distribution) -> Distribution:
    nothing = Distribution.certain(0)
    return sum((Distribution.mixed([(p, each_hit), (1 - p, nothing)]) for p in map(chance, needs)), nothing)


def fire(place: int, needs: int, dice: Dice) -> tuple[bool, str]:
    """Whether it hits, and the step that says so."""
    rolled = dice.roll(D100, "To hit").total
    hit = rolled <= needs
    return hit, f"Shot {place} rolls {rolled}, needing {needs} or less: a {'hit' if hit else 'miss'}."
