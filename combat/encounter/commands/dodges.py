"""Declared dodges and parries, under rules that roll them."""

from collections.abc import Iterator

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules.bounds import Actions, CharacterPointsSpent
from combat.rules.combatant import Combatant
from combat.rules.optional_rules import Dodges
from combat.rules.refusal import required


def dodge_rules(table: Table) -> Dodges:
    reason = "Nobody rolls a dodge under these rules. Give the Evading condition instead."
    return required(table.rule_set.optional.dodges, reason)


class Defend(Command, frozen=True):
    """Rolls a dodge or parry that stands for the round. A craft dodges with piloting."""

    who: tuple[str, ...]
    skill: str = ""  # by default the best against shots
    full: bool = False
    points: CharacterPointsSpent = 0
    actions: Actions = None  # all that they take this round

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        dodges = table.rule_set.optional.dodges
        return dodges is not None and not table.has_left(who) and bool(dodges.defences(table, who))

    def warnings(self, table: Table) -> Iterator[str]:
        for who in table.each(self.who):
            yield from dodge_rules(table).warnings(
                table, who, self.skill, self.full, self.points, self.actions
            )

    def run(self, table: Table) -> str:
        dodges = dodge_rules(table)
        chosen, is_parry = table.each(self.who), dodges.is_parry(self.skill)
        if not is_parry:
            chosen = table.each(dodges.dodger(table, who).id for who in chosen)
        for who in chosen:
            dodges.declare(table, table.get(who.id), self.skill, self.full, self.points, self.actions)
        return f"the {'parry' if is_parry else 'dodge'} by {names(chosen)}"
