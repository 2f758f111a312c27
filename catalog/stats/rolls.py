"""Rolls of ordinary dice, such as 2d8 or 4d10+1."""

import re
from typing import Self

import msgspec

from catalog.stats.die_codes import DieCode
from catalog.stats.value import NotationError, plain_signs, quoted

MOST_DICE = 1000
MOST_SIDES = 1000

_ROLL = re.compile(r"(\d{0,9}) ?d ?(\d{1,9})(?: ?([+-]) ?(\d{1,6}))?", re.ASCII)


class Roll(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """With no dice, a roll is the fixed number `plus`."""

    count: int = 0
    sides: int = 6
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        tidy = " ".join(plain_signs(text).lower().split())
        if re.fullmatch(r"\d{1,6}", tidy, re.ASCII):
            return cls(plus=int(tidy))
        match = _ROLL.fullmatch(tidy)
        if not match:
            raise NotationError(f"{quoted(text)} is not a roll. Write dice and sides, like 2d8 or 4d10+1.")
        count, sides, sign, plus = match.groups()
        roll = cls(int(count or 1), int(sides), int(f"{sign}{plus}") if plus else 0)
        if roll.count > MOST_DICE:
            raise NotationError(f"{quoted(text)} is too many dice. The most is {MOST_DICE:,}.")
        if not 2 <= roll.sides <= MOST_SIDES:
            raise NotationError(f"A die has 2 to {MOST_SIDES:,} sides, like the 8 in 2d8.")
        if not roll.count and roll.plus < 0:
            raise NotationError(f"{quoted(text)} has no dice and is below 0. Write a roll like 2d8, or 0.")
        return roll if roll.count else cls(plus=roll.plus)

    @classmethod
    def of_code(cls, code: DieCode) -> Self:
        """A die code as plain d6s, with no wild die."""
        return cls(code.dice, 6, code.pips)

    @property
    def lowest(self) -> int:
        return self.count + self.plus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.plus

    @property
    def dice(self) -> "Roll":
        """The dice alone."""
        return Roll(self.count, self.sides)

    def __bool__(self) -> bool:
        return bool(self.count or self.plus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}{self.plus:+}" if self.plus else f"{self.count}d{self.sides}"
