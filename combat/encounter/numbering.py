"""Numbers for those who share a name. They never change, are never reused, and give nobody hidden away."""

from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace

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
    seen_now = Counter(who.sheet.name for who in unlabelled if not who.hidden)
    namesakes = Counter(who.sheet.name for who in table.combatants.values())
    for who in unlabelled:
        name = who.sheet.name
        if not who.hidden:
            alone = name not in numbers and seen_now[name] == 1
            numbers[name] = numbers.get(name, 0) + 1
            table.put(replace(who, number=0 if alone else numbers[name], letter=""))
        elif namesakes[name] > 1 and not who.letter:
            letters[name] = letters.get(name, 0) + 1
            table.put(replace(who, letter=_letters(letters[name])))
    table.set(numbers=numbers, letters=letters)


def relabel(table: Table, who: str) -> None:
    """A new name needs a new number."""
    table.put(replace(table.get(who), number=None, letter=""))
    label(table, [table.get(who)])


def names(combatants: Sequence[Combatant]) -> str:
    """Short enough for the undo button."""
    if len(combatants) == 1:
        return combatants[0].name
    kinds = {who.sheet.name for who in combatants}
    return f"{len(combatants)} × {kinds.pop()}" if len(kinds) == 1 else f"{len(combatants)} combatants"
