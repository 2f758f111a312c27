import shutil
import signal

import pytest
from django.db import connection

from tests.combat.live.board_server import BOARD, watch, write
from tests.server import needs_posix, next_event, sqlite_only
from tests.swgm.storage.test_backup import succeeds

pytestmark = [sqlite_only, needs_posix]


def board(server):
    return next_event(watch(server))[1]


def parts(server):
    return {path.name for path in server.data_dir.glob("swgm.sqlite3*")} - {"swgm.sqlite3.lock"}


@pytest.mark.parametrize(
    ("number", "options"), [(signal.SIGINT, []), (signal.SIGTERM, []), (signal.SIGINT, ["--reload"])], ids=str
)
def test_stopping_leaves_one_whole_file(install, number, options):
    swgm, copy = install(*options, **BOARD).start(), install(**BOARD)
    streams = [watch(swgm) for _ in range(5)]
    assert all(map(next_event, streams))
    for count in range(20):
        write(swgm, f"action {count}")
    swgm.process.send_signal(number)
    assert swgm.process.wait(30) == 0
    assert parts(swgm) == {"swgm.sqlite3"}
    copy.data_dir.mkdir()
    shutil.copy(swgm.data_dir / "swgm.sqlite3", copy.data_dir)
    assert board(copy.start()) == "action 19"


@pytest.mark.parametrize("made_by", ["swgm backup", "copying the stopped file"])
def test_a_file_copied_over_a_crashed_database_is_not_mixed_with_its_log(install, tmp_path, made_by):
    swgm, saved = install(**BOARD).start(), tmp_path / "saved"
    write(swgm, "then")
    if made_by == "swgm backup":
        succeeds(swgm.command("backup", saved))
    else:
        swgm.stop()
        shutil.copy(swgm.data_dir / "swgm.sqlite3", saved)
        swgm.start()
    write(swgm, "later " * 10_000)
    swgm.kill()
    log = (swgm.data_dir / "swgm.sqlite3-wal").read_bytes()
    shutil.copy(saved, swgm.data_dir / "swgm.sqlite3")

    assert board(swgm.start()) == "then"
    (kept,) = swgm.data_dir.glob("backups/*-wal")
    assert str(kept) in swgm.output
    assert kept.read_bytes() == log


def test_a_crashed_databases_own_log_is_used(install):
    swgm = install(**BOARD).start().restart()
    write(swgm, "answered")
    swgm.kill()
    assert "swgm.sqlite3-wal" in parts(swgm)
    assert board(swgm.start()) == "answered"


def test_starting_and_stopping_is_not_a_change_to_back_up(install):
    swgm = install().start()
    swgm.stop()
    changed = (swgm.data_dir / "swgm.sqlite3").stat().st_mtime_ns
    swgm.start().stop()
    assert (swgm.data_dir / "swgm.sqlite3").stat().st_mtime_ns == changed


def test_sqlite_is_asked_for_the_full_sync_that_macos_needs(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
