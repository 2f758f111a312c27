"""Starting, running and ending a chase."""

from django import forms

from catalog import stock
from catalog.fields import WordField
from catalog.stats.enums import Difficulty
from combat.encounter.command import Command
from combat.encounter.commands import track
from combat.encounter.commands.track import Terms
from combat.forms import intents
from combat.forms.actions.base import Action, Menu
from combat.forms.actions.positions import SPACE, OnAMap
from combat.forms.bounded import measured
from combat.rules.combatant import Combatant, Side
from combat.rules.dice import Purpose
from combat.rules.movement import chase
from combat.rules.refusal import Refusal
from combat.rules.scene import FLED


class SetsTerms(Action):
    needs_who = False

    terrain = WordField(Difficulty)
    escape_lead = measured(Terms, "escape_lead", label="Gets away at a lead of", required=False)
    finish = measured(Terms, "finish", label="Or at a finish line after", required=False)

    def terms(self) -> Terms:
        return Terms(**{name: self.cleaned_data[name] for name in Terms.__struct_fields__})


class StartChase(OnAMap, SetsTerms):
    name = "start-chase"
    title = "Start a chase"
    button = "Start"
    menus = (Menu.TOOLS,)
    place = 4
    intro = "Everyone on both sides who still stands is in it. Those aboard a craft go with it."
    field_order = ("flees", "lead", "unit", "terrain", "escape_lead", "finish")

    flees = forms.ChoiceField(
        label="Who flees", choices=[(Side.PARTY.value, "The party"), (Side.FOE.value, "The foes")]
    )
    lead = measured(track.StartChase, "lead", label="With a lead of", initial=50)

    def command(self) -> Command:
        given = self.cleaned_data
        quarry, pursuers = (Side.PARTY, Side.FOE) if given["flees"] == Side.PARTY else (Side.FOE, Side.PARTY)
        return track.StartChase(
            track.runners(self.table, quarry),
            track.runners(self.table, pursuers),
            given["lead"],
            self.terms(),
            given["unit"] == SPACE,
            given["shown"],
        )


class ChangeChase(SetsTerms):
    name = "change-chase"
    title = "Change how the chase ends"
    menus = (Menu.TRACK,)
    intro = "The finish line is measured from where the quarry began."

    def prepare(self) -> None:
        now = chase.the_track(self.table)
        self.initial.update({name: getattr(now, name) for name in Terms.__struct_fields__})

    def command(self) -> Command:
        return track.ChangeChase(self.terms())


class ChaseTerrain(Action):
    name = "chase-terrain"
    title = "Change the chase's terrain"
    at_once = True
    needs_who = False

    value = WordField(Difficulty)

    def command(self) -> Command:
        now = chase.the_track(self.table)
        return track.ChangeChase(Terms(self.cleaned_data["value"], now.escape_lead, now.finish))


class RunChase(Action):
    name = "run-chase"
    title = "Run the chase's round"
    button = "Everyone moves"
    menus = (Menu.TRACK,)
    needs_who = False
    place = 1
    rolls = Purpose.CHECK
    template = "combat/dialogs/run_chase.html"

    def prepare(self) -> None:
        chase.the_track(self.table)
        self.moving = chase.still_to_move(self.table)
        if not self.moving:
            raise Refusal("Everyone who can has moved in this round.")
        self.names: dict[str, list[str]] = {}
        for who in self.moving:
            own = intents.fields(self.table, who)
            self.names[who.id] = list(own)
            for name, field in own.items():
                field.required = False
                self.fields[f"{name}-{who.id}"] = field

    @property
    def shown(self) -> list[tuple[str, str]]:
        """A player may pick on their phone while the dialog is open, so only what the GM changes counts."""
        names = (f"{name}-{who}" for who, own in self.names.items() for name in own)
        return [(name, self.params.get(f"was-{name}") or str(self[name].initial)) for name in names]

    @property
    def drivers(self) -> list[tuple[Combatant, list[forms.BoundField]]]:
        return [(who, [self[f"{name}-{who.id}"] for name in self.names[who.id]]) for who in self.moving]

    @property
    def dice_fields(self) -> list[forms.BoundField]:
        return [self[Purpose.CHECK.value]]

    def _intent(self, who: Combatant) -> track.Intent:
        plan = chase.plan_of(who)
        was, given = dict(self.shown), {"pace": plan.pace, "gap": plan.gap, "closing": plan.closing}
        for name in self.names[who.id]:
            field = f"{name}-{who.id}"
            if self.data.get(field, was[field]) != was[field]:
                given[name] = self.cleaned_data[field] or (0.0 if name == "gap" else given[name])
        return intents.intent(given)

    def command(self) -> Command:
        (fled,) = stock.conditions([FLED])
        return track.RunChase(fled, {who.id: self._intent(who) for who in self.moving})


class EndChase(Action):
    name = "end-chase"
    title = "End the chase"
    at_once = True
    menus = (Menu.TRACK,)
    needs_who = False
    place = 99

    def command(self) -> Command:
        return track.EndChase()
