"""What every form of a seat shares."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from combat.encounter.command import Command
from combat.encounter.table import Table
from combat.forms.attack_panel import Values
from combat.forms.fields import OfferingForm
from combat.rules.combatant import Combatant
from combat.rules.dice import Purpose
from combat.rules.refusal import Refusal


class SeatForm(OfferingForm):
    """`table` holds only what the player knows. `chosen` are the values so far, of a form not yet sent.

    No form reads `notes`: all that an attack starts from is in the fight.
    """

    title: ClassVar[str]
    button: ClassVar[str]
    asks: ClassVar[frozenset[Purpose]] = frozenset({Purpose.CHECK})
    needs_a_fight: ClassVar[bool] = False

    def __init__(
        self, table: Table, own: Combatant, notes: Values, chosen: Mapping[str, str], data: Any = None
    ) -> None:
        super().__init__(data, initial=dict(chosen), use_required_attribute=False)
        self.table, self.own, self.given_notes = table, own, notes
        self.prepare()

    def prepare(self) -> None:
        """Fits the fields to the character."""

    def command(self) -> Command:
        raise NotImplementedError

    def points_spent(self) -> int:
        """The Character Points in the field `points`."""
        points: int = self.cleaned_data.get("points") or 0
        if points > self.own.character_points:
            raise Refusal(f"You have {self.own.character_points} left.", "points")
        return points

    def asked(self) -> frozenset[Purpose]:
        """Real dice are asked for one at a time, so that no error can say whether a shot would hit."""
        return self.asks if self.cleaned_data.get("own_dice") else frozenset()


def own_dice_box() -> forms.BooleanField:
    widget = forms.CheckboxInput({"data-keep-typed": ""})
    return forms.BooleanField(label="I roll my own dice", required=False, widget=widget)
