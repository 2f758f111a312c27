"""Getting out of a wreck, under the hit-point rules."""

from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules.hit_points import wrecks
from combat.rules.refusal import Refusal


class Escape(Command, frozen=True):
    """With nobody named, the craft's unnamed crew rolls."""

    craft: str
    who: tuple[str, ...] = ()

    def run(self, table: Table) -> str:
        craft = table.get(self.craft)
        for who in table.each(self.who or (self.craft,)):
            if who is not craft and who not in table.aboard(craft):
                raise Refusal(f"{who.name} is not aboard {craft.name}.")
            wrecks.escape(table, craft, who)
        return f"escaping {craft.name}"


class Land(Command, frozen=True):
    craft: str

    def run(self, table: Table) -> str:
        craft = table.get(self.craft)
        if not wrecks.can_land(craft):
            raise Refusal("Only a hulled speeder that is still moving can be brought in to land.")
        wrecks.land(table, craft)
        return f"landing {craft.name}"
