"""Plays for delays, further turns, surprise and reinforcements."""

from combat.encounter.commands import extra_turns
from tests.combat.encounter.random_commands import play


@play(extra_turns.DelayTurn, 4)
def delay(pick):
    who = pick.who(lambda who: who.id in pick.fight.acting) if pick.chance(0.7) else pick.who()
    if pick.chance(0.4):
        return extra_turns.DelayTurn(who, count=pick.between(35, 50))
    return extra_turns.DelayTurn(who, pick.who(lambda who: who.own_turn not in pick.fight.acted))


@play(extra_turns.GiveFurtherTurn, 2)
def give_further_turn(pick):
    return extra_turns.GiveFurtherTurn(pick.several(most=1), pick.between(38, 55))


@play(extra_turns.DropFurtherTurn)
def drop_further_turn(pick):
    who = pick.fight.find(pick.who(lambda who: who.further_turns))
    count = pick.maybe(pick.one_of(who.further_turns), 0.7) if who and who.further_turns else None
    return extra_turns.DropFurtherTurn((who.id if who else pick.who(),), count)
