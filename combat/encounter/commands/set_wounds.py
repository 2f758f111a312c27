"""Setting wound and damage levels outright, under the classic rules."""

from msgspec.structs import replace

from catalog.stats.house_rules.classic import Damage, Fault, Wound
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules.classic.craft import LEVELS
from combat.rules.classic.system_damage import DOOMS, merged
from combat.rules.combatant import Combatant
from combat.rules.harm import Breakdown, CraftDamage, Harm, Wounds
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal


def _override(table: Table, who: Combatant, harm: Harm) -> None:
    after = replace(who, harm=harm)
    table.put(after)
    table.say(Who(who.id), f" is set to {table.rule_set.health(after).word.lower()}", secret=True)


class SetWounds(Command, frozen=True):
    """Stuns that it keeps stay as old as they were, and any others are fresh."""

    who: str
    wound: Wound
    stuns: int = 0
    unconscious: int = 0  # rounds

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        old = who.harm
        if not isinstance(old, Wounds):
            raise Refusal(f"{who.name} has no wound track.")
        stuns = ((0,) * self.stuns + tuple(sorted(old.stuns)))[-self.stuns :] if self.stuns else ()
        wound = self.wound
        if wound is Wound.STUNNED:
            wound, stuns = Wound.UNHURT, (0, *stuns[1:])
        if wound is not old.wound:
            who = who.doing(reeling=False)
        _override(table, who, Wounds(wound, stuns, self.unconscious, old.dying if wound is old.wound else 0))
        return f"setting {who.name}'s wounds"


class SetDamage(Command, frozen=True):
    """Nobody aboard is hurt by it."""

    who: str
    level: Damage
    breakdowns: tuple[Breakdown, ...] = ()
    ions: int = 0
    rounds_left: int | None = None  # until it explodes or breaks up

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        if not isinstance(who.harm, CraftDamage):
            raise Refusal(f"{who.name} has no damage track.")
        if self.level not in LEVELS:
            raise Refusal("Blown shields are not a level of damage. Set the dice that the shields have lost.")
        _override(table, who, self._harm(table, who.harm))
        return f"setting {who.name}'s damage"

    def _harm(self, table: Table, old: CraftDamage) -> CraftDamage:
        if self.level is Damage.DESTROYED:
            return CraftDamage(self.level)
        broken = [each for each in self.breakdowns if each.fault not in DOOMS]
        if self.rounds_left:
            broken.append(Breakdown(Fault.BREAKS_UP if old.has(Fault.BREAKS_UP) else Fault.EXPLODES))
        ions = (old.ions + (table.rules.classic.ion_rounds,) * self.ions)[: self.ions]
        return CraftDamage(self.level, merged(broken), ions, self.rounds_left or None)
