"""Boarding and leaving craft, and how a craft is moving."""

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Speed
from combat.rules.combatant import Berth, Combatant, Role
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal


def rides(table: Table) -> list[Combatant]:
    return [who for who in table.combatants.values() if who.can_be_boarded and table.is_standing(who)]


def _take_over(table: Table, craft: Combatant, pilot: Combatant) -> None:
    """Or its new crew would be offered their own craft as a target, and the fight would never be won."""
    if craft.opposes(pilot) and not any(map(pilot.opposes, table.aboard(craft))):
        table.put(replace(craft, side=pilot.side, squad=None))
        table.say(Who(craft.id), f": side {pilot.side}", secret=True)


class Board(Command, frozen=True):
    """A craft has one pilot: a new one takes the controls, and the old one becomes a passenger."""

    who: tuple[str, ...]
    craft: str
    role: Role

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_character and bool(rides(table))

    def run(self, table: Table) -> str:
        craft, boarding = table.get(self.craft), table.each(self.who)
        if craft.is_wing:
            raise Refusal(f"{craft.name} is a wing. Detach a ship from it to board that.")
        if not craft.is_craft or not all(who.is_character for who in boarding):
            raise Refusal("Only characters can board, and only a craft can be boarded.")
        if self.role is Role.PILOT and len(boarding) > 1:
            raise Refusal("A craft has one pilot. Board the others as gunners or passengers.")
        if self.role is Role.PILOT and (relieved := table.pilot(craft)):
            table.put(replace(relieved, berth=Berth(craft.id, Role.PASSENGER)))
        for who in boarding:
            table.put(replace(who, berth=Berth(craft.id, self.role), position=None))
            table.say(Who(who.id), " boards ", Who(craft.id), f" as {self.role}")
        if self.role is Role.PILOT:
            _take_over(table, craft, boarding[0])
        return f"boarding {names(boarding)}"


class Leave(Command, frozen=True):
    who: str

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.berth is not None

    def run(self, table: Table) -> str:
        who = table.get(self.who)
        if who.berth is None:
            raise Refusal(f"{who.name} is not aboard anything.")
        situation.disembark(table, who)
        table.say(Who(who.id), " leaves ", Who(who.berth.craft))
        return f"{who.name} leaving"


class SetSpeed(Command, frozen=True):
    who: str
    speed: Speed
    parked: bool = False

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.is_craft

    def run(self, table: Table) -> str:
        craft = table.get(self.who)
        if not craft.is_craft:
            raise Refusal(f"{craft.name} is not a craft.")
        table.put(replace(craft, speed=None if self.parked else self.speed, parked=self.parked))
        moving = " is under way" if self.speed is None else f" moves at {self.speed} km/h"
        table.say(Who(craft.id), " is parked or crewless" if self.parked else moving, secret=True)
        return f"{craft.name}'s speed"
