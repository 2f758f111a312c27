"""Campaigns and their player links."""

from itertools import pairwise

from django.contrib.auth.models import User
from django.db import transaction

from combat import samples
from combat.encounter.commands.crews import Board
from combat.encounter.party.membership import cast
from combat.models import Campaign, Encounter, ReplacedLink, Seat
from combat.models.campaigns import new_token
from combat.rules.refusal import Refusal
from combat.samples import heroes
from combat.services import encounters, fights, locks, party, seats, topics

FIRST_CAMPAIGN = "My campaign"
MOST_CAMPAIGNS = 500  # for one GM, apart from deleted ones
# More than one, or a double click on Replace would lose the link that the players have.
LINKS_KEPT = 5


def of(gm: User) -> list[Campaign]:
    """A GM always has one. The first comes with the samples."""
    if not gm.campaigns.exists():
        with transaction.atomic():
            User.objects.select_for_update().get(pk=gm.pk)
            if not gm.campaigns.exists():
                _welcome(gm)
    return list(gm.campaigns.filter(deleted=False))


def latest_first(owned: list[Campaign]) -> list[Campaign]:
    """The one last played or prepared is the likeliest to be meant."""
    latest = Encounter.objects.filter(campaign__in=owned).values_list("campaign", flat=True).first()
    return sorted(owned, key=lambda campaign: campaign.pk != latest)


@transaction.atomic
def check_room(gm: User) -> None:
    """Raises `Refusal` at the limit. Inside a transaction, the answer holds until that ends."""
    owner = User.objects.select_for_update().get(pk=gm.pk)
    if owner.campaigns.filter(deleted=False).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"A GM can have up to {MOST_CAMPAIGNS} campaigns. Delete one to make room.")


@transaction.atomic
def create(gm: User, name: str) -> Campaign:
    check_room(gm)
    campaign = Campaign.objects.create(owner=gm, name=name)
    party.home(campaign)
    return campaign


def _welcome(gm: User) -> None:
    campaign, crew = create(gm, FIRST_CAMPAIGN), heroes.crew()
    party.add(campaign, *(sheet for sheet, _ in crew), heroes.freighter())
    *aboard, ship = party.current(campaign).combatants
    for who, (_, role) in zip(aboard, crew, strict=True):
        fights.perform(party.home(campaign), Board((who.id,), ship.id, role))
    made = [add_sample(campaign, name) for name in reversed(samples.names())]
    for earlier, later in pairwise(made):
        encounters.move(later, earlier.pk, after=False)
    encounters.show(campaign, made[-1])


def add_sample(campaign: Campaign, name: str) -> Encounter:
    """Heroes who are in the party come as they are today. The others are the sample's own."""
    fight = samples.build(name, encounters.new_fight(name))
    return encounters.create(campaign, cast(fight, party.current(campaign)), samples.notes(name))


def rename(campaign: Campaign, name: str) -> None:
    campaign.name = name
    campaign.save(update_fields=["name"])


@transaction.atomic
def set_deleted(campaign: Campaign, deleted: bool) -> None:
    """Its players see no fight until it is restored."""
    owner = User.objects.select_for_update().get(pk=campaign.owner_id)
    if deleted and not owner.campaigns.filter(deleted=False).exclude(pk=campaign.pk).exists():
        raise Refusal("This is your only campaign. Make another before you delete it.")
    campaign.deleted = deleted
    campaign.save(update_fields=["deleted"])
    topics.announce(campaign.pk)


def last_replaced_link(campaign: Campaign) -> ReplacedLink | None:
    return campaign.replaced_links.first()


def is_replaced_link(token: str) -> bool:
    return ReplacedLink.objects.filter(token=token).exists()


@transaction.atomic
def replace_link(campaign: Campaign) -> None:
    """Anyone on the old link is cut off, and their seats are free again."""
    locks.hold_campaign(campaign.pk)
    campaign.refresh_from_db(fields=["token"])
    held = Seat.objects.filter(member__campaign=campaign).values_list("secret", "member")
    campaign.replaced_links.create(token=campaign.token, seats=dict(held))
    campaign.replaced_links.filter(pk__in=campaign.replaced_links.all()[LINKS_KEPT:]).delete()
    _change_link(campaign, new_token())


@transaction.atomic
def bring_back_link(campaign: Campaign, link_id: int) -> None:
    """With the seats as they were. The link that had replaced it stops working."""
    locks.hold_campaign(campaign.pk)
    old = campaign.replaced_links.filter(pk=link_id).first()
    if old is None:
        raise Refusal("That link is back already, or is too old to bring back.")
    _change_link(campaign, old.token)
    Seat.objects.bulk_create(Seat(secret=secret, member_id=member) for secret, member in old.seats.items())
    old.delete()


def _change_link(campaign: Campaign, token: str) -> None:
    campaign.token = token
    campaign.save(update_fields=["token"])
    seats.release(campaign)
