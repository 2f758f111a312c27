"""A seated player's skill checks and initiative."""

from django import forms

from catalog.fields import WholeNumberField
from catalog.stats.skills import Attribute
from combat.encounter.command import Command
from combat.encounter.commands import checks, order
from combat.forms.bounded import bounded
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules import skills
from combat.rules.check_odds import chances_by_band
from combat.rules.distributions import percent
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from combat.rules.sheet_skills import sheet_skill
from combat.rules.skills import listed_skills


class SeatCheck(SeatForm):
    title = "Skill check"
    button = "Roll"

    skill = forms.ChoiceField(label="Skill or attribute")
    points = bounded(checks.SkillCheck, "points", label="Character Points", required=False)
    own_dice = own_dice_box()

    def prepare(self) -> None:
        names = (*sorted(listed_skills(self.own)), *map(str, Attribute))
        self.codes = {name: sheet_skill(self.table, self.own, name).code for name in names}
        self.offer("skill", ((name, f"{name.capitalize()} {code}") for name, code in self.codes.items()))

    @property
    def odds(self) -> list[tuple[str, int, str]]:
        """Each fixed difficulty, with its number and the chance of what is chosen so far."""
        code, rules = self.codes.get(self["skill"].value(), next(iter(self.codes.values()))), self.table.rules
        try:
            points = self.fields["points"].clean(self["points"].value()) or 0
        except forms.ValidationError:
            points = 0
        chances = chances_by_band(Pool(code, points=min(points, self.own.character_points)), rules)
        return [(band.label, rules.general.difficulties[band], percent(it)) for band, it in chances.items()]

    def command(self) -> Command:
        return checks.SkillCheck((self.own.id,), self.cleaned_data["skill"], points=self.points_spent())


class SeatInitiative(SeatForm):
    title = "Initiative"
    button = "Enter it"
    needs_a_fight = True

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
