"""Commands that wait for the table: for a real die, or for the GM to approve a player's attack."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.encounter import storage
from combat.encounter.command import Command
from combat.encounter.commands.attacks import Fire
from combat.encounter.table import Table
from combat.models import Encounter, Pending, Seat
from combat.rules.dice import AUTO, YES, Question, Rescue
from combat.rules.point_dice import Spent
from combat.rules.refusal import Refusal
from combat.services import fights, history, last_roll
from combat.services.damage import Damaged
from combat.services.fights import TableDice
from combat.services.outcomes import Outcome, Repeat


class UnfinishedRoll(Refusal):
    pass


def for_gm(encounter: Encounter) -> Pending | None:
    """Their own, or a player's attack that has stopped to ask a hero."""
    return next((each for each in _all(encounter) if _sound(each).seat_id is None or rescue_of(each)), None)


def for_hero(encounter: Encounter, who: str) -> Pending | None:
    """The hit that this combatant is being asked about."""
    return next((each for each in _all(encounter) if (rescue := rescue_of(each)) and rescue.who == who), None)


def _all(encounter: Encounter) -> Iterable[Pending]:
    return encounter.pending.all() if fights.has_pending(encounter) else ()


def rescue_of(waiting: Pending) -> Rescue | None:
    question = question_of(waiting)
    return question.rescue if question else None


def for_seat(encounter: Encounter, seat: Seat | None) -> Pending | None:
    waiting = encounter.pending.filter(seat=seat).first() if fights.has_pending(encounter) else None
    return waiting and _sound(waiting)


def from_players(encounter: Encounter) -> list[Pending]:
    """Without those that have stopped to ask a hero, which are the GM's to answer in the panel."""
    if not fights.has_pending(encounter):
        return []
    theirs = encounter.pending.filter(seat__isnull=False).select_related("seat__member")
    return [each for each in map(_sound, theirs) if not rescue_of(each)]


def _sound(waiting: Pending) -> Pending:
    if not fights.is_sound(waiting):
        raise Damaged(waiting.encounter)
    return waiting


def question_of(waiting: Pending) -> Question | None:
    """None while it waits for approval."""
    return storage.unpack(bytes(_sound(waiting).question), Question) if waiting.question else None


def command_of(waiting: Pending) -> Command:
    return storage.unpack_command(bytes(waiting.command))


def _take(encounter: Encounter, pending_id: int) -> tuple[Pending, TableDice]:
    waiting = encounter.pending.filter(pk=pending_id).first()
    if waiting is None:
        raise Refusal("That has already been rolled or cancelled.")
    _sound(waiting).delete()
    return waiting, storage.unpack(bytes(waiting.table_dice), TableDice)


def answer(
    encounter: Encounter, pending_id: int, text: str, key: str | None, roll_the_rest: bool = False
) -> Outcome:
    """Gives a pending command its roll. No text leaves that roll to the app."""
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        waiting, rolled = _take(encounter, pending_id)
        question = question_of(waiting)
        if question is None:
            raise Refusal("That is still waiting for the GM's approval.")
        rolled = _answered(rolled, question, text.strip() or AUTO)
        rolled = replace(rolled, asked=frozenset()) if roll_the_rest else rolled
        if rolled.adds_to:
            return last_roll.attempt(encounter, command_of(waiting), rolled)
        return fights.attempt(encounter, command_of(waiting), rolled, waiting.seat)


def _answered(rolled: TableDice, question: Question, text: str) -> TableDice:
    """An answer about a Character Point goes with its roll, so it can never spend someone else's."""
    if not question.roll:
        given = (*rolled.answers.get(question.purpose, ()), text)
        return replace(rolled, answers={**rolled.answers, question.purpose: given})
    spent = rolled.spent.get(question.roll, Spent())
    if question.dice:
        spent = spent.with_die(text)
    else:
        spent = spent.with_point() if text.lower() == YES else spent.settled()
    return replace(rolled, spent={**rolled.spent, question.roll: spent})


def cancel(encounter: Encounter, pending_id: int, key: str | None = None) -> None:
    with fights.writing(encounter, key):
        fights.call_off(encounter.pending.filter(pk=pending_id))
        fights.touch(encounter)


def _begin(encounter: Encounter, command: Command, table_dice: TableDice, seat: Seat | None) -> Outcome:
    """The GM goes on using the panel while a player rolls."""
    if isinstance(command, Fire):
        command = command.begun(Table.of(history.current(encounter)))
    return fights.attempt(encounter, command, table_dice, seat)


def submit(
    encounter: Encounter, seat: Seat, command: Command, key: str | None, table_dice: TableDice, approved: bool
) -> Outcome:
    """A player's command. It replaces one that the GM has not yet seen to, but never one that is half rolled:
    that would let a player throw a bad roll away."""
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        earlier = encounter.pending.filter(seat=seat)
        if any(waiting.question for waiting in earlier):
            raise UnfinishedRoll("Finish the roll that you have started first.")
        earlier.delete()
        Seat.objects.filter(pk=seat.pk).update(notice="")
        if approved:
            return _begin(encounter, command, table_dice, seat)
        return fights.hold(encounter, command, table_dice, seat, None)


def withdraw(encounter: Encounter, seat: Seat) -> None:
    with fights.writing(encounter, None):
        encounter.pending.filter(seat=seat, question=b"").delete()


def approve(encounter: Encounter, pending_id: int, key: str | None = None) -> Outcome:
    with fights.writing(encounter, key) as is_new:
        if not is_new:
            return Repeat()
        waiting, rolled = _take(encounter, pending_id)
        return _begin(encounter, command_of(waiting), rolled, waiting.seat)
