"""Boarding and leaving craft, and how a craft is moving."""

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Speed
from combat.rules.combatant import Berth, Combatant, Role, Side
from combat.rules.log_lines import Who
from combat.rules.refusal import Refusal
from combat.rules.stations import posts

MOST_HANDS = 40


def rides(table: Table) -> list[Combatant]:
    return [who for who in table.combatants.values() if who.can_be_boarded and table.is_standing(who)]


def _take_over(table: Table, craft: Combatant, pilot: Combatant) -> None:
    """Or its new crew would be offered their own craft as a target, and the fight would never be won."""
    if craft.opposes(pilot) and not any(map(pilot.opposes, table.aboard(craft))):
        table.put(replace(craft, side=pilot.side, squad=None))
        table.say(Who(craft.id), f": side {pilot.side}", secret=True)


def _as(role: Role) -> str:
    return f"at the {role}" if role in (Role.SHIELDS, Role.SENSORS) else f"as {role}"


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
        if self.role not in posts.roles(craft):
            raise Refusal(f"{craft.name} has no {self.role} station.", "role")
        if self.role is Role.PILOT and len(boarding) > 1:
            raise Refusal("A craft has one pilot. Board the others as gunners or passengers.")
        if self.role is Role.PILOT and (relieved := table.pilot(craft)):
            table.put(replace(relieved, berth=Berth(craft.id, Role.PASSENGER)))
        for who in boarding:
            table.put(replace(who, berth=Berth(craft.id, self.role), position=None))
            table.say(Who(who.id), " boards ", Who(craft.id), f" {_as(self.role)}")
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


class CrewShip(Command, frozen=True):
    """Gives each of them a place aboard, or with None puts them off."""

    craft: str
    roles: dict[str, Role | None]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.can_be_boarded and not table.has_left(who) and bool(cls.hands(table, who))

    @staticmethod
    def hands(table: Table, craft: Combatant) -> list[Combatant]:
        """Those aboard, and anyone of its side who is aboard nothing. With none, the party may take it."""
        free = [who for who in table.combatants.values() if who.is_character and not who.berth]
        free = [who for who in free if not table.has_left(who)]
        team = next((who.side.team for who in table.aboard(craft)), craft.side.team)
        own = [*table.aboard(craft), *(who for who in free if who.side.team is team)]
        return (own or [who for who in free if who.side is Side.PARTY])[:MOST_HANDS]

    def run(self, table: Table) -> str:
        craft = table.get(self.craft)
        if sum(role is Role.PILOT for role in self.roles.values()) > 1:
            raise Refusal("A craft has one pilot. Give the other one another place.")
        for who in table.each(self.roles):
            role, now = self.roles[who.id], table.get(who.id).berth
            if role is None and now and now.craft == craft.id:
                Leave(who.id).run(table)
            elif role and now != Berth(craft.id, role):
                Board((who.id,), craft.id, role).run(table)
        return f"crewing {craft.name}"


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
