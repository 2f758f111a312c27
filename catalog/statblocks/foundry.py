"""Exports from Foundry VTT: actors and items of the OpenD6 Space system, which counts dice in pips."""

import re
from typing import Any

from catalog.names import advanced_first
from catalog.statblocks import guns, values
from catalog.statblocks.armour import layer_of
from catalog.statblocks.belongings import counted_items
from catalog.statblocks.drafts import Doubt, Draft, Notes, Unreadable
from catalog.statblocks.force import powers_named
from catalog.statblocks.foundry_json import FoundryDocument, documents
from catalog.statblocks.names import distinct
from catalog.statblocks.skills import known_skill
from catalog.statblocks.weapons import nature, sort_of
from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Scale
from catalog.stats.gear import ArmourSpec, WeaponKind, WeaponSpec
from catalog.stats.ranges import Ranges
from catalog.stats.skills import filled_in, listed_name
from catalog.stats.value import quoted

_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
}
_SCALES = dict(zip((0, 6, 12, 18, 36, 72), Scale, strict=True))
_DROID = re.compile(r"\bdroid$", re.I)
_NEAREST_METRES = 3.0  # Foundry keeps no point-blank edge, and this is the books' usual one.


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'[\s\ufeff]*+(?:\[\s*+)?\{\s*+"', text))


def read_foundry(text: str) -> list[Draft]:
    """One document, a list of them, or a compendium pack with one a line."""
    drafts = []
    for document in map(FoundryDocument, documents(text)):
        notes = Notes()
        if document.sort in ("npc", "character", "creature") and document.text("attributes.agi.base"):
            drafts.append(notes.draft(_character(document, notes)))
        elif document.sort in ("starship", "vehicle"):
            drafts.append(notes.draft(_craft(document, notes)))
        elif document.sort == "weapon":
            drafts.append(notes.draft(_weapon(document, notes)))
        elif document.sort == "armour":
            drafts.append(notes.draft(_armour(document, notes)))
    if not drafts:
        raise Unreadable("This JSON holds no actor, weapon or armour of Foundry's OpenD6 Space system.")
    return drafts


def _character(actor: FoundryDocument, notes: Notes) -> CharacterSpec:
    read = {name: actor.total(f"attributes.{key}.", notes, name) for key, name in _ATTRIBUTES.items()}
    figures: dict[str, Any] = read | {
        "move": actor.whole("move", notes, "move"),
        "character_points": actor.whole("characterpoints", notes, "character_points"),
        "force_points": actor.whole("fatepoints", notes, "force_points"),
        "credits": actor.whole("credits", notes, "credits"),
        "dark_side_points": _dark_side_points(actor, notes),
    }
    powers = powers_named((item.name for item in actor.items("manifestation")), notes)
    carried = actor.items("gear", "cybernetic")
    worn = [piece for piece in actor.items("armour") if piece.text("equipped") != "False"]
    for piece in actor.items("armour"):
        if piece.text("equipped") == "False":
            notes.guessed("", f"{piece.name} is not equipped, so it was left out.")
    return CharacterSpec(
        name=actor.name,
        skills=_skills(actor, notes, "skills"),
        powers=powers,
        force_sensitive=bool(powers) or actor.text("metaphysicsextranormal") == "True",
        items=counted_items(((item.name, _quantity(item, notes)) for item in carried), notes),
        droid=any(_DROID.search(actor.text(f"{key}.content") or "") for key in ("species", "chartype")),
        weapons=distinct(
            _weapon(item, notes.about(f"weapons.{at}", item.name))
            for at, item in enumerate(actor.items("weapon"))
        ),
        armour=distinct(
            _armour(item, notes.about(f"armour.{at}", item.name)) for at, item in enumerate(worn)
        ),
        **{name: value for name, value in figures.items() if value is not None},
    )


def _dark_side_points(actor: FoundryDocument, notes: Notes) -> int | None:
    """The system has no field for them, so tables give them its first custom one."""
    text = actor.text("custom1") or ""
    if not re.fullmatch(r"[1-9][0-9]{0,2}", text):
        notes.absent("dark_side_points")
        return None
    notes.guessed("dark_side_points", "The first custom field was taken to be Dark Side Points.")
    return int(text)


def _quantity(item: FoundryDocument, notes: Notes) -> int:
    count = item.number("quantity", notes.about("items", item.name), "quantity")
    return 1 if count is None else max(0, round(count))


def _skills(actor: FoundryDocument, notes: Notes, path: str) -> dict[str, DieCode]:
    skills = {}
    for item in actor.items("skill", "specialization"):
        name = listed_name(advanced_first(re.sub(r"[,;]", " ", item.name)))
        if item.sort == "specialization" and ":" not in name:
            name = listed_name(f"{item.text('skill') or ''}: {name}").lstrip(": ")
        under = (item.text("attribute") or "").lower()
        added, attribute = item.total("", Notes(), path), actor.total(f"attributes.{under}.", Notes(), path)
        if added is None or attribute is None:
            notes.add(Doubt.UNCLEAR, path, f"The dice of {quoted(item.name)} could not be read.")
        elif added:  # An advanced skill does not start from its attribute.
            skills[name] = added if name.startswith("(a) ") else attribute + added
    return filled_in(skills)


