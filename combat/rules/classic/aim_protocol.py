"""The to-hit half of an attack whose damage is rolled against resistance. Each rule set has its own."""

from collections.abc import Iterator
from typing import Protocol

from catalog.stats.value import Value
from combat.rules.distributions import Distribution
from combat.rules.shown_rolls import ShownRoll


class Shot(Value, frozen=True):
    hits: tuple[str, ...]  # whom
    dice: str
    complication: bool = False
    rolls: dict[str, tuple[ShownRoll, ...]] = {}  # for each victim, the roll to hit and any dodge
    parried: tuple[str, ...] = ()  # by whom


class Aim(Protocol):
    @property
    def figure(self) -> tuple[str, str]:
        """The panel's first big number, and its caption."""

    @property
    def working(self) -> list[str]: ...

    @property
    def warnings(self) -> list[str]: ...

    def hits(self) -> Distribution:
        """How many shots hit the target."""

    def fire(self) -> Iterator[Shot]:
        """Rolls each shot when it is asked for, so that its damage is rolled before the next."""
