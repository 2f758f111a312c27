"""Automatic backups of SQLite while the server runs."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from django.db import connection

from swgm.host_errors import HostError
from swgm.storage import backup

EVERY_SECONDS = 30 * 60
LOOK_SECONDS = 60
KEEP_NEWEST = 8
# Days with a backup, not calendar days: a group that meets monthly keeps over a year of evenings.
KEEP_DAYS = 14

logger = logging.getLogger(__name__)


def start_automatic_backups() -> Callable[[], None]:
    """Returns a function that stops them, once any that is being made is finished."""
    database, stopping = Path(connection.settings_dict["NAME"]), threading.Event()
    thread = threading.Thread(target=_keep_backing_up, args=[database, stopping], name="backups", daemon=True)
    thread.start()

    def stop() -> None:
        stopping.set()
        thread.join()

    return stop


def _keep_backing_up(database: Path, stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            back_up_if_due(database)
        except HostError as error:
            logger.error("The automatic backup failed. %s", error)
        except Exception:
            logger.exception("The automatic backup failed.")
        stopping.wait(LOOK_SECONDS)


def back_up_if_due(database: Path) -> None:
    if _is_due(database):
        backup.back_up("automatic")
        dated = [path for path in backup.saved_backups("automatic") if not backup.is_from_the_future(path)]
        for path in surplus(dated):
            path.unlink()


def _is_due(database: Path) -> bool:
    now = time.time()
    times = (path.stat().st_mtime for path in backup.saved_backups("automatic"))
    # A backup that is dated further ahead than one interval would hold up all others until its date.
    last = max((made for made in times if made < now + EVERY_SECONDS), default=0)
    return now - last >= EVERY_SECONDS and _last_change(database) > last


def _last_change(database: Path) -> float:
    parts = [path.stat() for path in (database, Path(f"{database}-wal")) if path.exists()]
    return max((part.st_mtime for part in parts if part.st_size), default=0)


def surplus(oldest_first: list[Path]) -> list[Path]:
    last_of_each_day = {path.name[: len("YYYY-MM-DD")]: path for path in oldest_first}
    kept = {*oldest_first[-KEEP_NEWEST:], *list(last_of_each_day.values())[-KEEP_DAYS:]}
    return [path for path in oldest_first if path not in kept]
