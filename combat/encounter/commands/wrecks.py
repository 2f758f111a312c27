"""Getting out of a wreck, under rules that leave one."""

from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules.combatant import Combatant
from combat.rules.refusal import Refusal, required


class Escape(Command, frozen=True):
    """With nobody named, the craft's unnamed crew rolls."""

    craft: str
    who: tuple[str, ...] = ()

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        wrecks = table.rule_set.optional.wrecks
        return wrecks is not None and bool(wrecks.escapers(table, who))

    def run(self, table: Table) -> str:
        craft = table.get(self.craft)
        wrecks = required(table.rule_set.optional.wrecks, f"{craft.name} calls for no escape check.")
        for who in table.each(self.who or (self.craft,)):
            if who is not craft and who not in table.aboard(craft):
                raise Refusal(f"{who.name} is not aboard {craft.name}.")
            wrecks.escape(table, table.get(craft.id), who)
        return f"escaping {craft.name}"


class Land(Command, frozen=True):
    craft: str

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        wrecks = table.rule_set.optional.wrecks
        return wrecks is not None and wrecks.may_land(table, who)

    def run(self, table: Table) -> str:
        craft, wrecks = table.get(self.craft), table.rule_set.optional.wrecks
        if wrecks is None or not self.applies(table, craft):
            raise Refusal(
                "Only a hulled speeder that is still moving, and has a pilot, can be brought in to land."
            )
        wrecks.land(table, craft)
        return f"landing {craft.name}"
