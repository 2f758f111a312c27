"""Catalog weapons against one target, across the range bands."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import astuple

from catalog.stats.characters import ORDINARY
from catalog.stats.enums import Cover, RuleSetName
from catalog.stats.gear import WeaponSpec
from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from catalog.stats.value import Choice
from combat.calculators.calculator import Answer, AnswerTable, Calculator, CalculatorForm
from combat.calculators.entries import (
    MOST_TRIED,
    EntryField,
    WeaponField,
    catalog_entries,
    offer,
    offer_weapons,
    stock_entries,
)
from combat.calculators.fields import choice, die_code
from combat.charts import grouped_bars
from combat.rules import standalone_odds
from combat.rules.distributions import percent
from combat.rules.refusal import Refusal
from combat.rules.standalone_odds import Duel

TARGET_KINDS = ("character", "structure", "craft")
WEAPON_FIELDS = tuple(f"weapon{place}" for place in range(1, 7))
MOST_SHOTS = 16  # of all the weapons together
Cell = dict[str, Any]
BANDS = [band.label for band in Band]


class Measure(Choice):
    DROP = "drop"
    HIT = "hit"

    @property
    def label(self) -> str:
        return f"Chance to {self.value}"


class WeaponsForm(CalculatorForm):
    example = {
        "skill": "5D",
        "target": "Rebel pilot",
        "weapon1": "Blaster Pistol",
        "weapon2": "Bowcaster",
        "weapon3": "Blaster Carbine",
        "weapon4": "Blaster Rifle",
    }
    legends = {"target": "The shot", "weapon1": "Weapons"}
    wide = ("target", "chart", *WEAPON_FIELDS)

    target = EntryField("Target", "Stormtrooper", required=True)
    cover = choice("Its cover", Cover)
    rule_set = choice("Rules", RuleSetName)
    skill = die_code("Shooter's skill", required="5D")
    strength = die_code("Strength, if not 2D")
    chart = choice("Chart", Measure)

    def fit_fields(self) -> None:
        """A GM's own characters and craft may be secrets, so a visitor gets the stock files' targets."""
        self.targets = (catalog_entries if self.signed_in else stock_entries)(*TARGET_KINDS)
        offer([self.fields["target"]], self.targets, "Choose one")
        for place, name in enumerate(WEAPON_FIELDS, 1):
            self.fields[name] = WeaponField(f"Weapon {place}")
        self.on_offer = offer_weapons((self.fields[name] for name in WEAPON_FIELDS), "None")

    def other_examples(self) -> Iterator[dict[str, str]]:
        sound = {name: typed for name, typed in self.example.items() if name not in self.errors}
        sound.setdefault("target", self.targets.names[0])
        yield sound
        for name in self.on_offer.names[:MOST_TRIED]:
            yield sound | dict.fromkeys(WEAPON_FIELDS, "") | {WEAPON_FIELDS[0]: name}

    def check_together(self) -> None:
        if not self.weapons():
            self.add_error(WEAPON_FIELDS[0], f"Choose at least one weapon, like {self.on_offer.names[0]}.")
        elif (shots := sum(weapon.rate_of_fire for weapon in self.weapons())) > MOST_SHOTS:
            fastest = max(WEAPON_FIELDS, key=lambda name: getattr(self.cleaned_data[name], "rate_of_fire", 0))
            self.add_error(fastest, f"These weapons fire {shots} shots in all. The most is {MOST_SHOTS}.")

    def weapons(self) -> list[WeaponSpec]:
        chosen = filter(None, (self.cleaned_data[name] for name in WEAPON_FIELDS))
        return list({weapon.name: weapon for weapon in chosen}.values())

    def duel(self, weapon: WeaponSpec, band: Band) -> Duel:
        given = self.given("rule_set", "chart", *WEAPON_FIELDS)
        given.setdefault("strength", ORDINARY)
        return Duel(**given, weapon=weapon, band=band)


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
) -> AnswerTable:
    def text(figure: float | str) -> str:
        return figure if isinstance(figure, str) else show(figure)

    rows = [[weapon, *(text(_figure(cell, name)) for cell in row.values())] for weapon, row in cells.items()]
    return AnswerTable(caption, ("Weapon", *BANDS), rows)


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
            AnswerTable("Where each band ends, in metres", ("Weapon", *BANDS), [*map(_reach, weapons)]),
        ],
        notes=[
            "One attack on the unhurt target, with as many shots as the attack panel would offer.",
            "" if form.signed_in else "Sign in to aim at your own catalog's characters and craft.",
        ],
    )


CALCULATOR = Calculator(
    "weapons", "Compare weapons", "Catalog weapons against one target, at every range.", WeaponsForm, answer
)
