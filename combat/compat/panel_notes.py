"""The attack panel's memory as release 1.0.0 kept it: notes beside the fight, and not in it."""

from collections.abc import Iterator, Mapping
from importlib import import_module

import msgspec
from django.db import transaction

from combat.encounter import storage
from combat.encounter.commands.dodges import Defend
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.forms.attack_panel import FOR_BEARING, FOR_PAIR, FOR_TABLE, AttackPanel, Values
from combat.forms.seats import SeatAttack, SeatForm
from combat.models import Encounter
from combat.rules.combatant import Combatant
from combat.rules.options import is_friendly_fire
from combat.rules.situation import pair
from combat.services import history, locks, panel_memory, seat_policy

FOR_ATTACKER = ("weapon", "target", "stun")


def _with_notes(table: Table, notes: Values) -> Table:
    fold_into = import_module("combat.migrations._panel_notes").fold_into
    data = fold_into(msgspec.msgpack.decode(msgspec.msgpack.encode(table.freeze())), notes)
    return Table.of(msgspec.convert(data, Fight), table.dice)


class Recall:
    def __init__(self, table: Table, notes: Values) -> None:
        self.table, self.notes = table, notes

    def for_attacker(self, attacker: Combatant) -> Values:
        values = Panel(self.table, self.notes).usual_values(
            _with_notes(self.table, self.notes).get(attacker.id)
        )
        target = self.table.combatants.get(values["target"])
        return values | (self.for_pair(attacker, target) if target else {})

    def for_pair(self, attacker: Combatant, target: Combatant) -> Values:
        between, bearing, start = self._keys(attacker, target)
        blank = dict.fromkeys((*FOR_PAIR, *FOR_BEARING), "")
        return {**blank, **start, **self.notes.get(between, {}), **self.notes.get(bearing, {})}

    def _keys(self, attacker: Combatant, target: Combatant) -> tuple[str, str, Values]:
        """Those aboard a craft share its range. A chase roll starts the pair's memory afresh."""
        here, there = ((self.table.craft_of(who) or who).id for who in (attacker, target))
        gap = self.table.fight.gaps.get(pair(here, there))
        start = {"band": gap.band.value} if gap else {}
        return f"{pair(here, there)}@{gap.serial if gap else 0}", f"{here}>{there}", start

    def with_choices(self, attacker: Combatant, target: Combatant, values: Values, shown: set[str]) -> Values:
        """The notes after this. A field that the panel did not show keeps what it had."""
        if is_friendly_fire(attacker, target):
            shown = shown - {"target"}
        between, bearing, _ = self._keys(attacker, target)
        places = {"table": FOR_TABLE, attacker.id: FOR_ATTACKER, between: FOR_PAIR, bearing: FOR_BEARING}
        notes = dict(self.notes)
        for key, names in places.items():
            chosen = notes.get(key, {}) | {name: values.get(name, "") for name in names if name in shown}
            notes[key] = {name: value for name, value in chosen.items() if value}
        return {key: note for key, note in notes.items() if note}


class Panel(AttackPanel):
    def __init__(self, table: Table, notes: Values, posted: Mapping[str, object] | None = None) -> None:
        super().__init__(_with_notes(table, notes), notes, posted)
        self.recall = Recall(table, notes)

    def notes(self) -> Values:
        if self.attacker is None or self.target is None:
            return self.recall.notes
        values = self.recall.for_pair(self.attacker, self.target) | self.values
        return self.recall.with_choices(
            self.attacker, self.target, values, self.shown() - set(self.form.errors)
        )


@transaction.atomic
def keep(encounter: Encounter, notes: Values) -> None:
    locks.hold_campaign(encounter.campaign_id)
    panel_memory.save(encounter, notes)
    fight = _with_notes(Table.of(history.current(encounter)), notes).freeze()
    encounter.snapshots.filter(position=encounter.position).update(state=storage.pack(fight))


def seat_notes(self: SeatAttack) -> Values:
    shown = {"weapon", "target", "stun", "arc", *(("band", "distance") if "band" in self.fields else ())}
    values = {name: self.data.get(name, "") for name in shown}
    target = self.table.get(self.attack().target)
    return Recall(self.table, self.given_notes).with_choices(self.own, target, values, shown)


def bends_a_rule(self: SeatForm) -> bool:
    command = self.command()
    is_free_dodge = isinstance(command, Defend) and seat_policy.is_free_dodge(self.table, self.own, command)
    return is_free_dodge or bool(seat_policy.objections(self.table, self.own, command))


def dodge_warnings(table: Table, dodge: Defend) -> Iterator[str]:
    return dodge.warnings(table)
