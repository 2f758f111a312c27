"""What happens between taking the port and answering the first request."""

import atexit
import contextlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.urls import reverse

from swgm import accounts
from swgm.serving import network, static_files
from swgm.storage import backup, files, lock, rotation, upgrade, wal
from swgm.storage.schema import Schema


@contextlib.contextmanager
def prepared() -> Iterator[None]:
    database = files.live_path()
    _refuse_unusable(database)
    with lock.no_other_server(), contextlib.ExitStack() as on_stop:
        if database:
            wal.enter(database)
            # Only at exit have the threads that serve requests ended, and let go of the database.
            atexit.register(wal.leave, database)
        # Side by side, since both are slow on the first start.
        with ThreadPoolExecutor(1) as beside:
            collecting = beside.submit(static_files.collect)
            upgrade.bring_up_to_date()
            collecting.result()
        call_command("clearsessions")
        connection.close()
        if database:
            on_stop.callback(rotation.start_automatic_backups())
        yield


def _refuse_unusable(database: Path | None) -> None:
    """A damaged database, or a newer release's, is refused before anything is written, even the lock file."""
    backup.require_sound_database()
    with files.attached(database) if database else contextlib.nullcontext(connections["default"]) as opened:
        Schema(opened)


def greeting(host: str, port: int) -> str:
    local = f"http://{network.LOOPBACK if host == network.EVERYWHERE else host}:{port}"
    origin = settings.SWGM_PUBLIC_ORIGIN or local
    lines = [f"swgm is running at {origin}/ (Ctrl-C stops it)"]
    if settings.SWGM_PUBLIC_ORIGIN:
        lines.append(f"Your reverse proxy should pass requests to {local}")
    elif settings.SWGM_PLAYER_ORIGIN:
        lines.append(f"Other devices on this network reach it at {settings.SWGM_PLAYER_ORIGIN}/")
        if others := [urlsplit(other).hostname or "" for other in settings.SWGM_LAN_ORIGINS[1:]]:
            lines.append(f"If they cannot, start again with --address and one of: {', '.join(others)}")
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
