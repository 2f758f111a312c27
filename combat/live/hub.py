"""Who is watching what in this process. Rendering happens in threads, and sending on the event loop."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.db import close_old_connections

from combat.live.events import GONE, html_event

Renderer = Callable[[str, Sequence[str]], Iterable[tuple[str, str | None]]]

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Viewer:
    """One open stream. It holds one event, so a slow viewer skips straight to the newest."""

    topic: str
    audience: str
    event: bytes = b""
    closed: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, event: bytes) -> None:
        if event != self.event and self.event != GONE:
            self.event = event
            self.woken.set()

    def close(self) -> None:
        self.closed = True
        self.woken.set()


@dataclass
class Topic:
    audiences: dict[str, set[Viewer]] = field(default_factory=dict)
    # Audiences that are owed a render. Many requests for one that arrive together share the next render.
    stale: set[str] = field(default_factory=set)
    # Held from reading the database to handing over the HTML, so that stale HTML never follows fresh.
    rendering: threading.Lock = field(default_factory=threading.Lock)
    # What has been rendered since the last announcement, by audience.
    fresh: dict[str, str] = field(default_factory=dict)


class Hub:
    def __init__(self) -> None:
        self.renderer: Renderer = lambda topic, audiences: ((audience, None) for audience in audiences)
        self.viewers = 0
        self._topics: dict[str, Topic] = {}
        self._lock = threading.Lock()
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="live")
        self._loop: asyncio.AbstractEventLoop

    def join(self, viewer: Viewer) -> None:
        """Subscribe first and render second, so that no change can fall between the two."""
        self._loop = asyncio.get_running_loop()
        with self._lock:
            topic = self._topics.setdefault(viewer.topic, Topic())
            topic.audiences.setdefault(viewer.audience, set()).add(viewer)
            topic.stale.add(viewer.audience)
            self.viewers += 1
        self._threads.submit(self._render_in_background, viewer.topic, topic)

    def leave(self, viewer: Viewer) -> None:
        with self._lock:
            audiences = self._topics[viewer.topic].audiences
            audiences[viewer.audience].remove(viewer)
            if not audiences[viewer.audience]:
                del audiences[viewer.audience]
                self._topics[viewer.topic].fresh.pop(viewer.audience, None)
            if not audiences:
                del self._topics[viewer.topic]
            self.viewers -= 1

    def audience_size(self, name: str, audience: str) -> int:
        with self._lock:
            return len(self._topics.get(name, Topic()).audiences.get(audience, ()))

    def up_to_date(self, name: str) -> dict[str, str]:
        with self._lock:
            return dict(topic.fresh) if (topic := self._topics.get(name)) else {}

    def refresh(self, name: str) -> None:
        if topic := self._mark_stale(name):
            self._render(name, topic)

    def refresh_soon(self, name: str) -> None:
        if topic := self._mark_stale(name):
            self._threads.submit(self._render_in_background, name, topic)

    def refresh_all_soon(self) -> None:
        with self._lock:
            names = list(self._topics)
        for name in names:
            self.refresh_soon(name)

    def _mark_stale(self, name: str) -> Topic | None:
        with self._lock:
            if topic := self._topics.get(name):
                topic.stale.update(topic.audiences)
                topic.fresh.clear()
            return topic

    def _render_in_background(self, name: str, topic: Topic) -> None:
        # No request starts or ends in this thread, so nothing else would replace a broken connection.
        close_old_connections()
        self._render(name, topic)

    def _render(self, name: str, topic: Topic) -> None:
        with topic.rendering:
            with self._lock:
                owed = {key: list(viewers) for key, viewers in topic.audiences.items() if key in topic.stale}
                topic.stale.clear()
            if not owed:
                return
            try:
                for audience, html in self.renderer(name, list(owed)):
                    self._deliver(owed.pop(audience), GONE if html is None else html_event(html))
                    self._keep(topic, audience, html)
            except Exception:
                logger.exception("The live view of %s could not be drawn.", name)
            # Whoever got nothing must not sit on an old picture: closed, they show as offline and try again.
            for viewers in owed.values():
                self._deliver(viewers, None)

    def _keep(self, topic: Topic, audience: str, html: str | None) -> None:
        """Unless a change was announced while it was rendered, or nobody is left to hear of one."""
        with self._lock:
            if html is not None and audience in topic.audiences and audience not in topic.stale:
                topic.fresh[audience] = html

    def _deliver(self, viewers: list[Viewer], event: bytes | None) -> None:
        def on_loop() -> None:
            for viewer in viewers:
                if event is None:
                    viewer.close()
                else:
                    viewer.offer(event)

        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(on_loop)


hub = Hub()
