"""Force powers from the GM's screen and from a phone."""

import re
from urllib.parse import urlencode

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.powers import UsePower
from combat.models.seats import PlayerAttacks
from combat.rules.force.attempt import PowerUse
from combat.services import party, seat_policy, seats
from tests.combat.campaign_scenario import keep
from tests.combat.fights import character
from tests.combat.powers import ABSORB, CLASSIC, SABRE, jedi, power_named
from tests.combat.tracker_client import BAD_INPUT, Desk, words
from tests.combat.views.test_seats import Phone, settle
from tests.html_forms import FormData

THUG = character("Thug <b>", weapons=["Blaster Pistol"], perception="3D+1")


@pytest.fixture(params=RuleSetName)
def desk(request, gm, gm_client):
    stock.add_missing()
    return Desk.of(gm, gm_client, jedi(character_points=2), THUG, "Stormtrooper", rule_set=request.param)


@pytest.fixture
def phone(desk):
    keep(desk.encounter, desk["Sefa"])
    phone = Phone(desk.encounter.campaign)
    phone.sit("Sefa")
    return phone


def test_a_few_letters_choose_the_power_and_show_its_chance(desk):
    page = words(desk.get("do/power/", "Sefa", power="lightsaber"))
    dice = "4D" if desk.fight.rule_set is CLASSIC else "5D"
    assert re.search(rf"Lightsabre Combat .* \d+% to succeed Control {dice} against 15: \d+%", page)
    desk.submit("power", "Sefa", power="lightsa", check="15, 10")
    assert desk.conditions("Sefa") == [SABRE]
    assert "Lightsabre Combat · kept up" in words(desk.get())
    desk.undo()
    assert desk.conditions("Sefa") == []


def test_one_typed_roll_asks_for_the_next(desk):
    desk.do("power", "Sefa", power=SABRE, check="15")
    assert "Sefa: Sense, needs 10" in words(desk.get())
    desk.answer("10")
    assert desk.conditions("Sefa") == [SABRE]


def test_what_was_chosen_for_another_power_does_not_count(desk):
    form = FormData(desk.get("do/power/", "Sefa", power="Concentration").text).data
    desk.post("do/power/", form | {"case-control": "2", "power": "control pain", "check": "5"})
    assert desk.conditions("Sefa") == ["Control Pain"]


def test_a_push_takes_further_targets(desk):
    also = {f"also-{desk.id('Stormtrooper')}": "on"}
    desk.submit("power", "Sefa", query={"power": "push"}, check="60", **also)
    assert [desk.conditions(name) for name in ("Thug <b>", "Stormtrooper")] == [["Prone"]] * 2
    assert "Thug <b>" not in desk.get("do/power/", "Sefa", power="push").text


def test_a_power_from_the_catalog_warns_and_an_unknown_one_is_refused(desk):
    assert "⚠ Sefa does not know Rage." in words(desk.get("do/power/", "Sefa", power="rage"))
    assert "No power begins so" in words(desk.submit("power", "Sefa", power="zzz", status=BAD_INPUT))
    refused = desk.submit("power", "Sefa", query={"power": SABRE}, points="99", status=BAD_INPUT)
    assert "20" in words(refused)


def test_a_parried_bolt_is_offered_and_sent(desk):
    desk.do("power", "Sefa", power=SABRE, check="30, 30")
    rolls = {"hit": "12", "defence": "40"} if desk.fight.rule_set is CLASSIC else {"hit": "1", "shots": "1"}
    desk.choose(attacker="Thug <b>")
    assert re.search(r"Send it at Thug <b> <?\d+%", words(desk.fire(target="Sefa", **rolls)))
    desk.submit("send-bolt", "Sefa", target=desk.id("Stormtrooper"))
    assert any(line.startswith(("Sefa hits Stormtrooper", "Sefa misses Stormtrooper")) for line in desk.log)
    assert "Send it at" not in words(desk.get())


