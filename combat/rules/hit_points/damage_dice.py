"""The damage roll of an attack in a fight against one victim. The odds and the real roll both start here."""

from msgspec.structs import replace

from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.rules import skills
from combat.rules.attack import Engagement
from combat.rules.combatant import Combatant
from combat.rules.effects import RollKind, dice_of, guarded_arcs
from combat.rules.hit_points.damage import DamageRoll, fist_blow, gun_blow, structural_blow, weapon_blow
from combat.rules.refusal import Refusal
from combat.rules.scene import Scene


def blow_on(scene: Scene, engagement: Engagement, victim: Combatant, zone: int = 1) -> DamageRoll:
    blow = _unguarded(scene, engagement, victim, zone)
    if not (victim.conditions and engagement.situation.facing in guarded_arcs(victim) and blow.roll.count):
        return blow
    # With no die left it still hits, for whatever is added to the dice.
    dice = max(0, blow.roll.count - scene.rules.stations.guard_dice_off)
    return replace(blow, roll=Roll(dice, blow.roll.sides, blow.roll.plus), is_spent=not dice)


def _unguarded(scene: Scene, engagement: Engagement, victim: Combatant, zone: int) -> DamageRoll:
    attack, arm, rules = engagement.attack, engagement.arm, scene.rules
    band, strength = engagement.band or Band.LONG, skills.strength(engagement.attacker)
    if gun := arm.gun:
        blow = gun_blow(gun.damage, arm.scale, gun.kind, victim.is_character, rules)
    else:
        assert arm.weapon is not None
        if engagement.is_stun and not victim.is_character:
            return DamageRoll(roll=Roll())
        if not victim.is_character:
            return replace(structural_blow(arm.weapon, band, zone, rules), bonus=attack.damage_modifier)
        blow = (
            fist_blow(arm.weapon, strength, rules)
            if arm.is_fists
            else weapon_blow(arm.weapon, strength, band, zone, rules)
        )
    found = engagement.modifiers(RollKind.DAMAGE, rules)
    return replace(
        blow,
        extra=dice_of(found) + engagement.control_dice(skills.control_bonus(engagement.attacker, arm.skill)),
        bonus=blow.bonus + attack.damage_modifier + sum(each.points for each in found),
        stun=blow.stun or engagement.is_stun,
        whole_helmet=blow.whole_helmet or attack.head,
        absorbable=arm.is_energy and victim.is_character,
    )


def check_can_hurt(scene: Scene, engagement: Engagement) -> None:
    if engagement.arm.is_hold or engagement.attack.aim:
        return
    if not any(blow_on(scene, engagement, scene.get(who), zone) for who, zone in engagement.zones.items()):
        target = engagement.target
        why = "it does no damage there" if target.is_character else "it does no structural damage"
        raise Refusal(f"{engagement.arm.name} cannot hurt {target.name}: {why}.", "weapon")


def critical_multiplier(scene: Scene) -> int:
    return scene.rules.damage.critical_multiplier if scene.rules.damage.criticals else 1
