"""Turns away from a combatant's own count: delayed ones and further ones."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from combat.encounter import turn_order
from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.encounter.turn_order import Turn
from combat.rules.bounds import Between, Initiative
from combat.rules.combatant import DELAYED_MARK, Combatant, Delay
from combat.rules.crews import driver
from combat.rules.log_lines import Private, Who
from combat.rules.refusal import Refusal

MOST_FURTHER_TURNS = 5

Count = Annotated[int, Between(-99, 999, "The count")]


def _with_squads(table: Table, ids: Sequence[str]) -> list[Combatant]:
    """A squad shares its turns, and a craft has its pilot's."""
    chosen = (driver(table, who) for who in table.each(ids))
    return table.each(mate.id for who in chosen for mate in table.squad_of(who))


def _has_turn_left(table: Table, who: Combatant) -> bool:
    return table.is_on_own_turn(who.id) or who.own_turn not in table.fight.acted


class DelayTurn(Command, frozen=True):
    """Puts this round's turn off until after the next turn of `after`, or until `count`."""

    who: str
    after: str | None = None
    count: Initiative = None

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        who = driver(table, who)
        return bool(table.fight.round) and table.takes_turn(who) and _has_turn_left(table, who)

    @classmethod
    def later_turns(cls, table: Table, who: Combatant) -> list[Turn]:
        """Those that it could wait for. Someone who is already waiting may also step in sooner."""
        order = turn_order.every_turn(table)
        own = {mate.id for mate in _with_squads(table, [who.id])}
        last = max(at for at, turn in enumerate(order) if turn.who in own and not turn.mark)
        open_turns = {*turn_order.under_way(table, order), *turn_order.to_come(table, order)}
        return [turn for turn in order[last:] if turn in open_turns and turn.who not in own]

    def warnings(self, table: Table) -> Iterator[str]:
        who = driver(table, table.get(self.who))
        if who.has_fired and table.is_on_own_turn(who.id):
            yield f"{who.name} has already attacked."

    def run(self, table: Table) -> str:
        who = driver(table, table.get(self.who))
        if not table.fight.round:
            raise Refusal("Start the fight first.")
        if not self.applies(table, who):
            raise Refusal(f"{who.name} has no turn left to delay in this round.")
        delay, until = self._delay(table, who)
        waiting = [mate for mate in table.squad_of(who) if _has_turn_left(table, mate)]
        _put_off(table, waiting, delay)
        in_view = next((mate for mate in waiting if not mate.hidden), who) if who.hidden else who
        table.say(Who(in_view.id), " delays", Private(f" until {until}"))
        return f"delaying {names(waiting)}"

    def _delay(self, table: Table, who: Combatant) -> tuple[Delay, str]:
        delays = (other.activity.delay for other in table.combatants.values())
        serial = 1 + max((delay.serial for delay in delays if delay), default=0)
        if self.count is not None and self.after is None:
            now = turn_order.under_way(table, turn_order.every_turn(table))
            own = None if who.activity.first else who.initiative
            counts = [count for count in (own, *(turn.count for turn in now)) if count is not None]
            if self.count > (latest := min(counts, default=self.count)):
                raise Refusal(f"Choose a count of {latest} or less, which is later in the round.", "count")
            return Delay(self.count, serial=serial), f"count {self.count}"
        if self.after is None or self.count is not None:
            raise Refusal("Choose either someone to act after or a count.", "count")
        other = driver(table, table.get(self.after))
        awaited = next((turn for turn in self.later_turns(table, who) if turn.who == other.id), None)
        if awaited is None:
            raise Refusal(f"{other.name} has no turn after {who.name}'s in this round.", "after")
        return Delay(awaited.count, awaited.key, serial), f"after {other.name}"


def _put_off(table: Table, waiting: Sequence[Combatant], delay: Delay) -> None:
    """Whoever had the turn gives it up without ending it."""
    leaving = {who.id for who in waiting if table.is_on_own_turn(who.id)}
    reopened = {who.id + DELAYED_MARK for who in waiting}
    table.set(
        acting=tuple(who for who in table.fight.acting if who not in leaving),
        acted=tuple(key for key in table.fight.acted if key not in reopened),
    )
    for who in waiting:
        table.put(who.doing(delay=delay))


class GiveFurtherTurn(Command, frozen=True):
    """In every round, and in this one if that count is still to come."""

    who: tuple[str, ...]
    count: Count

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        has_room = len(driver(table, who).further_turns) < MOST_FURTHER_TURNS
        return has_room and not who.is_structure and table.is_standing(who)

    def run(self, table: Table) -> str:
        chosen = [who for who in _with_squads(table, self.who) if self.count not in who.further_turns]
        if not chosen:
            raise Refusal(f"There is already a further turn at {self.count}.", "count")
        for who in chosen:
            if who.is_structure:
                raise Refusal(f"{who.name} takes no turns.")
            if len(who.further_turns) >= MOST_FURTHER_TURNS:
                raise Refusal(f"{who.name} has {MOST_FURTHER_TURNS} further turns, which is the most.")
            table.put(replace(who, further_turns=tuple(sorted((*who.further_turns, self.count))[::-1])))
            table.say(Who(who.id), f": a further turn at {self.count}", secret=True)
        given = {turn_order.further_turn(who.id, self.count) for who in chosen}
        turn_order.miss_those_gone_by(table, lambda turn: turn in given)
        return f"a further turn for {names(chosen)}"


class DropFurtherTurn(Command, frozen=True):
    """With no count, all of them. One that is under way ends."""

    who: tuple[str, ...]
    count: Initiative = None

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return bool(who.further_turns or driver(table, who).further_turns)

    def run(self, table: Table) -> str:
        named = table.each([*self.who, *(who.id for who in _with_squads(table, self.who))])
        chosen = [who for who in named if self._dropped(who)]
        if not chosen:
            raise Refusal("That further turn has already been taken away.")
        for who in chosen:
            dropped = self._dropped(who)
            table.put(replace(who, further_turns=tuple(at for at in who.further_turns if at not in dropped)))
            if table.fight.turn_mark in (turn_order.further_turn(who.id, at).mark for at in dropped):
                table.set(acting=tuple(each for each in table.fight.acting if each != who.id))
            table.say(Who(who.id), f": no further turn at {', '.join(map(str, dropped))}", secret=True)
        return f"taking a further turn from {names(chosen)}"

    def _dropped(self, who: Combatant) -> list[int]:
        return [count for count in who.further_turns if self.count in (None, count)]
