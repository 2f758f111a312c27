"""The number needed for one attack in a fight: finds the figures that `to_hit` takes."""

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.craft import CraftSpec, StructureSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Arc, Scale
from catalog.stats.skills import parent_of
from catalog.stats.value import Value
from combat.rules import skills as abilities
from combat.rules.combatant import Combatant
from combat.rules.engagement import Engagement, cover_of, scale_of
from combat.rules.hit_points.to_hit import Circumstances, ToHit, defence_by_length, to_hit
from combat.rules.log_lines import signed
from combat.rules.scene import Scene
from combat.rules.weapons import Arm


class Aim(Value, frozen=True):
    to_hit: ToHit
    working: tuple[str, ...]


def aim(scene: Scene, engagement: Engagement, target: Combatant) -> Aim:
    if target.id == engagement.target.id and engagement.attack.target_speed:
        # Firing will note the speed, and the odds must be those of the roll.
        target = replace(target, parked=False)
    skill, skill_notes = _skill(scene, engagement)
    defence_notes: list[str]
    if engagement.arm.is_explosive:
        name, defence, defence_notes = "a throw's", scene.rules.to_hit.throw_defence, []
        given = Circumstances(smoke=scene.smoke, light=scene.light, others=_own_points(engagement))
    else:
        name, defence, defence_notes = _defence(scene, target, engagement.arm)
        given = _circumstances(scene, engagement, target)
    result = to_hit(skill, defence, engagement.range_band, given, scene.rules)
    where = "in melee" if engagement.arm.is_melee else f"at {engagement.band}"
    table = f"{skill}{_bracket(skill_notes)} against {name} {defence}{_bracket(defence_notes)} {where}"
    modifiers = (f"{label} {signed(points)}" for label, points in result.modifiers)
    return Aim(result, (f"{table}: {result.table}", *modifiers))


def _bracket(notes: list[str]) -> str:
    return f" ({', '.join(notes)})" if notes else ""


def _force_note(who: Combatant) -> list[str]:
    return ["Force Point"] if who.activity.force_point else []


def _skill(scene: Scene, engagement: Engagement) -> tuple[DieCode, list[str]]:
    attacker, arm = engagement.attacker, engagement.arm
    code = abilities.skill(attacker, arm.skill, scene.rules, engagement.used_with)
    notes = _force_note(attacker)
    if parent_of(arm.skill) == abilities.LIGHTSABRE and abilities.in_lightsabre_combat(attacker):
        notes.append("with Sense")
    for effect in engagement.effects:
        if effect.attack_dice:
            code += effect.attack_dice
            notes.append(f"{effect.name} {effect.attack_dice.signed()}")
    return max(code, NO_DICE), notes


def _defence(scene: Scene, target: Combatant, arm: Arm) -> tuple[str, DieCode, list[str]]:
    effects = abilities.defending_effects(scene, target)
    name, code, notes = _plain_defence(scene, target, arm)
    if fixed := abilities.fixed_defence(effects):
        lowest, why = fixed
        return why, min(lowest, code), []
    notes += [f"{effect.name} {effect.defence_dice.signed()}" for effect in effects if effect.defence_dice]
    return name, max(sum((effect.defence_dice for effect in effects), code), NO_DICE), notes


def _plain_defence(scene: Scene, target: Combatant, arm: Arm) -> tuple[str, DieCode, list[str]]:
    sheet = target.sheet
    if isinstance(sheet, CraftSpec) and sheet.scale.for_points is not Scale.CAPITAL:
        if abilities.is_adrift(scene, target):
            return "a sitting target's", scene.rules.general.parked_defence, []
        return "Piloting", abilities.piloting(scene, target), _force_note(abilities.driver(scene, target))
    if isinstance(sheet, CraftSpec | StructureSpec):
        return "its length's", defence_by_length(sheet.length, scene.rules), []
    skills = ["dodge"]
    if arm.is_melee:
        skills.append("brawling parry" if arm.is_fists else "melee parry")
    if arm.weapon and abilities.in_lightsabre_combat(target):
        skills.append(abilities.LIGHTSABRE)
    codes = {name: abilities.skill(target, name, scene.rules) for name in skills}
    best = max(codes, key=codes.__getitem__)
    return best.title(), codes[best], _force_note(target)


def speed_of(scene: Scene, who: Combatant, typed: int | None) -> int | None:
    """None is a craft that is moving, at no stated speed."""
    if typed is not None:
        return typed
    craft = scene.craft_of(who)
    return 0 if craft is None or craft.parked or scene.rule_set.is_down(craft) else craft.speed


def _speed_difference(scene: Scene, engagement: Engagement, target: Combatant, theirs: int | None) -> int:
    ride, own = scene.craft_of(target), scene.craft_of(engagement.attacker)
    if ride and own and ride.id == own.id:
        return 0
    return abs((speed_of(scene, engagement.attacker, engagement.attack.own_speed) or 0) - (theirs or 0))


def _circumstances(scene: Scene, engagement: Engagement, target: Combatant) -> Circumstances:
    attack, gun = engagement.attack, engagement.arm.gun
    speed = speed_of(scene, target, attack.target_speed if target.id == engagement.target.id else None)
    craft = target.sheet if isinstance(target.sheet, CraftSpec) else None
    moving = craft if craft and speed != 0 and not abilities.is_adrift(scene, target) else None
    jamming = sum((effect.fire_control for effect in engagement.effects), NO_DICE)
    theirs = abilities.defending_effects(scene, target)
    return Circumstances(
        attacker=engagement.arm.scale,
        target=Scale.WALKER if target.is_structure else scale_of(target),
        speed=_speed_difference(scene, engagement, target, speed),
        manoeuvrability=moving.manoeuvrability if moving else NO_DICE,
        fire_control=gun.fire_control + jamming if gun else NO_DICE,
        profile=craft is not None and attack.facing in (Arc.FRONT, Arc.REAR),
        cover=cover_of(scene, engagement, target),
        smoke=scene.smoke,
        light=scene.light,
        others=(*_own_points(engagement), *_their_points(theirs)),
    )


def _own_points(engagement: Engagement) -> tuple[tuple[str, int], ...]:
    named = ((effect.name, effect.attack_points) for effect in engagement.effects)
    return (*named, ("GM's modifier", engagement.attack.modifier))


def _their_points(effects: list[ConditionSpec]) -> tuple[tuple[str, int], ...]:
    return tuple((f"target {effect.name}", -effect.defence_points) for effect in effects)
