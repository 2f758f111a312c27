"""A seated player's Force power."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands.conditions import EndCondition
from combat.encounter.commands.powers import is_force_user
from combat.forms.powers import FOR_ANY_POWER, PowerChoices, not_on_the_sheet
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules.dice import Purpose
from combat.rules.log_lines import sentence
from combat.rules.refusal import Refusal


class SeatPower(SeatForm):
    title = "Use a power"
    button = "Use it"
    asks = frozenset({Purpose.CHECK, Purpose.HIT, Purpose.DAMAGE})

    power = forms.ChoiceField()

    def prepare(self) -> None:
        groups = {"Yours": self.own.powers, "Not on your sheet": not_on_the_sheet(self.own)}
        powers = {power.name: power for group in groups.values() for power in group}
        if not (powers and is_force_user(self.own)):
            raise Refusal(f"{self.own.name} has no Force powers.")
        self.offer(
            "power",
            ((title, [(power.name,) * 2 for power in group]) for title, group in groups.items() if group),
        )
        sent = dict(self.data.items()) if self.is_bound else dict(self.initial)
        power = powers.get(sent.get("power", "")) or next(iter(powers.values()))
        if not self.is_bound and sent.get("was-power", power.name) != power.name:
            kept = {name: sent[name] for name in ("own_dice", *FOR_ANY_POWER) if name in sent}
            sent = self.initial = {"power": power.name, **kept}
        self.choices = PowerChoices(self.table, self.own, power, sent, is_gm=False)
        self.fields |= {**self.choices.fields, "own_dice": own_dice_box()}

    @property
    def odds(self) -> list[tuple[str, str]]:
        whole = [(sentence(caption), chance) for chance, caption in self.choices.chances(is_gm=False)]
        rolls = self.choices.rolls(is_gm=False)
        return [*rolls, *whole] if len(rolls) > 1 else rolls

    def command(self) -> Command:
        return self.choices.command()


class SeatLetGo(SeatForm):
    title = button = "Let it go"

    power = forms.ChoiceField()

    def prepare(self) -> None:
        self.offer("power", ((held.spec.name,) * 2 for held in self.own.conditions if held.upkeep))

    def command(self) -> Command:
        return EndCondition(self.own.id, self.cleaned_data["power"])
