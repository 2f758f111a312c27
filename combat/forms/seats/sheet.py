"""What a seated player changes on their own sheet: raising a skill, and using an item."""

from django import forms

from catalog.fields import SkillNameField
from catalog.stats.characters import CharacterSpec
from combat.encounter.command import Command
from combat.encounter.commands.awards import CountItem
from combat.forms import advances
from combat.forms.seats.base import SeatForm
from combat.rules.log_lines import plural


class SeatRaise(SeatForm):
    title = "Raise a skill"
    button = "Ask the GM"

    what = forms.ChoiceField(label="Raise", required=False)
    typed = SkillNameField(label="Or a new skill", required=False, help_text="Like sneak.")

    def prepare(self) -> None:
        labels = (
            (
                each.value,
                f"{each.label}: {each.advance.change} for {each.advance.cost} CP"
                + " (more than you have)" * (not each.is_affordable),
            )
            for each in advances.offers(self.table, self.own)
        )
        self.offer("what", [("", "Choose…"), *labels])
        self.fields["what"].help_text = f"You have {plural(self.own.character_points, 'Character Point')}."

    def command(self) -> Command:
        command = advances.command(self.own, self.cleaned_data["what"], self.cleaned_data["typed"] or "")
        command.advance(self.table)  # for its refusals
        return command


class SeatItem(SeatForm):
    title = "Use an item"
    button = "Use one"

    item = forms.ChoiceField()

    def prepare(self) -> None:
        assert isinstance(self.own.sheet, CharacterSpec)
        self.offer(
            "item",
            ((name, name) for name, count in self.own.sheet.items.items() if count),
            gone="You have none of that left.",
        )

    def command(self) -> Command:
        return CountItem(self.own.id, self.cleaned_data["item"], -1)
