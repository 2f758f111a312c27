"""Moves what release 1.0.0 remembered for the attack panel into the fight, which is plain data here."""

from catalog.stats.numbers import parse_number


def _gap(note, serial):
    gap = {"band": note.get("band", "short"), "serial": serial, "in_space": bool(note.get("in_space"))}
    try:
        return gap | {"distance": parse_number(note.get("distance", ""))}
    except ValueError:
        return gap


def fold_into(fight, notes):
    """A pair's note is keyed "a|b@serial" and counts until their next chase roll. A bearing's is "a>b"."""
    gaps, bearings = fight.setdefault("gaps", {}), fight.setdefault("bearings", {})
    present = {who["id"]: who for who in fight.get("combatants", ())}
    for key, note in notes.items():
        pair, _, serial = key.partition("@")
        known = gaps.get(pair, {})
        if serial == str(known.get("serial", 0)) and present.keys() >= set(pair.split("|")):
            gaps[pair] = _gap({"band": known.get("band", "short"), **note}, int(serial))
        elif ">" in key and present.keys() >= set(key.split(">")):
            bearings[key] = {name: note[name] for name in ("arc", "facing") if name in note}
        elif key in present:
            chosen = {name: note.get(name, "") for name in ("target", "weapon")}
            present[key]["choices"] = chosen | {"stun": bool(note.get("stun"))}
    return fight
