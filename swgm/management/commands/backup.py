from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connections

from swgm.host_errors import HostError
from swgm.storage import backup
from swgm.storage.schema import Schema


class Command(BaseCommand):
    help = "Save everything to one file. It is safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("to", nargs="?", type=Path, help="a new file or a folder; default: backups/")

    def handle(self, to: Path | None, **options: Any) -> None:
        backup.require_sound_database()
        if not Schema(connections["default"]).applied:
            raise HostError(f"There is nothing to back up yet in {settings.SWGM_DATA_DIR}.")
        if to is None or to.is_dir():
            to = backup.back_up("manual", to)
        elif to.exists():
            raise HostError(f"{to} exists already. Give a new name, or a folder.")
        elif not to.parent.is_dir():
            raise HostError(f"There is no folder {to.parent}.")
        else:
            backup.back_up_to(to)
        self.stdout.write(f"Saved {to}")
