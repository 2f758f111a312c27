"""A seated player's attacks and dodges under the classic rules."""

import re

import pytest

from catalog import stock
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.crews import Board
from combat.encounter.commands.fight import TakeUpdates
from combat.encounter.commands.order import SetInitiative
from combat.models.seats import PlayerAttacks
from combat.rules.attack import Attack
from combat.rules.combatant import Role
from combat.services import encounters, fights, seats
from tests.combat.campaign_scenario import ILSA, Evening, find, start
from tests.combat.fights import house_rules, joining
from tests.combat.views.test_seats import PISTOL, Phone, attack, settle, shots_fired

X_WING = stock.spec("X-wing").name


@pytest.fixture
def table(gm):
    """Ilsa's turn, with players' attacks applied at once."""
    stock.add_missing()
    evening = Evening.of(gm)
    encounter = evening.prepared(RuleSetName.CLASSIC)
    fights.perform(encounter, SetInitiative(find(encounter, ILSA).id, 99))
    fights.perform(encounter, joining("AT-AT"))
    start(encounter)
    encounters.show(evening.campaign, encounter)
    seats.allow_attacks(evening.campaign, PlayerAttacks.AT_ONCE)
    phone = Phone(evening.campaign)
    phone.sit(ILSA)
    return phone, encounter


def shoot(table, **how):
    """Whether it was rolled without waiting for the GM. The walker will outlast any number of shots."""
    phone, encounter = table
    assert attack(phone, encounter, "AT-AT", **how).status_code == 204
    return not encounter.pending.exists()


def test_the_form_offers_actions_and_says_that_one_shot_is_usual(table):
    form = table[0].get(f"do/attack/?weapon={PISTOL}").content.decode()
    assert 'placeholder="1"' in re.search(r'<input[^>]*name="shots"[^>]*>', form)[0]
    assert 'name="actions"' in form
    assert 'name="damage_points"' in form


def test_declared_actions_are_the_players_to_take(table):
    assert shoot(table, actions=3, shots=2)
    assert (shots_fired(table[1]), find(table[1], ILSA).activity.declared) == (2, 3)


@pytest.mark.parametrize(
    ("how", "warning"),
    [
        ({"attack_points": 3}, "At most 2 Character Points go on an attack."),
        ({"damage_points": 3}, "At most 2 Character Points go on damage."),
        ({"shots": 2, "actions": 1}, "This makes 2 actions this round, not 1."),
    ],
)
def test_what_the_rules_do_not_give_waits_for_the_gm(table, gm_client, how, warning):
    assert not shoot(table, **how)
    assert warning in gm_client.get(table[1].get_absolute_url()).content.decode()
    assert shots_fired(table[1]) == 0


def test_an_undeclared_second_attack_waits_for_the_gm(table, gm_client):
    assert shoot(table)
    assert not shoot(table, actions=2)
    assert "did not declare 2 actions" in gm_client.get(table[1].get_absolute_url()).content.decode()


def dodge(table, **how):
    """Whether it was rolled without waiting for the GM."""
    phone, encounter = table
    assert phone.post("do/dodge/", **{"skill": "dodge", **how}).status_code == 204
    return not encounter.pending.exists()


def dodges(table, name=ILSA):
    return find(table[1], name).activity.dodges


def gm_sees(table, gm_client):
    return gm_client.get(table[1].get_absolute_url()).content.decode()


@pytest.fixture
def declared(table):
    fights.perform(table[1], TakeUpdates({}, house_rules(classic={"declared_dodges": True}), None))


def test_a_full_dodge_is_the_players_to_declare_with_their_own_dice(table):
    phone = table[0]
    assert "do/dodge/" in phone.page()
    dodge(table, full="on", own_dice="on")
    assert phone.roll("13").status_code == 204
    assert (dodges(table)["dodge"].full, dodges(table)["dodge"].roll.total) == (True, 13)
    assert "makes a full dodge: 13" in phone.page()


def test_a_full_dodge_cannot_be_rolled_again_or_followed_by_a_shot(table, gm_client):
    assert dodge(table, full="on")
    assert not dodge(table, full="on")
    assert "full dodge takes the whole round" in gm_sees(table, gm_client)
    assert not shoot(table)


def test_a_full_dodge_after_a_shot_waits_for_the_gm(table, gm_client):
    assert shoot(table)
    assert not dodge(table, full="on")
    assert "has already acted" in gm_sees(table, gm_client)


def test_a_free_dodge_waits_for_the_gm_who_can_approve_it(table, gm_client):
    assert not dodge(table, points=2)
    assert "rolls dodge, 2 Character Points" in gm_sees(table, gm_client)
    settle(gm_client, table[1], "approve")
    assert (dodges(table)["dodge"].full, find(table[1], ILSA).character_points_spent) == (False, 2)


def test_the_dodge_rolled_against_someone_hidden_does_not_show(table):
    phone, encounter = table
    before = phone.get("do/dodge/").content
    fights.perform(encounter, joining("Scout trooper", hidden=True))
    shot = Attack(
        attacker=find(encounter, "Scout trooper").id, target=find(encounter, ILSA).id, modifier=-100
    )
    fights.perform(encounter, Fire(shot), table_dice=fights.TableDice(seed="a miss"))
    assert "dodge" in dodges(table)
    assert phone.get("do/dodge/").content == before
    assert dodge(table, full="on")


def test_a_declared_dodge_is_an_action_and_is_rolled_once(table, declared, gm_client):
    assert dodge(table, actions=2)
    assert (find(table[1], ILSA).activity.actions, find(table[1], ILSA).activity.declared) == (1, 2)
    assert not dodge(table)
    assert "It replaces this round" in gm_sees(table, gm_client)
    assert not dodge(table, skill="melee parry", actions=1)
    assert "This makes 2 actions this round, not 1." in gm_sees(table, gm_client)


def test_the_pilot_of_a_closed_craft_dodges_with_it(table):
    phone, encounter = table
    fights.perform(encounter, joining("X-wing"))
    fights.perform(encounter, Board((find(encounter, ILSA).id,), find(encounter, X_WING).id, Role.PILOT))
    assert phone.post("do/dodge/", skill="dodge").status_code == 422
    assert dodge(table, skill="piloting", full="on")
    assert dodges(table, X_WING)["piloting"].full


def test_a_dodge_spends_no_points_that_the_character_lacks(table):
    reply = table[0].post("do/dodge/", skill="dodge", full="on", points="6")
    assert (reply.status_code, dodges(table)) == (422, {})
    assert "You have 5 left" in reply.content.decode()
