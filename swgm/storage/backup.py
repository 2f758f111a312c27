"""A backup is one SQLite file, whichever database is in use, so it is also the way between the two."""

import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from swgm.host_errors import HostError
from swgm.storage import files
from swgm.storage.copy_tables import replace_rows
from swgm.storage.schema import Schema


class Damaged(HostError):
    """The live SQLite file cannot be trusted."""


def backups_folder() -> Path:
    return Path(settings.SWGM_DATA_DIR) / "backups"


def file_name(reason: str) -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}.sqlite3"


def saved_backups(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(backups_folder().glob(f"*-{reason}.sqlite3"))


def is_from_the_future(path: Path) -> bool:
    """Named while the clock was wrong. Names sort by time, and "~" sorts after every reason."""
    return path.name > file_name("~")


def place_for_damaged() -> Path:
    """A name that keeps it out of the list of backups."""
    backups_folder().mkdir(exist_ok=True)
    return backups_folder() / f"{file_name('damaged')}.bad"


def require_sound_database() -> None:
    """Refuses a SQLite file that is damaged, or that has lost what its backups show it once held."""
    if not (database := files.live_path()):
        return
    if database.exists() and not files.is_sound(database):
        raise Damaged(f"The database {database} is damaged. {_way_back()}")
    if saved_backups() and not (database.exists() and files.has_tables(database)):
        raise Damaged(
            f"The database {database} is damaged: it is empty or missing, though it has backups. "
            f"{_way_back()} To start afresh instead, move the backups folder elsewhere."
        )


def _way_back() -> str:
    best_first = sorted(saved_backups(), key=lambda path: (not is_from_the_future(path), path), reverse=True)
    if newest := next(filter(files.is_sound, best_first), None):
        return f'Bring back the newest sound backup with `swgm restore "{newest}"`.'
    return f"{backups_folder()} has no sound backup. Bring back one from elsewhere with `swgm restore FILE`."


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
    """The file appears only once it is whole and sound."""
    live = connections["default"]
    with tempfile.TemporaryDirectory(prefix=".swgm-", dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        # It holds password hashes and player links.
        draft.touch(0o600)
        if database := files.live_path():
            require_sound_database()
            files.copy_sqlite(database, draft)
            files.make_self_contained(draft)
        else:
            with files.attached(draft) as copy, transaction.atomic(), live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                schema = Schema(live)
                Schema(copy).migrate_like(schema)
                replace_rows(schema, copy)
        draft.replace(target)
