"""What a seated player knows beyond the public view: their own character, and nothing about anyone else."""

from msgspec.structs import replace

from catalog.stats.value import Value
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.encounter.visibility.hidden_turns import as_seen
from combat.encounter.visibility.public import PublicFight, condition_names
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose, Question
from combat.rules.protocol import Health


class SeatView(Value, frozen=True, kw_only=True):
    name: str
    health: Health
    conditions: tuple[str, ...]
    initiative: int | None
    my_turn: bool
    up_next: bool


def character_of(fight: Fight, member: int) -> Combatant | None:
    """As its player knows it."""
    return next((who for who in as_seen(fight).combatants if who.member == member), None)


def known_table(fight: Fight, own: Combatant) -> Table:
    """The fight without anyone hidden. A seat's forms are built and checked against this, so that neither
    their choices nor their errors can depend on who is hiding."""
    fight = as_seen(fight)
    known = {who.id for who in fight.combatants if not who.hidden} | {own.id}
    known |= {own.berth.craft} if own.berth else set()
    seen = (who for who in fight.combatants if who.id in known)
    combatants = tuple(
        who if not who.berth or who.berth.craft in known else replace(who, berth=None) for who in seen
    )
    return Table.of(replace(fight, combatants=combatants))


def is_own_turn(fight: Fight, public: PublicFight, own: Combatant) -> bool:
    """By the public marker, which stays put through a hidden turn."""
    if own.hidden:
        return own.id in fight.acting and not fight.finished
    return any(row.id == own.id for row in public.acting)


def seat_view(fight: Fight, public: PublicFight, own: Combatant) -> SeatView:
    return SeatView(
        name=own.name,
        health=Table.of(fight).rule_set.health(own),
        conditions=tuple(condition_names(own)),
        initiative=own.initiative,
        my_turn=is_own_turn(fight, public, own),
        up_next=any(row.id == own.id for row in public.up_next),
    )


def for_player(question: Question) -> Question:
    """The GM's wording names the number needed, which gives the target's defence away."""
    labels = {Purpose.HIT: "Roll to hit", Purpose.DAMAGE: "Roll damage"}
    return replace(question, label=labels.get(question.purpose, "Your roll"))