def test_a_phone_has_odds_against_a_number_and_none_against_a_foe(desk, phone):
    assert re.search(r"Lightsabre Combat \d+%", words(phone.get()))
    dialog = words(phone.get("do/power/?power=Force Lightning"))
    assert re.search(
        r"Control \dD against 22 \d+% Alter \dD against their control or perception Use it", dialog
    )
    assert "3D+1" not in dialog


def test_a_phones_power_waits_for_the_gm_and_asks_only_for_the_players_own_dice(desk, phone, gm_client):
    phone.post("do/power/", power="Injure/Kill", target=desk.id("Thug <b>"), own_dice="on")
    assert re.search(r"Sefa uses Injure/Kill, on Thug <b> \(\d+%\)", words(desk.get()))
    settle(gm_client, desk.encounter, "approve")
    assert "Roll Alter: 6D" in words(phone.get())
    assert "needs" not in phone.page()
    phone.roll("6")
    assert not desk.encounter.pending.exists()
    assert desk["Sefa"].sheet.dark_side_points == 1


@pytest.mark.parametrize(
    ("sent", "waits"),
    [({"power": SABRE}, False), ({"power": "Rage"}, True), ({"power": SABRE, "points": "2"}, True)],
)
def test_a_power_or_points_that_they_lack_wait_even_where_attacks_do_not(desk, phone, sent, waits):
    seats.allow_attacks(desk.encounter.campaign, PlayerAttacks.AT_ONCE)
    assert phone.post("do/power/", **sent).status_code == 204
    assert desk.encounter.pending.exists() is waits


def test_a_reaction_needs_no_turn_and_a_player_lets_go_only_of_their_own_powers(desk, phone):
    desk.next()
    phone.post("do/power/", power=ABSORB)
    desk.do("condition", "Sefa", preset="Grappled")
    assert desk.conditions("Sefa") == [ABSORB, "Grappled"]
    assert phone.post("do/let-go/", power="Grappled").status_code == BAD_INPUT
    phone.post("do/let-go/", power=ABSORB)
    assert desk.conditions("Sefa") == ["Grappled"]


def test_dark_side_points_go_home_with_the_party(desk, phone):
    desk.do("dark-side", "Sefa")
    desk.do("finish")
    (member,) = party.current(desk.encounter.campaign).combatants
    assert (member.sheet.dark_side_points, member.conditions) == (1, ())
    assert "1 Dark Side Point" in words(phone.get())


@pytest.mark.parametrize(("power", "waits"), [("Injure/Kill", True), ("Telekinesis", True), (SABRE, False)])
def test_a_power_that_attacks_waits_for_the_gm_outside_a_round(desk, power, waits):
    campaign = desk.encounter.campaign
    seats.allow_attacks(campaign, PlayerAttacks.AT_ONCE)
    unstarted = replace(desk.fight, round=0, acting=(), acted=())
    use = PowerUse(who=desk.id("Sefa"), power=power_named(power), targets=(desk.id("Thug <b>"),))
    assert seat_policy.applies_at_once(campaign, unstarted, desk["Sefa"], UsePower(use)) is not waits


def test_points_that_stay_in_their_box_count_in_the_odds_of_the_next_power(desk, phone):
    sent = {"power": "Concentration", "was-power": SABRE, "points": "1"}
    assert "and 1 CP against" in words(desk.get("do/power/", "Sefa", **sent))
    assert "and 1 CP against" in words(phone.get(f"do/power/?{urlencode(sent)}"))


def test_the_dialogs_say_what_is_in_the_dice_and_the_number(desk, phone):
    cost = ", 2 actions -1D" if desk.fight.rule_set is CLASSIC else ""
    for dialog in (desk.get("do/power/", "Sefa", power=SABRE), phone.get(f"do/power/?power={SABRE}")):
        assert f"Control 5D{cost}, Moderate 15" in words(dialog)
