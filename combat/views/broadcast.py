"""Renders a campaign once for each audience that is watching it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from combat import live
from combat.models import Campaign, Encounter, Seat
from combat.services import history, queries, seats, stream_sessions, topics
from combat.views import tracker_html
from combat.views.players import PlayerPage


def just_sent(encounter: Encounter) -> str | None:
    """The board that the streams got after the last change, so that a reply need not render it again."""
    sent = live.up_to_date(topics.topic(encounter.campaign_id))
    return next((html for audience, html in sent.items() if audience.startswith(f"gm:{encounter.pk}:")), None)


def render(topic: str, watching: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """Players come first, since the GM who acted gets the same board in the reply."""
    campaign = queries.campaign_with_shown(topics.campaign_of(topic))
    rendering = _Rendering(campaign) if campaign else None
    for audience in sorted(watching, key=lambda name: name.startswith("gm:")):
        yield audience, rendering.html(*audience.split(":", 1)) if rendering else None


class _Rendering:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.boards: dict[int, str] = {}

    @cached_property
    def showing(self) -> PlayerPage:
        return PlayerPage(self.campaign)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {str(seat.pk): seat for seat in seats.of(self.campaign)}

    def html(self, kind: str, which: str) -> str | None:
        """None for an audience that has lost its access."""
        if kind == "gm":
            pk, session_key = which.split(":")
            return (
                self._board(int(pk)) if stream_sessions.holds(session_key, self.campaign.owner_id) else None
            )
        if self.campaign.deleted:
            return None
        if kind == "seat":
            return self.showing.html(self.seats[which]) if which in self.seats else None
        return self.showing.html() if which == self.campaign.token else None

    def _board(self, pk: int) -> str:
        """Once, however many screens the GM is signed in on."""
        if pk not in self.boards:
            shown = self.campaign.shown
            encounter = shown if shown and shown.pk == pk else self.campaign.encounters.get(pk=pk)
            encounter.campaign = self.campaign
            self.boards[pk] = tracker_html.html(encounter, history.current(encounter))
        return self.boards[pk]
