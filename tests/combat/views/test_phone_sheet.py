"""The phone as a character's sheet, in and out of fights."""

import re

import pytest

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.order import SetInitiative
from combat.models.seats import PlayerAttacks
from combat.rules.health import Change
from combat.services import encounters, fights, history, pending, seats
from tests.combat.campaign_scenario import DACE, ILSA, Evening, find, harm, start, undo
from tests.combat.fights import joining
from tests.combat.tracker_client import Desk, words
from tests.combat.views.test_seats import PISTOL, Phone, attack, settle
from tests.html_forms import FormData


@pytest.fixture
def evening(gm, stocked):
    return Evening.of(gm)


@pytest.fixture
def ambush(evening):
    return evening.sample()


@pytest.fixture
def ilsa(evening):
    phone = Phone(evening.campaign)
    phone.sit(ILSA)
    return phone


@pytest.fixture
def classic(evening):
    encounter = evening.prepared(RuleSetName.CLASSIC)
    fights.perform(encounter, SetInitiative(find(encounter, ILSA).id, 99))
    fights.perform(encounter, joining("AT-AT"))
    start(encounter)
    seats.allow_attacks(evening.campaign, PlayerAttacks.AT_ONCE)
    return encounter


def last_line(encounter):
    return str(history.every_event(encounter)[-1])


def end_turn(phone, key=None):
    turn = re.search(r'name="turn"\s+value="([^"]*)"', phone.page())[1]
    return lambda: phone.post("end-turn/", key, turn=turn)


def test_the_sheet_has_points_ammunition_grenades_and_armour(evening, ambush):
    dace = Phone(evening.campaign)
    dace.sit(DACE)
    harm(ambush, DACE, 8, Change.DAMAGE)
    sheet = words(dace.get())
    assert "5 Character Points · 1 Force Point" in sheet
    assert "Dexterity 3D+2 Blaster 5D" in sheet
    assert re.search(r"Blaster Carbine \S+ 100 / 100 shots Fragmentation Grenade \S+ 2 / 2 left", sheet)
    assert re.search(r"Field Armour Damaged \d+ / \d+ AHP", sheet)


@pytest.mark.parametrize("how", ["not shown", "finished"])
def test_out_of_a_fight_rolls_and_medpacs_go_to_the_party(evening, ambush, ilsa, gm_client, how):
    if how == "finished":
        fights.perform(ambush, Finish())
    else:
        encounters.show(evening.campaign, None)
    harm(evening.home, DACE, 20)
    assert ilsa.post("do/check/", skill="dodge", points="1", own_dice="on").status_code == 204
    assert "Your roll for dodge" in words(ilsa.get())
    ilsa.roll("17")
    assert "4 Character Points" in words(ilsa.get())
    for reader in (
        ilsa.get(),
        Phone(evening.campaign).get(),
        gm_client.get(evening.campaign.get_absolute_url()),
    ):
        assert "Ilsa Marrek rolls dodge: 17" in words(reader)

    form = FormData(ilsa.get("do/medpac/").text)
    assert form["patient"] == evening.member(DACE).id
    ilsa.post("do/medpac/", **form.data, own_dice="on")
    ilsa.roll("7")
    assert evening.member(DACE).harm.lost == 13
    assert "Dace Orlo is healed by 7" in words(ilsa.get())
    assert ilsa.post("do/initiative/", count="9").status_code == ilsa.post("end-turn/").status_code == 409


def test_the_gms_bookkeeping_and_secret_rolls_between_fights_stay_off_the_phone(evening, ilsa):
    encounters.show(evening.campaign, None)
    before = Phone(evening.campaign).page()
    fights.perform(evening.home, SkillCheck((evening.member(ILSA).id,), "search", secret=True))
    harm(evening.home, DACE, 3)
    assert Phone(evening.campaign).page() == before
    assert "search" not in ilsa.page()


def test_a_roll_that_is_sent_again_after_the_finish_counts_once(evening, ambush, ilsa):
    ilsa.post("do/check/", "tap", skill="dodge")
    fights.perform(ambush, Finish())
    assert ilsa.post("do/check/", "tap", skill="dodge").status_code == 204
    assert "dodge" not in last_line(evening.home)


