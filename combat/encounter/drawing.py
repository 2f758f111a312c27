"""A map or a chase as it is drawn. The players' drawing is made from only those whom they see."""

from collections.abc import Callable, Iterable, Sequence

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.value import Value
from combat.encounter.portraits import Portrait
from combat.encounter.table import Table
from combat.rules.combatant import Combatant
from combat.rules.health import Tone
from combat.rules.map.values import Backdrop, Place, Point
from combat.rules.movement import chase
from combat.rules.positions import readings

_SMALLEST_FRAME = 10.0
_FRACTIONS = {Cover.QUARTER: "¼", Cover.HALF: "½", Cover.THREE_QUARTERS: "¾"}


class Token(Value, frozen=True, kw_only=True):
    id: str
    name: str
    portrait: Portrait
    at: Point
    heading: float | None = None  # of a craft
    word: str = ""  # for its health
    tone: Tone = Tone.GOOD
    standing: bool = True
    acting: bool = False
    hidden: bool = False
    paces: tuple[tuple[str, float], ...] = ()  # how far each goes, for one that this viewer can move


class Lane(Value, frozen=True, kw_only=True):
    """One driver in a chase."""

    token: Token
    flees: bool
    lead: int | None
    percent: float  # of the way from the last on the track to its end
    note: str = ""


class Chase(Value, frozen=True, kw_only=True):
    lanes: tuple[Lane, ...]
    terrain: Difficulty
    escape_lead: float | None
    to_finish: int | None  # for the foremost quarry


class Frame(Value, frozen=True):
    """What fitting the map brings into view."""

    corner: Point
    size: Point


class Drawing(Value, frozen=True, kw_only=True):
    unit: str
    tokens: tuple[Token, ...] = ()
    places: tuple[Place, ...] = ()
    backdrop: Backdrop | None = None
    frame: Frame | None = None
    chase: Chase | None = None


def heading_of(who: Combatant) -> float | None:
    return who.position.heading if who.position and who.is_craft else None


def traits(place: Place) -> str:
    """Such as "½ cover, thick smoke"."""
    light = place.light and (
        f"{place.light} light" if place.light in (Light.GOOD, Light.POOR) else place.light
    )
    said = {
        "solid": place.solid,
        f"{_FRACTIONS.get(place.cover)} cover": place.cover is not Cover.NONE,
        f"{place.smoke.label.lower()} smoke": place.smoke is not Smoke.NONE,
        str(light): light,
        place.terrain.label if place.terrain else "": place.terrain,
        "hidden": place.hidden,
    }
    return ", ".join(text for text, applies in said.items() if applies)


def drawn(table: Table, token_of: Callable[[Combatant, Point], Token]) -> Drawing | None:
    """All that the table holds. The largest places come first, so that none is covered by another."""
    if table.map is None:
        return None
    tokens = {who.id: token_of(who, position.at) for who, position in readings.tokens(table)}
    if table.map.track:
        return Drawing(unit=table.map.unit, chase=_chase(table, tokens))
    places = tuple(sorted(table.map.places, key=lambda place: -place.width * place.height))
    areas: Sequence[Place | Backdrop] = (*places, *filter(None, [table.map.backdrop]))
    corners = [area.centre + Point(area.width, area.height) * half for area in areas for half in (-0.5, 0.5)]
    return Drawing(
        unit=table.map.unit,
        tokens=tuple(sorted(tokens.values(), key=lambda token: (token.standing, token.id))),
        places=places,
        backdrop=table.map.backdrop,
        frame=_frame([*corners, *(token.at for token in tokens.values())]),
    )


def _span(values: Iterable[float]) -> tuple[float, float]:
    listed = list(values) or [0.0]
    size = max(_SMALLEST_FRAME, max(listed) - min(listed))
    return round((max(listed) + min(listed) - size) / 2, 2), round(size, 2)


def _frame(points: Sequence[Point]) -> Frame:
    (left, width), (top, height) = _span(point.x for point in points), _span(point.y for point in points)
    return Frame(Point(left, top), Point(width, height))


def _chase(table: Table, tokens: dict[str, Token]) -> Chase:
    track, racers = chase.the_track(table), chase.racers(table)
    quarry = [chase.place_of(who) for who in racers if chase.plan_of(who).flees]
    places = [*map(chase.place_of, racers), *([] if track.finish is None else [track.finish])]
    last = min(places, default=0.0)
    length = max(max(places, default=0.0) - last, track.escape_lead or 0, _SMALLEST_FRAME)
    lanes = (
        Lane(
            token=tokens[who.id],
            flees=chase.plan_of(who).flees,
            lead=chase.lead_of(table, who),
            percent=round(100 * (chase.place_of(who) - last) / length, 1),
        )
        for who in racers
    )
    to_finish = None if track.finish is None else max(0, round(track.finish - max(quarry, default=0.0)))
    return Chase(
        lanes=tuple(lanes), terrain=track.terrain, escape_lead=track.escape_lead, to_finish=to_finish
    )
