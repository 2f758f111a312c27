"""Lands damage on a combatant in a fight, with all that follows from it."""

from msgspec.structs import replace

from catalog.stats.enums import Arc
from catalog.stats.house_rules import HouseRules
from combat.rules.combatant import Combatant
from combat.rules.effects import resists_stun
from combat.rules.force import upkeep
from combat.rules.hit_points import wards, wrecks
from combat.rules.hit_points.character_points import soften
from combat.rules.hit_points.characters import Body
from combat.rules.hit_points.craft import Hull
from combat.rules.hit_points.damage import D100, DamageRoll
from combat.rules.log_lines import Private, Who, fall
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll


def points_of(who: Combatant, rules: HouseRules) -> Body | Hull:
    return Body.of(who, rules) if who.is_character else Hull.of(who, rules)


def changes(before: Combatant, after: Combatant, rules: HouseRules) -> str:
    """Such as ": armour 6 → 2"."""
    if before.is_character:
        text = Body.of(after, rules).changes_since(Body.of(before, rules))
    else:
        text = Hull.of(after, rules).changes_since(Hull.of(before, rules))
    return f": {text}" if text else ""


def land(
    scene: Scene, target: str, blow: DamageRoll, damage: int, facing: Arc | None = None, asks: bool = True
) -> int:
    """Returns the damage that counted, after Character Points and any halving."""
    who = scene.get(target)
    if who.is_character:
        before = Body.of(who, scene.rules)
        damage = wards.past_wards(scene, who, blow, damage) if who.conditions else damage
        damage = soften(
            scene, scene.get(target), damage, lambda left: wards.struck(who, before, blow, left)[0], asks
        )
        body, counted = wards.struck(who, before, blow, damage)
        settle(scene, scene.get(target), body)
        if counted and (before.is_down or (blow.stun and resists_stun(who))):
            upkeep.shake(scene, scene.get(target))
        return counted
    if damage:
        wrecks.hit_again(scene, who)
        who = scene.get(target)
        settle(scene, who, Hull.of(who, scene.rules).struck(damage, facing))
    return damage


def settle(scene: Scene, who: Combatant, after: Body | Hull) -> None:
    """Stores the new points, and plays out falling shields and falling down."""
    if isinstance(after, Hull):
        _settle_hull(scene, who, after)
        return
    scene.put(replace(who, harm=after.harm))
    if after.is_down and not scene.quiet:
        word = after.health().word
        if word != Body.of(who, scene.rules).health().word:
            scene.say(Who(who.id), fall(word.lower(), " is "))
    if who.conditions or who.begun:
        before = Body.of(who, scene.rules)
        if after.hp < before.hp or (after.is_down and not before.is_down):
            upkeep.shake(scene, scene.get(who.id))


def _settle_hull(scene: Scene, who: Combatant, after: Hull) -> None:
    before = Hull.of(who, scene.rules)
    if before.shields and not after.shields:
        after = _shields_fall(scene, who, after)
    who = replace(who, harm=after.harm)
    scene.put(who)
    if after.is_down and not before.is_down:
        wrecks.wreck(scene, who)


def _shields_fall(scene: Scene, who: Combatant, hull: Hull) -> Hull:
    rolled = scene.dice.roll(D100, f"{who.name}: shield generator")
    chance = scene.rules.craft.generator_chance
    blown = rolled.total <= chance
    result = Private(", and the generator blows" if blown else "", who.id)
    scene.say(
        Who(who.id),
        " loses its shields",
        result,
        dice=f"Generator, d100: {rolled.total}; blows on {chance} or less",
        rolls=(shown_roll("Generator", rolled),),
    )
    return hull.with_harm(replace(hull.harm, generator_blown=hull.harm.generator_blown or blown))
