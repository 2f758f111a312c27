"""One encounter's rows as a history for the file. Whatever is damaged is passed over, and noted."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any

import msgspec
from msgspec import Raw

from catalog.stats.enums import RuleSetName
from combat.encounter import storage
from combat.encounter.events import Event, Span
from combat.encounter.state import Fight
from combat.models import Encounter, Homecoming, TakenOffShow
from combat.rules.combatant import Combatant
from combat.rules.log_lines import plural
from combat.services import damage, encounters, notes
from combat.services.archive import format
from combat.services.archive.format import Data, History, OffShow, Step

SNAPSHOTS_A_QUERY = 50

_FIELDS = {field.name: field.type for field in msgspec.structs.fields(Fight) if field.name != "combatants"}
# A fight whose fields, and combatants, are still bytes.
_Unread: Any = msgspec.defstruct(
    "_Unread", [*((name, Raw, None) for name in _FIELDS), ("combatants", tuple[Raw, ...], ())]
)
_LOST_LINES = Event((Span("The log of one action was damaged, and is left out."),))
_LOST_STATE = Event((Span("The state at this point was damaged. The nearest sound one takes its place."),))


def combatants_in(blob: bytes | memoryview) -> list[Data] | None:
    """None if it is damaged."""
    try:
        return list(msgspec.to_builtins(storage.unpack_fight(bytes(blob)).combatants))
    except damage.UNREADABLE:
        return None


def with_undo(encounter: Encounter, depth: int) -> range:
    """The positions that undo and redo will reach one by one."""
    return range(max(0, encounter.position - depth), min(encounter.top, encounter.position + depth) + 1)


def _plain(raw: Raw, kind: Any) -> Any:
    return msgspec.to_builtins(msgspec.msgpack.decode(raw, type=kind))


class _Snapshots:
    """Opens snapshots as plain data. An action changes little, so only the parts that differ are decoded."""

    def __init__(self, encounter: Encounter) -> None:
        self._rows = encounter.snapshots.values_list("position", "state")
        self._unread = _Unread()
        self._state: Data = {}
        self.last_size = 0

    def each(self, positions: Sequence[int]) -> Iterator[tuple[int, Data | None]]:
        """In the order given. None for one that is damaged or gone."""
        for start in range(0, len(positions), SNAPSHOTS_A_QUERY):
            some = positions[start : start + SNAPSHOTS_A_QUERY]
            blobs = dict(self._rows.filter(position__in=some))
            for position in some:
                try:
                    state = self._opened(bytes(blobs[position]))
                except damage.UNREADABLE:
                    state = None
                yield position, state

    def sound(self, positions: Sequence[int]) -> Iterator[tuple[int, Data]]:
        return ((position, state) for position, state in self.each(positions) if state)

    def _opened(self, blob: bytes) -> Data:
        if blob[0] != storage.FORMAT:
            blob = storage.pack(storage.unpack_fight(blob))
        unread, state = storage.unpack(blob, _Unread), {}
        size = sum(map(len, unread.combatants))
        for name, kind in _FIELDS.items():
            if raw := getattr(unread, name):
                state[name] = self._state[name] if raw == getattr(self._unread, name) else _plain(raw, kind)
                size += len(raw)
        if unread.combatants:
            last = zip(self._unread.combatants, self._state.get("combatants", ()), strict=True)
            state["combatants"] = [
                who if raw == was else _plain(raw, Combatant)
                for raw, (was, who) in zip(unread.combatants, chain(last, repeat((None, None))), strict=False)
            ]
        self._unread, self._state, self.last_size = unread, state, size
        return state


class StoredHistory:
    """`size` is that of its states in full. `left_out` holds sentences for the GM."""

    def __init__(self, encounter: Encounter, depth: int) -> None:
        self._encounter, self._snapshots = encounter, _Snapshots(encounter)
        self._lost_states: list[int] = []
        self._lost_entries = self.size = 0
        self.left_out: list[str] = []
        self._public = set(encounter.snapshots.filter(private=False).values_list("position", flat=True))
        self._positions = self._kept(with_undo(encounter, depth))
        steps = list(self._steps())
        self._note_losses()
        self.history = History(
            steps,
            self.step_at(encounter.position),
            encounter.changed,
            encounter.deleted,
            *self._finish(),
            self._off_show(),
            notes.of(encounter).text.replace("\0", ""),
            encounter.place,
        )

    def step_at(self, position: int) -> int:
        return bisect_left(self._positions, position)

    def _kept(self, recent: range) -> list[int]:
        """Also the first state, the last before the start, for Run again, the latest that is sound, and
        the last of the older ones that players saw, for its numbers."""
        kept = {0, *recent}
        if recent.start:
            latest, _ = next(self._snapshots.sound(range(self._encounter.position, -1, -1)), (0, None))
            kept |= {latest, self._last_prepared(recent.start) if self._encounter.round else 0}
            if recent.start not in self._public:
                kept.add(max((position for position in self._public if position < recent.start), default=0))
        return sorted(kept)

    def _last_prepared(self, before: int) -> int:
        prepared = 0
        for position, state in self._snapshots.sound(range(before)):
            if state.get("round"):
                break
            prepared = position
        return prepared

    def _states(self) -> Iterator[tuple[int, Data]]:
        """The one before stands in for a damaged state, so that every step keeps its place and its log."""
        last = None
        for position, state in self._snapshots.each(self._positions):
            if state is None:
                self._lost_states.append(position)
                state = last or self._first_sound()
                if position == self._encounter.position:
                    # The party has had the finish written to it, or taken back, whatever the stand-in says.
                    state = state | {"finished": self._encounter.finished}
            self.size += self._snapshots.last_size
            yield position, (last := state)

    def _first_sound(self) -> Data:
        for _, state in self._snapshots.sound(self._positions):
            return state
        empty = encounters.new_fight(self._encounter.name, RuleSetName(self._encounter.rule_set))
        return dict(msgspec.to_builtins(empty))

    def _steps(self) -> Iterator[Step]:
        """Actions whose states are not kept join the next step."""
        rows = self._encounter.log.values_list("position", "label", "events")
        log = {at: (label, blob) for at, label, blob in rows.filter(position__lte=self._positions[-1])}
        before: Data = {}
        last = 0
        for position, state in self._states():
            taken = [log.pop(at, ("an action", b"")) for at in range(last + 1, position + 1)]
            label = taken[0][0] if len(taken) == 1 else f"{len(taken)} earlier actions" if taken else ""
            events = [event for _, blob in taken for event in self._events(bytes(blob))]
            if self._lost_states[-1:] == [position]:
                events.append(_LOST_STATE)
            changes = Raw(msgspec.json.encode(format.changes(before, state)))
            yield Step(label.replace("\0", ""), changes, tuple(events), position not in self._public)
            before, last = state, position

    def _events(self, blob: bytes) -> Sequence[Any]:
        """As JSON, which takes a fraction of the memory."""
        try:
            return [Raw(msgspec.json.encode(event)) for event in storage.unpack_events(blob)]
        except damage.UNREADABLE:
            self._lost_entries += 1
            return [_LOST_LINES]

    def _finish(self) -> tuple[list[Data], list[Data]]:
        """The members before and after the finish wrote to them."""
        row = Homecoming.objects.filter(encounter=self._encounter).values_list("before", "after").first()
        before, after = map(combatants_in, row) if row else ([], [])
        if before is None or after is None:
            self._note("the record of its finish is damaged. Reopening it will not take that back")
            return [], []
        return before, after

    def _off_show(self) -> OffShow | None:
        row = TakenOffShow.objects.filter(encounter=self._encounter).first()
        if row is None:
            return None
        return OffShow(self.step_at(row.position) if row.position in self._positions else None, row.numbers)

    def _note_losses(self) -> None:
        others = [position for position in self._lost_states if position != self._encounter.position]
        if len(self._lost_states) == len(self._positions):
            self._note("all its states are damaged, so the file holds only its name and its log")
        else:
            if len(others) < len(self._lost_states):
                self._note("its current state is damaged, so the file holds the nearest sound one")
            if others:
                verb = "is" if len(others) == 1 else "are"
                self._note(f"{plural(len(others), 'step')} of its undo history {verb} damaged, and left out")
        if self._lost_entries:
            self._note(f"the log of {plural(self._lost_entries, 'action')} is damaged, and left out")

    def _note(self, loss: str) -> None:
        self.left_out.append(f"“{self._encounter.name}”: {loss}.")
