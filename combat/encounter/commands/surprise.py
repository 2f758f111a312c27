"""Catching combatants by surprise."""

from catalog.stats.conditions import ConditionSpec
from combat.encounter import turns
from combat.encounter.command import Command
from combat.encounter.commands.conditions import GiveCondition, Lasts
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules.combatant import Combatant, Side

SURPRISED = "Surprised"  # the stock preset


class Surprise(Command, frozen=True):
    """For this round, or for round 1 if it has not begun. `spec` is the catalog's preset."""

    who: tuple[str, ...]
    spec: ConditionSpec

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        is_already = any(effect.surprised for effect in who.effects)
        return not (who.is_structure or is_already) and table.is_standing(who)

    @classmethod
    def whole_team(cls, table: Table, team: Side) -> list[Combatant]:
        """Those of a team whom it would catch."""
        return [who for who in table.combatants.values() if who.side.team is team and cls.applies(table, who)]

    def run(self, table: Table) -> str:
        caught = table.each(each.id for who in table.each(self.who) for each in (who, *table.aboard(who)))
        ids = tuple(who.id for who in caught)
        GiveCondition(ids, self.spec, Lasts.THIS_ROUND).run(table)
        # It may be given just after the start, when one of them already has the turn.
        acting = table.acting()
        if acting and not any(who.id not in ids or who.has_fired or table.takes_turn(who) for who in acting):
            turns.advance(table)
        return f"surprising {names(caught)}"
