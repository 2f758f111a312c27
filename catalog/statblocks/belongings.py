"""A character's credits, and the equipment that is neither a weapon nor armour."""

import re
from collections.abc import Iterable

from catalog.items import MOST_ITEMS, MOST_OF_AN_ITEM, item_name
from catalog.statblocks.drafts import Notes
from catalog.statblocks.labels import is_label
from catalog.stats.numbers import parse_whole
from catalog.stats.skills import fold_name

_CREDITS = re.compile(
    r"(?:^ *|(?<=[,;.:] )|\b(?:and|with) |(?<=stick )\(|(?<=chip )\()(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}) ?"
    r"(?:(?:standard|imperial|republic) )?(?:credits?|creds|cr)\b"
    r"(?: standard| in cash| cash)?\)?(?= *(?:[,;.(\n]|and |$))",
    re.I | re.M,
)
_PRICED = re.compile(r"(?:cost|price|value|debt|bounty|owes?)\W*$", re.I)
USUAL_ITEMS = re.compile(r"\b(?:medi?[- ]?pa[ck]|comlink|datapad)|\d ?credits\b", re.I)
_NOTHING = ("none", "nothing", "n/a", "etc", "varies")
_MOST_WORDS = 8


def without_credits(text: str) -> tuple[str, list[int]]:
    """The rest of a list of equipment, and each sum of money in it. A price is not money in hand."""
    sums = []

    def take(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - 80) : found.start()]
        if _PRICED.search(before) or before.rfind("(") > before.rfind(")"):
            return found[0]
        sums.append(parse_whole(found[1]))
        return ""

    return _CREDITS.sub(take, text), sums


def counted_items(listed: Iterable[tuple[str, int]], notes: Notes) -> dict[str, int]:
    """Those of one name are added up."""
    items: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for name, count in listed:
        if not re.search(r"[^\W\d]", name) or name.lower() in _NOTHING or _is_labelled(name):
            continue
        if len(name.split()) > _MOST_WORDS or ":" in name or len(items) >= MOST_ITEMS:
            notes.passed_over(name)
            continue
        name = spellings.setdefault(fold_name(item_name(name)), item_name(name))
        items[name] = min(items.get(name, 0) + count, MOST_OF_AN_ITEM)
    return items


def _is_labelled(name: str) -> bool:
    """A line such as `Height: 1.8 m` may follow the list."""
    return is_label(re.split(r":| (?=\d)", name)[0].strip())
