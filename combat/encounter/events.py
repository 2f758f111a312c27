"""Words each line twice, for the GM and for the players, at the moment that it happens."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.rules.combatant import Combatant
from combat.rules.log_lines import Line, Part, Private, Who


class Span(msgspec.Struct, frozen=True, array_like=True):
    text: str
    is_name: bool = False


class Event(Value, frozen=True):
    text: tuple[Span, ...]
    public: tuple[Span, ...] = ()  # empty when players learn nothing
    dice: str = ""
    details: tuple[str, ...] = ()
    divider: bool = False

    def __str__(self) -> str:
        return plain(self.text)


def plain(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def withheld(events: Sequence[Event]) -> tuple[Event, ...]:
    """For the GM alone."""
    return tuple(replace(event, public=()) for event in events)


def renaming(was: str, now: str) -> Event:
    return Event(
        (Span(was, is_name=True), Span(" is called "), Span(now, is_name=True), Span(" from here on"))
    )


def to_events(lines: Sequence[Line], before: Fight, after: Fight) -> tuple[Event, ...]:
    known = {who.id: who for who in (*before.combatants, *after.combatants)}
    return tuple(
        Event(_spans(line.parts, known), _public(line, known, after), line.dice, line.details, line.divider)
        for line in lines
    )


def _span(part: Part, known: Mapping[str, Combatant]) -> Span:
    if isinstance(part, Who):
        return Span(known[part.id].name, is_name=True)
    return Span(part.text if isinstance(part, Private) else part)


def _public_span(part: Part, known: Mapping[str, Combatant]) -> Span:
    return Span(known[part.id].public_name, is_name=True) if isinstance(part, Who) else _span(part, known)


def _spans(parts: Sequence[Part], known: Mapping[str, Combatant]) -> tuple[Span, ...]:
    return tuple(span for part in parts if (span := _span(part, known)).text)


def _public(line: Line, known: Mapping[str, Combatant], fight: Fight) -> tuple[Span, ...]:
    def may_read(part: Part) -> bool:
        if not isinstance(part, Private):
            return True
        return part.about is not None and fight.shows_points_of(known[part.about])

    if line.secret or line.divider or (line.about and not fight.shows_points_of(known[line.about])):
        return ()
    for parts in (line.parts, line.unseen):
        if not any(isinstance(part, Who) and known[part.id].hidden for part in parts):
            return tuple(
                span for part in parts if may_read(part) and (span := _public_span(part, known)).text
            )
    return ()
