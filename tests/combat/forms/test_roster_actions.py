"""Adding, ordering and describing combatants, and the fight as a whole, through their routes."""

import pytest

from catalog import lookup
from catalog.models import HouseRuleSet
from catalog.stats.enums import Cover, Light, Smoke
from combat.encounter.state import FoeHealth
from combat.rules.combatant import Side
from tests.combat.fights import code, hero, house_rules
from tests.combat.tracker_client import BAD_INPUT, REFUSED, words
from tests.html_forms import FormData


@pytest.fixture
def desk(desk_of):
    return desk_of(
        hero("Kessa", weapons=["Blaster Pistol", "grenade"], force_points=1), "Thug", "Stormtrooper"
    )


@pytest.fixture
def empty(stocked, desk_of):
    return desk_of()


@pytest.mark.parametrize("text", ["3 stormtroopers", "stormtrooper x3", " 3x  STORMTROOPER"])
def test_a_count_and_a_name_add_that_many(empty, text):
    empty.submit("add", text=text, side="ally", initiative="9", as_squad="on")
    assert empty.order == ["Stormtrooper 1", "Stormtrooper 2", "Stormtrooper 3"]
    assert {(who.side, who.initiative, bool(who.squad)) for who in empty.fight.combatants} == {
        (Side.ALLY, 9, True)
    }


def test_a_search_that_adds_nobody_says_why_and_keeps_the_text(empty):
    for text in ("", "0 stormtroopers", "1600 stormtroopers", "qqqq"):
        form = FormData(empty.submit("add", text=text, status=BAD_INPUT).text)
        assert (form.invalid, form["text"], empty.order) == ({"text"}, text, [])


def test_the_entry_that_was_clicked_wins_over_the_best_match(empty):
    assert "Scout trooper" in empty.get("do/add/", text="2 troop", results=1).text
    empty.submit("add", text="2 troop", entry=lookup.named("character", "Scout trooper").source)
    assert empty.order == ["Scout trooper 1", "Scout trooper 2"]


def test_someone_is_made_up_or_pasted(empty):
    empty.submit("make-up", called="Dock guard", hp="1,600", attack="4d + 1", hidden="on")
    guard = empty["Dock guard"]
    assert (empty.points(guard.id), guard.hidden) == ({"HP": 1600}, True)
    assert (guard.sheet.skills, guard.sheet.weapons[0].name) == ({"blaster": code("4D+1")}, "Blaster Pistol")
    block = "Dock Thug: All stats are 2D except: blaster 4D, dodge 3D+1. Move: 10. Blaster pistol (4D)."
    empty.submit("paste", **{"paste-text": block})
    assert empty["Dock Thug"].sheet.skills["dodge"] == code("3D+1")


def test_counts_are_typed_cleared_and_rolled(desk):
    desk.do("initiative", "Stormtrooper", value="99")
    assert desk.order[0] == "Stormtrooper"
    assert "whole number" in desk.do("initiative", "Thug", value="7.5", status=BAD_INPUT).text
    desk.do("initiative", "Thug", value="")
    assert desk["Thug"].initiative is None
    desk.do("roll-initiative")
    assert (desk["Thug"].initiative is None, desk["Stormtrooper"].initiative) == (False, 99)
    desk.do("reroll", "Stormtrooper")
    assert (desk["Stormtrooper"].initiative == 99, desk["Kessa"].initiative) == (False, 50)
    desk.do("roll-all")
    assert desk["Kessa"].initiative != 50


def test_rows_are_moved(desk):
    desk.do("move-down", "Kessa")
    assert desk.order == ["Thug", "Kessa", "Stormtrooper"]
    desk.do("move-up", "Stormtrooper")
    assert desk.order == ["Thug", "Stormtrooper", "Kessa"]
    desk.do("move", "Kessa", to=desk.id("Thug"))
    assert desk.order == ["Kessa", "Thug", "Stormtrooper"]


def test_a_squad_takes_one_turn_until_it_is_split(desk):
    desk.do("squad", "Thug", "Stormtrooper")
    assert desk.next() == ["Thug", "Stormtrooper"]
    desk.next()
    desk.do("leave-squad", "Stormtrooper")
    assert desk.next() == ["Thug"]


def test_several_are_described_hidden_and_removed_together(desk):
    both = ("Thug", "Stormtrooper")
    desk.submit("cover", *both, cover="half")
    desk.submit("side", *both, side="neutral")
    desk.do("hide", *both)
    assert {(desk[name].cover, desk[name].side, desk[name].hidden) for name in both} == {
        (Cover.HALF, Side.NEUTRAL, True)
    }
    desk.do("reveal", *both)
    assert "Thug" in desk.players_see()
    desk.do("remove", *both)
    assert desk.order == ["Kessa"]


def test_a_note_is_text_and_for_the_gm_alone(desk):
    reply = desk.submit("note", "Thug", note="<u>An informer")
    assert "&lt;u&gt;An informer" in reply.text
    assert "informer" not in desk.players_see()


