"""Plays for what only a seated player does."""

from combat.encounter.commands.end_turn import EndTurn
from combat.encounter.visibility.public import players_view
from combat.encounter.visibility.seat import turn_name
from tests.combat.encounter.random_commands import play


@play(EndTurn, 4)
def end_turn(pick):
    marked = {row.id for row in players_view(pick.fight).acting}
    who = pick.who(lambda who: who.id in marked)
    return EndTurn(who, turn_name(pick.fight, found) if (found := pick.fight.find(who)) else "")
