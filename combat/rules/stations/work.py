"""Rolls for a station's job, and gives its effect. A failure changes nothing."""

from collections.abc import Mapping

from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Arc
from combat.rules import skills
from combat.rules.combatant import Combatant, Condition, Expiry, Role, TurnEdge
from combat.rules.crews import driver
from combat.rules.log_lines import Part, Private, Who, sentence, verdict
from combat.rules.protocol import AttackScene
from combat.rules.refusal import required
from combat.rules.scene import Scene
from combat.rules.shown_rolls import shown_roll
from combat.rules.stations import jobs, jump, posts
from combat.rules.stations.jobs import Job

SENSOR_LOCK = "Sensor lock"


def do(
    scene: AttackScene,
    who: Combatant,
    job: Job,
    points: int,
    actions: int | None,
    split: Mapping[Arc, DieCode] | None = None,
) -> None:
    craft = required(jobs.craft_worked(scene, who), f"{who.name} is not aboard a craft.")
    scene.put(who := jobs.working(scene, who, actions))
    if job.station is Role.NAVIGATOR:
        jump.begin(scene, who, scene.get(craft.id), job.key == jobs.HURRY, points)
        return
    skill, code = posts.skill_for(scene, who, craft, job.station)
    rolled = skills.check(scene, who, code, f"{skill}, needs {job.needs}", points, job.needs)
    scene.put(scene.get(who.id).spending_points(points))
    works, notes = rolled.total >= job.needs, list[str]()
    if works and job.station is Role.ENGINEER:
        notes = scene.rule_set.repairs.mend(scene, scene.get(craft.id), job.key)
    elif works and job.station is Role.SENSORS:
        _lock_on(scene, who, scene.get(craft.id), job.key)
    elif works:
        _raise_shields(scene, who, scene.get(craft.id), job, split)
    gain = Private(f" ({notes[0].rpartition(': ')[2]})" if notes else "", craft.id)
    dice = " · ".join([f"{sentence(skill)} {rolled}, needed {job.needs}", *notes])
    rolls = (shown_roll(sentence(skill), rolled, who.id).against(job.needs),)
    is_secret = not jump.is_known_to_players(scene, craft)
    scene.say(Who(who.id), *_deed(job), verdict(works), gain, dice=dice, secret=is_secret, rolls=rolls)


def _deed(job: Job) -> tuple[Part, ...]:
    """A target is named by its id, so that a hidden one keeps the line from players."""
    if job.station is Role.SENSORS:
        return " tries to lock on to ", Who(job.key)
    words = job.label[0].lower() + job.label[1:]
    return (f" tries to {words}" if words.startswith(("guard", "repair")) else f" tries for {words}",)


def _until_next_turn(scene: Scene, who: Combatant) -> Expiry:
    return Expiry(driver(scene, who).id, TurnEdge.START)


def _lock_on(scene: Scene, who: Combatant, craft: Combatant, target: str) -> None:
    spec = ConditionSpec(name=SENSOR_LOCK, fire_control=scene.rules.stations.lock_dice)
    scene.put(craft.with_condition(Condition(spec, _until_next_turn(scene, who), against=target)))


def _raise_shields(
    scene: AttackScene, who: Combatant, craft: Combatant, job: Job, split: Mapping[Arc, DieCode] | None
) -> None:
    """One operator guards one arc at a time."""
    if split := split or jobs.split_of(scene, craft, job):
        scene.put(replace(craft, shield_split=tuple(split.get(arc, NO_DICE) for arc in Arc)))
        return
    arc, expiry = Arc(job.key), _until_next_turn(scene, who)
    others = tuple(held for held in craft.conditions if not (held.arc and held.expiry == expiry))
    spec = ConditionSpec(name=f"{arc.label} guarded", resist_dice=scene.rules.stations.guard_dice)
    scene.put(replace(craft, conditions=others).with_condition(Condition(spec, expiry, arc=arc)))
