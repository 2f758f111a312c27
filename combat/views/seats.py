"""Taking and leaving a seat, and the GM's say over seats."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from combat.models import Campaign, PartyMember
from combat.rules.refusal import Refusal
from combat.services import pending, seats
from combat.views.access import SEAT_COOKIE, linked_campaign, own_encounter, own_seat
from combat.views.responses import REFUSED, gm_view, request_key, whole_number
from combat.views.tracker import updated

SEAT_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie


def _characters(campaign: Campaign) -> list[PartyMember]:
    return list(campaign.members.filter(present=True, is_character=True))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest, token: str) -> HttpResponse:
    campaign = linked_campaign(token)
    if own_seat(request, campaign):
        return redirect(campaign.player_path)
    characters, refusal = _characters(campaign), ""
    if request.method == "POST":
        chosen = next((member for member in characters if str(member.pk) == request.POST.get("member")), None)
        try:
            return _seated(request, campaign, chosen)
        except Refusal as taken_meanwhile:
            refusal = taken_meanwhile.reason
    taken = {seat.member_id for seat in seats.of(campaign)}
    context = {
        "characters": [(each.pk, each.name, each.pk in taken) for each in characters],
        "refusal": refusal,
        "token": token,
    }
    return render(request, "play/seats.html", context, status=REFUSED if refusal else 200)


def _seated(request: HttpRequest, campaign: Campaign, member: PartyMember | None) -> HttpResponse:
    if member is None:
        raise Refusal("That character is no longer in the party.")
    response = redirect(campaign.player_path)
    response.set_cookie(
        SEAT_COOKIE,
        seats.claim(member).secret,
        max_age=SEAT_SECONDS,
        path=campaign.player_path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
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
