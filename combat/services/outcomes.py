"""What came of a request to change a fight. One that has no meaning raises `Refusal` instead."""

from catalog.stats.value import Value
from combat.encounter.events import Event
from combat.encounter.state import Fight
from combat.rules.dice import Question


class Done(Value, frozen=True):
    """For an undo or a redo, the label is that of the action concerned, and there are no events."""

    label: str
    events: tuple[Event, ...]
    fight: Fight


class Waiting(Value, frozen=True):
    """Nothing is spent yet. With no question, it waits for the GM's approval."""

    pending: int
    question: Question | None


class Repeat(Value, frozen=True):
    """A request with this key had been carried out already, so this one did nothing."""


Outcome = Done | Waiting | Repeat
