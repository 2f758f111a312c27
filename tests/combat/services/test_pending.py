"""What waits for a roll or for approval lasts only while it can still be carried out."""

import pytest

from catalog.stats.enums import Cover
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.fight import Finish, Reopen
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.roster import Describe, Remove
from combat.models.seats import PlayerAttacks
from combat.rules.attack import Attack
from combat.rules.dice import Purpose
from combat.services import fights, history, pending, seats
from combat.services.fights import TableDice
from tests.combat.campaign_scenario import ILSA, Evening, find, harm, undo

TROOPER = "Stormtrooper"
CALLED_OFF = "The GM called that off."


@pytest.fixture
def brawl(gm):
    return Evening.of(gm).fight()


@pytest.fixture
def seat(brawl):
    return seats.claim(brawl.campaign.members.get(name=ILSA))


def shot(brawl, **how):
    return Fire(Attack(attacker=find(brawl, ILSA).id, target=find(brawl, TROOPER).id, **how))


def own_dice():
    return TableDice(asked=frozenset({Purpose.HIT}))


def notice(seat):
    seat.refresh_from_db()
    return seat.notice


@pytest.fixture(params=["the GM's roll", "a player's roll", "approval"])
def waiting(request, brawl, seat):
    if request.param == "the GM's roll":
        fights.perform(brawl, shot(brawl), table_dice=own_dice())
    else:
        pending.submit(brawl, seat, shot(brawl), None, own_dice(), approved=request.param != "approval")
    return brawl.pending.get()


def test_the_finish_calls_it_off_and_reopening_does_not_bring_it_back(brawl, seat, waiting):
    fights.perform(brawl, Finish())
    fights.perform(brawl, Reopen())
    assert not brawl.pending.exists()
    assert notice(seat) == (CALLED_OFF if waiting.seat else "")


@pytest.mark.parametrize("name", [ILSA, TROOPER])
def test_it_goes_with_its_attacker_or_target(brawl, waiting, name):
    fights.perform(brawl, Remove((find(brawl, name).id,)))
    assert not brawl.pending.exists()


def test_it_goes_when_undo_takes_its_target_away(brawl, waiting):
    undo(brawl)
    assert brawl.pending.exists()
    undo(brawl)
    assert not brawl.pending.exists()


def test_the_table_may_go_on_while_it_waits(brawl, seat, waiting):
    harm(brawl, TROOPER, 1)
    fights.perform(brawl, NextTurn(1, history.current(brawl).turn))
    assert (brawl.pending.get(), notice(seat)) == (waiting, "")


def test_the_number_needed_follows_the_fight(brawl):
    def asked():
        return pending.question_of(brawl.pending.last()).label

    fights.perform(brawl, shot(brawl), table_dice=own_dice())
    in_the_open = asked()
    fights.perform(brawl, Describe((find(brawl, TROOPER).id,), cover=Cover.HALF))
    followed = asked()
    fights.perform(brawl, shot(brawl), table_dice=own_dice())
    assert in_the_open != followed == asked()


def test_a_request_that_was_impossible_all_along_is_left_to_the_gm(brawl, seat):
    pending.submit(brawl, seat, shot(brawl, distance=9999), None, TableDice(), approved=False)
    harm(brawl, TROOPER, 1)
    assert brawl.pending.exists()


def test_switching_attacks_off_declines_those_not_yet_allowed(brawl, seat, waiting):
    seats.allow_attacks(brawl.campaign, PlayerAttacks.OFF)
    is_rolling = bool(waiting.question)
    assert (brawl.pending.exists(), notice(seat)) == (is_rolling, "" if is_rolling else CALLED_OFF)


def test_an_attack_made_at_once_replaces_the_one_that_waited(brawl, seat):
    for approved in (False, True):
        pending.submit(brawl, seat, shot(brawl), None, TableDice(), approved)
    assert (sum(find(brawl, ILSA).spent.values()), brawl.pending.count()) == (1, 0)
