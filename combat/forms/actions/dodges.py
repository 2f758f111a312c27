"""Declared dodges and parries, under the classic rules."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import dodges
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose


def defence_choices(table: Table, who: Combatant, with_dice: bool = True) -> list[tuple[str, str]]:
    rules = dodges.dodge_rules(table)

    def label(skill: str) -> str:
        return skill.capitalize() + (f" {rules.dice(table, who, skill)}" if with_dice else "")

    return [(skill, label(skill)) for skill in rules.defences(table, who)]


class Defending(Action):
    menus = (Menu.COMBATANT, Menu.SELECTION)

    applies = dodges.Defend.applies


class FullDodge(Defending):
    name = "full-dodge"
    title = "Full dodge"
    at_once = True
    place = 2

    def command(self) -> Command:
        return dodges.Defend(self.ids, full=True)


class Defend(Defending):
    name = "defend"
    title = "Dodge or parry"
    button = "Roll"
    place = 3
    rolls = Purpose.DEFENCE
    intro = "The roll stands for this round. A full one adds to the difficulty, and takes the whole round."

    skill = forms.ChoiceField(required=False)
    points = bounded(dodges.Defend, "points", label="Character Points", required=False)
    actions = bounded(dodges.Defend, "actions", label="Actions this round", required=False)
    full = forms.BooleanField(label="Full dodge or parry", required=False)

    def prepare(self) -> None:
        rules = dodges.dodge_rules(self.table)
        dodgers = [rules.dodger(self.table, who) for who in self.who]
        first = next((who for who in dodgers if who.is_character), dodgers[0])
        choices = defence_choices(self.table, first, with_dice=len(self.who) == 1)
        if len(self.who) == 1:
            self.offer("skill", choices, rules.best_against_shots(self.table, first))
        else:
            self.offer("skill", [("", "The best of each against shots"), *choices])

    def command(self) -> Command:
        given = self.cleaned_data
        return dodges.Defend(self.ids, given["skill"], given["full"], given["points"] or 0, given["actions"])
