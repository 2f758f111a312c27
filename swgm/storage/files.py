"""SQLite databases as files, apart from Django's connection to the live one."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from swgm import host_errors
from swgm.environment import SQLITE


def live_path() -> Path | None:
    """None on PostgreSQL."""
    live = connections["default"]
    return Path(live.settings_dict["NAME"]) if live.vendor == "sqlite" else None


@contextlib.contextmanager
def opened(path: Path, timeout: float = 20) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path, timeout=timeout)) as database:
        database.execute("PRAGMA fullfsync=ON")
        yield database


def is_sound(path: Path) -> bool:
    try:
        with opened(path) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    # SQLite's message quotes the damaged bytes, which Python may fail to decode.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if host_errors.explain(error) not in (None, host_errors.DAMAGED):
            raise
        return False


def has_tables(path: Path) -> bool:
    with opened(path) as database:
        return bool(database.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall())


@contextlib.contextmanager
def attached(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Let the ORM and migrations work on a file for a while, in this thread."""
    alias = "attached"
    handler = ConnectionHandler({"default": {}, alias: {"ENGINE": SQLITE, "NAME": path}})
    connections[alias] = database = handler[alias]
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent picture of the source, written in one transaction, while others use either."""
    with opened(source) as reader, opened(target) as writer:
        reader.backup(writer)


def make_self_contained(path: Path) -> None:
    """Leave WAL mode, in which even reading the file needs two more beside it."""
    with opened(path) as database:
        database.execute("PRAGMA journal_mode=DELETE")
