"""Armour hit points, from die codes."""

from typing import Any

from catalog.stats import hit_point_conversion
from catalog.stats.die_codes import NO_DICE
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.fields import die_code
from combat.calculators.hit_points import PARTS


class ArmourPointsForm(CalculatorForm):
    example = {"energy": "1D", "physical": "2D"}
    legends = {"energy": "Protection against"}

    energy = die_code("Energy")
    physical = die_code("Physical attacks")


def answer(form: ArmourPointsForm) -> Answer:
    none, given = dict.fromkeys(form.fields, NO_DICE), form.given()

    def worth(**codes: Any) -> int:
        return hit_point_conversion.armour_points(**none | codes, rules=form.rules)

    rows = [(name.capitalize(), code, worth(**{name: code})) for name, code in given.items()]
    tables = [AnswerTable("How they add up", PARTS, rows)] if rows else []
    return Answer({"ahp": worth(**given)}, [(worth(**given), "armour hit points")], tables=tables)


CALCULATOR = Calculator(
    "armour", "Armour", "Armour hit points from its two protection codes.", ArmourPointsForm, answer
)
