"""Skill checks and the free roller."""

import re

from django import forms

from catalog.fields import DieCodeField, NotationField, SkillNameField
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.rolls import Roll
from catalog.stats.skills import Attribute
from catalog.stats.value import quoted
from combat.encounter.command import Command
from combat.encounter.commands import checks
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal
from combat.rules.skills import can_roll, listed_skills


class SkillCheck(Action):
    name = "check"
    title = "Skill check"
    button = "Roll"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 25
    rolls = Purpose.CHECK
    template = "combat/dialogs/check.html"

    skill = SkillNameField(
        label="Skill or attribute",
        widget=forms.TextInput({"list": "skills"}),
        error_messages={"required": "Name a skill or an attribute, like search or Perception."},
    )
    difficulty = bounded(
        checks.SkillCheck, "difficulty", required=False, widget=forms.TextInput({"list": "difficulties"})
    )
    bonus = DieCodeField(signed=True, label="Dice ±", required=False)
    points = bounded(checks.SkillCheck, "points", label="Character Points", required=False)
    secret = forms.BooleanField(label="Secret", required=False)

    applies = checks.SkillCheck.applies

    @property
    def suggestions(self) -> list[str]:
        return [*Attribute, *sorted({name for who in self.who for name in listed_skills(who)})]

    def command(self) -> Command:
        given = self.cleaned_data
        skill = given["skill"]
        if not all(can_roll(who, skill) for who in self.who):
            raise Refusal(
                f"{quoted(skill)} is not on the sheet. Name its attribute instead, like Knowledge.", "skill"
            )
        bonus, points = given["bonus"] or NO_DICE, given["points"] or 0
        return checks.SkillCheck(self.ids, skill, given["difficulty"], bonus, points, given["secret"])


class AnyDiceField(NotationField):
    """A number after the D makes it ordinary dice."""

    def parse(self, text: str) -> DieCode | Roll:
        return Roll.parse(text) if re.search(r"d\s*\d", text, re.IGNORECASE) else DieCode.parse(text)


class FreeRoll(Action):
    name = "roll"
    title = "Roll dice"
    button = "Roll"
    menus = (Menu.TOOLS,)
    needs_who = False
    place = 10

    wanted = AnyDiceField(
        label="Dice",
        help_text="4D+1 rolls with the wild die; 2d8+1 is ordinary dice.",
        error_messages={"required": "Type a die code like 4D+1, or a roll like 2d8."},
    )
    secret = forms.BooleanField(label="Secret", required=False)

    def command(self) -> Command:
        wanted, secret = self.cleaned_data["wanted"], self.cleaned_data["secret"]
        if isinstance(wanted, Roll):
            return checks.FreeRoll(roll=wanted, secret=secret)
        return checks.FreeRoll(code=wanted, secret=secret)
