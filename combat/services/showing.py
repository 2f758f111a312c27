"""Putting a fight on show and taking it off, so that nothing done off show ever reaches players.

An action off show has no public lines, and its snapshot is private. A private snapshot is never on show:
showing it closes the gaps in its numbers and makes it public, and an undo or redo that comes to one takes the
fight off show. Call all of this under the campaign's lock.
"""

from contextlib import suppress

from django.db.models import F
from msgspec.structs import replace

from combat.encounter import events, numbering, storage
from combat.encounter.command import Step
from combat.encounter.events import Event
from combat.encounter.state import Fight
from combat.models import Campaign, Encounter, TakenOffShow
from combat.services import damage, history, queries


def is_shown(encounter: Encounter) -> bool:
    return encounter.campaign.shown_id == encounter.pk


def show(campaign: Campaign, encounter: Encounter | None) -> None:
    if encounter:
        with suppress(damage.Damaged):
            _make_public(encounter)
    _choose(campaign, encounter)


def _choose(campaign: Campaign, encounter: Encounter | None) -> None:
    """No later redo overrules this choice."""
    undone = TakenOffShow.objects.filter(encounter__campaign=campaign)
    if encounter:
        undone.filter(encounter=encounter).delete()
    undone.update(position=None)
    _put(campaign, encounter)


def _put(campaign: Campaign, encounter: Encounter | None) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(shown=encounter)
    campaign.shown = encounter


def off_show(step: Step) -> Step:
    return replace(step, events=events.withheld(step.events))


def start(encounter: Encounter, step: Step) -> Step:
    """For a start that will show the fight, before it is recorded. Undoing it takes the fight off show."""
    seen = _renumbered(encounter, step.fight)
    encounter.snapshots.filter(position=encounter.position).update(private=True)
    return Step(seen, step.label, step.events + _renamings(step.fight, seen))


def _make_public(encounter: Encounter) -> None:
    """Changes the snapshot in force, since there is nothing here for the GM to undo."""
    fight = history.current(encounter)
    if not history.is_private(encounter):
        return
    seen = _renumbered(encounter, fight)
    encounter.snapshots.filter(position=encounter.position).update(private=False, state=storage.pack(seen))
    if renamings := _renamings(fight, seen):
        _add_to_log(encounter, renamings)
        Encounter.objects.filter(pk=encounter.pk).update(revision=F("revision") + 1)
        encounter.revision += 1


def _renumbered(encounter: Encounter, fight: Fight) -> Fight:
    public = encounter.snapshots.filter(private=False, position__lte=encounter.position).order_by("-position")
    found = history.first_sound(encounter, public.values_list("position", flat=True))
    last_seen = found[1] if found else Fight(name="")
    undone = TakenOffShow.objects.filter(encounter=encounter).first()
    seen = numbering.given(last_seen) | (undone.numbers if undone else {})
    return numbering.without_gaps(fight, seen, last_seen.numbers)


def _renamings(before: Fight, after: Fight) -> tuple[Event, ...]:
    """The GM's earlier lines and notes use the old names."""
    return tuple(
        events.renaming(was.name, now.name)
        for was, now in zip(before.combatants, after.combatants, strict=True)
        if was.name != now.name
    )


def _add_to_log(encounter: Encounter, added: tuple[Event, ...]) -> None:
    entries = encounter.log.filter(position=encounter.position)
    for blob in entries.values_list("events", flat=True):
        with suppress(*damage.UNREADABLE):
            entries.update(events=storage.pack(storage.unpack_events(bytes(blob)) + added), has_events=True)


def before_move(encounter: Encounter, position: int, fight: Fight) -> None:
    """An undo or redo is about to leave `fight` for the snapshot at `position`."""
    if not is_shown(encounter):
        _move_off_show(encounter, position, fight)
    elif queries.is_private(encounter.pk, position):
        _remember(encounter, fight, position=encounter.position)
        _put(encounter.campaign, None)


def _move_off_show(encounter: Encounter, position: int, fight: Fight) -> None:
    if TakenOffShow.objects.filter(encounter=encounter, position=position).exists():
        _choose(encounter.campaign, encounter)
    elif not history.is_private(encounter):
        _remember(encounter, fight)


def _remember(encounter: Encounter, fight: Fight, **more: int) -> None:
    """A new action would drop this snapshot, and with it the numbers that players have seen."""
    row, _ = TakenOffShow.objects.update_or_create(encounter=encounter, defaults=more)
    row.numbers |= numbering.given(fight)
    row.save()


def forget_redo(encounter: Encounter) -> None:
    TakenOffShow.objects.filter(encounter=encounter, position__gt=encounter.position).update(position=None)
