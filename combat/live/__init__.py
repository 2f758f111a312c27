"""The event stream: each audience of a topic is sent its whole HTML whenever that changes.

A view authorises and returns `stream(...)`; `EventStreams`, wrapped round the site, does the streaming
after Django has finished, so a viewer holds neither a thread nor a database connection.
"""

from combat.live import relay
from combat.live.hub import Renderer, hub
from combat.live.streams import EventStreams, stream

__all__ = ["EventStreams", "Renderer", "announce", "set_renderer", "stream", "up_to_date"]


def set_renderer(renderer: Renderer) -> None:
    """Name the function that yields (audience, HTML) for a topic, with None for one that has lost access."""
    hub.renderer = renderer


def announce(topic: str) -> None:
    """Bring the topic's viewers up to date, in every process. Call it after the commit; it never raises."""
    relay.notify(topic)
    hub.refresh(topic)


def up_to_date(topic: str) -> dict[str, str]:
    """The HTML of each audience that has been rendered since the topic was last announced."""
    return hub.up_to_date(topic)
