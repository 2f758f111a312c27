"""Players' seats, through their routes."""

import re
from urllib.parse import urlencode

import pytest
from django.test import Client
from msgspec.structs import replace

from catalog import stock
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.hit_point_conversion import max_hp
from catalog.stats.house_rules.classic import Wound
from combat.encounter.commands.fight import Finish, TakeUpdates
from combat.encounter.commands.order import NextTurn, SetInitiative
from combat.encounter.commands.places import RemoveMap
from combat.encounter.commands.roster import Add, Describe, EditSheet, Hide, Recruit, Remove
from combat.encounter.commands.set_wounds import SetWounds
from combat.models import Seat
from combat.models.seats import PlayerAttacks
from combat.services import campaigns, encounters, fights, history, seats
from combat.views import broadcast
from tests.combat.campaign_scenario import DACE, ILSA, SHIP, TARRUK, Evening, find
from tests.combat.fights import house_rules
from tests.combat.tracker_client import words
from tests.html_forms import FormData

PISTOL = "weapon:Heavy Blaster Pistol"


class Phone:
    def __init__(self, campaign):
        self.client, self.campaign, self.path = Client(), campaign, campaign.player_path

    def sit(self, name):
        return self.client.post(f"{self.path}seat/", {"member": self.campaign.members.get(name=name).pk})

    def get(self, path=""):
        return self.client.get(self.path + path)

    def post(self, path, key=None, **data):
        return self.client.post(self.path + path, data, headers={"X-Request-Key": key} if key else {})

    def page(self):
        return self.get().content.decode()

    def roll(self, text):
        waiting = re.search(r'name="pending" value="(\d+)"', self.page())[1]
        return self.post("answer/", pending=waiting, answer=text)


@pytest.fixture
def ambush(gm):
    stock.add_missing()
    return Evening.of(gm).sample()


@pytest.fixture
def no_map(ambush):
    fights.perform(ambush, RemoveMap())


@pytest.fixture
def ilsa(ambush):
    phone = Phone(ambush.campaign)
    phone.sit(ILSA)
    return phone


@pytest.fixture
def at_once(ambush):
    seats.allow_attacks(ambush.campaign, PlayerAttacks.AT_ONCE)


def attack(phone, encounter, target="Stormtrooper 1", **more):
    return phone.post("do/attack/", **{"target": find(encounter, target).id, "weapon": PISTOL, **more})


def shots_fired(encounter, name=ILSA):
    return sum(find(encounter, name).spent.values())


def settle(gm_client, encounter, how):
    data = {"pending": encounter.pending.get().pk, "how": how}
    assert gm_client.post(f"{encounter.get_absolute_url()}request/", data).status_code == 200


def next_turn(encounter):
    fight = history.current(encounter)
    fights.perform(encounter, NextTurn(fight.round, fight.turn))


def test_a_claimed_character_shows_its_sheet_and_its_turn(ambush, ilsa):
    assert "Your turn, Ilsa Marrek" in ilsa.page()
    assert "Blaster 5D+1" in words(ilsa.get())
    next_turn(ambush)
    assert "Your turn" not in ilsa.page()


def test_a_seat_is_taken_once(ambush, ilsa):
    late = Phone(ambush.campaign)
    response = late.sit(ILSA)
    assert response.status_code == 409
    assert "Someone is already playing Ilsa Marrek" in response.content.decode()
    assert "Your sheet" not in late.page()


def test_only_the_partys_own_characters_can_be_claimed(ambush, django_user_model):
    phone = Phone(ambush.campaign)
    assert phone.sit(SHIP).status_code == 409
    elsewhere = campaigns.of(django_user_model.objects.create_user("other"))[0].members.get(name=ILSA)
    assert phone.post("seat/", member=elsewhere.pk).status_code == 409
    assert not Seat.objects.exists()


