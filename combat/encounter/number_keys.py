"""The GM's number keys. Foes count up from 1, everyone else down from 9, and a squad shares one.

A key stays where it is until its holder leaves the fight, or a foe joins and finds none free.
"""

from collections.abc import Sequence

from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.rules.combatant import Combatant, Side

NUMBER_KEYS = 9


def holder(who: Combatant) -> str:
    return who.squad or who.id


def keys_of(table: Table) -> dict[str, int]:
    """Each key, by its `holder`."""
    return {held: key for key, held in enumerate(_stored_or_dealt(table.fight), 1) if held}


def deal(table: Table, before: Fight) -> None:
    """After each command."""
    was = {who.id: (holder(who), who.side) for who in before.combatants}
    now = {who.id: (holder(who), who.side) for who in table.combatants.values()}
    if was != now or not before.keys:
        table.set(keys=_dealt(table, _stored_or_dealt(before), before))


def _stored_or_dealt(fight: Fight) -> tuple[str, ...]:
    """A fight may have been stored without any."""
    return fight.keys[:NUMBER_KEYS] or _dealt(Table.of(fight), (), fight)


def _dealt(table: Table, held: Sequence[str], before: Fight) -> tuple[str, ...]:
    groups: dict[str, list[Combatant]] = {}
    for who in sorted(table.combatants.values(), key=_claim):
        groups.setdefault(holder(who), []).append(who)
    keys = [each if each in groups else "" for each in held] + [""] * (NUMBER_KEYS - len(held))
    _pass_on(keys, held, groups, before)
    old_foes = {who.id for who in before.combatants if who.side is Side.FOE}
    for name, members in groups.items():
        if name in keys:
            continue
        free, is_foe = [at for at, each in enumerate(keys) if not each], members[0].side is Side.FOE
        if is_foe and not free and members[0].id not in old_foes:
            free = _least_needed(table, keys, groups)
        if free:
            keys[free[0 if is_foe else -1]] = name
    return tuple(keys) if groups else ()


def _claim(who: Combatant) -> tuple[bool, bool, int, int]:
    return who.side is not Side.FOE, who.is_structure, who.joined, who.number or 0


def _pass_on(keys: list[str], held: Sequence[str], groups: dict[str, list[Combatant]], before: Fight) -> None:
    """A new squad takes one of its members' keys. When a squad breaks up, its first member takes the key."""
    for at, gone in enumerate(held):
        if gone and not keys[at]:
            heirs = {who.id for who in before.combatants if holder(who) == gone}
            keyless = (name for name in groups if name not in keys)
            keys[at] = next((name for name in keyless if any(who.id in heirs for who in groups[name])), "")


def _least_needed(table: Table, keys: list[str], groups: dict[str, list[Combatant]]) -> list[int]:
    """The keys of foes who are out of the fight, or failing that of those who are not foes."""
    foes = [at for at, name in enumerate(keys) if groups[name][0].side is Side.FOE]
    fallen = [at for at in foes if not any(map(table.is_standing, groups[keys[at]]))]
    return fallen or [at for at in range(NUMBER_KEYS) if at not in foes]
