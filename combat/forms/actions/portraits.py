"""Uploading or removing a portrait, in a fight or on the campaign's page."""

from django import forms

from catalog.pictures import store
from catalog.pictures.encoding import name_of
from catalog.pictures.fields import PictureField
from combat.encounter.command import Command
from combat.encounter.commands.portraits import SetPortrait
from combat.encounter.portraits import Portrait, portrait_of
from combat.forms.actions.base import Action, Menu
from combat.services.outcomes import Outcome


class ChangePortrait(Action):
    name = "portrait"
    title = "Change portrait"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 68
    affects_newer = True
    template = "combat/dialogs/portrait.html"

    picture = PictureField(label="New picture")
    remove = forms.BooleanField(required=False)

    applies = SetPortrait.applies

    def prepare(self) -> None:
        if self["remove"].data:
            del self.fields["picture"]

    @property
    def portrait(self) -> Portrait:
        return portrait_of(self.one)

    @property
    def has_picture(self) -> bool:
        return any(who.sheet.portrait for who in self.who)

    def command(self) -> Command:
        content = self.cleaned_data.get("picture")
        return SetPortrait(self.ids, name_of(content) if content else "")

    def perform(self, key: str | None) -> Outcome:
        # First, so that no page is told of a picture that is not there yet.
        if content := self.cleaned_data.get("picture"):
            store.keep(content, self.encounter.campaign.owner_id)
        return super().perform(key)
