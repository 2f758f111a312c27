"""A backup is one SQLite file, whichever database is in use, so it is also the way between the two."""

import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from swgm.storage import files
from swgm.storage.copy_tables import replace_rows
from swgm.storage.schema import Schema


def backups_folder() -> Path:
    return Path(settings.SWGM_DATA_DIR) / "backups"


def file_name(reason: str) -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}.sqlite3"


def saved_backups(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(backups_folder().glob(f"*-{reason}.sqlite3"))


def back_up(reason: str, folder: Path | None = None) -> Path:
    backups_folder().mkdir(exist_ok=True)
    target = (folder or backups_folder()) / file_name(reason)
    # Two in one second: restoring a backup that the last restore made, say.
    while target.exists():
        time.sleep(0.1)
        target = target.with_name(file_name(reason))
    back_up_to(target)
    return target


def back_up_to(target: Path) -> None:
    """The file appears only once it is whole."""
    live = connections["default"]
    with tempfile.TemporaryDirectory(prefix=".swgm-", dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        # It holds password hashes and player links.
        draft.touch(0o600)
        if live.vendor == "sqlite":
            files.copy_sqlite(Path(live.settings_dict["NAME"]), draft)
            files.make_self_contained(draft)
        else:
            with files.attached(draft) as copy, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                schema = Schema(live)
                Schema(copy).migrate_like(schema)
                replace_rows(schema, copy)
        draft.replace(target)
