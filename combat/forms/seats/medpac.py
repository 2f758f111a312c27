"""A seated player's medpac, on their own character or on a friend."""

from django import forms

from combat.encounter.commands.damage_and_healing import Medpac
from combat.forms.seats.base import SeatForm, own_dice_box
from combat.rules.combatant import Combatant, Side
from combat.rules.refusal import Refusal


class SeatMedpac(SeatForm):
    title = "Medpac"
    button = "Use it"

    patient = forms.ChoiceField(label="On whom")
    own_dice = own_dice_box()

    def prepare(self) -> None:
        friends = Medpac.friends(self.table, self.own)
        hurt = (who for who in friends if self._is_known(who) and not self._is_unhurt(who))
        self.offer("patient", ((who.id, self._label(who)) for who in friends), next(hurt, self.own).id)

    def _is_known(self, who: Combatant) -> bool:
        """The player's table has no wounds but the party's."""
        return who.side is Side.PARTY or who.id == self.own.id

    def _is_unhurt(self, who: Combatant) -> bool:
        return self._is_known(who) and Medpac.is_needless(self.table, who)

    def _label(self, who: Combatant) -> str:
        return f"{who.name} · {self.table.rule_set.health(who).word}" if self._is_known(who) else who.name

    def command(self) -> Medpac:
        patient = self.table.get(self.cleaned_data["patient"])
        if self._is_unhurt(patient):
            raise Refusal(f"{patient.name} is unhurt, so a medpac does nothing.", "patient")
        return Medpac(patient.id, self.own.id)
