"""Moving by the rules, and falling."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from catalog.stats.house_rules.movement import Pace
from catalog.stats.value import Value
from combat.encounter.command import Command
from combat.encounter.commands.positions import place_called, tokens_of
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Actions, Between, Coordinate
from combat.rules.combatant import Combatant
from combat.rules.crews import driver
from combat.rules.log_lines import Line, Private, Who
from combat.rules.map.course import Course
from combat.rules.map.values import FARTHEST, Point
from combat.rules.movement import mishaps, moves, planning
from combat.rules.positions import layout, readings
from combat.rules.refusal import Refusal


class Goal(Value, frozen=True):
    """A place, a combatant, or else the point."""

    x: Coordinate = 0.0
    y: Coordinate = 0.0
    place: str = ""
    who: str = ""
    rams: bool = False


class MakeMove(Command, frozen=True):
    """Each goes straight for the goal, as far as it gets. For a point, the first goes there and the others
    keep their formation."""

    who: tuple[str, ...]
    goal: Goal
    fastest: Pace | None = None
    turn: Annotated[int, Between(-180, 180, "The turn")] = 0  # degrees off its path at the end, to the right
    faces: str = ""  # or whom it ends facing
    actions: Actions = None  # all that the driver takes this round

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return not readings.track_of(table) and not planning.why_stuck(table, situation.mover(table, who))

    def with_goal(self, goal: Goal) -> "MakeMove":
        return replace(self, goal=goal)

    def course(self, table: Table, mover: Combatant, lead: Point | None = None) -> Course:
        """`lead` is where the first of them began."""
        if readings.track_of(table):
            raise Refusal("In a chase everyone moves together. Run the chase's round instead.")
        if why := planning.why_stuck(table, mover):
            raise Refusal(why)
        faced = readings.position_of(table, table.get(self.faces)) if self.faces else None
        goal = self._point(table, mover, lead)
        course = planning.toward(table, mover, goal, self.fastest, self.turn, faced.at if faced else None)
        return self._ramming(table, mover, course) if self.goal.rams else course

    def _point(self, table: Table, mover: Combatant, lead: Point | None) -> Point:
        assert mover.position is not None
        here, apart = mover.position.at, layout.spacing(table, [mover])
        if self.goal.place:
            taken = layout.in_view(table, but={mover.id})
            return layout.way_in(place_called(table, self.goal.place), here, apart, taken)
        if self.goal.who:
            other = situation.mover(table, table.get(self.goal.who))
            if other.id == mover.id:
                raise Refusal(f"{mover.name} is there already.")
            return planning.within_reach_of(
                table, mover, other, 0 if self.goal.rams else layout.APART_IN_SPACE
            )
        return Point(self.goal.x, self.goal.y) + (here - (lead or here))

    def _ramming(self, table: Table, mover: Combatant, course: Course) -> Course:
        if not (mover.is_craft and self.goal.who):
            raise Refusal("Only a craft can ram, and only a combatant can be rammed.")
        victim = situation.mover(table, table.get(self.goal.who))
        if not course.arrives:
            raise Refusal(f"{mover.name} cannot get to {victim.name} in this round.")
        return planning.ramming(table, course, victim)

    def _courses(self, table: Table) -> Iterator[tuple[Combatant, Course | Refusal]]:
        """Each is worked out as it is asked for, so it sees where those before it have gone."""
        movers = tokens_of(table, self.who)
        lead = next((mover.position.at for mover in movers if mover.position), None)
        for mover in movers:
            try:
                course = self.course(table, table.get(mover.id), lead)
            except Refusal as refusal:
                yield mover, refusal
            else:
                yield mover, course

    def warnings(self, table: Table) -> Iterator[str]:
        for _, course in self._courses(table):
            if isinstance(course, Course):
                yield from planning.warnings(table, course, self.actions)

    def run(self, table: Table) -> str:
        moved, refusals = [], []
        for mover, course in self._courses(table):
            if isinstance(course, Course):
                moves.make(table, course, self.actions)
                moved.append(mover)
            else:
                refusals.append(course)
                table.lines.append(
                    Line((Who(mover.id), " stays", Private(f": {course.reason}")), secret=True)
                )
        if not moved:
            raise refusals[0]
        return f"{moved[0].name}'s move" if len(moved) == 1 else f"moving {names(moved)}"


def with_squad(table: Table, who: Combatant) -> Sequence[Combatant]:
    """Those who move when it does, itself first."""
    mates = (mate for mate in table.squad_of(who) if mate.id != who.id and MakeMove.applies(table, mate))
    return [who, *mates]


def steered(table: Table, own: Combatant) -> Combatant:
    """Their own token on a map that they are shown: the character, or the craft that they pilot."""
    mover = situation.mover(table, own)
    if not (table.map and table.map.shown):
        raise Refusal("There is no map just now.")
    if driver(table, mover).id != own.id:
        raise Refusal(f"Only the pilot moves {mover.name}.")
    if why := planning.why_stuck(table, mover):
        raise Refusal(why)
    return mover


class Fall(Command, frozen=True):
    who: tuple[str, ...]
    metres: Annotated[int, Between(1, FARTHEST, "The fall")]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return not (who.is_structure or who.is_wing)

    def run(self, table: Table) -> str:
        falling = table.each(self.who)
        for who in falling:
            mishaps.fall(table, table.get(who.id), self.metres)
        return f"the fall of {names(falling)}"


class EndMishap(Command, frozen=True):
    who: tuple[str, ...]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.mishap is not None

    def run(self, table: Table) -> str:
        chosen = table.each(self.who)
        for who in chosen:
            table.put(replace(who, mishap=None))
            table.say(Who(who.id), " is over the mishap")
        return f"ending the mishap of {names(chosen)}"
