"""Plays for the turns that the app proposes."""

from catalog.stats.manner import Manner, Stance
from combat.encounter.commands import npc_turns
from combat.tactics.proposal import Proposer
from tests.combat.encounter.random_commands import play


def a_manner(pick):
    return Manner(
        stance=pick.one_of(Stance),
        focuses=pick.chance(0.5),
        breaks_at=pick.maybe(pick.between(0, 101)),
        surrenders=pick.chance(0.5),
        gm_plays=pick.chance(0.1),
    )


@play(npc_turns.SetManner)
def set_manner(pick):
    return npc_turns.SetManner(pick.several(), a_manner(pick))


@play(npc_turns.CloseIn)
def close_in(pick):
    return npc_turns.CloseIn(pick.who(), pick.who(), pick.chance(0.3))


@play(npc_turns.PlayTurn, 3)
def play_turn(pick):
    if not pick.fight.acting:
        return npc_turns.PlayTurn(pick.fight.round, pick.fight.turn)
    return Proposer(pick.fight).propose(pick.fight.acting).command
