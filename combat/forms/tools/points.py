"""The forms that turn die codes into points."""

from catalog.stats.enums import Scale
from combat.forms.tools.base import ToolForm
from combat.forms.tools.fields import choice, die_code, number, whole

MOST_METRES = 1_000_000


class HitPointsForm(ToolForm):
    example = {"strength": "3D+1", "dexterity": "3D", "stamina": "4D"}
    legends = {"strength": "Character"}

    strength = die_code("Strength", required="3D+1")
    dexterity = die_code("Dexterity")
    stamina = die_code("Stamina, if listed")


class ArmourForm(ToolForm):
    example = {"energy": "1D", "physical": "2D"}
    legends = {"energy": "Protection against"}

    energy = die_code("Energy")
    physical = die_code("Physical attacks")


class StructureForm(ToolForm):
    example = {"scale": "capital", "hull": "7D", "shields": "3D", "length": "1600", "guns": "60"}
    legends = {"scale": "Craft"}

    scale = choice("Scale", Scale)
    hull = die_code("Hull", required="4D")
    shields = die_code("Shields")
    length = number("Length, metres", 0, MOST_METRES)
    guns = whole("Guns in a battery", 0, 100_000)
