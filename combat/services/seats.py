"""Claiming and releasing seats."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from combat.models import Campaign, PartyMember, Pending, Seat
from combat.models.campaigns import new_token
from combat.models.seats import PlayerAttacks
from combat.rules.refusal import Refusal
from combat.services import fights, locks, seat_policy, topics


def of(campaign: Campaign) -> QuerySet[Seat]:
    return Seat.objects.filter(member__campaign=campaign, member__present=True).select_related("member")


def characters(campaign: Campaign) -> QuerySet[PartyMember]:
    """Those who can be played from a seat."""
    return campaign.members.filter(present=True, is_character=True)


def held(campaign: Campaign, secret: str) -> Seat | None:
    return of(campaign).filter(secret=secret).first() if secret.isprintable() else None


def kept_for(campaign: Campaign, secret: str) -> PartyMember | None:
    """A seat stays with a member who leaves the party, in case they are brought back."""
    return campaign.members.filter(seat__secret=secret).first() if secret.isprintable() else None


def claim(member: PartyMember, secret: str = "") -> Seat:
    try:
        with transaction.atomic():
            topics.announce(member.campaign_id)
            return Seat.objects.create(member=member, secret=secret or new_token())
    except IntegrityError:
        raise Refusal(f"Someone is already playing {member.name}. Your GM can release the seat.") from None


@transaction.atomic
def release(campaign: Campaign, seat_id: int | None = None) -> None:
    """One seat, or all. Whatever they were waiting on goes with them."""
    locks.hold_campaign(campaign.pk)
    seats = Seat.objects.filter(member__campaign=campaign)
    (seats if seat_id is None else seats.filter(pk=seat_id)).delete()
    topics.announce(campaign.pk)


@transaction.atomic
def leave(campaign: Campaign, seat: Seat) -> bool:
    """Not in the middle of a roll, which would be a way to throw a bad one away."""
    locks.hold_campaign(campaign.pk)
    rolling = Pending.objects.filter(seat=seat).exclude(question=b"")
    if rolling.exists() and rolling.filter(encounter=seat_policy.place_of(campaign, seat)[0]).exists():
        Seat.objects.filter(pk=seat.pk).update(notice="Finish your roll before you give up the seat.")
        return False
    release(campaign, seat.pk)
    return True


@transaction.atomic
def allow_attacks(campaign: Campaign, how: PlayerAttacks) -> None:
    locks.hold_campaign(campaign.pk)
    campaign.player_attacks = how.value
    campaign.save(update_fields=["player_attacks"])
    if how is PlayerAttacks.OFF:
        fights.call_off(Pending.objects.filter(encounter__campaign=campaign, question=b""))
    topics.announce(campaign.pk)
