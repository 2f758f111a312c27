"""A seated player's skill checks and initiative."""

from django import forms

from catalog.fields import WholeNumberField
from catalog.stats.skills import Attribute
from combat.encounter.command import Command
from combat.encounter.commands import checks, order
from combat.forms.bounded import bounded
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules import skills
from combat.rules.refusal import Refusal
from combat.rules.skills import listed_skills


class SeatCheck(SeatForm):
    title = "Skill check"
    button = "Roll"

    skill = forms.ChoiceField(label="Skill or attribute")
    points = bounded(checks.SkillCheck, "points", label="Character Points", required=False)
    own_dice = own_dice_box()

    def prepare(self) -> None:
        names = (*sorted(listed_skills(self.own)), *map(str, Attribute))
        codes = {name: skills.roller(self.table, self.own, name)[1] for name in names}
        self.offer("skill", ((name, f"{name.capitalize()} {code}") for name, code in codes.items()))

    def command(self) -> Command:
        return checks.SkillCheck((self.own.id,), self.cleaned_data["skill"], points=self.points_spent())


class SeatInitiative(SeatForm):
    title = "Initiative"
    button = "Enter it"

    count = WholeNumberField(0, 999, required=False)

    def prepare(self) -> None:
        perception = skills.skill(self.own, "perception", self.table.rules)
        self.fields["count"].label = f"Your Perception roll ({perception})"
        if self.own.initiative is None:
            self.fields["count"].help_text = "Leave it empty and the app rolls."

    def command(self) -> Command:
        if self.cleaned_data["count"] is not None:
            return order.SetInitiative(self.own.id, self.cleaned_data["count"])
        if self.own.initiative is not None:
            raise Refusal(
                f"You already have {self.own.initiative}. To correct it, type a number like 12.", "count"
            )
        return order.RollInitiative((self.own.id,))
