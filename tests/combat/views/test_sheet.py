"""The sheet in the middle of the GM's page, and the checks that are rolled from it."""

import re

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from combat.rules.combatant import Role, Side
from tests.combat.fights import Game, hero, joining, spec
from tests.combat.tracker_client import BAD_INPUT, REFUSED, Desk, stored, words

KESSA = hero(
    "Kessa", perception="3D", search="4D+1", security="5D", weapons=["Blaster Pistol"], character_points=5
)
BREN = hero("Bren", perception="2D")


@pytest.fixture
def desk(gm, gm_client):
    return Desk.of(gm, gm_client, KESSA, BREN, "2 Stormtrooper")


def sheet_in(response):
    return re.search(r'<section id="sheet".*?</section>', response.text, re.DOTALL)[0]


def test_skills_stand_under_their_attributes(desk):
    text = words(desk.get("sheet/"))
    assert "Kessa Move 10 · 5 CP" in text
    assert "Perception 3D Search 4D+1 Strength 2D Technical 2D Security 5D" in text
    assert "Blaster Pistol · 2d12 · 100 shots left" in text


def test_the_sheet_follows_the_turn_unless_someone_is_asked_for(desk):
    assert f'data-who="{desk.id("Bren")}"' in sheet_in(desk.do("next"))
    assert "Stormtrooper 2" in words(desk.get("sheet/", "Stormtrooper 2"))
    gone = desk.id("Stormtrooper 2")
    desk.do("remove", "Stormtrooper 2")
    assert "Bren Move" in words(desk.client.get(f"{desk.url}sheet/", {"who": gone}))


def test_the_chances_are_exact(desk):
    # Of 2D, 6 throws in 36 are under 5. A wild 6 is 1 in 6, and then only 1+1, 1+2 and 2+1 stay under 10.
    # With a wild 4 or 5, 3 throws in 36 reach it: 33/216 + 3/36 is 24%.
    text = words(desk.get("sheet/", "Bren"))
    assert "Bren: perception 2D No difficulty Very Easy 83% Easy 24%" in text


def test_wounds_come_off_the_dice_and_the_chances(gm, gm_client):
    desk = Desk.of(gm, gm_client, KESSA, "Stormtrooper", rule_set=RuleSetName.CLASSIC)
    desk.submit("set-wounds", "Kessa", wound="wounded")
    text = words(desk.get("sheet/", "Kessa"))
    assert "Search 3D+1" in text
    assert "Kessa: perception 2D No difficulty Very Easy 83%" in text


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("sea", "search"),
        ("PER", "perception"),
        ("sec", "security"),
        ("sne", "sneak"),
        ("aid", "first aid"),
        ("con", "con"),
    ],
)
def test_a_few_letters_roll_the_skill_that_the_sheet_shows_for_them(desk, typed, skill):
    assert f"Kessa: {skill} " in words(desk.get("sheet/", skill=typed))
    desk.do("check", "Kessa", skill=typed)
    assert desk.log[-1].startswith(f"Kessa rolls {skill}: ")


def test_letters_that_begin_no_skill_are_refused_with_the_reason(desk):
    assert "No skill begins so" in words(desk.get("sheet/", skill="xyz"))
    assert "is not on the sheet" in words(desk.do("check", "Kessa", skill="xyz", status=REFUSED))
    assert desk.steps == 0


@pytest.mark.parametrize(
    ("typed", "number"), [("17", 17), ("moderate", 15), ("very-easy", 5), ("Very diff", 25), ("easy", 10)]
)
def test_a_difficulty_is_a_number_or_a_band(desk, typed, number):
    desk.do("check", "Kessa", skill="search", difficulty=typed)
    assert f" against {number}: " in desk.log[-1]


@pytest.mark.parametrize("typed", ["tricky", "7.5", "-3", "1000"])
def test_any_other_difficulty_is_refused(desk, typed):
    desk.do("check", "Kessa", skill="search", difficulty=typed, status=BAD_INPUT)


def test_the_whole_party_or_the_selected_roll_in_one_step(desk):
    def rolling(**asked):
        return tuple(re.search('data-rolling="(.*?)"', desk.get("sheet/", **asked).text)[1].split())

    troopers = desk.ids("Stormtrooper 1", "Stormtrooper 2")
    assert rolling(selected=troopers) == troopers
    assert rolling(party="1") == desk.ids("Kessa", "Bren")
    assert "perception 2D to 3D No difficulty Very Easy 83–98%" in words(desk.get("sheet/", party="1"))
    desk.do("check", "Kessa", "Bren", skill="perc")
    assert desk.steps == 1
    assert [line.split(":")[0] for line in desk.log[-2:]] == [
        "Kessa rolls perception",
        "Bren rolls perception",
    ]


def test_a_craft_lists_its_crew_and_rolls_its_pilots_dice(gm, gm_client):
    game = Game(hero("Kessa", starfighter_piloting="5D"), joining("X-wing", side=Side.PARTY), "TIE Fighter")
    game.board("Kessa", "X-wing", Role.PILOT)
    desk = Desk(gm_client, stored(gm, game.fight))
    craft = words(desk.get("sheet/", "X-wing"))
    assert "Aboard Kessa pilot" in craft
    assert "Starfighter piloting 8D" in craft
    assert "Pilot aboard X-wing" in words(desk.get("sheet/", "Kessa"))


def test_a_foes_tactics_show_on_its_turn_and_never_to_players(gm, gm_client):
    sniper = replace(spec("Stormtrooper"), tactics="Waits for <b>Kessa</b>.")
    desk = Desk.of(gm, gm_client, KESSA, sniper)
    assert "Tactics" not in sheet_in(desk.get())
    assert "Waits for &lt;b&gt;Kessa" in sheet_in(desk.do("next"))
    assert "Waits for" not in desk.players_see()


def test_a_dialog_shows_the_odds_of_what_is_filled_in(desk):
    asked = {"skill": "perc", "bonus": "-1D", "difficulty": "3"}
    assert "Kessa: perception 2D 97% Difficulty 3 83% Very Easy 5" in words(
        desk.get("odds/check/", "Kessa", **asked)
    )
    assert "Name a skill" in words(desk.get("odds/check/", "Kessa"))
    desk.get("odds/remove/", "Kessa", status=404)


def test_an_opposed_check_proposes_the_skills_opposite(desk):
    odds = words(desk.get("odds/opposed/", "Kessa", skill="sneak", against="foe"))
    assert "Kessa: sneak 3D, against 2 × Stormtrooper: search 2D" in odds
    desk.submit("opposed", "Kessa", query={"skill": "sneak"}, against="foe")
    assert desk.steps == 1
    assert [" opposes with search" in line for line in desk.log[-3:]] == [True, True, False]
