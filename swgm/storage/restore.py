"""Replaces everything in the database with a backup's contents."""

import shutil
import tempfile
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connections

from swgm.host_errors import HostError
from swgm.storage import backup, files, lock, upgrade, wal
from swgm.storage.copy_tables import replace_rows
from swgm.storage.schema import Schema


def restore(source: Path) -> Path | None:
    """Returns where what was there before has been kept, if there was anything."""
    if not source.is_file():
        raise HostError(f"There is no file {source}. Run `swgm restore` alone to list the backups.")
    live = connections["default"]
    with tempfile.TemporaryDirectory() as scratch:
        # Checked and upgraded as a copy, so that a bad backup changes neither itself nor the database.
        draft = Path(scratch) / "draft"
        shutil.copyfile(source, draft)
        if (recent := Path(f"{source}-wal")).exists():
            shutil.copyfile(recent, f"{draft}-wal")
        if wal.is_stale(draft):
            Path(f"{draft}-wal").unlink()
        _check_and_upgrade(draft, source)
        kept = _keep_present_data()
        if database := files.live_path():
            files.copy_sqlite(draft, database)
        else:
            upgrade.bring_up_to_date()
            with files.attached(draft) as copy:
                replace_rows(Schema(copy), live)
    return kept


def _check_and_upgrade(draft: Path, source: Path) -> None:
    refusal = HostError(f"{source} is not a swgm backup, or is damaged. Nothing was changed.")
    if not files.is_sound(draft):
        raise refusal
    with files.attached(draft) as copy:
        try:
            schema = Schema(copy, f"The backup {source}")
        except DatabaseError:
            raise refusal from None
        if not schema.applied:
            raise refusal
        if schema.is_behind:
            call_command("migrate", database=copy.alias, verbosity=0, skip_checks=True)


def _keep_present_data() -> Path | None:
    try:
        backup.require_sound_database()
    except backup.Damaged:
        return _move_aside()
    return backup.back_up("before-restore") if Schema(connections["default"]).applied else None


def _move_aside() -> Path | None:
    """A damaged file can be neither backed up nor restored into, so it is kept as it is."""
    database = files.live_path()
    if not database or not database.exists():
        return None
    connections["default"].close()
    # A server would go on writing to the file that was moved.
    with lock.no_other_server():
        kept = backup.place_for_damaged()
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
    return kept
