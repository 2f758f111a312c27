"""A shot that has been rolled through."""

from collections.abc import Iterable

from catalog.stats.value import Value


class RolledShot(Value, frozen=True, kw_only=True):
    steps: tuple[str, ...]
    result: str
    hit: bool
    down: bool | None  # None where the rules that would decide it are not known


def listed(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
