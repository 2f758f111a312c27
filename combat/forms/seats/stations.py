"""A seated player's work aboard a craft."""

from catalog.fields import WholeNumberField
from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.commands.shields import MoveShields, shielded
from combat.encounter.commands.stations import MakeJump
from combat.encounter.table import Table
from combat.forms import jobs
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules.combatant import Combatant
from combat.rules.optional_rules import CraftPoints
from combat.rules.refusal import Refusal, required
from combat.rules.stations import jump


class SeatJob(SeatForm):
    title = "Your job aboard"
    button = "Do it"

    def prepare(self) -> None:
        sent = self.data if self.is_bound else self.initial
        self.fields |= {**jobs.fields(self.table, self.own, sent), "own_dice": own_dice_box()}

    def command(self) -> Command:
        command = jobs.command(self.own, self.cleaned_data)
        command.chosen(self.table)  # for its refusals
        return command


class SeatJump(SeatForm):
    title = button = "Jump"
    needs_a_fight = True

    def command(self) -> Command:
        ship = required(MakeJump.ship(self.table, self.own), "You are not at the controls of a starship.")
        if reason := jump.obstacle(self.table, ship):
            raise Refusal(reason)
        return MakeJump(self.own.id)


def movable_shields(table: Table, own: Combatant) -> CraftPoints | None:
    hull = shielded(table, table.get(own.berth.craft)) if own.berth else None
    return hull if hull and MoveShields.suits(hull) else None


class SeatShields(SeatForm):
    title = "Angle the shields"
    button = "Angle them"
    needs_a_fight = True

    def prepare(self) -> None:
        self.hull = required(movable_shields(self.table, self.own), "There are no shield points to move.")
        for arc, now in self.hull.facings.items():
            self.fields[arc.value] = WholeNumberField(0, self.hull.shields, initial=now, required=False)
        self.fields[Arc.FRONT].help_text = f"Share out {self.hull.shields} points."

    def command(self) -> Command:
        assert self.own.berth is not None
        facings = {arc: self.cleaned_data[arc] or 0 for arc in Arc}
        if sum(facings.values()) != self.hull.shields:
            raise Refusal(f"They add up to {sum(facings.values())}, and must share {self.hull.shields}.")
        return MoveShields(self.own.berth.craft, facings)