@pytest.mark.parametrize(
    ("how", "turns"),
    [
        ({"lasts": "a-number-of-rounds"}, 3),
        ({"rounds": "2"}, 6),
        ({"lasts": "until-the-end-of-this-round"}, 3),
        ({"lasts": "until-the-start-of-a-turn"}, 1),
        ({"lasts": "until-the-end-of-a-turn"}, 2),
    ],
)
def test_a_condition_lasts_as_long_as_was_chosen(desk, how, turns):
    desk.submit("condition", "Thug", called="Blinded", **how)
    desk.next(turns - 1)
    assert desk.conditions("Thug") == ["Blinded"]
    desk.next()
    assert desk.conditions("Thug") == []


def test_a_conditions_effect_is_listed_in_the_panel_until_it_is_ended(stocked, desk):
    desk.do("condition", "Kessa", preset="Aiming")
    assert "Aiming +1D" in words(desk.choose())
    desk.do("end-condition", "Kessa", value="Aiming")
    assert "Aiming" not in words(desk.choose())


def test_the_fights_settings_are_changed(desk):
    desk.submit("rename", called="  Cantina   brawl ")
    for name, value in (("light", Light.POOR), ("smoke", Smoke.THICK), ("foe-health", FoeHealth.EXACT)):
        desk.do(name, value=value.value)
        desk.do(name, value="junk", status=BAD_INPUT)
    fight = desk.fight
    assert (fight.name, fight.light, fight.smoke) == ("Cantina brawl", Light.POOR, Smoke.THICK)
    assert fight.foe_health is FoeHealth.EXACT


def test_other_house_rules_are_chosen_in_one_undoable_step(stocked, desk):
    rules = house_rules(damage={"criticals": True})
    brutal = HouseRuleSet(name="Brutal")
    brutal.hold(rules)
    brutal.save()
    desk.submit("house-rules", chosen=brutal.pk)
    assert desk.fight.rules == rules
    desk.undo()
    assert not desk.fight.rules.damage.criticals


def test_a_countdown_runs_with_the_minutes_and_can_be_called_off(desk):
    desk.submit("countdown", called="Jump", rounds="14")
    desk.submit("pass-time", minutes="1")
    assert "Jump in 2 rounds" in desk.players_see()
    desk.do("stop-countdown", value=desk.fight.countdowns[0].id)
    assert desk.fight.countdowns == ()


def test_a_finished_fight_takes_no_damage_until_it_is_reopened(desk):
    desk.do("finish")
    assert "Reopen it" in desk.do("quick", "Thug", value="1", status=REFUSED).text
    desk.do("reopen")
    desk.do("quick", "Thug", value="1")


def test_checks_and_free_rolls_are_logged_and_a_secret_one_is_not_shown(desk):
    desk.submit("check", "Kessa", skill="search", difficulty="10", check="11")
    desk.submit("roll", wanted="2d8+1", secret="on")
    assert ["search" in desk.log[0].lower(), "2d8+1" in desk.log[1]] == [True, True]
    assert "search" in desk.players_see().lower()
    assert "2d8" not in desk.players_see()


def test_a_force_point_is_spent_once_a_round(desk):
    desk.do("force-point", "Kessa")
    desk.do("force-point", "Kessa", status=REFUSED)
    assert desk["Kessa"].force_points == 0


def test_a_sheet_is_edited_in_mid_fight_and_keeps_its_wounds(desk):
    desk.do("quick", "Kessa", value="3")
    desk.submit("edit", "Kessa", name="Kessa Vane", hp="40")
    assert (desk.points("Kessa Vane"), len(desk["Kessa Vane"].sheet.weapons)) == ({"HP": 37}, 2)


def test_gear_is_given_edited_made_up_and_dropped(stocked, desk):
    for kind, name in (("armour", "Protective Vest"), ("weapon", "Fragmentation Grenade")):
        desk.do("add-gear", "Kessa", value=lookup.named(kind, name).source)
    desk.submit("edit-gear", "Kessa", query={"rack": "weapons", "item": "Blaster Pistol"}, damage="4d4")
    desk.submit("edit-gear", "Kessa", query={"rack": "weapons"}, name="Flare gun", damage="1d6")
    assert [(each.name, str(each.damage[0]), each.quantity) for each in desk["Kessa"].sheet.weapons][::2] == [
        ("Blaster Pistol", "4d4", 1),
        ("Flare gun", "1d6", 1),
    ]
    assert (desk["Kessa"].sheet.weapons[1].quantity, desk.points("Kessa")["Armour"]) == (2, 6)
    desk.do("drop-gear", "Kessa", rack="armour", item="Protective Vest")
    assert desk["Kessa"].sheet.armour == ()


def test_an_empty_weapon_is_refused_until_it_is_reloaded(desk):
    desk.submit("ammunition", "Kessa", left0="0")
    assert "Reload" in words(desk.fire(status=BAD_INPUT))
    desk.do("reload", "Kessa", value="weapon:Blaster Pistol")
    assert "99 shots left" in desk.fire(hit="1").text


def test_dropping_nothing_is_refused(desk_of):
    desk = desk_of("Thug")
    assert "Choose what is dropped" in desk.do("drop-gear", "Thug", rack="weapons", status=REFUSED).text


def test_the_spaces_in_a_name_are_tidied(desk_of):
    desk = desk_of("Thug")
    desk.submit("condition", "Thug", called=" On   fire ")
    assert [effect.name for effect in desk["Thug"].effects] == ["On fire"]
