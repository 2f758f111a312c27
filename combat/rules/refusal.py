"""The one way that the rules say no."""

from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    """Something that has no meaning, with a reason for the table to read and the field at fault, if any."""

    def __init__(self, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.field = field


def required(found: T | None, reason: str) -> T:
    if found is None:
        raise Refusal(reason)
    return found
