"""Where someone could move to, as the GM's dialog and a phone list it. A goal travels as one text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from catalog.stats.numbers import parse_number, show_number
from catalog.stats.value import NotationError
from combat.encounter.commands.moves import Goal, MakeMove
from combat.encounter.table import Table
from combat.forms.name_search import best_first
from combat.rules import situation
from combat.rules.bounds import check_bounds, check_on_the_map
from combat.rules.combatant import Combatant
from combat.rules.distributions import percent
from combat.rules.map import geometry
from combat.rules.map.course import Course
from combat.rules.map.values import FARTHEST, Point
from combat.rules.movement import planning
from combat.rules.positions import readings
from combat.rules.refusal import Refusal

MOST_LISTED = 12
TURNS = {
    "0": "Along its path",
    **{
        str(sign * far): f"{far}° to the {side}"
        for far in (45, 90, 135)
        for side, sign in (("left", -1), ("right", 1))
    },
    "180": "Turned about",
}

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_DISTANCE = re.compile(r"(\d[\d.,]*) ?(?:m\b|units?\b)? ?(.*)")


class Listed(NamedTuple):
    value: str
    name: str
    figures: str = ""
    warnings: tuple[str, ...] = ()


def point(text: str) -> Point:
    """From two numbers with a space between them, as a drag or a tap sends them."""
    try:
        x, y = map(parse_number, text.split())
    except ValueError:
        raise Refusal("That is not a point on the map.", "goal") from None
    check_on_the_map(at := Point(x, y), "goal")
    return at


def read(text: str) -> Goal:
    kind, _, rest = text.partition(":")
    if kind == "place":
        return Goal(place=rest)
    if kind in ("who", "ram"):
        return Goal(who=rest, rams=kind == "ram")
    at = point(rest)
    return Goal(at.x, at.y)


def summary(table: Table, course: Course, declared: int | None = None) -> str:
    """Such as "12 m · High · 83% against 5"."""
    assert table.map is not None
    far = f"{course.distance:,} {table.map.unit_of(course.distance)}"
    if course.stopped_by:
        far += f", stopped by {course.stopped_by.name}"
    elif not course.arrives:
        far += " of the way"
    return f"{far} · {course.pace.label} · {odds(table, course, declared)}"


def odds(table: Table, course: Course, declared: int | None = None) -> str:
    if course.needs is None:
        return "no roll"
    return f"{percent(planning.chance(table, course, declared))} against {course.needs}"


def _named(table: Table, mover: Combatant) -> list[Listed]:
    """The nearest first, and rams last."""
    assert mover.position is not None
    here = mover.position.at
    others = [
        (who, at.at) for who, at in readings.tokens(table) if who.id != mover.id and not table.has_left(who)
    ]
    spots = [(place.centre, Listed(f"place:{place.id}", place.name)) for place in readings.all_places(table)]
    spots += [(at, Listed(f"who:{who.id}", who.name)) for who, at in others]
    rams = [
        (at, Listed(f"ram:{who.id}", f"Ram {who.name}"))
        for who, at in others
        if mover.is_craft and mover.opposes(who)
    ]
    return [
        each
        for some in (spots, rams)
        for _, each in sorted(some, key=lambda pair: geometry.length(pair[0] - here))
    ]


def _by_compass(table: Table, mover: Combatant, far: float, way: str) -> list[Listed]:
    assert mover.position is not None
    assert table.map is not None
    ways = {"ahead": mover.position.heading} if mover.is_craft else {}
    ways |= {name: 45.0 * step for step, name in enumerate(_COMPASS)}
    found = []
    for name in best_first(way, ways, str) if way else ways:
        at = geometry.rounded(mover.position.at + geometry.along(ways[name], far))
        found.append(
            Listed(f"at:{at.x:.2f} {at.y:.2f}", f"{show_number(far)} {table.map.unit_of(far)} {name}")
        )
    return found


def matching(table: Table, who: Combatant, typed: str) -> list[Listed]:
    """Places and combatants by name, or a distance with a direction, such as "10 north"."""
    mover = situation.mover(table, who)
    named = _named(table, mover)
    if not typed.strip():
        return named
    found = best_first(typed, named, lambda each: each.name)
    if measured := _DISTANCE.fullmatch(" ".join(typed.lower().split())):
        try:
            far = parse_number(measured[1])
        except NotationError:
            return found
        return [*(_by_compass(table, mover, far, measured[2]) if far <= FARTHEST else ()), *found]
    return found


def described(table: Table, move: MakeMove, listed: list[Listed]) -> Iterator[Listed]:
    """With what `move` would be for each goal. One that cannot be tried, or that it is at, is left out."""
    mover = situation.mover(table, table.get(move.who[0]))
    for each in listed:
        try:
            check_bounds(tried := move.with_goal(read(each.value)))
            course = tried.course(table, mover)
        except Refusal:
            continue
        if not course.victim and not each.value.startswith("at:") and course.distance == 0:
            continue
        cautions = tuple(planning.warnings(table, course, move.actions))
        yield each._replace(figures=summary(table, course, move.actions), warnings=cautions)
