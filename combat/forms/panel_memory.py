"""What the attack panel remembers, and what it starts from when it remembers nothing."""

from itertools import chain
from typing import Any

from catalog.stats.enums import Arc
from combat.encounter.state import pair
from combat.encounter.table import Table
from combat.rules.combatant import Combatant, Side
from combat.rules.weapons import Arm, ammo_left, arms_of, ready

Values = dict[str, Any]

FOR_TABLE = ("ask_dice", "offer_points")
FOR_ATTACKER = ("weapon", "target", "stun")
FOR_PAIR = ("band", "distance", "in_space")  # the same in both directions
FOR_BEARING = ("arc", "facing")


def foes_of(table: Table, attacker: Combatant) -> list[Combatant]:
    """Standing opponents who can be shot at, the hidden and the walls last."""

    def exposed(who: Combatant) -> bool:
        ride = table.get(who.berth.craft) if who.berth else None
        return (
            ride is None or getattr(ride.sheet, "open_cover", None) is not None or not table.is_standing(ride)
        )

    foes = (who for who in table.combatants.values() if attacker.opposes(who))
    standing = [who for who in foes if table.is_standing(who) and exposed(who)]
    return sorted(standing, key=lambda who: (who.hidden, who.is_structure))


def is_friendly_fire(attacker: Combatant, target: Combatant) -> bool:
    """A friend is mostly targeted to reach their row by key, and must not stay in the line of fire."""
    return target.side.team is attacker.side.team and attacker.side is not Side.NEUTRAL


class Recall:
    def __init__(self, table: Table, notes: Values) -> None:
        self.table, self.notes = table, notes

    def for_attacker(self, attacker: Combatant) -> Values:
        values = {**self.notes.get("table", {}), **self.notes.get(attacker.id, {})}
        if (weapon := self._weapon(attacker, values.get("weapon"))) != values.get("weapon"):
            values |= {"weapon": weapon, "stun": ""}
        target = self._target(attacker, values.get("target"))
        values |= {"attacker": attacker.id, "target": target.id if target else "", "volley": "on"}
        return values | (self.for_pair(attacker, target) if target else {})

    def _weapon(self, attacker: Combatant, remembered: str | None) -> str:
        """The last one, unless it is used up. A crew starts on guns that are still to fire this round."""
        arms = arms_of(self.table, attacker)
        last = next((arm for arm in arms if arm.key == remembered), None)
        if last and not (last.is_explosive and not ammo_left(attacker, last.spec)):
            return last.key
        unfired = (arm for arm in arms if arm.gun and self._is_unfired(arm))
        return next((arm.key for arm in chain(unfired, arms)), "")

    def _is_unfired(self, arm: Arm) -> bool:
        craft = self.table.get(arm.carrier)
        is_loaded = ammo_left(craft, arm.spec) != 0
        return is_loaded and any(ready(craft, arm, arc, self.table.rules) for arc in Arc)

    def _target(self, attacker: Combatant, remembered: str | None) -> Combatant | None:
        """The last target while it stands; then the first foe of its own kind, since craft fight craft.
        With no foe standing it is nobody, so that a stray Enter harms nobody."""
        last = self.table.combatants.get(remembered or "")
        if last and self.table.is_standing(last) and not is_friendly_fire(attacker, last):
            return last
        foes, mounted = foes_of(self.table, attacker), self.table.craft_of(attacker) is not None
        alike = [who for who in foes if who.is_character != mounted and not (who.hidden or who.is_structure)]
        return next(iter(alike or foes), None)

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
