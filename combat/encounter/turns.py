"""Whose turn it is. The fight remembers who has had their count, so nobody is skipped or acts twice."""

from msgspec.structs import replace

from combat.encounter import durations, initiative
from combat.encounter.table import Table
from combat.rules import timers
from combat.rules.combatant import Activity, Combatant, TurnEdge
from combat.rules.log_lines import Line
from combat.rules.wings import command_roll

_IDLE = Activity()


def advance(table: Table) -> None:
    """Ends this turn and starts the next. With nobody able to act, one round goes by."""
    if next_in_round(table):
        return
    if table.fight.round:
        _end_round(table)
    else:
        _forget_opening_shots(table)
    _start_round(table)
    _start_turn(table)


def next_in_round(table: Table) -> bool:
    """Ends this turn, and starts another if the round has one left."""
    _end_turn(table)
    return bool(table.fight.round) and _start_turn(table)


def settle(table: Table) -> None:
    """Passes the turn on when whoever had it has been removed, or when nobody had it and someone can act."""
    if not table.fight.round or table.fight.finished:
        return
    while not table.acting():
        # Ending the turn may end what held the others, so it comes before asking who can act.
        _end_turn(table)
        if not any(map(table.takes_turn, table.combatants.values())):
            return
        advance(table)


def pass_rounds(table: Table, rounds: int) -> None:
    """Moves on to the top of a later round."""
    _end_turn(table)
    waiting = [who for who in table.combatants if who not in table.fight.acted]
    for edge in TurnEdge:
        durations.reach(table, waiting, edge)
    left = rounds
    while left:
        _wind_down(table)
        left -= 1 + _skip_idle_rounds(table, left - 1)
    durations.reach(table, [None], TurnEdge.END)
    durations.skip(table, rounds - 1)
    table.set(round=table.fight.round + rounds - 1)
    _start_round(table)
    _start_turn(table)


def _skip_idle_rounds(table: Table, most: int) -> int:
    """Passes in one go the rounds in which counters only run down, and says how many they were."""
    countdowns = table.fight.countdowns
    due = (max(0, count.rounds - 1) for count in countdowns)
    if rounds := min([most, *due, *map(timers.idle_rounds, table.combatants.values())]):
        for who in list(table.combatants.values()):
            table.put(timers.after_idle_rounds(who, rounds, table.rules))
        table.set(countdowns=tuple(replace(count, rounds=count.rounds - rounds) for count in countdowns))
    return rounds


def default_attacker(table: Table) -> Combatant | None:
    """Whoever's turn it is, and of a squad the first who has still to fire."""
    acting = table.acting() or [who for who in table.combatants.values() if table.takes_turn(who)][:1]
    return min(acting, key=lambda who: who.has_fired, default=None)


def _end_turn(table: Table) -> None:
    durations.reach(table, table.fight.acting, TurnEdge.END)
    table.set(acting=())


def _start_turn(table: Table) -> bool:
    """Those who cannot act are passed over, and what waits on their turns still runs out."""
    acted = set(table.fight.acted)
    for candidate in list(table.combatants.values()):
        if candidate.id in acted:
            continue
        group: tuple[str, ...] = (candidate.id,)
        if candidate.squad:
            group = tuple(mate.id for mate in table.squad_of(candidate) if mate.id not in acted)
        durations.reach(table, group, TurnEdge.START)
        if takers := [who for who in map(table.get, group) if table.takes_turn(who)]:
            table.set(acting=group, acted=table.fight.acted + group, turn=table.fight.turn + 1)
            for who in takers:
                command_roll.before_acting(table, who)
            return True
        durations.reach(table, group, TurnEdge.END)
        table.set(acted=table.fight.acted + group)
        acted.update(group)
    return False


def _end_round(table: Table) -> None:
    durations.reach(table, [None], TurnEdge.END)
    _wind_down(table)


def _wind_down(table: Table) -> None:
    for who in list(table.combatants):
        if timers.has_counters(found := table.combatants[who]):
            table.rule_set.end_round(table, found)
    for busy in [who for who in table.combatants.values() if who.activity != _IDLE]:
        table.put(replace(busy, activity=_IDLE))
    durations.count_down(table)


def _forget_opening_shots(table: Table) -> None:
    """What was fired before the first round does not count against it. A Force Point was spent for it."""
    for busy in [who for who in table.combatants.values() if who.activity != _IDLE]:
        table.put(replace(busy, activity=Activity(force_point=busy.activity.force_point)))


def _start_round(table: Table) -> None:
    again = table.fight.round > 0 and table.rules.general.initiative_every_round
    table.set(round=table.fight.round + 1, acted=(), turn=table.fight.turn + 1)
    table.lines.append(Line((f"Round {table.fight.round}",), divider=True))
    initiative.roll(table, [who for who in table.combatants.values() if again or who.initiative is None])
