"""A hazard under the hit-point rules: plain d6s, rolled once for all whom it catches."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalog.stats.craft import GunKind
from catalog.stats.house_rules import HouseRules
from catalog.stats.rolls import Roll
from combat.rules.combatant import Combatant, scale_of
from combat.rules.dice import Purpose, Rolled
from combat.rules.hazard import Hazard, HazardKind
from combat.rules.hit_points.apply_damage import land
from combat.rules.hit_points.damage import DamageRoll, gun_blow
from combat.rules.hit_points.roll_attack import harm_done, shown_damage
from combat.rules.log_lines import Line, Who
from combat.rules.scene import Scene


def _damage_to(victim: Combatant, hazard: Hazard, rules: HouseRules) -> DamageRoll:
    if hazard.scale:
        blow = gun_blow(hazard.damage, hazard.scale, GunKind.ENERGY, victim.is_character, rules)
    else:
        multiplier = rules.damage.multiplier[scale_of(victim).for_points] if victim.is_craft else 1
        blow = DamageRoll(roll=Roll.of_code(hazard.damage), multiplier=multiplier)
    is_physical = hazard.kind is HazardKind.PHYSICAL
    return replace(
        blow,
        stun=hazard.kind is HazardKind.STUN,
        non_energy=is_physical,
        direct=hazard.direct,
        absorbable=not is_physical,
    )


def set_off(scene: Scene, hazard: Hazard, victims: Sequence[Combatant]) -> None:
    rolls: dict[Roll, Rolled] = {}
    for chosen in victims:
        # A craft that has just blown up has taken its crew with it.
        victim = scene.get(chosen.id)
        blow = _damage_to(victim, hazard, scene.rules)
        if blow.stun and not victim.is_character:
            hazard.spares(scene, victim)
            continue
        if blow.roll not in rolls:
            rolls[blow.roll] = scene.dice.roll(blow.roll, hazard.roll_label, Purpose.DAMAGE)
        _hit(scene, hazard, victim, blow, rolls[blow.roll])


def _hit(scene: Scene, hazard: Hazard, victim: Combatant, blow: DamageRoll, rolled: Rolled) -> None:
    place = len(scene.lines)
    damage = land(scene, victim.id, blow, blow.damage(rolled.total))
    parts = (Who(victim.id), hazard.hits, *harm_done(scene, victim, damage, blow.stun, " for "))
    times = f", \N{MULTIPLICATION SIGN}{blow.multiplier}" if blow.multiplier != 1 else ""
    scene.lines.insert(place, Line(parts, f"{rolled}{times}", rolls=(shown_damage(blow, rolled),)))
