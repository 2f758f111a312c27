"""Delayed turns, and further ones."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import extra_turns
from combat.encounter.turn_order import Turn
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded


class Delay(Action):
    name = "delay"
    title = "Delay the turn"
    button = "Delay"
    menus = (Menu.COMBATANT,)
    place = 5
    intro = "For this round only. The next round's order is as before."

    after = forms.ChoiceField(label="Act after", required=False)
    count = bounded(extra_turns.DelayTurn, "count", label="Or at the count", required=False)

    applies = extra_turns.DelayTurn.applies

    def prepare(self) -> None:
        firsts: dict[str, Turn] = {}
        for turn in extra_turns.DelayTurn.later_turns(self.table, self.one):
            firsts.setdefault(self.table.get(turn.who).squad or turn.who, turn)
        choices = [(turn.who, self._label(turn)) for turn in firsts.values()]
        self.offer("after", choices or [("", "Nobody acts later in this round")])

    def _label(self, turn: Turn) -> str:
        who = self.table.get(turn.who)
        name = f"{who.name}'s squad" if who.squad else who.name
        return name if turn.count is None else f"{name}, at {turn.count}"

    def command(self) -> Command:
        count = self.cleaned_data["count"]
        after = self.cleaned_data["after"] if count is None else None
        return extra_turns.DelayTurn(self.one.id, after or None, count)


class GiveFurtherTurn(Action):
    name = "further-turn"
    title = "Give a further turn"
    button = "Give it"
    menus = (Menu.COMBATANT,)
    place = 83
    intro = "In every round, with its own shots and actions. Conditions count only their usual turn."

    count = bounded(extra_turns.GiveFurtherTurn, "count", label="At the count")

    applies = extra_turns.GiveFurtherTurn.applies

    def prepare(self) -> None:
        counts = [count for count in (self.one.initiative, *self.one.further_turns) if count is not None]
        if counts:
            self.initial["count"] = min(counts) // 2

    def command(self) -> Command:
        return extra_turns.GiveFurtherTurn(self.ids, self.cleaned_data["count"])


class DropFurtherTurn(Action):
    """An order's own button sends the count of the one that it stands beside."""

    name = "drop-turn"
    title = "Take further turns away"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 84

    value = bounded(extra_turns.DropFurtherTurn, "count", required=False)

    applies = extra_turns.DropFurtherTurn.applies

    def command(self) -> Command:
        return extra_turns.DropFurtherTurn(self.ids, self.cleaned_data["value"])
