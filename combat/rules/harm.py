"""The harm that a combatant has taken. It is what was lost, so a raised maximum raises what is left."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.enums import Arc
from catalog.stats.house_rules.classic import Damage, Fault, Wound
from catalog.stats.house_rules.hit_points import FateRow
from catalog.stats.value import Value
from combat.rules.bounds import MOST_POINTS, Between


class Points(Value, frozen=True, tag="points"):
    """A character's, under the hit-point rules."""

    lost: int = 0
    stun: int = 0
    armour: dict[str, int] = {}  # AHP lost, by the armour's name


class StructPoints(Value, frozen=True, tag="struct"):
    """A craft's or structure's, under the hit-point rules."""

    lost: int = 0
    drained: int = 0  # shield points lost
    facings: dict[Arc, int] = {}  # where the shield points stand, once they are not evenly spread
    backup_used: int = 0
    generator_blown: bool = False
    fate: FateRow | None = None  # the destruction table's result, while there is still a wreck
    rounds_left: int | None = None
    crew_gone: bool = False  # a wreck with no unnamed crew left aboard


class Wounds(Value, frozen=True, tag="wounds"):
    """A character's, under the classic rules. Stuns are counted apart from the wound."""

    wound: Wound = Wound.UNHURT
    stuns: tuple[int, ...] = ()  # the age of each, in rounds
    unconscious: int = 0  # rounds left
    dying: int = 0  # rounds spent mortally wounded
    rested: int = 0  # days, toward the next roll to heal
    bacta: int = 0  # hours left in the tank
    worsening: bool = False  # a roll to heal has failed, and the GM has still to say whether it stands


class Breakdown(Value, frozen=True):
    fault: Fault
    amount: Annotated[int, Between(0, MOST_POINTS, "What is lost")] = 0  # dice, moves or guns
    gun: str = ""


def merged(breakdowns: Iterable[Breakdown]) -> tuple[Breakdown, ...]:
    """One entry for each system, with its losses added up."""
    systems: dict[tuple[Fault, str], Breakdown] = {}
    for broken in breakdowns:
        earlier = systems.get((broken.fault, broken.gun))
        systems[broken.fault, broken.gun] = replace(
            broken, amount=broken.amount + (earlier.amount if earlier else 0)
        )
    return tuple(systems.values())


class CraftDamage(Value, frozen=True, tag="craft-damage"):
    """A craft's or structure's, under the classic rules."""

    level: Damage = Damage.UNDAMAGED
    breakdowns: tuple[Breakdown, ...] = ()
    ions: tuple[int, ...] = ()  # the rounds left of each ionisation
    rounds_left: int | None = None  # until it explodes or breaks up

    def lost(self, fault: Fault) -> int:
        return sum(broken.amount for broken in self.breakdowns if broken.fault is fault)

    def has(self, *faults: Fault) -> bool:
        return any(broken.fault in faults for broken in self.breakdowns)


class Losses(Value, frozen=True, tag="losses"):
    """A wing's, under either rule set."""

    lost: tuple[int, ...] = ()  # ships, for each flight in turn
    commanded: int | None = None  # None until the leader has rolled
    disorganised: bool = False
    destroyed: bool = False


Harm = Points | StructPoints | Wounds | CraftDamage | Losses
