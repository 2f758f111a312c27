"""Writing a campaign file. It takes no lock, and holds one encounter's history in memory at a time."""

from collections.abc import Generator
from gzip import GzipFile
from io import BytesIO
from typing import NamedTuple

import msgspec

from combat.encounter import storage
from combat.models import Campaign, Encounter
from combat.rules.log_lines import plural
from combat.rules.refusal import Refusal
from combat.services import encounters, party
from combat.services.archive import format, pictures
from combat.services.archive.format import Data
from combat.services.archive.stored_history import StoredHistory, combatants_in, with_undo
from combat.services.queries import one_moment

# How many actions can still be undone, in an open fight and in a finished one. The first that fits is used.
DEPTHS = ((500, 50), (50, 5), (1, 1))
QUICK_STEPS = 1000

_LESS_UNDO = "To fit in one file, older undo steps are joined. An open fight keeps {}, and a finished one {}."

Depths = tuple[int, int]


class Progress(NamedTuple):
    """The last of an export's has the file, and a sentence for each thing that is not in it."""

    done: int
    steps: int
    content: bytes = b""
    left_out: tuple[str, ...] = ()


def export(campaign: Campaign) -> bytes:
    *_, last = progress(campaign)
    return last.content


def is_quick(campaign: Campaign) -> bool:
    return _steps(list(campaign.encounters.all()), DEPTHS[0]) <= QUICK_STEPS


def progress(campaign: Campaign) -> Generator[Progress, None, None]:
    """Exports the campaign as it is when this begins. Raises `Refusal` if it is too large to import."""
    party.home(campaign)
    with one_moment():
        campaign.refresh_from_db()
        listed = [party.home(campaign), *encounters.of([campaign]).order_by("pk")]
        for depths in DEPTHS:
            if _fits(campaign, listed, depths) and (yield from _write(campaign, listed, depths)):
                return
    raise Refusal("This campaign is too large for one file. The command “swgm backup” saves everything.")


def _steps(listed: list[Encounter], depths: Depths) -> int:
    """At most: four states from before the undo may be kept as well."""
    return sum(min(each.top + 1, len(with_undo(each, depths[each.finished])) + 4) for each in listed)


def _fits(campaign: Campaign, listed: list[Encounter], depths: Depths) -> bool:
    return (
        _steps(listed, depths) <= format.MOST_STEPS
        and len(listed) - 1 <= format.MOST_ENCOUNTERS
        and campaign.members.exclude(name="").count() <= format.MOST_MEMBERS
    )


def _write(campaign: Campaign, listed: list[Encounter], depths: Depths) -> Generator[Progress, None, bool]:
    """False if the file grows past what an import takes."""
    zipped, left_out = BytesIO(), []
    named: set[str] = set()
    steps, done, size = _steps(listed, depths), 0, 0
    with GzipFile(fileobj=zipped, mode="wb", compresslevel=6, mtime=0) as text:
        for number, encounter in enumerate(listed):
            yield Progress(done, steps)
            stored = StoredHistory(encounter, depths[encounter.finished])
            left_out += stored.left_out
            if number:
                part = b"," * (number > 1) + msgspec.json.encode(stored.history)
            else:
                # The encounters come last, so that each can be written into the open list and let go.
                opening = _all_but_encounters(campaign, listed[1:], stored, left_out)
                part = msgspec.json.encode(opening | {"encounters": []}).removesuffix(b"]}")
            text.write(part)
            named |= pictures.named_in(part)
            done, size = done + _steps([encounter], depths), size + stored.size
            if size > format.MOST_STATE or text.tell() + len(b"]}") > format.MOST_UNZIPPED:
                return False
        text.write(_ending(campaign, named, left_out))
        unzipped = text.tell()
    if (
        zipped.tell() > format.MOST_ZIPPED
        or unzipped > format.MOST_UNZIPPED
        or len(named) > format.MOST_PICTURES
    ):
        return False
    if depths != DEPTHS[0]:
        left_out.append(_LESS_UNDO.format(*depths))
    yield Progress(steps, steps, zipped.getvalue(), tuple(left_out))
    return True


def _ending(campaign: Campaign, named: set[str], left_out: list[str]) -> bytes:
    """Closes the list of encounters and the file, with the pictures between."""
    found = pictures.contents(named, campaign.owner_id)
    if lost := len(named) - len(found):
        left_out.append(f"Initials take the place of {plural(lost, 'damaged picture')}.")
    return b'],"pictures":' + msgspec.json.encode(found) + b"}" if found else b"]}"


def _all_but_encounters(
    campaign: Campaign, fights: list[Encounter], home: StoredHistory, left_out: list[str]
) -> Data:
    members, joined = [], []
    # A row with no name is only a key, taken for someone who never came to join.
    for member in campaign.members.exclude(name=""):
        sound = combatants_in(member.state)
        # An import takes a present member's sheet from the party.
        if not sound and not member.present:
            left_out.append(f"The sheet of the former member {member.name} is damaged, and left out.")
        members.append(sound[0] if sound else {"member": member.pk})
        joined.append(member.joined and home.step_at(member.joined))
    return {
        "kind": format.KIND,
        "format": format.FORMAT,
        "state_format": storage.FORMAT,
        "name": campaign.name,
        "player_attacks": campaign.player_attacks,
        "shown": next((at for at, each in enumerate(fights) if each.pk == campaign.shown_id), None),
        "party_floor": home.step_at(campaign.party_floor),
        "members": members,
        "joined": joined,
        "party": home.history,
    }
