"""Crews, speed, chases and getting out of a wreck."""

from django import forms

from catalog.fields import WholeNumberField, WordField
from catalog.stats.ranges import Band
from combat.encounter.command import Command
from combat.encounter.commands import chases, crews
from combat.encounter.commands import wrecks as escapes
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.panel_memory import Recall
from combat.rules import tractors_and_cables
from combat.rules.combatant import Combatant, Role
from combat.rules.dice import Purpose
from combat.rules.hit_points import wrecks
from combat.rules.refusal import Refusal
from combat.services import panel_memory


def rides(table: Table) -> list[Combatant]:
    return [who for who in table.combatants.values() if who.can_be_boarded and table.is_standing(who)]


class Board(Action):
    name = "board"
    title = "Board a craft"
    button = "Board"
    menus = (Menu.SELECTION,)
    place = 35

    craft = forms.ChoiceField()
    role = WordField(Role, label="As", initial=Role.PASSENGER)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character and bool(rides(table))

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

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.berth is not None

    def command(self) -> Command:
        return crews.Leave(self.one.id)


class SetSpeed(Action):
    name = "speed"
    title = "Speed or parking"
    menus = (Menu.COMBATANT,)
    place = 37

    speed = WholeNumberField(
        0, 1_000_000, label="km/h", required=False, help_text="Empty is simply under way."
    )
    parked = forms.BooleanField(label="Parked or crewless: a sitting target", required=False)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_craft

    def prepare(self) -> None:
        self.initial.update(speed=self.one.speed, parked=self.one.parked)

    def command(self) -> Command:
        return crews.SetSpeed(self.one.id, **self.cleaned_data)


def _rivals(table: Table, who: Combatant) -> list[Combatant]:
    """Those aboard a craft move with it."""
    own = table.craft_of(who) or who
    return [
        other
        for other in table.combatants.values()
        if not (other.is_structure or other.berth) and other.id != own.id
    ]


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

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return not who.is_structure and table.is_standing(who) and bool(_rivals(table, who))

    def prepare(self) -> None:
        self.recall = Recall(self.table, panel_memory.recall(self.encounter))
        target = self.recall.for_attacker(self.one)["target"]
        self.offer_combatants("other", _rivals(self.table, self.one), target)

    def command(self) -> Command:
        other = self.table.get(self.cleaned_data["other"])
        band = self.cleaned_data["band"] or Band(self.recall.for_pair(self.one, other)["band"] or Band.SHORT)
        runner, pursuer = (self.one, other) if self.cleaned_data["wants"] == "open" else (other, self.one)
        return chases.Chase(runner.id, pursuer.id, band)


class Urgent(Action):
    menus = (Menu.COMBATANT, Menu.ROW)
    button = "Roll"
    rolls = Purpose.CHECK


class BreakTractor(Urgent):
    name = "break-tractor"
    title = "Break free"
    intro = "The hull rolls against the beam's damage code."

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return tractors_and_cables.beam_on(who) is not None

    def command(self) -> Command:
        return chases.BreakTractor(self.one.id)


class Topple(Urgent):
    name = "topple"
    title = "Try to topple"
    intro = "Whoever holds the tow cable makes a piloting roll."

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return tractors_and_cables.cable_on(who) is not None

    def command(self) -> Command:
        return chases.Topple(self.one.id)


class Escape(Urgent):
    name = "escape"
    title = "Escape checks"

    trying = forms.MultipleChoiceField(label="Who tries", widget=forms.CheckboxSelectMultiple, required=False)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return wrecks.escape_difficulty(who) is not None

    def prepare(self) -> None:
        aboard = self.table.aboard(self.one)
        self.offer_combatants("trying", aboard, [who.id for who in aboard if self.table.is_standing(who)])
        if not aboard:
            del self.fields["trying"]

    @property
    def intro(self) -> str:
        difficulty = wrecks.escape_difficulty(self.one)
        air = " Anyone with their own air supply needs no check." if wrecks.is_hulled(self.one) else ""
        return f"Dexterity, {difficulty.label if difficulty else ''}.{air}"

    def command(self) -> Command:
        if self.cleaned_data.get("trying") == []:
            raise Refusal("Tick whoever tries to get out.", "trying")
        return escapes.Escape(self.one.id, tuple(self.cleaned_data.get("trying", ())))


class Land(Urgent):
    name = "land"
    title = "Try to land"
    intro = "The pilot brings it down in one piece, or it crashes with all aboard."

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return wrecks.can_land(who)

    def command(self) -> Command:
        return escapes.Land(self.one.id)
