"""The round's turns as players know them."""

from msgspec.structs import replace

from combat.encounter import turn_order
from combat.encounter.table import Table
from combat.encounter.turn_order import Slot, TurnKind
from combat.encounter.visibility.hidden_turns import visible_actor


def seen_turns(table: Table) -> list[Slot]:
    """`table` is of `as_seen(fight)`. A count may be one that someone hidden shares, so none is given."""
    slots = turn_order.this_round(table, lambda who: visible_actor(table, who))
    flown: dict[str, list[Slot]] = {}
    for slot in slots:
        if (who := table.get(slot.who)).hidden and who.berth:
            flown.setdefault(who.berth.craft, []).append(slot)
    in_view = (replace(slot, count=None) for slot in slots if not table.get(slot.who).hidden)
    return [_flown_unseen(slot, flown[slot.who]) if slot.who in flown else slot for slot in in_view]


def _flown_unseen(craft: Slot, pilots: list[Slot]) -> Slot:
    """A craft seems to take its hidden pilot's turns, all in its own place."""
    if craft.kind is TurnKind.FURTHER:
        return craft
    acting = craft.acting or any(slot.acting for slot in pilots)
    up_next = not acting and any(slot.up_next for slot in pilots)
    return replace(craft, acting=acting, up_next=up_next, to_come=any(slot.to_come for slot in pilots))
