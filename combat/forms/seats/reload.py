"""A seated player's reloading."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import attacks
from combat.encounter.table import Table
from combat.forms.attack import arm_label
from combat.forms.seats.base import SeatForm
from combat.rules.combatant import Combatant
from combat.rules.weapons import Arm, Refill, own_arms, refill


def reloadable(table: Table, own: Combatant) -> list[Arm]:
    """The character's own weapons. A craft's launchers are the GM's to refill."""
    return [arm for arm in own_arms(own) if not arm.thrown and refill(own, arm)]


class SeatReload(SeatForm):
    title = button = "Reload"

    weapon = forms.ChoiceField()

    def prepare(self) -> None:
        self.arms = {arm.key: arm for arm in reloadable(self.table, self.own)}
        self.offer("weapon", ((key, arm_label(self.table, arm)) for key, arm in self.arms.items()))

    def command(self) -> Command:
        arm = self.arms[self.cleaned_data["weapon"]]
        return attacks.Reload(self.own.id, arm.key, refill(self.own, arm) is Refill.COCK)
