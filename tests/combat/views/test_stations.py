"""Stations from the GM's screen and from a phone."""

import re

import pytest

from catalog.stats.enums import RuleSetName
from combat.models.seats import PlayerAttacks
from combat.rules.combatant import Role, Side
from combat.services import seats
from tests.combat.campaign_scenario import keep
from tests.combat.fights import hero, house_rules, joining
from tests.combat.rules.test_stations import FREIGHTER, SHIP
from tests.combat.tracker_client import BAD_INPUT, Desk, words
from tests.combat.views.test_seats import Phone, settle


def crewed(gm, gm_client, **how):
    crew = (
        hero("Ilsa", space_transports="5D"),
        hero("Vell", starship_shields="5D"),
        hero("Gunny", starship_gunnery="5D"),
    )
    desk = Desk.of(gm, gm_client, *crew, joining(FREIGHTER, side=Side.PARTY), "2 TIE/ln", **how)
    desk.submit("crew", SHIP)
    return desk


def seated(desk, name):
    keep(desk.encounter, desk[name])
    phone = Phone(desk.encounter.campaign)
    phone.sit(name)
    return phone


@pytest.fixture(params=RuleSetName)
def desk(request, gm, gm_client):
    return crewed(gm, gm_client, rule_set=request.param)


def test_one_form_crews_the_ship_as_one_step(desk):
    assert [desk[name].berth.role for name in ("Ilsa", "Vell", "Gunny")] == [
        Role.PILOT,
        Role.SHIELDS,
        Role.GUNNER,
    ]
    assert desk.steps == 1
    two_pilots = desk.submit("crew", SHIP, status=BAD_INPUT, **{f"role-{desk.id('Vell')}": "pilot"})
    assert "A craft has one pilot" in words(two_pilots)


def test_a_stations_turn_opens_on_its_job_and_enter_does_not_repeat_it(desk):
    page = desk.do("next")
    assert re.search(r"Shields, Wind .*Guard the left 5D against 15, \d+% Enter", words(page))
    page = desk.do("job", "Vell", job="shields:left", check="15")
    assert (desk.conditions(SHIP), 'id="job"' in page.text) == (["Left guarded"], False)
    assert "Choose one of the jobs" in words(desk.do("job", "Vell", job="engineer:struct", status=BAD_INPUT))


def test_a_phone_plots_the_jump_and_the_pilots_phone_makes_it(desk, gm_client):
    pilot, navigator = seated(desk, "Ilsa"), seated(desk, "Vell")
    navigator.post("do/job/", job="navigator:plot")
    assert re.search(r"Vell does a job: Plot the jump in 12 rounds \(\d+%\) ⚠ Out of turn", words(desk.get()))
    settle(gm_client, desk.encounter, "approve")
    assert "Wind can jump in 12 rounds" in words(pilot.get())
    assert 'id="do-jump"' not in pilot.page()
    while 'id="do-jump"' not in pilot.page():
        desk.do("pass-time", minutes="1")
    seats.allow_attacks(desk.encounter.campaign, PlayerAttacks.AT_ONCE)
    assert "not at the controls" in words(navigator.post("do/jump/"))
    pilot.post("do/jump/")
    assert "The party has got away." in words(desk.get())
    assert "mishap" not in pilot.page() + navigator.page()


def test_a_phone_angles_shield_points(gm, gm_client):
    desk = crewed(gm, gm_client, rules=house_rules(craft={"shield_facings": True}))
    phone, points = seated(desk, "Vell"), desk.points(SHIP)["Shields"]
    seats.allow_attacks(desk.encounter.campaign, PlayerAttacks.AT_ONCE)
    assert "Angle the shields" in words(desk.do("next"))
    assert "must share" in words(phone.post("do/shields/", rear="1"))
    phone.post("do/shields/", rear=points)
    assert f"Rear {points}" in words(phone.get())


def test_classic_shield_dice_are_split_by_hand(gm, gm_client):
    desk = crewed(
        gm, gm_client, rule_set=RuleSetName.CLASSIC, rules=house_rules(stations={"shields_by_arc": True})
    )
    desk.submit("job", "Vell", front="1D", rear="2D", check="15")
    assert desk.health(SHIP).tags == ("Front 1D · Left 0D · Right 0D · Rear 2D",)


def test_the_panel_turns_to_the_ships_guns_when_its_attacker_boards(gm, gm_client):
    desk = Desk.of(gm, gm_client, hero("Ilsa"), joining(FREIGHTER, side=Side.PARTY), "TIE/ln")
    on_foot = desk.panel.data
    assert "cannot reach" not in words(desk.submit("crew", SHIP, **on_foot))
    assert desk.panel.data["p-weapon"] != on_foot["p-weapon"]


def test_a_jobs_odds_follow_the_points_and_actions_that_are_typed(gm, gm_client):
    desk = crewed(gm, gm_client, rule_set=RuleSetName.CLASSIC)
    phone = seated(desk, "Vell")
    for dialog in (
        desk.get("do/job/", "Vell", actions="2", points="1", results="1"),
        phone.get("do/job/?actions=2&points=1"),
    ):
        assert "Guard the front: 4D and 1 CP against 15" in words(dialog)
    assert "Guard the front: 5D against 15" in words(desk.get("do/job/", "Vell", actions="x", results="1"))
