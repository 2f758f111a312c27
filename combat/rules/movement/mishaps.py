"""What a failed move, a collision and a fall do."""

from itertools import zip_longest

from msgspec.structs import replace

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Difficulty, Scale
from catalog.stats.house_rules.movement import MishapRow, Pace
from catalog.stats.house_rules.shapes import row_for
from combat.rules.combatant import Combatant, Mishap
from combat.rules.crews import driver
from combat.rules.hazard import Hazard, HazardKind
from combat.rules.log_lines import Who, plural
from combat.rules.map.course import Course
from combat.rules.protocol import AttackScene
from combat.rules.scene import Scene

_LEVELS = tuple(Difficulty)


def row_of(scene: Scene, course: Course, missed_by: int) -> MishapRow | None:
    """With nothing to hit, a craft's collision is a spin."""
    rules, is_craft = scene.rules.movement, scene.get(course.mover).is_craft
    row = row_for(rules.craft_mishaps if is_craft else rules.character_mishaps, missed_by)
    is_open = _LEVELS.index(course.terrain) <= _LEVELS.index(rules.open_ground)
    if row and row.collision is not None and is_craft and is_open:
        return replace(row, collision=None, rounds=max(row.rounds, rules.spin_rounds))
    return row


def verb(row: MishapRow, mover: Combatant) -> str:
    if row.collision is not None:
        return "crashes"
    if row.rounds:
        return "spins" if mover.is_craft else "falls"
    return "skids" if mover.is_craft else "stumbles"


def tags(who: Combatant) -> list[str]:
    """What a mishap still does to it."""
    if who.mishap is None:
        return []
    penalties = zip(who.mishap.penalties, ("this round", "next round"), strict=False)
    said = [f"{(-dice).signed()} {when}" for dice, when in penalties if dice]
    if rounds := who.mishap.lost_rounds:
        lasts = "this round" if rounds == 1 else f"for {plural(rounds, 'round')}"
        said.insert(0, f"{'Spinning' if who.is_craft else 'No actions'} {lasts}")
    return said


def seen_tags(scene: Scene, who: Combatant) -> list[str]:
    """A hidden pilot's penalties seem to be the craft's, as those of an unnamed crew are."""
    pilot = scene.pilot(who)
    if not (pilot and pilot.hidden and pilot.mishap):
        return tags(who)
    return tags(replace(who, mishap=replace(who.mishap or Mishap(), penalties=pilot.mishap.penalties)))


def _add(scene: Scene, who: Combatant, penalties: tuple[DieCode, ...], rounds: int) -> None:
    had = who.mishap or Mishap()
    summed = tuple(old + new for old, new in zip_longest(had.penalties, penalties, fillvalue=NO_DICE))
    scene.put(replace(who, mishap=_if_any(Mishap(summed, max(had.lost_rounds, rounds)))))


def lose_rounds(scene: Scene, who: Combatant, rounds: int) -> None:
    _add(scene, who, (), rounds)


def _if_any(mishap: Mishap) -> Mishap | None:
    return mishap if mishap.lost_rounds or any(mishap.penalties) else None


def after_a_round(mishap: Mishap) -> Mishap | None:
    return _if_any(Mishap(mishap.penalties[1:], max(0, mishap.lost_rounds - 1)))


def suffer(scene: AttackScene, course: Course, row: MishapRow) -> None:
    """The penalties fall on the driver alone."""
    _add(scene, scene.get(course.mover), (), row.rounds)
    _add(scene, driver(scene, scene.get(course.mover)), (row.now, row.later), 0)
    mover = scene.get(course.mover)
    pilot = scene.pilot(mover)
    for who in (mover, pilot) if pilot and not pilot.hidden else (mover,):
        if said := ", ".join(seen_tags(scene, who)):
            scene.say(Who(who.id), f": {said[0].lower()}{said[1:]}")
    if row.collision is not None:
        damage(scene, mover, "the crash", collision_damage(scene, mover, course.pace) + row.collision)


def collision_damage(scene: Scene, mover: Combatant, pace: Pace) -> DieCode:
    rules = scene.rules.movement
    return (rules.craft_collision if mover.is_craft else rules.character_collision)[pace]


def damage(scene: AttackScene, who: Combatant, cause: str, dice: DieCode, scale: Scale | None = None) -> None:
    """At the victim's own scale, unless one is given."""
    if dice > NO_DICE:
        scene.rule_set.set_off(scene, Hazard("", cause, dice, HazardKind.PHYSICAL, scale), [who])


def fall(scene: AttackScene, who: Combatant, metres: int) -> None:
    row = row_for(scene.rules.movement.falls, metres)
    scene.say(Who(who.id), f" falls {metres:,} m" + ("" if row else ", which does no harm"))
    if row:
        damage(scene, who, "the fall", row.damage)
