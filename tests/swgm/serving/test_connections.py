import asyncio
import selectors
import socket

import pytest
import uvicorn

from swgm.serving import connections
from tests.combat.live.board_server import BOARD, watch, write
from tests.server import needs_posix, next_event, sqlite_only

MOST = 20
REQUEST = b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n"


class CountingSelector(selectors.DefaultSelector):
    """Notes the most sockets that it was asked to wait for, which is what fails on Windows."""

    most = 0

    def select(self, timeout=None):
        self.most = max(self.most, len(self.get_map()))
        return super().select(timeout)


async def app(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    while scope["path"] == "/stream" and (await receive())["type"] != "http.disconnect":
        pass
    await send({"type": "http.response.body"})


class Crowd:
    """Plain sockets, so that only the server's are in the selector."""

    def __init__(self, address):
        self.address, self.sockets = address, []

    def connect(self, path=None):
        self.sockets.append(client := socket.create_connection(self.address, timeout=30))
        if path:
            client.sendall(REQUEST % path)
        return client

    def is_answered(self, path):
        try:
            return self.connect(path).recv(1000).startswith(b"HTTP/1.1 200")
        except ConnectionError:
            return False


@pytest.fixture
def serve(monkeypatch):
    """Runs a function against a server that is limited to MOST sockets, and checks that it kept to them."""
    monkeypatch.setattr(connections, "MAX_SOCKETS", MOST)
    selector = CountingSelector()
    config = uvicorn.Config(app, http=connections.Connection, lifespan="off", ws="none", log_config=None)

    async def serving(visit, listener):
        server, crowd = uvicorn.Server(config), Crowd(listener.getsockname())
        running = asyncio.create_task(server.serve([listener]))
        try:
            await asyncio.to_thread(visit, crowd)
        finally:
            for client in crowd.sockets:
                client.close()
            server.should_exit = True
            await running

    def serve(visit):
        with (
            socket.create_server(("127.0.0.1", 0)) as listener,
            asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner,
        ):
            runner.run(serving(visit, listener))
        # The other two are the listener and the loop's own.
        assert selector.most <= MOST + 2

    return serve


def test_idle_connections_make_way_and_streams_stay(serve):
    def visit(crowd):
        assert all(crowd.is_answered(b"/stream") for _ in range(MOST - 5))
        streams = list(crowd.sockets)
        assert all(crowd.is_answered(b"/") for _ in range(2 * MOST))
        for _ in range(3 * MOST):
            crowd.connect()
        assert crowd.is_answered(b"/")
        for stream in streams:
            stream.setblocking(False)
            with pytest.raises(BlockingIOError):
                stream.recv(1000)

    serve(visit)


def test_when_every_socket_is_busy_one_more_is_turned_away(serve):
    def visit(crowd):
        assert [crowd.is_answered(b"/stream") for _ in range(MOST + 2)] == [True] * MOST + [False] * 2

    serve(visit)


@sqlite_only
@needs_posix
def test_ctrl_c_with_a_stalled_viewer_and_a_stalled_sender_prints_nothing(install):
    swgm = install(**BOARD).start()
    with socket.socket() as viewer, socket.create_connection(("127.0.0.1", swgm.port)) as sender:
        viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        viewer.connect(("127.0.0.1", swgm.port))
        viewer.sendall(REQUEST % b"/board/stream/")
        assert viewer.recv(12) == b"HTTP/1.1 200"
        sender.sendall(b"POST /board/write/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf")
        reader = watch(swgm)
        assert next_event(reader)
        for letter in "abcd":
            write(swgm, letter * 3_000_000)
            assert next_event(reader)
        said = swgm.output
        assert swgm.stop() == 0
    assert swgm.output == said
    assert not (swgm.data_dir / "swgm.sqlite3-wal").exists()
