"""Powers, the dark side, money and plain equipment in a stat block."""

import json

import pytest

from catalog.statblocks.text import read_text
from tests.catalog.statblocks.reading import doubts, picked, read
from tests.catalog.statblocks.test_foundry import npc

START = (
    "Oru Venn\nDEXTERITY 3D\nLightsaber 4D\nKNOWLEDGE 2D\n"
    "MECHANICAL 2D\nPERCEPTION 3D\nSTRENGTH 2D\nTECHNICAL 2D\n"
)
JEDI = f"""{START}Special Abilities:
Force Skills: Control 5D, sense 4D+2, alter 3D.
Force Powers (those that she has shown so far):
Control: Accelerate healing, control
pain*, resist stun
Sense: Danger sense, life sense
Control and Sense: Lightsaber combat
Control, Sense and Alter: Affect mind
This character is Force-sensitive.
Force Points: 2
Dark Side Points: 1
Character Points: 9
Move: 10
Equipment: Lightsaber (5D), 2 medpacs, comlink, 1,500 credits
"""
KNOWN = [
    *("Accelerate healing", "Control pain", "Resist stun", "Danger sense", "Life sense"),
    *("Lightsaber combat", "Affect mind"),
]


@pytest.mark.parametrize("text", [JEDI, JEDI.replace("\n", " ").replace("Venn ", "Venn. ")])
def test_a_jedi(text):
    sheet = read(text)
    assert sheet["powers"] == KNOWN
    assert sheet["skills"] == {"lightsabre": "4D", "control": "5D", "sense": "4D+2", "alter": "3D"}
    assert picked(sheet, "force_sensitive", "dark_side_points", "credits") == (True, 1, 1500)
    assert sheet["items"] == {"Medpac": 2, "Comlink": 1}
    assert [weapon["name"] for weapon in sheet["weapons"]] == ["Lightsaber"]
    assert not any(doubt == "not-understood" for doubt, _ in doubts(sheet))


def test_two_jedi_keep_their_own():
    one, other = read_text(f"{JEDI}\n{START.replace('Oru', 'Tal')}Force Powers: rage\nMove: 10")
    assert (len(one.spec.powers), [power.name for power in other.spec.powers]) == (7, ["Rage"])


@pytest.mark.parametrize(
    "text",
    [
        "Force Powers: life sense, telekinesis.",
        "Force powers: life sense and telekinesis",
        "Powers: Life sense (+1D at night); telekinesis",
        "Force Powers\nLife sense\nTelekinesis",
        "Sense 2D, alter 1D\nSense: life sense\nAlter: telekinesis",
        "Force Skills: Sense 2D (life sense), alter 1D (telekinesis)",
        "Sense 2D: life sense\nAlter 1D: telekinesis",
        "Force Powers:\nSense Powers - life sense\nAlter Powers - telekinesis",
    ],
)
def test_ways_to_list_powers(text):
    sheet = read(f"{START}{text}\nBlaster pistol (4D)\nMove: 10")
    assert sheet["powers"] == ["Life sense", "Telekinesis"]
    assert sheet["force_sensitive"]


def test_an_ability_is_no_list_of_powers():
    sheet = read(f"{START}Special Abilities:\nDanger Sense: cannot be surprised\nMove: 10")
    assert picked(sheet, "powers", "force_sensitive", "items") == ([], False, {})


@pytest.mark.parametrize(
    ("text", "is_sensitive"),
    [
        ("Force Sensitive?: Yes", True),
        ("Force Sensitive: No", False),
        ("This character is Force-sensitive.", True),
        ("Oru is Force-sensitive.", True),
        ("Force-sensitive.", True),
        ("This character is not Force-sensitive.", False),
        ("Capsule: She hunts Force-sensitive children.", False),
    ],
)
def test_force_sensitivity(text, is_sensitive):
    assert read(f"{START}Move: 10\n{text}")["force_sensitive"] is is_sensitive


@pytest.mark.parametrize(
    ("text", "credits", "items"),
    [
        ("Equipment: medpac, 250000 credits, med-pack (2)", 250_000, {"Medpac": 3}),
        ("Credits: 75\nEquipment: three flares", 75, {"Flares": 3}),
        ("Equipment: datapad and 40 credits\nHeight: 1.8 m", 40, {"Datapad": 1}),
        ("Equipment: datapad (cost 40 credits)\nCost: 3,000 credits", None, {"Datapad": 1}),
        ("Comlink, 2 medpacs.", None, {"Comlink": 1, "Medpac": 2}),
        ("Equipment: none", None, {}),
    ],
)
def test_belongings(text, credits, items):
    assert picked(read(f"{START}Move: 10\n{text}"), "credits", "items") == (credits, items)


@pytest.mark.parametrize(
    ("sort", "is_droid"),
    [("Labour Droid", True), ("Droid", True), ("Droid Hunter", False), ("Kid with droid", False)],
)
def test_a_droid(sort, is_droid):
    assert read(START.replace("\n", f"\nType: {sort}\n", 1))["droid"] is is_droid


@pytest.mark.parametrize("name", ["(A) Medicine", "(A)medicine", "Medicine (A)"])
def test_an_advanced_skill(name):
    assert read(f"{START}First aid 5D, {name} 2D")["skills"]["(a) medicine"] == "2D"


def test_a_foundry_actor():
    actor = npc()
    actor["system"] |= {"credits": {"value": 320}, "custom1": {"value": 2}, "species": {"content": "Droid"}}
    actor["items"] += [
        {"name": "Life Sense", "type": "manifestation"},
        {"name": "Medpack", "type": "gear", "system": {"quantity": 3}},
    ]
    sheet = read(json.dumps(actor))
    assert picked(sheet, "powers", "force_sensitive", "dark_side_points") == (["Life Sense"], True, 2)
    assert picked(sheet, "credits", "items", "droid") == (320, {"Medpac": 3}, True)
    assert ("guessed", "dark_side_points") in doubts(sheet)
