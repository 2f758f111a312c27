"""A wing's combined figures."""

from typing import Any

from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.wings import MOST_SHIPS, Flight
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.fields import die_code, whole
from combat.rules.log_lines import plural
from combat.rules.wings import tables
from combat.rules.wings.combined_stats import combined

GUNS = ("cannon", "torpedo")


class WingForm(CalculatorForm):
    example = {
        "ships": "12",
        "manoeuvrability": "3D",
        "space": "8",
        "hull": "4D",
        "cannon": "6D",
        "torpedo": "9D",
    }
    legends = {"ships": "The wing", "manoeuvrability": "One of its ships"}

    ships = whole("Ships commanded", 1, MOST_SHIPS, required=12)

    manoeuvrability = die_code("Manoeuvrability")
    space = whole("Space", 0, 1000)
    hull = die_code("Hull")
    cannon = die_code("Cannon damage")
    torpedo = die_code("Torpedo damage")


def _combined(form: WingForm, ships: int) -> dict[str, Any]:
    """The figures that were given for one ship, as they are for a wing of so many."""
    given = form.given("ships")
    guns = tuple(GunSpec(name=name, damage=given[name]) for name in GUNS if name in given)
    ship = CraftSpec(name="Ship", guns=guns, **form.given("ships", *GUNS))
    wing = combined("Wing", [Flight(ship, ships)], form.rules)
    damage = {gun.name: gun.damage for gun in wing.guns}
    return {name: damage[name] if name in GUNS else getattr(wing, name) for name in given}


def answer(form: WingForm) -> Answer:
    ships = form.cleaned_data["ships"]
    own, figures = tables.wing_row(ships, form.rules).low, _combined(form, ships)
    names = [name.replace("manoeuvrability", "man.").capitalize() for name in figures]
    rows = [
        [f"{row.low}{' (this wing)' if row.low == own else ''}", *_combined(form, row.low).values()]
        for row in form.rules.wings.combined
    ]
    return Answer(
        {"row": own, **figures},
        list(zip(figures.values(), names, strict=True)),
        f"The row for {plural(own, 'ship')} counts. Numbers add to its one attack's damage, not its aim.",
        tables=[AnswerTable("The same ships in other numbers", ("From", *names), rows)] if figures else [],
    )


CALCULATOR = Calculator(
    "wing", "Wing", "The combined figures of many ships that fly as one.", WingForm, answer
)
