"""What happens between taking the port and answering the first request."""

import contextlib
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.urls import reverse

from swgm import accounts
from swgm.host_errors import HostError
from swgm.serving import network, static_files
from swgm.storage import rotation, upgrade
from swgm.storage.schema import Schema


@contextlib.contextmanager
def prepared() -> Iterator[None]:
    # A newer release's database is refused here, before even the lock file is made.
    Schema(connections["default"])
    with _sole_server():
        # Side by side, since both are slow on the first start.
        with ThreadPoolExecutor(1) as beside:
            collecting = beside.submit(static_files.collect)
            upgrade.bring_up_to_date()
            collecting.result()
        call_command("clearsessions")
        connection.close()
        if connection.vendor == "sqlite":
            rotation.start_automatic_backups()
        yield


@contextlib.contextmanager
def _sole_server() -> Iterator[None]:
    """A second server on one SQLite file would leave the first one's viewers silently behind."""
    if connection.vendor != "sqlite":
        yield
        return
    # SQLite's own locking is the one kind that works on every system and ends with its process.
    with contextlib.closing(sqlite3.connect(f"{connection.settings_dict['NAME']}.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise HostError(
                f"swgm is already serving {settings.SWGM_DATA_DIR}. Stop that one first."
            ) from None
        yield


def greeting(host: str, port: int) -> str:
    local = f"http://{network.LOOPBACK if host == network.EVERYWHERE else host}:{port}"
    origin = settings.SWGM_PUBLIC_ORIGIN or local
    lines = [f"swgm is running at {origin}/ (Ctrl-C stops it)"]
    if settings.SWGM_PUBLIC_ORIGIN:
        lines.append(f"Your reverse proxy should pass requests to {local}")
    elif settings.SWGM_PLAYER_ORIGIN:
        lines.append(f"Other devices on this network reach it at {settings.SWGM_PLAYER_ORIGIN}/")
    elif host == network.EVERYWHERE:
        lines.append("This computer is on no network. Join one and start again to let phones in.")
    else:
        lines.append("Only this computer can reach it. Start with --lan to let players' phones in.")
    elsewhere = "" if connection.vendor == "sqlite" else "PostgreSQL and "
    lines.append(f"Your data is in {elsewhere}{settings.SWGM_DATA_DIR}")
    if not accounts.anyone_exists():
        link = origin + reverse("setup", args=[accounts.setup_token()])
        lines.append(f"\nOpen this link to choose your name and password:\n\n    {link}\n")
    return "\n".join(lines)
