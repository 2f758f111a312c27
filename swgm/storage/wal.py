"""The `-wal` file, in which SQLite logs recent changes beside the database.

SQLite applies whatever log it finds, even to a file that was put there after a crash, and so corrupts it.
Backups and stopped databases are therefore kept out of WAL mode, which a file's header tells: a log beside
such a file cannot be its own.
"""

import contextlib
import gc
import logging
import os
import shutil
import sqlite3
from pathlib import Path

from django.db import connections

from swgm.storage import backup, files

logger = logging.getLogger(__name__)


def is_stale(database: Path) -> bool:
    """Only for a file that this process has no connection to: reading it drops the process's locks on it."""
    log = Path(f"{database}-wal")
    if not log.exists() or not log.stat().st_size:
        return False
    if not database.exists():
        return True
    with database.open("rb") as file:
        # The header's two format versions are 2 in WAL mode, and otherwise 1.
        return file.read(20)[18:] in (b"", b"\1\1")


def set_aside_if_stale(database: Path) -> None:
    if is_stale(database):
        kept = f"{backup.place_for_damaged()}-wal"
        shutil.move(f"{database}-wal", kept)
        logger.warning("The log beside %s belonged to an earlier file, so it was moved to %s", database, kept)


def enter(database: Path) -> None:
    _set_mode(database, "WAL")


def leave(database: Path) -> None:
    """Makes the database one whole file. It keeps its log if something else still has it open."""
    connections.close_all()
    # Django closes the connections of threads that have ended only as they are collected.
    gc.collect()
    with contextlib.suppress(sqlite3.Error, OSError):
        _set_mode(database, "DELETE")


def _set_mode(database: Path, mode: str) -> None:
    with files.opened(database, timeout=1) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        before = database.stat()
        file.execute(f"PRAGMA journal_mode={mode}")
    # Automatic backups tell a change by this time, and the data has not changed.
    with contextlib.suppress(PermissionError):
        os.utime(database, ns=(before.st_atime_ns, before.st_mtime_ns))
