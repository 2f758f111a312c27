"""All that players may know of a fight. Their templates get this value and nothing else."""

from catalog.stats.enums import Cover
from catalog.stats.value import Value
from combat.encounter.state import Fight, FoeHealth
from combat.encounter.table import Table
from combat.encounter.visibility.hidden_turns import as_seen
from combat.encounter.visibility.public_turns import seen_turns
from combat.rules.combatant import Combatant, Side
from combat.rules.health import Gauge, Tone


class PublicRow(Value, frozen=True, kw_only=True):
    id: str
    name: str
    side: Side
    acting: bool
    up_next: bool
    standing: bool
    word: str
    tone: Tone
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]


class PublicFight(Value, frozen=True, kw_only=True):
    name: str
    round: int
    clock: str
    finished: bool
    rows: tuple[PublicRow, ...]
    countdowns: tuple[tuple[str, int], ...]

    @property
    def acting(self) -> list[PublicRow]:
        return [row for row in self.rows if row.acting]

    @property
    def up_next(self) -> list[PublicRow]:
        return [row for row in self.rows if row.up_next]


def players_view(fight: Fight) -> PublicFight:
    table = Table.of(as_seen(fight))
    acting, up_next = _markers(table)
    return PublicFight(
        name=fight.name,
        round=fight.round,
        clock=fight.clock,
        finished=fight.finished,
        rows=tuple(
            _row(table, who, who.id in acting, who.id in up_next)
            for who in table.combatants.values()
            if not who.hidden
        ),
        countdowns=tuple((count.name, count.rounds) for count in fight.countdowns if not count.secret),
    )


def _markers(table: Table) -> tuple[set[str], set[str]]:
    """Whose turn it seems to be, and whose is next."""
    slots = seen_turns(table)
    return {slot.who for slot in slots if slot.acting}, {slot.who for slot in slots if slot.up_next}


def _row(table: Table, who: Combatant, acting: bool, up_next: bool) -> PublicRow:
    health, exact = table.rule_set.health(who), table.fight.shows_points_of(who)
    # Anyone can see that someone has fallen.
    worded = exact or table.fight.foe_health is FoeHealth.WORD or table.rule_set.is_down(who)
    return PublicRow(
        id=who.id,
        name=who.name,
        side=who.side,
        acting=acting,
        up_next=up_next,
        standing=table.is_standing(who),
        word=health.word if worded else "",
        tone=health.tone if worded else Tone.GOOD,
        gauges=health.gauges if exact else (),
        notes=(*_notes(table, who), *(health.tags if exact else ())),
    )


def condition_names(who: Combatant) -> list[str]:
    """Sorted, or one that is kept in view through a hidden turn might change its place."""
    return sorted(held.spec.name for held in who.conditions)


def _notes(table: Table, who: Combatant) -> list[str]:
    notes = condition_names(who)
    if who.cover is not Cover.NONE:
        notes.append(f"{who.cover.label} cover")
    if who.berth and not (craft := table.get(who.berth.craft)).hidden:
        notes.append(f"{who.berth.role.label}, {craft.name}")
    return notes
