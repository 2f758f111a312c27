import pytest

from catalog.statblocks.as_json import summary
from catalog.statblocks.text import read_text
from tests.catalog.statblocks.reading import doubts, picked, read

SHIP = "Wren\nScale: Starfighter\nManeuverability: 2D\nHull: 3D\nWeapons:\n"
ROWS = [
    ("2 Laser Cannons", "Ion Cannon"),
    ("Fire Arc: Front", "Fire Arc: Turret"),
    ("Fire Control: 2D", "Fire Control: 1D"),
    ("Damage: 5D", "Damage: 3D+1"),
]
UNEVEN = [
    *ROWS[:2],
    ("Fire Control: 2D", "Skill: Starship gunnery"),
    ("Damage: 5D", "Fire Control: 1D"),
    ("", "Damage: 3D+1"),
]


def printed(form, rows):
    return "\n".join(form.format(*row) for row in rows)


def guns(entry):
    return [picked(gun, "name", "count", "fire_control", "damage") for gun in entry["weapons"]]


LAYOUTS = {
    "spaces": printed("{:26}{}", ROWS),
    "tabs": printed("{}\t{}", ROWS),
    "bars": printed("| {} | {} |", ROWS),
    "spacing lost": printed("{} {}", ROWS),
    "uneven spaces": printed("{:26}{}", UNEVEN),
    "uneven tabs": printed("{}\t{}", UNEVEN),
    "labels down the side": "| | 2 Laser Cannons | Ion Cannon |\n|--|--|--|\n"
    "| **Fire Arc** | Front | Turret |\n"
    "| **Fire Control** | 2D | 1D |\n| **Damage** | 5D | 3D+1 |",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_guns_side_by_side(text):
    entry = read(f"{SHIP}{text}\nShields: 1D")
    assert guns(entry) == [("Laser Cannons", 2, "2D", "5D"), ("Ion Cannon", 1, "1D", "3D+1")]
    assert (entry["shields"], entry["flags"]) == ("1D", [])


def test_names_that_cannot_be_parted_are_flagged():
    entry = read(SHIP + printed("{} {}", [("Chin Blaster", "Tail Blaster"), *ROWS[1:]]))
    assert [gun[2:] for gun in guns(entry)] == [("2D", "5D"), ("1D", "3D+1")]
    assert ("guessed", "guns.1.name") in doubts(entry)


def test_whole_blocks_side_by_side():
    rows = [
        ("Odo Pell", "Vela Orrin"),
        ("DEXTERITY 3D", "DEXTERITY 2D+1"),
        ("Dodge 5D", "STRENGTH 4D"),
        ("STRENGTH 2D", ""),
    ]
    entries = [summary(draft) for draft in read_text(printed("{:20}{}", rows))]
    assert [picked(entry, "name", "dexterity", "dodge", "strength") for entry in entries] == [
        ("Odo Pell", "3D", "5D", "2D"),
        ("Vela Orrin", "2D+1", None, "4D"),
    ]


def test_one_block_in_two_columns_stays_one():
    rows = [("Range: 3-8/20/60", "Cost Range: 200-300"), ("Damage: 4D", "Stun Damage: 3D")]
    entry = read("Gnat Pistol\n" + printed("{:24}{}", rows))
    assert picked(entry, "range", "damage") == ("3-8/20/60", "4D")
