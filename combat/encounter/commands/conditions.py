"""Giving and ending conditions."""

from catalog.stats.conditions import ConditionSpec
from catalog.stats.value import Choice
from combat.encounter.command import Command
from combat.encounter.durations import ending
from combat.encounter.table import Table
from combat.rules.combatant import Condition, Expiry, TurnEdge
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal
from combat.rules.skills import driver


class Lasts(Choice):
    UNTIL_REMOVED = "until-removed"
    ROUNDS = "a-number-of-rounds"
    THIS_ROUND = "until-the-end-of-this-round"
    TURN_START = "until-the-start-of-a-turn"
    TURN_END = "until-the-end-of-a-turn"


class GiveCondition(Command, frozen=True):
    """The turn that it waits for is `anchor`'s next, or with no anchor the bearer's own next."""

    who: tuple[str, ...]
    spec: ConditionSpec
    lasts: Lasts = Lasts.UNTIL_REMOVED
    rounds: int = 1
    anchor: str | None = None

    def run(self, table: Table) -> str:
        for who in table.each(self.who):
            table.put(who.with_condition(Condition(self.spec, self._expiry(table, who.id))))
            table.say(Who(who.id), f": {self.spec.name}")
        return self.spec.name

    def _expiry(self, table: Table, bearer: str) -> Expiry | None:
        # A craft with a pilot has no turn of its own.
        anchor = driver(table, table.get(self.anchor or bearer)).id
        match self.lasts:
            case Lasts.ROUNDS if acting := table.acting():
                return Expiry(acting[0].id, TurnEdge.START, self.rounds, in_rounds=True)
            case Lasts.ROUNDS:
                return Expiry(None, TurnEdge.END, self.rounds, in_rounds=True)
            case Lasts.THIS_ROUND:
                return Expiry(None, TurnEdge.END)
            case Lasts.TURN_START:
                return Expiry(anchor, TurnEdge.START)
            case Lasts.TURN_END:
                return Expiry(anchor, TurnEdge.END, 2 if anchor in table.fight.acting else 1)
        return None


class EndCondition(Command, frozen=True):
    who: str
    name: str

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        held = next((held for held in who.conditions if held.spec.name == self.name), None)
        if held is None:
            raise Refusal(f"{self.name} has already ended for {who.name}.")
        table.put(who.without_condition(self.name))
        table.lines.append(ending(who.id, self.name, secret=held.foretold))
        return f"ending {self.name}"
