"""Wording that the other games' calculators share."""

from collections.abc import Sequence

from combat.rules.distributions import percent
from combat.views.tools.tool import Table


def percent_if_known(chance: float | None) -> str:
    return "Not known" if chance is None else percent(chance)


def past_rate(shots: int, rate: int) -> str:
    return f"The weapon's rate of fire is {rate}, but all {shots} shots are counted." if shots > rate else ""


def roll_table(needs: Sequence[int], chances: Sequence[float]) -> Table:
    rolls = enumerate(zip(needs, chances, strict=True), 1)
    rows = [(place, f"{number} or less", percent(chance)) for place, (number, chance) in rolls]
    return Table("Each roll to hit", ("Roll", "Needs", "Chance"), rows)