def _ranges(item: FoundryDocument, notes: Notes, name: str, nearest: float) -> Ranges | None:
    edges = [item.text(f"range.{band}") or "0" for band in ("short", "medium", "long")]
    text = None if set(edges) <= {"0", "0.0"} else "/".join(edges)
    read = notes.read(name, "Range", text, values.ranges)
    notes.absent(f"{name}.nearest")
    return read and Ranges(min(nearest, read.short), read.short, read.medium, read.long)


def _weapon(item: FoundryDocument, notes: Notes) -> WeaponSpec:
    code = item.code("damage.score", notes, "code", needed=True)
    sort = (item.text("subtype") or "").lower()
    adds_strength = item.text("damage.muscle") == "True" or (
        "melee" in sort
        and item.text("damage.str") != "False"
        and not re.search("light ?sab", item.name, re.I)
    )
    ranges = _ranges(item, notes, "ranges", _NEAREST_METRES)
    stated = known_skill(item.text("stats.skill") or "") or ""
    kind, skill = sort_of(item.name, stated, adds_strength=adds_strength, zones=0, ranged=bool(ranges))
    notes.absent("blast")
    return WeaponSpec(
        name=item.name,
        kind=WeaponKind.MELEE if "melee" in sort else kind,
        skill=skill,
        ranges=ranges,
        rate_of_fire=item.whole("rof", notes, "rate_of_fire") or 1,
        ammo=item.whole("ammo", notes, "ammo"),
        can_stun=skill == "blaster",
        code=() if code is None else (code,),
        adds_strength=adds_strength,
        quantity=item.whole("quantity", notes, "quantity") or 1,
        **nature(item.name, skill),
    )


def _armour(item: FoundryDocument, notes: Notes) -> ArmourSpec:
    notes.absent("dexterity_penalty")
    return ArmourSpec(
        name=item.name,
        physical=item.code("pr", notes, "physical", needed=True) or NO_DICE,
        energy=item.code("er", notes, "energy", needed=True) or NO_DICE,
        layer=layer_of(item.name),
    )


def _craft(actor: FoundryDocument, notes: Notes) -> CraftSpec:
    in_space = actor.sort == "starship"
    scale = _SCALES.get(actor.whole("scale.score", notes, "scale") or -1)
    if scale is None:
        scale = Scale.STARFIGHTER if in_space else Scale.SPEEDER
        notes.guessed("scale", f"The scale is not one of the rules'; {scale.label} was taken.")
    return CraftSpec(
        name=actor.name,
        scale=scale,
        hull=actor.code("toughness.score", notes, "hull", needed=True) or NO_DICE,
        shields=actor.code("shields", notes, "shields") or NO_DICE,
        manoeuvrability=actor.code("maneuverability.score", notes, "manoeuvrability", needed=True) or NO_DICE,
        length=actor.number("length", notes, "length") or None,
        space=actor.whole("move", notes, "space") if in_space else None,
        move=actor.whole("atmospheric.move" if in_space else "move", notes, "move"),
        kmh=actor.whole("atmospheric.kph" if in_space else "kph", notes, "kmh"),
        pilot_skill=known_skill(actor.text("skill") or "") or "",
        crew_skills=_skills(actor, notes, "crew_skills"),
        guns=distinct(
            _gun(item, scale, notes.about(f"guns.{at}", item.name))
            for at, item in enumerate(actor.items("starshipweapon", "vehicleweapon"))
        ),
    )


def _gun(item: FoundryDocument, craft_scale: Scale, notes: Notes) -> GunSpec:
    count, name, linked = guns.named(item.printed_name or "Gun")
    scale = _SCALES.get(item.whole("scale.score", notes, "scale") or -1)
    in_space = item.sort == "starshipweapon"
    ranges = _ranges(item, notes, "space_ranges" if in_space else "ranges", 1.0)
    return GunSpec(
        name=name,
        count=count,
        linked=linked,
        kind=guns.kind_of(name),
        scale=None if scale is craft_scale else scale,
        arcs=guns.arcs_in(item.text("arc") or "", count, notes),
        skill=known_skill(item.text("skill") or "") or guns.gunnery_for(craft_scale),
        fire_control=item.code("fire_control.score", notes, "fire_control", needed=True) or NO_DICE,
        damage=item.code("damage.score", notes, "damage", needed=True) or NO_DICE,
        ranges=None if in_space else ranges,
        space_ranges=ranges if in_space else None,
        ammo=item.whole("ammo", notes, "ammo"),
    )
