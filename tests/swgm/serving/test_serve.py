import gzip
import re
import socket
from urllib.parse import urljoin

import pytest

from catalog.pictures import encoding
from tests.combat.live.board_server import BOARD, watch, write
from tests.server import ROOT, Server, needs_posix, next_event, sqlite_only

pytestmark = sqlite_only


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("board"), **BOARD) as server:
        yield server


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_it_says_where_it_is(board):
    assert f"swgm is running at {board.url}/" in board.output
    assert "Start with --lan" in board.output
    assert str(board.data_dir) in board.output


def test_a_port_in_use_is_one_plain_line(board):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert one_line(board.command("--port", port)).startswith(f"Port {port} is in use")


def test_a_second_server_on_the_same_sqlite_file_is_refused(board):
    assert "already serving" in one_line(board.command("--port", 0))


def test_several_workers_on_sqlite_are_refused_with_the_reason(board):
    assert "need PostgreSQL" in one_line(board.command("serve", "--port", 0, "--workers", 2))


def test_an_address_for_players_needs_lan(board):
    assert "--address needs --lan" in board.command("--port", 0, "--address", "192.0.2.1").stderr


def test_a_data_folder_that_cannot_be_made_is_one_plain_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Set SWGM_DATA_DIR" in one_line(Server(tmp_path / "file" / "data").command("--port", 0))


def test_a_database_that_is_away_is_one_plain_line(tmp_path):
    away = Server(tmp_path, DATABASE_URL=f"postgres:///swgm?host={tmp_path}")
    assert one_line(away.command("--port", 0)).startswith("The database cannot be reached.")


def test_static_files_and_their_imports_are_compressed_and_cached_for_good(board):
    script = re.search(r'"(/static/\w{12}/js/page.js)"', board.request("/sign-in/").read().decode())[1]
    response = board.request(urljoin(script, "./stream.js"), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert gzip.decompress(response.read()) == (ROOT / "static/js/stream.js").read_bytes()


def test_an_oversized_upload_gets_its_sentence(board):
    response = board.request("/catalog/", "POST", bytes(20 * 1024 * 1024))
    assert (response.status, response.read()) == (413, b"That is too large to send. The limit is 16 MB.")


@pytest.mark.parametrize("path", ["/encounters/1/do/portrait/", "/admin/catalog/craft/1/change/"])
def test_a_picture_may_be_larger_than_other_requests(board, path):
    assert board.request(path, "POST", bytes(encoding.MOST_BYTES + 100_000)).status == 403  # no CSRF token
    response = board.request(path, "POST", bytes(32 * 1024 * 1024))
    assert (response.status, response.read().decode()) == (413, encoding.TOO_LARGE)


def test_a_disk_with_no_room_gives_a_clear_error_and_loses_nothing(board):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process.")
    write(board, "kept")
    before = resource.prlimit(board.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(board.process.pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    refused = board.request("/board/write/", "POST", b"lost", {"HX-Request": "true"})
    resource.prlimit(board.process.pid, resource.RLIMIT_FSIZE, before)
    assert refused.status == 503
    assert b"disk is full" in refused.read()
    assert next_event(watch(board)) == ("message", "kept")
    write(board, "room again")


@needs_posix
def test_ctrl_c_ends_the_streams_and_the_server_without_complaint(board):
    streams = [watch(board) for _ in range(30)]
    assert all(next_event(stream) for stream in streams)
    said = board.output
    assert board.stop() == 0
    # Cut off instead of ended, these would raise, and uvicorn would log that it gave up waiting.
    assert [stream.read() for stream in streams] == [b""] * 30
    assert board.output == said
    board.start()
