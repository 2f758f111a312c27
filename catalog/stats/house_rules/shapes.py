"""The few shapes that house rules come in, so that one form and one printed screen can show them all.

A setting is a number, flag, choice, die code or roll; a `dict` of those by a fixed set of words; a `dict` of
such dicts (a grid); or a `tuple` of rows. Each is annotated with its label, help and bounds.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

Few = Annotated[int, Meta(ge=0, le=20)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Section(msgspec.Struct, frozen=True):
    """Stored whole, defaults too: a stored fight must not change when the stock rules do."""


class Span(Section, frozen=True):
    """A table row that covers `low` to `high`. A table's rows leave no gap, and only the last may be open."""

    low: Annotated[int, Meta(title="From", ge=0, le=1_000_000)]
    high: Annotated[int | None, Meta(title="To")]


SpanT = TypeVar("SpanT", bound=Span)


def row_for(rows: Sequence[SpanT], number: float) -> SpanT | None:
    """The last row that `number` reaches; None when it is below the first."""
    return next((row for row in reversed(rows) if number >= row.low), None)


def keyed(keys: Iterable[Any], values: Iterable[Any]) -> Any:
    """The stock value of a `dict` setting."""
    table = dict(zip(keys, values, strict=True))
    return msgspec.field(default_factory=lambda: deepcopy(table))


def grid(rows: Sequence[Any], columns: Sequence[Any], cells: Iterable[Iterable[Any]]) -> Any:
    return keyed(rows, (dict(zip(columns, row, strict=True)) for row in cells))
