"""The log as players have it: the public words of each event, and the party's own dice."""

from collections.abc import Iterable

from catalog.stats.value import Value
from combat.encounter.events import Event, Span
from combat.rules.shown_rolls import ShownRoll


class PublicLine(Value, frozen=True):
    spans: tuple[Span, ...]
    rolls: tuple[ShownRoll, ...] = ()

    @property
    def outcome(self) -> Span | None:
        """The coloured words, such as "wounded"."""
        return next((span for span in self.spans if span.tone), None)


def for_players(events: Iterable[Event]) -> tuple[PublicLine, ...]:
    return tuple(PublicLine(event.public, event.public_rolls) for event in events if event.public)


def last_roll(lines: Iterable[PublicLine], who: str | None = None) -> PublicLine | None:
    """The first of these with dice, or with this combatant's dice and then with no others."""
    for line in lines:
        if rolls := tuple(roll for roll in line.rolls if who in (None, roll.who)):
            return PublicLine(line.spans, rolls)
    return None
