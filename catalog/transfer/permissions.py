"""Who may bring what into the catalog."""

from collections.abc import Iterable
from typing import Any

from catalog.kinds import KINDS, Spec, kind_of
from catalog.lookup import folded_names
from catalog.stats.skills import fold_name


def may(user: Any, verb: str, kind: str) -> bool:
    """As the admin decides it: a permission counts only for staff."""
    return bool(user.is_staff and user.has_perm(f"catalog.{verb}_{kind}"))


def kinds_to_add(user: Any) -> tuple[str, ...]:
    return tuple(kind for kind in KINDS if may(user, "add", kind))


def refusals(user: Any, specs: Iterable[Spec]) -> list[str]:
    """An entry that replaces one takes the right to change it."""
    taken = folded_names()
    named = ((kind_of(spec), fold_name(spec.name)) for spec in specs)
    needed = sorted({("change" if name in taken[kind] else "add", kind) for kind, name in named})
    return [
        f"Your account may not {verb} {kind} entries." for verb, kind in needed if not may(user, verb, kind)
    ]
