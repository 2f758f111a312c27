"""What a campaign file holds, and its limits."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw

from catalog.kinds import LONGEST_NAME
from combat.encounter.events import Event
from combat.models.encounters import LONGEST_NOTES
from combat.models.seats import PlayerAttacks

KIND = "swgm campaign"
_PATCH = "patch"
FORMAT = 2  # it only adds to format 1, so one reader serves both

MB = 1024 * 1024
MOST_ZIPPED = 15 * MB  # under the server's limit for a request
MOST_UNZIPPED = 128 * MB
MOST_STATE = 2_000 * MB  # of all states written out in full
MOST_STEPS = 100_000
MOST_ENCOUNTERS = 10_000
MOST_MEMBERS = 10_000
MOST_PICTURES = 5_000
MOST_NUMBER = 10**9  # after a combatant's name

Data = dict[str, Any]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00]*$")]
Text = Annotated[str, Meta(pattern=r"^[^\x00]*$")]
Index = Annotated[int, Meta(ge=0)]


class BadFileError(Exception):
    """The message is written for the GM. It may quote the file, so what cannot be printed is left out."""

    def __str__(self) -> str:
        return "".join(filter(str.isprintable, super().__str__()))


class Part(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A field that this release does not know is a slip or a newer feature, and is not passed over."""


class Step(Part):
    label: Text
    changes: Raw  # see `changes`; the first step's are the whole state
    events: tuple[Event, ...] = ()
    private: bool = False  # made off show, and not shown since


class OffShow(Part):
    """See the model `TakenOffShow`."""

    position: Index | None
    numbers: dict[Text, Annotated[int, Meta(ge=0, le=MOST_NUMBER)]]


class History(Part):
    steps: Annotated[list[Step], Meta(min_length=1)]
    position: Index
    changed: Annotated[datetime, Meta(tz=True)]
    deleted: bool = False
    before_finish: list[Data] = []  # the members as the finish found them
    after_finish: list[Data] = []
    off_show: OffShow | None = None
    notes: Annotated[Text, Meta(max_length=LONGEST_NOTES)] = ""
    place: Annotated[int, Meta(ge=0, le=MOST_NUMBER)] = 0  # in the GM's order


class Heading(msgspec.Struct):
    kind: object = None
    format: object = None
    state_format: object = None


class CampaignFile(Part, kw_only=True):
    kind: str
    format: int
    state_format: Annotated[int, Meta(ge=1)]
    name: Name
    player_attacks: PlayerAttacks
    shown: Index | None  # in `encounters`
    party_floor: Index
    # Everyone who has ever been one. Of someone whose sheet is lost, there is only the key.
    members: Annotated[list[Data], Meta(max_length=MOST_MEMBERS)]
    joined: list[Index | None] = []  # each member's first step in `party`; None if that was undone
    party: History
    encounters: Annotated[list[History], Meta(max_length=MOST_ENCOUNTERS)]
    pictures: Annotated[dict[str, bytes], Meta(max_length=MOST_PICTURES)] = {}  # by name


def changes(before: Data, after: Data) -> Data:
    """The fields that differ, with null for one that is gone. A field that is an object, and each combatant,
    is in turn only what differs in it."""
    changed = _differing(before, after)
    for name, value in changed.items():
        if name == "combatants" and value:
            known = _by_id(before)
            changed[name] = [_patch(who["id"], known.get(who["id"]), who) for who in value]
        else:
            changed[name] = _patch(_PATCH, before.get(name), value)
    return changed


def with_changes(before: Data, changed: Data) -> Data:
    whole: Data = {}
    for name, value in changed.items():
        if name == "combatants" and isinstance(value, list):
            known = _by_id(before)
            whole[name] = [_combatant(known, who) for who in value]
        elif _is_patch(value) and value[0] == _PATCH and isinstance(before.get(name), dict):
            whole[name] = _updated(before[name], value[1])
        else:
            whole[name] = value
    return _updated(before, whole)


def _by_id(state: Data) -> dict[str, Data]:
    return {who["id"]: who for who in state.get("combatants", ())}


def _differing(before: Data, after: Data) -> Data:
    changed = {
        name: value
        for name, value in after.items()
        if (was := before.get(name)) is not value and was != value
    }
    return changed | {name: None for name in before if name not in after}


def _updated(before: Data, changed: Data) -> Data:
    return {name: value for name, value in (before | changed).items() if value is not None}


def _patch(tag: str, before: Any, after: Any) -> Any:
    if before is after or before == after:
        return tag
    # A null in a patch means that the field is gone, so an object that holds one is written whole.
    can_patch = isinstance(before, dict) and isinstance(after, dict) and None not in after.values()
    return [tag, _differing(before, after)] if can_patch else after


def _is_patch(value: Any) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [str, dict]


def _combatant(known: dict[str, Data], who: Any) -> Any:
    """What names nobody is left as it is, and is refused as a combatant."""
    if isinstance(who, str):
        return known.get(who, who)
    return _updated(known[who[0]], who[1]) if _is_patch(who) and who[0] in known else who
