import os
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from swgm.storage import backup, rotation
from tests.server import sqlite_only


def test_rotation_keeps_the_newest_and_the_last_of_each_evening():
    def saved(day, hour):
        return Path(f"2026-01-{day:02}-{hour}0000-automatic.sqlite3")

    paths = [saved(day, hour) for day in range(1, 21) for hour in range(18, 23)]
    kept = set(paths) - set(rotation.surplus(paths))
    assert kept == {saved(day, 22) for day in range(7, 21)} | set(paths[-8:])


@sqlite_only
@pytest.mark.parametrize(
    ("backed_up", "changed", "is_due"), [(40, 10, True), (20, 10, False), (40, 50, False)], ids=str
)
def test_a_backup_is_due_half_an_hour_on_if_anything_changed(
    db, settings, tmp_path, backed_up, changed, is_due
):
    settings.SWGM_DATA_DIR = tmp_path
    backup.backups_folder().mkdir()
    last, database = backup.backups_folder() / "2000-01-01-000000-automatic.sqlite3", tmp_path / "database"
    for path, minutes_ago in [(last, backed_up), (database, changed)]:
        path.write_text("data")
        os.utime(path, (time.time() - minutes_ago * 60,) * 2)
    rotation.back_up_if_due(database)
    assert len(backup.saved_backups()) == 1 + is_due


@sqlite_only
def test_backups_dated_next_year_neither_stop_new_ones_nor_take_their_places(db, settings, tmp_path):
    def saved(days_on):
        when = timezone.now() + timedelta(days=days_on)
        path = backup.backups_folder() / f"{when:%Y-%m-%d-%H%M%S}-automatic.sqlite3"
        path.write_text("data")
        os.utime(path, (when.timestamp(),) * 2)
        return path

    settings.SWGM_DATA_DIR = tmp_path
    backup.backups_folder().mkdir()
    past, future = [saved(day) for day in range(-20, 0)], [saved(day) for day in range(365, 385)]
    (tmp_path / "database").write_text("data")
    for _ in range(2):
        rotation.back_up_if_due(tmp_path / "database")
    (new,) = set(backup.saved_backups()) - {*past, *future}
    assert backup.saved_backups() == [*past[-13:], new, *future]
