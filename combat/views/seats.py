"""Taking and leaving a seat, and the GM's say over seats."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from combat.models import Campaign, Seat
from combat.models.campaigns import new_token
from combat.rules.refusal import Refusal
from combat.services import pending, seat_requests, seats
from combat.views.access import SEAT_COOKIE, linked_campaign, own_encounter, own_seat
from combat.views.responses import REFUSED, gm_view, request_key, whole_number, whole_numbers
from combat.views.tracker import updated

SEAT_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie
# A phone gets its seat's secret before it chooses, so the seat is its own even if the reply never arrives.
CHOOSING_COOKIE = "choosing"


def _cookie_options(request: HttpRequest, campaign: Campaign) -> dict[str, Any]:
    return {"path": campaign.player_path, "secure": request.is_secure(), "httponly": True, "samesite": "Lax"}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest, token: str) -> HttpResponse:
    """The page asks again every few seconds, to follow the seats and the GM's answer."""
    campaign = linked_campaign(token)
    secret = request.get_signed_cookie(CHOOSING_COOKIE, None, salt=token) or new_token()
    if seat := own_seat(request, campaign) or seats.held(campaign, secret):
        return _seated(request, campaign, seat)
    refusal = ""
    if request.method == "POST":
        try:
            if seat := _sit(request, campaign, secret):
                return _seated(request, campaign, seat)
        except Refusal as refused:
            refusal = refused.reason
    context = {**_choices(request, campaign, secret), "refusal": refusal, "token": token}
    template = "play/seat_choices.html" if request.headers.get("HX-Request") else "play/seats.html"
    response = render(request, template, context, status=REFUSED if request.method == "POST" else 200)
    response.set_signed_cookie(CHOOSING_COOKIE, secret, salt=token, **_cookie_options(request, campaign))
    return response


def _sit(request: HttpRequest, campaign: Campaign, secret: str) -> Seat | None:
    """None if the GM has been asked."""
    characters = {str(member.pk): member for member in seats.characters(campaign)}
    if (member := characters.get(request.POST.get("member", ""))) is None:
        raise Refusal("That character is no longer in the party.")
    result = seat_requests.sit_or_ask(member, secret)
    return result if isinstance(result, Seat) else None


def _choices(request: HttpRequest, campaign: Campaign, secret: str) -> dict[str, Any]:
    taken, asked = {seat.member_id for seat in seats.of(campaign)}, seat_requests.of_phone(campaign, secret)
    return {
        "characters": [(each.pk, each.name, each.pk in taken) for each in seats.characters(campaign)],
        "asked": asked,
        "is_declined": not asked and request.GET.get("asked", "") in map(str, taken),
    }


def _seated(request: HttpRequest, campaign: Campaign, seat: Seat) -> HttpResponse:
    to_the_table = HttpResponseClientRedirect if request.headers.get("HX-Request") else redirect
    response = to_the_table(campaign.player_path)
    response.set_cookie(SEAT_COOKIE, seat.secret, max_age=SEAT_SECONDS, **_cookie_options(request, campaign))
    response.delete_cookie(CHOOSING_COOKIE, campaign.player_path)
    return response


@require_POST
def leave(request: HttpRequest, token: str) -> HttpResponse:
    campaign = linked_campaign(token)
    seat, response = own_seat(request, campaign), redirect(campaign.player_path)
    if seat is None or seats.leave(campaign, seat):
        response.delete_cookie(SEAT_COOKIE, campaign.player_path)
    return response


@gm_view
@require_POST
def settle_request(request: HttpRequest, pk: int) -> HttpResponse:
    """The GM approves a player's action, declines it, or rolls what is left of it."""
    encounter, waiting, key = (
        own_encounter(request, pk),
        whole_number(request, "pending"),
        request_key(request),
    )
    match request.POST.get("how"):
        case "approve":
            pending.approve(encounter, waiting, key)
        case "rest":
            pending.answer(encounter, waiting, "", key, roll_the_rest=True)
        case _:
            pending.cancel(encounter, waiting, key)
    return updated(encounter, request.POST)


@gm_view
@require_POST
def answer_seat_requests(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    answer = seat_requests.grant if request.POST.get("how") == "approve" else seat_requests.decline
    answer(encounter.campaign, whole_numbers(request, "asked"))
    return updated(encounter, request.POST)
