"""Catalog weapons against one target, across the range bands."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import astuple

from catalog.stats.enums import RuleSetName
from catalog.stats.gear import WeaponSpec
from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from combat.charts import grouped_bars
from combat.forms.tools.weapons import Measure, WeaponsForm
from combat.rules import standalone_odds
from combat.rules.distributions import percent
from combat.rules.refusal import Refusal
from combat.views.tools.tool import Answer, Table, Tool

Cell = dict[str, Any]
BANDS = [band.label for band in Band]


def _cell(form: WeaponsForm, weapon: WeaponSpec, band: Band) -> Cell:
    rule_set = form.cleaned_data["rule_set"] or RuleSetName.HIT_POINTS
    try:
        preview = standalone_odds.preview(form.duel(weapon, band), rule_set, form.rules)
    except Refusal as refusal:
        return {"refused": "Out of reach" if refusal.field == "distance" else "Cannot hurt it"}
    cell = {Measure.HIT.value: preview.to_hit, Measure.DROP.value: preview.to_drop}
    if preview.damage and rule_set is RuleSetName.HIT_POINTS:
        cell["damage"] = preview.damage.capped(preview.threshold).mean
    return cell


def _figure(cell: Cell, name: str) -> float | str:
    figure: float | None = cell.get(name)
    return cell.get("refused", "Not known") if figure is None else figure


def _table(
    caption: str, cells: dict[str, dict[Band, Cell]], name: str, show: Callable[[float], str]
) -> Table:
    def text(figure: float | str) -> str:
        return figure if isinstance(figure, str) else show(figure)

    rows = [[weapon, *(text(_figure(cell, name)) for cell in row.values())] for weapon, row in cells.items()]
    return Table(caption, ("Weapon", *BANDS), rows)


def _reach(weapon: WeaponSpec) -> list[str]:
    if not weapon.ranges:
        return [weapon.name, *"–" * len(Band)]
    nearest, *edges = map(show_number, astuple(weapon.ranges))
    return [weapon.name, f"under {nearest}", *edges]


def answer(form: WeaponsForm) -> Answer:
    charted, target, weapons = (
        form.cleaned_data["chart"] or Measure.DROP,
        form.cleaned_data["target"],
        form.weapons(),
    )
    cells = {weapon.name: {band: _cell(form, weapon, band) for band in Band} for weapon in weapons}
    groups = [(name, [_figure(cell, charted) for cell in row.values()]) for name, row in cells.items()]
    tables = [_table(measure.label, cells, measure, percent) for measure in Measure if measure is not charted]
    if any("damage" in cell for row in cells.values() for cell in row.values()):
        tables.append(
            _table("Points taken off on average, misses included", cells, "damage", "{:,.1f}".format)
        )
    return Answer(
        {"weapons": cells},
        charts=[grouped_bars(f"{charted.label} {target.name}", BANDS, groups)],
        tables=[
            *tables,
            Table("Where each band ends, in metres", ("Weapon", *BANDS), [*map(_reach, weapons)]),
        ],
        notes=[
            "One attack on the unhurt target, with as many shots as the attack panel would offer.",
            "" if form.signed_in else "Sign in to aim at your own catalog's characters and craft.",
        ],
    )


TOOL = Tool(
    "weapons", "Compare weapons", "Catalog weapons against one target, at every range.", WeaponsForm, answer
)
