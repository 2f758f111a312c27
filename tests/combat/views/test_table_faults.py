"""Faults that GMs report in other trackers, as far as the routes and the stored fight can show them."""

import pytest
from msgspec.structs import replace

from catalog import lookup, store
from combat.encounter.commands.roster import Add, Recruit
from combat.services import encounters
from tests.combat.fights import hero, joining
from tests.combat.tracker_client import Desk, words

SNIPER = joining("Scout trooper", hidden=True)


@pytest.fixture
def desk(desk_of):
    return desk_of(hero("Kessa", hp=40, weapons=["grenade"]), SNIPER, "5 Stormtrooper")


def test_the_gm_undoes_past_the_end_of_a_condition_or_a_round(desk_of):
    desk = desk_of(hero("Kessa"), "Thug")
    desk.submit("condition", "Thug", called="Blinded", rounds="1")
    desk.next()
    before = desk.fight
    desk.next()
    assert (desk.fight.round, desk.conditions("Thug")) == (2, [])
    assert "Blinded · 1 round" in desk.undo().text
    assert desk.fight == before


def test_it_is_a_hidden_combatants_turn(desk):
    seen = desk.players_see()
    assert desk.next() == ["Scout trooper"]
    assert desk.players_see() == seen


@pytest.mark.parametrize("reveal", ["", "on"])
def test_a_hidden_combatant_attacks(desk, reveal):
    desk.next()
    desk.fire(hit="20", damage="5", reveal=reveal)
    assert "35 / 40" in desk.players_see()
    assert ("Scout" in desk.players_see(), desk.steps) == (bool(reveal), 2)


def test_six_identical_troopers_are_added_one_is_removed_and_two_more_join(stocked, desk_of):
    desk = desk_of()
    desk.submit("add", text="6 stormtroopers")
    desk.do("remove", "Stormtrooper 6")
    desk.submit("add", text="2 stormtroopers")
    desk.submit("edit", "Stormtrooper 2", hp="30")
    hp = {name[-1]: desk.points(name)["HP"] for name in desk.order}
    assert hp == dict.fromkeys("134578", 18) | {"2": 30}


def test_a_fight_is_left_half_done_and_another_is_started(desk, gm_client):
    desk.fire(hit="20", damage="4")
    desk.next()
    left, log = desk.fight, desk.log
    other = Desk(gm_client, encounters.create(desk.encounter.campaign, encounters.new_fight("Brawl")))
    other.submit("make-up", called="Barkeep")
    assert other.next() == ["Barkeep"]
    assert (desk.fight, desk.log) == (left, log)
    assert "Barkeep" in desk.players_see()
    desk.undo()
    assert (desk.acting, other.acting) == (["Kessa"], ["Barkeep"])


def test_the_catalog_is_edited_while_fights_are_prepared_or_running(stocked, desk_of):
    thug = lookup.named("character", "Thug")
    desk = desk_of(Add((Recruit(thug),)))
    before, notice = desk.fight, "newer figures for Thug"
    assert notice not in desk.get().text
    store.save_all([replace(thug, hp=77)], None)
    assert notice in desk.get().text
    assert notice in desk.get("newer/").text
    assert desk.fight == before
    taken = desk.do("take-updates").text
    assert ('id="newer"' in taken, notice in taken, desk.points("Thug")["HP"]) == (True, False, 77)
    assert notice in desk.undo().text
    assert desk.fight == before


def test_delete_is_clicked_by_mistake(desk):
    before = desk.fight
    assert "Undo: removing 7 combatants" in words(desk.do("remove", *desk.order))
    desk.undo()
    for path in ("delete/", "restore/"):
        assert desk.post(path, status=None).status_code < 400
    assert desk.fight == before
    assert desk.next() == ["Scout trooper"]


def test_a_blast_hits_five_combatants(desk):
    before, victims = desk.fight, [f"Stormtrooper {number}" for number in range(1, 6)]
    zones = {f"zone-{desk.id(name)}": "1" for name in victims}
    desk.fire(hit="20", damage="20", **zones)
    assert [desk.points(name) for name in victims] == [{"Armour": 0, "HP": 14}] * 5
    desk.undo()
    assert desk.fight == before
