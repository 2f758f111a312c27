"""A seated player's move on the map, and their speed in a chase."""

from itertools import islice

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands.moves import Goal, MakeMove, steered
from combat.encounter.commands.track import PlanChase
from combat.forms import goals, intents
from combat.forms.bounded import bounded
from combat.forms.seats.base import SeatForm, own_dice_box


class SeatMove(SeatForm):
    title = button = "Move"
    needs_a_fight = True

    goal = forms.ChoiceField(
        label="Where to?",
        widget=forms.RadioSelect,
        error_messages={"required": "Choose where, or tap the map."},
    )
    turn = forms.TypedChoiceField(label="Ends facing", coerce=int, required=False)
    actions = bounded(MakeMove, "actions", label="Actions this round", required=False)
    own_dice = own_dice_box()

    def prepare(self) -> None:
        mover, free = steered(self.table, self.own), self.table.rules.movement.free_turn
        chosen = str(self["goal"].value() or "")
        if chosen.startswith("at:"):  # the map was tapped, and a mistake there is told at once
            MakeMove((self.own.id,), goals.read(chosen)).course(self.table, mover)
        tapped = [goals.Listed(chosen, "There")] if chosen.startswith("at:") else []
        move = MakeMove((self.own.id,), Goal())
        listed = goals.described(self.table, move, tapped or goals.matching(self.table, self.own, ""))
        choices = [(each.value, f"{each.name}: {each.figures}") for each in islice(listed, goals.MOST_LISTED)]
        self.offer("goal", choices, gone="That is no longer there. Choose again.")
        self.offer("turn", ((far, label) for far, label in goals.TURNS.items() if abs(int(far)) <= free))
        applies = {"turn": mover.is_craft, "actions": self.table.rule_set.counts_actions}
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}

    def command(self) -> Command:
        given = self.cleaned_data
        return MakeMove(
            (self.own.id,),
            goals.read(given["goal"]),
            turn=given.get("turn") or 0,
            actions=given.get("actions"),
        )


class SeatSpeed(SeatForm):
    title = "Your speed in the chase"
    button = "Choose it"
    needs_a_fight = True

    def prepare(self) -> None:
        self.fields |= intents.fields(self.table, steered(self.table, self.own))

    def command(self) -> Command:
        return PlanChase(self.own.id, intents.intent(self.cleaned_data))
