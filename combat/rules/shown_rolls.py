"""Rolls as the log draws them: the faces, whose roll it was, and what it was up against."""

from typing import NamedTuple

import msgspec

from combat.rules.dice import Rolled
from combat.rules.pools import SIDES, Faces, PoolRoll

HIT, MISS, SUCCESS, FAILURE = "hit", "miss", "success", "failure"
TO_HIT, DAMAGE = "To hit", "Damage"


class Die(NamedTuple):
    face: int
    kind: str  # "plain", "wild" or "bought"
    dropped: bool = False


class ShownRoll(msgspec.Struct, frozen=True, array_like=True):
    """Stored as an array, so a new field goes last. It has no faces when the table typed only a sum."""

    what: str  # such as "Dodge" or "Damage"
    total: int
    who: str = ""  # the roller's id. The GM's own rolls and the rules' tables have none
    plain: Faces = ()
    wild: Faces = ()
    bought: Faces = ()
    extra: str = ""  # what else made the total, such as "+2"
    needed: int | None = None
    fixed: bool = False  # `needed` owes nothing to a foe's figures, so players may read it
    verdict: str = ""
    sides: int = SIDES
    cancelled: bool = False
    complication: bool = False
    name: str = ""  # the roller's, on the players' copy

    @property
    def dice(self) -> list[Die]:
        highest = self.plain.index(max(self.plain)) if self.cancelled and self.plain else None
        return [
            *(Die(face, "plain", place == highest) for place, face in enumerate(self.plain)),
            *(Die(face, "wild", self.cancelled) for face in self.wild),
            *(Die(face, "bought") for face in self.bought),
        ]

    @property
    def spoken(self) -> str:
        """The faces, for a screen reader."""
        kinds = {"plain": "", "wild": "wild ", "bought": "Character Point "}
        return ", ".join(f"{kinds[die.kind]}{die.face}{' dropped' * die.dropped}" for die in self.dice)

    @property
    def is_attack(self) -> bool:
        return self.verdict in (HIT, MISS)

    @property
    def is_its_own_total(self) -> bool:
        return self.plain + self.wild + self.bought == (self.total,) and not self.extra

    def against(self, needed: int, fixed: bool = True, verdict: str = "") -> "ShownRoll":
        """A tie is a success, unless another verdict is given."""
        verdict = verdict or (SUCCESS if self.total >= needed else FAILURE)
        return msgspec.structs.replace(self, needed=needed, fixed=fixed, verdict=verdict)


def shown_roll(what: str, rolled: PoolRoll | Rolled, who: str = "", bonus: int = 0) -> ShownRoll:
    total = rolled.total + bonus
    if isinstance(rolled, Rolled):
        roll = rolled.roll
        extra = _added(roll.plus + bonus) if rolled.faces else f"{roll} {_added(bonus)}".strip()
        return ShownRoll(what, total, who, rolled.faces, extra=extra, sides=roll.sides)
    pool = rolled.pool
    if not rolled.has_faces:
        return ShownRoll(what, total, who, extra=f"{pool} {_added(bonus)}".strip())
    extra = f"{f'(cap {pool.cap})' if pool.is_capped else ''} {_added(pool.code.pips + bonus)}".strip()
    return ShownRoll(
        what,
        total,
        who,
        rolled.plain,
        rolled.wild,
        rolled.bought,
        extra,
        cancelled=rolled.cancelled,
        complication=rolled.complication,
    )


def _added(points: int) -> str:
    return f"{points:+}" if points else ""
