"""A hero's chance to be saved, on their player's phone."""

import re

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.order import SetInitiative
from combat.encounter.commands.roster import Hide
from combat.encounter.table import Table
from combat.models.seats import PlayerAttacks
from combat.rules.options import default_attack
from combat.services import fights, history, pending, seats
from tests.combat.campaign_scenario import DACE, ILSA, Evening, find, harm, start
from tests.combat.tracker_client import Desk, words
from tests.combat.views.test_rescue import typed
from tests.combat.views.test_seats import Phone, attack


@pytest.fixture
def evening(gm, stocked):
    return Evening.of(gm)


def seated(evening, name):
    phone = Phone(evening.campaign)
    phone.sit(name)
    return phone


def shot_at_ilsa(encounter, **rolls):
    table = Table.of(history.current(encounter))
    shot = replace(default_attack(table, find(encounter, "Stormtrooper")), target=find(encounter, ILSA).id)
    fights.perform(encounter, Fire(replace(shot, shots=1)), table_dice=typed(hit=20, **rolls))


def hit_in_a_classic_fight(evening, hidden=False):
    encounter = evening.fight(RuleSetName.CLASSIC)
    if hidden:
        fights.perform(encounter, Hide((find(encounter, "Stormtrooper").id,), True))
    shot_at_ilsa(encounter, defence=8, damage=20, resist="3 2 4")
    return encounter


def say(phone, answer, key=None):
    asked = re.search(r'id="rescue-(\d+)"', phone.page())[1]
    return phone.post("rescue/", key, pending=asked, answer=answer)


def test_the_phone_shows_its_own_dice_and_spends_a_point(evening):
    ilsa, encounter = seated(evening, ILSA), hit_in_a_classic_fight(evening)
    assert re.search(r"You are hit: incapacitated You resisted with .* Spend 1 \(5 left\)", words(ilsa.get()))
    assert say(ilsa, "yes").status_code == 204
    assert "Roll your Character Point" in words(ilsa.get())
    assert say(ilsa, "5").status_code == 204
    assert (find(encounter, ILSA).character_points, encounter.pending.count()) == (4, 0)
    assert "spends 1 Character Point: wounded, not incapacitated" in words(ilsa.get())


def test_the_question_gives_away_neither_the_damage_nor_a_hidden_attacker(evening):
    ilsa, dace = seated(evening, ILSA), seated(evening, DACE)
    hit_in_a_classic_fight(evening, hidden=True)
    card = re.search(r'<div id="seat-asks">.*?</section>', ilsa.page(), re.DOTALL)[0]
    assert "You are hit" in card
    assert not re.search(r"Stormtrooper|\b20\b|Damage", card)
    assert "You are hit" not in dace.page()


def test_only_the_hero_answers_and_only_once(evening, gm_client):
    ilsa, dace = seated(evening, ILSA), seated(evening, DACE)
    encounter = hit_in_a_classic_fight(evening)
    asked = pending.for_gm(encounter).pk
    assert dace.post("rescue/", pending=asked, answer="no").status_code == 409
    assert ilsa.post("answer/", pending=asked, answer="no").status_code == 409
    Desk(gm_client, encounter).answer("no", pending=asked)
    late = ilsa.post("rescue/", pending=asked, answer="yes")
    assert (late.status_code, words(late)) == (409, "That hit has been answered already.")
    assert find(encounter, ILSA).character_points == 5
    assert "You are down" in ilsa.page()


def test_a_repeated_tap_spends_one_point_and_a_bad_die_is_asked_for_again(evening):
    ilsa, encounter = seated(evening, ILSA), hit_in_a_classic_fight(evening)
    asked = pending.for_gm(encounter).pk
    assert [ilsa.post("rescue/", "tap", pending=asked, answer="yes").status_code for _ in "12"] == [204, 204]
    assert say(ilsa, "many").status_code == 409
    say(ilsa, "5")
    assert find(encounter, ILSA).character_points == 4


def test_a_players_attack_waits_for_the_friend_whom_it_hits(evening, gm_client):
    encounter = evening.prepared()
    fights.perform(encounter, SetInitiative(find(encounter, ILSA).id, 99))
    start(encounter)
    seats.allow_attacks(evening.campaign, PlayerAttacks.AT_ONCE)
    ilsa, dace = seated(evening, ILSA), seated(evening, DACE)
    harm(encounter, DACE, Desk(gm_client, encounter).points(DACE)["HP"] - 1)
    attack(ilsa, encounter, DACE, own_dice="on", shots="1")
    ilsa.roll("20")
    ilsa.roll("16")
    assert "waiting for a hero" in words(ilsa.get())
    asked = pending.for_gm(encounter).pk
    for route in ("answer/", "rescue/"):
        assert ilsa.post(route, pending=asked, answer="yes").status_code == 409
    armour = Desk(gm_client, encounter).points(DACE)["Armour"]
    too_much = int(re.search(r"It is (\d+) too much. Spend a Character Point", words(dace.get()))[1])
    assert 16 - armour <= too_much <= 16
    say(dace, "no")
    assert "You are down" in dace.page()
    assert "waiting for a hero" not in words(ilsa.get())


def test_the_gm_can_add_a_point_to_a_roll_from_a_phone(evening, gm_client):
    encounter, ilsa = evening.fight(), seated(evening, ILSA)
    ilsa.post("do/check/", skill="dodge")
    assert "Ilsa Marrek's dodge" in words(Desk(gm_client, encounter).get())
