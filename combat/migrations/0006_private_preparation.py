"""Nothing stored says when a fight was shown, except that its start showed it. So all that came before the
start counts as done off show. The GM's own log stays whole."""

import zlib

import msgspec
from django.db import migrations

DAMAGED = (zlib.error, msgspec.DecodeError)  # must not stop the upgrade


class Progress(msgspec.Struct):
    round: int = 0


def opened(blob, kind):
    return msgspec.msgpack.decode(zlib.decompress(bytes(blob)[1:]), type=kind)


def last_prepared(snapshots):
    """-1 for a fight that was under way from its first snapshot."""
    last = -1
    for position, state in snapshots.order_by("position").values_list("position", "state").iterator(20):
        try:
            if opened(state, Progress).round:
                break
        except DAMAGED:
            continue
        last = position
    return last


def withhold(entry):
    entry.is_public = False
    try:
        events = opened(entry.events, list[dict])
    except DAMAGED:
        return
    private = [{name: part for name, part in event.items() if name != "public"} for event in events]
    entry.events = bytes(entry.events)[:1] + zlib.compress(msgspec.msgpack.encode(private))


def make_private(apps, schema_editor):
    fights = apps.get_model("combat", "Encounter").objects.using(schema_editor.connection.alias)
    for encounter in fights.filter(party_of=None).select_related("campaign"):
        last = last_prepared(encounter.snapshots)
        prepared = encounter.snapshots.filter(position__lte=last)
        if encounter.campaign.shown_id == encounter.pk:
            prepared = prepared.exclude(position=encounter.position)
        prepared.update(private=True)
        for entry in encounter.log.filter(position__lte=last, is_public=True):
            withhold(entry)
            entry.save(update_fields=["is_public", "events"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0005_off_show")]

    operations = [migrations.RunPython(make_private, migrations.RunPython.noop)]
