"""Faults of the machine rather than of the program, in words a GM can act on."""

import errno
import logging
import sqlite3
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError

FULL = "The server's disk is full, so nothing was changed. Free some space and try again."
READ_ONLY = "The server cannot write to its data, so nothing was changed. Make it writable and try again."
DISK = "The server's disk is full or failing. Check it, then reload to see where things stand."
BUSY = "The database is busy, so nothing was changed. Try again in a moment."
DAMAGED = "The database file is damaged. Bring back a backup with `swgm restore`."
AWAY = "The database cannot be reached. Try again in a moment."

BY_ERRNO = {errno.ENOSPC: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}
BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_IOERR: DISK,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
# By the start of PostgreSQL's SQLSTATE.
BY_SQLSTATE = {
    "53100": FULL,
    "25006": READ_ONLY,
    "40": BUSY,
    "55P03": BUSY,
    "53": AWAY,
    "57P": AWAY,
    "08": AWAY,
}


class HostError(Exception):
    """Ends a command with its message as one plain line."""


def explain(error: BaseException | None) -> str | None:
    """A sentence if the disk or the database is behind this error, and None if it is a bug."""
    return next(filter(None, map(_explain_one, _causes(error))), None)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _explain_one(error: BaseException) -> str | None:
    if isinstance(error, OSError):
        return BY_ERRNO.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        # The low byte is the kind of error; the rest refines it.
        return BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return next((words for start, words in BY_SQLSTATE.items() if state.startswith(start)), None)
    # psycopg gives no state when it has no connection to get one from.
    lost = isinstance(error, InterfaceError | OperationalError)
    return AWAY if lost and getattr(error.__cause__, "sqlstate", "") is None else None


def shorten_log(record: logging.LogRecord) -> bool:
    """A logging filter: a full disk gets one line, where a bug gets its traceback."""
    if record.exc_info and (sentence := explain(record.exc_info[1])):
        cause = str(record.exc_info[1]).partition("\n")[0]
        record.msg, record.args, record.exc_info = f"{sentence} ({cause})", (), None
    return True
