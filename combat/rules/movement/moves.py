"""Making a move: its roll, where it ends, and a ram at the end of it."""

from msgspec.structs import replace

from catalog.stats.house_rules.movement import MishapRow, Pace
from catalog.stats.numbers import show_number
from combat.rules import skills, tallies
from combat.rules.combatant import Combatant, scale_of
from combat.rules.crews import can_move, driver, is_all_out, is_surprised
from combat.rules.dice import Purpose
from combat.rules.health import Tone
from combat.rules.log_lines import Outcome, Part, Private, Who, sentence
from combat.rules.map import geometry
from combat.rules.map.course import Course
from combat.rules.map.values import ORIGIN, Place
from combat.rules.movement import mishaps
from combat.rules.movement.planning import arrived, driving
from combat.rules.pools import Pool
from combat.rules.positions import readings
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene
from combat.rules.shown_rolls import ShownRoll, shown_roll

_HOW = {
    Pace.CAUTIOUS: "",
    Pace.CRUISING: " at cruising speed",
    Pace.HIGH: " at high speed",
    Pace.ALL_OUT: " all-out",
}


def make(scene: AttackScene, course: Course, declared: int | None = None) -> None:
    """`declared` is all the actions that its driver takes this round."""
    scene.put(driving(scene, course, declared))
    roll, dice = _roll(scene, course)
    is_missed = roll is not None and course.difficulty is not None and roll.total < course.difficulty
    row = mishaps.row_of(scene, course, (course.difficulty or 0) - roll.total) if roll and is_missed else None
    made = _cut_short(course, row) if row else course
    scene.put(arrived(scene, made))
    said = [] if scene.quiet else _said(scene, made, row)
    scene.say(
        *said,
        Private(", with a complication" if roll and roll.complication else ""),
        dice=dice,
        rolls=(roll,) if roll else (),
    )
    if row:
        mishaps.suffer(scene, course, row)
    elif course.victim and roll:
        _ram(scene, course, roll.total)


def _roll(scene: Scene, course: Course) -> tuple[ShownRoll | None, str]:
    """With the working, for the log."""
    working = f"{course.pace.label} on {course.terrain.label} terrain"
    if course.needs is None:
        return None, f"{working}: no roll{'' if course.is_an_action else ', and no action'}"
    who, code, name = skills.steering_dice(scene, scene.get(course.mover))
    rolled = skills.check(scene, who, code, name, needs=course.needs)
    shown = shown_roll(sentence(name), rolled, who.id).against(course.needs, not course.is_secret)
    return shown, f"{working}: {rolled}, needed {course.needs}"


def _cut_short(course: Course, row: MishapRow) -> Course:
    if row.share == 100:
        return course
    way = course.end - course.start
    heading = geometry.heading_of(way) if geometry.length(way) else course.heading
    end = geometry.rounded(course.start + way * (row.share / 100))
    return replace(course, end=end, heading=heading, stopped_by=None, arrives=False)


def _named(scene: Scene, words: str, place: Place) -> Part:
    return words if scene.map and scene.map.shows(place) else Private(words)


def _said(scene: Scene, course: Course, row: MishapRow | None) -> list[Part]:
    assert scene.map is not None
    far = f"{show_number(course.distance)} {scene.map.unit_of(course.distance)}"
    said: list[Part] = [Who(course.mover), f" moves {far}"]
    entered = [
        place for place in readings.places_at(scene, course.end) if not geometry.contains(place, course.start)
    ]
    if entered:
        place = min(entered, key=lambda place: (place.hidden, place.width * place.height))
        said.append(_named(scene, f" to {place.name}", place))
    said.append(_HOW[course.pace])
    if course.stopped_by:
        said.append(_named(scene, f", as far as {course.stopped_by.name}", course.stopped_by))
    if row:
        tone = Tone.WARN if row.collision is None else Tone.BAD
        said.append(Outcome(", and ", mishaps.verb(row, scene.get(course.mover)), tone))
    return said


def _ram(scene: AttackScene, course: Course, total: int) -> None:
    rammer, victim = scene.get(course.mover), scene.get(course.victim)
    needs = course.ram_difficulty or 0
    if total < needs or total < _dodge(scene, victim, needs):
        scene.say(Who(rammer.id), " fails to ram ", Who(victim.id))
        return
    scene.say(Who(rammer.id), " rams ", Who(victim.id))
    dice = mishaps.collision_damage(scene, rammer, course.pace)
    with tallies.dealing(scene, rammer.id):
        mishaps.damage(scene, scene.get(victim.id), "the ram", dice, scale_of(rammer))
    mishaps.damage(scene, scene.get(rammer.id), "the crash", dice - scene.rules.movement.rammer_spared)


def _dodge(scene: AttackScene, victim: Combatant, needs: int) -> int:
    """What the rammer's roll must also meet. Where dodges are rolled, this is the round's one dodge."""
    if not can_move(scene, victim) or is_surprised(scene, victim) or is_all_out(scene, victim):
        return 0
    if (dodges := scene.rule_set.optional.dodges) is None:
        return _dodge_check(scene, victim)
    skill = dodges.best_against_shots(scene, victim)
    is_free = not dodges.cost(scene, victim) and skill in dodges.defences(scene, victim)
    if skill not in victim.activity.dodges and is_free:
        dodges.declare(scene, victim, skill, False, 0, None)
    dodge = scene.get(victim.id).activity.dodges.get(skill)
    return 0 if dodge is None else dodge.roll.total + needs * dodge.full


def _dodge_check(scene: Scene, victim: Combatant) -> int:
    helm = driver(scene, victim)
    code = (
        skills.steering_dice(scene, victim)[1]
        if victim.is_craft
        else skills.skill(victim, "dodge", scene.rules)
    )
    rolled = scene.throw(
        Pool(skills.after_wounds(scene, helm, code)), f"{victim.name}: dodge", Purpose.DEFENCE
    )
    scene.say(
        Who(victim.id), " tries to dodge", dice=str(rolled), rolls=(shown_roll("Dodge", rolled, helm.id),)
    )
    return rolled.total


def end_round(scene: Scene) -> None:
    """Whoever has not moved is now standing still, and mishaps wear off."""
    for who in [who for who in scene.combatants.values() if who.mishap or who.position]:
        position = who.position
        if position and who.activity.moved is None and position.last_move != ORIGIN:
            position = replace(position, last_move=ORIGIN)
        if position is not who.position or who.mishap:
            mishap = mishaps.after_a_round(who.mishap) if who.mishap else None
            scene.put(replace(who, position=position, mishap=mishap))
