"""Fights that play themselves through the tracker's own commands."""

from random import Random

from combat.encounter.command import apply
from combat.encounter.commands.order import NextTurn
from combat.encounter.table import Table
from combat.rules.dice import Dice
from combat.tactics import targets
from combat.tactics.proposal import Proposer


def proposal(fight):
    return Proposer(fight).propose(fight.acting)


def turns(fight, seed, most_rounds=50):
    """Yields each turn's proposal and step, heroes' too, until one side is left."""
    random = Random(seed)
    if not fight.round:
        fight = apply(fight, NextTurn(0, fight.turn), Dice(random)).fight
    while fight.round <= most_rounds and fight.acting and targets.teams_left(Table.of(fight)) is None:
        proposed = proposal(fight)
        step = apply(fight, proposed.command, Dice(random))
        yield proposed, step
        fight = step.fight
