"""Telling a gun or a piece of gear that was renamed from one that was replaced.

A part has no key but its name, so the figures have to say.
"""

from collections.abc import Sequence
from typing import Any

_NOT_FIGURES = ("name", "other_names", "source", "quantity")
_HALF = 0.5  # A renamed part keeps more than this share of its figures.


def renames(old: Sequence[Any], new: Sequence[Any]) -> dict[str, str]:
    """The new name of each part that has one. The most alike are paired first."""
    before, after = {part.name for part in old}, {part.name for part in new}
    gone = [part for part in old if part.name not in after]
    come = [part for part in new if part.name not in before]
    pairs = [(_likeness(was, now), was.name, now.name) for was in gone for now in come]
    found: dict[str, str] = {}
    for likeness, was, now in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness > _HALF and was not in found and now not in found.values():
            found[was] = now
    return found


def by_old_name(old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    """Each new part, under the name that it had. One that is added is under its own."""
    old_names = {now: was for was, now in renames(old, new).items()}
    return {old_names.get(part.name, part.name): part for part in new}


def _likeness(was: Any, now: Any) -> float:
    """The share of their figures that agree. Apart from the kind, one that neither gives does not count."""
    blank = type(was)(name="")
    agree = [
        getattr(was, name) == getattr(now, name)
        for name in was.__struct_fields__
        if name not in _NOT_FIGURES
        and (name == "kind" or not getattr(was, name) == getattr(now, name) == getattr(blank, name))
    ]
    if getattr(was, "source", "") and now.source:  # The catalog's keys leave no doubt.
        return was.source == now.source or all(agree)
    if getattr(was, "kind", None) != getattr(now, "kind", None):
        return 0
    return sum(agree) / len(agree) if agree else 1
