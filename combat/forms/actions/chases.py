"""Chases, tractor beams and tow cables."""

from django import forms

from catalog.fields import WordField
from catalog.stats.ranges import Band
from combat.encounter.command import Command
from combat.encounter.commands import chases
from combat.forms.actions.base import Action, Menu
from combat.rules import options, situation
from combat.rules.dice import Purpose


class Chase(Action):
    name = "chase"
    title = "Open or close the range"
    button = "Roll"
    menus = (Menu.COMBATANT,)
    place = 38
    rolls = Purpose.CHECK
    intro = "Both roll piloting and manoeuvrability, or running. The winner moves the range by one band."

    other = forms.ChoiceField(label="Against")
    wants = forms.ChoiceField(label="Wants to", choices=[("open", "Get away"), ("close", "Close in")])
    band = WordField(Band, blank="As the panel has it", label="Range now", required=False)

    applies = chases.Chase.applies

    def prepare(self) -> None:
        target = options.default_target(self.table, self.one)
        first = situation.mover(self.table, target).id if target else None
        self.offer_combatants("other", chases.rivals(self.table, self.one), first)

    def command(self) -> Command:
        other = self.table.get(self.cleaned_data["other"])
        runner, pursuer = (self.one, other) if self.cleaned_data["wants"] == "open" else (other, self.one)
        return chases.Chase(
            runner.id, pursuer.id, self.cleaned_data["band"], pursuer_first=pursuer is self.one
        )


class Urgent(Action):
    menus = (Menu.COMBATANT, Menu.ROW)
    button = "Roll"
    rolls = Purpose.CHECK


class BreakTractor(Urgent):
    name = "break-tractor"
    title = "Break free"
    intro = "The hull rolls against the beam's damage code."

    applies = chases.BreakTractor.applies

    def command(self) -> Command:
        return chases.BreakTractor(self.one.id)


class Topple(Urgent):
    name = "topple"
    title = "Try to topple"
    intro = "Whoever holds the tow cable makes a piloting roll."

    applies = chases.Topple.applies

    def command(self) -> Command:
        return chases.Topple(self.one.id)
