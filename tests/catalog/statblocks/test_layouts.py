"""A block gives the same figures however it is laid out, and whichever block it follows."""

import re
import textwrap
from itertools import permutations

import pytest

from catalog.statblocks.as_json import summary
from catalog.statblocks.text import read_text
from tests.catalog.statblocks.reading import doubts, picked, read

SHEET = """Odo Pell
Type: Harbour guard
Dexterity: 3D+1
Blaster 4D+2, dodge 4D
Perception: 2D
Strength: 2D+2
Stamina 3D
Move: 9"""
NO_ATTRIBUTES = """Dunecat
Type: Small hunter
Planet of Origin: Tarn
Dodge: 4D+1
Stamina: 3D
Special Abilities:
Teeth: STR+2D
Move: 12"""
CRAFT = """Kestrel Cutter
Craft: Harrow Kestrel Cutter
Scale: Starfighter
Length: 31 meters
Cargo Space: 900 cubic meters
Nav Computer: No
Maneuverability: 1D+1
Space: 6
Hull: 4D+2
Shields: 1D
Weapons:
12 Harrow & Tull KX-4 Laser Cannons (fire separately)
Fire Arc: Front
Fire Control: 2D
Space Range: 1-3/12/25
Damage: 5D+2
3 Heavy Repeating Ion Cannons
Fire Arc: Turret
Fire Control: 1D
Damage: 3D"""
WEAPON = """Dust Carbine
Type: Blaster carbine
Ammo: 40
Availability: 2, R
Fire Rate: 2
Range: 3-20/60/200
Damage: 4D+2"""
ARMOUR = """Reed Armor
Model: Tarn Reedweave
Type: Personal armor
Game Notes: +1D+1 physical, +2 energy."""
SHORT_ARMOUR = "Shell Coat\n+2D physical, +1 energy."
BLOCKS = [SHEET, NO_ATTRIBUTES, CRAFT, WEAPON, ARMOUR]
KEYS = [
    *("kind", "name", "dexterity", "strength", "perception", "dodge", "stamina", "blaster", "move"),
    *("scale", "hull", "shields", "manoeuvrability", "length_m", "space"),
    *("damage", "range", "ammo", "fire_rate", "physical", "energy"),
]


def figures(entry):
    guns = [[gun.get(key) for key in ("count", "damage", "fire_control")] for gun in entry.get("weapons", [])]
    return [entry.get(key) for key in KEYS], guns


def labels(form):
    return lambda text: re.sub(r"^([A-Za-z ]+): (.*)", form, text, flags=re.M)


def wrapped(width, between="\n"):
    return lambda text: between.join(textwrap.fill(line, width) for line in text.split("\n"))


def paragraph(text):
    return re.sub(r"(?<![:.])\n", ". ", text).replace("\n", " ")


LAYOUTS = {
    "no line ends": lambda text: text.replace("\n", " "),
    "a paragraph": paragraph,
    "a narrow paragraph": lambda text: textwrap.fill(paragraph(text), 36),
    "a wide paragraph": lambda text: textwrap.fill(paragraph(text), 64),
    "a narrow column": wrapped(30),
    "blank lines": wrapped(44, "\n\n"),
    "value below": labels(r"\1:\n\2"),
    "spaced colon": labels(r"\1 : \2"),
    "tight colon": labels(r"\1:\2"),
    "Markdown": labels(r"- **\1:** \2"),
    "Markdown table": labels(r"| \1 | \2 |"),
    "wikitext": lambda text: labels(r"'''\1''': \2")(text).replace("\n", "<br />"),
}


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: block.partition("\n")[0])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_changes_no_figure(layout, block):
    assert figures(read(LAYOUTS[layout](block))) == figures(read(block))


@pytest.mark.parametrize("block", [SHEET, CRAFT, WEAPON, ARMOUR])
def test_lines_joined_with_nothing_between(block):
    assert figures(read(block.replace("\n", ""))) == figures(read(block))


@pytest.mark.parametrize("block", [SHEET, WEAPON])
@pytest.mark.parametrize("form", [r"\1 \2", r"\1\n\2"])
def test_labels_with_no_colons(form, block):
    assert figures(read(labels(form)(block))) == figures(read(block))


def test_a_sheet_with_no_attributes():
    assert picked(read(NO_ATTRIBUTES), "kind", "dodge", "stamina", "move") == ("character", "4D+1", "3D", 12)


def test_each_gun_of_the_craft():
    assert figures(read(CRAFT))[1] == [[12, "5D+2", "2D"], [3, "3D", "1D"]]


@pytest.mark.parametrize(
    "pair",
    [*permutations([SHEET, NO_ATTRIBUTES]), *permutations([ARMOUR, SHORT_ARMOUR]), (NO_ATTRIBUTES,) * 2],
)
def test_two_blocks_stay_two(pair):
    entries = [summary(draft) for draft in read_text("\n\n".join(pair))]
    assert [figures(entry) for entry in entries] == [figures(read(block)) for block in pair]


def test_a_list_whose_lines_are_of_one_length_is_not_a_paragraph():
    gear = "\n".join(f"{sort} dust carbine (4D+2)" for sort in ("heavy", "light", "short", "small"))
    assert [draft.spec.name[:5] for draft in read_text(gear)] == ["Heavy", "Light", "Short", "Small"]


def test_the_first_of_a_guns_loads_is_taken():
    craft = read(CRAFT.replace("Damage: 3D", "Damage: Missiles 7D / torpedoes 9D"))
    assert craft["weapons"][1]["damage"] == "7D"
    assert ("guessed", "guns.1.damage") in doubts(craft)


def test_a_figure_in_a_piece_of_gear_is_not_the_sheets():
    sheet = read("Loader\nDEX 1D, STR 5D. Third leg (+1D to lifting). Wheels (Move 18). Move 6")
    assert picked(sheet, "move", "skills") == (6, {})


def test_a_species_table_whose_cells_ran_together():
    sheet = read("Tarnese\nDexterity1D+14D\nStrength2D+25D+1")
    assert picked(sheet, "dexterity", "strength") == ("1D+1", "2D+2")


def test_a_creature_with_only_its_attacks():
    beast = read("Dunecat\nSpecial Abilities:\nClaws: STR+1D damage\nMove: 12")
    assert (beast["kind"], [one["damage"] for one in beast["weapons"]]) == ("character", ["STR+1D"])


def test_a_suit_that_gives_no_protection():
    suit = read("Dive Suit\nType: Sealed suit\nGame Notes: The wearer suffers -2D to Dexterity.")
    assert picked(suit, "kind", "physical", "dexterity_penalty") == ("armour", None, "2D")
    assert ("missing", "physical") in doubts(suit)
