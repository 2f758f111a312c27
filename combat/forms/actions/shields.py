"""Shield points, under the hit-point rules."""

from catalog.fields import WholeNumberField
from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.commands import shields
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.rules.combatant import Combatant
from combat.rules.harm import StructPoints
from combat.rules.hit_points.craft import Hull


class ShieldAction(Action):
    menus = (Menu.COMBATANT,)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        if not isinstance(who.harm, StructPoints):
            return False
        hull = Hull.of(who, table.rules)
        return hull.most_shields > 0 and not hull.is_down and cls.suits(hull)

    @classmethod
    def suits(cls, hull: Hull) -> bool:
        return True


class MoveShields(ShieldAction):
    name = "move-shields"
    title = "Angle shields"

    @classmethod
    def suits(cls, hull: Hull) -> bool:
        return hull.has_facings and hull.shields > 0

    def prepare(self) -> None:
        hull = Hull.of(self.one, self.table.rules)
        for arc, now in hull.facings.items():
            self.fields[arc.value] = WholeNumberField(0, hull.shields, initial=now, required=False)

    @property
    def intro(self) -> str:
        return f"Share out {Hull.of(self.one, self.table.rules).shields} points."

    def command(self) -> Command:
        return shields.MoveShields(self.one.id, {arc: self.cleaned_data[arc] or 0 for arc in Arc})


class UseBackup(ShieldAction):
    name = "backup-shields"
    title = "Bring up backup shields"
    at_once = True

    @classmethod
    def suits(cls, hull: Hull) -> bool:
        return hull.backup > 0 and hull.shields < hull.most_shields and not hull.harm.generator_blown

    def command(self) -> Command:
        return shields.UseBackup(self.one.id)


class Recharge(ShieldAction):
    name = "recharge"
    title = "Hyperspace jump"
    button = "Jump"

    light_years = WholeNumberField(1, 200_000, label="Light-years")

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
    def suits(cls, hull: Hull) -> bool:
        return hull.harm.generator_blown

    def command(self) -> Command:
        return shields.RepairGenerator(self.one.id)
