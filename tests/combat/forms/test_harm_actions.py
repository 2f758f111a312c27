"""Points, wounds, craft and wings, through their routes."""

import pytest

from catalog.stats.enums import Arc, RuleSetName
from combat.rules.combatant import Role, Side
from tests.combat.fights import Game, hero, house_rules, joining
from tests.combat.tracker_client import BAD_INPUT, Desk, stored, words

TROOPER, CRUISER, SPEEDER = "Stormtrooper", "Mon Calamari MC80 cruiser", "Rebel combat snowspeeder"
HULLED = 81


@pytest.fixture
def desk(desk_of):
    return desk_of(hero("Kessa", technical="3D"), TROOPER)


@pytest.mark.parametrize(
    ("typed", "armour", "hp"),
    [("7", 9, 18), ("-7", 9, 18), ("−20", 0, 14), ("7!", 16, 11), ("1,600", 0, 0)],
)
def test_the_quick_field_harms(desk, typed, armour, hp):
    desk.do("quick", TROOPER, value=typed)
    assert desk.points(TROOPER) == {"Armour": armour, "HP": hp}


def test_the_quick_field_reads_a_die_code_as_d6s(desk):
    assert "2d6+1: " in desk.do("quick", TROOPER, value="2D+1").text
    assert 3 <= desk.points(TROOPER)["Armour"] <= 13


@pytest.mark.parametrize("typed", ["", "7.5", "junk", "+5!", "d", "1000000000", "2d0", "1000000d100"])
def test_the_quick_field_refuses_in_a_sentence(desk, typed):
    assert desk.do("quick", TROOPER, value=typed, status=BAD_INPUT).text.endswith(".")
    assert desk.steps == 0


def test_points_are_set_healed_and_repaired(desk):
    desk.submit("set-points", TROOPER, hp="5", armour0="4")
    desk.do("quick", TROOPER, value="+3")
    assert desk.points(TROOPER) == {"Armour": 4, "HP": 8}
    desk.submit("medpac", TROOPER, check="7")
    desk.submit("repair-armour", TROOPER, mechanic=desk.id("Kessa"), hours="6", check="12")
    assert desk.points(TROOPER) == {"Armour": 10, "HP": 15}


def test_stun_is_rested_off(desk):
    desk.do("quick", TROOPER, value="40s")
    assert desk.health(TROOPER).word == "Unconscious"
    desk.do("rest", TROOPER, "Kessa")
    assert desk.health(TROOPER).word == "Unhurt"


def test_shields_are_set_repaired_backed_up_and_recharged(desk_of):
    desk = desk_of(CRUISER)
    desk.submit("set-struct", CRUISER, struct="1,600", shields="0", backup="50", generator_blown="on")
    desk.do("repair-generator", CRUISER)
    desk.do("backup-shields", CRUISER)
    desk.submit("recharge", CRUISER, light_years="12")
    assert desk.points(CRUISER) == {"Shields": 250, "Struct": 1600}


def test_shields_are_angled(desk_of):
    desk = desk_of("X-wing", rules=house_rules(craft={"shield_facings": True}))
    desk.submit("move-shields", "X-wing", front="90", status=BAD_INPUT)
    desk.submit("move-shields", "X-wing", front="90", rear="10", left="", right="")
    assert (desk["X-wing"].harm.facings[Arc.FRONT], desk["X-wing"].harm.facings[Arc.REAR]) == (90, 10)


def test_a_craft_is_boarded_parked_and_left(desk_of):
    desk = desk_of(hero("Kessa"), "AT-ST", joining(SPEEDER, side=Side.PARTY))
    desk.submit("board", "Kessa", role="pilot")
    assert (desk["Kessa"].berth.craft, desk["Kessa"].berth.role) == (desk.id(SPEEDER), Role.PILOT)
    assert "Kessa 2D · 1600 km/h" in words(desk.submit("speed", SPEEDER, speed="1,600"))
    desk.submit("speed", SPEEDER, parked="on")
    desk.do("leave", "Kessa")
    assert (desk["Kessa"].berth, desk[SPEEDER].parked) == (None, True)


def test_a_chase_moves_the_panels_range(desk_of):
    desk = desk_of(joining("X-wing", side=Side.PARTY), "TIE fighter")
    desk.choose(band="medium")
    desk.submit("chase", "X-wing", check="40, 10")
    assert desk.panel["p-band"] == "long"


