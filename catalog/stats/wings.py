"""A wing: many ships that fight as one."""

from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.value import Value

MOST_SHIPS = 100_000


class Flight(Value, frozen=True):
    """A wing's ships of one type."""

    craft: CraftSpec
    ships: int


class Leader(Value, frozen=True, kw_only=True):
    """`command` is an unnamed officer's, who leads when no character in the fight does."""

    who: str | None = None
    command: DieCode | None = None  # None is an unlisted crew skill
    flies: bool = True


class WingSpec(CraftSpec, frozen=True, kw_only=True, tag="wing"):
    """Its figures as a craft are the combined ones, worked out afresh from `flights` whenever it changes. So
    whatever can read, aim at or fire from a craft can do so with a wing."""

    flights: tuple[Flight, ...]
    leader: Leader = Leader()
