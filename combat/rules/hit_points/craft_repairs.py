"""Repairing a craft's struct and its shield generator."""

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from combat.rules.combatant import Combatant, scale_of
from combat.rules.dice import Purpose
from combat.rules.hit_points.craft import Hull
from combat.rules.mending import Repair
from combat.rules.scene import Scene

STRUCT, GENERATOR = "struct", "generator"
THIRDS = 3


def needed(scene: Scene, craft: Combatant, in_a_fight: bool) -> list[Repair]:
    """A wreck is past an engineer."""
    hull, rules = Hull.of(craft, scene.rules), scene.rules.stations
    found = {
        Repair(STRUCT, "the hull", rules.struct): hull.struct < hull.most,
        Repair(GENERATOR, "the shield generator", rules.generator): hull.harm.generator_blown,
    }
    return [] if hull.is_down else [repair for repair, is_needed in found.items() if is_needed]


def mend(scene: Scene, craft: Combatant, key: str) -> list[str]:
    hull = Hull.of(craft, scene.rules)
    if key == GENERATOR:
        scene.put(replace(craft, harm=replace(hull.harm, generator_blown=False)))
        return []
    times = scene.rules.damage.multiplier[scale_of(craft).for_points]
    rolled = scene.dice.roll(scene.rules.stations.struct_restored, "Struct restored", Purpose.CHECK)
    after = hull.with_struct(hull.struct + max(0, rolled.total) * times)
    scene.put(replace(craft, harm=after.harm))
    return [f"{rolled}, \N{MULTIPLICATION SIGN}{times}: {after.changes_since(hull)}"]


def overnight(scene: Scene, craft: Combatant) -> None:
    hull = Hull.of(craft, scene.rules)
    if not (hull.is_down or hull.harm.generator_blown):
        scene.put(replace(craft, harm=replace(hull.harm, drained=0, facings={}, backup_used=0)))


def added_to_astrogation(scene: Scene, craft: Combatant) -> int:
    hull, rules = Hull.of(craft, scene.rules), scene.rules.stations
    if hull.struct * THIRDS < hull.most * rules.heavy_under:
        return rules.heavily_damaged
    return rules.lightly_damaged if hull.struct * THIRDS < hull.most * rules.light_under else 0


def can_jump(craft: Combatant) -> bool:
    """No hit breaks the hyperdrive under these rules."""
    return True


def shields_left(scene: Scene, craft: Combatant) -> bool:
    hull = Hull.of(craft, scene.rules)
    return bool(hull.most_shields) and not hull.harm.generator_blown


def dice_to_split(scene: Scene, craft: Combatant) -> DieCode | None:
    return None
