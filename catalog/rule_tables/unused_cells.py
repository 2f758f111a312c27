"""Figures in a table that the rules would never read, which a GM should hear of before a fight."""

from collections.abc import Iterator, Sequence

from catalog.stats.house_rules.classic import Damage, DamageRow, Fault, SystemRow
from catalog.stats.house_rules.hit_points import Fate, FateRow
from catalog.stats.house_rules.shapes import Span

_COUNTED = (Fault.MANOEUVRABILITY, Fault.SHIELDS, Fault.MOVES)


def idle_figures(row: Span, earlier: Sequence[Span]) -> Iterator[str]:
    match row:
        case FateRow():
            yield from _of_a_fate(row)
        case DamageRow():
            yield from _of_damage(row, earlier)
        case SystemRow(fault=fault, amount=amount) if fault in _COUNTED and not amount:
            yield f"“{fault.label}” needs the dice or moves lost, like 1."
        case SystemRow(fault=fault, amount=amount) if fault not in _COUNTED and amount:
            yield f"“{fault.label}” takes away no dice or moves. Write 0."


def _of_a_fate(row: FateRow) -> Iterator[str]:
    if row.fate in (Fate.EXPLODES, Fate.HULLED) and (row.starship_minutes or row.vehicle_minutes):
        yield f"“{row.fate.label}” has no countdown. Write 0 for the minutes, or choose another result."
    if row.fate is Fate.EXPLODES and row.escape:
        yield f"“{row.fate.label}” leaves no time to escape. Choose no escape check, or another result."


def _of_damage(row: DamageRow, earlier: Sequence[Span]) -> Iterator[str]:
    first = next((each for each in earlier if isinstance(each, DamageRow) and each.damage is row.damage), row)
    if row.damage in (Damage.UNDAMAGED, Damage.SHIELDS_BLOWN):
        if row.aboard:
            yield f"“{row.damage.label}” does not harm those aboard. Write 0D."
    elif row.aboard != first.aboard:
        yield f"“{row.damage.label}” does {first.aboard} to those aboard in an earlier row. Write the same."
