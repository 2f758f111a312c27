"""A wing's combined figures, and how many of its ships a leader commands."""

from collections import defaultdict
from typing import Any

from catalog.stats.die_codes import NO_DICE
from combat.charts import bars
from combat.forms.tools.wings import CommandForm, WingForm
from combat.rules.distributions import NEVER, of_pool, percent
from combat.rules.log_lines import plural
from combat.rules.pools import Pool
from combat.rules.wings import tables
from combat.views.tools.tool import Answer, Table, Tool


def _combined(form: WingForm, ships: int) -> dict[str, Any]:
    row, rules = tables.wing_row(ships, form.rules), form.rules
    figures = form.given("ships")
    for name, bonus in {"hull": row.hull, "cannon": row.damage, "torpedo": row.damage}.items():
        if name in figures:
            figures[name] += bonus
    if "manoeuvrability" in figures:
        figures["manoeuvrability"] = tables.combined_manoeuvrability(figures["manoeuvrability"], ships, rules)
    if "space" in figures:
        figures["space"] = tables.combined_space(figures["space"], ships, rules)
    return figures


def wing(form: WingForm) -> Answer:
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
        tables=[Table("The same ships in other numbers", ("From", *names), rows)] if figures else [],
    )


def _commanded(form: CommandForm, roll: int) -> int:
    given = form.cleaned_data
    return tables.commanded(given["ships"], given["skill"], roll, form.rules, given["difficulty"])


def _chances(form: CommandForm, pool: Pool) -> dict[int, float]:
    """Of commanding each number of ships, the most first."""
    totals, chances = of_pool(pool, form.rules.general.wild_one), defaultdict[int, float](float)
    for total, chance in enumerate(totals.chances.tolist(), totals.low):
        chances[_commanded(form, total)] += chance
    return {ships: chances[ships] for ships in sorted(chances, reverse=True) if chances[ships] > NEVER}


def command(form: CommandForm) -> Answer:
    given, rules = form.given(), form.rules
    band = tables.command_band(given["ships"], given["skill"], rules)
    if band is None:
        return Answer({"band": None, "commanded": given["ships"]}, [("No roll", "for so few ships")])
    difficulty = given.get("difficulty", rules.general.difficulties[band])
    data: dict[str, Any] = {"band": band, "difficulty": difficulty}
    figures: list[tuple[object, str]] = [(f"{difficulty}+", band.label)]
    charts, working = [], ""
    if "leader" in given:
        pool = Pool(
            max(NO_DICE, given["leader"] - (rules.wings.leader_flying if given["flying"] else NO_DICE))
        )
        chances, working = _chances(form, pool), f"The leader rolls {pool}."
        data["chance"] = chances.get(given["ships"], 0.0)
        figures.append((percent(data["chance"]), "to command all"))
        charts.append(bars("Ships commanded", [(f"{ships:,}", chance) for ships, chance in chances.items()]))
    if "roll" in given:
        data["commanded"] = _commanded(form, given["roll"])
        figures.append((f"{data['commanded']:,}", f"commanded on {given['roll']}"))
    return Answer(data, figures, working, charts=charts)


WING = Tool("wing", "Wing", "The combined figures of many ships that fly as one.", WingForm, wing)
COMMAND = Tool(
    "command", "Command", "A wing leader's roll, and how many ships answer to it.", CommandForm, command
)
