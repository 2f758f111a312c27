"""Reinforcements wait outside `Fight.combatants`, where no rule and no players' view can reach them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from combat.encounter.joining import enlist
from combat.encounter.party import membership
from combat.encounter.state import Fight, Wave
from combat.encounter.table import Table
from combat.rules.combatant import Combatant


def keep(table: Table, waves: Iterable[Wave]) -> None:
    """Those who wait for the GM come first, and then the soonest."""
    kept = (replace(wave, combatants=_by_themselves(wave.combatants)) for wave in waves if wave.combatants)
    table.set(waves=tuple(sorted(kept, key=lambda wave: wave.round or 0)))


def _by_themselves(combatants: Sequence[Combatant]) -> tuple[Combatant, ...]:
    """Nobody stays aboard a craft that is not among them."""
    ids = {who.id for who in combatants}
    return tuple(
        replace(who, berth=None) if who.berth and who.berth.craft not in ids else who for who in combatants
    )


def withdraw(table: Table, is_leaving: Callable[[Combatant], bool]) -> None:
    staying = (
        (wave, tuple(who for who in wave.combatants if not is_leaving(who))) for wave in table.fight.waves
    )
    keep(table, [replace(wave, combatants=combatants) for wave, combatants in staying])


def by_kind(wave: Wave) -> dict[str, list[Combatant]]:
    kinds: dict[str, list[Combatant]] = {}
    for who in wave.combatants:
        kinds.setdefault(who.sheet.name, []).append(who)
    return kinds


def described(wave: Wave) -> str:
    """For the GM, such as "4 × Stormtrooper, Officer"."""
    kinds = by_kind(wave).items()
    return ", ".join(name if len(alike) == 1 else f"{len(alike)} × {name}" for name, alike in kinds)


def _as_today(fight: Fight, who: Combatant) -> Combatant:
    """While a party member is out of the order, it is their loan that follows the party's changes."""
    loan = fight.party.loans.get(who.member or 0)
    if loan is None or loan.away is None:
        return who
    lasting = ("sheet", "origin", "harm", "spent", "emptied", "character_points_spent", "force_points_spent")
    return replace(who, **{name: getattr(loan.away, name) for name in lasting})


def arrive(table: Table, wave: Wave) -> None:
    newcomers = [_as_today(table.fight, who) for who in wave.combatants]
    table.set(waves=tuple(other for other in table.fight.waves if other.id != wave.id))
    for member in membership.members(newcomers).keys() & table.fight.party.loans.keys():
        membership.lend(table, replace(table.fight.party.loans[member], away=None))
    enlist(table, newcomers)


def arrive_when_due(table: Table) -> None:
    for wave in table.fight.waves:
        if wave.round is not None and wave.round <= table.fight.round:
            arrive(table, wave)


def only_timed(fight: Fight) -> Fight:
    """Without those who wait for the GM, of whom nobody can say when they would come."""
    return replace(fight, waves=tuple(wave for wave in fight.waves if wave.round is not None))


def all_in(fight: Fight) -> Fight:
    """For reading, as if every wave stood at the end of the order."""
    waiting = (_as_today(fight, who) for who in fight.waiting)
    return replace(fight, combatants=(*fight.combatants, *waiting), waves=()) if fight.waves else fight


@contextmanager
def included(table: Table) -> Iterator[None]:
    """For a change to everyone: meanwhile the table holds the reinforcements too."""
    waves = table.fight.waves
    table.combatants |= {who.id: _as_today(table.fight, who) for who in table.fight.waiting}
    yield
    taken_out = ((wave, tuple(table.combatants.pop(who.id) for who in wave.combatants)) for wave in waves)
    table.set(waves=tuple(replace(wave, combatants=combatants) for wave, combatants in taken_out))