def test_a_pilot_cannot_chase_their_own_craft(desk_of):
    desk = desk_of(hero("Kessa"), joining("X-wing", side=Side.PARTY), "TIE fighter")
    desk.submit("board", "Kessa", role="pilot")
    assert desk.id("X-wing") not in desk.get("do/chase/", "Kessa").text


def test_a_tractor_beam_is_broken_from_the_row(desk_of):
    desk = desk_of("Star Destroyer", joining(CRUISER, side=Side.PARTY))
    beam = desk.attack("Star Destroyer", CRUISER, "tractor").weapon
    desk.choose(weapon=beam)
    assert "Break free" in desk.fire(shots="1", hit="20").text
    desk.submit("break-tractor", CRUISER, check="60, 10")
    assert desk.conditions(CRUISER) == []


def test_a_walker_is_toppled_from_the_row(gm, gm_client):
    game = Game(joining(SPEEDER, side=Side.PARTY), "AT-AT")
    game.fire(SPEEDER, "AT-AT", 20, *[3] * 5, 2, 2, weapon="tow cable", arc=Arc.REAR)
    desk = Desk(gm_client, stored(gm, game.fight))
    assert "Try to topple" in desk.get().text
    desk.submit("topple", "AT-AT", check="40")
    assert not desk.table.takes_turn(desk["AT-AT"])


@pytest.mark.parametrize(("craft", "action"), [("X-wing", "escape"), (SPEEDER, "land")])
def test_those_aboard_a_wreck_get_out(gm, gm_client, craft, action):
    game = Game(hero("Kessa"), craft, "Thug")
    game.board("Kessa", craft)
    game.hurt(craft, 9999, *([99] if craft == "X-wing" else []), HULLED)
    desk = Desk(gm_client, stored(gm, game.fight))
    assert f'data-open="do/{action}/"' in desk.get().text
    desk.submit(action, craft, check="40")
    assert desk.health("Kessa").word == "Unhurt"
    assert desk.steps == 1


def test_classic_wounds_damage_and_dodges_are_set(desk_of):
    desk = desk_of(hero("Kessa"), TROOPER, "X-wing", rule_set=RuleSetName.CLASSIC)
    desk.submit("defend", TROOPER, defence="17")
    assert "17" in desk.log[-1]
    desk.do("full-dodge", "Kessa")
    assert "full dodge" in desk.log[-1].lower()
    desk.submit("set-wounds", TROOPER, wound="incapacitated")
    desk.submit("set-damage", "X-wing", level="heavily-damaged")
    assert [desk.health(name).word for name in (TROOPER, "X-wing")] == ["Incapacitated", "Heavily damaged"]


def ships(desk):
    return {
        who.name: sum(each.ships for each in who.sheet.flights) - sum(who.harm.lost)
        for who in desk.fight.combatants
        if who.is_wing
    }


def test_a_wing_is_formed_split_merged_and_picked_apart(stocked, desk_of):
    desk = desk_of()
    desk.submit("form-wing", ships="12 TIE fighters", called="Onyx")
    desk.submit("split-wing", "Onyx", called="Jet", ships0="4")
    assert ships(desk) == {"Onyx": 8, "Jet": 4}
    desk.submit("merge-wings", "Onyx")
    desk.submit("detach", "Onyx")
    assert ships(desk) == {"Onyx": 11}
    desk.do("gather", *desk.order)
    desk.submit("rename-wing", "Onyx", called="Obsidian")
    assert (ships(desk), len(desk.order)) == ({"Obsidian": 12}, 1)


def test_a_wing_is_led_and_rallied(stocked, desk_of):
    desk = desk_of("Thug")
    desk.submit("form-wing", ships="12 TIE fighters", called="Onyx", initiative="1")
    desk.submit("wing-leader", "Onyx", officer="9D")
    desk.submit("set-ships", "Onyx", ships0="10", commanded="2", disorganised="on")
    desk.submit("rally", "Onyx", check="40")
    desk.submit("command", "Onyx", check="40")
    harm = desk["Onyx"].harm
    assert (ships(desk), harm.disorganised, harm.commanded) == ({"Onyx": 10}, False, 10)
