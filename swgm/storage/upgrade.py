"""Makes the database ready for this release, whether it is empty, older or current."""

import contextlib
from collections.abc import Iterator

from django.core.management import call_command
from django.db import connections

from catalog import stock
from swgm.storage import backup
from swgm.storage.schema import Schema

UPGRADE_LOCK = int.from_bytes(b"swgm")


def bring_up_to_date() -> None:
    backup.require_sound_database()
    with _one_machine_at_a_time():
        schema = Schema(connections["default"])
        if schema.is_behind:
            if schema.applied:
                print(f"Upgrading. The data as it was is in {backup.back_up('before-upgrade')}", flush=True)
            call_command("migrate", verbosity=0, skip_checks=True)
        stock.add_missing()


@contextlib.contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    live = connections["default"]
    if live.vendor == "postgresql":
        with live.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
    try:
        yield
    finally:
        # The lock goes with the connection.
        live.close()
