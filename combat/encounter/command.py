"""The one way that a fight changes: `apply(fight, command, dice)`."""

from typing import ClassVar

from catalog.stats.value import Value
from combat.encounter import events, turns
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.encounter.visibility import hidden_turns
from combat.rules.dice import Dice
from combat.rules.refusal import Refusal


class Command(Value, frozen=True, tag=True):
    """Names combatants by id, so that it applies to whatever the fight has become."""

    after_the_fight: ClassVar[bool] = False

    def run(self, table: Table) -> str:
        """Changes the table, and returns what the undo button will call this."""
        raise NotImplementedError


class Step(Value, frozen=True):
    fight: Fight
    label: str
    events: tuple[events.Event, ...]


def apply(fight: Fight, command: Command, dice: Dice) -> Step:
    """Raises `Refusal` for what has no meaning, and `RollNeeded` to ask the table for real dice."""
    if fight.finished and not command.after_the_fight:
        raise Refusal("This fight is finished. Reopen it to carry on.")
    table = Table.of(fight, dice)
    label = command.run(table)
    turns.settle(table)
    hidden_turns.draw(table, fight)
    dice.finish()
    after = table.freeze()
    return Step(after, label, events.to_events(table.lines, fight, after))
