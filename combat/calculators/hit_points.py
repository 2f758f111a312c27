"""A character's hit points, from die codes."""

from typing import Any

from catalog.stats import hit_point_conversion
from catalog.stats.die_codes import NO_DICE
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.fields import die_code

PARTS = ("From", "Code", "Points")


class HitPointsForm(CalculatorForm):
    example = {"strength": "3D+1", "dexterity": "3D", "stamina": "4D"}
    legends = {"strength": "Character"}

    strength = die_code("Strength", required="3D+1")
    dexterity = die_code("Dexterity")
    stamina = die_code("Stamina, if listed")


def answer(form: HitPointsForm) -> Answer:
    none, given = dict.fromkeys(form.fields, NO_DICE), form.given()

    def worth(**codes: Any) -> int:
        return hit_point_conversion.hit_points(**none | codes, rules=form.rules)

    rows = [(name.capitalize(), code, worth(**{name: code})) for name, code in given.items()]
    return Answer(
        {"hp": worth(**given)},
        [(worth(**given), "hit points")],
        tables=[AnswerTable("How they add up", PARTS, rows)],
        notes=["Take armour's penalty off Dexterity first. Stamina counts only when the sheet lists it."],
    )


CALCULATOR = Calculator(
    "hit-points",
    "Hit points",
    "A character's HP from Strength, Dexterity and Stamina.",
    HitPointsForm,
    answer,
)
