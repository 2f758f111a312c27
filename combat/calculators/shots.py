"""What the other games' calculators share: a shot that can be rolled, and some wording."""

import secrets
from collections.abc import Sequence
from random import Random

from combat.calculators.calculator import AnswerTable, CalculatorForm
from combat.calculators.fields import whole
from combat.rules.dice import Dice
from combat.rules.distributions import percent

MOST_SEED = 999_999_999


class ShotForm(CalculatorForm):
    """For a shot that can be rolled through. The seed is in the address, so a link shows the same dice."""

    seed = whole("Seed", 0, MOST_SEED)

    def next_seed(self) -> int:
        return secrets.randbelow(MOST_SEED) + 1

    def dice(self) -> Dice | None:
        """None until the shot is rolled."""
        seed = self.cleaned_data["seed"]
        return None if seed is None else Dice(Random(seed))


def percent_if_known(chance: float | None) -> str:
    return "Not known" if chance is None else percent(chance)


def past_rate(shots: int, rate: int) -> str:
    return f"The weapon's rate of fire is {rate}, but all {shots} shots are counted." if shots > rate else ""


def roll_table(needs: Sequence[int], chances: Sequence[float]) -> AnswerTable:
    rolls = enumerate(zip(needs, chances, strict=True), 1)
    rows = [(place, f"{number} or less", percent(chance)) for place, (number, chance) in rolls]
    return AnswerTable("Each roll to hit", ("Roll", "Needs", "Chance"), rows)
