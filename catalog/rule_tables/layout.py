"""Every setting of the house rules as a table of cells. A lone value is a table of one."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import Any

from django import forms
from msgspec import inspect

from catalog.rule_tables.cells import Note, Path, cells_in, show, value_at
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.house_rules import HouseRules


class Shape(StrEnum):
    SINGLE = "single"
    LINE = "line"  # one row, under fixed headings
    GRID = "grid"  # fixed rows and columns
    LIST = "list"  # of `Span` rows, which can be added and removed


@dataclass(frozen=True)
class Setting:
    path: Path
    note: Note
    shape: Shape
    columns: tuple[tuple[Path, Note], ...]
    row_titles: dict[Any, str]  # a grid's, by key
    stock: Any

    @property
    def name(self) -> str:
        return "-".join(map(str, self.path))

    @property
    def headings(self) -> list[str]:
        return [note.title for _, note in self.columns]

    @property
    def is_spans(self) -> bool:
        """Whether the first two columns are each row's From and To."""
        return self.shape is Shape.LIST

    @property
    def shown_headings(self) -> list[str]:
        return self.headings[2:] if self.is_spans else self.headings

    def row_paths(self, value: Any) -> list[Path]:
        if self.is_spans:
            return [(n,) for n in range(len(value))]
        return [(key,) for key in self.row_titles] or [()]

    def cells(self, value: Any) -> list[list[Any]]:
        return [
            [value_at(value, row + column) for column, _ in self.columns] for row in self.row_paths(value)
        ]

    def field(self, note: Note) -> forms.Field:
        """For one of its columns. A die code may be a penalty if any of the stock ones is."""
        return note.field(signed=self._has_penalties)

    @cached_property
    def _has_penalties(self) -> bool:
        cells = (cell for row in self.cells(self.stock) for cell in row)
        return any(isinstance(cell, DieCode) and cell < NO_DICE for cell in cells)

    def shown(self, rules: HouseRules) -> list[tuple[str, list[str]]]:
        """Each row's title, if it has one, and the text of its cells."""
        rows = self.cells(value_at(rules, self.path))
        if self.is_spans:
            return [(_span(low, high), list(map(show, rest))) for low, high, *rest in rows]
        titles = list(self.row_titles.values()) or [""] * len(rows)
        return [(title, list(map(show, row))) for title, row in zip(titles, rows, strict=True)]


def _span(low: int, high: int | None) -> str:
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


@dataclass(frozen=True)
class Group:
    name: str
    title: str
    settings: tuple[Setting, ...]


@cache
def groups() -> tuple[Group, ...]:
    stock = HouseRules()
    return tuple(
        Group(name, note.title, _by_shape(_inside(note, getattr(stock, name), name)))
        for name, note in Note.of(inspect.type_info(HouseRules)).parts(stock)
    )


def every_setting() -> list[Setting]:
    return [setting for group in groups() for setting in group.settings]


def _by_shape(settings: Iterator[Setting]) -> tuple[Setting, ...]:
    """Tables of a like height sit well side by side."""
    return tuple(sorted(settings, key=lambda setting: list(Shape).index(setting.shape)))


def _inside(section: Note, stock: Any, name: str) -> Iterator[Setting]:
    for key, note in section.parts(stock):
        yield _setting(note, getattr(stock, key), (name, key))


def _setting(note: Note, stock: Any, path: Path) -> Setting:
    if note.is_cell:
        return Setting(path, note, Shape.SINGLE, (((), note),), {}, stock)
    parts = dict(note.parts(stock))
    first, row = next(iter(parts.items()))
    if isinstance(note.type, inspect.VarTupleType):
        return Setting(path, note, Shape.LIST, tuple(cells_in(row, stock[first])), {}, stock)
    if row.is_cell:
        return Setting(path, note, Shape.LINE, tuple(cells_in(note, stock)), {}, stock)
    titles = {key: part.title for key, part in parts.items()}
    return Setting(path, note, Shape.GRID, tuple(cells_in(row, stock[first])), titles, stock)
