"""Numbers for those who share a name. They give nobody hidden away, and once players have seen them they
never change and are never reused. Someone with an alias is numbered under that name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.rules.combatant import Combatant


def _letters(number: int) -> str:
    more, last = divmod(number - 1, len(ascii_uppercase))
    return (_letters(more) if more else "") + ascii_uppercase[last]


def label(table: Table, newcomers: Sequence[Combatant]) -> None:
    """Numbers those whom players now see for the first time, and gives hidden twins a letter."""
    numbers, letters = dict(table.fight.numbers), dict(table.fight.letters)
    # Someone who was hidden alone needs a letter once a namesake arrives.
    waiting = [who for who in table.combatants.values() if who.hidden]
    unlabelled = list({who.id: who for who in (*waiting, *newcomers) if who.number is None}.values())
    seen_now = Counter(who.known_as for who in unlabelled if not who.hidden)
    namesakes = Counter(who.sheet.name for who in table.combatants.values())
    for who in unlabelled:
        name = who.sheet.name if who.hidden else who.known_as
        if not who.hidden:
            alone = name not in numbers and seen_now[name] == 1
            numbers[name] = numbers.get(name, 0) + 1
            table.put(replace(who, number=0 if alone else numbers[name], letter=""))
        elif namesakes[name] > 1 and not who.letter:
            letters[name] = letters.get(name, 0) + 1
            table.put(replace(who, letter=_letters(letters[name])))
    table.set(numbers=numbers, letters=letters)


def relabel(table: Table, who: str) -> None:
    """A new name needs a new number, unless players know it by an alias and so see no change."""
    found = table.get(who)
    table.put(replace(found, number=found.number if found.alias else None, letter=""))
    label(table, [table.get(who)])


def _key(who: Combatant) -> str:
    return f"{who.id} {who.known_as}"


def given(fight: Fight) -> dict[str, int]:
    """Each number, by who has it and under what name."""
    return {_key(who): who.number for who in (*fight.combatants, *fight.waiting) if who.number is not None}


def without_gaps(fight: Fight, seen: Mapping[str, int], used: Mapping[str, int]) -> Fight:
    """As if all whom players have not `seen` arrived now. `used` is the last number they saw of each name."""
    numbers = dict(used)

    def as_seen(who: Combatant) -> Combatant:
        if (number := seen.get(_key(who))) is not None:
            numbers[who.known_as] = max(numbers.get(who.known_as, 1), number)
        return replace(who, number=number, letter=who.letter if number is None else "")

    waves = tuple(replace(wave, combatants=tuple(map(as_seen, wave.combatants))) for wave in fight.waves)
    table = Table.of(
        replace(fight, combatants=tuple(map(as_seen, fight.combatants)), waves=waves, numbers=numbers)
    )
    label(table, [table.get(who.id) for who in sorted(fight.combatants, key=lambda who: who.number or 0)])
    return table.freeze()


def names(combatants: Sequence[Combatant]) -> str:
    """Short enough for the undo button."""
    if len(combatants) == 1:
        return combatants[0].name
    kinds = {who.sheet.name for who in combatants}
    return f"{len(combatants)} × {kinds.pop()}" if len(kinds) == 1 else f"{len(combatants)} combatants"
