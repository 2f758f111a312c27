"""Leading a wing, and setting its state outright."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.wings import MOST_SHIPS, Flight, Leader
from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.bounds import Between, CharacterPointsSpent, DifficultyNumber
from combat.rules.log_lines import Who, plural
from combat.rules.refusal import Refusal
from combat.rules.wings import command_roll
from combat.rules.wings.wing import Wing


def wing_of(table: Table, who: str) -> Wing:
    found = table.get(who)
    if not found.is_wing:
        raise Refusal(f"{found.name} is not a wing.")
    return Wing(found, table.rules)


def check_leader(table: Table, leader: Leader) -> None:
    if leader.who and not table.get(leader.who).is_character:
        raise Refusal("Only a character can lead a wing.", "leader")


def check_strength(flights: Iterable[Flight]) -> None:
    if not 1 <= sum(flight.ships for flight in flights) <= MOST_SHIPS:
        raise Refusal(f"A wing has from 1 to {MOST_SHIPS:,} ships.")


def _leaders_points(table: Table, who: str, points: int) -> Iterator[str]:
    if leader := command_roll.named_leader(table, wing_of(table, who)):
        yield from skills.points_warning(leader, points)


class LeadWing(Command, frozen=True):
    """A new leader makes a new command roll when the wing next acts."""

    who: str
    leader: Leader

    def run(self, table: Table) -> str:
        wing = wing_of(table, self.who)
        check_leader(table, self.leader)
        if self.leader != wing.sheet.leader:
            led = Wing(replace(wing.who, sheet=replace(wing.sheet, leader=self.leader)), table.rules)
            table.put(led.with_harm(replace(wing.harm, commanded=None)).who.doing(command_rolled=False))
        leader = Who(self.leader.who) if self.leader.who else "An unnamed officer"
        table.say(leader, " leads ", Who(self.who), secret=True)
        return f"{wing.who.name}'s leader"


class CommandWing(Command, frozen=True):
    who: str
    difficulty: DifficultyNumber = None
    points: CharacterPointsSpent = 0  # the leader's

    def warnings(self, table: Table) -> Iterator[str]:
        return _leaders_points(table, self.who, self.points)

    def run(self, table: Table) -> str:
        wing = wing_of(table, self.who)
        command_roll.take_command(table, wing, self.difficulty, self.points)
        return f"{wing.who.name}'s command roll"


class RallyWing(Command, frozen=True):
    who: str
    points: CharacterPointsSpent = 0

    def warnings(self, table: Table) -> Iterator[str]:
        return _leaders_points(table, self.who, self.points)

    def run(self, table: Table) -> str:
        wing = wing_of(table, self.who)
        command_roll.rally(table, wing, self.points)
        return f"rallying {wing.who.name}"


class SetWing(Command, frozen=True):
    """`ships` has a count for each flight. More than it ever had raises its full strength."""

    who: str
    ships: Annotated[tuple[int, ...], Between(0, MOST_SHIPS, "Ships")]
    commanded: Annotated[int | None, Between(1, MOST_SHIPS, "The ships commanded")] = None
    disorganised: bool = False
    destroyed: bool = False

    def run(self, table: Table) -> str:
        wing = wing_of(table, self.who)
        if len(self.ships) != len(wing.left):
            raise Refusal(f"{wing.who.name} has changed since this form was opened. Open it again.")
        flights = tuple(
            replace(flight, ships=max(flight.ships, ships))
            for flight, ships in zip(wing.sheet.flights, self.ships, strict=True)
        )
        check_strength(flights)
        harm = replace(
            wing.harm, commanded=self.commanded, disorganised=self.disorganised, destroyed=self.destroyed
        )
        grown = replace(wing.who, sheet=replace(wing.sheet, flights=flights), harm=harm)
        table.put(Wing(grown, table.rules).with_left(self.ships).who)
        table.say(Who(self.who), f" is set to {plural(sum(self.ships), 'ship')}", secret=True)
        return f"setting {wing.who.name}'s ships"
