"""A fight's log as Markdown. Whatever people typed stays text: no markup, HTML or links."""

import re
from collections.abc import Iterable, Iterator, Sequence

from combat.encounter.events import Event, Span

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def _line(spans: Sequence[Span]) -> str:
    parts = (f"**{_escaped(span.text).strip()}**" if span.is_name else _escaped(span.text) for span in spans)
    return _LIST_MARKER.sub(r"\1\\\2", "".join(parts).strip())


def _lines(events: Iterable[Event], for_players: bool) -> Iterator[str]:
    """A round gets its heading only once something in it is told."""
    heading = ""
    for event in events:
        if event.divider:
            heading = f"\n## {_line(event.text)}\n"
        elif spans := event.public if for_players else event.text:
            if heading:
                yield heading
                heading = ""
            yield f"- {_line(spans)}"
            workings = () if for_players else filter(None, (event.dice, *event.details))
            yield from (f"  - {_line([Span(text)])}" for text in workings)


def log(name: str, events: Iterable[Event], for_players: bool) -> str:
    body = "\n".join(_lines(events, for_players)).strip() or "Nothing has happened yet."
    return f"# {_escaped(name)}\n\n{body}\n"
