"""Where to stand a group, or put a typed place, when the GM does not say exactly."""

import math
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from combat.rules.combatant import Combatant
from combat.rules.map import geometry
from combat.rules.map.values import ORIGIN, Place, Point
from combat.rules.positions import readings
from combat.rules.scene import Scene

APART = 2.0  # metres between those of a group
APART_IN_SPACE = 1.0
MOST_IN_A_RANK = 8
EAST, WEST = 90.0, 270.0  # the party's heading, and the foes'
_BEARINGS = [EAST + side * step for step in range(15, 181, 15) for side in (-1, 1)]


def spacing(scene: Scene, group: Sequence[Combatant]) -> float:
    if scene.map and scene.map.in_space:
        return APART_IN_SPACE
    return APART + 2 * max(map(readings.radius, group), default=0)


def ranks(front: Point, heading: float, count: int, apart: float) -> list[Point]:
    """The first rank is centred on `front`, and the others stand behind it."""
    across, back = geometry.along(heading + 90, apart), geometry.along(heading + 180, apart)
    spots = []
    for number in range(count):
        rank, file = divmod(number, MOST_IN_A_RANK)
        in_rank = min(MOST_IN_A_RANK, count - rank * MOST_IN_A_RANK)
        spots.append(front + across * (file - (in_rank - 1) / 2) + back * rank)
    return spots


def behind(front: Point, heading: float, count: int, apart: float) -> Point:
    """Where the next rank would stand."""
    return front + geometry.along(heading + 180, apart * math.ceil(count / MOST_IN_A_RANK))


def spots_in(place: Place, count: int, apart: float, taken: Sequence[Point]) -> list[Point]:
    """Free ones, from the middle outward. They close up until all fit, so that each has the place's cover."""
    side = math.isqrt(count + len(taken)) + 2
    grid = sorted(
        (Point(x, y) for x in range(-side, side + 1) for y in range(-side, side + 1)), key=geometry.length
    )
    while True:
        inside = (spot for step in grid if geometry.depth(place, spot := place.centre + step * apart) > 0)
        free = [spot for spot in inside if all(geometry.length(spot - other) > apart / 2 for other in taken)]
        if len(free) >= count:
            return free[:count]
        apart *= 0.8


def way_in(place: Place, start: Point, apart: float, taken: Sequence[Point]) -> Point:
    """A step inside its nearest side, or a free spot if someone stands there."""
    if geometry.contains(place, start):
        return start
    inside = geometry.stretch_in(place, start, place.centre) or (1.0, 1.0)
    spot = geometry.toward(start + (place.centre - start) * inside[0], place.centre, apart / 2)
    is_free = all(geometry.length(spot - other) > apart / 2 for other in taken)
    return spot if is_free else spots_in(place, 1, apart, taken)[0]


def in_view(scene: Scene, but: Collection[str] = ()) -> list[Point]:
    """The hidden take no room, or players could tell where they are from where the others stand."""
    return [position.at for who, position in readings.tokens(scene) if not (who.hidden or who.id in but)]


def middle(points: Sequence[Point]) -> Point:
    return sum(points, ORIGIN) * (1 / len(points)) if points else ORIGIN


def free_centre(scene: Scene, start: Point, far: float, across: float) -> Point:
    """That far from `start`, on the first bearing where a circle holds nobody and overlaps no place. Failing
    that, on the one with most room."""
    tokens, places = in_view(scene), [place for place in readings.all_places(scene) if not place.hidden]

    def room(centre: Point) -> float:
        gaps = [-geometry.depth(place, centre) for place in places]
        gaps += [geometry.length(centre - token) for token in tokens]
        return min([across / 2 + APART, *gaps])

    return max((start + geometry.along(bearing, far) for bearing in (EAST, *_BEARINGS)), key=room)


def drop_stale_positions(scene: Scene) -> None:
    """Of anyone who has boarded a craft, or has come back to the fight since its map or its chase ended."""
    is_chase = readings.track_of(scene) is not None
    for who in [who for who in scene.combatants.values() if who.position]:
        assert who.position is not None
        if scene.map is None or who.berth or (who.position.plan is not None) is not is_chase:
            scene.put(replace(who, position=None))
