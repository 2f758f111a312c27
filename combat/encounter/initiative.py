"""Rolling initiative, and everyone's place in the order."""

from collections.abc import Sequence

from msgspec.structs import replace

from catalog.stats.die_codes import DieCode
from catalog.stats.house_rules.general import Ties
from combat.encounter.table import Table
from combat.rules import skills
from combat.rules.combatant import Combatant, Side
from combat.rules.crews import driver
from combat.rules.log_lines import Line, Who
from combat.rules.pools import PoolRoll
from combat.rules.shown_rolls import shown_roll


def _perception(table: Table, who: Combatant) -> DieCode:
    return skills.skill(driver(table, who), "perception", table.rules)


def _wins_ties(table: Table, who: Combatant) -> bool:
    match table.rules.general.ties:
        case Ties.PARTY:
            return who.side.team is Side.PARTY
        case Ties.FOES:
            return who.side is Side.FOE
    return False


def _rank(table: Table, who: Combatant) -> tuple[int, ...]:
    tie = not _wins_ties(table, who), -_perception(table, who).in_pips, who.side is not Side.PARTY
    return who.initiative is None, -(who.initiative or 0), *tie, who.joined


def reorder(table: Table, order: Sequence[Combatant]) -> None:
    table.combatants = {who.id: who for who in order}


def place(table: Table, moving: Sequence[Combatant]) -> None:
    """Moves these to their counts. Everyone else stays as the GM left them."""
    ids = {who.id for who in moving}
    order = [(_rank(table, who), who) for who in table.combatants.values() if who.id not in ids]
    for who in moving:
        rank = _rank(table, who)
        order.insert(
            next((at for at, (other, _) in enumerate(order) if other > rank), len(order)), (rank, who)
        )
    reorder(table, [who for _, who in order])


def roll(table: Table, rolling: Sequence[Combatant]) -> None:
    """A squad shares one roll, and so do identical NPCs who were added together."""
    rolls: dict[object, PoolRoll] = {}
    details, shown, rolled = [], [], []
    for who in rolling:
        if who.is_structure:
            continue
        perception = _perception(table, who)
        group = who.squad or (who.id if who.side is Side.PARTY else (who.joined, perception))
        if group not in rolls:
            # Any count will do, so the GM is offered no Character Point on it.
            rolls[group] = skills.check(table, who, perception, "initiative", needs=0).uncomplicated()
            details.append(f"{who.name}, {table.shown(rolls[group])}")
            if not table.quiet:
                shown.append(shown_roll(who.name, rolls[group], who.id))
        rolled.append(replace(who, initiative=rolls[group].total))
    if rolled:
        place(table, rolled)
        alone = (Who(rolled[0].id), f" rolls {rolled[0].initiative} for initiative")
        said = alone if len(rolled) == 1 else ("Initiative is rolled",)
        table.lines.append(Line(said, details=tuple(details), secret=True, rolls=tuple(shown)))
