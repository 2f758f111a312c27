"""Fields for the names that a sheet lists: its powers, and its items with their counts."""

import re
from collections.abc import Iterable, Mapping

from django import forms

from catalog import names
from catalog.fields import ListField
from catalog.items import MEDPAC, MOST_ITEMS, MOST_OF_AN_ITEM, item_name
from catalog.kinds import LONGEST_NAME, MOST_PARTS
from catalog.power_links import each_once
from catalog.stats.numbers import parse_whole
from catalog.stats.powers import PowerSpec
from catalog.stats.value import NotationError, quoted
from catalog.typed_rows import Row

_PIECE = re.compile(r'\s*+(?:"(?:[^"]|"")++")?[^,;\n]*')
_IN_QUOTES = re.compile(r'"((?:[^"]|"")++)"(?: ?[×x] ?(\S+))?')
_COUNT_AFTER = re.compile(r"(.+?)(?: ?× ?| [xX] ?(?=-?\d+$)| \((?=\d+\)$))([^\s)]+)\)?")
_COUNT_BEFORE = re.compile(r"(\d+)(?: ?[×xX])? (?!(?:m|km|kg|met(?:re|er)s?)\b)(.+)")


def _pieces(text: str) -> list[str]:
    return list(filter(None, map(names.tidy, _PIECE.findall(text))))


def _name_and_count(piece: str) -> Row:
    if found := _IN_QUOTES.fullmatch(piece):
        return found[1].replace('""', '"'), found[2] or ""
    if found := _COUNT_AFTER.fullmatch(piece):
        return found[1], found[2]
    found = _COUNT_BEFORE.fullmatch(piece)
    return (found[2], found[1]) if found else (piece, "")


def _written(name: str) -> str:
    """In quotation marks if it would otherwise read as two names, or as a name and a count."""
    is_plain = not re.search('[,;"×]', name) and _name_and_count(name) == (name, "")
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def _checked(name: str, example: str) -> str:
    if not name:
        raise NotationError(f"Give it a name, like {example}.")
    if len(name) > LONGEST_NAME:
        raise NotationError(f"{quoted(name)} is too long. A name has at most {LONGEST_NAME} characters.")
    return name


class PowersField(ListField):
    """Cleans to powers that are only names, since a form cannot read the catalog."""

    longest = 25_000
    widget = forms.Textarea(attrs={"rows": 2})

    def rows_in(self, text: str) -> list[Row]:
        pieces = _pieces(text)
        return [(_name_and_count(piece)[0] if _IN_QUOTES.fullmatch(piece) else piece, "") for piece in pieces]

    def parse_row(self, name: str, figure: str) -> PowerSpec:
        return PowerSpec(name=_checked(name, "Life Sense"))

    def gathered(self, rows: list[PowerSpec]) -> tuple[PowerSpec, ...]:
        if len(powers := each_once(rows)) > MOST_PARTS:
            raise NotationError(f"That is {len(powers)} powers. The most is {MOST_PARTS}.")
        return powers

    def show(self, value: Iterable[PowerSpec]) -> str:
        return ", ".join(_written(power.name) for power in value)


class ItemsField(ListField):
    """`Medpac ×2, Comlink`. A count may also come first."""

    longest = 50_000
    widget = forms.Textarea(attrs={"rows": 2})

    def rows_in(self, text: str) -> list[Row]:
        return [(name, count or "1") for name, count in map(_name_and_count, _pieces(text))]

    def parse_row(self, name: str, figure: str) -> tuple[str, int]:
        name, count = item_name(_checked(name, MEDPAC)), parse_whole(figure or "1")
        if not 0 <= count <= MOST_OF_AN_ITEM:
            raise NotationError(f"The count of {quoted(name)} must be 0 to {MOST_OF_AN_ITEM:,}.")
        return name, count

    def gathered(self, rows: list[tuple[str, int]]) -> dict[str, int]:
        if twice := names.repeated(name for name, _ in rows):
            raise NotationError(f"{quoted(twice)} is listed twice. Keep one, and raise its count.")
        if len(rows) > MOST_ITEMS:
            raise NotationError(f"That is {len(rows)} items. The most is {MOST_ITEMS}.")
        return dict(rows)

    def show(self, value: Mapping[str, int]) -> str:
        return ", ".join(_written(name) + ("" if n == 1 else f" ×{n}") for name, n in value.items())
