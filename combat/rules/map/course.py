"""One move, as it is meant to go. `combat/rules/movement/` works it out and rolls for it."""

from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.movement import Pace
from catalog.stats.value import Value
from combat.rules.map import geometry
from combat.rules.map.values import Place, Point


class Course(Value, frozen=True, kw_only=True):
    mover: str
    start: Point
    end: Point
    heading: float
    pace: Pace
    terrain: Difficulty
    difficulty: int | None  # None needs no roll
    is_secret: bool = False  # ground that players are not shown has set the difficulty
    stopped_by: Place | None = None
    arrives: bool = True
    victim: str = ""  # whom it rams
    ram_difficulty: int | None = None

    @property
    def distance(self) -> int:
        return geometry.distance(self.start, self.end)

    @property
    def needs(self) -> int | None:
        """For all of it to succeed."""
        return self.ram_difficulty or self.difficulty

    @property
    def is_an_action(self) -> bool:
        return self.pace is not Pace.CAUTIOUS or self.difficulty is not None
