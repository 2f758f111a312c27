"""Turns what a host sets in the environment into values for the settings, or says what is wrong with it."""

import hashlib
import importlib.util
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from swgm.host_errors import HostError

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
# With SQLite's defaults, writers that overlap fail instead of queueing.
SQLITE_OPTIONS = {
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    # On macOS, a sync reaches the disk itself only with fullfsync. Other systems ignore it.
    "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
POSTGRESQL_OPTIONS = {"connect_timeout": 5, "tcp_user_timeout": 20_000}


def database(url: str, folder: Path) -> dict[str, Any]:
    config: dict[str, Any]
    config = _parse_database_url(url) if url else {"ENGINE": SQLITE, "NAME": folder / "swgm.sqlite3"}
    options: dict[str, Any] = SQLITE_OPTIONS if config["ENGINE"] == SQLITE else POSTGRESQL_OPTIONS
    return {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        **config,
        "OPTIONS": options | config.get("OPTIONS", {}),
    }


def _parse_database_url(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        config = {}
    if config.get("ENGINE") not in (SQLITE, POSTGRESQL) or not config.get("NAME"):
        raise HostError("DATABASE_URL should look like postgres://swgm:password@localhost/swgm.")
    if config["ENGINE"] == POSTGRESQL and not importlib.util.find_spec("psycopg"):
        raise HostError('PostgreSQL needs its driver. In swgm\'s folder, run: pip install ".[postgres]"')
    return config


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/")):
        raise HostError("SWGM_PUBLIC_URL should be an address with no path, like https://swgm.example.org.")
    return f"{parts.scheme}://{parts.netloc.lower()}" if url else ""


def static_fingerprint(folder: Path) -> str:
    """Changes whenever any static file does. It goes in the URL's folder rather than in each file's name,
    so that the relative imports between JavaScript modules are versioned too."""
    digest = hashlib.sha256(" ".join(map(version, ["django", "django-htmx"])).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
