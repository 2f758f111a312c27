"""Skill names: their one spelling, the attribute each falls back on, and specialisations."""

import re
from collections.abc import Mapping
from functools import lru_cache

from catalog.stats.die_codes import DieCode
from catalog.stats.value import Choice


class Attribute(Choice):
    DEXTERITY = "dexterity"
    KNOWLEDGE = "knowledge"
    MECHANICAL = "mechanical"
    PERCEPTION = "perception"
    STRENGTH = "strength"
    TECHNICAL = "technical"


FORCE_SKILLS = ("control", "sense", "alter")

_SKILLS_UNDER = {
    Attribute.DEXTERITY: "archaic guns, blaster, blaster artillery, bowcaster, bows, brawling parry, dodge, "
    "firearms, grenade, lightsabre, melee combat, melee parry, missile weapons, pick pocket, running, "
    "thrown weapons, vehicle blasters",
    Attribute.KNOWLEDGE: "alien species, bureaucracy, business, cultures, intimidation, languages, "
    "law enforcement, planetary systems, scholar, streetwise, survival, tactics, value, willpower",
    Attribute.MECHANICAL: "archaic starship piloting, astrogation, beast riding, capital ship gunnery, "
    "capital ship piloting, capital ship shields, communications, ground vehicle operation, "
    "hover vehicle operation, powersuit operation, repulsorlift operation, sensors, shields, "
    "space transports, starfighter piloting, starship gunnery, starship shields, "
    "swoop operation, walker operation",
    Attribute.PERCEPTION: "bargain, command, con, forgery, gambling, hide, investigation, persuasion, "
    "search, sneak",
    Attribute.STRENGTH: "brawling, climbing/jumping, lifting, stamina, swimming",
    Attribute.TECHNICAL: "armour repair, blaster repair, capital ship repair, computer programming/repair, "
    "demolitions, droid programming, droid repair, first aid, medicine, repulsorlift repair, security, "
    "space transports repair, starfighter repair, starship weapon repair, walker repair",
}
ATTRIBUTE_OF = {skill: under for under, names in _SKILLS_UNDER.items() for skill in names.split(", ")}

_OTHER_NAMES = {
    "blasters": "blaster",
    "brawl": "brawling",
    "demolition": "demolitions",
    "grenades": "grenade",
    "melee": "melee combat",
    "repulsorlift ops": "repulsorlift operation",
    "space transport": "space transports",
    "starship piloting": "starfighter piloting",
    "vehicle blaster": "vehicle blasters",
}
_AMERICAN = {"armor": "armour", "saber": "sabre", "barreled": "barrelled", "maneuver": "manoeuvre"}


def fold_name(text: str) -> str:
    """Lower case, single spaces and the catalog's spelling, for comparing names."""
    text = " ".join(text.casefold().split())
    for american, ours in _AMERICAN.items():
        text = text.replace(american, ours)
    return text


def skill_name(text: str) -> str:
    """The key of a skill on a sheet: `blaster`, or `blaster: blaster rifle` for a specialisation."""
    skill, _, specialisation = (part.strip() for part in fold_name(text).partition(":"))
    skill = _OTHER_NAMES.get(skill, skill)
    return f"{skill}: {specialisation}" if specialisation else skill


def parent_of(skill: str) -> str:
    return skill.partition(":")[0]


@lru_cache(maxsize=1024)
def attribute_of(skill: str) -> Attribute | None:
    parent = parent_of(skill)
    if parent in tuple(Attribute):
        return Attribute(parent)
    return ATTRIBUTE_OF.get(parent) or (Attribute.TECHNICAL if parent.endswith("repair") else None)


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall(r"[^\W_]+", fold_name(text)))


def listed_skill(skills: Mapping[str, DieCode], skill: str, used_with: str = "") -> DieCode | None:
    """The listed dice. A specialisation wins when all its words are in the weapon's or craft's name."""
    parent, _, asked = skill.partition(": ")
    subject = _words(f"{used_with} {asked}")
    prefix = f"{parent}: "
    special = [
        code
        for name, code in skills.items()
        if name.startswith(prefix) and subject and _words(name.removeprefix(prefix)) <= subject
    ]
    return max(special) if special else skills.get(parent)
