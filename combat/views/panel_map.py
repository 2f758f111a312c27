"""What the attack panel says of the map, and draws on it."""

from typing import Any, NamedTuple

from catalog.stats.enums import Cover, Light, Smoke
from catalog.stats.numbers import show_number
from combat.encounter.table import Table
from combat.forms import goals
from combat.forms.attack_panel import FROM_THE_MAP, AttackPanel
from combat.rules import options
from combat.rules.attack import Engagement
from combat.rules.combatant import Combatant
from combat.rules.engagement import can_aim_at_a_point
from combat.rules.map.values import Point, Position
from combat.rules.positions import readings


class Ring(NamedTuple):
    centre: Point
    radius: float
    label: str

    @property
    def top(self) -> float:
        return self.centre.y - self.radius


def _readings(engagement: Engagement, shown: set[str]) -> list[str]:
    """Only what makes a difference to this attack."""
    now, target = engagement.situation, engagement.target
    is_mounted = any(who.is_craft or who.berth for who in (engagement.attacker, target))
    said = {
        (engagement.band or "out of range")
        if engagement.arm.is_ranged
        else "melee": not engagement.arm.is_mine,
        f"{now.arc} arc": "arc" in shown,
        f"hits its {now.facing}": "facing" in shown and target.is_craft,
        f"{now.speed_difference} km/h apart": "target_speed" in shown and is_mounted and now.speed_difference,
        "no cover" if now.cover is Cover.NONE else f"{now.cover} cover": "cover" in shown,
        f"{now.smoke.label.lower()} smoke": now.smoke is not Smoke.NONE,
        "poor light" if now.light is Light.POOR else str(now.light): now.light is not Light.GOOD,
    }
    return [text for text, applies in said.items() if applies]


def _rings(table: Table, engagement: Engagement, here: Point) -> list[Ring]:
    assert table.map is not None
    ranges = engagement.arm.ranges(table.map.in_space) if engagement.arm.is_ranged else None
    if ranges is None or (table.map.in_space and not engagement.arm.gun):
        return []
    edges = {ranges.long: "long", ranges.medium: "medium", ranges.short: "short"}
    return [Ring(here, far, f"{band} {show_number(far)}") for far, band in edges.items()]


def _drawing(table: Table, engagement: Engagement) -> dict[str, Any]:
    here, there = (readings.position_of(table, who) for who in (engagement.attacker, engagement.target))
    end = engagement.attack.aim or (there.at if there else None)
    if here is None or end is None or readings.track_of(table):
        return {}
    radii = options.zone_edges(engagement) if engagement.blast is not None else []
    pair: tuple[tuple[Combatant, Position | None], ...] = (
        (engagement.carrier, here),
        (engagement.target, there),
    )
    return {
        "start": here.at,
        "end": end,
        "middle": (here.at + end) * 0.5,
        "rings": _rings(table, engagement, here.at),
        "blast": [Ring(end, far, "") for far in radii if far],
        "craft": [position for who, position in pair if who.is_craft and position],
    }


def _zone(engagement: Engagement, zone: int) -> str:
    edges = options.zone_edges(engagement)
    far = edges[zone - 1] if zone <= len(edges) else None
    return f"zone {zone}" if far is None else f"within {show_number(far)} m"


def context(panel: AttackPanel, shown: set[str]) -> dict[str, Any]:
    """Empty unless the map knows how the pair stand."""
    table, engagement = panel.table, panel.engagement
    if not (engagement and table.map and engagement.situation.on_map):
        return {}
    far = engagement.situation.distance
    unit = "m" if not engagement.situation.in_space else "unit" if far == 1 else "units"
    caught = options.caught(table, engagement) if engagement.blast is not None else []
    return {
        "distance": "" if far is None else f"{show_number(far)} {unit}",
        "readings": ("" if far is None else ", ") + " · ".join(_readings(engagement, shown)),
        "is_changed": any(panel.values.get(name) for name in FROM_THE_MAP),
        "charge": goals.summary(table, engagement.charge) if engagement.charge else "",
        "takes_aim": can_aim_at_a_point(table, engagement.attacker, engagement.arm) and not table.map.track,
        "aim": panel.values.get("aim", "") if engagement.attack.aim else "",
        "has_blast": engagement.blast is not None,
        "caught": [
            (who.name, options.is_friendly_fire(engagement.attacker, who), _zone(engagement, zone))
            for who, zone in caught
        ],
        "drawing": _drawing(table, engagement),
    }
