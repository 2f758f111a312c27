"""Hiding, describing and removing combatants."""

from django import forms

from catalog.fields import WordField
from catalog.stats.enums import Cover
from combat.encounter.command import Command
from combat.encounter.commands import roster
from combat.encounter.commands.roster import LONGEST_ALIAS, LONGEST_NOTE
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.rules.combatant import Combatant, Side


class Hide(Action):
    name = "hide"
    title = "Hide"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 10

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return not who.hidden

    def command(self) -> Command:
        return roster.Hide(self.ids)


class Reveal(Action):
    name = "reveal"
    title = "Reveal"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 11

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.hidden

    def command(self) -> Command:
        return roster.Hide(self.ids, hidden=False)


class RevealOnAttack(Action):
    name = "reveal-on-attack"
    title = "Reveal when it attacks"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 11

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.hidden and not who.shows_on_attack and not who.is_structure

    def command(self) -> Command:
        return roster.RevealOnAttack(self.ids)


class StayHidden(Action):
    name = "stay-hidden"
    title = "Stay hidden when it attacks"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 11

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return who.hidden and who.shows_on_attack

    def command(self) -> Command:
        return roster.RevealOnAttack(self.ids, always=False)


class SetAlias(Action):
    name = "alias"
    title = "Name for players"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 12

    alias = forms.CharField(
        label="Players see the name",
        required=False,
        max_length=LONGEST_ALIAS,
        help_text="Leave it empty for the real name. What players have already read stays as it is.",
    )

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return roster.SetAlias.applies(table, who)

    def prepare(self) -> None:
        self.initial["alias"] = self.one.alias

    def command(self) -> Command:
        return roster.SetAlias(self.ids, self.cleaned_data["alias"])


class DropAlias(Action):
    name = "drop-alias"
    title = "Show the real name"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 12

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return bool(who.alias)

    def command(self) -> Command:
        return roster.SetAlias(self.ids)


class SetCover(Action):
    name = "cover"
    title = "Cover"
    menus = (Menu.SELECTION,)
    place = 21

    cover = WordField(Cover)

    def command(self) -> Command:
        return roster.Describe(self.ids, cover=self.cleaned_data["cover"])


class SetSide(Action):
    name = "side"
    title = "Side"
    menus = (Menu.SELECTION,)
    place = 22

    side = WordField(Side, help_text="Players see the party's exact points.")

    def command(self) -> Command:
        return roster.Describe(self.ids, side=self.cleaned_data["side"])


class Note(Action):
    name = "note"
    title = "Note"
    menus = (Menu.COMBATANT,)
    place = 12

    note = forms.CharField(
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4}),
        help_text="For your eyes only.",
    )

    def prepare(self) -> None:
        self.initial["note"] = self.one.note

    def command(self) -> Command:
        return roster.Describe(self.ids, note=self.cleaned_data["note"])


class Remove(Action):
    name = "remove"
    title = "Remove"
    affects_newer = True
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 99

    def command(self) -> Command:
        return roster.Remove(self.ids)
