"""Packs and opens snapshots, keeping each busy encounter's latest so that it is not opened twice."""

import threading

from combat.encounter import storage
from combat.encounter.state import Fight

ENCOUNTERS_KEPT = 128

# By encounter, the most recently used last. Comparing the bytes catches another process's write.
_latest: dict[int, tuple[bytes, Fight]] = {}
_lock = threading.Lock()


def _keep(encounter_id: int, state: bytes, fight: Fight) -> None:
    with _lock:
        _latest.pop(encounter_id, None)
        _latest[encounter_id] = state, fight
        if len(_latest) > ENCOUNTERS_KEPT:
            del _latest[next(iter(_latest))]


def pack(encounter_id: int, fight: Fight) -> bytes:
    state = storage.pack(fight)
    _keep(encounter_id, state, fight)
    return state


def unpack(encounter_id: int, state: bytes) -> Fight:
    kept = _latest.get(encounter_id)
    fight = kept[1] if kept and kept[0] == state else storage.unpack_fight(state)
    _keep(encounter_id, state, fight)
    return fight
