from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connections

from swgm.storage import backup
from swgm.storage.schema import Schema


class Command(migrate.Command):
    """Django's own would carry on past migrations that it does not know, and write to a newer database."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["database"] == DEFAULT_DB_ALIAS:
            backup.require_sound_database()
        Schema(connections[options["database"]])
        super().handle(*args, **options)
