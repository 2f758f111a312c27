"""A seated player's reloading."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import attacks
from combat.encounter.table import Table
from combat.forms.arms import arm_label
from combat.forms.seats.base import SeatForm
from combat.rules.combatant import Combatant
from combat.rules.weapons import Arm, ammo_left, arms_of, barrels_left, capacity


def reloadable(table: Table, own: Combatant) -> list[Arm]:
    """The character's own weapons. A craft's launchers are the GM's to refill."""
    carried = (arm for arm in arms_of(table, own) if arm.weapon and not (arm.is_explosive or arm.thrown))
    return [
        arm
        for arm in carried
        if ammo_left(own, arm.spec) != capacity(arm.spec) or barrels_left(own, arm.spec) == 0
    ]


class SeatReload(SeatForm):
    title = button = "Reload"

    weapon = forms.ChoiceField()

    def prepare(self) -> None:
        self.arms = {arm.key: arm for arm in reloadable(self.table, self.own)}
        self.offer("weapon", ((key, arm_label(self.table, arm)) for key, arm in self.arms.items()))

    def command(self) -> Command:
        arm = self.arms[self.cleaned_data["weapon"]]
        cock_only = barrels_left(self.own, arm.spec) == 0 and ammo_left(self.own, arm.spec) != 0
        return attacks.Reload(self.own.id, arm.key, cock_only)
