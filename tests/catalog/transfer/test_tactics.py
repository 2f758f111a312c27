"""Tactics is both a sentence for the GM and a Knowledge skill."""

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.kinds import LONGEST_TACTICS, kind_of
from catalog.statblocks.text import read_text
from catalog.stats.die_codes import DieCode
from catalog.transfer import export, files
from catalog.transfer.catalog_snapshot import CatalogSnapshot

THUG = "Dock Thug\nDEXTERITY 2D\nKNOWLEDGE 2D\n{}STRENGTH 3D\nMove: 10\nEquipment: blaster pistol (4D)\n"
GUARD = "Guard Captain\n{}DEXTERITY 3D\nSTRENGTH 2D\nMove: 10\n"
RAIDER = "Raider\nCraft: Raider\nScale: Starfighter\nHull: 3D\nManeuverability: 2D\n"
WORDS = "Hides behind the crates, and then throws a grenade (5D) at range 10."
LINE = "Tactics: Hides behind the crates, and then\nthrows a grenade (5D) at range 10.\n"


def imported(content):
    plan = files.plan_for(content, CatalogSnapshot.of_stock())
    assert plan.faults == []
    return plan.arrivals[0].draft.spec


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("tactics", [WORDS, "4D", "=Flees at ½ health; “never” fights"])
@pytest.mark.parametrize("name", ["Thug", stock.names("craft")[0]])
def test_they_survive_a_spreadsheet(name, tactics, ending):
    spec = replace(stock.spec(name), tactics=tactics)
    assert imported(export.exported(kind_of(spec), [spec], {}, ending)).tactics == tactics


def test_a_column_called_tactics_is_the_skill_if_it_holds_die_codes():
    officer = imported(b"Name,Knowledge,Tactics\nOfficer,3D,4D+1\n")
    assert (officer.skills, officer.tactics) == ({"tactics": DieCode.parse("4D+1")}, "")
    officer = imported(b'Name,Knowledge,Tactics\nOfficer,3D,"Throws a 5D grenade,\nthen runs"\n')
    assert (officer.skills, officer.tactics) == ({}, "Throws a 5D grenade, then runs")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (THUG.format("") + LINE + "\n" + GUARD.format(""), [WORDS, ""]),
        (THUG.format("") + "\n" + LINE + "\n" + GUARD.format(""), [WORDS, ""]),
        (THUG.format("") + "\n" + GUARD.format(LINE), ["", WORDS]),
        (THUG.format("") + "\nTactics: Ambush\n" + GUARD.format("") + LINE, ["Ambush", WORDS]),
        (RAIDER + LINE + "\n" + GUARD.format(""), [WORDS, ""]),
    ],
    ids=range(5),
)
def test_a_pasted_line_goes_to_its_own_block_and_gives_no_figures(text, expected):
    bare = read_text(text.replace(LINE, "").replace("Tactics: Ambush\n", ""))
    assert [draft.spec for draft in read_text(text)] == [
        replace(draft.spec, tactics=tactics) for draft, tactics in zip(bare, expected, strict=True)
    ]


@pytest.mark.parametrize("line", ["Tactics: 4D+1", "Tactics: ground assault 5D", "Tactics: squads\n5D"])
def test_a_pasted_skill_stays_a_skill(line):
    (draft,) = read_text(THUG.format(line + "\n"))
    assert (len(draft.spec.skills), draft.spec.tactics) == (1, "")


def test_long_pasted_tactics_are_cut_with_a_flag():
    (draft,) = read_text(THUG.format("") + "Tactics: " + "Runs and hides. " * 50)
    assert len(draft.spec.tactics) <= LONGEST_TACTICS
    assert "tactics" in [flag.field for flag in draft.flags]
