"""Campaigns and their player links."""

from django.contrib.auth.models import User
from django.db import transaction

from combat import samples
from combat.encounter.commands.crews import Board
from combat.encounter.party.membership import cast
from combat.models import Campaign, Encounter
from combat.models.campaigns import new_token
from combat.rules.refusal import Refusal
from combat.samples import heroes
from combat.services import encounters, fights, party, seats

FIRST_CAMPAIGN = "My campaign"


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
def create(gm: User, name: str) -> Campaign:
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
    encounters.show(campaign, made[-1])


def add_sample(campaign: Campaign, name: str) -> Encounter:
    """Heroes who are in the party come as they are today. The others are the sample's own."""
    fight = samples.build(name, encounters.new_fight(name))
    return encounters.create(campaign, cast(fight, party.current(campaign)))


def rename(campaign: Campaign, name: str) -> None:
    campaign.name = name
    campaign.save(update_fields=["name"])


@transaction.atomic
def set_deleted(campaign: Campaign, deleted: bool) -> None:
    """Its players see no fight until it is restored and one is shown."""
    owner = User.objects.select_for_update().get(pk=campaign.owner_id)
    if deleted and not owner.campaigns.filter(deleted=False).exclude(pk=campaign.pk).exists():
        raise Refusal("This is your only campaign. Make another before you delete it.")
    campaign.deleted = deleted
    campaign.save(update_fields=["deleted"])
    if deleted:
        encounters.show(campaign, None)


@transaction.atomic
def replace_link(campaign: Campaign) -> None:
    """Anyone on the old link is cut off, and their seats are free again."""
    campaign.token = new_token()
    campaign.save(update_fields=["token"])
    seats.release(campaign)