@pytest.mark.parametrize("how", PlayerAttacks)
def test_a_medpac_in_a_fight_waits_as_an_attack_does(evening, ambush, ilsa, gm_client, how):
    seats.allow_attacks(evening.campaign, how)
    harm(ambush, DACE, 20)
    ilsa.post("do/medpac/", patient=find(ambush, DACE).id)
    if how is not PlayerAttacks.AT_ONCE:
        assert find(ambush, DACE).harm.lost == 20
        assert "uses a medpac on Dace Orlo" in words(gm_client.get(ambush.get_absolute_url()))
        settle(gm_client, ambush, "approve")
    assert find(ambush, DACE).harm.lost < 20


def test_a_medpac_is_not_for_the_unhurt_or_for_foes(ambush, ilsa):
    harm(ambush, "Stormtrooper 1", 5)
    for name, reason in ((ILSA, "is unhurt"), ("Stormtrooper 1", "no longer on offer")):
        assert reason in ilsa.post("do/medpac/", patient=find(ambush, name).id).text


@pytest.mark.parametrize(("key", "again"), [("tap", 204), (None, 409)])
def test_ending_a_turn_counts_once(ambush, ilsa, key, again):
    tap = end_turn(ilsa, key)
    assert [tap().status_code, tap().status_code] == [204, again]
    assert history.current(ambush).acting == (find(ambush, "Stormtrooper 1").id,)
    assert "End turn" not in ilsa.page()
    assert not ambush.pending.exists()


def test_ending_a_turn_costs_neither_a_waiting_attack_nor_the_gms_redo(ambush, ilsa, gm_client):
    tap = end_turn(ilsa)
    attack(ilsa, ambush)
    assert "still waiting" in tap().text
    settle(gm_client, ambush, "approve")
    undo(ambush)
    tap()
    assert "Ilsa Marrek ends their turn" in words(gm_client.get(ambush.get_absolute_url()))
    assert history.current(ambush).acting == (find(ambush, ILSA).id,)


def test_it_says_when_you_are_down_and_you_can_still_end_your_turn(ambush, ilsa):
    harm(ambush, ILSA, 99)
    assert "You are down, Ilsa Marrek" in ilsa.page()
    assert "do/attack/" not in ilsa.page()
    end_turn(ilsa)()
    assert find(ambush, ILSA).id not in history.current(ambush).acting


def test_real_dice_say_which_shot_they_are_for(classic, ilsa):
    attack(ilsa, classic, "Stormtrooper", shots="2", actions="2", own_dice="on")
    for asked, answer in (("to hit, shot 1", "60"), ("damage, shot 1", "5"), ("to hit, shot 2", "5")):
        assert f"Roll {asked} of 2:" in words(ilsa.get())
        assert "needs" not in ilsa.page()
        assert ilsa.roll(answer).status_code == 204


def test_dodge_opens_on_full_only_until_you_attack(classic, ilsa):
    assert "full" in FormData(ilsa.get("do/dodge/").text).data
    attack(ilsa, classic, "AT-AT")
    assert "full" not in FormData(ilsa.get("do/dodge/").text).data


def test_a_checks_odds_follow_the_points_and_outlast_junk(ilsa):
    def moderate(points):
        return int(
            re.search(r"Moderate 15 (\d+)%", words(ilsa.get(f"do/check/?skill=strength&points={points}")))[1]
        )

    assert moderate("") == moderate("junk") < moderate(1) < moderate(2)


def test_a_declined_attack_leaves_the_gms_panel_as_it_was(ambush, ilsa, gm_client):
    desk = Desk(gm_client, ambush)
    desk.choose(target="Stormtrooper 3", weapon=PISTOL)
    attack(ilsa, ambush, "Stormtrooper 2", stun="on")
    pending.cancel(ambush, ambush.pending.get().pk)
    desk.reload_page()
    assert (desk.panel["p-target"], "p-stun" in desk.panel.data) == (desk.id("Stormtrooper 3"), False)
