"""A seated player's attack."""

from django import forms

from catalog.fields import WholeNumberField, WordField
from catalog.stats.enums import Arc
from catalog.stats.numbers import show_number
from catalog.stats.ranges import Band
from combat.encounter.command import Command
from combat.encounter.commands import attacks
from combat.forms.arms import arm_label
from combat.forms.panel_memory import Values
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules.attack import MOST_SHOTS, Attack
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.engagement import declare, engage, warnings
from combat.rules.weapons import Arm, arms_of


class SeatAttack(SeatForm):
    title = button = "Attack"
    asks = frozenset({Purpose.HIT, Purpose.DAMAGE})

    target = forms.ChoiceField(error_messages={"required": "Choose whom you attack."})
    weapon = forms.ChoiceField()
    band = WordField(Band, label="Range", required=False)
    arc = WordField(Arc, label="Fire arc", required=False)
    shots = WholeNumberField(1, MOST_SHOTS, required=False)
    actions = WholeNumberField(1, 20, label="Actions this round", required=False)
    attack_points = WholeNumberField(0, 20, label="Attack CP", required=False)
    damage_points = WholeNumberField(0, 20, label="Damage CP", required=False)
    stun = forms.BooleanField(label="Stun setting", required=False)
    force_point = forms.BooleanField(label="Spend a Force Point", required=False)
    own_dice = own_dice_box()

    def prepare(self) -> None:
        arms = {arm.key: arm for arm in arms_of(self.table, self.own)}
        others = (who for who in self.table.combatants.values() if who is not self.own)
        targets = sorted(filter(self.table.is_standing, others), key=lambda who: not self.own.opposes(who))
        self._recall_choices()
        choices = {who.id: who.name for who in targets}
        # With no foe to aim at, the menu must not start on a friend.
        unchosen = {} if self["target"].value() in choices else {"": "Choose…"}
        gone = "They are no longer there to attack. Choose another."
        self.offer("target", (unchosen | choices).items(), gone=gone)
        self.offer("weapon", ((key, arm_label(self.table, arm)) for key, arm in arms.items()))
        self._fit_to(arms.get(self["weapon"].value()) or next(iter(arms.values())), targets)

    def _recall_choices(self) -> None:
        """The form is drawn again for a new weapon or target. Only a new target brings its own range."""
        chosen = dict(self.initial)
        usual = self.recall.for_attacker(self.own) | ({"stun": ""} if "was-target" in chosen else {})
        self.initial = usual | chosen
        self.aimed_at = target = self.table.combatants.get(self["target"].value())
        if target and not (target.id == chosen.get("was-target") and chosen.get("band")):
            self.initial["band"] = self.recall.for_pair(self.own, target)["band"] or Band.SHORT

    def _usual(self, arm: Arm, targets: list[Combatant]) -> tuple[int, set[str]]:
        """The shots that an empty field stands for, and the fields that this rule set adds."""
        if not targets:
            return 1, set()
        target = next((who for who in targets if who.id == self["target"].value()), targets[0])
        engagement = declare(self.table, Attack(attacker=self.own.id, target=target.id, weapon=arm.key))
        return engagement.shots, self.table.rule_set.options(self.table, engagement)

    def _fit_to(self, arm: Arm, targets: list[Combatant]) -> None:
        shots, options = self._usual(arm, targets)
        self.fields["shots"].widget.attrs["placeholder"] = "all" if arm.gun and shots > 1 else str(shots)
        if self.table.rule_set.hits_on_d20:
            self.fields["attack_points"] = WholeNumberField(0, 1, label="Character Point", required=False)
        # Where each shot is an action, any hand weapon can be used several times.
        several = shots > 1 or ("actions" in options and arm.weapon is not None and not arm.is_explosive)
        applies = {
            "band": not (arm.is_melee or arm.is_mine),
            "arc": arm.gun is not None and arm.gun.turrets < arm.gun.count,
            "shots": several or (arm.gun is not None and arm.gun.count > 1 and not arm.gun.linked),
            "actions": "actions" in options,
            "damage_points": "damage_points" in options,
            "stun": arm.weapon is not None and arm.weapon.can_stun,
            "attack_points": self.own.character_points > 0,
            "force_point": self.own.force_points > 0 and not self.own.activity.force_point,
        }
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}
        if arm.weapon and arm.is_explosive:
            zones = [(zone, f"Within {show_number(edge)} m") for zone, edge in enumerate(arm.weapon.blast, 1)]
            for who in (who for who in (*targets, self.own) if who.id != self["target"].value()):
                self.fields[f"zone-{who.id}"] = forms.TypedChoiceField(
                    label=who.name, choices=[("", "Clear of it"), *zones], coerce=int, required=False
                )

    def attack(self) -> Attack:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        caught = {
            name.removeprefix("zone-"): zone for name, zone in given.items() if name.startswith("zone-")
        }
        chosen = {name: value for name, value in given.items() if name in Attack.__struct_fields__}
        return Attack(attacker=self.own.id, caught=caught, **chosen)

    def command(self) -> Command:
        engagement = engage(self.table, self.attack())
        self.table.rule_set.preview(self.table, engagement)  # for its refusals; the odds are not the player's
        return attacks.Fire(engagement.attack)

    def bends_a_rule(self) -> bool:
        return any(warnings(self.table, engage(self.table, self.attack())))

    def notes(self) -> Values:
        attack, shown = self.attack(), {"weapon", "target", "stun", "band", "distance", "arc"}
        values = {name: self.data.get(name, "") for name in shown}
        shown -= set() if "band" in self.fields else {"band", "distance"}
        return self.recall.with_choices(self.own, self.table.get(attack.target), values, shown)
