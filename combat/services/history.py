"""Reading a fight and its log."""

from typing import NamedTuple

from combat.encounter import storage
from combat.encounter.events import Event, Span
from combat.encounter.state import Fight
from combat.models import Encounter
from combat.services import snapshot_cache
from combat.services.queries import rows

PUBLIC_LINES = 8


class UndoLabel(NamedTuple):
    label: str
    undo_reveals: str
    redo_reveals: str


def current(encounter: Encounter) -> Fight:
    """Also brings the encounter's pointer up to date: one query reads both, so they always agree."""
    [(state, encounter.position, encounter.top, encounter.revision)] = rows(
        "SELECT state, e.position, top, revision FROM combat_encounter e"
        " JOIN combat_snapshot s ON s.encounter_id = e.id AND s.position = e.position WHERE e.id = %s",
        encounter.pk,
    )
    return snapshot_cache.unpack(encounter.pk, bytes(state))


def at(encounter: Encounter, position: int) -> Fight:
    [(state,)] = rows(
        "SELECT state FROM combat_snapshot WHERE encounter_id = %s AND position = %s", encounter.pk, position
    )
    return snapshot_cache.unpack(encounter.pk, bytes(state))


def neighbours(encounter: Encounter) -> tuple[UndoLabel | None, UndoLabel | None]:
    """What undo would take back, and what redo would do again."""
    positions = (encounter.position, encounter.position + 1)
    found = rows(
        "SELECT position, label, undo_reveals, redo_reveals FROM combat_logentry"
        " WHERE encounter_id = %s AND position IN (%s, %s)",
        encounter.pk,
        *positions,
    )
    entries = {position: UndoLabel(*entry) for position, *entry in found}
    return entries.get(positions[0]), entries.get(positions[1])


def recent(encounter: Encounter, most: int | None, public: bool = False) -> list[tuple[int, bytes]]:
    """Each entry's position and packed events, newest first."""
    found = rows(
        "SELECT position, events FROM combat_logentry WHERE encounter_id = %s AND position <= %s"
        f" AND {'is_public' if public else 'has_events'} ORDER BY position DESC LIMIT %s",
        encounter.pk,
        encounter.position,
        encounter.position + 1 if most is None else most,
    )
    return [(position, bytes(events)) for position, events in found]


def every_event(encounter: Encounter) -> list[Event]:
    """Oldest first."""
    encounter.refresh_from_db(fields=["position"])
    return [event for _, blob in reversed(recent(encounter, None)) for event in storage.unpack_events(blob)]


def public_lines(encounter: Encounter) -> list[tuple[Span, ...]]:
    """The latest that players may read, newest first."""
    blobs = (blob for _, blob in recent(encounter, PUBLIC_LINES, public=True))
    lines = [event.public for blob in blobs for event in storage.unpack_events(blob) if event.public]
    return lines[:PUBLIC_LINES]
