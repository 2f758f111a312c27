"""Forms for a character's sheet and for a condition."""

from django.core.exceptions import ValidationError

from catalog.fields import SkillsField, TacticsField, WordField
from catalog.spec_forms.base import SpecForm, code, flag, override, whole
from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Cover
from catalog.stats.skills import Attribute


class CharacterForm(SpecForm[CharacterSpec]):
    spec_type = CharacterSpec
    groups = {
        "Character": ("name", "move", "character_points", "force_points", "hp"),
        "Attributes and skills, before armour's penalty": (*(each.value for each in Attribute), "skills"),
        "For the GM": ("tactics",),
    }

    dexterity = code("Dexterity")
    knowledge = code("Knowledge")
    mechanical = code("Mechanical")
    perception = code("Perception")
    strength = code("Strength")
    technical = code("Technical")
    skills = SkillsField(
        label="Skills",
        required=False,
        help_text="Like blaster 4D, blaster: blaster rifle 5D, dodge 3D+1. Force skills go here too.",
    )
    move = whole("Move", 0, 10_000)
    character_points = whole("Character Points", 0, 1000)
    force_points = whole("Force Points", 0, 1000)
    hp = override("HP", 1)
    tactics = TacticsField()

    def clean_skills(self) -> dict[str, DieCode] | None:
        """An attribute listed here would count for rolls but not for hit points.

        A sheet that already lists one, as the dice for a weapon that uses it, may keep it.
        """
        skills: dict[str, DieCode] | None = self.cleaned_data["skills"]
        added = (skills or {}).keys() - self.initial.get("skills", {}).keys()
        if misplaced := next((each for each in Attribute if each in added), None):
            raise ValidationError(f"{misplaced.label} is an attribute. Give it in its own field.")
        return skills


class ConditionForm(SpecForm[ConditionSpec]):
    spec_type = ConditionSpec
    groups = {
        "Condition": ("name", "cover", "defends_at"),
        "Dice, like +1D or -2D": ("attack_dice", "defence_dice", "damage_dice", "strength", "fire_control"),
        "Points on the roll, like 2 or -1": ("attack_points", "defence_points", "damage_points"),
        "Turns": ("no_attack", "loses_turns", "out_of_fight", "surprised", "lightsabre_combat"),
    }

    attack_dice = code("Attack dice", signed=True)
    attack_points = whole("Attack points", -100, 100)
    defence_dice = code("Defence dice", signed=True)
    defence_points = whole("Defence points", -100, 100)
    damage_dice = code("Damage dice", signed=True)
    damage_points = whole("Damage points", -1000, 1000)
    strength = code("Strength", signed=True)
    fire_control = code("Fire control", signed=True)
    cover = WordField(Cover, label="Cover", required=False)
    defends_at = code("Defends at", "In place of the usual skill, like 1D.")
    no_attack = flag("Does not attack")
    loses_turns = flag("Loses its turns")
    out_of_fight = flag("Is out of the fight")
    surprised = flag("Is surprised", "It rolls no dodge or parry, and this ends with the round.")
    lightsabre_combat = flag("Lightsabre combat", "Sense adds to the skill, and Control to damage.")
