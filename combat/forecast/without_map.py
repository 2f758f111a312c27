"""A fight with its map's ranges, cover and speeds as they stand, for a forecast in which nobody moves."""

from itertools import combinations

from msgspec.structs import replace

from catalog.stats.enums import Cover
from combat.encounter import reinforcements
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.rules import situation
from combat.rules.combatant import Combatant
from combat.rules.map import geometry
from combat.rules.map.values import ORIGIN
from combat.rules.positions import readings


def without_map(fight: Fight) -> Fight:
    """Craft are then taken to turn their guns on their targets, as in any fight with no map."""
    if fight.map is None:
        return fight
    table = Table.of(fight)
    with reinforcements.included(table):
        placed = [who for who, _ in readings.tokens(table)]
        teams = {who.id: {each.side.team for each in (who, *table.aboard(who))} for who in placed}
        pairs = (pair for pair in combinations(placed, 2) if len(teams[pair[0].id] | teams[pair[1].id]) > 1)
        found = {
            situation.pair(one.id, other.id): situation.gap_between(table, one, other) for one, other in pairs
        }
        table.gaps = table.gaps | {key: gap for key, gap in found.items() if gap}
        for who in [_as_it_stands(table, who) for who in table.combatants.values()]:
            table.put(who)
    table.map = None
    return table.freeze()


def _as_it_stands(table: Table, who: Combatant) -> Combatant:
    covers = [who.cover, *(place.cover for place in readings.places_of(table, who))]
    velocity = readings.velocity(table, who) if who.position and who.is_craft else None
    speed = who.speed if velocity is None else geometry.distance(ORIGIN, velocity)
    return replace(who, position=None, cover=max(covers, key=tuple(Cover).index), speed=speed)
