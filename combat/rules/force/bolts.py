"""Blaster bolts that a lightsabre parries, and can then send at someone."""

from catalog.stats.gear import WeaponKind, WeaponSpec
from catalog.stats.powers import ForceSkill
from combat.rules.attack import MOST_SHOTS, Engagement
from combat.rules.combatant import Bolt, Combatant
from combat.rules.log_lines import Part, Who
from combat.rules.scene import Scene
from combat.rules.weapons import PARRIED_BOLT, Arm


def is_bolt(arm: Arm) -> bool:
    return arm.spec.kind is WeaponKind.RANGED and arm.is_energy


def can_parry(who: Combatant, arm: Arm) -> bool:
    return bool(who.conditions) and any(effect.parries_bolts for effect in who.effects) and is_bolt(arm)


def catch(scene: Scene, engagement: Engagement, who: str, actions: int = 0, most: int | None = None) -> None:
    """Keeps it until the round ends. With `most`, only so many can be sent in a round. A hidden shooter's is
    not kept, since the offer would give them away."""
    jedi, shooter, weapon = scene.get(who), scene.get(engagement.attacker.id), engagement.arm.weapon
    assert weapon is not None
    room = MOST_SHOTS if most is None else most - jedi.activity.fired.get(PARRIED_BOLT, 0)
    if scene.quiet or shooter.hidden or room <= 0:
        return
    sent = WeaponSpec(
        name=PARRIED_BOLT,
        skill=ForceSkill.CONTROL.value,
        ranges=weapon.ranges,
        rate_of_fire=most or 1,
        damage=weapon.damage,
        structural=weapon.structural,
        code=weapon.code,
    )
    bolt = Bolt(sent, shooter.id, engagement.is_stun, actions)
    scene.put(jedi.doing(bolts=(*jedi.activity.bolts, bolt)[-room:]))


def miss_parts(attacker: str, victim: str, parried: int) -> tuple[Part, ...]:
    """For an attack of which no shot has hit."""
    if not parried:
        return Who(attacker), " misses ", Who(victim)
    count, noun = ("", "bolt") if parried == 1 else (f"{parried} of ", "bolts")
    return Who(victim), f" parries {count}", Who(attacker), f"'s {noun}"


def also_parried(parried: int) -> str:
    return f" ({parried} parried)" if parried else ""
