"""The way back from damage: to the last step that can be read."""

from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from combat.encounter import storage
from combat.encounter.state import Fight
from combat.models import Campaign, Encounter
from combat.services import encounters, fights, history, party_sync


class Plan(NamedTuple):
    """What `recover` would do."""

    position: int | None  # None if no step can be read
    taken_back: list[str]  # the labels of the actions after it
    waiting: int  # how many commands that wait for a roll or for approval are damaged


def _nearest_sound(encounter: Encounter) -> tuple[int, Fight] | None:
    """An earlier step if there is one, and otherwise one that Redo could reach."""
    back, forward = range(encounter.position, -1, -1), range(encounter.position + 1, encounter.top + 1)
    return history.first_sound(encounter, chain(back, forward))


def plan(encounter: Encounter) -> Plan:
    encounter.refresh_from_db(fields=["position", "top"])
    waiting = len(fights.damaged_pending(encounter))
    if (found := _nearest_sound(encounter)) is None:
        return Plan(None, [], waiting)
    later = encounter.log.filter(position__gt=found[0], position__lte=encounter.position)
    return Plan(found[0], list(later.order_by("position").values_list("label", flat=True)), waiting)


def recover(encounter: Encounter) -> None:
    """It does nothing to a sound encounter, so a repeat is harmless."""
    with fights.writing(encounter, None):
        if damaged := fights.damaged_pending(encounter):
            fights.call_off(encounter.pending.filter(pk__in=damaged))
            fights.touch(encounter)
        found = _nearest_sound(encounter)
        if found and found[0] == encounter.position:
            return
        position, after = found or (encounter.position, _start_empty(encounter))
        if party_sync.is_party(encounter):
            campaign = Campaign.objects.filter(pk=encounter.campaign_id, party_floor__gt=position)
            campaign.update(party_floor=position)
        # The row still says whether the lost step was finished, which decides what the party gets back.
        fights.move(encounter, position, replace(after, finished=encounter.finished), after)


def _start_empty(encounter: Encounter) -> Fight:
    fight = encounters.new_fight(encounter.name, RuleSetName(encounter.rule_set))
    encounter.snapshots.filter(position=encounter.position).update(state=storage.pack(fight))
    return fight
