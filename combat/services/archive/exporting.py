"""Writing a campaign file."""

import gzip
from bisect import bisect_left
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from catalog.transfer.subprocess_call import in_subprocess
from combat.encounter import storage
from combat.models import Campaign, Encounter, Homecoming
from combat.rules.refusal import Refusal
from combat.services import encounters, history, locks, party
from combat.services.archive import format
from combat.services.archive.format import CampaignFile, Data, History, Step

# How many actions can still be undone, in an open fight and in a finished one. The first that fits is used.
DEPTHS = ((500, 50), (50, 5), (1, 1))
QUICK_STEPS = 1000


class _Stored(NamedTuple):
    snapshots: dict[int, bytes]
    log: list[tuple[int, str, bytes]]
    position: int
    changed: datetime
    deleted: bool
    homecoming: list[bytes]


def export(campaign: Campaign) -> bytes:
    home = party.home(campaign)
    for depths in DEPTHS:
        with transaction.atomic():
            locks.hold_campaign(campaign.pk)
            campaign.refresh_from_db()
            fights = list(encounters.of([campaign]).order_by("pk"))
            stored = [_stored(each, depths[each.finished]) for each in (home, *fights)]
            members = list(campaign.members.exclude(state=b""))
        party_steps = list(stored[0].snapshots)
        about = {
            "name": campaign.name,
            "player_attacks": campaign.player_attacks,
            "shown": next((at for at, each in enumerate(fights) if each.pk == campaign.shown_id), None),
            "party_floor": bisect_left(party_steps, campaign.party_floor),
            "joined": [member.joined and bisect_left(party_steps, member.joined) for member in members],
        }
        steps = sum(len(each.snapshots) for each in stored)
        if steps > format.MOST_STEPS or len(fights) > format.MOST_ENCOUNTERS:
            continue
        states = [bytes(member.state) for member in members]
        if content := in_subprocess(_written, about, states, stored, when=steps > QUICK_STEPS):
            return content
    raise Refusal("This campaign is too large for one file. The command “swgm backup” saves everything.")


def _stored(encounter: Encounter, depth: int) -> _Stored:
    history.current(encounter)
    recent = range(max(0, encounter.position - depth), min(encounter.top, encounter.position + depth) + 1)
    kept = encounter.snapshots.filter(position__in={0, encounters.last_prepared(encounter), *recent})
    log = encounter.log.filter(position__lte=recent[-1]).order_by("position")
    written = Homecoming.objects.filter(encounter=encounter).values_list("before", "after").first()
    return _Stored(
        {
            position: bytes(state)
            for position, state in kept.order_by("position").values_list("position", "state")
        },
        [(at, label, bytes(events)) for at, label, events in log.values_list("position", "label", "events")],
        encounter.position,
        encounter.changed,
        encounter.deleted,
        [bytes(blob) for blob in written or ()],
    )


def _combatants(blob: bytes) -> list[Data]:
    return list(msgspec.to_builtins(storage.unpack_fight(blob).combatants))


def _history(stored: _Stored) -> tuple[History, int]:
    """With the size of its states in full. Actions whose snapshots are left out join the next step."""
    steps, size, entries = [], 0, iter(stored.log)
    before: Data = {}
    last = 0
    for position, blob in stored.snapshots.items():
        fight = storage.unpack_fight(blob)
        after, size = msgspec.to_builtins(fight), size + len(msgspec.msgpack.encode(fight))
        taken = [next(entries) for _ in range(position - last)]
        label = taken[0][1] if len(taken) == 1 else f"{len(taken)} earlier actions" if taken else ""
        events = tuple(event for *_, packed in taken for event in storage.unpack_events(packed))
        steps.append(Step(label, msgspec.Raw(msgspec.json.encode(format.changes(before, after))), events))
        before, last = after, position
    position = list(stored.snapshots).index(stored.position)
    return History(
        steps, position, stored.changed, stored.deleted, *map(_combatants, stored.homecoming)
    ), size


def _written(about: dict[str, Any], members: list[bytes], stored: list[_Stored]) -> bytes | None:
    """None if an import would refuse it for its size."""
    histories, sizes = zip(*map(_history, stored), strict=True)
    file = CampaignFile(
        kind=format.KIND,
        format=format.FORMAT,
        state_format=storage.FORMAT,
        members=[_combatants(blob)[0] for blob in members],
        party=histories[0],
        encounters=list(histories[1:]),
        **about,
    )
    text = msgspec.json.encode(file)
    content = gzip.compress(text, compresslevel=6, mtime=0)
    fits = sum(sizes) <= format.MOST_STATE and len(text) <= format.MOST_UNZIPPED
    return content if fits and len(content) <= format.MOST_ZIPPED else None
