"""A seated player's dodge or parry, under rules that roll one."""

from django import forms

from combat.encounter.commands.dodges import Defend, dodge_rules
from combat.encounter.table import Table
from combat.forms.actions import dodges
from combat.forms.bounded import bounded
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal


def can_dodge(table: Table, own: Combatant) -> bool:
    return bool(table.fight.round) and Defend.applies(table, own)


class SeatDodge(SeatForm):
    title = dodges.Defend.title
    button = "Roll"
    asks = frozenset({Purpose.DEFENCE})
    needs_a_fight = True

    skill = forms.ChoiceField()
    points = bounded(Defend, "points", label="Character Points", required=False)
    actions = bounded(Defend, "actions", label="Actions this round", required=False)
    full = forms.BooleanField(
        label="Full: it adds to the difficulty, and takes your whole round", required=False
    )
    own_dice = own_dice_box()

    def prepare(self) -> None:
        if not can_dodge(self.table, self.own):
            raise Refusal(f"{self.own.name} has no dodge to roll just now.")
        rules = dodge_rules(self.table)
        dodger = rules.dodger(self.table, self.own)
        self.offer(
            "skill",
            dodges.defence_choices(self.table, dodger),
            rules.best_against_shots(self.table, dodger),
        )
        # Where the app rolls ordinary dodges by itself, a full one is the likely reason to be here,
        # until the character has done something else with the round.
        is_free = not rules.cost(self.table, dodger)
        self.initial["full"] = is_free and not any(Defend((self.own.id,), full=True).warnings(self.table))
        if is_free:
            del self.fields["actions"]
        if not self.own.character_points:
            del self.fields["points"]

    def command(self) -> Defend:
        given = self.cleaned_data
        return Defend(
            (self.own.id,), given["skill"], given["full"], self.points_spent(), given.get("actions")
        )
