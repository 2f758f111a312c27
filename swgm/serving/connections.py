"""uvicorn's HTTP connection, with a limit on how many are open and on how long one can delay a stop."""

import asyncio
import sys
import time

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# On Windows, select() fails beyond 512 sockets, and the event loop has a few of its own. Streams are
# limited to fewer than this, so there is always room for requests.
MAX_SOCKETS = 500 if sys.platform == "win32" else 10_000
STOP_SECONDS = 1


class Connection(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.opened = time.monotonic()
        if len(self.connections) > MAX_SOCKETS:
            self._close_oldest_idle()

    def _close_oldest_idle(self) -> None:
        """Browsers keep spare connections open, and replace them unseen. If all are busy, this one goes."""
        idle = (other for other in self.connections if isinstance(other, Connection) and other.is_idle)
        oldest = min(idle, key=lambda other: other.opened)
        # At once, since a burst of connections is made before any is reported lost.
        self.connections.discard(oldest)
        oldest.transport.abort()

    @property
    def is_idle(self) -> bool:
        answered = self.cycle is None or self.cycle.response_complete
        return answered and not self.transport.get_write_buffer_size()

    def shutdown(self) -> None:
        """A phone that has gone to sleep never reads the end of its stream. Left to wait for it, uvicorn
        would cancel the stream and log a traceback."""
        super().shutdown()
        self.loop.call_later(STOP_SECONDS, self._cut_off)

    def _cut_off(self) -> None:
        if self in self.connections:
            self.transport.abort()
