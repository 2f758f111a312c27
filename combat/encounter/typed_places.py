"""A place as a GM types it, such as "Bar, half cover, 10 m"."""

import re
from typing import Any, NamedTuple

from catalog.kinds import LONGEST_NAME
from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.numbers import parse_number
from catalog.stats.value import NotationError, quoted
from combat.encounter.commands.places import Features

EXAMPLE = "Bar, half cover, 10 m"

_RUN_ON = re.compile(r"\w (half|quarters?) cover\b|\w \d+ ?m$", re.IGNORECASE)
_PARTS = re.compile(r",(?!\d)|(?<!\d),")  # not the comma of 1,600 or 4,5
_LENGTH = re.compile(
    r"([-+]?\d[\d.,]*) ?(km|m|met(?:re|er)s?|(?:space )?units?)?(?: (away|off|across|wide))?"
)
_COVERS = {
    Cover.QUARTER: ("quarter", "a quarter", "one quarter", "1/4", "¼"),
    Cover.HALF: ("half", "1/2", "½", ""),
    Cover.THREE_QUARTERS: ("three quarters", "three quarter", "3/4", "¾"),
}
_WORDS: dict[str, tuple[str, Any]] = {
    **{f"{word} cover".strip(): ("cover", cover) for cover, words in _COVERS.items() for word in words},
    "no cover": ("cover", Cover.NONE),
    **{f"{smoke.label.lower()} smoke": ("smoke", smoke) for smoke in Smoke if smoke is not Smoke.NONE},
    "smoke": ("smoke", Smoke.LIGHT),
    **{light.value: ("light", light) for light in (Light.MOONLIGHT, Light.STARLIGHT, Light.DARKNESS)},
    **dict.fromkeys(("good light", "lit"), ("light", Light.GOOD)),
    **dict.fromkeys(("poor light", "dim"), ("light", Light.POOR)),
    "dark": ("light", Light.DARKNESS),
    **{f"{level.label.lower()}{end}": ("terrain", level) for level in Difficulty for end in ("", " terrain")},
    **dict.fromkeys(("solid", "wall"), ("solid", True)),
    **dict.fromkeys(("hidden", "secret"), ("hidden", True)),
}


class TypedPlace(NamedTuple):
    features: Features
    distance: float | None  # from the party
    width: float | None


def read(text: str) -> TypedPlace:
    """The name comes first, and the rest in any order. Raises `NotationError`."""
    name, _, rest = (" ".join(part.split()) for part in text.replace(";", ",").partition(","))
    if not 0 < len(name) <= LONGEST_NAME:
        raise NotationError(f"Start with a name of up to {LONGEST_NAME} characters, like {EXAMPLE}.")
    if _RUN_ON.search(name):
        raise NotationError(f"Put commas after the name and between its features, like {EXAMPLE}.")
    parts = map(str.strip, _PARTS.split(rest))
    found = dict(_part(part) for part in parts if part)
    distance, width = found.pop("distance", None), found.pop("width", None)
    return TypedPlace(Features(name, **found), distance, width)


def _part(part: str) -> tuple[str, Any]:
    words = part.lower().removesuffix(".")
    if known := _WORDS.get(words.replace("-", " ")):
        return known
    if length := _LENGTH.fullmatch(words):
        far = parse_number(length[1]) * (1000 if length[2] == "km" else 1)
        return "width" if length[3] in ("across", "wide") else "distance", far
    raise NotationError(
        f"{quoted(part)} is not something that a place can have. Try half cover, thick smoke, dark, "
        "difficult terrain, solid, hidden, 10 m or 6 m across."
    )
