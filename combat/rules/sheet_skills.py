"""The skills that a sheet offers to roll, each under its attribute."""

from collections.abc import Sequence

from catalog.stats.characters import CharacterSpec
from catalog.stats.craft import CraftSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.skills import ATTRIBUTE_OF, FORCE_SKILLS, Attribute, attribute_of, parent_of
from catalog.stats.value import Value
from combat.rules.combatant import Combatant
from combat.rules.scene import Scene
from combat.rules.skills import after_wounds, listed_skills, roller


class SheetSkill(Value, frozen=True):
    name: str  # as a check takes it
    code: DieCode  # what a check rolls now, after armour, conditions and wounds


class SkillGroup(Value, frozen=True):
    title: str
    attribute: SheetSkill | None  # None for the Force, a crew and skills that the rules do not know
    skills: tuple[SheetSkill, ...]


def sheet_skill(scene: Scene, who: Combatant, name: str) -> SheetSkill:
    return SheetSkill(name, after_wounds(scene, *roller(scene, who, name)))


def known_skills(rolling: Sequence[Combatant]) -> list[str]:
    """All that these can roll, the likeliest first: attributes, what their sheets list, and then the rest."""
    listed = sorted({name for who in rolling for name in listed_skills(who)})
    return list(dict.fromkeys([*(each.value for each in Attribute), *listed, *sorted(ATTRIBUTE_OF)]))


def skill_groups(scene: Scene, who: Combatant) -> tuple[SkillGroup, ...]:
    def rolled(names: list[str]) -> tuple[SheetSkill, ...]:
        return tuple(sheet_skill(scene, who, name) for name in names)

    listed = sorted(listed_skills(who))
    if isinstance(who.sheet, CraftSpec):
        crew = [who.sheet.pilot_skill, *listed, Attribute.PERCEPTION.value]
        return (SkillGroup("Crew", None, rolled(list(dict.fromkeys(crew)))),)
    if not isinstance(who.sheet, CharacterSpec):
        return ()
    under: dict[str, list[str]] = {attribute.label: [] for attribute in Attribute}
    for name in listed:
        under.setdefault(_heading(name), []).append(name)
    attributes = {attribute.label: sheet_skill(scene, who, attribute.value) for attribute in Attribute}
    return tuple(SkillGroup(title, attributes.get(title), rolled(names)) for title, names in under.items())


def _heading(name: str) -> str:
    if attribute := attribute_of(name):
        return attribute.label
    return "The Force" if parent_of(name) in FORCE_SKILLS else "Other skills"
