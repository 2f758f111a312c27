"""Exact distributions of dice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from combat.rules.pools import SIDES, Pool

Totals = NDArray[np.int64]
Chances = NDArray[np.float64]

# Sixes are followed this deep; the chance of going further is below 1e-12.
RE_ROLLS = 16
# Below this a chance is rounding noise.
NEVER = 1e-12
_DIRECT_WORK = 200_000


def _convolve(a: Chances, b: Chances) -> Chances:
    if len(a) * len(b) <= _DIRECT_WORK:
        return np.convolve(a, b).astype(np.float64)
    length = len(a) + len(b) - 1
    size = 1 << length.bit_length()
    return np.maximum(np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size), size)[:length], 0.0)


@dataclass(frozen=True, eq=False)
class Distribution:
    """`chances[i]` is the chance of the total `low + i`."""

    low: int
    chances: Chances

    @classmethod
    def certain(cls, total: int) -> "Distribution":
        return cls(total, np.ones(1))

    @classmethod
    def die(cls, sides: int) -> "Distribution":
        return cls(1, np.full(sides, 1 / sides))

    @classmethod
    def mixed(cls, cases: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        """One of several distributions, each with its weight."""
        cases = [case for case in cases if case[0]]
        low = min(case.low for _, case in cases)
        chances = np.zeros(max(case.high for _, case in cases) - low + 1)
        for weight, case in cases:
            chances[case.low - low : case.high - low + 1] += weight * case.chances
        return cls(low, chances)

    @property
    def high(self) -> int:
        return self.low + len(self.chances) - 1

    @property
    def totals(self) -> Totals:
        return np.arange(self.low, self.high + 1, dtype=np.int64)

    @property
    def mean(self) -> float:
        return float(self.totals @ self.chances)

    def at_least(self, total: int) -> float:
        return min(1.0, float(self.chances[max(0, total - self.low) :].sum()))

    def between(self, low: int, high: int) -> float:
        return max(0.0, self.at_least(low) - self.at_least(high + 1))

    def map(self, change: Callable[[Totals], Totals]) -> "Distribution":
        totals = change(self.totals)
        low = int(totals.min())
        return Distribution(low, np.bincount(totals - low, weights=self.chances).astype(np.float64))

    def capped(self, ceiling: int | None) -> "Distribution":
        if ceiling is None or self.high <= ceiling:
            return self
        return self.map(lambda totals: np.minimum(totals, ceiling))

    def where(self, keep: Callable[[Totals], NDArray[np.bool_]]) -> "Distribution":
        """The part for which `keep` holds. Its chances add up to less than 1."""
        return Distribution(self.low, self.chances * keep(self.totals))

    def times(self, count: int, ceiling: int | None = None) -> "Distribution":
        """The sum of `count` of these. Totals past `ceiling` are counted at it, which bounds the work."""
        total, power = Distribution.certain(0), self.capped(ceiling)
        while count:
            if count & 1:
                total = (total + power).capped(ceiling)
            if count := count >> 1:
                power = (power + power).capped(ceiling)
        return total

    def __add__(self, other: "Distribution | int") -> "Distribution":
        if isinstance(other, int):
            return Distribution(self.low + other, self.chances)
        return Distribution(self.low + other.low, _convolve(self.chances, other.chances))

    def __neg__(self) -> "Distribution":
        return Distribution(-self.high, self.chances[::-1])

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + -other


@lru_cache(maxsize=128)
def of_roll(roll: Roll) -> Distribution:
    return Distribution.die(roll.sides).times(roll.count) + roll.plus


def _one_of(faces: Iterable[int], cap: int) -> Distribution:
    """These faces of a d6, each with its chance of one in six."""
    return Distribution.mixed((1 / SIDES, Distribution.certain(min(face, cap))) for face in faces)


def _exploding(cap: int, first_face: int = 1) -> Distribution:
    stops = _one_of(range(1, SIDES), cap)
    later = ((SIDES**-sixes, stops + sixes * cap) for sixes in range(1, RE_ROLLS + 1))
    return Distribution.mixed([(1.0, _one_of(range(first_face, SIDES), cap)), *later])


def _without_highest(dice: int, cap: int) -> Distribution:
    if not dice:
        return Distribution.certain(0)
    up_to = [_one_of(range(1, face + 1), cap).times(dice) for face in range(1, SIDES + 1)]
    # The highest face is f when all are at most f and not all are below it.
    cases = [(1.0, up_to[face - 1] + -min(face, cap)) for face in range(1, SIDES + 1)]
    cases += [(-1.0, up_to[face - 2] + -min(face, cap)) for face in range(2, SIDES + 1)]
    mixed = Distribution.mixed(cases)
    return Distribution(mixed.low, np.maximum(mixed.chances, 0.0))


@lru_cache(maxsize=256)
def of_pool(pool: Pool, wild_one: WildOne) -> Distribution:
    total = _one_of(range(1, SIDES + 1), pool.cap).times(pool.plain_dice)
    if pool.has_wild_die and wild_one is WildOne.CANCELS:
        cancelled = _without_highest(pool.plain_dice, pool.cap)
        total = Distribution.mixed([(1.0, total + _exploding(pool.cap, 2)), (1 / SIDES, cancelled)])
    elif pool.has_wild_die:
        total += _exploding(pool.cap)
    total += _exploding(pool.cap).times(pool.points) + pool.code.pips
    return total.map(lambda totals: np.maximum(totals, 0))


def percent(chance: float) -> str:
    """Never says 0% of what can happen, nor 100% of what can fail."""
    if NEVER < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - NEVER:
        return ">99%"
    return f"{int(chance * 100 + 0.5 + NEVER)}%"
