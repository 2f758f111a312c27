from django.apps import AppConfig

from swgm.storage import files, wal


class SwgmConfig(AppConfig):
    name = "swgm"

    def ready(self) -> None:
        # Here, because every command passes this way before it opens the database.
        if database := files.live_path():
            wal.set_aside_if_stale(database)
