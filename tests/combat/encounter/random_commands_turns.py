"""Plays for delays, further turns, surprise and reinforcements."""

from catalog import stock
from combat.encounter.commands import extra_turns, reinforcements, surprise
from tests.combat.encounter.random_commands import NOBODY, play
from tests.combat.encounter.random_commands_fight import add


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


@play(surprise.Surprise)
def catch_by_surprise(pick):
    return surprise.Surprise(pick.several(most=2), stock.spec("Surprised"))


def a_round(pick):
    return pick.maybe(pick.fight.round + pick.between(0, 2), 0.7)


def a_wave(pick):
    return pick.one_of(wave.id for wave in pick.fight.waves) if pick.fight.waves else NOBODY


def if_any_wait(pick):
    return 2 if pick.fight.waves else 0.1


@play(reinforcements.AddReinforcements)
def add_reinforcements(pick):
    return reinforcements.AddReinforcements(add(pick), a_round(pick))


@play(reinforcements.HoldBack, 2)
def hold_back(pick):
    return reinforcements.HoldBack(pick.several(most=2), a_round(pick))


@play(reinforcements.BringIn, if_any_wait)
def bring_in(pick):
    return reinforcements.BringIn(a_wave(pick))


@play(reinforcements.ChangeWave, if_any_wait)
def change_wave(pick):
    numbers = {who.sheet.name: pick.between(0, 3) for who in pick.fight.waiting if pick.chance(0.3)}
    return reinforcements.ChangeWave(a_wave(pick), a_round(pick), numbers)


@play(reinforcements.RemoveWave, lambda pick: if_any_wait(pick) / 4)
def remove_wave(pick):
    return reinforcements.RemoveWave(a_wave(pick))
