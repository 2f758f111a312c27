"""A player ends their own turn, and learns nothing of hidden turns by it."""

from itertools import combinations

import pytest

from combat.encounter.commands.end_turn import EndTurn
from combat.encounter.commands.extra_turns import GiveFurtherTurn
from combat.encounter.commands.order import FormSquad
from combat.encounter.commands.roster import Hide
from combat.encounter.visibility.seat import seat_view
from combat.rules.combatant import Side
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, joining

HEROES = {"Kessa": 40, "Dace": 30, "Oren": 20}


def party(*lurking_at):
    heroes = (joining(character(name), side=Side.PARTY, initiative=at) for name, at in HEROES.items())
    lurkers = (joining(character(f"Lurker at {at}"), hidden=True, initiative=at) for at in lurking_at)
    return Game(*heroes, *lurkers)


def card(game, name):
    return seat_view(game.fight, game.view, game[name])


def ending(game, name):
    return EndTurn(game.id(name), card(game, name).turn)


def seen(game):
    return game.view, [card(game, name) for name in HEROES], game.public_log


def test_it_passes_the_turn_once_and_only_on_ones_own_turn():
    game = party()
    tap = ending(game, "Kessa")
    with pytest.raises(Refusal, match="moved on"):
        game.do(EndTurn(game.id("Dace"), tap.turn))
    game.do(tap)
    with pytest.raises(Refusal, match="moved on"):
        game.do(tap)
    assert game.acting == ["Dace"]
    game.next(2)
    with pytest.raises(Refusal, match="moved on"):
        game.do(tap)


def test_a_second_tap_does_not_end_a_further_turn_that_follows_at_once():
    game = party()
    game.do(GiveFurtherTurn(game.ids("Kessa"), 35))
    game.do(tap := ending(game, "Kessa"))
    with pytest.raises(Refusal, match="moved on"):
        game.do(tap)
    game.do(ending(game, "Kessa"))
    assert game.acting == ["Dace"]


def test_the_last_turn_in_view_waits_for_the_gm():
    game = party()
    game.next(2)
    game.do(tap := ending(game, "Oren"))
    assert (game.acting, game.log) == (["Oren"], ["Oren ends their turn, and waits for Next"])
    assert (card(game, "Oren").my_turn, card(game, "Oren").has_ended_turn) == (False, True)
    with pytest.raises(Refusal, match="already ended"):
        game.do(tap)
    game.next(3)
    assert card(game, "Oren").my_turn


def test_a_squads_turn_ends_when_all_have_ended_it():
    game = party()
    game.do(FormSquad(game.ids("Kessa", "Dace")))
    game.do(ending(game, "Kessa"))
    assert game.acting == ["Kessa", "Dace"]
    game.do(ending(game, "Dace"))
    assert game.acting == ["Oren"]


def test_a_hidden_hero_ends_their_turn_unseen():
    game = party()
    game.do(Hide(game.ids("Dace")))
    game.next()
    game.do(ending(game, "Dace"))
    assert (game.acting, game.public_log) == (["Oren"], [])


@pytest.mark.parametrize(
    "places", [at for count in (1, 2, 4) for at in combinations((45, 35, 25, 15), count)]
)
def test_players_see_the_same_wherever_lurkers_stand_and_no_lurker_loses_a_turn(places):
    plain, secret, taken = party(), party(*places), []
    for name in HEROES:
        taken += secret.acting
        for game in (plain, secret):
            game.do(ending(game, name))
        assert seen(secret) == seen(plain)
    while secret.fight.round == 1:
        assert seen(secret) == seen(plain)
        taken += secret.acting
        secret.next()
    assert {f"Lurker at {at}" for at in places} <= set(taken)
    assert not (set(taken[taken.index(f"Lurker at {places[0]}") :]) & {"Kessa", "Dace"})


def test_a_turn_that_the_gm_has_passed_to_someone_hidden_stays_theirs():
    plain, secret = party(), party(35)
    secret.next()
    for game in (plain, secret):
        game.do(ending(game, "Kessa"))
    assert (secret.acting, seen(secret)) == (["Lurker at 35"], seen(plain))
    assert secret.next() == ["Dace"]
