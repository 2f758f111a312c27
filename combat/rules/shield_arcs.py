"""Shield dice that are split among a craft's arcs."""

from collections.abc import Sequence

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Arc
from combat.rules.combatant import Combatant


def evenly(dice: DieCode, arcs: Sequence[Arc] = tuple(Arc)) -> dict[Arc, DieCode]:
    """The first arcs take the spare pips."""
    share, spare = divmod(dice.in_pips, len(arcs))
    shares = {arc: DieCode(share + (place < spare)) for place, arc in enumerate(arcs)}
    return {arc: shares.get(arc, NO_DICE) for arc in Arc}


def as_split(craft: Combatant, dice: DieCode) -> dict[Arc, DieCode]:
    """Even until someone splits them. What has been lost since comes off the strongest arcs."""
    if len(craft.shield_split) != len(Arc):
        return evenly(dice)
    pips = {
        arc: max(0, min(dice.in_pips, code.in_pips))
        for arc, code in zip(Arc, craft.shield_split, strict=True)
    }
    while sum(pips.values()) > dice.in_pips:
        pips[max(pips, key=pips.__getitem__)] -= 1
    return {arc: DieCode(count) for arc, count in pips.items()}
