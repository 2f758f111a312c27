"""A round's turns in order: everyone's own, those that are delayed, and further ones at other counts.

`Fight.acted` lists the turns whose count has come, by their keys. An own turn's key is the combatant's id.
"""

from collections.abc import Callable, Iterator, Sequence

from catalog.stats.value import Choice, Value
from combat.encounter.table import Table
from combat.rules.combatant import DELAYED_MARK, Combatant


class TurnKind(Choice):
    OWN = "own"
    DELAYED = "delayed"
    FURTHER = "further"


class Turn(Value, frozen=True):
    who: str
    count: int | None
    mark: str = ""  # tells it from the combatant's other turns

    @property
    def key(self) -> str:
        return self.who + self.mark

    @property
    def kind(self) -> TurnKind:
        return kind_of(self.mark)


class Slot(Value, frozen=True, kw_only=True):
    """A turn as an order shows it. Everyone has one that is not further, which is the place of their row."""

    who: str
    count: int | None
    kind: TurnKind
    acting: bool
    up_next: bool
    to_come: bool  # this round: it has not been taken, and they are able to take it


def kind_of(mark: str) -> TurnKind:
    return TurnKind.OWN if not mark else TurnKind.DELAYED if mark == DELAYED_MARK else TurnKind.FURTHER


def further_turn(who: str, count: int) -> Turn:
    return Turn(who, count, f"@{count}")


def every_turn(table: Table, with_delays: bool = True) -> list[Turn]:
    """Someone who delays is in it twice, since their own count still comes, and is passed."""
    everyone = table.combatants.values()
    order = [Turn(who.id, who.initiative) for who in everyone if not who.activity.first]
    if first := [who for who in everyone if who.activity.first]:
        counts = [
            count for who in everyone for count in (who.initiative, *who.further_turns) if count is not None
        ]
        order[:0] = [Turn(who.id, max(counts, default=None)) for who in first]
    for who in everyone:
        for count in who.further_turns:
            order.insert(_end_of_count(order, count), further_turn(who.id, count))
    delays = [(who, who.activity.delay) for who in reversed(everyone) if who.activity.delay and with_delays]
    # Each goes straight after what it waits for, so those who delayed together are put in from the last.
    for who, delay in sorted(delays, key=lambda pair: pair[1].serial):
        turn = Turn(who.id, delay.initiative, DELAYED_MARK)
        order.insert(_place_of_delayed(table, order, turn, delay.after), turn)
    return order


def _end_of_count(order: Sequence[Turn], count: int | None) -> int:
    if count is None:
        return len(order)
    lower = (at for at, turn in enumerate(order) if turn.count is None or turn.count < count)
    return next(lower, len(order))


def _place_of_delayed(table: Table, order: Sequence[Turn], delayed: Turn, after: str) -> int:
    """If what it waits for has gone or moved, it keeps its count."""
    awaited = next((turn for turn in order if turn.key == after and turn.count == delayed.count), None)
    if awaited:
        return order.index(shared(table, awaited, order)[-1]) + 1
    mates = shared(table, delayed, order)
    return order.index(mates[0]) if mates else _end_of_count(order, delayed.count)


def shared(table: Table, turn: Turn, among: Sequence[Turn]) -> list[Turn]:
    """Those that are taken with this one, as a squad's are."""
    squad = table.combatants[turn.who].squad
    if not squad:
        return [each for each in among if each == turn]
    alike = (each for each in among if each.mark == turn.mark and (not turn.mark or each.count == turn.count))
    return [each for each in alike if table.combatants[each.who].squad == squad]


def is_put_off(table: Table, turn: Turn) -> bool:
    return not turn.mark and table.combatants[turn.who].activity.delay is not None


def under_way(table: Table, order: Sequence[Turn]) -> list[Turn]:
    acting, mark = {who.id for who in table.acting()}, table.fight.turn_mark
    return [
        turn for turn in order if turn.who in acting and turn.mark == mark and not is_put_off(table, turn)
    ]


def gone_by(table: Table) -> list[Turn]:
    """The turns that lie before the one under way."""
    order = every_turn(table)
    now = under_way(table, order)
    return order[: order.index(now[0])] if now else []


def miss_those_gone_by(table: Table, is_new: Callable[[Turn], bool]) -> None:
    """Of the new turns, any whose count has passed waits for the next round."""
    missed = (turn.key for turn in gone_by(table) if is_new(turn))
    table.set(acted=(*missed, *table.fight.acted))


def to_come(table: Table, order: Sequence[Turn]) -> list[Turn]:
    acted = set(table.fight.acted)
    waiting = (turn for turn in order if turn.key not in acted and not is_put_off(table, turn))
    return [turn for turn in waiting if table.takes_turn(table.combatants[turn.who])]


def _in_groups(table: Table, turns: Sequence[Turn]) -> Iterator[list[Turn]]:
    while turns:
        yield (group := shared(table, turns[0], turns))
        turns = [turn for turn in turns if turn not in group]


def this_round(table: Table, counts: Callable[[Combatant], object] = lambda who: True) -> list[Slot]:
    """The marks for acting and next go only to those who pass `counts`, and the others are left out."""
    order = [
        turn for turn in every_turn(table) if counts(table.get(turn.who)) and not is_put_off(table, turn)
    ]
    is_running = table.fight.round and not table.fight.finished
    waiting = to_come(table, order) if is_running else []
    now, following = _marked(table, order, waiting) if is_running else (set(), set())
    left = {turn.key for turn in waiting} - now
    return [
        Slot(
            who=turn.who,
            count=turn.count,
            kind=turn.kind,
            acting=turn.key in now,
            up_next=turn.key in following,
            to_come=turn.key in left,
        )
        for turn in order
    ]


def _marked(table: Table, order: Sequence[Turn], waiting: Sequence[Turn]) -> tuple[set[str], set[str]]:
    """The keys of the turn under way and of the next, which may be the first of the next round."""
    shown = {turn.key.removesuffix(DELAYED_MARK): turn for turn in order}
    again = (shown.get(turn.key) for turn in every_turn(table, with_delays=False))
    able = [turn for turn in again if turn and table.takes_turn(table.combatants[turn.who])]
    now = under_way(table, order) or next(_in_groups(table, waiting or able), [])
    taken = set(now)
    rest = [turn for turn in waiting if turn not in taken] or [turn for turn in able if turn not in taken]
    return {turn.key for turn in now}, {turn.key for turn in next(_in_groups(table, rest), [])}
