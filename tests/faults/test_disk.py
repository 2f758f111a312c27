"""A disk that takes no more refuses the action in a sentence, and the fight stays as it was."""

import contextlib
import sys

import pytest
from django.db import connection

from combat.services import history
from swgm import host_errors
from tests.faults.invariants import assert_whole, lost, scratch, sturdy_party
from tests.remote import Remote, session_of
from tests.server import sqlite_only

# The receipt is an action's last write, so all the others have to be taken back.
POSTGRESQL_FULL = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_room BEFORE INSERT ON combat_receipt EXECUTE FUNCTION no_room()
"""
# How each database is made to give the error that it gives for such a disk, and how that is lifted.
FAULTS = {
    ("sqlite", "full"): ("VACUUM; PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"),
    ("sqlite", "read-only"): ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
    ("postgresql", "full"): (POSTGRESQL_FULL, "DROP FUNCTION no_room CASCADE"),
    ("postgresql", "read-only"): (
        "SET default_transaction_read_only = on",
        "SET default_transaction_read_only = off",
    ),
}


@contextlib.contextmanager
def disk(fault):
    run = getattr(connection.connection, "executescript", connection.connection.execute)
    begin, end = FAULTS[connection.vendor, fault]
    run(begin)
    try:
        yield
    finally:
        run(end)


@pytest.mark.parametrize(
    ("fault", "sentence"), [("full", host_errors.FULL), ("read-only", host_errors.READ_ONLY)]
)
def test_the_database_refuses(transactional_db, gm, gm_client, fault, sentence):
    gm_client.raise_request_exception = False
    brawl = sturdy_party(gm).fight()

    def act(key):
        return gm_client.post(*scratch(brawl), headers={"HX-Request": "true", "X-Request-Key": str(key)})

    with disk(fault):
        # A full database may have room left in the pages that it has.
        done, refused = next((n, reply) for n in range(20) if (reply := act(n)).status_code != 200)
        assert (refused.status_code, refused.text) == (503, sentence)
        assert gm_client.get(brawl.get_absolute_url()).status_code == 200
        assert gm_client.get(brawl.campaign.player_path).status_code == 200
    assert lost(brawl) == done
    assert act(done).status_code == 200
    assert lost(brawl) == done + 1
    assert_whole(brawl)


@sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_the_system_refuses_the_servers_writes(server, gm):
    import resource

    brawl, remote = sturdy_party(gm).fight(), Remote(server, session_of(gm))
    before, limits = history.current(brawl), resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        refused = remote.post(*scratch(brawl), key="once")
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert refused == (503, host_errors.DISK)
    assert history.current(brawl) == before
    assert remote.post(*scratch(brawl), key="once").status == 200
    assert lost(brawl) == 1
    assert_whole(brawl)
