"""The players' page. Its templates get the public view and log, a seat's own view, and nothing else."""

from functools import cached_property, lru_cache
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from combat import live
from combat.encounter import storage
from combat.encounter.events import Span
from combat.encounter.table import Table
from combat.encounter.visibility.public import PublicFight, PublicRow, players_view
from combat.encounter.visibility.seat import character_of, for_player, seat_view
from combat.forms.seats import can_dodge, reloadable
from combat.models import Campaign, Seat
from combat.models.seats import PlayerAttacks
from combat.rules.combatant import Combatant
from combat.services import campaigns, damage, history, party, pending, seats, topics
from combat.views import sheet_text
from combat.views.access import SEAT_COOKIE, own_seat, watched_campaign

DELETED = "The GM has deleted this campaign. If it is restored, this page comes back by itself."
RELEASED = "Your seat has been released, or moved to another phone. You can still watch."
LOOK_AGAIN_SECONDS = 10


@lru_cache(maxsize=4096)
def _row_html(row: PublicRow) -> str:
    return render_to_string("play/row.html", {"row": row})


@lru_cache(maxsize=4096)
def _line_html(spans: tuple[Span, ...]) -> SafeString:
    return render_to_string("combat/parts/spans.html", {"spans": spans})


class PlayerPage:
    """What a campaign's link shows now. It is read once, however many seats it is rendered for."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.encounter = campaign, campaign.showing
        self.fight, self.notice = None, DELETED if campaign.deleted else ""
        revision = self.encounter.revision if self.encounter else None
        try:
            self.fight = history.current(self.encounter) if self.encounter else None
        except damage.Damaged as damaged:
            self.encounter, self.notice = None, damaged.reason
        if self.encounter and self.encounter.revision != revision and history.is_private(self.encounter):
            self.encounter = self.fight = None  # an undo took it off show after the campaign was read
        self.public = players_view(self.fight) if self.fight else None
        self.lines = history.public_lines(self.encounter) if self.encounter else []

    @cached_property
    def _shared(self) -> dict[str, Any]:
        if self.public is None:
            return {}
        log = render_to_string("play/log.html", {"log": list(map(_line_html, self.lines))})
        return {
            "fight": self.public,
            "rows": mark_safe("".join(map(_row_html, self.public.rows))),
            "log": log,
        }

    def html(self, seat: Seat | None = None) -> str:
        card, notice = "", self.notice
        try:
            if seat and not self.campaign.deleted:
                card = render_to_string("play/seat.html", self._seat(seat))
        except damage.Damaged as damaged:
            notice = damaged.reason
        return render_to_string("play/table.html", {**self._shared, "seat": card, "notice": notice})

    def _seat(self, seat: Seat) -> dict[str, Any]:
        fight, public = self.fight, self.public
        own = character_of(fight, seat.member_id) if fight and not fight.finished else None
        if not (self.encounter and fight and public and own):
            return self._resting(seat)
        table, waiting = Table.of(fight), pending.for_seat(self.encounter, seat)
        question = pending.question_of(waiting) if waiting else None
        return {
            **_own_sheet(table, public, own),
            "fighting": True,
            "may_attack": self.campaign.player_attacks != PlayerAttacks.OFF,
            "may_dodge": can_dodge(table, own),
            "may_reload": bool(reloadable(table, own)),
            "waiting": waiting.pk if waiting else None,
            "question": for_player(question) if question else None,
            "notice": seat.notice,
            # On a phone the log is out of sight, below the order.
            "latest": next((line for line in self.lines if Span(own.name, is_name=True) in line), None),
        }

    def _resting(self, seat: Seat) -> dict[str, Any]:
        try:
            resting = storage.unpack_fight(bytes(seat.member.state))
        except damage.UNREADABLE:
            # The row is only a copy, which the party's next change writes afresh.
            resting = party.current(self.campaign)
        own = character_of(resting, seat.member_id)
        assert own is not None
        return _own_sheet(Table.of(resting), players_view(resting), own)


def _own_sheet(table: Table, public: PublicFight, own: Combatant) -> dict[str, Any]:
    me = seat_view(table.fight, public, own)
    return {"me": me, "figures": sheet_text.figures(table, own), "gear": sheet_text.gear(table, own)}


@require_safe
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    if campaigns.is_replaced_link(token):
        # The GM may bring the link back.
        headers = {"Refresh": str(LOOK_AGAIN_SECONDS)}
        return HttpResponse(render_to_string("play/replaced.html"), status=404, headers=headers)
    campaign = watched_campaign(token)
    seat = own_seat(request, campaign)
    lost = "" if seat else _lost_seat(request, campaign)
    context = {
        "table": mark_safe(PlayerPage(campaign).html(seat)),
        "seated": seat is not None,
        "lost_seat": lost,
        "token": token,
    }
    template = "play/seat_lost.html" if lost else "play/page.html"
    response = render(request, template, context, status=404 if campaign.deleted else 200)
    if lost == RELEASED:
        response.delete_cookie(SEAT_COOKIE, campaign.player_path)
    return response


def _lost_seat(request: HttpRequest, campaign: Campaign) -> str:
    """Why a phone that had a seat has none."""
    if not request.COOKIES.get(SEAT_COOKIE):
        return ""
    member = seats.kept_for(campaign, request.COOKIES[SEAT_COOKIE])
    return f"{member.name} is not in the party just now. You can still watch." if member else RELEASED


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    """A page that was drawn for a seat says so, and is told when the seat has gone."""
    campaign = watched_campaign(token)
    audience = f"players:{token}"
    if "seat" in request.GET:
        seat = own_seat(request, campaign)
        if seat is None:
            raise PermissionDenied("This seat has been released.")
        audience = f"seat:{seat.pk}"
    return live.stream(topics.topic(campaign.pk), audience)
