"""Shield points, under the hit-point rules."""

from catalog.fields import WholeNumberField
from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.commands import shields
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules.combatant import Combatant
from combat.rules.optional_rules import CraftPoints
from combat.rules.refusal import required


class ShieldAction(Action):
    menus = (Menu.COMBATANT,)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        hull = shields.shielded(table, who)
        return hull is not None and cls.suits(hull)

    @property
    def hull(self) -> CraftPoints:
        return required(shields.shielded(self.table, self.one), f"{self.one.name} has no working shields.")

    @classmethod
    def suits(cls, hull: CraftPoints) -> bool:
        return True


class MoveShields(ShieldAction):
    name = "move-shields"
    title = "Angle shields"

    @classmethod
    def suits(cls, hull: CraftPoints) -> bool:
        return shields.MoveShields.suits(hull)

    def prepare(self) -> None:
        hull = self.hull
        for arc, now in hull.facings.items():
            self.fields[arc.value] = WholeNumberField(0, hull.shields, initial=now, required=False)

    @property
    def intro(self) -> str:
        return f"Share out {self.hull.shields} points."

    def command(self) -> Command:
        return shields.MoveShields(self.one.id, {arc: self.cleaned_data[arc] or 0 for arc in Arc})


class UseBackup(ShieldAction):
    name = "backup-shields"
    title = "Bring up backup shields"
    at_once = True

    @classmethod
    def suits(cls, hull: CraftPoints) -> bool:
        return shields.UseBackup.suits(hull)

    def command(self) -> Command:
        return shields.UseBackup(self.one.id)


class Recharge(ShieldAction):
    name = "recharge"
    title = "Hyperspace jump"
    button = "Jump"

    light_years = bounded(shields.Recharge, "light_years", label="Light-years")

    @property
    def intro(self) -> str:
        rules = self.table.rules.craft
        return f"Shields regain {rules.recharge_points} points per {rules.recharge_light_years} light-years."

    def command(self) -> Command:
        return shields.Recharge(self.one.id, self.cleaned_data["light_years"])


class RepairGenerator(ShieldAction):
    name = "repair-generator"
    title = "Repair the shield generator"
    at_once = True

    @classmethod
    def suits(cls, hull: CraftPoints) -> bool:
        return shields.RepairGenerator.suits(hull)

    def command(self) -> Command:
        return shields.RepairGenerator(self.one.id)
