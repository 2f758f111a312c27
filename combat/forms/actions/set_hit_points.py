"""Setting points outright and mending armour, under the hit-point rules."""

from django import forms

from catalog.fields import WholeNumberField
from catalog.stats.characters import CharacterSpec
from catalog.stats.enums import Difficulty
from catalog.stats.hit_point_conversion import max_ahp
from combat.encounter.command import Command
from combat.encounter.commands import set_hit_points
from combat.forms.actions.base import Action, Menu
from combat.forms.actions.overrides import Override
from combat.forms.bounded import bounded
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.harm import Points

HIGHER = "For a higher maximum, edit the sheet."


def _points(label: str, now: int, most: int) -> WholeNumberField:
    return WholeNumberField(0, most, label=f"{label}, of {most}", initial=now)


def _worn(who: Combatant) -> tuple[CharacterSpec, Points]:
    assert isinstance(who.sheet, CharacterSpec)
    assert isinstance(who.harm, Points)
    return who.sheet, who.harm


class SetBody(Override):
    name = "set-points"
    title = "Set points"
    menus = (Menu.COMBATANT,)
    place = 6
    intro = HIGHER

    applies = set_hit_points.SetBody.applies

    def prepare(self) -> None:
        body = set_hit_points.point_rules(self.table, self.one).of_character(self.table, self.one)
        sheet, harm = _worn(self.one)
        self.pieces = {f"armour{at}": piece for at, piece in enumerate(sheet.armour)}
        self.fields["hp"] = _points("HP", body.hp, body.most)
        self.fields["stun"] = bounded(set_hit_points.SetBody, "stun", initial=harm.stun)
        for field, piece in self.pieces.items():
            self.fields[field] = _points(piece.name, body.ahp(piece), max_ahp(piece, self.table.rules))

    def command(self) -> Command:
        given = self.cleaned_data
        armour = {piece.name: given[field] for field, piece in self.pieces.items()}
        return set_hit_points.SetBody(self.one.id, given["hp"], given["stun"], armour)


class SetHull(Override):
    name = "set-struct"
    title = "Set points"
    menus = (Menu.COMBATANT,)
    place = 6
    intro = HIGHER

    applies = set_hit_points.SetHull.applies

    def prepare(self) -> None:
        hull = set_hit_points.point_rules(self.table, self.one).of_craft(self.table, self.one)
        self.fields["struct"] = _points("Struct", hull.struct, hull.most)
        if hull.most_shields:
            self.fields["shields"] = _points("Shields", hull.shields, hull.most_shields)
            self.fields["generator_blown"] = forms.BooleanField(
                required=False, initial=hull.harm.generator_blown
            )
        if hull.most_backup:
            self.fields["backup"] = _points("Backup", hull.backup, hull.most_backup)

    def command(self) -> Command:
        return set_hit_points.SetHull(self.one.id, **self.cleaned_data)


class RepairArmour(Action):
    name = "repair-armour"
    title = "Repair armour"
    button = "Roll"
    menus = (Menu.COMBATANT,)
    place = 42
    rolls = Purpose.CHECK

    armour = forms.ChoiceField()
    mechanic = forms.ChoiceField(label="Repaired by")
    difficulty = bounded(set_hit_points.RepairArmour, "difficulty")
    hours = bounded(set_hit_points.RepairArmour, "hours")

    applies = set_hit_points.RepairArmour.applies

    def prepare(self) -> None:
        rules, body = (
            self.table.rules,
            set_hit_points.point_rules(self.table, self.one).of_character(self.table, self.one),
        )
        sheet, harm = _worn(self.one)
        worn = (piece for piece in sheet.armour if harm.armour.get(piece.name))
        self.offer("armour", ((p.name, f"{p.name}, {body.ahp(p)} of {max_ahp(p, rules)}") for p in worn))
        self.offer_combatants("mechanic", self.characters(), self.one.id)
        self.initial.update(
            difficulty=rules.general.difficulties[Difficulty.EASY], hours=rules.damage.repair_hours
        )

    def command(self) -> Command:
        return set_hit_points.RepairArmour(
            self.one.id, **{name: self.cleaned_data[name] for name in self.base_fields}
        )
