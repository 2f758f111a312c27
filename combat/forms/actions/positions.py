"""Making a map, and putting tokens on it with no rule applied."""

from django import forms

from combat.encounter.command import Command
from combat.encounter.commands import places, positions
from combat.encounter.table import Table
from combat.forms.actions.base import Action, Menu
from combat.forms.bounded import measured
from combat.rules.combatant import Combatant
from combat.rules.positions import readings

METRES, SPACE = "metres", "space"


class OnAMap(Action):
    """For an action that lays a map out, and so asks for its unit and who sees it."""

    needs_who = False

    unit = forms.ChoiceField(label="In", choices=[(METRES, "Metres"), (SPACE, "Space units")])
    shown = forms.BooleanField(label="Players see it", required=False)

    def prepare(self) -> None:
        was, in_space = self.table.map, positions.seems_in_space(self.table)
        self.initial.update(unit=SPACE if in_space else METRES, shown=was.shown if was else True)


class LineUpSides(OnAMap):
    name = "make-map"
    title = "Put both sides on a map"
    button = "Put them there"
    menus = (Menu.TOOLS, Menu.MAP)
    place = 2
    intro = "The party stands here, and the foes face them. Drag anyone afterwards."
    field_order = ("distance",)

    distance = measured(positions.LineUpSides, "distance", label="The foes are this far away", initial=20)

    def command(self) -> Command:
        given = self.cleaned_data
        return positions.LineUpSides(given["distance"], given["unit"] == SPACE, given["shown"])


class SetPosition(Action):
    """A drag of a craft's nose sends this too."""

    name = "position"
    title = "Put at a point"
    button = "Put"
    menus = (Menu.COMBATANT,)
    place = 86
    intro = (
        "No rule is applied. X grows to the right and Y downward, and a heading is degrees clockwise from up."
    )

    x = measured(positions.SetPosition, "x")
    y = measured(positions.SetPosition, "y")
    facing = measured(positions.SetPosition, "heading", label="Heading", required=False)

    @classmethod
    def applies(cls, table: Table, who: Combatant) -> bool:
        return table.map is not None

    def prepare(self) -> None:
        if now := readings.position_of(self.table, self.one):
            self.initial.update(x=now.at.x, y=now.at.y, facing=round(now.heading))

    def command(self) -> Command:
        given = self.cleaned_data
        return positions.SetPosition(self.one.id, given["x"], given["y"], given["facing"])


class ShiftTokens(Action):
    name = "shift-tokens"
    title = "Shift on the map"
    at_once = True

    x = measured(positions.ShiftTokens, "x")
    y = measured(positions.ShiftTokens, "y")

    applies = positions.ShiftTokens.applies

    def command(self) -> Command:
        return positions.ShiftTokens(self.ids, self.cleaned_data["x"], self.cleaned_data["y"])


class PutInPlace(Action):
    name = "put-in-place"
    title = "Put in a place"
    button = "Put"
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 4
    intro = "No rule is applied."

    where = forms.ChoiceField(label="Place")

    applies = positions.PutInPlace.applies

    def prepare(self) -> None:
        self.offer("where", ((place.id, place.name) for place in readings.all_places(self.table)))

    def command(self) -> Command:
        return positions.PutInPlace(self.ids, self.cleaned_data["where"])


class PutWithSide(Action):
    name = "put-on-map"
    title = "Put on the map"
    at_once = True
    menus = (Menu.COMBATANT, Menu.SELECTION)
    place = 4

    applies = positions.PutWithSide.applies

    def command(self) -> Command:
        return positions.PutWithSide(self.ids)


class TakeOffMap(Action):
    name = "take-off-map"
    title = "Take off the map"
    at_once = True
    menus = (Menu.COMBATANT,)
    place = 87

    applies = positions.TakeOffMap.applies

    def command(self) -> Command:
        return positions.TakeOffMap(self.ids)


class ShowMap(Action):
    name = "show-map"
    title = "Show the map to players"
    at_once = True
    needs_who = False
    shows = True

    def command(self) -> Command:
        return places.ShowMap(self.shows)


class HideMap(ShowMap):
    name = "hide-map"
    title = "Hide the map from players"
    shows = False


class RemoveMap(Action):
    name = "remove-map"
    title = "Remove the map"
    at_once = True
    menus = (Menu.MAP,)
    needs_who = False
    place = 99

    def command(self) -> Command:
        return places.RemoveMap()
