"""Shield points, under the hit-point rules."""

from msgspec.structs import replace

from catalog.stats.enums import Arc
from combat.encounter.command import Command
from combat.encounter.commands.set_hit_points import hull_of
from combat.encounter.table import Table
from combat.rules.combatant import Combatant
from combat.rules.hit_points.apply_damage import changes
from combat.rules.hit_points.craft import Hull
from combat.rules.log_lines import Private, Who
from combat.rules.refusal import Refusal


def _working_shields(table: Table, who: str) -> tuple[Combatant, Hull]:
    craft, hull = hull_of(table, who)
    if hull.harm.generator_blown:
        raise Refusal(f"{craft.name}'s shield generator is blown. Repair it first.")
    if hull.is_down or not hull.most_shields:
        raise Refusal(f"{craft.name} has no working shields.")
    return craft, hull


def _store(table: Table, craft: Combatant, hull: Hull, deed: str) -> None:
    table.put(replace(craft, harm=hull.harm))
    result = Private(changes(craft, table.get(craft.id), table.rules))
    table.say(Who(craft.id), deed, result, secret=not table.fight.shows_points_of(craft))


class MoveShields(Command, frozen=True):
    who: str
    facings: dict[Arc, int]

    def run(self, table: Table) -> str:
        craft, hull = hull_of(table, self.who)
        facings = {arc: self.facings.get(arc, 0) for arc in Arc}
        if not hull.has_facings:
            raise Refusal(f"{craft.name}'s shields are one pool under these house rules.")
        if sum(facings.values()) != hull.shields or min(facings.values()) < 0:
            raise Refusal(f"The facings add up to {sum(facings.values())}; they must share {hull.shields}.")
        _store(table, craft, hull.with_facings(facings), " angles its shields")
        return f"moving {craft.name}'s shields"


class UseBackup(Command, frozen=True):
    who: str

    def run(self, table: Table) -> str:
        craft, hull = _working_shields(table, self.who)
        moved = min(hull.backup, hull.most_shields - hull.shields)
        if not moved:
            raise Refusal(
                "The shields are full." if hull.backup else f"{craft.name} has no backup points left."
            )
        hull = hull.with_harm(replace(hull.harm, backup_used=hull.most_backup - hull.backup + moved))
        _store(table, craft, hull.with_shields(hull.shields + moved), " brings up backup shields")
        return f"{craft.name}'s backup shields"


class Recharge(Command, frozen=True):
    """The shields fill first, and then the backup."""

    who: str
    light_years: int

    def run(self, table: Table) -> str:
        craft, hull = _working_shields(table, self.who)
        rules = table.rules.craft
        gained = self.light_years // rules.recharge_light_years * rules.recharge_points
        spare = max(0, gained - (hull.most_shields - hull.shields))
        hull = hull.with_harm(replace(hull.harm, backup_used=max(0, hull.most_backup - hull.backup - spare)))
        _store(
            table, craft, hull.with_shields(hull.shields + gained), f" jumps {self.light_years} light-years"
        )
        return f"{craft.name}'s jump"


class RepairGenerator(Command, frozen=True):
    who: str

    def run(self, table: Table) -> str:
        craft, hull = hull_of(table, self.who)
        if not hull.harm.generator_blown:
            raise Refusal(f"{craft.name}'s shield generator is not blown.")
        repaired = hull.with_harm(replace(hull.harm, generator_blown=False))
        _store(table, craft, repaired, "'s shield generator is repaired")
        return f"repairing {craft.name}'s generator"
