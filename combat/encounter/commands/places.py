"""The map itself, and its places."""

from msgspec.structs import asdict, replace

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.value import Value
from combat.encounter import reinforcements
from combat.encounter.command import Command
from combat.encounter.commands.positions import check_no_chase, on_the_map, place_called
from combat.encounter.table import Table
from combat.rules.bounds import Coordinate, MapDistance, Name, PlaceSize
from combat.rules.combatant import Side
from combat.rules.map.values import MOST_PLACES, ORIGIN, Map, Place, Point, Shape
from combat.rules.positions import layout
from combat.rules.positions.readings import all_places
from combat.rules.refusal import Refusal

TYPED_WIDTH = 4.0


class Features(Value, frozen=True):
    """What a place is, apart from where it is."""

    name: Name
    cover: Cover = Cover.NONE
    smoke: Smoke = Smoke.NONE
    light: Light | None = None
    terrain: Difficulty | None = None
    solid: bool = False
    hidden: bool = False


class Outline(Value, frozen=True):
    x: Coordinate
    y: Coordinate
    width: PlaceSize
    height: PlaceSize
    shape: Shape = Shape.RECTANGLE


def _outlined(place: Place, outline: Outline) -> Place:
    height = outline.width if outline.shape is Shape.CIRCLE else outline.height
    centre = on_the_map(Point(outline.x, outline.y))
    return replace(
        place, shape=outline.shape, centre=centre, width=float(outline.width), height=float(height)
    )


def _set_places(table: Table, places: tuple[Place, ...]) -> None:
    check_no_chase(table)
    table.map = replace(table.map or Map(), places=places)


def _add(table: Table, features: Features, outline: Outline) -> str:
    places = all_places(table)
    if len(places) >= MOST_PLACES:
        raise Refusal(f"A map has at most {MOST_PLACES} places. Remove one first.")
    blank = Place(id=table.dice.token(), centre=ORIGIN, width=0, height=0, **asdict(features))
    _set_places(table, (*places, _outlined(blank, outline)))
    table.say(f"A new place: {features.name}", secret=True)
    return f"adding {features.name}"


class DrawPlace(Command, frozen=True):
    features: Features
    outline: Outline

    def run(self, table: Table) -> str:
        return _add(table, self.features, self.outline)


class TypePlace(Command, frozen=True):
    """A circle that far from the party, on a free bearing."""

    features: Features
    distance: MapDistance
    width: PlaceSize = TYPED_WIDTH

    def run(self, table: Table) -> str:
        party = (who for who in table.combatants.values() if who.side.team is Side.PARTY and not who.hidden)
        start = layout.middle([who.position.at for who in party if who.position])
        centre = layout.free_centre(table, start, self.distance, self.width)
        return _add(table, self.features, Outline(centre.x, centre.y, self.width, self.width, Shape.CIRCLE))


class ChangePlace(Command, frozen=True):
    """None leaves that part as it is."""

    place: str
    features: Features | None = None
    outline: Outline | None = None

    def run(self, table: Table) -> str:
        place = place_called(table, self.place)
        place = replace(place, **asdict(self.features)) if self.features else place
        place = _outlined(place, self.outline) if self.outline else place
        _set_places(table, tuple(place if each.id == place.id else each for each in all_places(table)))
        table.say(f"{place.name} is changed", secret=True)
        return f"changing {place.name}"


class RemovePlace(Command, frozen=True):
    place: str

    def run(self, table: Table) -> str:
        place = place_called(table, self.place)
        _set_places(table, tuple(each for each in all_places(table) if each.id != place.id))
        table.say(f"{place.name} is taken off the map", secret=True)
        return f"removing {place.name}"


class ShowMap(Command, frozen=True):
    shown: bool = True

    def run(self, table: Table) -> str:
        if table.map is None:
            raise Refusal("This fight has no map yet.")
        table.map = replace(table.map, shown=self.shown)
        table.say(f"Players {'see' if self.shown else 'do not see'} the map", secret=True)
        return "showing the map" if self.shown else "hiding the map"


class RemoveMap(Command, frozen=True):
    """The fight goes on with the ranges that the table last said."""

    def run(self, table: Table) -> str:
        if table.map is None:
            raise Refusal("This fight has no map.")
        table.map = None
        with reinforcements.included(table):
            for who in list(table.combatants.values()):
                table.put(replace(who, position=None))
        table.say("The map is put away", secret=True)
        return "removing the map"
