"""Hidden turns as players see them: a condition runs out only as their turn marker moves.

The marker stays with whoever acted last, and what ends meanwhile is told late. When it cannot stay, because
a round has begun or they have left, it goes ahead to the next in view, and all that will have ended by that
turn is told early. A player's End turn sends it ahead too, since a marker that then stayed would show.
To the rules, a condition still ends when it is due.
"""

from random import Random

from msgspec.structs import replace

from combat.encounter import durations, turn_order, turns
from combat.encounter.state import Fight, HiddenTurn
from combat.encounter.table import Table
from combat.encounter.visibility.aliases import masked
from combat.rules.combatant import Combatant, Condition, Role
from combat.rules.dice import Dice
from combat.rules.log_lines import Private
from combat.rules.wings import command_roll


def visible_actor(table: Table, who: Combatant) -> Combatant | None:
    """Whom players see taking this turn: a hidden pilot's craft seems to act by itself."""
    if who.hidden and who.berth and who.berth.role is Role.PILOT:
        who = table.get(who.berth.craft)
    return None if who.hidden else who


def as_seen(fight: Fight) -> Fight:
    """With the turn, the conditions and the names that players have been told. The hidden are still in it."""
    fight, curtain = masked(fight), _curtain_of(fight)
    if curtain is None:
        return fight
    combatants = tuple(_as_told(who, curtain) for who in fight.combatants)
    acted = fight.acted + curtain.passed
    return replace(
        fight, combatants=combatants, acting=curtain.acting, turn_mark=curtain.turn_mark, acted=acted
    )


def _curtain_of(fight: Fight) -> HiddenTurn | None:
    """A fight that is run again goes back before its start, and leaves its curtain behind."""
    return fight.curtain if fight.round else None


def _as_told(who: Combatant, curtain: HiddenTurn) -> Combatant:
    if not who.conditions and who.id not in curtain.untold:
        return who
    held = (held for held in who.conditions if not held.foretold)
    return replace(who, conditions=(*held, *map(Condition, curtain.untold.get(who.id, ()))))


def draw(table: Table, before: Fight) -> None:
    """After each command, decides what players now learn of the turn and of the conditions that ended."""
    if before.curtain is None and not _is_hidden_turn(table):
        return
    old = _brought_up_to_date(
        table, _curtain_of(before) or HiddenTurn(before.acting, turn_mark=before.turn_mark)
    )
    kept = _withholding(table, old)
    if before.round == table.fight.round and _marker_stays(table, kept):
        endings = [durations.ending(who, held.spec.name) for who, held in table.ended]
        table.lines = [replace(line, secret=True) if line in endings else line for line in table.lines]
        table.set(curtain=kept)
    else:
        _tell(table, 0, [(who, spec.name) for who, specs in old.untold.items() for spec in specs])
        table.set(curtain=_go_ahead(table) if _is_hidden_turn(table) else HiddenTurn())
    if not _is_hidden_turn(table):
        _open(table)


def _is_hidden_turn(table: Table) -> bool:
    acting = table.acting()
    return bool(acting) and not any(visible_actor(table, who) for who in acting)


def _brought_up_to_date(table: Table, curtain: HiddenTurn) -> HiddenTurn:
    """There is nothing to tell of someone who has left, or who has been given the condition again."""
    untold = {
        who.id: tuple(spec for spec in specs if not who.has(spec.name))
        for key, specs in curtain.untold.items()
        if (who := table.combatants.get(key))
    }
    return replace(curtain, untold={who: specs for who, specs in untold.items() if specs})


def _news(table: Table) -> list[tuple[str, Condition]]:
    """The conditions that have just run out, as far as players could tell and do not know it yet."""
    return [
        (who, held) for who, held in table.ended if not held.foretold and visible_actor(table, table.get(who))
    ]


def _withholding(table: Table, curtain: HiddenTurn) -> HiddenTurn:
    untold = dict(curtain.untold)
    for who, held in _news(table):
        untold[who] = (*untold.get(who, ()), held.spec)
    return replace(curtain, untold=untold)


def _marker_stays(table: Table, curtain: HiddenTurn) -> bool:
    seen = Table.of(as_seen(replace(table.freeze(), curtain=curtain)))
    under_way = turn_order.under_way(seen, turn_order.every_turn(seen))
    marked = {turn.key for turn in under_way if visible_actor(seen, seen.get(turn.who))}
    if _is_hidden_turn(table):
        # A delayed turn that is put off again has the same key, and is still to come.
        return bool(marked.intersection(seen.fight.acted)) and not is_handed_on(seen)
    return any(who + table.fight.turn_mark in marked for who in table.fight.acting)


def own_mark(fight: Fight, who: Combatant) -> str:
    """Which of their turns a player takes themselves to be in. A hidden hero knows the true one."""
    return fight.turn_mark if who.hidden else as_seen(fight).turn_mark


def is_handed_on(seen: Table) -> bool:
    """All in view who have the turn have ended it, and the round has another turn in view."""
    acting = seen.acting()
    takers = [who for who in acting if not who.hidden] or acting
    if not (takers and all(seen.fight.turn_mark in who.activity.ended for who in takers)):
        return False
    later = turn_order.to_come(seen, turn_order.every_turn(seen))
    return any(visible_actor(seen, seen.get(turn.who)) for turn in later)


def _go_ahead(table: Table) -> HiddenTurn:
    """Passes the hidden turns on a copy, to see what the next turn in view will open with."""
    ahead = Table.of(table.freeze(), Dice(Random(0)))
    while _is_hidden_turn(ahead):
        turns.next_in_round(ahead)
    due = [(who, held.spec.name) for who, held in _news(ahead)]
    for who, name in due:
        _mark(table, table.get(who), {name}, foretold=True)
    _tell(table, len(table.lines), due)
    for taker in ahead.acting():
        command_roll.before_acting(table, table.get(taker.id))
    passed = tuple(who for who in ahead.fight.acted if who not in table.fight.acted)
    return HiddenTurn(ahead.fight.acting, passed, turn_mark=ahead.fight.turn_mark)


def _open(table: Table) -> None:
    """The turn is one that players can see. What is still untold waits for the next."""
    for who in [who for who in table.combatants.values() if any(held.foretold for held in who.conditions)]:
        _mark(table, who, {effect.name for effect in who.effects}, foretold=False)
    untold = table.fight.curtain.untold if table.fight.curtain else {}
    curtain = HiddenTurn(table.fight.acting, untold=untold, turn_mark=table.fight.turn_mark)
    table.set(curtain=curtain if untold else None)


def _mark(table: Table, who: Combatant, names: set[str], foretold: bool) -> None:
    marked = (replace(it, foretold=foretold) if it.spec.name in names else it for it in who.conditions)
    table.put(replace(who, conditions=tuple(marked)))


def _tell(table: Table, place: int, ended: list[tuple[str, str]]) -> None:
    lines = (durations.ending(who, name) for who, name in ended if not table.get(who).hidden)
    aside = Private(" on the players' page")
    table.lines[place:place] = [replace(line, parts=(*line.parts, aside)) for line in lines]
