"""Die codes as the points of the hit-point rules."""

from typing import Any

from catalog.stats import hit_point_conversion
from catalog.stats.die_codes import NO_DICE
from catalog.stats.enums import Scale
from combat.forms.tools.points import ArmourForm, HitPointsForm, StructureForm
from combat.views.tools.tool import Answer, Table, Tool

PARTS = ("From", "Code", "Points")


def hit_points(form: HitPointsForm) -> Answer:
    none, given = dict.fromkeys(form.fields, NO_DICE), form.given()

    def worth(**codes: Any) -> int:
        return hit_point_conversion.hit_points(**none | codes, rules=form.rules)

    rows = [(name.capitalize(), code, worth(**{name: code})) for name, code in given.items()]
    return Answer(
        {"hp": worth(**given)},
        [(worth(**given), "hit points")],
        tables=[Table("How they add up", PARTS, rows)],
        notes=["Take armour's penalty off Dexterity first. Stamina counts only when the sheet lists it."],
    )


def armour(form: ArmourForm) -> Answer:
    none, given = dict.fromkeys(form.fields, NO_DICE), form.given()

    def worth(**codes: Any) -> int:
        return hit_point_conversion.armour_points(**none | codes, rules=form.rules)

    rows = [(name.capitalize(), code, worth(**{name: code})) for name, code in given.items()]
    tables = [Table("How they add up", PARTS, rows)] if rows else []
    return Answer({"ahp": worth(**given)}, [(worth(**given), "armour hit points")], tables=tables)


def structure(form: StructureForm) -> Answer:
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
        tables.append(Table("The battery, as a capital ship mounts it", ("Arc", "Guns"), rows))
    return Answer(
        data,
        [(f"{struct:,}", "struct"), (f"{shields:,}", "shield points")],
        f"Hull {hull} at {scale.label.lower()} scale: {from_hull:,}"
        + (f" · length +{struct - from_hull:,}" if struct > from_hull else ""),
        tables=tables,
    )


HIT_POINTS = Tool(
    "hit-points",
    "Hit points",
    "A character's HP from Strength, Dexterity and Stamina.",
    HitPointsForm,
    hit_points,
)
ARMOUR = Tool("armour", "Armour", "Armour hit points from its two protection codes.", ArmourForm, armour)
STRUCTURE = Tool(
    "structure",
    "Structure",
    "A craft's struct and shield points, and its guns by arc.",
    StructureForm,
    structure,
)
