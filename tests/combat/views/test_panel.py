"""The attack panel's routes: what it remembers, what it refuses, and rolls that wait for the table."""

import pytest

from combat.rules.combatant import Role, Side
from tests.combat.fights import Game, hero, joining
from tests.combat.tracker_client import BAD_INPUT, REFUSED, Desk, stored, words

ONE, TWO = "Stormtrooper 1", "Stormtrooper 2"
UNHURT = {"Armour": 16, "HP": 18}


@pytest.fixture
def desk(desk_of):
    weapons = ["Blaster Rifle", "Hold-Out Blaster", "grenade"]
    return desk_of(hero("Kessa", weapons=weapons, blaster="5D"), "2 Stormtrooper")


def chosen(desk):
    panel = desk.panel
    return desk[panel["p-attacker"]].name, desk[panel["p-target"]].name, panel["p-band"]


def test_it_follows_the_turn_and_remembers_each_ones_weapon_and_target(desk):
    desk.choose(target=TWO, weapon="weapon:Hold-Out Blaster")
    desk.next()
    assert chosen(desk) == (ONE, "Kessa", "short")
    desk.next(2)
    assert (*chosen(desk), desk.panel["p-weapon"]) == ("Kessa", TWO, "short", "weapon:Hold-Out Blaster")


def test_a_range_belongs_to_the_pair_in_both_directions(desk):
    desk.choose(band="long")
    desk.choose(target=TWO)
    assert chosen(desk) == ("Kessa", TWO, "short")
    desk.next()
    assert chosen(desk) == (ONE, "Kessa", "long")


def test_its_memory_outlasts_an_undo_and_a_reload(desk):
    desk.choose(target=TWO)
    desk.fire(band="medium", hit="1")
    desk.undo()
    desk.reload_page()
    assert chosen(desk) == ("Kessa", TWO, "medium")


def test_one_attacks_modifiers_do_not_linger(desk):
    desk.fire(modifier="-5", cover="half", hit="1")
    assert [desk.panel[f"p-{name}"] for name in ("modifier", "cover", "hit")] == ["", "", ""]


def test_it_moves_on_from_a_target_that_falls(desk):
    desk.fire(hit="20", damage="30", damage_modifier="10")
    assert chosen(desk)[1] == TWO


def test_it_moves_on_from_a_target_that_the_quick_field_drops(desk):
    desk.choose()
    desk.do("quick", ONE, value="99")
    assert chosen(desk)[1] == TWO


def test_a_friend_who_was_targeted_to_be_healed_does_not_stay_the_target(desk_of):
    desk = desk_of(hero("Kessa"), hero("Oren"), "2 Stormtrooper")
    desk.choose(target=TWO)
    desk.choose(target="Oren")
    assert desk.panel["p-target"] == desk.id("Oren")
    desk.do("quick", "Oren", value="+5")
    assert desk.panel["p-target"] == desk.id(TWO)


def test_a_friend_can_still_be_shot(desk_of):
    desk = desk_of(hero("Kessa", weapons=["Blaster Rifle"]), hero("Oren", hp=20), "Thug")
    desk.choose(target="Oren")
    desk.fire(hit="20")
    assert chosen(desk)[1] == "Oren"
    desk.answer("5")
    assert desk.points("Oren") == {"HP": 15}


def test_with_no_foe_standing_it_aims_at_nobody(desk_of):
    desk = desk_of(hero("Kessa"), hero("Oren", hp=20), "Thug")
    desk.choose(target="Thug")
    reply = desk.do("quick", "Thug", value="99")
    assert (desk.panel["p-target"], 'id="fire"' in reply.text) == ("", False)
    assert "Kessa has no foe to aim at" in words(reply)
    desk.fire(status=REFUSED)
    desk.choose(target="Oren")
    desk.do("quick", "Oren", value="+5")
    assert desk.panel["p-target"] == ""
    desk.reload_page()
    assert (desk.panel["p-target"], desk.points("Oren")) == ("", {"HP": 20})


def test_a_foe_who_changes_sides_is_no_longer_the_target(desk):
    desk.choose(target=TWO)
    desk.do("side", TWO, side="ally")
    desk.reload_page()
    assert chosen(desk)[1] == ONE


def test_aiming_at_nobody_loses_no_settings(desk):
    desk.choose(weapon="weapon:Hold-Out Blaster", ask_dice="on")
    desk.choose(stun="on")
    desk.do("quick", ONE, TWO, value="99")
    desk.choose(target=TWO)
    kept = [desk.panel[f"p-{name}"] for name in ("weapon", "stun", "ask_dice")]
    assert kept == ["weapon:Hold-Out Blaster", "on", "on"]


def test_a_weapon_that_is_gone_gives_way_to_another_but_is_never_swapped_in_a_shot(desk):
    stale = desk.panel.data
    desk.do("drop-gear", "Kessa", rack="weapons", item="Blaster Rifle")
    assert desk.panel["p-weapon"] == "weapon:Hold-Out Blaster"
    desk.post("fire/", stale, BAD_INPUT)
    assert desk.steps == 1


def test_a_grenade_aimed_elsewhere_leaves_its_old_target_clear(desk):
    desk.choose(weapon="weapon:Fragmentation Grenade")
    desk.choose(target=TWO)
    assert [desk.panel[f"p-zone-{who}"] for who in desk.ids(ONE, TWO)] == ["", "1"]


