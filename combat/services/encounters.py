"""Making, copying, deleting and showing encounters."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from catalog import lookup, stock
from catalog.kinds import LONGEST_NAME
from catalog.stats.enums import RuleSetName
from combat.encounter import storage
from combat.encounter.party import membership
from combat.encounter.state import Fight
from combat.models import Campaign, Encounter, Snapshot
from combat.rules.refusal import Refusal
from combat.rules.scene import IMPOSED
from combat.services import history, locks, party_sync, showing, topics
from combat.services.fights import describe

MOST_ENCOUNTERS = 1000  # in one campaign, apart from deleted ones


class CampaignFull(Refusal):
    pass


def of(campaigns: Sequence[Campaign]) -> QuerySet[Encounter]:
    """Their fights, deleted ones too, but not what holds each party."""
    return Encounter.objects.filter(campaign__in=campaigns, party_of=None)


def new_fight(
    name: str, rule_set: RuleSetName = RuleSetName.HIT_POINTS, rules_pk: int | None = None
) -> Fight:
    """An empty fight with its own copy of the house rules."""
    chosen = lookup.house_rule_set(rules_pk)
    fight = Fight(name=name, rule_set=rule_set, presets=stock.conditions(IMPOSED))
    return replace(fight, rules=chosen.rules, rules_source=chosen.pk) if chosen else fight


@transaction.atomic
def create(campaign: Campaign, fight: Fight) -> Encounter:
    locks.hold_campaign(campaign.pk)
    if of([campaign]).filter(deleted=False).count() >= MOST_ENCOUNTERS:
        raise CampaignFull(
            f"A campaign holds up to {MOST_ENCOUNTERS:,} encounters. Delete some, or start another campaign."
        )
    encounter = Encounter(campaign=campaign)
    describe(encounter, fight)
    encounter.save()
    Snapshot.objects.create(encounter=encounter, position=0, state=storage.pack(fight), private=True)
    party_sync.refresh(encounter)
    return encounter


def duplicate(encounter: Encounter) -> Encounter:
    """The fight as it stands, without its history."""
    fight = history.current(encounter)
    return _copy(encounter, fight, " (copy)")


def run_again(encounter: Encounter) -> Encounter:
    """The fight as it was prepared, with the party as it is today."""
    name = history.current(encounter).name
    fight = _at_or_near(encounter, last_prepared(encounter))
    # A sample or a copy may have been under way from its first snapshot.
    return _copy(encounter, replace(fight, name=name, round=0, turn=0, acting=(), acted=()), " (again)")


def last_prepared(encounter: Encounter) -> int:
    """The position just before the start. Rounds only rise along a history, so it can be halved."""
    positions = range(encounter.position + 1)
    return max(0, bisect_left(positions, 1, key=lambda position: _at_or_near(encounter, position).round) - 1)


def _at_or_near(encounter: Encounter, position: int) -> Fight:
    """A damaged snapshot gives way to the one before it or, with none, to the one after."""
    positions = chain(range(position, -1, -1), range(position + 1, encounter.position))
    found = history.first_sound(encounter, positions)
    return found[1] if found else history.current(encounter)


def _copy(encounter: Encounter, fight: Fight, suffix: str) -> Encounter:
    name = fight.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix
    return create(encounter.campaign, replace(membership.owing_nothing(fight), name=name, finished=False))


@transaction.atomic
def set_deleted(encounter: Encounter, deleted: bool) -> None:
    locks.hold_campaign(encounter.campaign_id)
    Encounter.objects.filter(pk=encounter.pk).update(deleted=deleted)
    party_sync.refresh(encounter)
    topics.announce(encounter.campaign_id)


@transaction.atomic
def show(campaign: Campaign, encounter: Encounter | None) -> None:
    """Chooses what the players' link shows."""
    locks.hold_campaign(campaign.pk)
    showing.show(campaign, encounter)
    topics.announce(campaign.pk)
