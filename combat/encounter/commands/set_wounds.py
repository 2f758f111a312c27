"""Setting wound and damage levels outright, under rules that have them."""

from typing import Annotated

from catalog.stats.house_rules.classic import Damage, Wound
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules.bounds import MOST_POINTS, Between
from combat.rules.combatant import Combatant
from combat.rules.harm import Breakdown, CraftDamage, Wounds
from combat.rules.optional_rules import WoundLevels
from combat.rules.refusal import required

Count = Annotated[int, Between(0, 1000, "A count of stuns or ionisations")]


def level_rules(table: Table, who: Combatant) -> WoundLevels:
    kind = "wound" if who.is_character else "damage"
    return required(table.rule_set.optional.wound_levels, f"{who.name} has no {kind} track.")


class SetWounds(Command, frozen=True):
    who: str
    wound: Wound
    stuns: Count = 0
    unconscious: Annotated[int, Between(0, MOST_POINTS, "Rounds")] = 0

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return isinstance(who.harm, Wounds)

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        level_rules(table, who).set_wounds(table, who, self.wound, self.stuns, self.unconscious)
        return f"setting {who.name}'s wounds"


class SetDamage(Command, frozen=True):
    who: str
    level: Damage
    breakdowns: tuple[Breakdown, ...] = ()
    ions: Count = 0
    rounds_left: Annotated[int | None, Between(0, MOST_POINTS, "Rounds")] = None  # until it is destroyed

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return isinstance(who.harm, CraftDamage)

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        level_rules(table, who).set_damage(
            table, who, self.level, self.breakdowns, self.ions, self.rounds_left
        )
        return f"setting {who.name}'s damage"
