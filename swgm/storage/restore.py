"""Replaces everything in the database with a backup's contents."""

import shutil
import tempfile
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connections

from swgm import host_errors
from swgm.host_errors import HostError
from swgm.storage import backup, files, upgrade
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
        _check_and_upgrade(draft, source)
        kept = _keep_present_data()
        if live.vendor == "sqlite":
            files.copy_sqlite(draft, Path(live.settings_dict["NAME"]))
        else:
            upgrade.bring_up_to_date()
            with files.attached(draft) as copy:
                replace_rows(Schema(copy), live)
    return kept


def _check_and_upgrade(draft: Path, source: Path) -> None:
    refusal = HostError(f"{source} is not a swgm backup, or is damaged. Nothing was changed.")
    with files.attached(draft) as copy:
        try:
            with copy.cursor() as cursor:
                whole = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            schema = Schema(copy, f"The backup {source}")
        except DatabaseError:
            raise refusal from None
        if not whole or not schema.applied:
            raise refusal
        if schema.is_behind:
            call_command("migrate", database=copy.alias, verbosity=0, skip_checks=True)


def _keep_present_data() -> Path | None:
    live = connections["default"]
    try:
        return backup.back_up("before-restore") if Schema(live).applied else None
    except Exception as error:
        if host_errors.explain(error) != host_errors.DAMAGED:
            raise
    # A damaged file can be neither backed up nor restored into, so it is moved out of the way as it is.
    live.close()
    backup.backups_folder().mkdir(exist_ok=True)
    kept = backup.backups_folder() / f"{backup.file_name('damaged')}.bad"
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live.settings_dict['NAME']}{suffix}")).exists():
            shutil.move(part, f"{kept}{suffix}")
    return kept
