"""The GM's log as HTML, with a mark above what was done in each turn."""

from collections.abc import Iterator
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from combat.encounter import storage
from combat.encounter.events import TurnMark


@lru_cache(maxsize=4096)
def _entry(position: int, packed: bytes) -> tuple[TurnMark | None, str]:
    events = storage.unpack_events(packed)
    html = render_to_string("combat/entry.html", {"id": f"e{position}", "events": events})
    return events[0].turn if events else None, html


@lru_cache(maxsize=4096)
def _mark_html(mark: TurnMark) -> str:
    return render_to_string("combat/parts/turn_mark.html", {"mark": mark})


def _marked(entries: list[tuple[int, bytes]], now: TurnMark | None) -> Iterator[str]:
    if now and entries:
        yield _mark_html(now)
    last = now.number if now else None
    for entry in entries:
        mark, html = _entry(*entry)
        if mark and mark.number != last:
            yield _mark_html(mark)
        last = mark.number if mark else None
        yield html


def log_html(entries: list[tuple[int, bytes]], now: TurnMark | None = None) -> SafeString:
    """A turn in which nothing was done has no mark, unless it is the turn `now`, which heads the log."""
    return mark_safe("".join(_marked(entries, now)))
