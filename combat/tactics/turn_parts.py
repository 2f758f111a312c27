"""What the choice of a turn works with, in the tracker and in the forecast."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from catalog.stats.value import Value
from combat.encounter.commands.npc_turns import Deed
from combat.encounter.table import Table
from combat.rules.map.course import Course
from combat.rules.movement import moves
from combat.rules.refusal import Refusal
from combat.tactics.weapon_choice import Option


@dataclass(kw_only=True)
class WatchedTable(Table):
    upsets: int = 0  # how often anyone has fallen or come round, so that targets are listed only then


class Attacker(Protocol):
    def make(self, option: Option, shots: int) -> bool:
        """False, with nothing changed, if the rules refuse it."""


class Deeds:
    """Does all but the attacks. A proposal has one that only notes them."""

    def __init__(self, field: Table) -> None:
        self.field = field

    def move(self, course: Course, actions: int | None) -> None:
        moves.make(self.field, course, actions)

    def do(self, deed: Deed) -> None:
        """One that the rules refuse is left undone."""
        with suppress(Refusal):
            deed.run(self.field)


class Order(Value, frozen=True):
    """What the GM has changed of a combatant's turn."""

    target: str = ""
    weapon: str = ""
    stays: bool = False
