"""Pasted stat blocks."""

import re
from bisect import bisect_left

from catalog.statblocks.armour import ARMOUR_WORDS, protects, read_armour, states_protection
from catalog.statblocks.blocks import blocks_in, kind_of
from catalog.statblocks.characters import first_skill_in, read_character
from catalog.statblocks.craft import read_craft
from catalog.statblocks.drafts import Draft, Notes, Unreadable
from catalog.statblocks.equipment import Item, items_in
from catalog.statblocks.foundry import looks_like_json, read_foundry
from catalog.statblocks.labels import Field, fields_in, first, text_of, with_colons
from catalog.statblocks.lines import relined
from catalog.statblocks.normalise import mended, one_form, plain, unwrapped
from catalog.statblocks.side_by_side import stacked
from catalog.statblocks.tactics import with_tactics, without_tactics
from catalog.statblocks.text_tables import unfolded
from catalog.statblocks.titles import cleaned, is_title, name_of, sentences
from catalog.statblocks.values import ANY_CODE
from catalog.statblocks.weapons import WEAPON_WORDS, damage_in_words, read_weapon
from catalog.stats.characters import CharacterSpec
from catalog.stats.value import quoted

MOST_BYTES = 200_000
# The work follows these, not the bytes. Only text far denser than a book's meets them within MOST_BYTES.
MOST_FIGURES = 20_000
MOST_ENTRIES = 2_500
EXAMPLE = "Dock Thug: All stats are 2D except: blaster 4D, dodge 3D+1. Move: 10. Blaster pistol (4D)."


def read_text(text: str) -> list[Draft]:
    """A draft for each stat block."""
    text = text.replace("\r\n", "\n")
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise Unreadable(f"That is over {MOST_BYTES // 1000} kB of text. Take it in smaller parts.")
    text = unwrapped(text)
    if looks_like_json(text):
        return read_foundry(text)
    text = one_form(relined(plain(stacked(text))))
    _refuse_over(MOST_FIGURES, len(re.findall(r"\S\n", text)), "lines")
    _refuse_over(MOST_FIGURES, len(re.findall(r"[\dIlO]D", text)), "die codes")
    text, typos = mended(text)
    places = [typo.at for typo in typos]
    tabulated, tactics = without_tactics(with_colons(unfolded(text)))
    _refuse_over(MOST_FIGURES, len(fields_in(tabulated)), "labels")
    blocks = blocks_in(tabulated)
    _refuse_over(MOST_ENTRIES, len(blocks), "entries")
    drafts: list[Draft] = []
    gear = 0
    for start, block in blocks:
        notes = Notes()
        # Rewriting tables moves the text, so then a typo is told to each block that has its correction.
        near = typos[bisect_left(places, start) : bisect_left(places, start + len(block))]
        for typo in near if len(tabulated) == len(text) else [one for one in typos[:50] if one.now in block]:
            notes.guessed("", f"{quoted(typo.was)} was read as {typo.now}.")
        own = tactics[bisect_left(tactics, (start,)) : bisect_left(tactics, (start + len(block),))]
        read = [with_tactics(one, " ".join(line for _, line in own)) for one in _read_block(block, notes)]
        drafts += read
        gear += sum(
            len(one.spec.weapons + one.spec.armour) for one in read if isinstance(one.spec, CharacterSpec)
        )
        _refuse_over(MOST_FIGURES, gear, "pieces of gear")
        _refuse_over(MOST_ENTRIES, len(drafts), "entries")
    if not drafts:
        raise Unreadable(f"No stat block was found. One needs die codes with their labels, like: {EXAMPLE}")
    return drafts


def _refuse_over(most: int, found: int, what: str) -> None:
    if found > most:
        raise Unreadable(f"That is over {most:,} {what}. Take it in smaller parts.")


def _read_block(text: str, notes: Notes) -> list[Draft]:
    """A first or last paragraph such as `Blast vest (+1D physical, +1 energy)` is an entry of its own."""
    opening, _, rest = text.lstrip().partition("\n\n")
    if (
        _is_list(opening)
        and all(one.bracketed for one in fields_in(opening))
        and kind_of(fields_in(opening)) == "item"
    ):
        labelled = [one for one in fields_in(rest) if not one.bracketed]
        if labelled and (labelled[0].key in ("craft", "name", "weapon") or rest[: labelled[0].start].strip()):
            return _read_list(opening, Notes()) + _read_labelled(rest, notes)
    return _read_labelled(text, notes)


