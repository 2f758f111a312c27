"""What a campaign file holds, and its limits."""

from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw

from combat.encounter.events import Event
from combat.models.campaigns import LONGEST_NAME
from combat.models.seats import PlayerAttacks

KIND = "swgm campaign"
FORMAT = 1

MB = 1024 * 1024
MOST_ZIPPED = 15 * MB  # under the server's limit for a request
MOST_UNZIPPED = 48 * MB
MOST_STATE = 300 * MB  # of all states written out in full
MOST_STEPS = 20_000
MOST_ENCOUNTERS = 2_000
MOST_MEMBERS = 2_000

Data = dict[str, Any]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00]*$")]
Index = Annotated[int, Meta(ge=0)]


class BadFileError(Exception):
    """The message is written for the GM. It may quote the file, so what cannot be printed is left out."""

    def __str__(self) -> str:
        return "".join(filter(str.isprintable, super().__str__()))


class Part(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A field that this release does not know is a slip or a newer feature, and is not passed over."""


class Step(Part):
    label: Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*$")]
    changes: Raw  # see `changes`; the first step's are the whole state
    events: tuple[Event, ...] = ()


class History(Part):
    steps: Annotated[list[Step], Meta(min_length=1)]
    position: Index
    changed: Annotated[datetime, Meta(tz=True)]
    deleted: bool = False
    before_finish: list[Data] = []  # the members as the finish found them
    after_finish: list[Data] = []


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
    members: Annotated[list[Data], Meta(max_length=MOST_MEMBERS)]  # everyone who has ever been one
    joined: list[Index | None] = []  # each member's first step in `party`; None if that was undone
    party: History
    encounters: Annotated[list[History], Meta(max_length=MOST_ENCOUNTERS)]


def changes(before: Data, after: Data) -> Data:
    """The fields that differ. One that is gone is null, and a combatant who is unchanged is only an id."""
    changed = {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}
    if changed.get("combatants"):
        known = {who["id"]: who for who in before.get("combatants", ())}
        changed["combatants"] = [
            who["id"] if known.get(who["id"]) == who else who for who in after["combatants"]
        ]
    return changed


def with_changes(before: Data, changed: Data) -> Data:
    after = {name: value for name, value in (before | changed).items() if value is not None}
    if isinstance(listed := changed.get("combatants"), list):
        known = {who["id"]: who for who in before.get("combatants", ())}
        after["combatants"] = [known.get(who, who) if isinstance(who, str) else who for who in listed]
    return after
