"""A database that is damaged, emptied or missing is never served, backed up or taken for a new one."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from swgm.storage import backup, rotation
from tests.conftest import PASSWORD
from tests.server import Server, sqlite_only
from tests.swgm.storage.test_backup import contents, succeeds

pytestmark = sqlite_only


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    swgm = Server(tmp_path_factory.mktemp("backed-up"))
    succeeds(swgm.command("addgm", "mara", stdin=PASSWORD))
    (swgm.data_dir / "backups").mkdir()
    for day in (1, 2):
        succeeds(swgm.command("backup", swgm.data_dir / f"backups/2020-01-0{day}-120000-automatic.sqlite3"))
    return swgm.data_dir


@pytest.fixture
def swgm(backed_up, tmp_path):
    swgm = Server(shutil.copytree(backed_up, tmp_path / "data"))
    swgm.database = swgm.data_dir / "swgm.sqlite3"
    swgm.older, swgm.newest = sorted(swgm.data_dir.glob("backups/*"))
    yield swgm
    swgm.kill()


def zero_a_root_page(path):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'combat_campaign'"
        ).fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def empty(path):
    path.write_bytes(b"")


def delete(path):
    path.unlink()


def refusal(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("damage", [zero_a_root_page, empty, delete])
def test_damage_is_refused_with_the_newest_backup_which_mends_it(swgm, damage):
    damage(swgm.database)
    before = contents(swgm.data_dir / "backups")
    for command in [["--port", 0], ["backup"], ["password"], ["migrate"]]:
        line = refusal(swgm.command(*command))
        assert "damaged" in line
        assert f'swgm restore "{swgm.newest}"' in line
    assert contents(swgm.data_dir / "backups") == before
    succeeds(swgm.command("restore", swgm.newest))
    assert succeeds(swgm.command("password")) == "Game masters: mara.\n"


def test_a_damaged_database_is_kept_aside_as_it_was(swgm):
    zero_a_root_page(swgm.database)
    damaged = swgm.database.read_bytes()
    said = succeeds(swgm.command("restore", swgm.newest))
    (kept,) = swgm.data_dir.glob("backups/*.bad")
    assert str(kept) in said
    assert kept.read_bytes() == damaged


def test_a_damaged_database_is_not_moved_from_under_its_server(swgm):
    swgm.start()
    zero_a_root_page(swgm.database)
    assert "Stop that one first" in refusal(swgm.command("restore", swgm.newest))
    assert not list(swgm.data_dir.glob("backups/*.bad"))


def test_moving_the_backups_away_starts_afresh(swgm, tmp_path):
    delete(swgm.database)
    assert "move the backups folder" in refusal(swgm.command("password"))
    (swgm.data_dir / "backups").rename(tmp_path / "elsewhere")
    assert "none yet" in succeeds(swgm.command("password"))


def test_a_malformed_backup_is_blamed_and_never_recommended(swgm):
    zero_a_root_page(swgm.newest)
    before = contents(swgm.data_dir)
    assert refusal(swgm.command("restore", swgm.newest)).startswith(f"{swgm.newest} is not a swgm backup, or")
    assert contents(swgm.data_dir) == before
    empty(swgm.database)
    assert str(swgm.older) in refusal(swgm.command("backup"))


def test_damage_while_serving_rotates_no_backup_out(swgm, settings, monkeypatch):
    settings.SWGM_DATA_DIR = swgm.data_dir
    monkeypatch.setitem(connection.settings_dict, "NAME", swgm.database)
    monkeypatch.setattr(rotation, "EVERY_SECONDS", 0)
    monkeypatch.setattr(rotation, "surplus", lambda paths: paths[:-1])
    zero_a_root_page(swgm.database)
    with pytest.raises(backup.Damaged):
        rotation.back_up_if_due(swgm.database)
    assert backup.saved_backups() == [swgm.older, swgm.newest]


def test_a_backup_from_a_newer_library_names_it(swgm):
    with closing(sqlite3.connect(swgm.newest)) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('axes', '0099_x', '2020-01-01')"
        )
    line = refusal(swgm.command("restore", swgm.newest))
    assert "pip install --upgrade django-axes" in line
    assert "newer release of swgm" not in line
