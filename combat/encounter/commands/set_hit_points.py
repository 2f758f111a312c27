"""Setting points outright and mending armour, under rules that count points."""

from typing import Annotated

from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules.bounds import MOST_POINTS, Between
from combat.rules.combatant import Combatant
from combat.rules.harm import Points, StructPoints
from combat.rules.optional_rules import HitPoints
from combat.rules.refusal import required

Amount = Annotated[int, Between(0, MOST_POINTS, "Points")]


def point_rules(table: Table, who: Combatant) -> HitPoints:
    kind = "hit" if who.is_character else "struct"
    return required(table.rule_set.optional.hit_points, f"{who.name} has no {kind} points.")


class SetBody(Command, frozen=True):
    who: str
    hp: Amount
    stun: Amount = 0
    armour: Annotated[dict[str, int], Between(0, MOST_POINTS, "Points")] = {}

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return isinstance(who.harm, Points)

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        point_rules(table, who).set_character(table, who, self.hp, self.stun, self.armour)
        return f"setting {who.name}'s points"


class SetHull(Command, frozen=True):
    who: str
    struct: Amount
    shields: Amount = 0
    backup: Amount = 0
    generator_blown: bool = False

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return isinstance(who.harm, StructPoints)

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        rules = point_rules(table, who)
        rules.set_craft(table, who, self.struct, self.shields, self.backup, self.generator_blown)
        return f"setting {who.name}'s points"


class RepairArmour(Command, frozen=True):
    who: str
    armour: str
    mechanic: str
    difficulty: Annotated[int, Between(1, 999, "The difficulty")]
    hours: Annotated[int, Between(1, 10_000, "Hours")]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return isinstance(who.harm, Points) and any(who.harm.armour.values())

    def run(self, table: Table) -> str:
        who, mechanic = table.get(self.who), table.get(self.mechanic)
        point_rules(table, who).repair_armour(table, who, self.armour, mechanic, self.difficulty, self.hours)
        return f"repairing {who.name}'s armour"
