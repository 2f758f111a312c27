"""Die codes: D6 dice and pips, such as 3D+2."""

import re
from typing import Self

import msgspec

from catalog.stats.value import NotationError, plain_signs, quoted

PIPS_PER_DIE = 3
MOST_DICE = 100

_CODE = re.compile(r"([+-])? ?(?:(\d{1,4}) ?d6?(?: ?([+-]) ?(\d{1,3}))?|(\d{1,3}))", re.ASCII)


class DieCode(msgspec.Struct, frozen=True, order=True, array_like=True, gc=False):
    """Counted in pips, so that 3D+3 is 4D. A negative code is a penalty: -1D+1 is minus (1D+1)."""

    in_pips: int = 0

    @classmethod
    def of(cls, dice: int, pips: int = 0) -> Self:
        return cls(dice * PIPS_PER_DIE + pips)

    @classmethod
    def parse(cls, text: str, *, signed: bool = False) -> Self:
        match = _CODE.fullmatch(" ".join(plain_signs(text).lower().split()))
        if not match:
            raise NotationError(
                f"{quoted(text)} is not a die code. Write dice and pips, like 3D, 3D+1 or +2."
            )
        sign, dice, pip_sign, pips, lone = match.groups()
        if lone and not sign and int(lone):
            raise NotationError(f"Is {lone} dice or pips? Write {lone}D for dice or +{lone} for pips.")
        code = cls.of(int(dice or 0), int(pips or lone or 0) * (-1 if pip_sign == "-" else 1))
        if code.dice > MOST_DICE:
            raise NotationError(f"{quoted(text)} is too many dice. The most is {MOST_DICE}D.")
        code = cls(-code.in_pips) if sign == "-" else code
        if code.in_pips < 0 and not signed:
            raise NotationError(f"{quoted(text)} is below 0D. Write a code like 3D or 3D+1.")
        return code

    @property
    def dice(self) -> int:
        """Whole dice, counted towards zero."""
        return int(self.in_pips / PIPS_PER_DIE)

    @property
    def pips(self) -> int:
        return self.in_pips % (PIPS_PER_DIE if self.in_pips > 0 else -PIPS_PER_DIE)

    def signed(self) -> str:
        text = str(self)
        return text if text[0] in "+-" else f"+{text}"

    def __add__(self, other: "DieCode") -> "DieCode":
        return DieCode(self.in_pips + other.in_pips)

    def __sub__(self, other: "DieCode") -> "DieCode":
        return DieCode(self.in_pips - other.in_pips)

    def __mul__(self, times: int) -> "DieCode":
        return DieCode(self.in_pips * times)

    def __neg__(self) -> "DieCode":
        return DieCode(-self.in_pips)

    def __bool__(self) -> bool:
        return self.in_pips != 0

    def __str__(self) -> str:
        dice, pips = divmod(abs(self.in_pips), PIPS_PER_DIE)
        minus = "-" if self.in_pips < 0 else ""
        if pips and not dice:
            return f"{minus or '+'}{pips}"
        return f"{minus}{dice}D+{pips}" if pips else f"{minus}{dice}D"


NO_DICE = DieCode()
ONE_DIE = DieCode.of(1)
