"""The picture under a map."""

from django import forms

from catalog.pictures import store
from catalog.pictures.encoding import name_of
from catalog.pictures.fields import MapPictureField
from combat.encounter.command import Command
from combat.encounter.commands import backdrops
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import measured
from combat.services.outcomes import Outcome

USUAL_WIDTH = 40


def _unit(action: Action) -> str:
    return "space units" if action.table.map and action.table.map.in_space else "metres"


class SetBackdrop(Action):
    name = "map-picture"
    title = "Put a picture under the map"
    button = "Put it there"
    menus = (Menu.MAP,)
    needs_who = False
    place = 10

    picture = MapPictureField(label="Picture")
    width = measured(
        backdrops.SetBackdrop, "width", help_text="A guess will do. Mark a known length afterwards."
    )

    def prepare(self) -> None:
        last = self.table.map.backdrop if self.table.map else None
        self.initial["width"] = round(last.width, 1) if last else USUAL_WIDTH
        self.fields["width"].label = f"Its width, in {_unit(self)}"

    def command(self) -> Command:
        content, proportion = self.cleaned_data["picture"]
        return backdrops.SetBackdrop(name_of(content), self.cleaned_data["width"], proportion)

    def perform(self, key: str | None) -> Outcome:
        # First, so that no page is told of a picture that is not there yet.
        store.keep(self.cleaned_data["picture"][0], self.encounter.campaign.owner_id)
        return super().perform(key)


class ScaleBackdrop(Action):
    """The drag has given the line."""

    name = "scale-picture"
    title = "Scale the picture"
    button = "Scale it"
    needs_who = False

    length = measured(backdrops.ScaleBackdrop, "length")

    def prepare(self) -> None:
        self.fields["length"].label = f"How long is the line that you marked, in {_unit(self)}?"
        for name in ("x", "y", "to_x", "to_y"):
            self.fields[name] = measured(backdrops.ScaleBackdrop, name, widget=forms.HiddenInput())
            self.initial[name] = self.params.get(name)

    def command(self) -> Command:
        return backdrops.ScaleBackdrop(**self.cleaned_data)


class ShiftBackdrop(Action):
    name = "shift-picture"
    title = "Shift the picture"
    at_once = True
    needs_who = False

    x = measured(backdrops.ShiftBackdrop, "x")
    y = measured(backdrops.ShiftBackdrop, "y")

    def command(self) -> Command:
        return backdrops.ShiftBackdrop(**self.cleaned_data)


class RemoveBackdrop(Action):
    name = "remove-picture"
    title = "Remove the picture"
    at_once = True
    needs_who = False

    def command(self) -> Command:
        return backdrops.RemoveBackdrop()
