"""A phone asks for a seat that is taken, and the GM decides.

A browser keeps a cookie for one address, so when the server's address changes every phone has to ask.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from combat.models import Campaign, PartyMember, Pending, Seat, SeatRequest
from combat.rules.refusal import Refusal
from combat.services import locks, queries, seats, topics

MOST_FOR_A_SEAT = 4


class Asker(NamedTuple):
    number: int  # the request's key, which its phone shows too
    name: str
    is_contested: bool  # another phone asks for the same seat


def waiting(campaign_id: int) -> tuple[Asker, ...]:
    found = queries.seat_requests(campaign_id)
    asked = Counter(seat for _, seat, _ in found)
    return tuple(Asker(number, name, asked[seat] > 1) for number, seat, name in found)


def of_phone(campaign: Campaign, secret: str) -> SeatRequest | None:
    return SeatRequest.objects.filter(seat__in=seats.of(campaign), secret=secret).first()


@transaction.atomic
def sit_or_ask(member: PartyMember, secret: str) -> Seat | SeatRequest:
    """A phone that has a seat already keeps it, so a second tap does no harm."""
    locks.hold_campaign(member.campaign_id)
    if held := Seat.objects.filter(secret=secret).first():
        return held
    taken, earlier = Seat.objects.filter(member=member).first(), SeatRequest.objects.filter(secret=secret)
    earlier.exclude(seat__member=member).delete()
    if taken is None:
        return seats.claim(member, secret)
    if taken.requests.exclude(secret=secret).count() >= MOST_FOR_A_SEAT:
        raise Refusal(f"Too many phones are asking to play {member.name}. Speak to your GM.")
    topics.announce(member.campaign_id)
    return earlier.first() or taken.requests.create(secret=secret)


@transaction.atomic
def grant(campaign: Campaign, numbers: Sequence[int]) -> None:
    """Only the requests that the GM was shown. Any other for the same seat lapses."""
    locks.hold_campaign(campaign.pk)
    asked = SeatRequest.objects.filter(seat__member__campaign=campaign, pk__in=numbers).select_related("seat")
    for seat, secret in {request.seat: request.secret for request in asked}.items():
        _move(seat, secret)
    topics.announce(campaign.pk)


def _move(seat: Seat, secret: str) -> None:
    """To a new row, which ends the old phone's stream. A roll that was under way comes along."""
    rolls = Pending.objects.filter(pk__in=list(seat.pending_set.values_list("pk", flat=True)))
    rolls.update(seat=None)
    seat.delete()
    rolls.update(seat=Seat.objects.create(member_id=seat.member_id, secret=secret))


@transaction.atomic
def decline(campaign: Campaign, numbers: Sequence[int]) -> None:
    SeatRequest.objects.filter(seat__member__campaign=campaign, pk__in=numbers).delete()
    topics.announce(campaign.pk)
