"""The form for a Force power. Its rolls and its condition are laid flat, as one row of a spreadsheet."""

from typing import Any

from msgspec.structs import replace

from catalog.fields import NameField, WordField
from catalog.power_cases import CasesField
from catalog.spec_forms.base import SpecForm, code, flag, whole
from catalog.spec_forms.effects import EFFECT_GROUPS, EffectFields
from catalog.stats.conditions import ConditionSpec
from catalog.stats.powers import ForceSkill, PowerEffect, PowerRoll, PowerSpec

LONGEST_NOTES = 500
ROLL_FIELDS = {skill: (skill.value, f"{skill}_proximity", f"{skill}_relationship") for skill in ForceSkill}

_NO_EFFECTS = ConditionSpec(name="")
_EFFECTS = tuple(EffectFields.base_fields)
_USE = ("kept_up", "dark_side_points", "effect", "on_target", "needs_touch", "time", "notes")
_LASTING = ("rounds", "from_next_round")
_BY_MARGIN = (PowerEffect.PUSH, PowerEffect.INJURE, PowerEffect.PAIN)
_BY_ALTER = (*_BY_MARGIN, PowerEffect.HURL, PowerEffect.LIGHTNING)
_CASES_HELP = (
    "One case a line, like Moderate, or when calm: Easy, or resisting target: control or perception, "
    "or Moderate + control or perception. Empty if the skill is not rolled."
)


class PowerForm(EffectFields, SpecForm[PowerSpec]):
    spec_type = PowerSpec
    groups = {
        "Power": ("name", *_USE),
        **{skill.label: fields for skill, fields in ROLL_FIELDS.items()},
        "The condition that it gives, if any": (*_LASTING, "reminder", "cover", "defends_at"),
        **{f"Condition: {title[0].lower()}{title[1:]}": fields for title, fields in EFFECT_GROUPS.items()},
    }

    control = CasesField(label="Control difficulty", required=False, help_text=_CASES_HELP)
    control_proximity = flag("Control adds proximity")
    control_relationship = flag("Control adds relationship")
    sense = CasesField(label="Sense difficulty", required=False)
    sense_proximity = flag("Sense adds proximity")
    sense_relationship = flag("Sense adds relationship")
    alter = CasesField(label="Alter difficulty", required=False)
    alter_proximity = flag("Alter adds proximity")
    alter_relationship = flag("Alter adds relationship")
    kept_up = flag("Can be kept up", "Its skills then count as actions every round.")
    dark_side_points = whole("Dark Side Points", 0, 100, "Gained for each use.")
    effect = WordField(PowerEffect, label="Effect", required=False)
    on_target = flag("Goes to a target", "Its condition, enhancement or healing.")
    needs_touch = flag("Needs a touch")
    time = NameField(label="Time to use", required=False, help_text="If over a round, like 1 minute.")
    notes = NameField(label="Notes", required=False, longest=LONGEST_NOTES, help_text="For whoever uses it.")
    rounds = whole("Lasts, rounds", 1, 1000, "Empty is until it is ended.")
    from_next_round = flag("From the next round")
    reminder = flag("Only a reminder", "Gives a condition that has no effects.")
    # Plain "Strength" heads a column of characters.
    strength = code("Strength dice", signed=True)

    @classmethod
    def figure_names(cls) -> list[str]:
        rolls = (name for fields in ROLL_FIELDS.values() for name in fields)
        return ["name", *rolls, *_USE, *_LASTING, "reminder", *_EFFECTS]

    @classmethod
    def initial_for(cls, spec: PowerSpec) -> dict[str, Any]:
        rolls = {roll.skill: (roll.cases, roll.by_proximity, roll.by_relationship) for roll in spec.rolls}
        initial: dict[str, Any] = {name: getattr(spec, name) for name in ("name", *_USE, *_LASTING)}
        for skill, fields in ROLL_FIELDS.items():
            initial.update(zip(fields, rolls.get(skill, (None, False, False)), strict=True))
        # An empty field reads as no effect, and two dozen zeros would hide the few that matter.
        effects = {name: getattr(spec.gives or _NO_EFFECTS, name) for name in _EFFECTS}
        unused = {name: None for name, value in effects.items() if value == getattr(_NO_EFFECTS, name)}
        return initial | effects | unused | {"reminder": spec.gives == _NO_EFFECTS}

    def clean(self) -> dict[str, Any]:
        super().clean()
        for skill, (cases, *ticks) in ROLL_FIELDS.items():
            for tick in ticks:
                self.needs(tick, cases, f"Give {skill.label} a difficulty, or untick what is added to it.")
        if not any(skill.value in self.errors for skill in ForceSkill):
            self._check_rolls()
        if self.errors.keys().isdisjoint((*_EFFECTS, "effect")) and self._gives() is None:
            self._check_without_condition()
        return self.cleaned_data

    def _check_rolls(self) -> None:
        effect, alter = self.cleaned_data.get("effect"), self.cleaned_data["alter"]
        if not self._rolls():
            self.add_error("control", "Give a difficulty for Control, Sense or Alter, like Moderate.")
        elif effect in _BY_ALTER and not alter:
            self.add_error("alter", f"A power that {effect.label.lower()} rolls Alter. Give its difficulty.")
        elif effect in _BY_MARGIN and not all(case.resisted_by for case in alter):
            self.add_error(
                "alter",
                f"A power that {effect.label.lower()} is resisted. "
                "Give each case the target's skills, like control or perception.",
            )

    def _check_without_condition(self) -> None:
        can_be_given = self.cleaned_data["effect"] in (PowerEffect.ENHANCE, PowerEffect.HEAL)
        for name in _LASTING if can_be_given else (*_LASTING, "on_target"):
            if self.cleaned_data.get(name):
                self.add_error(name, "The power gives no condition. Give it one, or clear this.")

    def _given(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: value for name in names if (value := self.cleaned_data.get(name)) is not None}

    def _rolls(self) -> tuple[PowerRoll, ...]:
        typed = {skill: [self.cleaned_data[name] for name in fields] for skill, fields in ROLL_FIELDS.items()}
        return tuple(PowerRoll(skill, *values) for skill, values in typed.items() if values[0])

    def _gives(self) -> ConditionSpec | None:
        condition = replace(_NO_EFFECTS, **self._given(_EFFECTS))
        return condition if condition != _NO_EFFECTS or self.cleaned_data["reminder"] else None

    def spec(self, base: PowerSpec | None = None) -> PowerSpec:
        figures = self._given(("name", *_USE, *_LASTING))
        return PowerSpec(rolls=self._rolls(), gives=self._gives(), **figures)
