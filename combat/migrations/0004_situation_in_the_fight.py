"""Ranges, arcs, targets and weapons that the panel remembered become part of each fight."""

import zlib

import msgspec
from django.db import migrations

from combat.migrations._panel_notes import fold_into

# Undo and redo left the notes alone, so the steps within easy reach get them too.
STEPS_BACK = 30


def _fold_into_snapshot(row, notes):
    state = bytes(row.get().state)
    try:
        fight = msgspec.msgpack.decode(zlib.decompress(state[1:]))
    except (zlib.error, msgspec.DecodeError):
        return  # A damaged fight must not stop the upgrade. The tracker offers the way back.
    row.update(state=state[:1] + zlib.compress(msgspec.msgpack.encode(fold_into(fight, notes))))


def move_notes(apps, schema_editor):
    database = schema_editor.connection.alias
    snapshots = apps.get_model("combat", "Snapshot").objects.using(database)
    for memory in apps.get_model("combat", "PanelMemory").objects.using(database).select_related("encounter"):
        recent = snapshots.filter(
            encounter=memory.encounter, position__gte=memory.encounter.position - STEPS_BACK
        )
        for pk in list(recent.values_list("pk", flat=True)):
            _fold_into_snapshot(snapshots.filter(pk=pk), memory.notes)
        memory.notes = {key: note for key, note in memory.notes.items() if key == "table"}
        memory.save(using=database)


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_seat_requests_and_replaced_links")]

    operations = [migrations.RunPython(move_notes, migrations.RunPython.noop)]
