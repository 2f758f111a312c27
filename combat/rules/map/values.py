"""What a map stores. `x` grows to the right and `y` downward, and a heading is degrees clockwise from up."""

import msgspec

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.value import Choice, Value

FARTHEST = 1_000_000  # from the map's middle, in its unit
MOST_PLACES = 200
SMALLEST_PLACE = 0.1


class Point(msgspec.Struct, frozen=True, array_like=True):
    x: float
    y: float

    def __add__(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Point") -> "Point":
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Point":
        return Point(self.x * factor, self.y * factor)


ORIGIN = Point(0.0, 0.0)


class Position(Value, frozen=True):
    at: Point
    heading: float = 0.0
    last_move: Point | None = None  # ORIGIN after a round without one; None until either has happened


class Shape(Choice):
    RECTANGLE = "rectangle"
    CIRCLE = "circle"


class Place(Value, frozen=True, kw_only=True):
    """A circle's `width` and `height` are both its diameter."""

    id: str
    name: str
    shape: Shape = Shape.RECTANGLE
    centre: Point
    width: float
    height: float
    cover: Cover = Cover.NONE
    smoke: Smoke = Smoke.NONE
    light: Light | None = None  # None is the fight's
    terrain: Difficulty | None = None
    solid: bool = False
    hidden: bool = False


class Map(Value, frozen=True):
    in_space: bool = False  # its unit is the space unit, and not the metre
    places: tuple[Place, ...] = ()
    shown: bool = False  # to players

    @property
    def unit(self) -> str:
        return "units" if self.in_space else "m"
