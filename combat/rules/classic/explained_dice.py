"""A die code with the reasons for it."""

from collections.abc import Iterable
from functools import cached_property

from catalog.stats.die_codes import DieCode
from catalog.stats.value import Value
from combat.rules.log_lines import sentence
from combat.rules.pools import PoolRoll


class ExplainedDice(Value, frozen=True, dict=True):
    name: str
    base: DieCode
    changes: tuple[tuple[str, DieCode], ...] = ()

    @classmethod
    def of(cls, name: str, base: DieCode, changes: Iterable[tuple[str, DieCode]]) -> "ExplainedDice":
        return cls(name, base, tuple(change for change in changes if change[1]))

    @cached_property
    def code(self) -> DieCode:
        return DieCode(max(0, self.base.in_pips + sum(code.in_pips for _, code in self.changes)))

    def with_roll(self, rolled: PoolRoll) -> str:
        """For the log. The roll names its own code, so an unchanged one is not given twice."""
        return sentence(f"{self} · {rolled}" if self.changes else f"{self.name} {rolled}")

    def __str__(self) -> str:
        return ", ".join(
            [f"{self.name} {self.base}", *(f"{why} {code.signed()}" for why, code in self.changes)]
        )
