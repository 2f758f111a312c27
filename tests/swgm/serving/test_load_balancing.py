import asyncio
import errno
import socket

import pytest

from swgm.serving import load_balancing
from swgm.serving.load_balancing import BalancedLoop, counted
from tests.server import needs_postgresql


class Worker:
    """A loop that listens on a socket, as each worker does."""

    def __init__(self, listener):
        self.listener, self.accepted = listener, asyncio.Queue()

    async def listen(self, requests):
        asyncio.get_running_loop().requests = requests
        self.server = await asyncio.start_server(self._greet, sock=self.listener.dup())

    def _greet(self, reader, writer):
        writer.close()
        self.accepted.put_nowait(True)

    async def is_called(self):
        with socket.create_connection(self.listener.getsockname()):
            await asyncio.sleep(0.05)

    async def accepts(self):
        await self.is_called()
        return await asyncio.wait_for(self.accepted.get(), 60)


@pytest.fixture
def worker():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield Worker(listener)


@pytest.fixture
def failures():
    return []


@pytest.fixture
def run(failures):
    with asyncio.Runner(loop_factory=BalancedLoop) as runner:
        runner.get_loop().set_exception_handler(lambda loop, context: failures.append(context))
        yield runner.run


def test_a_busy_worker_leaves_a_connection_for_another(worker, run, monkeypatch):
    monkeypatch.setattr(load_balancing, "SECONDS_A_REQUEST", 3600)
    run(worker.listen(requests=1))
    run(worker.is_called())
    assert worker.accepted.empty()
    worker.listener.accept()[0].close()
    worker.server.close()


def test_an_idle_worker_does_not_hesitate(worker, run, monkeypatch):
    monkeypatch.setattr(load_balancing, "SECONDS_A_REQUEST", 3600)
    run(worker.listen(requests=0))
    assert run(worker.accepts())
    worker.server.close()


def test_a_swamped_worker_still_takes_what_nobody_else_does(worker, run):
    run(worker.listen(requests=1_000_000))
    assert run(worker.accepts())
    assert run(worker.accepts())
    worker.server.close()


def test_a_worker_can_stop_while_it_hesitates(worker, run, failures, monkeypatch):
    monkeypatch.setattr(load_balancing, "SECONDS_A_REQUEST", 0.1)
    run(worker.listen(requests=1))
    run(worker.is_called())
    worker.server.close()
    run(asyncio.sleep(0.2))
    assert not failures


def test_a_worker_with_no_files_left_says_so_and_accepts_later(worker, run, monkeypatch, caplog):
    def refuse_once(listener):
        monkeypatch.undo()
        raise OSError(errno.EMFILE, "Too many open files")

    run(worker.listen(requests=0))
    monkeypatch.setattr(socket.socket, "accept", refuse_once)
    assert run(worker.accepts())
    assert "Too many open files" in caplog.text
    worker.server.close()


def test_nothing_private_to_asyncio_is_overridden():
    overridden = set(vars(BalancedLoop)) & set(dir(asyncio.SelectorEventLoop))
    assert {name for name in overridden if not name.endswith("__")} == {"create_server"}


def test_a_request_is_counted_until_it_ends_even_badly(run):
    async def app(scope, receive, send):
        raise RuntimeError(asyncio.get_running_loop().requests)

    for _ in range(2):
        with pytest.raises(RuntimeError, match=r"^1$"):
            run(counted(app)({}, None, None))


@needs_postgresql
def test_several_workers_close_a_connection_once_they_have_read_its_request(install):
    server = install("--workers", "2").start()
    assert server.request("/healthz").headers["Connection"] == "close"
    refusal = server.request("/catalog/", "POST", bytes(20 * 1024 * 1024))
    assert (refusal.status, refusal.read()) == (413, b"That is too large to send. The limit is 16 MB.")


def test_one_worker_keeps_connections_open(server):
    assert "Connection" not in server.request("/healthz").headers
