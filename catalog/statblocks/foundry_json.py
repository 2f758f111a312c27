"""Foundry's documents, read without trusting their shape."""

import json
import re
from dataclasses import dataclass
from typing import Any

from catalog.statblocks.delimited import heading_key
from catalog.statblocks.drafts import Notes, Unreadable
from catalog.statblocks.normalise import plain
from catalog.statblocks.titles import cleaned
from catalog.stats.die_codes import MOST_DICE, NO_DICE, DieCode
from catalog.stats.numbers import parse_number
from catalog.stats.value import NotationError, quoted

_LARGEST = 10**9


@dataclass(frozen=True)
class FoundryDocument:
    """An actor or an item."""

    document: dict[str, Any]

    @property
    def name(self) -> str:
        return cleaned(self.printed_name)

    @property
    def printed_name(self) -> str:
        return plain(_encodable(self.document.get("name") or "")[:300])

    @property
    def sort(self) -> str:
        return heading_key(str(self.document.get("type")))

    def items(self, *sorts: str) -> list["FoundryDocument"]:
        listed = self.document.get("items")
        found = (
            [FoundryDocument(item) for item in listed if isinstance(item, dict)]
            if isinstance(listed, list)
            else []
        )
        return [document for document in found if document.sort in sorts]

    def text(self, path: str) -> str | None:
        found = self.document.get("system") or self.document.get("data")
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        found = found.get("value") if isinstance(found, dict) else found
        return None if found is None else _encodable(found).strip() or None

    def number(self, path: str, notes: Notes, name: str, *, needed: bool = False) -> float | None:
        label = name.replace("_", " ").capitalize()
        return notes.read(name, label, self.text(path), _number, needed=needed)

    def whole(self, path: str, notes: Notes, name: str) -> int | None:
        return round(self.number(path, notes, name) or 0) or None

    def code(self, path: str, notes: Notes, name: str, *, needed: bool = False) -> DieCode | None:
        label = name.replace("_", " ").capitalize()
        return notes.read(name, label, self.text(path), _pips, needed=needed)

    def total(self, path: str, notes: Notes, name: str) -> DieCode | None:
        """Base and modifier, since the stored score may be stale."""
        base = self.code(f"{path}base", notes, name, needed=True)
        change = self.text(f"{path}mod") and self.code(f"{path}mod", notes, name)
        return None if base is None else base + (change or NO_DICE)


def _encodable(value: object) -> str:
    """JSON can spell half of a surrogate pair, which no page or database takes."""
    return str(value).encode(errors="ignore").decode()


def _number(text: str) -> float:
    number = parse_number(text)
    if abs(number) > _LARGEST:
        raise NotationError(f"{quoted(text)} is too large.")
    return number


def _pips(text: str) -> DieCode:
    number = _number(text)
    if not number.is_integer() or abs(number) > DieCode.of(MOST_DICE).in_pips:
        raise NotationError(f"{quoted(text)} is not a count of pips, like 9 for 3D.")
    return DieCode(int(number))


def documents(text: str) -> list[dict[str, Any]]:
    found, at, decoder, space = [], 0, json.JSONDecoder(), re.compile(r"[\s\ufeff]*")
    while (gap := space.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise Unreadable(f"The JSON is broken at {where}: {error.msg}. Export it again.") from None
        except (RecursionError, ValueError):
            raise Unreadable("The JSON is nested too deeply, or has a number that is too long.") from None
        found += value if isinstance(value, list) else [value]
    return [document for document in found if isinstance(document, dict)]
