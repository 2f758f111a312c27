"""Boarding and leaving craft, and how a craft is moving."""

from django import forms

from catalog.fields import WordField
from combat.encounter.command import Command
from combat.encounter.commands import crews
from combat.encounter.commands.crews import rides
from combat.forms.actions.base import Action, Menu
from combat.forms.actions.overrides import Override
from combat.forms.bounded import bounded
from combat.rules.combatant import Role


class Board(Action):
    name = "board"
    title = "Board a craft"
    button = "Board"
    menus = (Menu.SELECTION,)
    place = 35

    craft = forms.ChoiceField()
    role = WordField(Role, label="As", initial=Role.PASSENGER)

    applies = crews.Board.applies

    def prepare(self) -> None:
        offered = sorted(rides(self.table), key=self.one.opposes)
        self.offer_combatants("craft", offered)
        if len(self.who) == 1 and self.table.pilot(offered[0]) is None:
            self.initial["role"] = Role.PILOT

    def command(self) -> Command:
        return crews.Board(self.ids, **self.cleaned_data)


class Leave(Action):
    name = "leave"
    title = "Leave the craft"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 36

    applies = crews.Leave.applies

    def command(self) -> Command:
        return crews.Leave(self.one.id)


class SetSpeed(Override):
    name = "speed"
    title = "Speed or parking"
    menus = (Menu.COMBATANT,)
    place = 37

    speed = bounded(
        crews.SetSpeed, "speed", label="km/h", required=False, help_text="Empty is simply under way."
    )
    parked = forms.BooleanField(label="Parked or crewless: a sitting target", required=False)

    applies = crews.SetSpeed.applies

    def prepare(self) -> None:
        self.initial.update(speed=self.one.speed, parked=self.one.parked)

    def command(self) -> Command:
        return crews.SetSpeed(self.one.id, **self.cleaned_data)
