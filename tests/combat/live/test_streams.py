"""The hub and the ASGI wrapper, driven directly so that each test controls the order of events."""

import asyncio
import contextlib
import functools
import threading

import pytest

from combat import live
from combat.live import relay, streams
from combat.live.events import GONE, HEARTBEAT, html_event
from combat.live.hub import hub


def on_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 30))

    return run


async def django(scope, receive, send):
    response = live.stream(*scope["channel"])
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body"})


class Table:
    """What each audience should see, and a record of who was rendered for."""

    def __init__(self):
        self.html = {"gm": "all", "players": "some"}
        self.renders = []
        self.after_reading = lambda: None
        self.app = live.EventStreams(django)

    def render(self, topic, audiences):
        self.renders.append(list(audiences))
        html = dict(self.html)
        self.after_reading()
        for audience in audiences:
            yield audience, html[audience]

    async def change(self, **html):
        self.html.update(html)
        await asyncio.to_thread(live.announce, "fight 1")

    @contextlib.asynccontextmanager
    async def viewer(self, audience):
        viewer = Viewer()
        scope = {"type": "http", "method": "GET", "channel": ("fight 1", audience)}
        task = asyncio.create_task(self.app(scope, viewer.requests.get, viewer.send))
        viewer.start = await viewer.sent.get()
        yield viewer
        viewer.requests.put_nowait({"type": "http.disconnect"})
        await task


class Viewer:
    def __init__(self):
        self.requests, self.sent, self.reading = asyncio.Queue(), asyncio.Queue(), asyncio.Event()
        self.reading.set()

    async def send(self, message):
        self.sent.put_nowait(message)
        await self.reading.wait()

    async def next(self):
        return (await self.sent.get()).get("body")


@pytest.fixture
def table(monkeypatch):
    table = Table()
    monkeypatch.setattr(hub, "renderer", table.render)
    monkeypatch.setattr(relay, "start_listening", lambda: None)
    monkeypatch.setattr(relay, "notify", lambda topic: None)
    yield table
    assert hub.viewers == 0


@pytest.mark.parametrize(
    ("html", "event"),
    [
        ("", "data: \n\n"),
        ("a\nb\rc\r\nd", "data: a\ndata: b\ndata: c\ndata: d\n\n"),
        ("a\r\revent: gone", "data: a\ndata: \ndata: event: gone\n\n"),
        ("a\u2028b\x85c", "data: a\u2028b\x85c\n\n"),
        ("\ud800", "data: ?\n\n"),
    ],
)
def test_any_text_is_one_event(html, event):
    assert html_event(html) == event.encode()


@on_a_loop
async def test_only_audiences_whose_html_changed_hear_of_it(table):
    async with table.viewer("gm") as gm, table.viewer("players") as player:
        assert streams.CHANNEL_HEADER not in dict(gm.start["headers"])
        assert (await gm.next(), await player.next()) == (html_event("all"), html_event("some"))
        await table.change(gm="a secret")
        assert await gm.next() == html_event("a secret")
        await table.change(players="more")
        assert await player.next() == html_event("more")
        assert gm.sent.empty()


@on_a_loop
async def test_an_audience_is_rendered_once_and_only_while_watched(table):
    async with table.viewer("players") as one, table.viewer("players") as two:
        await one.next(), await two.next()
        table.renders.clear()
        await table.change(players="more")
    await table.change(players="unseen")
    assert table.renders == [["players"]]


@on_a_loop
async def test_html_is_up_to_date_only_until_the_next_change_or_its_last_viewer_leaves(table):
    async with table.viewer("players") as player:
        async with table.viewer("gm") as gm:
            await gm.next(), await player.next()
            while_rendering = []
            table.after_reading = lambda: while_rendering.append(live.up_to_date("fight 1"))
            await table.change(gm="newer")
            assert while_rendering == [{}]
            assert live.up_to_date("fight 1") == {"gm": "newer", "players": "some"}
        assert live.up_to_date("fight 1") == {"players": "some"}
    assert live.up_to_date("fight 1") == {}


@on_a_loop
async def test_a_change_during_the_first_render_is_not_lost_or_overtaken(table):
    has_read, may_finish = threading.Event(), threading.Event()

    def stall_once():
        if not has_read.is_set():
            has_read.set()
            may_finish.wait()

    table.after_reading = stall_once
    async with table.viewer("gm") as gm:
        await asyncio.to_thread(has_read.wait)
        change = asyncio.create_task(table.change(gm="fresh"))
        await asyncio.sleep(0.05)
        may_finish.set()
        await change
        await asyncio.sleep(0.05)
        assert [await gm.next() for _ in range(gm.sent.qsize())][-1] == html_event("fresh")


@on_a_loop
async def test_a_slow_viewer_skips_to_the_newest(table):
    async with table.viewer("gm") as gm:
        await gm.next()
        gm.reading.clear()
        await table.change(gm="1")
        assert await gm.next() == html_event("1")
        for html in "234":
            await table.change(gm=html)
        gm.reading.set()
        assert await gm.next() == html_event("4")


@on_a_loop
async def test_an_audience_that_loses_access_is_told_and_closed(table):
    async with table.viewer("players") as player:
        await player.next()
        await table.change(players=None)
        assert [await player.next(), await player.next()] == [GONE, None]


@on_a_loop
async def test_a_failed_render_closes_the_stream_and_spares_the_action(table, caplog):
    async with table.viewer("gm") as gm:
        await gm.next()
        table.after_reading = lambda: 1 / 0
        await table.change(gm="new")
        assert await gm.next() is None
    assert "ZeroDivisionError" in caplog.text


@on_a_loop
async def test_a_quiet_stream_has_a_heartbeat(table, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.01)
    async with table.viewer("gm") as gm:
        while await gm.next() != html_event("all"):
            pass
        assert await gm.next() == HEARTBEAT


@on_a_loop
async def test_a_full_audience_leaves_room_for_the_gm_until_the_server_is_full(table, monkeypatch):
    monkeypatch.setattr(streams, "MAX_STREAMS_PER_AUDIENCE", 2)
    monkeypatch.setattr(streams, "MAX_STREAMS", 3)
    async with contextlib.AsyncExitStack() as stack:
        audiences = ["players", "players", "players", "gm", "gm"]
        viewers = [await stack.enter_async_context(table.viewer(audience)) for audience in audiences]
        assert [viewer.start["status"] for viewer in viewers] == [200, 200, 503, 200, 503]
        assert b"Too many people" in await viewers[2].next()