def _read_labelled(text: str, notes: Notes) -> list[Draft]:
    fields = fields_in(text)
    kind = kind_of(fields)
    if kind != "craft" and (at := first_skill_in(text, fields, sure=kind == "character")) is not None:
        text = f"{text[:at]}\nSkills: {text[at:]}"
        kind, fields = "character", fields_in(text)
    if kind == "character":
        return [read_character(text, fields, notes)]
    block, _, last = text.strip().rpartition("\n\n")
    if fields_in(block) and _is_list(last, only_armour=kind == "craft"):
        return _read_thing(block, kind, notes) + _read_list(last, Notes())
    return _read_thing(text, kind, notes)


def _is_list(text: str, *, only_armour: bool = False) -> bool:
    items = items_in(text[:2000]) if re.match(r"(?!\W)[^\n:().+]{2,60}\(", text) else []
    return bool(items) and (items[0].is_armour or (items[0].is_weapon and not only_armour))


def _read_thing(text: str, kind: str, notes: Notes) -> list[Draft]:
    fields = fields_in(text)
    if kind == "craft":
        return [read_craft(text, notes)]
    fields = [one for one in fields if not one.bracketed]
    if first(
        fields, "damage", "model", "type", "name", "weapon", "notes", "aside", "size", "detail", "range"
    ):
        return _read_item(text, fields, notes)
    title, rest = _parted_from_title(text.strip())
    if is_title(title) and protects(title, rest) and not _is_list(rest.strip()):
        return [notes.draft(read_armour(cleaned(title), rest, notes))]
    return _read_list(text, notes)


def _parted_from_title(text: str) -> tuple[str, str]:
    """The first line, or its first sentence if the figures share that line."""
    line, _, rest = text.partition("\n")
    parts = sentences(line[:300])
    if len(parts) < 2 or is_title(line) or "(" in line[: parts[1][0]]:
        return line, rest
    return parts[0][1], text[parts[1][0] :]


def _read_item(text: str, fields: list[Field], notes: Notes) -> list[Draft]:
    head = text[: fields[0].start]
    naming = Notes()
    name = name_of(head, fields, naming)
    said = text[text.find(name) + len(name) :] if name in head else text
    described = f"{name} {(text_of(fields, 'type') or '')[:60]}"
    damage = first(fields, "damage")
    worn = ARMOUR_WORDS.search(described) and not (damage and WEAPON_WORDS.search(Item(name, "").noun))
    is_suit = first(fields, "type", "model") and ARMOUR_WORDS.search(Item(name, "").noun)
    is_armour = (worn and protects(described, said)) or (not damage and (is_suit or states_protection(said)))
    if not (damage or worn or first(fields, "range", "ammo")) and (told := damage_in_words(said)):
        naming.guessed("code", "The damage was taken from a sentence.")
        is_armour, damage = False, told
        fields = [*fields, told]
    if not is_armour and not damage:
        if not first(fields, "range", "ammo"):
            return _read_list(text, notes)
        if ANY_CODE.search(head) and (listed := _read_list(text, notes)):
            return listed
    notes.flags += naming.flags
    if is_armour:
        return [notes.draft(read_armour(name, said, notes))]
    for other in [one for one in fields if one.key == "damage" and one is not damage and one.has_code]:
        notes.passed_over(f"Damage: {other.line}")
    return [notes.draft(read_weapon(name, fields, notes, text))]


def _read_list(text: str, shared: Notes) -> list[Draft]:
    """Items such as `Blast vest (+1D physical, +1 energy)`, each an entry of its own."""
    drafts = []
    for item in items_in(text):
        notes = Notes(list(shared.flags[:20]))
        if item.is_armour or item.is_weapon:
            drafts.append(notes.draft(item.armour(notes) if item.is_armour else item.weapon(notes)))
            _refuse_over(MOST_ENTRIES, len(drafts), "entries")
    return drafts