def test_the_gm_sees_a_claim_and_can_release_it(ambush, ilsa, gm_client):
    url, seat = ambush.get_absolute_url(), Seat.objects.get()
    assert "Release Ilsa Marrek" in gm_client.get(f"{url}share/").content.decode()
    gm_client.post(f"{url}share/seats/", {"seat": seat.pk})
    assert attack(ilsa, ambush).status_code == 403
    assert ilsa.get("stream/?seat").status_code == 403
    audience = f"seat:{seat.pk}"
    assert dict(broadcast.render(f"campaign-{ambush.campaign_id}", [audience])) == {audience: None}


def test_replacing_the_link_frees_every_seat(ambush, ilsa):
    campaigns.replace_link(ambush.campaign)
    assert ilsa.get().status_code == 404
    assert Phone(ambush.campaign).sit(ILSA).status_code == 302


def test_a_player_can_give_up_a_seat(ambush, ilsa):
    ilsa.post("leave/")
    assert not Seat.objects.exists()
    assert "Play my character" in ilsa.page()


def test_between_fights_a_seat_shows_the_sheet_and_cannot_attack(ambush, ilsa):
    encounters.show(ambush.campaign, None)
    assert "39 / 39" in ilsa.page()
    assert attack(ilsa, ambush).content == b"Ilsa Marrek is not in a fight just now."


def test_an_attack_waits_for_approval(ambush, ilsa, gm_client):
    assert attack(ilsa, ambush, band="medium").status_code == 204
    assert shots_fired(ambush) == 0
    assert "Waiting for the GM" in ilsa.page()
    tracker = gm_client.get(ambush.get_absolute_url()).content.decode()
    assert "attacks Stormtrooper 1: Heavy Blaster Pistol, medium range (65% to hit)" in tracker
    settle(gm_client, ambush, "approve")
    assert shots_fired(ambush) == 1
    assert not ambush.pending.exists()


def test_a_declined_attack_spends_nothing_and_the_player_is_told(ambush, ilsa, gm_client):
    attack(ilsa, ambush)
    settle(gm_client, ambush, "cancel")
    assert shots_fired(ambush) == 0
    assert "The GM called that off." in ilsa.page()


def test_a_second_request_replaces_the_first_and_can_be_withdrawn(ambush, ilsa):
    attack(ilsa, ambush)
    attack(ilsa, ambush, "Stormtrooper 2")
    assert ambush.pending.count() == 1
    ilsa.post("withdraw/")
    assert not ambush.pending.exists()


def test_a_player_cannot_approve_their_own_attack(ambush, ilsa):
    attack(ilsa, ambush)
    assert ilsa.post("answer/", pending=ambush.pending.get().pk, answer="20").status_code == 409
    assert shots_fired(ambush) == 0


def test_attacks_can_be_off(ambush, ilsa):
    seats.allow_attacks(ambush.campaign, PlayerAttacks.OFF)
    assert "do/attack/" not in ilsa.page()
    assert attack(ilsa, ambush).status_code == 409
    assert not ambush.pending.exists()


def test_an_attack_at_once_counts_once(ambush, ilsa, at_once):
    for _ in range(2):
        assert attack(ilsa, ambush, key="tap").status_code == 204
    assert (shots_fired(ambush), ambush.pending.count()) == (1, 0)


def test_an_attack_past_the_rate_of_fire_still_waits(ambush, ilsa, at_once):
    attack(ilsa, ambush)
    attack(ilsa, ambush, "Stormtrooper 2")
    assert (shots_fired(ambush), ambush.pending.count()) == (1, 1)


def test_an_attack_out_of_turn_still_waits(ambush, ilsa, at_once):
    next_turn(ambush)
    attack(ilsa, ambush)
    assert (shots_fired(ambush), ambush.pending.count()) == (0, 1)


