"""A craft's struct and shield points, from die codes."""

from typing import Any

from catalog.stats import hit_point_conversion
from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Scale
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.fields import MOST_METRES, choice, die_code, number, whole


class StructPointsForm(CalculatorForm):
    example = {"scale": "capital", "hull": "7D", "shields": "3D", "length": "1600", "guns": "60"}
    legends = {"scale": "Craft"}

    scale = choice("Scale", Scale)
    hull = die_code("Hull", required="4D")
    shields = die_code("Shields")
    length = number("Length, metres", 0, MOST_METRES)
    guns = whole("Guns in a battery", 0, 100_000)


def answer(form: StructPointsForm) -> Answer:
    given, rules = form.given(), form.rules
    scale, hull = given.get("scale", Scale.CHARACTER), given["hull"]
    struct = hit_point_conversion.struct_points(scale, hull, given.get("length"), rules)
    shields = hit_point_conversion.shield_points(scale, given.get("shields", NO_DICE), rules)
    from_hull = hit_point_conversion.struct_points(scale, hull, None, rules)
    data: dict[str, Any] = {"struct": struct, "shield_points": shields}
    tables = []
    if "guns" in given:
        data["arcs"] = arcs = hit_point_conversion.battery_split(given["guns"], rules)
        rows = [(arc.label, f"{guns:,}") for arc, guns in arcs.items()]
        tables.append(AnswerTable("The battery, as a capital ship mounts it", ("Arc", "Guns"), rows))
    return Answer(
        data,
        [(f"{struct:,}", "struct"), (f"{shields:,}", "shield points")],
        f"Hull {hull} at {scale.label.lower()} scale: {from_hull:,}"
        + (f" · length +{struct - from_hull:,}" if struct > from_hull else ""),
        tables=tables,
    )


CALCULATOR = Calculator(
    "structure",
    "Structure",
    "A craft's struct and shield points, and its guns by arc.",
    StructPointsForm,
    answer,
)
