"""Gives each request to the least busy worker. They all listen on one socket, and the first to accept wins.

Left alone, one worker wakes first and takes two connections in three, however much it has to do already.
"""

import asyncio
import logging
import socket
from functools import partial
from typing import Any

from combat.live.streams import App, Message, Receive, Send

SECONDS_A_REQUEST = 0.003
MOST_REQUESTS_COUNTED = 5
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class BalancedLoop(asyncio.SelectorEventLoop):
    """Waits before accepting, for longer the more requests it is working on."""

    requests = 0

    async def create_server(self, protocol_factory: Any, *address: Any, **options: Any) -> asyncio.Server:
        listener = options.get("sock")
        if not listener or options.get("ssl"):
            return await super().create_server(protocol_factory, *address, **options)
        options["start_serving"] = False
        server = await super().create_server(protocol_factory, **options)
        _Acceptor(self, listener, protocol_factory).start(options.get("backlog", socket.SOMAXCONN))
        return server


class _Acceptor:
    """Takes connections from a listening socket until it is closed."""

    def __init__(self, loop: BalancedLoop, listener: socket.socket, protocol_factory: Any) -> None:
        self.loop, self.listener, self.protocol_factory = loop, listener, protocol_factory
        # The loop holds its tasks only weakly.
        self.connecting: set[asyncio.Task[Any]] = set()

    def start(self, backlog: int) -> None:
        self.listener.listen(backlog)
        self.loop.add_reader(self.listener, self._on_connection)

    def _on_connection(self) -> None:
        if self.loop.requests:
            self._accept_after(SECONDS_A_REQUEST * min(self.loop.requests, MOST_REQUESTS_COUNTED))
        else:
            self._accept()

    def _accept_after(self, seconds: float) -> None:
        self.loop.remove_reader(self.listener)
        self.loop.call_later(seconds, self._resume)

    def _resume(self) -> None:
        if self.listener.fileno() >= 0:  # The server may have stopped meanwhile.
            self.loop.add_reader(self.listener, self._on_connection)
            self._accept()

    def _accept(self) -> None:
        try:
            while True:
                accepted, _ = self.listener.accept()
                task = self.loop.create_task(
                    self.loop.connect_accepted_socket(self.protocol_factory, accepted)
                )
                self.connecting.add(task)
                task.add_done_callback(self.connecting.discard)
        except (BlockingIOError, ConnectionAbortedError):
            pass
        except OSError as error:
            # With no file left to open, the socket stays readable and trying again at once would spin.
            logger.warning("Cannot accept a connection: %s.", error.strerror)
            self._accept_after(RETRY_SECONDS)


def counted(app: App) -> App:
    """Under a `BalancedLoop`, counts the app's requests and closes each connection after its reply."""

    async def counting(scope: Message, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        if not isinstance(loop, BalancedLoop):
            await app(scope, receive, send)
            return
        loop.requests += 1
        try:
            await app(scope, receive, partial(_closing, send))
        finally:
            loop.requests -= 1

    return counting


async def _closing(send: Send, message: Message) -> None:
    """A connection that is kept would stay with this worker, however busy."""
    if message["type"] == "http.response.start":
        message["headers"] = [*message["headers"], (b"connection", b"close")]
    await send(message)
