"""What a character can raise, for the GM's dialog and for a phone."""

from contextlib import suppress
from typing import NamedTuple

from catalog.stats.characters import CharacterSpec
from combat.encounter.commands.awards import Raise
from combat.encounter.table import Table
from combat.rules.aftermath import advancement
from combat.rules.aftermath.advancement import Advance
from combat.rules.combatant import Combatant
from combat.rules.refusal import Refusal

TAUGHT = "|taught"


class Offer(NamedTuple):
    value: str
    label: str
    advance: Advance
    is_affordable: bool
    is_repeat: bool


def offers(table: Table, who: Combatant) -> list[Offer]:
    """A Force skill is there twice, with a teacher and without, where the costs differ."""
    assert isinstance(who.sheet, CharacterSpec)
    found: dict[tuple[str, int], Offer] = {}
    for what in advancement.listed(who.sheet):
        for taught in (False, True):
            with suppress(Refusal):
                advance = Raise(who.id, what, taught).advance(table)
                label = advance.label + ", with a teacher" * taught
                offer = Offer(
                    what + TAUGHT * taught,
                    label,
                    advance,
                    advance.cost <= who.character_points,
                    what in who.downtime.raised,
                )
                found.setdefault((what, advance.cost), offer)
    return list(found.values())


def command(who: Combatant, chosen: str, typed: str) -> Raise:
    if not (typed or chosen):
        raise Refusal("Choose what to raise, or name a new skill, like sneak.", "typed")
    return Raise(who.id, chosen.removesuffix(TAUGHT) or typed, chosen.endswith(TAUGHT))
