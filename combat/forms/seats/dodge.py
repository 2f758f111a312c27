"""A seated player's dodge or parry, under rules that roll one."""

from collections.abc import Iterator

from django import forms

from catalog.fields import WholeNumberField
from combat.encounter.commands.dodges import Defend
from combat.encounter.table import Table
from combat.forms.actions import dodges
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules import skills
from combat.rules.classic import dodging
from combat.rules.classic.multiple_actions import actions_of
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal


def can_dodge(table: Table, own: Combatant) -> bool:
    return bool(table.fight.round) and dodges.Defend.applies(table, own)


def dodge_warnings(table: Table, dodge: Defend) -> Iterator[str]:
    """What a player's dodge asks for that is the GM's to allow."""
    [own] = table.each(dodge.who)
    dodger, most = dodging.dodger(table, own), table.rules.classic.defence_points
    cost = dodging.cost(table, dodger, dodge.full)
    if cost and not table.is_able(skills.driver(table, dodger)):
        yield f"{own.name} cannot act."
    if dodging.is_dodging_fully(table, own):
        yield f"{own.name}'s full dodge takes the whole round."
    elif dodge.full and own.activity.actions:
        yield f"A full dodge takes the whole round, and {own.name} has already acted."
    elif not dodge.full and (kept := dodger.activity.dodges.get(dodge.skill)):
        yield f"It replaces this round's roll of {kept.roll.total}."
    elif dodge.actions and dodge.actions < (taken := max(actions_of(own), own.activity.actions + cost)):
        yield f"This makes {taken} actions this round, not {dodge.actions}."
    if dodge.points > most:
        yield f"At most {plural(most, 'Character Point')} go on a dodge."


class SeatDodge(SeatForm):
    title = dodges.Defend.title
    button = "Roll"
    asks = frozenset({Purpose.DEFENCE})

    skill = forms.ChoiceField()
    points = WholeNumberField(0, 20, label="Character Points", required=False)
    actions = WholeNumberField(1, 20, label="Actions this round", required=False)
    full = forms.BooleanField(
        label="Full: it adds to the difficulty, and takes your whole round", required=False
    )
    own_dice = own_dice_box()

    def prepare(self) -> None:
        if not can_dodge(self.table, self.own):
            raise Refusal(f"{self.own.name} has no dodge to roll just now.")
        dodger = dodging.dodger(self.table, self.own)
        self.offer(
            "skill",
            dodges.defence_choices(self.table, dodger),
            dodging.best_against_shots(self.table, dodger),
        )
        # Where the app rolls ordinary dodges by itself, a full one is the likely reason to be here.
        self.initial["full"] = self.is_free = not dodging.cost(self.table, dodger)
        if self.is_free:
            del self.fields["actions"]
        if not self.own.character_points:
            del self.fields["points"]

    def command(self) -> Defend:
        given = self.cleaned_data
        return Defend(
            (self.own.id,), given["skill"], given["full"], self.points_spent(), given.get("actions")
        )

    def bends_a_rule(self) -> bool:
        """A free dodge always waits. It may replace a roll that the app made against someone hidden, and
        waiting only then would give that away."""
        dodge = self.command()
        return (self.is_free and not dodge.full) or any(dodge_warnings(self.table, dodge))
