"""Grenades and mines under the hit-point rules: one throw, and one damage roll for each zone."""

from combat.rules.attack import Engagement
from combat.rules.hit_points.aim import Aim
from combat.rules.hit_points.apply_damage import land
from combat.rules.hit_points.damage import DamageRoll
from combat.rules.hit_points.damage_dice import blow_on
from combat.rules.hit_points.roll_attack import dealt_by, harm_done, roll_damage, roll_to_hit
from combat.rules.hit_points.to_hit import NATURAL
from combat.rules.log_lines import Line, Private, Who
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll
from combat.rules.situation import in_the_blast


def detonate(scene: Scene, engagement: Engagement, aimed: Aim | None) -> None:
    """A mine is not aimed."""
    missed, critical = _throw(scene, engagement, aimed)
    rolls: dict[tuple[int, DamageRoll], tuple[int, str]] = {}
    shown: dict[tuple[int, DamageRoll], list[ShownRoll]] = {}
    for who, placed in in_the_blast(scene, engagement):
        victim, zone = scene.get(who), placed + missed
        blow = blow_on(scene, engagement, victim, zone)
        if not blow:
            scene.say(
                Who(who),
                " is not harmed by the blast",
                Private(f" (zone {zone})"),
                secret=engagement.attacker.hidden,
            )
            continue
        if (zone, blow) not in rolls:
            label = f"Zone {zone} {'damage' if victim.is_character else 'structural damage'}"
            rolls[zone, blow] = roll_damage(scene, blow, label, critical, shown.setdefault((zone, blow), []))
        damage, dice = rolls[zone, blow]
        place = len(scene.lines)
        damage = land(scene, who, blow, damage, engagement.situation.facing)
        if scene.quiet:
            continue
        parts = (Who(who), " is caught in the blast", *harm_done(scene, victim, damage, blow.stun, " for "))
        dealt = dealt_by(engagement.attacker, shown[zone, blow])
        scene.lines.insert(place, Line(parts, f"Zone {zone} · {dice}", rolls=dealt))


def _throw(scene: Scene, engagement: Engagement, aimed: Aim | None) -> tuple[bool, bool]:
    """Whether it missed, and whether the d20 was a natural 20."""
    thrower, name = Who(engagement.attacker.id), engagement.arm.name
    if aimed is None:
        scene.say(thrower, f" sets off a {name}")
        return False, False
    (shot,) = roll_to_hit(scene, engagement, aimed)
    missed = not aimed.to_hit.hits(shot.face, shot.bought)
    result = " wide: everyone is one zone further out" if missed else " on target"
    dice = f"d20 {shot}, needed {aimed.to_hit.needs}"
    parts, rolls = (thrower, f" throws a {name}{result}"), (shot.shown(thrower.id, aimed),)
    scene.lines.append(Line(parts, dice, (" · ".join(aimed.working),), rolls=rolls))
    return missed, shot.face == NATURAL
