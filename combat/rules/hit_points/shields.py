"""Moving and regaining shield points."""

from collections.abc import Mapping

from msgspec.structs import replace

from catalog.stats.enums import Arc
from combat.rules.combatant import Combatant
from combat.rules.crews import is_tractored
from combat.rules.hit_points.apply_damage import changes
from combat.rules.hit_points.craft import Hull
from combat.rules.hit_points.set_points import of_craft
from combat.rules.log_lines import Line, Private, Who, plural
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene


def _store(scene: Scene, craft: Combatant, hull: Hull, deed: str) -> None:
    """Players read of it only where they see the craft's points."""
    scene.put(replace(craft, harm=hull.harm))
    result = Private(changes(craft, scene.get(craft.id), scene.rules))
    scene.lines.append(Line((Who(craft.id), deed, result), about=craft.id))


def angle(scene: Scene, craft: Combatant, facings: Mapping[Arc, int]) -> None:
    hull, placed = of_craft(scene, craft), {arc: facings.get(arc, 0) for arc in Arc}
    if not hull.has_facings:
        raise Refusal(f"{craft.name}'s shields are one pool under these house rules.")
    if sum(placed.values()) != hull.shields or min(placed.values()) < 0:
        raise Refusal(f"The facings add up to {sum(placed.values())}; they must share {hull.shields}.")
    _store(scene, craft, hull.with_facings(placed), " angles its shields")


def use_backup(scene: Scene, craft: Combatant) -> None:
    hull = of_craft(scene, craft)
    if hull.harm.generator_blown:
        raise Refusal(f"{craft.name}'s shield generator is blown. Repair it first.")
    if hull.is_down or not hull.most_shields:
        raise Refusal(f"{craft.name} has no working shields.")
    moved = min(hull.backup, hull.most_shields - hull.shields)
    if not moved:
        raise Refusal("The shields are full." if hull.backup else f"{craft.name} has no backup points left.")
    hull = hull.with_harm(replace(hull.harm, backup_used=hull.most_backup - hull.backup + moved))
    _store(scene, craft, hull.with_shields(hull.shields + moved), " brings up backup shields")


def jump(scene: Scene, craft: Combatant, light_years: int) -> None:
    """The shields fill first, and then the backup. With a blown generator it jumps, and regains nothing."""
    hull, rules = of_craft(scene, craft), scene.rules.craft
    if hull.is_down or not hull.most_shields:
        raise Refusal(f"{craft.name} has no working shields.")
    if is_tractored(scene, craft):
        raise Refusal(f"{craft.name} cannot jump while a tractor beam holds it. Break free first.")
    deed = f" jumps {plural(light_years, 'light-year')}"
    if hull.harm.generator_blown:
        _store(scene, craft, hull, f"{deed}, but its blown generator regains no shields")
        return
    gained = light_years // rules.recharge_light_years * rules.recharge_points
    spare = max(0, gained - (hull.most_shields - hull.shields))
    hull = hull.with_harm(replace(hull.harm, backup_used=max(0, hull.most_backup - hull.backup - spare)))
    _store(scene, craft, hull.with_shields(hull.shields + gained), deed)


def repair_generator(scene: Scene, craft: Combatant) -> None:
    hull = of_craft(scene, craft)
    if not hull.harm.generator_blown:
        raise Refusal(f"{craft.name}'s shield generator is not blown.")
    repaired = hull.with_harm(replace(hull.harm, generator_blown=False))
    _store(scene, craft, repaired, "'s shield generator is repaired")
