"""A GM's first campaign, played through the services."""

from random import Random

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.rolls import Roll
from combat.encounter.command import apply
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.places import RemoveMap
from combat.encounter.commands.roster import Add, Recruit
from combat.rules.dice import Dice
from combat.rules.health import Change
from combat.services import campaigns, encounters, fights, history, party

ILSA, TARRUK, DACE, SHIP = "Ilsa Marrek", "Tarruk", "Dace Orlo", "Second Wind"


def names(encounter):
    return [who.name for who in history.current(encounter).combatants]


def find(encounter, name):
    return next(who for who in history.current(encounter).combatants if who.name == name)


def harm(encounter, name, points, change=Change.DIRECT):
    fights.perform(encounter, ChangePoints((find(encounter, name).id,), change, Roll(plus=points)))


def keep(encounter, who):
    """Gives the new member."""
    command = party.keeping(encounter.campaign, who, who.name)
    fights.perform(encounter, command)
    return encounter.campaign.members.get(pk=command.member)


def start(encounter):
    fights.perform(encounter, NextTurn(0, 0))


def undo(encounter):
    history.current(encounter)
    fights.undo(encounter, encounter.revision)


def redo(encounter):
    history.current(encounter)
    fights.redo(encounter, encounter.revision)


class Evening:
    def __init__(self, campaign):
        self.campaign, self.home = campaign, party.home(campaign)

    @classmethod
    def of(cls, gm):
        return cls(campaigns.of(gm)[0])

    def sample(self, name="Docking bay ambush"):
        return self.campaign.encounters.get(name=name)

    def sample_with_no_map(self, name="Docking bay ambush"):
        """A copy on show, with nothing to undo."""
        fight = apply(history.current(self.sample(name)), RemoveMap(), Dice(Random(0))).fight
        encounter = encounters.create(self.campaign, fight)
        encounters.show(self.campaign, encounter)
        return encounter

    def member(self, name):
        return find(self.home, name)

    def prepared(self, rule_set=RuleSetName.HIT_POINTS, ship=False):
        fight = party.expected(encounters.new_fight("Brawl", rule_set), characters=True, craft=ship)
        encounter = encounters.create(self.campaign, fight)
        fights.perform(encounter, Add((Recruit(stock.spec("Stormtrooper")),)))
        return encounter

    def fight(self, *args, **how):
        encounter = self.prepared(*args, **how)
        start(encounter)
        return encounter
