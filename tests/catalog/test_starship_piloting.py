"""The first edition's one piloting skill, by every way of reading skills."""

import json

import pytest

from catalog.fields import SkillNameField, SkillsField
from catalog.statblocks.foundry import read_foundry
from catalog.statblocks.text import read_text
from catalog.stats.characters import CharacterSpec
from catalog.transfer.catalog_snapshot import CatalogSnapshot
from catalog.transfer.files import plan_for
from combat.encounter.commands.checks import SkillCheck
from tests.catalog.statblocks.test_foundry import npc
from tests.combat.fights import Game, code
from tests.combat.tracker_client import Desk

PILOT = "Bush Pilot: All stats are 2D except: {}. Move: 10."
CRAFT = "Hauler\nScale: Starfighter\nSkill: Starship piloting\nCrew Skill: {}\nManeuverability: 1D\nHull: 4D"


def flying(fighters, transports):
    return {"starfighter piloting": code(fighters), "space transports": code(transports)}


def listed(skills):
    return ", ".join(f"{name} {dice}" for name, dice in skills.items())


def imported(text):
    plan = plan_for(text.encode(), CatalogSnapshot(), "character")
    assert plan.faults == []
    return plan.arrivals[0].draft.spec


def in_foundry(skills):
    items = [
        {"name": name, "type": "skill", "system": {"attribute": "mec", "base": code(dice).in_pips - 6}}
        for name, dice in skills.items()
    ]
    return read_foundry(json.dumps(npc() | {"items": items}))[0].spec.skills


WAYS = {
    "field": lambda skills: SkillsField().clean(listed(skills)),
    "paste": lambda skills: read_text(PILOT.format(listed(skills)))[0].spec.skills,
    "crew": lambda skills: read_text(CRAFT.format(listed(skills)))[0].spec.crew_skills,
    "cell": lambda skills: imported(f"Name;Dexterity;Skills\nPilot;2D;{listed(skills)}").skills,
    "columns": lambda skills: (
        imported(f"Name;Dexterity;{';'.join(skills)}\nPilot;2D;{';'.join(skills.values())}").skills
    ),
    "foundry": in_foundry,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("skills", "expected"),
    [
        ({"Starship piloting": "5D+1"}, flying("5D+1", "5D+1")),
        ({"Starship piloting": "5D+1", "space transports": "3D"}, flying("5D+1", "3D")),
        ({"Space transports": "3D", "starship piloting": "5D+1"}, flying("5D+1", "3D")),
        ({"Starship piloting": "5D+1", "starfighter piloting": "7D"}, flying("7D", "5D+1")),
        ({"Starfighter piloting": "7D", "starship piloting": "5D+1"}, flying("7D", "5D+1")),
        ({"Archaic starship piloting": "4D"}, {"archaic starship piloting": code("4D")}),
        (
            {"Starship piloting: YT-1300": "6D"},
            {"starfighter piloting: yt-1300": code("6D"), "space transports: yt-1300": code("6D")},
        ),
    ],
)
def test_it_fills_both_skills_unless_they_are_listed(way, skills, expected):
    assert WAYS[way](skills) == expected


@pytest.mark.parametrize(
    "text", ["starship piloting +2D", "starship pilotting 4D", "sensors and starship piloting 4D"]
)
def test_it_is_read_like_any_other_skill(text):
    assert WAYS["paste"]({text: ""}).items() >= flying("4D", "4D").items()


def test_its_column_replaces_what_an_entry_had():
    from_catalog = CharacterSpec(name="Pilot", skills=flying("3D", "3D"))
    snapshot = CatalogSnapshot({("character", "pilot"): from_catalog}, {("character", "pilot"): []})
    plan = plan_for(b"Name,Dexterity,Starship piloting\nPilot,2D,6D", snapshot)
    assert plan.arrivals[0].draft.spec.skills == flying("6D", "6D")


def test_as_the_name_of_one_skill_it_is_starfighter_piloting():
    assert SkillNameField().clean("Starship piloting") == "starfighter piloting"
    assert read_text(CRAFT.format("sensors 3D"))[0].spec.pilot_skill == "starfighter piloting"


@pytest.mark.parametrize("skill", ["space transports", "starship piloting"])
def test_a_pasted_pilot_rolls_it_in_a_freighter(stocked, gm, gm_client, skill):
    desk = Desk.of(gm, gm_client, "YT-1300 (stock)")
    desk.submit("paste", **{"paste-text": PILOT.format("Starship piloting 5D+1")})
    desk.submit("board", "Bush Pilot", craft=desk.id("YT-1300 (stock)"), role="pilot")
    game = Game()
    game.fight = desk.fight
    game.do(SkillCheck((desk.id("Bush Pilot"),), SkillNameField().clean(skill)), 2, 3, 4, 5, 2)
    assert game.log[-1].endswith(": 17")
