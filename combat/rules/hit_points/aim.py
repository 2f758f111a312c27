"""The number needed for one attack in a fight: finds the figures that `to_hit` takes."""

from msgspec.structs import replace

from catalog.stats.craft import CraftSpec, StructureSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Arc, Scale
from catalog.stats.skills import parent_of
from catalog.stats.value import Value
from combat.rules import skills
from combat.rules.attack import Engagement
from combat.rules.combatant import Combatant, scale_of
from combat.rules.crews import defending_effects, driver, is_adrift, is_all_out
from combat.rules.effects import (
    Modifier,
    RollKind,
    dice_of,
    fixed_defence,
    manoeuvrability,
    modifiers,
    named_dice,
    named_points,
)
from combat.rules.hit_points.to_hit import Circumstances, ToHit, defence_by_length, to_hit
from combat.rules.log_lines import signed
from combat.rules.scene import Scene
from combat.rules.situation import toward
from combat.rules.weapons import Arm

_BY_LENGTH = "its length's"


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
        situation = engagement.situation
        name, defence, defence_notes = "a throw's", scene.rules.to_hit.throw_defence, []
        given = Circumstances(
            smoke=situation.smoke, light=situation.light, others=_own_points(scene, engagement)
        )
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
    code = skills.skill(attacker, arm.skill, scene.rules, engagement.used_with)
    notes = _force_note(attacker)
    if parent_of(arm.skill) == skills.LIGHTSABRE and skills.in_lightsabre_combat(attacker):
        notes.append("with Sense")
    return _modified(code, notes, engagement.modifiers(RollKind.ATTACK, scene.rules))


def _modified(code: DieCode, notes: list[str], found: list[Modifier]) -> tuple[DieCode, list[str]]:
    named = (f"{name} {dice.signed()}" for name, dice in named_dice(found))
    return max(code + dice_of(found), NO_DICE), [*notes, *named]


def _on_defence(scene: Scene, target: Combatant) -> list[Modifier]:
    return modifiers(RollKind.DEFENCE, scene.rules, driver(scene, target), target)


def _defence(scene: Scene, target: Combatant, arm: Arm) -> tuple[str, DieCode, list[str]]:
    name, code, notes = _plain_defence(scene, target, arm)
    if fixed := fixed_defence(defending_effects(scene, target)):
        lowest, why = fixed
        return why, min(lowest, code), []
    if is_all_out(scene, target) and name != _BY_LENGTH:
        return "an all-out mover's", min(scene.rules.general.parked_defence, code), []
    return name, *_modified(code, notes, _on_defence(scene, target))


def _plain_defence(scene: Scene, target: Combatant, arm: Arm) -> tuple[str, DieCode, list[str]]:
    sheet = target.sheet
    if isinstance(sheet, CraftSpec) and sheet.scale.for_points is not Scale.CAPITAL:
        if is_adrift(scene, target):
            return "a sitting target's", scene.rules.general.parked_defence, []
        return "Piloting", skills.piloting(scene, target), _force_note(driver(scene, target))
    if isinstance(sheet, CraftSpec | StructureSpec):
        return _BY_LENGTH, defence_by_length(sheet.length, scene.rules), []
    usable = ["dodge"]
    if arm.is_melee:
        usable.append("brawling parry" if arm.is_fists else "melee parry")
    if arm.weapon and skills.in_lightsabre_combat(target):
        usable.append(skills.LIGHTSABRE)
    codes = {name: skills.skill(target, name, scene.rules) for name in usable}
    best = max(codes, key=codes.__getitem__)
    return best.title(), codes[best], _force_note(target)


def _circumstances(scene: Scene, engagement: Engagement, target: Combatant) -> Circumstances:
    situation, gun = toward(scene, engagement, target), engagement.arm.gun
    is_moving = target.is_craft and situation.target_speed != 0 and not is_adrift(scene, target)
    jamming = dice_of(engagement.modifiers(RollKind.FIRE_CONTROL, scene.rules))
    theirs = ((f"target {name}", -points) for name, points in named_points(_on_defence(scene, target)))
    return Circumstances(
        attacker=engagement.arm.scale,
        target=Scale.WALKER if target.is_structure else scale_of(target),
        speed=situation.speed_difference or 0,
        manoeuvrability=manoeuvrability(target, scene.rules) if is_moving else NO_DICE,
        fire_control=gun.fire_control + jamming if gun else NO_DICE,
        profile=target.is_craft and situation.facing in (Arc.FRONT, Arc.REAR),
        cover=situation.cover,
        smoke=situation.smoke,
        light=situation.light,
        others=(*_own_points(scene, engagement), *theirs),
    )


def _own_points(scene: Scene, engagement: Engagement) -> tuple[tuple[str, int], ...]:
    named = named_points(engagement.modifiers(RollKind.ATTACK, scene.rules))
    return (*named, ("GM's modifier", engagement.attack.modifier))
