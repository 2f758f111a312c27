"""Ranges, arcs, targets and weapons that the panel remembered become part of each fight as it now stands."""

import zlib

import msgspec
from django.db import migrations

from combat.migrations._panel_notes import fold_into


def move_notes(apps, schema_editor):
    database = schema_editor.connection.alias
    snapshots = apps.get_model("combat", "Snapshot").objects.using(database)
    for memory in apps.get_model("combat", "PanelMemory").objects.using(database).select_related("encounter"):
        current = snapshots.filter(encounter=memory.encounter, position=memory.encounter.position)
        for state in map(bytes, current.values_list("state", flat=True)):
            try:
                fight = msgspec.msgpack.decode(zlib.decompress(state[1:]))
            except (zlib.error, msgspec.DecodeError):
                continue  # A damaged fight must not stop the upgrade. The tracker offers the way back.
            moved = msgspec.msgpack.encode(fold_into(fight, memory.notes))
            current.update(state=state[:1] + zlib.compress(moved))
        memory.notes = {key: note for key, note in memory.notes.items() if key == "table"}
        memory.save(using=database)


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_seat_requests_and_replaced_links")]

    operations = [migrations.RunPython(move_notes, migrations.RunPython.noop)]
