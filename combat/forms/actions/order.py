"""Turns, initiative and squads."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import order
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules.combatant import Combatant


class Next(Action):
    name = "next"
    title = "Next turn"
    needs_who = False

    round = forms.IntegerField()
    turn = forms.IntegerField()

    def command(self) -> Command:
        return order.NextTurn(**self.cleaned_data)


class SetInitiative(Action):
    name = "initiative"
    title = "Initiative"

    value = bounded(order.SetInitiative, "count", label="Initiative", required=False)

    def command(self) -> Command:
        return order.SetInitiative(self.one.id, self.cleaned_data["value"])


class RollMissing(Action):
    name = "roll-initiative"
    title = "Roll initiative"
    needs_who = False

    def command(self) -> Command:
        return order.RollInitiative()


class RollAll(Action):
    name = "roll-all"
    title = "Roll everyone's initiative again"
    at_once = True
    menus = (Menu.TOOLS,)
    needs_who = False
    place = 40

    def command(self) -> Command:
        return order.RollInitiative(tuple(self.table.combatants))


class RollAgain(Action):
    name = "reroll"
    title = "Roll initiative"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 82

    applies = order.RollInitiative.applies

    def command(self) -> Command:
        return order.RollInitiative(self.ids)


class Drag(Action):
    name = "move"
    title = "Move"

    to = forms.CharField()

    def command(self) -> Command:
        return order.Move(self.one.id, self.cleaned_data["to"])


class MoveUp(Action):
    name = "move-up"
    title = "Move up"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 80
    step = -1

    @classmethod
    def neighbour(cls, table: Table, who: Combatant) -> str | None:
        ids, mates = list(table.combatants)[:: cls.step], {mate.id for mate in table.squad_of(who)}
        return next((other for other in ids[ids.index(who.id) :] if other not in mates), None)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return cls.neighbour(table, who) is not None

    def command(self) -> Command:
        return order.Move(self.one.id, self.neighbour(self.table, self.one) or "")


class MoveDown(MoveUp):
    name = "move-down"
    title = "Move down"
    place = 81
    step = 1


class FormSquad(Action):
    name = "squad"
    title = "Make a squad"
    fewest = 2
    at_once = True
    menus = (Menu.SELECTION,)
    place = 30

    applies = order.FormSquad.applies

    def command(self) -> Command:
        return order.FormSquad(self.ids)


class LeaveSquad(Action):
    name = "leave-squad"
    title = "Leave squad"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 31

    applies = order.LeaveSquad.applies

    def command(self) -> Command:
        return order.LeaveSquad(self.ids)


class PassTime(Action):
    name = "pass-time"
    title = "Let minutes pass"
    button = "Pass"
    menus = (Menu.TOOLS,)
    needs_who = False
    place = 30

    minutes = bounded(
        order.PassTime, "minutes", initial=1, help_text="Countdowns and conditions run on meanwhile."
    )

    def command(self) -> Command:
        return order.PassTime(self.cleaned_data["minutes"])
