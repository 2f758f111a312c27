"""A Character Point that is added to the last roll, as a step of its own."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from combat.encounter import events
from combat.encounter.command import Step
from combat.encounter.state import Fight
from combat.rules.character_points import POINT
from combat.rules.combatant import Combatant, Side
from combat.rules.dice import Purpose
from combat.rules.log_lines import Line, Who, plural
from combat.rules.point_dice import SeenRoll
from combat.rules.refusal import required

_ROLLS = {
    Purpose.HIT: "attack",
    Purpose.DEFENCE: "defence",
    Purpose.RESIST: "resistance",
    Purpose.CHECK: "check",
}


def open_rolls(after: Fight, seen: Iterable[SeenRoll], added_to: str = "") -> tuple[SeenRoll, ...]:
    """The rolls of a step that one more point could improve. The latest comes first, or else the one that
    has just been added to."""
    found = [
        roll
        for roll in seen
        if roll.could_be_better and (who := after.find(roll.who)) and who.character_points
    ]
    found.reverse()
    return tuple(sorted(found, key=lambda roll: roll.name != added_to))


def warning(roll: SeenRoll, points: int) -> str:
    """If the rules do not allow that many points on it."""
    if roll.most is None or points <= roll.most:
        return ""
    return f"The rules allow at most {plural(roll.most, POINT)} on one {_ROLLS[roll.purpose]}."


def as_step(now: Fight, was: Step, again: Step, before: SeenRoll, after: SeenRoll) -> Step:
    """`was` and `again` are one command without the point and with it. The log gets only what differs."""
    who = required(again.fight.find(after.who), "That combatant is no longer in the fight.")
    changed = [event for event in again.events if event not in was.events]
    is_seen = who.side is Side.PARTY and any(event.public for event in changed)
    told = events.to_events(list(_lines(who, before, after, is_seen)), now, again.fight)
    known = {event.public for event in was.events}
    for event in changed:
        told += events.withheld([event]) if event.public in known else (event,)
    return Step(_with_lining_up(now, was.fight, again.fight), f"{who.name}'s {POINT}", told)


def _lines(who: Combatant, before: SeenRoll, after: SeenRoll, is_seen: bool) -> Iterator[Line]:
    if after.purpose is Purpose.RESIST:  # the hit has a line of its own for what the points did
        how = ", so the hit is worked out again"
    else:
        how = f" to the {_ROLLS[after.purpose]}: {after.total}, not {before.total}"
    yield Line((Who(who.id), f" adds a {POINT}{how}"), secret=not is_seen)
    if too_many := warning(after, after.points):
        yield Line((f"⚠ {too_many}",), secret=True)


def _with_lining_up(now: Fight, was: Fight, again: Fight) -> Fight:
    """What the GM has chosen in the attack panel since the roll is no step, and stays as it is."""
    chosen = {who.id: who.choices for who in now.combatants if who != was.find(who.id)}
    return replace(
        again,
        combatants=tuple(replace(who, choices=chosen.get(who.id, who.choices)) for who in again.combatants),
        gaps=again.gaps if now.gaps == was.gaps else now.gaps,
        bearings=again.bearings if now.bearings == was.bearings else now.bearings,
    )
