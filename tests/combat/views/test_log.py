"""The GM's log as it is drawn, and what the panel says once an attack has been made."""

import re

import pytest

from catalog.stats.enums import RuleSetName
from tests.combat.fights import hero, joining
from tests.combat.tracker_client import words

PAST = "Past the rate of fire"


@pytest.fixture
def desk(desk_of):
    return desk_of(hero("Kessa", weapons=["Blaster Rifle"]), joining("Thug", hidden=True), "2 Stormtrooper")


def marks(response):
    return re.findall(r'class="turn-mark"><b>(.*?)</b>', response.text)


def test_a_turn_is_marked_once_and_only_if_something_was_done_in_it_or_it_is_now(desk):
    desk.fire(hit="1")
    desk.fire(hit="1")
    desk.next()
    desk.fire(hit="1")
    desk.next(2)
    assert marks(desk.get()) == ["Stormtrooper 2", "Thug", "Kessa"]
    assert marks(desk.get("log/")) == ["Kessa", "Thug"]
    assert "Thug" not in desk.players_see()
    desk.undo()
    assert marks(desk.get()) == ["Stormtrooper 1", "Thug", "Kessa"]


def test_dice_are_drawn_and_a_fall_stands_out(desk):
    desk.do("quick", "Stormtrooper 1", value="20")
    page = desk.fire(target="Stormtrooper 1", hit="19", damage="9 8 7").text
    assert '<i class="plain">9</i><i class="plain">8</i><i class="plain">7</i>' in page
    assert '<strong class="outcome-bad">' in page
    assert '<strong class="outcome-bad">' in desk.get("log/").text


def test_the_panel_warns_of_a_second_shot_only_once_the_gm_asks_for_one(desk):
    after = words(desk.fire(hit="1"))
    assert "Has attacked this round" in after
    assert "⚠" not in after
    assert "⚠" not in words(desk.do("quick", "Stormtrooper 2", value="1"))
    assert PAST in words(desk.choose(target="Stormtrooper 2"))
    assert PAST in words(desk.do("quick", "Stormtrooper 2", value="1"))
    desk.fire(hit="1")
    assert not any(PAST in line for line in desk.log)


def test_a_second_shot_fired_without_its_warning_has_it_in_the_log(desk):
    desk.fire(hit="1")
    desk.fire(hit="1")
    assert PAST in desk.log[-1]


def test_a_classic_attacker_is_not_warned_of_an_action_that_nobody_declared(desk_of):
    desk = desk_of(hero("Kessa", blaster="4D"), "Stormtrooper", rule_set=RuleSetName.CLASSIC)
    assert "did not declare" not in words(desk.fire(hit="4"))
    assert "did not declare 2 actions" in words(desk.choose(band="long"))
