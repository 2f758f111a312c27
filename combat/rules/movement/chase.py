"""A chase: everyone on the track picks a pace, rolls at most once, and moves together."""

from catalog.stats.house_rules.movement import Pace
from combat.rules.combatant import Combatant
from combat.rules.crews import is_adrift
from combat.rules.map import geometry
from combat.rules.map.course import Course
from combat.rules.map.values import DOWN_THE_TRACK, FARTHEST, Closing, Plan, Point, Track
from combat.rules.movement import moves, planning
from combat.rules.positions import readings
from combat.rules.protocol import AttackScene
from combat.rules.refusal import required
from combat.rules.scene import Scene


def the_track(scene: Scene) -> Track:
    return required(readings.track_of(scene), "No chase is under way.")


def plan_of(who: Combatant) -> Plan:
    return (who.position and who.position.plan) or Plan()


def place_of(who: Combatant) -> float:
    assert who.position is not None
    return who.position.at.x


def racers(scene: Scene) -> list[Combatant]:
    """Everyone on the track, the quarry first."""
    found = [who for who, _ in readings.tokens(scene)] if readings.track_of(scene) else []
    return sorted(found, key=lambda who: not plan_of(who).flees)


def _in_it(scene: Scene, flees: bool) -> list[Combatant]:
    """A pursuer who has been wrecked is shaken off. A quarry who has can still be caught up with."""
    side = (who for who in racers(scene) if plan_of(who).flees is flees and not scene.has_left(who))
    return [who for who in side if flees or not (who.is_structure or is_adrift(scene, who))]


def still_to_move(scene: Scene) -> list[Combatant]:
    return [who for who in racers(scene) if who.activity.moved is None and not planning.why_stuck(scene, who)]


def lead_of(scene: Scene, who: Combatant) -> int | None:
    """A quarry's over the foremost pursuer, or a pursuer's over the last quarry. Behind is negative."""
    flees = plan_of(who).flees
    others = [place_of(other) for other in _in_it(scene, not flees)]
    if not others:
        return None
    gap = place_of(who) - (max(others) if flees else min(others))
    return geometry.whole(abs(gap)) * (1 if gap > 0 else -1)


def pace_of(scene: Scene, who: Combatant, pace: Pace) -> Pace:
    """The nearest to it that lost moves have left."""
    left = planning.limits(scene, who)
    return pace if pace in left or not left else tuple(left)[-1]


def course_at(scene: Scene, who: Combatant, pace: Pace, up_to: float = FARTHEST) -> Course:
    """The roll is for the pace that was picked, even by a pursuer who then need not go so far."""
    pace, terrain, here = pace_of(scene, who, pace), the_track(scene).terrain, place_of(who)
    there = max(here, min(here + planning.limits(scene, who)[pace], up_to))
    return Course(
        mover=who.id,
        start=Point(here, 0.0),
        end=geometry.rounded(Point(there, 0.0)),
        heading=DOWN_THE_TRACK,
        pace=pace,
        terrain=terrain,
        difficulty=planning.difficulty(scene.rules, terrain, pace),
        is_secret=not (scene.map and scene.map.shown),
    )


def _course(scene: Scene, who: Combatant) -> Course:
    plan = plan_of(who)
    quarry = None if plan.flees else min(_in_it(scene, flees=True), key=place_of, default=None)
    if quarry is None or plan.closing is Closing.PASS:
        return course_at(scene, who, plan.pace)
    if plan.closing is Closing.HOLD or not who.is_craft:
        return course_at(scene, who, plan.pace, place_of(quarry) - plan.gap)
    reach = readings.reach(scene, who, quarry)
    closing = course_at(scene, who, plan.pace, place_of(quarry) - reach)
    gets_there = geometry.whole(abs(place_of(quarry) - closing.end.x)) <= geometry.whole(reach)
    return planning.ramming(scene, closing, quarry) if gets_there else closing


def run(scene: AttackScene) -> None:
    """The quarry is worked out first, since a pursuer stops at a gap behind where it ends."""
    for who in still_to_move(scene):
        if not planning.why_stuck(scene, scene.get(who.id)):  # an earlier ram may have wrecked it
            moves.make(scene, _course(scene, scene.get(who.id)))


def escaped(scene: Scene) -> list[Combatant]:
    track = the_track(scene)

    def is_away(who: Combatant) -> bool:
        lead = lead_of(scene, who)
        is_clear = track.escape_lead is not None and (lead is None or lead >= track.escape_lead)
        return is_clear or (track.finish is not None and place_of(who) >= track.finish)

    return [who for who in _in_it(scene, flees=True) if not is_adrift(scene, who) and is_away(who)]
