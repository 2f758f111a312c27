"""Keeps a SQLite database to one server."""

import contextlib
import sqlite3
from collections.abc import Iterator

from django.conf import settings

from swgm.host_errors import HostError
from swgm.storage import files


@contextlib.contextmanager
def no_other_server() -> Iterator[None]:
    """A second server on one SQLite file would leave the first one's viewers silently behind."""
    if not (database := files.live_path()):
        yield
        return
    # SQLite's own locking is the one kind that works on every system and ends with its process.
    with contextlib.closing(sqlite3.connect(f"{database}.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise HostError(
                f"swgm is already serving {settings.SWGM_DATA_DIR}. Stop that one first."
            ) from None
        yield