def test_a_seat_acts_only_for_its_own_character(ambush, ilsa, at_once):
    dace = find(ambush, DACE).id
    attack(ilsa, ambush, attacker=dace, who=dace, modifier="20", damage_modifier="99")
    assert (shots_fired(ambush), shots_fired(ambush, DACE)) == (1, 0)
    assert "modifier" not in history.every_event(ambush)[0].details[0]
    assert attack(ilsa, ambush, weapon="weapon:Bowcaster").status_code == 422


def test_real_dice_are_asked_for_one_at_a_time_without_the_number_needed(ambush, ilsa, at_once):
    attack(ilsa, ambush, own_dice="on")
    assert "Roll to hit" in ilsa.page()
    assert "needs" not in ilsa.page()
    assert ilsa.roll("21").content.decode().startswith("1d20 cannot show")
    assert ilsa.roll("12 99").status_code == 409
    ilsa.roll("12")
    assert "Roll damage" in ilsa.page()
    ilsa.roll("20")
    assert find(ambush, "Stormtrooper 1").harm.lost == 4


def test_a_half_rolled_attack_cannot_be_thrown_away(ambush, ilsa, at_once, gm_client):
    attack(ilsa, ambush, own_dice="on")
    ilsa.post("withdraw/")
    ilsa.post("leave/")
    assert "Finish your roll before you give up the seat." in ilsa.page()
    assert "Finish the roll" in attack(ilsa, ambush).content.decode()
    settle(gm_client, ambush, "rest")
    assert (shots_fired(ambush), ambush.pending.count()) == (1, 0)


def test_a_seat_cannot_roll_anothers_dice(ambush, ilsa, at_once):
    attack(ilsa, ambush, own_dice="on")
    tarruk = Phone(ambush.campaign)
    tarruk.sit(TARRUK)
    assert tarruk.post("answer/", pending=ambush.pending.get().pk, answer="1").status_code == 409
    assert shots_fired(ambush) == 0


@pytest.mark.usefixtures("no_map")
def test_a_grenade_catches_those_whom_the_player_places(ambush, gm_client):
    dace = Phone(ambush.campaign)
    dace.sit(DACE)
    zones = {f"zone-{find(ambush, name).id}": "2" for name in ("Stormtrooper 2", "Scout sniper")}
    attack(dace, ambush, weapon="weapon:Fragmentation Grenade", **zones)
    assert "Stormtrooper 2 within 4 m" in gm_client.get(ambush.get_absolute_url()).text
    assert dace.get("do/attack/?weapon=weapon:Fragmentation Grenade").text.count("Who else is near") == 1
    settle(gm_client, ambush, "approve")
    caught = [event.text[0].text for event in history.every_event(ambush) if "caught" in str(event)]
    assert caught == ["Stormtrooper 1", "Stormtrooper 2"]


def test_a_check_with_the_players_own_dice(ambush, ilsa):
    ilsa.post("do/check/", skill="dodge", own_dice="on")
    ilsa.roll("14")
    assert str(history.every_event(ambush)[-1]) == "Ilsa Marrek rolls dodge: 14"
    assert "You have 5 left" in ilsa.post("do/check/", skill="dodge", points="6").content.decode()


def test_initiative_is_typed_or_rolled_once(ambush, ilsa):
    assert ilsa.post("do/initiative/", count="").status_code == 422
    ilsa.post("do/initiative/", count="9")
    assert find(ambush, ILSA).initiative == 9
    fights.perform(ambush, SetInitiative(find(ambush, ILSA).id, None))
    ilsa.post("do/initiative/", count="")
    assert find(ambush, ILSA).initiative >= 3


def test_reloading(ambush, ilsa, at_once):
    attack(ilsa, ambush)
    assert ilsa.post("do/reload/", weapon=PISTOL).status_code == 204
    assert shots_fired(ambush) == 0


def test_a_hidden_target_is_answered_like_one_that_does_not_exist(ambush, ilsa):
    hidden = attack(ilsa, ambush, "Scout sniper")
    absent = ilsa.post("do/attack/", target="0123456789", weapon=PISTOL)
    assert (hidden.status_code, hidden.content) == (422, absent.content)


