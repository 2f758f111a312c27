"""Finds a skill or an action from the first letters of its words."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from catalog import names

T = TypeVar("T")


@lru_cache(maxsize=4096)
def _search_text(name: str) -> str:
    return names.search_text([name])


def best_first(typed: str, items: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Those that fit: a whole name, then its start, then the starts of its words. Equals keep their order."""
    asked = names.words(typed)
    if not asked:
        return []
    fits = ((names.closeness(asked, _search_text(name_of(item)))[0], item) for item in items)
    return [item for fit, item in sorted(fits, key=lambda pair: pair[0]) if fit < names.NO_FIT]