def test_a_shot_at_someone_removed_meanwhile_goes_nowhere_else(desk):
    stale = desk.panel.data | {"p-hit": "20", "p-damage": "9"}
    desk.do("remove", ONE)
    desk.post("fire/", stale, REFUSED)
    assert desk.points(TWO) == UNHURT


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("hit", "21"),
        ("hit", "7.5"),
        ("shots", "-1"),
        ("shots", "junk"),
        ("modifier", "1,600"),
        ("distance", "x"),
    ],
)
def test_bad_input_is_marked_and_kept_and_nothing_is_spent(desk, field, typed):
    before = desk.fight
    desk.fire(**{field: typed}, status=BAD_INPUT)
    assert (desk.panel.invalid, desk.panel[f"p-{field}"], desk.fight) == ({f"p-{field}"}, typed, before)


def test_a_target_out_of_range_is_explained_before_the_gm_fires(desk):
    assert "Out of range" in words(desk.choose(distance="1,600"))
    before = desk.fight
    desk.fire(status=BAD_INPUT)
    assert desk.fight == before


def test_a_real_d20_asks_for_damage_only_if_it_hit(desk):
    desk.fire(hit="1")
    assert "pending" not in desk.panel.data
    before = desk.fight
    assert "roll 3d10" in words(desk.fire(hit="19"))
    assert desk.fight == before
    desk.answer("20")
    assert (desk.points(ONE), "pending" in desk.panel.data) == ({"Armour": 0, "HP": 14}, False)
    desk.undo()
    assert desk.fight == before


def test_a_paused_roll_outlasts_a_reload_and_a_wrong_answer(desk):
    desk.fire(hit="19")
    desk.reload_page()
    assert "from 3 to 30" in words(desk.answer("31", BAD_INPUT))
    assert desk.panel["answer"] == "31"
    desk.answer("1 2 3")
    assert desk.points(ONE)["Armour"] == 10


def test_a_paused_roll_is_answered_once(desk):
    desk.fire(hit="19")
    asked = desk.panel.data | {"answer": "5"}
    desk.post("answer/", asked)
    desk.post("answer/", asked, REFUSED)
    assert desk.points(ONE)["Armour"] == 11


def test_a_cancelled_roll_spends_nothing(desk):
    before = desk.fight
    desk.fire(hit="19")
    desk.answer(how="cancel")
    assert (desk.fight, "pending" in desk.panel.data) == (before, False)


def test_a_paused_roll_lands_on_the_fight_as_it_has_become(desk):
    desk.fire(hit="19")
    desk.do("quick", ONE, value="10")
    desk.answer("10")
    assert desk.points(ONE) == {"Armour": 0, "HP": 14}


def test_the_app_can_roll_the_rest(desk):
    desk.fire(hit="19")
    desk.answer(how="rest")
    assert sum(desk.points(ONE).values()) <= 34 - 3


def test_a_squad_spreads_its_fire_in_one_action(desk_of):
    desk = desk_of(joining("4 Stormtrooper", as_squad=True), hero("Kessa", hp=50), hero("Oren", hp=50))
    desk.fire(spread=desk.id("Oren"), hit="20, 20, 20, 20", damage="3, 4, 5, 6")
    assert (desk.points("Kessa"), desk.points("Oren")) == ({"HP": 42}, {"HP": 40})
    assert desk.steps == 1


def test_a_blast_lists_the_targets_neighbours_first(desk_of):
    desk = desk_of(hero("Kessa", weapons=["grenade"]), "Thug", hero("Oren"), "4 Stormtrooper")
    desk.choose(target="Stormtrooper 4")
    listed = [desk[name.removeprefix("p-zone-")].name for name in desk.panel.data if "zone-" in name]
    assert listed == [*(f"Stormtrooper {number}" for number in (4, 3, 2, 1)), "Thug", "Oren", "Kessa"]


@pytest.mark.parametrize(("craft", "in_view"), [("X-wing", False), ("AT-ST", True)])
def test_the_targets_speed_is_in_view_only_where_it_counts(desk_of, craft, in_view):
    desk = desk_of(joining(craft, side=Side.PARTY), "TIE fighter")
    above, _, folded = desk.choose().text.partition('id="p-more"')
    assert "p-target_speed" in (above if in_view else folded)


def test_a_gunner_starts_on_a_gun_that_the_pilot_has_not_fired(gm, gm_client):
    ship = "Millennium Falcon (Rebellion era)"
    game = Game(hero("Kessa"), hero("Oren"), joining(ship, side=Side.PARTY), "Star Destroyer")
    game.board("Kessa", ship)
    game.board("Oren", ship, Role.GUNNER)
    desk = Desk(gm_client, stored(gm, game.fight))
    fired = desk.panel["p-weapon"]
    desk.fire(hit="1, 1")
    desk.next()
    assert desk.panel["p-weapon"].startswith("gun:")
    assert desk.panel["p-weapon"] != fired


def test_the_weapon_menu_shows_the_dice_that_this_target_would_take(desk_of):
    desk = desk_of(hero("Kessa", weapons=["Blaster Rifle", "Dagger"]), "Stormtrooper", "AT-ST")
    menu = words(desk.choose(target="AT-ST"))
    assert "Blaster Rifle · 1d6 struct" in menu
    assert "Dagger · no struct" in menu
    assert "Blaster Rifle · 3d10" in words(desk.choose(target="Stormtrooper"))
