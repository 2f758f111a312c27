"""Reinforcements, from the Add dialog to their arrival."""

import pytest

from combat.services import encounters, history
from tests.combat.campaign_scenario import ILSA, Evening
from tests.combat.fights import character, hero
from tests.combat.services.archive.test_extremes import assert_it_comes_back
from tests.combat.tracker_client import REFUSED, Desk, words


@pytest.fixture
def desk(stocked, desk_of):
    return desk_of(hero("Kessa", weapons=["Blaster Rifle"]), character("Guard"))


def test_reinforcements_are_due_in_round_4(desk):
    assert "Round 4: 2 × Stormtrooper arrive" in words(
        desk.submit("add", text="2 stormtroopers", arrival="4")
    )
    waiting = desk.fight.waiting[0].id
    desk.post("fire/", desk.panel.data | {"p-target": waiting}, status=REFUSED)
    while desk.fight.round < 4:
        assert desk.order == ["Kessa", "Guard"]
        assert "Stormtrooper" not in desk.players_see()
        desk.next()
    assert {"Stormtrooper 1", "Stormtrooper 2"} < set(desk.order)
    assert "Stormtrooper 1 and 1 more join the fight" in desk.players_see()
    desk.undo()
    assert (desk.order, len(desk.fight.waiting)) == (["Kessa", "Guard"], 2)


def test_those_on_call_wait_for_the_gm(desk):
    desk.submit("add", text="stormtrooper", arrival="call", hidden="on", reveals="on", alias="Dockhand")
    assert "On your call: Stormtrooper arrives hidden, as Dockhand" in words(desk.get())
    desk.next(8)
    assert len(desk.order) == 2
    desk.do("bring-in")
    who = desk["Stormtrooper"]
    assert (who.hidden, who.shows_on_attack, who.alias) == (True, True, "Dockhand")
    desk.do("bring-in", status=REFUSED)


def test_a_wing_can_wait_too(desk):
    desk.submit("form-wing", ships="12 TIE fighters", called="Onyx", arrival="2")
    desk.next(2)
    assert desk["Onyx"].is_wing


def test_someone_held_back_returns_with_their_wounds(desk):
    desk.do("quick", "Guard", value="3")
    hurt = desk.points("Guard")
    desk.submit("hold-back", "Guard", round="2")
    assert desk.order == ["Kessa"]
    desk.next()
    assert desk.points("Guard") == hurt


def test_a_wave_is_changed_or_removed_and_a_past_round_is_refused(desk):
    desk.submit("add", text="2 stormtroopers", arrival="4")
    assert "Choose a later one" in words(desk.submit("change-reinforcements", round="1", status=422))
    desk.submit("change-reinforcements", round="3", **{"number-0": "5"})
    assert [(wave.round, len(wave.combatants)) for wave in desk.fight.waves] == [(3, 5)]
    desk.do("remove-reinforcements")
    assert desk.fight.waves == ()


def test_a_duplicate_has_them_too(desk):
    desk.submit("add", text="2 stormtroopers", arrival="4")
    copy = history.current(encounters.duplicate(desk.encounter))
    assert [(wave.round, len(wave.combatants)) for wave in copy.waves] == [(4, 2)]


def test_a_fight_whose_foes_all_wait_is_not_called_empty(stocked, desk_of):
    desk = desk_of(hero("Kessa"), start=False)
    assert desk.get().context["unopposed"]
    desk.submit("add", text="2 stormtroopers", arrival="2")
    assert not desk.get().context["unopposed"]
    assert "in round 2, 2 × Stormtrooper" in words(desk.get("forecast/"))


def test_a_held_back_hero_takes_their_wounds_home_and_the_campaign_file_has_it_all(gm, gm_client, stocked):
    evening = Evening.of(gm)
    desk = Desk(gm_client, evening.fight())
    desk.do("quick", ILSA, value="12")
    hurt = desk[ILSA].harm
    desk.submit("add", text="3 stormtroopers", arrival="3", alias="Dockhand", as_squad="on")
    desk.submit("further-turn", "Stormtrooper", count="-3")
    desk.submit("hold-back", ILSA, "Stormtrooper")
    assert_it_comes_back(evening.campaign)
    desk.do("finish")
    assert evening.member(ILSA).harm == hurt
    assert_it_comes_back(evening.campaign)


def test_a_wing_takes_the_add_dialogs_alias_and_reveal(desk):
    desk.submit("form-wing", ships="12 TIE fighters", called="Onyx", alias="Contact", reveals="on")
    assert desk["Onyx (as Contact)"].shows_on_attack
    assert "Onyx" not in desk.players_see()
