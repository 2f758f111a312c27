"""What ties a fight to its campaign's party."""

from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.harm import Harm


class MemberCopy(Value, frozen=True):
    """A member whom a fight has read. The finish writes back only how they differ from `read`."""

    read: Combatant
    away: Combatant | None = None  # as they were on leaving the fight
    awaited: bool = False  # away only because they have left the party
    kept: bool = False  # this fight made them a member


class PartyLinks(Value, frozen=True):
    loans: dict[int, MemberCopy] = {}  # by member

    # Until the fight starts, it takes in any character, or any craft, that joins the party.
    all_characters: bool = False
    all_craft: bool = False

    # Only between fights: each member's harm under the rule sets that are not in view.
    shelved: dict[int, tuple[Harm, ...]] = {}
