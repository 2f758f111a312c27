"""How a combatant is drawn beside its name: its picture, or else its initials."""

import re
from functools import lru_cache

from catalog.stats.value import Value
from combat.rules.combatant import Combatant, Side

_WORD = re.compile(r"[^\W_][\w'’-]*\.?")
_ASIDE = re.compile(r"\(.*?\)")
_TWIN = re.compile(r"(.+) (?:(\d{1,3})|\(([A-Z]{1,2})\))")  # as in Stormtrooper 2, or Stormtrooper (B)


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


@lru_cache(maxsize=4096)
def initials(name: str) -> str:
    """IM for Ilsa Marrek, S1 for Stormtrooper 1, Ta for Tarruk, and Lt for Lt. Corvane."""
    twin = _TWIN.fullmatch(name)
    name = twin[1] if twin else name
    words = _WORD.findall(_ASIDE.sub("", name)) or _WORD.findall(name) or ["?"]
    first, last = words[0], words[-1]
    if twin:
        return first[0].upper() + (twin[2] or twin[3])
    is_title = first.endswith(".") and len(first) > 2
    if len(words) > 1 and not is_title and not last[0].islower():
        return (first[0] + last[0]).upper()
    return first[0].upper() + "".join(filter(str.isalnum, first[1:]))[:1]
