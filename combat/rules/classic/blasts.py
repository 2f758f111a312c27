"""Grenades and mines under the classic rules: one throw, and each victim resists their zone's damage."""

from combat.rules.attack import Engagement
from combat.rules.classic.aim import ClassicAim
from combat.rules.classic.apply_damage import outcome
from combat.rules.classic.damage_dice import TrackOf, hit_of
from combat.rules.classic.multiple_actions import acting
from combat.rules.classic.roll_attack import DamageApplier, complication
from combat.rules.log_lines import Line, Private, Who
from combat.rules.scene import Scene
from combat.rules.situation import in_the_blast


def detonate(scene: Scene, engagement: Engagement, aim: ClassicAim | None, track_of: TrackOf) -> None:
    """A mine has no aim."""
    missed, applier = _throw(scene, engagement, aim), DamageApplier(scene, engagement, track_of)
    for victim, placed in in_the_blast(scene, engagement):
        zone, place = placed + missed, len(scene.lines)
        landed = applier.land(victim, hit_of(engagement, scene.rules, zone), zone)
        if landed is None:
            where = Private(f" (zone {zone})")
            scene.say(Who(victim), " is not harmed by the blast", where, secret=engagement.attacker.hidden)
            continue
        parts = (Who(victim), " is caught in the blast", outcome(scene, victim, [landed.result]))
        scene.lines.insert(place, Line(parts, f"Zone {zone} · {landed.dice}", rolls=landed.rolls))


def _throw(scene: Scene, engagement: Engagement, aim: ClassicAim | None) -> bool:
    """Whether it missed."""
    thrower, name = Who(engagement.attacker.id), engagement.arm.name
    if aim is None:
        scene.put(acting(scene.get(thrower.id), 1, engagement.attack.actions))
        scene.say(thrower, f" sets off a {name}")
        return False
    (shot,) = aim.fire()
    result = " on target" if shot.hits else " wide: everyone is one zone further out"
    parts = (thrower, f" throws a {name}{result}", complication([shot]))
    if not scene.quiet:
        rolls = shot.rolls[engagement.target.id]
        scene.lines.append(Line(parts, shot.dice, (" · ".join(aim.working),), rolls=rolls))
    return not shot.hits
