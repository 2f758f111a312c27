"""Putting tokens on the map and taking them off, with no rule of movement applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.encounter.command import Command
from combat.encounter.numbering import names
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.bounds import Coordinate, Heading, MapDistance, check_on_the_map
from combat.rules.combatant import Combatant, Side, scale_of
from combat.rules.log_lines import Who
from combat.rules.map import geometry
from combat.rules.map.values import DOWN_THE_TRACK, ORIGIN, Map, Place, Plan, Point, Position
from combat.rules.positions import layout, readings
from combat.rules.positions.readings import all_places
from combat.rules.refusal import Refusal

WITH_THEIR_SIDE = "side"  # in place of a place's id


def tokens_of(table: Table, ids: Sequence[str]) -> list[Combatant]:
    """Each once. Someone aboard a craft goes where the craft goes."""
    return list({(token := situation.mover(table, who)).id: token for who in table.each(ids)}.values())


def on_the_map(at: Point) -> Point:
    """To the centimetre."""
    check_on_the_map(at)
    return geometry.rounded(at)


def put_at(table: Table, who: Combatant, at: Point, heading: float | None = None) -> None:
    """It keeps its speed, since being put somewhere is not a move. The first token makes the map."""
    table.map = table.map or Map()
    was = who.position or Position(ORIGIN, layout.EAST if who.side.team is Side.PARTY else layout.WEST)
    facing = was.heading if heading is None else heading % 360.0
    if table.map.track:
        at, facing = Point(at.x, 0.0), DOWN_THE_TRACK
        was = replace(was, plan=was.plan or _plan_for(table, who))
    table.put(replace(who, position=replace(was, at=on_the_map(at), heading=facing)))


def _plan_for(table: Table, newcomer: Combatant) -> Plan:
    """They join a chase on their own side."""
    friends = (position for who, position in readings.tokens(table) if who.side.team is newcomer.side.team)
    return Plan(flees=any(position.plan and position.plan.flees for position in friends))


def check_no_chase(table: Table) -> None:
    if readings.track_of(table):
        raise Refusal("A chase is under way. End it first.")


def place_called(table: Table, place: str) -> Place:
    if found := next((each for each in all_places(table) if each.id == place), None):
        return found
    raise Refusal("That place is no longer on the map.", "place")


def _seen_then_hidden(group: Sequence[Combatant]) -> list[list[Combatant]]:
    """Those in view are stood first, so that they stand as they would without the hidden."""
    return [part for hides in (False, True) if (part := [who for who in group if who.hidden is hides])]


def put_in(table: Table, tokens: Sequence[Combatant], place: Place) -> None:
    for part in _seen_then_hidden(tokens):
        taken = layout.in_view(table, but={token.id for token in part})
        spots = layout.spots_in(place, len(part), layout.spacing(table, part), taken)
        for token, spot in zip(part, spots, strict=True):
            put_at(table, token, spot)


def _put_behind_their_side(table: Table, group: list[Combatant]) -> None:
    team, apart = group[0].side.team, layout.spacing(table, group)
    seen = [(who, position.at) for who, position in readings.tokens(table) if not who.hidden]
    near = [at for who, at in seen if who.side.team is team] or [at for _, at in seen] or [ORIGIN]
    heading = layout.EAST if team is Side.PARTY or readings.track_of(table) else layout.WEST
    rear = (min if heading == layout.EAST else max)(at.x for at in near)
    front = layout.behind(Point(rear, layout.middle(near).y), heading, 1, apart)
    for who, spot in zip(group, layout.ranks(front, heading, len(group), apart), strict=True):
        put_at(table, who, spot, heading)


def put_newcomers(table: Table, tokens: Sequence[Combatant], where: str) -> None:
    """`where` is a place's id, `WITH_THEIR_SIDE`, or empty for nowhere."""
    if where and where != WITH_THEIR_SIDE:
        put_in(table, tokens, place_called(table, where))
    elif where and table.map:
        for part in _seen_then_hidden(tokens):
            for team in dict.fromkeys(token.side.team for token in part):
                _put_behind_their_side(table, [token for token in part if token.side.team is team])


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
        return bool(all_places(table))

    def run(self, table: Table) -> str:
        place, tokens = place_called(table, self.place), tokens_of(table, self.who)
        put_in(table, tokens, place)
        _say_put(table, tokens, f"in {place.name}")
        return f"putting {names(tokens)} in {place.name}"


def seems_in_space(table: Table) -> bool:
    """The map's unit or, with no map yet, whether only starships would be on one."""
    if table.map:
        return table.map.in_space
    outside = [who for who in table.combatants.values() if not who.berth]
    return bool(outside) and all(scale_of(who).is_starship for who in outside)


class LineUpSides(Command, frozen=True):
    """The party and the foes face each other that far apart, with any neutrals to one side."""

    distance: MapDistance
    in_space: bool = False
    shown: bool | None = None  # None leaves that as it is

    def run(self, table: Table) -> str:
        check_no_chase(table)
        was = table.map or Map()
        table.map = replace(
            was, in_space=self.in_space, shown=was.shown if self.shown is None else self.shown
        )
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
        for part in _seen_then_hidden(group):
            apart = layout.spacing(table, part)
            for who, spot in zip(part, layout.ranks(front, heading, len(part), apart), strict=True):
                put_at(table, who, spot, heading)
            front = layout.behind(front, heading, len(part), apart)


class PutWithSide(Command, frozen=True):
    """Newcomers stand in a rank behind their own side, or else beside everyone."""

    who: tuple[str, ...]

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return table.map is not None and readings.position_of(table, who) is None

    def run(self, table: Table) -> str:
        tokens = [token for token in tokens_of(table, self.who) if self.applies(table, token)]
        if not tokens:
            raise Refusal("They are on the map already." if table.map else "This fight has no map yet.")
        put_newcomers(table, tokens, WITH_THEIR_SIDE)
        _say_put(table, tokens, "on the map")
        return f"placing {names(tokens)}"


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
