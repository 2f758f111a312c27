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

# The first edition had one skill for flying any starship. Where one skill is asked for, it is the first.
COMBINED_SKILLS = {"starship piloting": ("starfighter piloting", "space transports")}

_OTHER_NAMES = {
    "blasters": "blaster",
    "brawl": "brawling",
    "demolition": "demolitions",
    "grenades": "grenade",
    "melee": "melee combat",
    "repulsorlift ops": "repulsorlift operation",
    "space transport": "space transports",
    "vehicle blaster": "vehicle blasters",
}
# For a skill, another skill and the specialisation of it that a sheet may list instead.
_STAND_INS = {"lightsabre": ("melee combat", "lightsabre"), "brawling": ("brawling", "martial arts")}
_AMERICAN = {"armor": "armour", "saber": "sabre", "barreled": "barrelled", "maneuver": "manoeuvre"}


def fold_name(text: str) -> str:
    """Lower case, single spaces and the catalog's spelling, for comparing names."""
    text = " ".join(text.casefold().split())
    for american, ours in _AMERICAN.items():
        text = text.replace(american, ours)
    return text


def listed_name(text: str) -> str:
    """A name in a list of skills that is being read. It may be a combined skill's, until `filled_in`."""
    skill, _, specialisation = (part.strip() for part in fold_name(text).partition(":"))
    skill = _OTHER_NAMES.get(skill, skill)
    return f"{skill}: {specialisation}" if specialisation else skill


def skills_filled(text: str) -> tuple[str, ...]:
    """The keys that a listed skill gives its dice to: its own, or those of the skills that it combines."""
    skill, colon, specialisation = listed_name(text).partition(":")
    return tuple(name + colon + specialisation for name in COMBINED_SKILLS.get(skill, (skill,)))


def skill_name(text: str) -> str:
    """The key of a skill on a sheet: `blaster`, or `blaster: blaster rifle` for a specialisation."""
    return skills_filled(text)[0]


def filled_in(listed: Mapping[str, DieCode]) -> dict[str, DieCode]:
    """A sheet's skills, from a list by `listed_name`. A combined skill fills those that are not listed."""
    return {
        skill: code
        for name, code in listed.items()
        for skill in skills_filled(name)
        if skill == name or skill not in listed
    }


def parent_of(skill: str) -> str:
    return skill.partition(":")[0]


@lru_cache(maxsize=1024)
def attribute_of(skill: str) -> Attribute | None:
    parent = parent_of(skill)
    if parent in COMBINED_SKILLS:
        return ATTRIBUTE_OF[skill_name(parent)]
    if parent in tuple(Attribute):
        return Attribute(parent)
    return ATTRIBUTE_OF.get(parent) or (Attribute.TECHNICAL if parent.endswith("repair") else None)


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold_name(text)))


def _stem(word: str) -> str:
    """Without a plural's s, and with axe spelled one way."""
    return re.sub(r"axe$", "ax", word.removesuffix("s"))


@lru_cache(maxsize=4096)
def _is_named_in(specialisation: str, names: str) -> bool:
    return any(_matches(specialisation, name) for name in names.split("\n"))


def _matches(specialisation: str, name: str) -> bool:
    """All its words are among the name's, however either is hyphenated: vibro-ax is in Vibroaxe."""
    wanted, words = _words(specialisation), _words(name)
    runs = {
        _stem("".join(words[start:end]))
        for end in range(len(words) + 1)
        for start in range(max(0, end - 3), end)
    }
    return bool(words) and (_stem("".join(wanted)) in runs or all(_stem(word) in runs for word in wanted))


def listed_skill(skills: Mapping[str, DieCode], skill: str, used_with: str = "") -> DieCode | None:
    """The best of the listed dice that apply: the skill's, those of a specialisation that names the weapon or
    the craft, and those of a specialisation that stands in for the skill. `used_with` has one name a line."""
    parent, _, asked = skill.partition(": ")
    subjects = {parent: f"{used_with}\n{asked}"}
    if parent in _STAND_INS:
        other, specialisation = _STAND_INS[parent]
        subjects[other] = f"{subjects.get(other, '')}\n{specialisation}"
    split = ((*name.partition(": ")[::2], code) for name, code in skills.items())
    applying = (
        code
        for name, special, code in split
        if (name in subjects and _is_named_in(special, subjects[name]) if special else name == parent)
    )
    return max(applying, default=None)
