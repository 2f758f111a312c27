"""Every view begins here. Another GM's encounter, or a replaced link, does not exist."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from combat.models import Campaign, Encounter, Seat
from combat.services import queries, seats

SEAT_COOKIE = "seat"


def gm(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def own_encounter(request: HttpRequest, pk: int) -> Encounter:
    if encounter := queries.owned_encounter(pk, gm(request).pk):
        return encounter
    raise Http404


def own_campaign(request: HttpRequest, pk: int, **where: bool) -> Campaign:
    return get_object_or_404(Campaign, pk=pk, owner=gm(request), **where)


def linked_campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign.objects.select_related("shown"), token=token, deleted=False)


def watched_campaign(token: str) -> Campaign:
    """A deleted one too: its players' pages say so, and go on listening in case it is restored."""
    return get_object_or_404(Campaign.objects.select_related("shown"), token=token)


def own_seat(request: HttpRequest, campaign: Campaign) -> Seat | None:
    return seats.held(campaign, request.COOKIES[SEAT_COOKIE]) if SEAT_COOKIE in request.COOKIES else None
