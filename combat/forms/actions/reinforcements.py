"""Holding combatants back, and the buttons of each wave. A wave's id is sent as `item`."""

from catalog.fields import WholeNumberField
from combat.encounter.command import Command
from combat.encounter.commands import reinforcements
from combat.encounter.reinforcements import by_kind, described
from combat.encounter.state import Wave
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import bounded
from combat.rules.refusal import Refusal


def round_field() -> WholeNumberField:
    hint = "Leave it empty, and they wait for your call."
    return bounded(reinforcements.HoldBack, "round", label="Arrive in round", required=False, help_text=hint)


class HoldBack(Action):
    name = "hold-back"
    title = "Hold back as reinforcements"
    button = "Hold back"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 85
    intro = "Until they arrive they take no turns, cannot be hit, and players see nothing of them."

    round = round_field()

    def command(self) -> Command:
        return reinforcements.HoldBack(self.ids, self.cleaned_data["round"])


class WaveAction(Action):
    needs_who = False

    @property
    def wave(self) -> Wave:
        """The first, unless one is named."""
        if named := self.params.get("item"):
            return reinforcements.wave_of(self.table, named)
        if not self.table.fight.waves:
            raise Refusal("No reinforcements are waiting.")
        return self.table.fight.waves[0]


class BringIn(WaveAction):
    name = "bring-in"
    title = "Bring in reinforcements"
    at_once = True

    def command(self) -> Command:
        return reinforcements.BringIn(self.wave.id)


class ChangeWave(WaveAction):
    name = "change-reinforcements"
    title = "Reinforcements"
    template = "combat/dialogs/wave.html"

    round = round_field()

    def prepare(self) -> None:
        self.initial["round"] = self.wave.round
        self.kinds = {f"number-{at}": name for at, name in enumerate(by_kind(self.wave))}
        for field, (name, alike) in zip(self.kinds, by_kind(self.wave).items(), strict=True):
            self.fields[field] = bounded(reinforcements.ChangeWave, "numbers", label=f"How many: {name}")
            self.initial[field] = len(alike)

    @property
    def heading(self) -> str:
        return f"{self.title}: {described(self.wave)}"

    def command(self) -> Command:
        numbers = {name: self.cleaned_data[field] for field, name in self.kinds.items()}
        return reinforcements.ChangeWave(self.wave.id, self.cleaned_data["round"], numbers)


class RemoveWave(WaveAction):
    name = "remove-reinforcements"
    title = "Remove reinforcements"
    at_once = True

    def command(self) -> Command:
        return reinforcements.RemoveWave(self.wave.id)
