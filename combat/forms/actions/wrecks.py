"""Getting out of a wreck."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import wrecks
from combat.forms.actions.chases import Urgent
from combat.rules.refusal import Refusal, required


class Escape(Urgent):
    name = "escape"
    title = "Escape checks"

    trying = forms.MultipleChoiceField(label="Who tries", widget=forms.CheckboxSelectMultiple, required=False)

    applies = wrecks.Escape.applies

    def prepare(self) -> None:
        self.wrecks = required(self.table.rule_set.optional.wrecks, "These rules leave no wrecks.")
        aboard = [who for who in self.wrecks.escapers(self.table, self.one) if who.is_character]
        self.offer_combatants("trying", aboard, [who.id for who in aboard])
        if not aboard:
            del self.fields["trying"]

    @property
    def intro(self) -> str:
        difficulty = self.wrecks.escape_difficulty(self.one)
        air = " Anyone with their own air supply needs no check." if self.wrecks.is_hulled(self.one) else ""
        return f"Dexterity, {difficulty.label if difficulty else ''}.{air}"

    def command(self) -> Command:
        if self.cleaned_data.get("trying") == []:
            raise Refusal("Tick whoever tries to get out.", "trying")
        return wrecks.Escape(self.one.id, tuple(self.cleaned_data.get("trying", ())))


class Land(Urgent):
    name = "land"
    title = "Try to land"
    intro = "The pilot brings it down in one piece, or it crashes with all aboard."

    applies = wrecks.Land.applies

    def command(self) -> Command:
        return wrecks.Land(self.one.id)
