"""Surprise, for those chosen or for a whole side."""

from collections.abc import Iterable

from catalog import stock
from combat.encounter.command import Command
from combat.encounter.commands.surprise import SURPRISED, Surprise
from combat.forms.actions.base import Action, Menu
from combat.rules.combatant import Combatant, Side
from combat.rules.refusal import Refusal


def _surprising(caught: Iterable[Combatant]) -> Command:
    """The preset comes from the catalog, so a fight of any age has it."""
    return Surprise(tuple(who.id for who in caught), *stock.conditions([SURPRISED]))


class SurpriseChosen(Action):
    name = "surprise"
    title = "Surprise"
    at_once = True
    menus = (Menu.SELECTION,)
    place = 21

    applies = Surprise.applies

    def command(self) -> Command:
        return _surprising(self.who)


class SurpriseFoes(Action):
    name = "surprise-foes"
    title = "Surprise the foes"
    at_once = True
    menus = (Menu.TOOLS,)
    needs_who = False
    place = 10
    team = Side.FOE

    def command(self) -> Command:
        if caught := Surprise.whole_team(self.table, self.team):
            return _surprising(caught)
        raise Refusal("Nobody on that side is left to surprise.")


class SurpriseParty(SurpriseFoes):
    name = "surprise-party"
    title = "Surprise the party"
    place = 11
    team = Side.PARTY
