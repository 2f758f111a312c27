"""Putting tokens on the map and taking them off, with no rule of movement applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Coordinate, Heading, MapDistance
from combat.rules.combatant import Combatant, Side
from combat.rules.log_lines import Who
from combat.rules.map import layout
from combat.rules.map.readings import all_places
from combat.rules.map.values import FARTHEST, ORIGIN, Map, Place, Point, Position
from combat.rules.refusal import Refusal

_DIGITS = 2


def tokens_of(table: Table, ids: Sequence[str]) -> list[Combatant]:
    """Each once. Someone aboard a craft goes where the craft goes."""
    return list({(token := situation.mover(table, who)).id: token for who in table.each(ids)}.values())


def on_the_map(at: Point) -> Point:
    """To the centimetre."""
    if max(abs(at.x), abs(at.y)) > FARTHEST:
        raise Refusal(f"That is off the map, which ends {FARTHEST:,} from its middle.")
    return Point(round(at.x, _DIGITS) + 0.0, round(at.y, _DIGITS) + 0.0)


def put_at(table: Table, who: Combatant, at: Point, heading: float | None = None) -> None:
    """It keeps its speed, since being put somewhere is not a move. The first token makes the map."""
    table.map = table.map or Map()
    was = who.position or Position(ORIGIN, layout.EAST if who.side.team is Side.PARTY else layout.WEST)
    facing = was.heading if heading is None else heading % 360.0
    table.put(replace(who, position=replace(was, at=on_the_map(at), heading=facing)))


def place_called(table: Table, place: str) -> Place:
    if found := next((each for each in all_places(table) if each.id == place), None):
        return found
    raise Refusal("That place is no longer on the map.", "place")


def _say_put(table: Table, tokens: Sequence[Combatant], where: str) -> None:
    """For the GM alone. Players who are shown the map see it."""
    if len(tokens) == 1:
        table.say(Who(tokens[0].id), f" is put {where}", secret=True)
    else:
        table.say(f"{names(tokens)} are put {where}", secret=True)


class SetPosition(Command, frozen=True):
    who: str
    x: Coordinate
    y: Coordinate
    heading: Heading = None  # None keeps it

    def run(self, table: Table) -> str:
        (token,) = tokens_of(table, [self.who])
        put_at(table, token, Point(self.x, self.y), self.heading)
        _say_put(table, [token], "on the map" if token.position is None else "elsewhere")
        return f"placing {token.name}"


class ShiftTokens(Command, frozen=True):
    """A selection is dragged, and keeps its formation."""

    who: tuple[str, ...]
    x: Coordinate
    y: Coordinate

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return table.map is not None and situation.mover(table, who).position is not None

    def run(self, table: Table) -> str:
        tokens = [token for token in tokens_of(table, self.who) if token.position]
        if not tokens:
            raise Refusal("None of them is on the map.")
        for token in tokens:
            assert token.position is not None
            put_at(table, token, token.position.at + Point(self.x, self.y))
        _say_put(table, tokens, "elsewhere")
        return f"placing {names(tokens)}"


class PutInPlace(Command, frozen=True):
    who: tuple[str, ...]
    place: str

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return bool(table.map and table.map.places)

    def run(self, table: Table) -> str:
        place, tokens = place_called(table, self.place), tokens_of(table, self.who)
        ids = {token.id for token in tokens}
        # The hidden take no room, or players could tell where they are from where the others stand.
        others = (who for who in table.combatants.values() if who.id not in ids and not who.hidden)
        taken = [who.position.at for who in others if who.position]
        spots = layout.spots_in(place, len(tokens), layout.spacing(table, tokens), taken)
        for token, spot in zip(tokens, spots, strict=True):
            put_at(table, token, spot)
        _say_put(table, tokens, f"in {place.name}")
        return f"putting {names(tokens)} in {place.name}"


class LineUpSides(Command, frozen=True):
    """The party and the foes face each other that far apart, with any neutrals to one side."""

    distance: MapDistance
    in_space: bool = False

    def run(self, table: Table) -> str:
        table.map = replace(table.map or Map(), in_space=self.in_space)
        fronts = {
            Side.PARTY: (ORIGIN, layout.EAST),
            Side.FOE: (Point(self.distance, 0), layout.WEST),
            Side.NEUTRAL: (Point(self.distance / 2, self.distance / 2), 0.0),
        }
        for team, (front, heading) in fronts.items():
            group = [who for who in table.combatants.values() if who.side.team is team and not who.berth]
            self._line_up(table, group, front, heading)
        table.say(f"The sides stand {self.distance:g} {table.map.unit} apart", secret=True)
        return "placing both sides"

    def _line_up(self, table: Table, group: list[Combatant], front: Point, heading: float) -> None:
        """The hidden stand behind, and those in view stand as they would without them."""
        seen, hidden = ([who for who in group if who.hidden is hides] for hides in (False, True))
        for part in (seen, hidden):
            apart = layout.spacing(table, part)
            for who, spot in zip(part, layout.ranks(front, heading, len(part), apart), strict=True):
                put_at(table, who, spot, heading)
            front = layout.behind(front, heading, len(part), apart)


class TakeOffMap(Command, frozen=True):
    who: tuple[str, ...]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.position is not None

    def run(self, table: Table) -> str:
        tokens = tokens_of(table, self.who)
        for token in tokens:
            table.put(replace(token, position=None))
        _say_put(table, tokens, "off the map")
        return f"taking {names(tokens)} off the map"
