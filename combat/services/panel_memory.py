"""Keeping what the GM chooses in the attack panel.

The weapon, the target and the situation go into the fight. The notes hold only what is no part of it: how the
table rolls, and how the panel stood before an attack, which an undo brings back.
"""

from typing import Any

from django.db import transaction

from combat.encounter.commands.attacks import LineUp
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.models import Encounter, PanelMemory, Snapshot
from combat.rules.bounds import check_bounds
from combat.services import fights, history, locks, queries, snapshot_cache, topics

ATTACKS_KEPT = 20

Notes = dict[str, Any]


def recall(encounter: Encounter) -> Notes:
    return queries.panel_notes(encounter.pk)


def save(encounter: Encounter, notes: Notes) -> None:
    row = PanelMemory(encounter=encounter, notes=notes)
    PanelMemory.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["notes"], unique_fields=["encounter"]
    )


def asks_for_every_roll(encounter: Encounter) -> bool:
    return bool(recall(encounter).get("table", {}).get("ask_dice"))


def before_attack(notes: Notes, position: int) -> Notes:
    """The panel's values when an attack was made from this step, if they were not the usual ones."""
    values: Notes = notes.get("attacks", {}).get(str(position), {})
    return values


def with_choices(notes: Notes, table_dice: Notes, position: int, attack: Notes | None = None) -> Notes:
    attacks = {int(at): values for at, values in notes.get("attacks", {}).items() if int(at) != position}
    attacks |= {position: attack} if attack else {}
    kept = {"table": table_dice, "attacks": {str(at): attacks[at] for at in sorted(attacks)[-ATTACKS_KEPT:]}}
    return {name: note for name, note in kept.items() if note}


def forget_undone_attacks(encounter: Encounter) -> None:
    """Another action is about to take their place."""
    notes = recall(encounter) if encounter.top > encounter.position else {}
    attacks = notes.get("attacks", {})
    if (made := {at: values for at, values in attacks.items() if int(at) < encounter.position}) != attacks:
        save(encounter, notes | {"attacks": made})


@transaction.atomic
def line_up(encounter: Encounter, command: LineUp) -> Fight:
    """Changes the snapshot in force. Looking at the odds is no step for Undo to take back, and must not cost
    the GM their Redo. An undo past this step takes the choices with it."""
    locks.hold_campaign(encounter.campaign_id)
    before = history.current(encounter)
    table = Table.of(before)
    check_bounds(command)
    command.run(table)
    if (after := table.freeze()) != before:
        state = snapshot_cache.pack(encounter.pk, after)
        Snapshot.objects.filter(encounter=encounter.pk, position=encounter.position).update(state=state)
    if (after.gaps, after.bearings) != (before.gaps, before.bearings):
        fights.touch(encounter)  # so that the GM's other screens show the new range
        topics.announce(encounter.campaign_id)
    return after