def test_secrets_change_nothing_that_a_seat_is_sent(ambush, ilsa):
    audience = f"seat:{Seat.objects.get().pk}"

    def everything():
        pushed = dict(broadcast.render(f"campaign-{ambush.campaign_id}", [audience]))[audience]
        refused = attack(ilsa, ambush, attack_points="junk")
        return pushed, ilsa.get("do/attack/").content, ilsa.get("do/check/").content, refused.content

    before, trooper = everything(), find(ambush, "Stormtrooper 1")
    fights.perform(ambush, Remove((find(ambush, "Scout sniper").id,)))
    fights.perform(ambush, Add((Recruit(stock.spec("Stormtrooper"), 3),), hidden=True, initiative=14))
    fights.perform(
        ambush, EditSheet(trooper.id, replace(trooper.sheet, skills={"dodge": DieCode.of(9)}, hp=90))
    )
    fights.perform(ambush, Describe((trooper.id,), note="A spy"))
    next_turn(ambush)
    assert history.current(ambush).find(history.current(ambush).acting[0]).hidden
    assert everything() == before


def test_a_hidden_hero_still_has_a_turn_on_their_own_phone(ambush, ilsa):
    fights.perform(ambush, Hide((find(ambush, ILSA).id,)))
    assert "Your turn, Ilsa Marrek" in ilsa.page()
    assert ILSA not in Phone(ambush.campaign).page()


def test_between_fights_a_seat_shows_the_wounds_of_a_classic_fight(gm, ilsa):
    brawl = Evening.of(gm).fight(RuleSetName.CLASSIC)
    fights.perform(brawl, SetWounds(find(brawl, ILSA).id, Wound.INCAPACITATED))
    fights.perform(brawl, Finish())
    assert "Incapacitated" in ilsa.page()


def test_between_fights_a_seat_counts_points_by_the_partys_house_rules(gm, ambush, ilsa):
    home, rules = Evening.of(gm).home, house_rules(points={"strength_die": 20})
    fights.perform(home, TakeUpdates({}, rules, None))
    encounters.show(ambush.campaign, None)
    most = max_hp(find(home, ILSA).sheet, rules)
    assert most != 39
    assert f"{most} / {most}" in ilsa.page()


def test_there_is_no_dodge_to_roll_under_the_hit_point_rules(ambush, ilsa):
    assert "do/dodge/" not in ilsa.page()
    assert ilsa.post("do/dodge/", skill="dodge", full="on").status_code == 409


def redrawn(phone, form, **changes):
    """The attack dialog after a change of weapon or target."""
    return FormData(phone.get(f"do/attack/?{urlencode(form.data | changes, doseq=True)}").text)


@pytest.mark.usefixtures("no_map")
def test_another_weapon_keeps_the_chosen_range_and_another_target_does_not(ambush, ilsa):
    form = redrawn(ilsa, FormData(ilsa.get("do/attack/").text), band="long", weapon=PISTOL)
    assert form["band"] == "long"
    assert redrawn(ilsa, form, target=find(ambush, "Stormtrooper 2").id)["band"] == "short"


def test_an_unticked_stun_setting_stays_unticked(ambush, ilsa, at_once):
    attack(ilsa, ambush, stun="on")
    form = FormData(ilsa.get("do/attack/").text)
    assert form.data.pop("stun") == ["on"]
    assert "stun" not in redrawn(ilsa, form, target=find(ambush, "Stormtrooper 2").id).data


def test_with_no_foe_in_sight_the_phone_aims_at_nobody(ambush, ilsa):
    seen = history.current(ambush).combatants
    fights.perform(ambush, Hide(tuple(who.id for who in seen if who.member is None and not who.hidden)))
    form = FormData(ilsa.get("do/attack/").text)
    assert form["target"] == ""
    assert "Choose whom you attack" in ilsa.post("do/attack/", **form.data).text
