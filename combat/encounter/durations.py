"""Conditions and countdowns running out."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from combat.encounter import turn_order
from combat.encounter.table import Table
from combat.rules.combatant import Combatant, Expiry, TurnEdge
from combat.rules.log_lines import Line, Who


def ending(who: str, name: str, secret: bool = False) -> Line:
    return Line((Who(who), f": {name} ends"), secret=secret)


def rounds_from_now(table: Table, rounds: int) -> Expiry:
    """At this same point in the order. A further turn ends nothing, so the own turn before it stands in."""
    acting = table.acting()
    if acting and table.is_on_own_turn(acting[0].id):
        return Expiry(acting[0].id, TurnEdge.START, rounds, in_rounds=True)
    before = (table.get(turn.who) for turn in reversed(turn_order.gone_by(table)) if not turn.mark)
    done = (
        who.id for who in before if not (who.hidden or who.activity.delay) and who.id in table.fight.acted
    )
    return Expiry(next(done, None), TurnEdge.END, rounds, in_rounds=True)


def _revise(table: Table, revised: Callable[[Expiry], Expiry]) -> None:
    for who in [who for who in table.combatants.values() if who.conditions]:
        _revise_one(table, who, revised)


def _revise_one(table: Table, who: Combatant, revised: Callable[[Expiry], Expiry]) -> None:
    """Changes each expiry, and ends the conditions that have no turns left."""
    kept = []
    for held in who.conditions:
        expiry = revised(held.expiry) if held.expiry else None
        if expiry and expiry.turns <= 0:
            table.ended.append((who.id, held))
            table.lines.append(ending(who.id, held.spec.name, secret=held.foretold))
        else:
            kept.append(replace(held, expiry=expiry))
    table.put(replace(who, conditions=tuple(kept)))


def reach(table: Table, anchors: Collection[str | None], edge: TurnEdge) -> None:
    """The start or end of these turns has come. The anchor None is the round itself."""
    for who in table.combatants.values():
        if who.conditions and any(_is_due(held.expiry, anchors, edge) for held in who.conditions):
            _revise_one(table, who, lambda at: replace(at, turns=at.turns - _is_due(at, anchors, edge)))


def _is_due(expiry: Expiry | None, anchors: Collection[str | None], edge: TurnEdge) -> bool:
    return expiry is not None and expiry.edge is edge and expiry.anchor in anchors


def skip(table: Table, rounds: int) -> None:
    """Whole rounds go by without turns."""
    _revise(table, lambda at: replace(at, turns=at.turns - rounds))


def _has_same_turn(table: Table, mate: str, who: str) -> bool:
    acted = table.fight.acted
    alike = (mate in acted) == (who in acted) and table.is_mid_turn(mate) == table.is_mid_turn(who)
    return mate != who and alike


def hand_over(table: Table, leaving: Combatant) -> None:
    """What waited on this turn now waits on the same point in the order. The hidden are passed over, or
    players could tell from its end where one of them had moved."""
    acted = table.fight.acted
    order = [who.id for who in table.combatants.values() if not who.hidden or who.id == leaving.id]
    mates = (mate for mate in table.squad_of(leaving) if leaving.hidden or not mate.hidden)
    sharing = (mate.id for mate in mates if _has_same_turn(table, mate.id, leaving.id))
    if mate := next(sharing, None):
        _revise(table, lambda at: replace(at, anchor=mate) if at.anchor == leaving.id else at)
        return
    # A turn that was still to come this round is not left to someone who has had theirs.
    later = (who for who in order[order.index(leaving.id) + 1 :] if leaving.id in acted or who not in acted)
    heir = next(later, None)
    # Their start has come this round; the heir's, still to come, must not count as the next one.
    begun = leaving.id in acted and heir not in acted
    unfinished = table.is_mid_turn(leaving.id)

    def revised(at: Expiry) -> Expiry:
        if at.anchor != leaving.id:
            return at
        passed = begun and (at.edge is TurnEdge.START or not unfinished)
        return replace(
            at, anchor=heir, edge=TurnEdge.START if heir else TurnEdge.END, turns=at.turns + passed
        )

    _revise(table, revised)


def count_down(table: Table) -> None:
    """A countdown shows "now" for the round in which it is due, and then goes."""
    running = [replace(count, rounds=count.rounds - 1) for count in table.fight.countdowns if count.rounds]
    for count in running:
        if not count.rounds:
            table.say(f"{count.name}: now!", secret=count.secret)
    table.set(countdowns=tuple(running))
