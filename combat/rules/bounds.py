"""The limits of what a command may hold, written on its fields: `Annotated[int, Between(1, 9, "Shots")]`.

They are checked when a command runs, and never when it is built or decoded, so that a stored one always
reads. Forms take their limits from the commands.
"""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_type_hints

from msgspec import Struct

from catalog.kinds import LONGEST_NAME
from catalog.stats import die_codes, rolls
from catalog.stats.die_codes import DieCode
from catalog.stats.rolls import Roll
from combat.rules.map.values import FARTHEST, SMALLEST_PLACE, Point
from combat.rules.refusal import Refusal


@dataclass(frozen=True)
class Between:
    least: float
    most: float
    label: str

    def fault(self, number: float) -> str:
        if self.least <= number <= self.most:
            return ""
        return f"{self.label} must be from {self.least:,} to {self.most:,}, not {number:,}."


@dataclass(frozen=True)
class Text:
    longest: int
    label: str
    may_be_empty: bool = False

    def fault(self, text: str) -> str:
        if not (text.strip() or self.may_be_empty):
            return f"{self.label} cannot be empty."
        return (
            f"{self.label} can have at most {self.longest:,} characters." if len(text) > self.longest else ""
        )


@dataclass(frozen=True)
class Rollable:
    """A die code or a roll, of no more dice than can be typed."""

    label: str
    signed: bool = False

    def fault(self, dice: DieCode | Roll) -> str:
        if isinstance(dice, DieCode):
            fits = abs(dice.dice) <= die_codes.MOST_DICE and (self.signed or dice.in_pips >= 0)
        else:
            fits = 0 <= dice.count <= rolls.MOST_DICE and 1 <= dice.sides <= rolls.MOST_SIDES
            fits = fits and (-MOST_POINTS if dice.count else 0) <= dice.plus <= MOST_POINTS
        return "" if fits else f"{self.label} cannot be {dice}."


Bound = Between | Text | Rollable

MOST_POINTS = 10_000_000

CharacterPointsSpent = Annotated[int, Between(0, 20, "Character Points")]
Actions = Annotated[int | None, Between(1, 20, "Actions")]
Speed = Annotated[int | None, Between(0, 1_000_000, "The speed")]
Name = Annotated[str, Text(LONGEST_NAME, "The name")]
Initiative = Annotated[int | None, Between(-99, 999, "Initiative")]
Coordinate = Annotated[float, Between(-FARTHEST, FARTHEST, "A position")]
Heading = Annotated[float | None, Between(-360, 360, "The heading")]
MapDistance = Annotated[float, Between(0, FARTHEST, "The distance")]
PlaceSize = Annotated[float, Between(SMALLEST_PLACE, FARTHEST, "A place's size")]
DifficultyNumber = Annotated[int | None, Between(1, 999, "The difficulty")]


@cache
def bounds_of(kind: type) -> dict[str, Bound]:
    hints = get_type_hints(kind, include_extras=True).items()
    notes = ((name, note) for name, hint in hints for note in getattr(hint, "__metadata__", ()))
    return {name: note for name, note in notes if isinstance(note, Bound)}


@cache
def _checked_fields(kind: type) -> list[str]:
    """Those with a bound, and those that hold values with bounds of their own."""

    def has_bounds(hint: Any) -> bool:
        is_value = isinstance(hint, type) and issubclass(hint, Struct)
        return bool(bounds_of(hint)) if is_value else any(map(has_bounds, get_args(hint)))

    hints = get_type_hints(kind).items()
    return [name for name, hint in hints if name in bounds_of(kind) or has_bounds(hint)]


def check_bounds(value: Struct) -> None:
    """The bound of a tuple or a dict holds for each of its items. A value within is checked by its own."""
    bounds = bounds_of(type(value))
    for name in _checked_fields(type(value)):
        for item in _items(getattr(value, name)):
            if name not in bounds:
                check_bounds(item)
            elif fault := bounds[name].fault(item):
                raise Refusal(fault, name)


def _items(held: Any) -> Any:
    if isinstance(held, dict):
        return held.values()
    return held if isinstance(held, tuple) else () if held is None else (held,)


def check_on_the_map(at: Point, field: str | None = None) -> None:
    if not (abs(at.x) <= FARTHEST and abs(at.y) <= FARTHEST):
        raise Refusal(f"That is off the map, which ends {FARTHEST:,} from its middle.", field)
