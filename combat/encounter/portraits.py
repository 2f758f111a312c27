"""How a combatant is drawn beside its name: its picture, or else its initials."""

from catalog.stats.portraits import initials
from catalog.stats.value import Value
from combat.rules.combatant import Combatant, Side


class Portrait(Value, frozen=True):
    """What `combat/parts/portrait.html` draws."""

    initials: str
    side: Side
    picture: str = ""
    for_players: bool = False  # whose browsers fetch the picture through their link


def portrait_of(who: Combatant) -> Portrait:
    """For the GM."""
    return Portrait(initials(who.real_name), who.side, who.sheet.portrait)


def public_portrait(who: Combatant) -> Portrait:
    """For players. A picture would give away who is behind an alias."""
    return Portrait(
        initials(who.public_name), who.side, "" if who.alias else who.sheet.portrait, for_players=True
    )
