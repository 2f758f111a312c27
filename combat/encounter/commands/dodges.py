"""Declared dodges and parries, under the classic rules."""

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules.classic import dodging
from combat.rules.refusal import Refusal


class Defend(Command, frozen=True):
    """Rolls a dodge or parry that stands for the round. A craft dodges with piloting."""

    who: tuple[str, ...]
    skill: str = ""  # by default the best against shots
    full: bool = False
    points: int = 0  # Character Points
    actions: int | None = None  # all that they take this round

    def run(self, table: Table) -> str:
        if not table.rule_set.rolls_defence:
            raise Refusal("Nobody rolls a dodge under these rules. Give the Evading condition instead.")
        chosen = table.each(self.who)
        if self.skill not in dodging.PARRIES:
            chosen = table.each(dodging.dodger(table, who).id for who in chosen)
        for who in chosen:
            dodging.declare(table, table.get(who.id), self.skill, self.full, self.points, self.actions)
        return f"the {'parry' if self.skill in dodging.PARRIES else 'dodge'} by {names(chosen)}"
