"""A seated player's requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from combat.encounter.commands.end_turn import EndTurn
from combat.encounter.state import Fight
from combat.encounter.visibility.seat import known_table
from combat.forms.seats import FORMS, SeatAttack
from combat.forms.seats.move import SeatMove
from combat.models import Campaign, Encounter, Seat
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal
from combat.services import fights, party_sync, pending, seat_policy
from combat.views.access import linked_campaign, own_seat
from combat.views.responses import BAD_INPUT, request_key, tells_refusals, whole_number

DONE = 204
ASK_THE_GM = "That cannot be done right now. Ask your GM."


class SeatContext(NamedTuple):
    campaign: Campaign
    seat: Seat
    encounter: Encounter
    fight: Fight
    own: Combatant


def _place(request: HttpRequest, token: str) -> SeatContext:
    campaign = linked_campaign(token)
    seat = own_seat(request, campaign)
    if seat is None:
        raise PermissionDenied("You have no seat. Reload the page and choose your character.")
    encounter, fight = seat_policy.place_of(campaign, seat)
    return SeatContext(campaign, seat, encounter, fight, seat_policy.character_in(fight, seat))


def _is_repeat(request: HttpRequest, place: SeatContext) -> bool:
    """A fight may have begun or finished since the first try."""
    places = (place.campaign.showing, place.campaign.party)
    return any(fights.is_done(encounter, request_key(request)) for encounter in places if encounter)


def _check_in_a_fight(place: SeatContext) -> None:
    if party_sync.is_party(place.encounter):
        raise Refusal(f"{place.own.name} is not in a fight just now.")


@tells_refusals
@require_http_methods(["GET", "POST"])
def do(request: HttpRequest, token: str, name: str) -> HttpResponse:
    place, kind = _place(request, token), FORMS.get(name)
    if kind is None:
        raise Http404
    if kind in (SeatAttack, SeatMove):
        seat_policy.check_attacks_allowed(place.campaign)
    if _is_repeat(request, place):
        return HttpResponse(status=DONE)
    if kind.needs_a_fight:
        _check_in_a_fight(place)
    data = request.POST if request.method == "POST" else None
    form = kind(known_table(place.fight, place.own), place.own, {}, request.GET.dict(), data)
    if form.is_valid():
        try:
            table_dice = fights.TableDice(asked=form.asked(), rescue=True)
            seat_policy.submit(place.encounter, place.seat, form.command(), request_key(request), table_dice)
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.reason)
        else:
            return HttpResponse(status=DONE)
    context = {"name": name, "title": form.title, "button": form.button, "form": form}
    return render(request, "play/dialog.html", context, status=BAD_INPUT if form.is_bound else 200)


def _typed(request: HttpRequest) -> str:
    return request.POST.get("answer", "")[:200].strip()


@contextmanager
def _keeping_secrets() -> Iterator[None]:
    """A player is told what is wrong with a roll. Any other reason may be the GM's secret."""
    try:
        yield
    except seat_policy.AlreadyAnswered:
        raise
    except Refusal as refusal:
        raise refusal if refusal.field in tuple(Purpose) else Refusal(ASK_THE_GM) from None


@tells_refusals
@require_POST
def answer(request: HttpRequest, token: str) -> HttpResponse:
    place, text = _place(request, token), _typed(request)
    if _is_repeat(request, place):
        return HttpResponse(status=DONE)
    waiting = place.encounter.pending.filter(seat=place.seat, pk=whole_number(request, "pending")).first()
    question = pending.question_of(waiting) if waiting else None
    if waiting is None or question is None or question.rescue:
        raise Refusal("No roll of yours is waiting.")
    # Further numbers would be taken as the next shots' dice, before this one's result is known.
    if question.dice.startswith("1d") and text and not text.isdigit():
        raise Refusal("Type the one number that the die shows, like 12.")
    with _keeping_secrets():
        pending.answer(place.encounter, waiting.pk, text, request_key(request))
    return HttpResponse(status=DONE)


@tells_refusals
@require_POST
def rescue(request: HttpRequest, token: str) -> HttpResponse:
    place, waiting = _place(request, token), whole_number(request, "pending")
    if not _is_repeat(request, place):
        with _keeping_secrets():
            seat_policy.answer_rescue(
                place.encounter, place.own, waiting, _typed(request), request_key(request)
            )
    return HttpResponse(status=DONE)


@tells_refusals
@require_POST
def end_turn(request: HttpRequest, token: str) -> HttpResponse:
    place = _place(request, token)
    if not _is_repeat(request, place):
        _check_in_a_fight(place)
        command = EndTurn(place.own.id, request.POST.get("turn", ""))
        seat_policy.submit(place.encounter, place.seat, command, request_key(request), fights.TableDice())
    return HttpResponse(status=DONE)


@tells_refusals
@require_POST
def withdraw(request: HttpRequest, token: str) -> HttpResponse:
    place = _place(request, token)
    pending.withdraw(place.encounter, place.seat)
    return HttpResponse(status=DONE)
