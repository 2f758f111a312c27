"""The effects that conditions and powers share, and the form for a condition."""

from typing import Any

from django import forms

from catalog.fields import WordField
from catalog.spec_forms.base import SpecForm, code, flag, whole
from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Cover
from catalog.stats.skills import Attribute

EFFECT_GROUPS = {
    "Dice, like +1D or -2D": (
        *("attack_dice", "defence_dice", "damage_dice", "strength", "fire_control"),
        *("skill_dice", "one_action", "attribute", "attribute_dice"),
    ),
    "Points on the roll, like 2 or -1": ("attack_points", "defence_points", "damage_points"),
    "Protection": (
        *("resist_dice", "damage_off", "ignores_wounds", "resists_stun", "absorbs_energy", "parries_bolts"),
    ),
    "Turns": ("no_attack", "loses_turns", "out_of_fight", "surprised", "acts_first", "lightsabre_combat"),
}


class EffectFields(forms.Form):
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
    skill_dice = code("Skill dice", "On attacks and checks.", signed=True)
    one_action = flag("For one action", "The skill dice go on the round's only other action.")
    attribute = WordField(Attribute, blank="None", label="Attribute", required=False)
    attribute_dice = code("Attribute dice", "On that attribute and its skills.", signed=True)
    resist_dice = code("Dice to resist damage", "Under the classic rules.", signed=True)
    damage_off = whole("Points off each hit", 0, 1000, "Under the hit-point rules.")
    ignores_wounds = flag("Ignores wounds", "No penalty for wounds or stuns.")
    resists_stun = flag("Resists stun")
    absorbs_energy = flag("Absorbs energy", "Control is rolled to cancel an energy hit.")
    parries_bolts = flag("Parries bolts")
    acts_first = flag("Acts first", "It may also delay.")

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.needs("attribute_dice", "attribute", "Choose the attribute that gets the dice.")
        self.needs("attribute", "attribute_dice", "Give the dice that the attribute gets, like +1D.")
        self.needs("one_action", "skill_dice", "Give the dice that the one action gets, like +4D.")
        return self.cleaned_data

    def needs(self, given: str, needed: str, advice: str) -> None:
        """One field means nothing without the other."""
        if self.cleaned_data.get(given) and not self.cleaned_data.get(needed) and needed not in self.errors:
            self.add_error(needed, advice)


class ConditionForm(EffectFields, SpecForm[ConditionSpec]):
    spec_type = ConditionSpec
    groups = {"Condition": ("name", "cover", "defends_at"), **EFFECT_GROUPS}
