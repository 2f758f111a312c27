"""The tracker's table, for fights that nobody reads. It remembers how everyone stands between hits."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from random import Random

from combat.encounter import reinforcements
from combat.encounter.table import Table
from combat.rules.combatant import Combatant
from combat.rules.dice import Dice, Purpose, Question
from combat.rules.effects import harm_inputs
from combat.tactics.turn_parts import WatchedTable


class SavingDice(Dice):
    """A hero who is asked whether to spend a Character Point on a hit always does."""

    rescues = True

    def for_point(self, roll: str, number: int, purpose: Purpose, question: Question | None) -> Dice | None:
        return self if question and question.rescue else None


@dataclass(kw_only=True)
class CachedTable(WatchedTable):
    """One serves for all the fights of a forecast, since prepared attacks belong to their scene."""

    quiet: bool = True
    standing: dict[str, bool] = field(default_factory=dict)
    turn_takers: dict[str, bool] = field(default_factory=dict)
    footings: dict[str, int] = field(default_factory=dict)  # a number for each one's `harm_inputs`

    def __post_init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        with reinforcements.included(self):
            everyone = self.combatants.values()
            self._crews = {who.id: [each.id for each in self.aboard(who)] for who in everyone}
            for who in everyone:
                self._note(who)
        self._start = self.fight, dict(self.standing), dict(self.turn_takers), dict(self.footings)

    def begin_again(self, random: Random, spends_points: bool = False) -> None:
        self.fight, standing, turn_takers, footings = self._start
        self.combatants = {who.id: who for who in self.fight.combatants}
        self.standing |= standing
        self.turn_takers |= turn_takers
        self.footings |= footings
        self.gaps, self.bearings = self.fight.gaps, self.fight.bearings
        self.dice, self.lines, self.ended = (SavingDice if spends_points else Dice)(random), [], []

    def put(self, who: Combatant) -> None:
        before = self.combatants[who.id]
        self.combatants[who.id] = who
        if who.conditions is not before.conditions:
            for changed in (who.id, *self._crews[who.id]):
                self._note(self.combatants[changed])
        elif (
            who.harm is not before.harm
            or who.activity.reeling is not before.activity.reeling
            or who.mishap is not before.mishap
        ):
            self._note(who)

    def is_standing(self, who: Combatant) -> bool:
        return self.standing[who.id]

    def takes_turn(self, who: Combatant) -> bool:
        return self.turn_takers[who.id]

    def _note(self, who: Combatant) -> None:
        stands = Table.is_standing(self, who)
        self.upsets += stands != self.standing.get(who.id)
        self.standing[who.id] = stands
        self.turn_takers[who.id] = stands and Table.takes_turn(self, who)
        inputs = stands, harm_inputs(who, self.rules)
        self.footings[who.id] = self._numbers.setdefault(inputs, len(self._numbers))
