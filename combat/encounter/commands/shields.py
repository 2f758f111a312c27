"""Shield points, under rules that count them."""

from typing import Annotated

from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.commands.set_hit_points import point_rules
from combat.encounter.table import Table
from combat.rules.bounds import MOST_POINTS, Between
from combat.rules.combatant import Combatant
from combat.rules.harm import StructPoints
from combat.rules.optional_rules import CraftPoints, ShieldPoints
from combat.rules.refusal import required


def shield_rules(table: Table, craft: Combatant) -> ShieldPoints:
    return required(table.rule_set.optional.shield_points, f"{craft.name} has no struct points.")


def shielded(table: Table, who: Combatant) -> CraftPoints | None:
    """Its points, if it is a craft with shields that is still flying."""
    points = point_rules(table, who).of_craft(table, who) if isinstance(who.harm, StructPoints) else None
    return points if points and points.most_shields and not points.is_down else None


class MoveShields(Command, frozen=True):
    who: str
    facings: Annotated[dict[Arc, int], Between(0, MOST_POINTS, "A facing's points")]

    @staticmethod
    def suits(hull: CraftPoints) -> bool:
        return hull.has_facings and hull.shields > 0

    def run(self, table: Table) -> str:
        craft = table.get(self.who)
        shield_rules(table, craft).angle(table, craft, self.facings)
        return f"moving {craft.name}'s shields"


class UseBackup(Command, frozen=True):
    who: str

    @staticmethod
    def suits(hull: CraftPoints) -> bool:
        return hull.backup > 0 and hull.shields < hull.most_shields and not hull.harm.generator_blown

    def run(self, table: Table) -> str:
        craft = table.get(self.who)
        shield_rules(table, craft).use_backup(table, craft)
        return f"{craft.name}'s backup shields"


class Recharge(Command, frozen=True):
    """A jump through hyperspace, in which the shields regain points."""

    who: str
    light_years: Annotated[int, Between(1, 200_000, "Light-years")]

    def run(self, table: Table) -> str:
        craft = table.get(self.who)
        shield_rules(table, craft).jump(table, craft, self.light_years)
        return f"{craft.name}'s jump"


class RepairGenerator(Command, frozen=True):
    who: str

    @staticmethod
    def suits(hull: CraftPoints) -> bool:
        return hull.harm.generator_blown

    def run(self, table: Table) -> str:
        craft = table.get(self.who)
        shield_rules(table, craft).repair_generator(table, craft)
        return f"repairing {craft.name}'s generator"
