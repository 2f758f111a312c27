"""Skill checks and the free roller."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms

from catalog.fields import DieCodeField, NotationField, SkillNameField
from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.rolls import Roll
from catalog.stats.value import quoted
from combat.encounter.command import Command
from combat.encounter.commands import checks, opposed_checks
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.forms.name_search import best_first
from combat.rules.combatant import Combatant, Side
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal
from combat.rules.sheet_skills import known_skills
from combat.rules.skills import can_roll

SIDES_TOGETHER = {
    Side.PARTY: "The party",
    Side.ALLY: "The allies",
    Side.FOE: "The foes",
    Side.NEUTRAL: "The neutrals",
}


def skills_like(typed: str, rolling: Sequence[Combatant]) -> list[str]:
    """What the GM may mean by a skill's name or its first letters, the likeliest first."""
    exact = [typed] if all(can_roll(who, typed) for who in rolling) else []
    return list(dict.fromkeys([*exact, *best_first(typed, known_skills(rolling), str)]))


def _skill_meant(typed: str, rolling: Sequence[Combatant], field: str) -> str:
    for skill in skills_like(typed, rolling):
        if all(can_roll(who, skill) for who in rolling):
            return skill
    raise Refusal(f"{quoted(typed)} is not on the sheet. Name its attribute instead, like Knowledge.", field)


def _skill_field(label: str, **options: Any) -> SkillNameField:
    return SkillNameField(
        label=label,
        widget=forms.TextInput({"list": "skills"}),
        error_messages={"required": "Name a skill or an attribute, like search or Perception."},
        **options,
    )


class Check(Action):
    """What a plain check and an opposed one share."""

    button = "Roll"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    rolls = Purpose.CHECK
    template = "combat/dialogs/check.html"

    skill = _skill_field("Skill or attribute")
    bonus = DieCodeField(signed=True, label="Dice ±", required=False)
    points = bounded(checks.SkillCheck, "points", label="Character Points", required=False)
    secret = forms.BooleanField(label="Secret", required=False)

    applies = checks.SkillCheck.applies

    def prepare(self) -> None:
        """The sheet opens the dialog with what it had in view."""
        self.initial.update({name: self.params[name] for name in self.fields if name in self.params})

    @property
    def suggestions(self) -> list[str]:
        return known_skills(self.who)

    @property
    def asked(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            "who": self.ids,
            "skill": _skill_meant(given["skill"], self.who, "skill"),
            "bonus": given["bonus"] or NO_DICE,
            "points": given["points"] or 0,
            "secret": given["secret"],
        }


class SkillCheck(Check):
    name = "check"
    title = "Skill check"
    place = 25
    field_order = ("skill", "difficulty")

    difficulty = forms.CharField(required=False, widget=forms.TextInput({"list": "difficulties"}))

    def clean_difficulty(self) -> int | None:
        """A number, or a band's name."""
        typed, numbers = self.cleaned_data["difficulty"], self.table.rules.general.difficulties
        if not re.search(r"\d", typed) and (bands := best_first(typed, numbers, str)):
            return numbers[bands[0]]
        number: int | None = bounded(checks.SkillCheck, "difficulty", required=False).clean(typed)
        return number

    def command(self) -> Command:
        return checks.SkillCheck(**self.asked, difficulty=self.cleaned_data["difficulty"])


class OpposedCheck(Check):
    name = "opposed"
    title = "Opposed check"
    place = 26
    field_order = ("skill", "against", "against_skill")

    against = forms.ChoiceField(label="Opposed by", help_text="Of several, the best roll counts.")
    against_skill = _skill_field(
        "Their skill", required=False, help_text="Empty is the skill's usual opposite."
    )

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return opposed_checks.OpposedCheck.applies(table, who)

    def prepare(self) -> None:
        super().prepare()
        able = opposed_checks.opponents(self.table, self.who)
        if not able:
            raise Refusal("Nobody else is standing to oppose the roll.")
        sides = {side: [who.id for who in able if who.side is side] for side in Side}
        self._opposing = {who.id: [who.id] for who in able} | {side.value: ids for side, ids in sides.items()}
        together = [(side.value, SIDES_TOGETHER[side]) for side, ids in sides.items() if len(ids) > 1]
        first = next((who for who in able if who.id == self.one.choices.target), able[0])
        self.offer("against", [*((who.id, who.name) for who in able), *together], first.id)

    def command(self) -> Command:
        asked, against = self.asked, self._opposing[self.cleaned_data["against"]]
        typed = self.cleaned_data["against_skill"] or opposed_checks.usual_opposite(asked["skill"])
        skill = _skill_meant(typed, self.table.each(against), "against_skill")
        return opposed_checks.OpposedCheck(**asked, against=tuple(against), against_skill=skill)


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
