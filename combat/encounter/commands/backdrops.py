"""The picture under a map."""

from typing import Annotated

from msgspec.structs import replace

from catalog.stats.portraits import is_picture_name
from combat.encounter.command import Command
from combat.encounter.commands.positions import on_the_map
from combat.encounter.table import Table
from combat.rules.bounds import Between, Coordinate, PlaceSize
from combat.rules.map import geometry
from combat.rules.map.values import FARTHEST, SMALLEST_PLACE, Backdrop, Map, Point
from combat.rules.positions import layout
from combat.rules.refusal import Refusal, required


def _backdrop(table: Table) -> Backdrop:
    return required(table.map.backdrop if table.map else None, "The map has no picture.")


def _lay(table: Table, backdrop: Backdrop | None) -> None:
    if backdrop and not all(SMALLEST_PLACE <= side <= FARTHEST for side in (backdrop.width, backdrop.height)):
        raise Refusal(
            f"The picture's sides would not be between {SMALLEST_PLACE} and {FARTHEST:,}.", "length"
        )
    table.map = replace(table.map or Map(), backdrop=backdrop)


class SetBackdrop(Command, frozen=True):
    """It takes the place of the last one, or else lies under those in view."""

    picture: str
    width: PlaceSize
    proportion: Annotated[float, Between(0.001, 1000, "The picture's height over its width")]

    def run(self, table: Table) -> str:
        if not is_picture_name(self.picture):
            raise Refusal("That is not the name of a picture.")
        last = table.map.backdrop if table.map else None
        centre = last.centre if last else geometry.rounded(layout.middle(layout.in_view(table)))
        _lay(table, Backdrop(self.picture, centre, float(self.width), self.width * self.proportion))
        table.say("The map has a new picture", secret=True)
        return "the map's picture"


class ScaleBackdrop(Command, frozen=True):
    """The line that was marked on it becomes `length` long, and stays where it starts."""

    x: Coordinate
    y: Coordinate
    to_x: Coordinate
    to_y: Coordinate
    length: PlaceSize

    def run(self, table: Table) -> str:
        was, start = _backdrop(table), Point(self.x, self.y)
        marked = geometry.length(Point(self.to_x, self.to_y) - start)
        if not marked:
            raise Refusal("Drag along something whose length you know.")
        factor = self.length / marked
        centre = on_the_map(start + (was.centre - start) * factor)
        _lay(table, Backdrop(was.picture, centre, was.width * factor, was.height * factor))
        table.say("The map's picture is scaled", secret=True)
        return "scaling the picture"


class ShiftBackdrop(Command, frozen=True):
    x: Coordinate
    y: Coordinate

    def run(self, table: Table) -> str:
        was = _backdrop(table)
        _lay(table, replace(was, centre=on_the_map(was.centre + Point(self.x, self.y))))
        table.say("The map's picture is shifted", secret=True)
        return "shifting the picture"


class RemoveBackdrop(Command, frozen=True):
    def run(self, table: Table) -> str:
        _backdrop(table)
        _lay(table, None)
        table.say("The map's picture is taken away", secret=True)
        return "removing the picture"
