"""Using a Force power, sending a parried bolt on, and Dark Side Points."""

from typing import ClassVar

from django import forms
from django.http import QueryDict

from catalog.kinds import LONGEST_NAME
from catalog.stats.powers import PowerSpec
from catalog.stats.skills import fold_name
from combat.encounter.command import Command
from combat.encounter.commands import powers
from combat.encounter.commands.attacks import Fire
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.name_search import best_first
from combat.forms.powers import FOR_ANY_POWER, PowerChoices, not_on_the_sheet
from combat.rules import options
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.distributions import percent
from combat.rules.engagement import engage
from combat.rules.force.sheet_powers import SheetPower, sheet_power
from combat.rules.refusal import Refusal, required

MOST_LISTED = 12


class UsePower(Action):
    """The first power that matches what is typed is the one that is used."""

    name = "power"
    title = "Use a power"
    button = "Use it"
    menus = (Menu.COMBATANT,)
    place = 27
    rolls: ClassVar[Purpose] = Purpose.CHECK
    rolls_help = "One total for each skill, like 17, 12."
    template = "combat/dialogs/power.html"
    results_template = "combat/dialogs/found_power.html"

    power = forms.CharField(
        label="Power",
        required=False,
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"placeholder": "Type a few letters"}),
    )

    applies = powers.UsePower.applies

    @classmethod
    def is_offered(cls, table: Table, who: Combatant) -> bool:
        return powers.is_force_user(who)

    def prepare(self) -> None:
        self.matching = self._matching(self.params.get("power", "").strip()[:LONGEST_NAME])
        self.choices: PowerChoices | None = None
        if self.matching:
            sent = self._meant_for(self.matching[0])
            self.choices = PowerChoices(self.table, self.one, self.matching[0], sent)
            self.fields |= self.choices.fields
            self.initial.update(
                {name: sent[name] for name in (*self.fields, self.rolls.value) if name in sent}
            )
            self.data = sent if self.is_bound else self.data

    def _matching(self, typed: str) -> list[PowerSpec]:
        """Their own come first. With nothing typed, a half-rolled one leads, and those that are up trail."""
        who = self.one
        if not typed:
            begun = who.begun.name if who.begun else ""
            return sorted(who.powers, key=lambda power: (power.name != begun, who.has(power.name)))
        found = [
            power
            for among in (who.powers, not_on_the_sheet(who))
            for power in best_first(fold_name(typed), among, lambda power: fold_name(power.name))
        ]
        return sorted(found, key=lambda power: fold_name(power.name) != fold_name(typed))

    def _meant_for(self, power: PowerSpec) -> QueryDict:
        """What was chosen for another power does not count for this one."""
        sent = self.params.copy()
        if sent.get("was-power", power.name) != power.name:
            for name in set(sent) - {"who", "power", self.rolls.value, *FOR_ANY_POWER}:
                del sent[name]
        return sent

    @property
    def others(self) -> list[SheetPower]:
        return [sheet_power(self.table, self.one, power) for power in self.matching[1:MOST_LISTED]]

    @property
    def power_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.choices.fields] if self.choices else []

    @property
    def top_fields(self) -> list[forms.BoundField]:
        return [self["power"], self[self.rolls.value]]

    def command(self) -> Command:
        if self.choices is None:
            raise Refusal("No power begins so. Type part of its name, like push.", "power")
        return self.choices.command()


class SendBolt(Action):
    name = "send-bolt"
    title = "Send the parried bolt"
    button = "Send it"
    menus = (Menu.COMBATANT,)
    place = 2
    rolls = Purpose.HIT

    target = forms.ChoiceField(label="At", required=False)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return powers.bolt_attack(table, who) is not None

    def prepare(self) -> None:
        usual = required(powers.bolt_attack(self.table, self.one), "There is no bolt to send.")
        labels = (
            (who.id, f"{who.name} · {chance_to_send(self.table, self.one, who.id)}")
            for who in options.targets(self.table, self.one)
        )
        self.offer("target", labels, usual.target)

    def command(self) -> Command:
        attack = powers.bolt_attack(self.table, self.one, self.cleaned_data["target"])
        return Fire(required(attack, "There is no bolt to send."), unwarned=True)


def chance_to_send(table: Table, who: Combatant, target: str = "") -> str:
    try:
        attack = required(powers.bolt_attack(table, who, target), "There is no bolt to send.")
        return percent(table.rule_set.preview(table, engage(table, attack)).to_hit)
    except Refusal:
        return "no chance"


class DarkSidePoint(Action):
    name = "dark-side"
    title = "Gain a Dark Side Point"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 46

    applies = powers.GainDarkSidePoint.applies

    def command(self) -> Command:
        return powers.GainDarkSidePoint(self.one.id)
