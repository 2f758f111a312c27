"""A campaign file becomes a new campaign, whole or not at all."""

import pickle
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from catalog.kinds import LONGEST_NAME
from catalog.pictures import store as pictures
from catalog.transfer.subprocess_call import in_subprocess
from combat.models import Campaign, Homecoming, LogEntry, Notes, PartyMember, Snapshot, TakenOffShow
from combat.rules.combatant import Combatant
from combat.services import campaigns, history, party_sync
from combat.services.archive.format import MB
from combat.services.archive.unpack import is_longer, opened, steps_in
from combat.services.archive.validate import Rows, checked
from combat.services.archive.validate_specs import local_keys

# A file past either of these is checked in another process, and saved in turns.
QUICK_STEPS = 400
QUICK_BYTES = MB
BATCH = 100
_PAUSE = 3  # times as long as the write before it


class _Outline(NamedTuple):
    name: str
    player_attacks: str
    shown: int | None
    party_floor: int
    joined: list[int | None]  # one for each member
    steps: int
    pictures: list[bytes]


def import_campaign(gm: User, content: bytes) -> Campaign:
    """Raises `BadFileError` or `Refusal`. All the checking is done before anything is written."""
    campaigns.check_room(gm)
    is_long, owned = is_longer(content, QUICK_BYTES), campaigns.of(gm)
    outline = in_subprocess(_outline, content, when=is_long)
    is_large = is_long or outline.steps > QUICK_STEPS
    joined = dict(zip(_unused_keys(owned[0], len(outline.joined)), outline.joined, strict=True))
    # Until it is whole, it is a deleted campaign with a name that says so.
    campaign = Campaign(
        owner=gm,
        name=_with_suffix(outline.name, " (unfinished import)"),
        deleted=True,
        player_attacks=outline.player_attacks,
        party_floor=outline.party_floor,
    )
    name = _free_name(outline.name, owned)
    with TemporaryDirectory(prefix="swgm-import-") as folder:
        members = in_subprocess(_check_into, Path(folder), content, local_keys(), [*joined], when=is_large)
        rows = [_member_row(campaign, key, members.get(key), step) for key, step in joined.items()]
        kept = (pictures.keep(picture, gm.pk) for picture in outline.pictures)
        writes = chain(kept, _writes(campaign, name, rows, _rows_in(Path(folder)), outline.shown))
        if is_large:
            _in_turns(campaign, writes)
        else:
            with transaction.atomic():
                list(writes)
    return campaign


def _outline(content: bytes) -> _Outline:
    file = opened(content)
    # A list of the wrong length is refused with the rest of the checks.
    joined = [*file.joined, *[0] * len(file.members)][: len(file.members)]
    return _Outline(
        file.name,
        file.player_attacks.value,
        file.shown,
        file.party_floor,
        joined,
        steps_in(file),
        [*file.pictures.values()],
    )


@transaction.atomic
def _unused_keys(campaign: Campaign, count: int) -> list[int]:
    """Every state holds members' keys, so they are needed early. The database never gives one out twice."""
    made = PartyMember.objects.bulk_create([PartyMember(campaign=campaign) for _ in range(count)], BATCH)
    keys = [member.pk for member in made]
    PartyMember.objects.filter(pk__in=keys).delete()
    return keys


def _with_suffix(name: str, suffix: str) -> str:
    return name[: LONGEST_NAME - len(suffix)] + suffix


def _free_name(name: str, owned: list[Campaign]) -> str:
    return _with_suffix(name, " (imported)") if any(each.name == name for each in owned) else name


def _check_into(
    folder: Path, content: bytes, keys: Mapping[Hashable, Any], reserved: list[int]
) -> dict[int, Combatant]:
    """The rows wait on disk, since they can be a hundred times the size of the file."""
    members, histories = checked(content, keys, reserved)
    for number, rows in enumerate(histories):
        (folder / f"{number:09}").write_bytes(pickle.dumps(rows))
    return members


def _rows_in(folder: Path) -> Iterator[Rows]:
    return (pickle.loads(path.read_bytes()) for path in sorted(folder.iterdir()))


def _member_row(campaign: Campaign, key: int, who: Combatant | None, joined: int | None) -> PartyMember:
    row = PartyMember(pk=key, campaign=campaign, joined=joined, name="A former member")
    if who:
        row.name, row.is_character, row.state = who.sheet.name, who.is_character, party_sync.packed([who])
    return row


def _writes(
    campaign: Campaign, name: str, members: list[PartyMember], histories: Iterator[Rows], shown: int | None
) -> Iterator[None]:
    """Saves the campaign, and yields after each short write."""
    campaign.save()
    yield from _batches(PartyMember, members)
    home = next(histories)
    yield from _history_writes(campaign, home)
    campaign.party = home.encounter
    campaign.save(update_fields=["party"])
    for number, rows in enumerate(histories):
        yield from _history_writes(campaign, rows)
        if number == shown:
            campaign.shown = rows.encounter
    with transaction.atomic():
        party_sync.list_members(campaign, history.current(home.encounter))
        campaign.name, campaign.deleted = name, False
        campaign.save()


def _history_writes(campaign: Campaign, rows: Rows) -> Iterator[None]:
    rows.encounter.campaign = campaign
    rows.encounter.save()
    parts: list[Snapshot | LogEntry | Homecoming | TakenOffShow | Notes] = [
        *rows.snapshots,
        *rows.log,
        *rows.homecomings,
        *rows.off_show,
        *rows.notes,
    ]
    for part in parts:
        part.encounter = rows.encounter
    yield from _batches(Snapshot, rows.snapshots)
    yield from _batches(LogEntry, rows.log)
    yield from _batches(Homecoming, rows.homecomings)
    yield from _batches(TakenOffShow, rows.off_show)
    yield from _batches(Notes, rows.notes)


def _batches(model: Any, rows: list[Any]) -> Iterator[None]:
    for start in range(0, len(rows), BATCH):
        model.objects.bulk_create(rows[start : start + BATCH])
        yield


def _in_turns(campaign: Campaign, writes: Iterator[object]) -> None:
    """SQLite's writers do not queue, but try the lock now and then. So it is left free most of the time."""
    try:
        began = perf_counter()
        for _ in writes:
            sleep(_PAUSE * (perf_counter() - began))
            began = perf_counter()
    except Exception:
        if campaign.pk:
            for encounter in campaign.encounters.all():
                encounter.delete()
            campaign.delete()
        raise
