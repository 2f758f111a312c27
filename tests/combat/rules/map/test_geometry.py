"""Against naive versions in exact fractions, and on every boundary of the rulings."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from catalog.stats.enums import Arc
from combat.rules.map import geometry
from combat.rules.map.values import ORIGIN, Place, Point, Shape

SQUARE = Place(id="a", name="Square", centre=ORIGIN, width=4, height=4)
ROUND = Place(id="b", name="Round", shape=Shape.CIRCLE, centre=ORIGIN, width=10, height=10)


@pytest.mark.parametrize(
    ("x", "y", "whole"),
    [
        (0, 0, 0),
        (0.49, 0, 0),
        (0.5, 0, 1),
        (2.5, 0, 3),
        (1.5, 2, 3),
        (3, 4, 5),
        (6.3, 8.4, 11),
        (0, -10.49, 10),
    ],
)
def test_distance_is_rounded_half_up(x, y, whole):
    start = Point(0.1, 0.7)
    assert geometry.distance(start, start + Point(x, y)) == whole


@pytest.mark.parametrize("heading", [0, 10, 45, 90, 123.4, 180, 270, 359])
@pytest.mark.parametrize(
    ("off", "arc"),
    [
        (0, "front"),
        (45, "front"),
        (-45, "front"),
        (45.01, "right"),
        (134.99, "right"),
        (135, "rear"),
        (180, "rear"),
        (-135, "rear"),
        (-134.99, "left"),
        (-45.01, "left"),
    ],
)
def test_front_and_rear_include_their_edges(heading, off, arc):
    assert geometry.quarter(ORIGIN, heading, geometry.along(heading + off, 1000)) is Arc(arc)


def test_up_is_heading_zero_and_y_grows_downward():
    lying = [geometry.quarter(ORIGIN, 0, Point(*at)) for at in ((0, -1), (1, 0), (0, 1), (-1, 0), (0, 0))]
    assert lying == [Arc.FRONT, Arc.RIGHT, Arc.REAR, Arc.LEFT, Arc.FRONT]


def test_quarters_agree_with_comparing_ahead_and_aside():
    ahead_of = {0: (0, -1), 45: (1, -1), 90: (1, 0), 135: (1, 1), 180: (0, 1), 225: (-1, 1), 315: (-1, -1)}
    for (heading, (ax, ay)), x, y in product(ahead_of.items(), range(-6, 7), range(-6, 7)):
        ahead, aside = x * ax + y * ay, y * ax - x * ay
        naive = (
            "front"
            if ahead >= abs(aside)
            else "rear"
            if -ahead >= abs(aside)
            else "right"
            if aside > 0
            else "left"
        )
        assert geometry.quarter(ORIGIN, heading, Point(x, y)) is Arc(naive), (heading, x, y)


@pytest.mark.parametrize(
    ("place", "start", "end", "touches", "crosses"),
    [
        (SQUARE, (-5, 0), (5, 0), True, True),
        (SQUARE, (-5, 2), (5, 2), True, False),  # along an edge
        (SQUARE, (-5, 2.01), (5, 2.01), False, False),
        (SQUARE, (0, 4), (4, 0), True, False),  # through a corner
        (SQUARE, (-5, 0), (-2, 0), True, False),  # up to the edge
        (SQUARE, (-5, 0), (-2.01, 0), False, False),
        (SQUARE, (-2, 0), (2, 0), True, True),  # from one edge to the other
        (SQUARE, (0, 0), (5, 0), True, True),
        (SQUARE, (-1, 0), (1, 0), True, False),  # both are inside
        (SQUARE, (1, 1), (1, 1), True, False),
        (ROUND, (-9, 5), (9, 5), True, False),  # a tangent
        (ROUND, (7, 1), (-1, 7), True, False),
        (ROUND, (-9, 4.99), (9, 4.99), True, True),
        (ROUND, (4, 4), (9, 4), False, False),  # within the circle's square
        (ROUND, (3, 4), (9, 12), True, False),
    ],
)
def test_touching_and_crossing(place, start, end, touches, crosses):
    for line in ((Point(*start), Point(*end)), (Point(*end), Point(*start))):
        assert (geometry.touches(place, *line), geometry.crosses(place, *line)) == (touches, crosses)


def naive_depth(place, x, y):
    """Only its sign matters."""
    x, y = x - int(place.centre.x), y - int(place.centre.y)
    if place.shape is Shape.CIRCLE:
        return Fraction(place.width, 2) ** 2 - x * x - y * y
    return min(Fraction(place.width, 2) - abs(x), Fraction(place.height, 2) - abs(y))


def test_lines_agree_with_walking_along_them():
    random, seen = Random(14), set()
    for _ in range(400):
        x1, y1, x2, y2, x, y = (random.randint(-3, 3) for _ in range(6))
        width, shape = random.randint(1, 2) * 2, random.choice(list(Shape))
        height = width if shape is Shape.CIRCLE else random.randint(1, 2) * 2
        place = Place(id="", name="", shape=shape, centre=Point(x, y), width=width, height=height)
        steps = (Fraction(step, 300) for step in range(301))
        depths = [naive_depth(place, x1 + (x2 - x1) * part, y1 + (y2 - y1) * part) for part in steps]
        naive = max(depths) >= 0, max(depths) > 0 and not (depths[0] > 0 and depths[-1] > 0)
        line = Point(x1, y1), Point(x2, y2)
        assert (geometry.touches(place, *line), geometry.crosses(place, *line)) == naive, (place, line)
        seen.add(naive)
    assert len(seen) == 3
