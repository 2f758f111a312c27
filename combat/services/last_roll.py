"""Adding a Character Point to the last roll.

The step's command runs again on the fight that it began with, with its dice kept. What comes of that is a new
step, so an undo takes back the point and leaves the roll.
"""

from contextlib import suppress

from msgspec.structs import replace

from combat.encounter import added_points, storage
from combat.encounter.command import Command, Step, apply
from combat.encounter.state import Fight
from combat.models import Encounter
from combat.rules.dice import RollNeeded
from combat.rules.point_dice import PointDice, SeenRoll, Spent
from combat.rules.refusal import Refusal, required
from combat.services import damage, fights, history, party_sync, queries
from combat.services.fights import Replay, TableDice
from combat.services.outcomes import Done, Outcome, Repeat, Waiting

NOTHING_TO_ADD_TO = "The last step has no roll that a Character Point could be added to."


def _replay(encounter: Encounter) -> Replay | None:
    """None once the fight has been put on show or taken off: what was rolled off show stays private."""
    if blob := queries.replay(encounter.pk, encounter.position):
        with suppress(*damage.UNREADABLE):
            replay = storage.unpack(blob, Replay)
            return replay if replay.is_off_show == fights.is_off_show(encounter) else None
    return None


def open_rolls(encounter: Encounter) -> tuple[SeenRoll, ...]:
    """Those that a point can be added to now, the likeliest first."""
    replay = _replay(encounter)
    return replay.rolls if replay and not _is_mid_roll(encounter) else ()


def _is_mid_roll(encounter: Encounter) -> bool:
    return fights.has_pending(encounter) and encounter.pending.filter(seat=None).exists()


def add_point(encounter: Encounter, roll: str, revision: int, key: str | None = None) -> Outcome:
    """`roll` is the name of one of `open_rolls`, and `revision` is what the GM was looking at."""
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        if revision != encounter.revision:
            raise Refusal("The fight had changed on another screen. Look again before you add a point.")
        if _is_mid_roll(encounter):
            raise Refusal("Finish the roll that is waiting first.")
        replay = required(_replay(encounter), NOTHING_TO_ADD_TO)
        if all(each.name != roll for each in replay.rolls):
            raise Refusal(NOTHING_TO_ADD_TO)
        command, _, _, dice = _as_it_was(encounter, replay)
        rolled = replay.table_dice
        spent = rolled.spent | {roll: rolled.spent.get(roll, Spent()).with_point().settled()}
        return attempt(encounter, command, replace(rolled.keeping(dice), spent=spent, adds_to=roll))


def _as_it_was(encounter: Encounter, replay: Replay) -> tuple[Command, Fight, Step, PointDice]:
    """The step's command, the fight that it began with, and what it did and rolled."""
    began = party_sync.with_current_party(encounter, history.at(encounter, replay.position))
    command, dice = storage.unpack_command(replay.command), replay.table_dice.point_dice()
    with suppress(RollNeeded):
        step = apply(began, command, dice)
        if all(dice.seen.get(roll.name) == roll for roll in replay.rolls):
            return command, began, step, dice
    raise Refusal("The fight has changed since that roll, so it cannot be worked out again.")


def attempt(encounter: Encounter, command: Command, table_dice: TableDice) -> Done | Waiting:
    """For dice that add to the last roll. Call it inside `writing`."""
    replay = required(_replay(encounter), NOTHING_TO_ADD_TO)
    _, began, was, dice_before = _as_it_was(encounter, replay)
    dice, name = table_dice.point_dice(), table_dice.adds_to
    try:
        again = apply(began, command, dice)
    except RollNeeded as pause:
        return fights.hold(encounter, command, table_dice, None, pause.question)
    now = history.at(encounter, encounter.position)
    step = added_points.as_step(now, was, again, dice_before.seen[name], dice.seen[name])
    return fights.conclude(
        encounter, now, step, fights.replay_of(encounter, replay.position, command, table_dice, dice, step)
    )
