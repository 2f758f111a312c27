"""What makes house rules wrong although each of their cells is right."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from catalog.rule_tables.layout import Setting, Shape
from catalog.rule_tables.unused_cells import idle_figures
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Span

MOST_ROWS = 40

Rows = list[list[Any]]


def in_order(setting: Setting, rows: Rows) -> Rows:
    """A new row may be typed anywhere in a table of spans."""
    return sorted(rows, key=lambda row: row[0]) if setting.is_spans else rows


def faults(setting: Setting, rows: Rows) -> Iterator[str]:
    if not rows:
        yield "The table needs at least one row."
    elif len(rows) > MOST_ROWS:
        yield f"That is {len(rows)} rows. The most is {MOST_ROWS}."
    elif setting.is_spans:
        spans = [type(setting.stock[0])(*row) for row in rows]
        yield from _joins(spans)
        yield from _ends(setting, spans)
        for n, span in enumerate(spans):
            yield from (f"In the row {_row(span)}, {why}" for why in idle_figures(span, spans[:n]))
    elif _is_difficulty_numbers(setting):
        yield from _falls(setting, rows[0])


def _is_difficulty_numbers(setting: Setting) -> bool:
    """Dice that go by a difficulty, such as a hurled object's, need not rise with it."""
    is_by_difficulty = setting.shape is Shape.LINE and tuple(setting.stock) == tuple(Difficulty)
    return is_by_difficulty and all(isinstance(cell, int) for cell in setting.stock.values())


def shares_fault(side: int, rear: int) -> str | None:
    """For the percentages of a capital ship's batteries."""
    left = 100 - 2 * side
    return f"The two sides leave {left} percent. Write {left} or less." if rear > left else None


def _between(low: int, high: int | None) -> str:
    if high is None:
        return f"{low} and up"
    return str(low) if low == high else f"{low} to {high}"


def _row(span: Span) -> str:
    return f"“{_between(span.low, span.high)}”"


def _joins(spans: Sequence[Span]) -> Iterator[str]:
    backwards = [span for span in spans if span.high is not None and span.high < span.low]
    yield from (f"The row {_row(span)} ends before it starts." for span in backwards)
    for one, other in () if backwards else pairwise(spans):
        rows = f"the rows {_row(one)} and {_row(other)}"
        if one.high is None:
            yield f"There is an overlap between {rows}. Only the last row may leave “To” empty."
        elif other.low <= one.high:
            shared = _between(other.low, one.high if other.high is None else min(one.high, other.high))
            yield f"There is an overlap: {shared} is in {rows}."
        elif other.low > one.high + 1:
            yield f"There is a gap: nothing covers {_between(one.high + 1, other.low - 1)}, between {rows}."


def _ends(setting: Setting, spans: Sequence[Span]) -> Iterator[str]:
    first, last = spans[0].low, spans[-1].high
    low, high = setting.note.extra.get("covers", (first, setting.stock[-1].high))
    if first > low:
        yield f"There is a gap: nothing covers {_between(low, first - 1)}, before the first row."
    if last is not None and (high is None or last < high):
        advice = " Leave its “To” empty." if high is None else ""
        yield f"There is a gap: nothing covers {_between(last + 1, high)}, after the last row.{advice}"
    if "covers" in setting.note.extra:
        for span in spans:
            if span.low < low or (high is not None and max(span.low, span.high or 0) > high):
                yield f"The row {_row(span)} goes outside the table, which covers {_between(low, high)}."


def _falls(setting: Setting, numbers: list[Any]) -> Iterator[str]:
    for (easier, low), (harder, high) in pairwise(zip(setting.headings, numbers, strict=True)):
        if high <= low:
            yield f"{harder} ({high}) must be higher than {easier} ({low})."
