"""The attack panel's fields. Those named after a field of `Attack` go straight into it."""

from typing import Any

from django import forms

from catalog.fields import NumberField, WordField
from catalog.spec_forms.base import flag, whole
from catalog.stats.enums import Arc, Cover
from catalog.stats.ranges import Band
from combat.encounter.command import Command
from combat.encounter.commands.attacks import Fire, Volley
from combat.forms.dice import TypedDice, own_dice_field, typed_dice
from combat.rules.attack import MOST_SHOTS, Attack
from combat.rules.dice import Purpose
from combat.rules.protocol import RuleSet

MOST_ZONES = 8
_FOR_A_D20 = {"hit": own_dice_field("Own d20"), "attack_points": whole("Character Point", 0, 1)}


class AttackForm(forms.Form):
    attacker = forms.CharField(error_messages={"required": "Choose who attacks."})
    target = forms.CharField(error_messages={"required": "Choose a target."})
    weapon = forms.CharField(required=False)
    shots = whole("Shots", 1, MOST_SHOTS)
    band = WordField(Band, label="Range", required=False)
    distance = NumberField(0, 100_000_000, label="Distance", required=False)
    in_space = flag("In space units")

    arc = WordField(Arc, label="Fire arc", required=False)
    facing = WordField(Arc, label="Side hit", required=False)
    own_speed = whole("Own km/h", 0, 1_000_000)
    target_speed = whole("Target km/h", 0, 1_000_000)
    actions = whole("Actions", 1, 20)
    reacts = flag("Target dodges")
    stun = flag("Stun setting")
    reveal = flag("Reveal to players")
    volley = flag("The whole squad fires")

    cover = WordField(Cover, blank="As it has", label="Cover", required=False)
    modifier = whole("To hit ±", -100, 100)
    damage_modifier = whole("Damage ±", -1000, 1000)
    difficulty = whole("Base difficulty", 0, 999)
    attack_points = whole("Attack CP", 0, 20)
    damage_points = whole("Damage CP", 0, 20)
    dodge_points = whole("Dodge CP", 0, 20)
    resist_points = whole("Resistance CP", 0, 20)
    head = flag("Head hit")
    force_point = flag("Spend a Force Point")
    offer_points = flag("Offer Character Points after the roll")
    ask_dice = flag("Ask me for every roll")

    # Named after their `Purpose`, so that a roll which the dice cannot show is refused by its field.
    hit = own_dice_field("Own roll")
    damage = own_dice_field("Own damage")
    defence = own_dice_field("Own dodge roll")
    resist = own_dice_field("Own resistance")

    def __init__(self, values: dict[str, Any], rule_set: RuleSet) -> None:
        # Django would copy every field, for every panel. None of these is ever changed, so they are shared.
        self.base_fields = {}  # type: ignore[misc]
        super().__init__(values)
        self.fields = AttackForm.base_fields | (_FOR_A_D20 if rule_set.hits_on_d20 else {})
        self.spread: list[str] = values.get("spread", [])
        self.caught: dict[str, int] = values.get("caught", {})

    def attack(self) -> Attack:
        """From whichever fields are valid."""
        given = {name: self.cleaned_data.get(name) for name in Attack.__struct_fields__}
        return Attack(
            **{name: value for name, value in given.items() if value is not None}, caught=self.caught
        )

    def command(self, squad: tuple[str, ...]) -> Command:
        attack, reveal = self.attack(), self.cleaned_data["reveal"]
        if self.cleaned_data["volley"] and len(squad) > 1:
            return Volley(attack, squad, (attack.target, *self.spread), reveal)
        return Fire(attack, reveal)

    def dice(self) -> TypedDice:
        typed = {purpose: self.cleaned_data[purpose] for purpose in Purpose if purpose in self.fields}
        asked = (
            set(typed) if self.cleaned_data["ask_dice"] else {Purpose.DAMAGE} if typed[Purpose.HIT] else set()
        )
        return typed_dice(typed, asked | ({Purpose.CHOICE} if self.cleaned_data["offer_points"] else set()))
