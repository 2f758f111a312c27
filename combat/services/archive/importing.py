"""A campaign file becomes a new campaign, whole or not at all."""

from django.contrib.auth.models import User
from django.db import transaction

from catalog.transfer.subprocess_call import in_subprocess
from combat.models import Campaign, Homecoming, LogEntry, PartyMember, Snapshot
from combat.models.campaigns import LONGEST_NAME
from combat.services import campaigns, history, party_sync
from combat.services.archive.unpack import opened, steps_in
from combat.services.archive.validate import Rows, read
from combat.services.archive.validate_specs import local_keys

QUICK_STEPS = 400
BATCH = 200


def import_campaign(gm: User, content: bytes) -> Campaign:
    """Raises `BadFileError`. All the checking is done before the write lock is taken."""
    file, owned = opened(content), campaigns.of(gm)
    reserved = _unused_keys(owned[0], len(file.members))
    members, rows = in_subprocess(read, content, local_keys(), reserved, when=steps_in(file) > QUICK_STEPS)
    with transaction.atomic():
        campaign = Campaign.objects.create(
            owner=gm,
            name=_free_name(file.name, owned),
            player_attacks=file.player_attacks.value,
            party_floor=file.party_floor,
        )
        joined = dict(zip(reserved, file.joined, strict=False))
        for key, who in members.items():
            campaign.members.create(
                pk=key,
                name=who.sheet.name,
                is_character=who.is_character,
                joined=joined.get(key, 0),
                state=party_sync.packed([who]),
            )
        for each in rows:
            _save(campaign, each)
        campaign.party = rows[0].encounter
        campaign.shown = None if file.shown is None else rows[file.shown + 1].encounter
        campaign.save()
        party_sync.list_members(campaign, history.current(campaign.party))
    return campaign


@transaction.atomic
def _unused_keys(campaign: Campaign, count: int) -> list[int]:
    """Every state holds members' keys, so they are needed early. The database never gives one out twice."""
    made = PartyMember.objects.bulk_create([PartyMember(campaign=campaign) for _ in range(count)], BATCH)
    keys = [member.pk for member in made]
    PartyMember.objects.filter(pk__in=keys).delete()
    return keys


def _free_name(name: str, owned: list[Campaign]) -> str:
    suffix = " (imported)"
    return name[: LONGEST_NAME - len(suffix)] + suffix if any(each.name == name for each in owned) else name


def _save(campaign: Campaign, rows: Rows) -> None:
    rows.encounter.campaign = campaign
    rows.encounter.save()
    parts: list[Snapshot | LogEntry | Homecoming] = [*rows.snapshots, *rows.log, *rows.homecomings]
    for part in parts:
        part.encounter = rows.encounter
    Snapshot.objects.bulk_create(rows.snapshots, BATCH)
    LogEntry.objects.bulk_create(rows.log, BATCH)
    Homecoming.objects.bulk_create(rows.homecomings)
