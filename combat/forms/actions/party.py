"""Bringing the party into a fight."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands.party import JoinParty, ReadParty
from combat.encounter.party import membership
from combat.forms.actions.base import Action, Menu
from combat.services import party_sync


class AddParty(Action):
    name = "add-party"
    title = "The party"
    button = "Add"
    menus = (Menu.ADD,)
    place = 4
    needs_who = False
    template = "campaigns/dialogs/join.html"

    chosen = forms.TypedMultipleChoiceField(
        label="Who joins?",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one of the party."},
    )

    def prepare(self) -> None:
        self.today = party_sync.current_party(self.encounter, self.table.fight)
        here = membership.members(self.table.fight.combatants)
        self.absent = [who for who in self.today if who.member not in here]
        health = self.table.rule_set.health
        ticked = [who for who in self.absent if who.is_character] or self.absent
        self.offer(
            "chosen",
            ((str(who.member), f"{who.name} · {health(who).word.lower()}") for who in self.absent),
            [who.member for who in ticked],
        )
        if any(who.is_craft for who in self.absent):
            self.fields["chosen"].help_text = "If a craft comes too, its crew take their places aboard."

    def command(self) -> Command:
        return JoinParty(self.today, tuple(self.cleaned_data["chosen"]))


class TakePartyChanges(Action):
    name = "read-party"
    title = "Take the party's changes"
    menus = (Menu.TOOLS,)
    place = 62
    at_once = True
    needs_who = False

    def command(self) -> Command:
        return ReadParty(party_sync.current_party(self.encounter, self.table.fight))
