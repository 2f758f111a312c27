"""Whose turn it is."""

import pytest

from combat.encounter.commands.conditions import Lasts
from combat.encounter.commands.crews import Leave
from combat.encounter.commands.fight import Finish, Reopen, StartCountdown
from combat.encounter.commands.order import FormSquad, LeaveSquad, Move, NextTurn, PassTime, SetInitiative
from combat.encounter.commands.roster import Remove
from combat.rules.combatant import Role, Side
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, hero, house_rules, joining


def three(**how):
    """At counts 50, 49 and 48."""
    return Game(*map(character, ("Ann", "Bo", "Cy")), **how)


def turns(game, count):
    """This turn and those that follow, as (round, who)."""
    seen = []
    for _ in range(count):
        seen.append((game.fight.round, *game.acting))
        game.next()
    return seen


def remove(game, name):
    game.do(Remove(game.ids(name)))


def drop(game, name):
    game.hurt(name, 99)


def surrender(game, name):
    game.give(name, "Surrendered")


def kept_by(leave, *turn):
    """Removing the acting combatant passes the turn. Anyone else keeps it until Next."""
    return [] if leave is remove else [turn]


leaving = pytest.mark.parametrize("leave", [remove, drop, surrender])


@leaving
def test_the_active_combatant_is_removed_or_goes_down(leave):
    game = three()
    game.next()
    leave(game, "Bo")
    expected = [*kept_by(leave, 1, "Bo"), (1, "Cy"), (2, "Ann"), (2, "Cy")]
    assert turns(game, len(expected)) == expected


@leaving
def test_the_last_in_the_order_is_removed_or_goes_down_on_its_turn(leave):
    game = three()
    game.next(2)
    leave(game, "Cy")
    expected = [*kept_by(leave, 1, "Cy"), (2, "Ann"), (2, "Bo"), (3, "Ann")]
    assert turns(game, len(expected)) == expected


@leaving
def test_the_only_combatant_is_removed_or_goes_down(leave):
    game = Game(character("Ann"))
    leave(game, "Ann")
    assert (game.acting, game.fight.round) == ([] if leave is remove else ["Ann"], 1)
    game.do(joining(character("Bo")))
    expected = [*kept_by(leave, 1, "Ann"), (1, "Bo"), (2, "Bo")]
    assert turns(game, len(expected)) == expected


def test_someone_who_has_already_acted_on_a_tied_count_is_removed():
    game = Game(*(joining(character(name), initiative=9) for name in ("Ann", "Bo", "Cy")))
    game.next()
    remove(game, "Ann")
    assert turns(game, 3) == [(1, "Bo"), (1, "Cy"), (2, "Bo")]


@pytest.mark.parametrize(
    ("edited", "count", "next_round"),
    [("Ann", 1, ["Bo", "Cy", "Ann"]), ("Bo", 1, ["Ann", "Cy", "Bo"]), ("Cy", 99, ["Cy", "Ann", "Bo"])],
)
def test_initiative_is_edited_in_mid_round(edited, count, next_round):
    game = three()
    game.next()
    game.give("Bo", "Aiming", lasts=Lasts.TURN_START)
    game.do(SetInitiative(game.id(edited), count))
    assert game.conditions("Bo") == ["Aiming"]
    assert turns(game, 5) == [(1, "Bo"), (1, "Cy"), *((2, name) for name in next_round)]


@pytest.mark.parametrize(
    ("count", "then"), [(99, [(2, "Di"), (2, "Ann")]), (1, [(1, "Di"), (2, "Ann")])], ids=["above", "below"]
)
def test_someone_joins_in_mid_round(count, then):
    game = three()
    game.next()
    game.give("Bo", "Aiming", lasts=Lasts.TURN_START)
    game.do(joining(character("Di"), initiative=count))
    assert game.conditions("Bo") == ["Aiming"]
    assert turns(game, 4) == [(1, "Bo"), (1, "Cy"), *then]


def test_someone_healed_before_their_count_acts_and_after_it_waits():
    game = three()
    for wait, expected in ((0, [(1, "Ann"), (1, "Bo"), (1, "Cy")]), (1, [(2, "Cy"), (3, "Ann"), (3, "Bo")])):
        drop(game, "Bo")
        game.next(wait)
        game.hurt("Bo", 5, change=Change.HEAL)
        assert turns(game, 3) == expected


def test_a_stale_next_is_refused():
    game = three()
    pressed = NextTurn(game.fight.round, game.fight.turn)
    game.do(pressed)
    with pytest.raises(Refusal, match="already moved on"):
        game.do(pressed)


def test_ties_go_to_perception_then_the_party_then_the_order_of_joining():
    game = Game(
        joining(character("First"), initiative=9),
        joining(character("Second"), initiative=9),
        joining(character("Player"), initiative=9, side=Side.PARTY),
        joining(character("Keen", perception="2D+1"), initiative=9),
    )
    assert game.order == ["Keen", "Player", "First", "Second"]


def test_identical_npcs_added_together_share_one_roll_and_a_door_makes_none():
    game = Game()
    for entry in ("3 Stormtrooper", "Blast Door", character("Ann", perception="3D")):
        game.do(joining(entry))
    game.do(NextTurn(0, 0), 4, 4, 4, 2, 3)
    assert [who.initiative for who in game.fight.combatants] == [12, 5, 5, 5, None]


def test_by_house_rule_initiative_is_rolled_again_every_round():
    game = three(rules=house_rules(general={"initiative_every_round": True}))
    game.next(2)
    game.do(NextTurn(1, game.fight.turn), 1, 2, 2, 2, 3, 3)
    assert turns(game, 3) == [(2, "Cy"), (2, "Bo"), (2, "Ann")]


def test_moving_below_something_with_no_count_does_not_roll_again():
    game = three()
    game.do(joining("Blast Door"))
    game.do(Move(game.id("Ann"), game.id("Blast Door")))
    game.next(3)
    assert (game.order[-1], game["Ann"].initiative) == ("Ann", 50)


def test_a_craft_acts_on_its_pilots_turn_and_a_gunner_on_their_own():
    game = Game(character("Ann"), "YT-1300 (stock)", character("Bo"))
    game.board("Ann", "YT-1300 (stock)")
    game.board("Bo", "YT-1300 (stock)", Role.GUNNER)
    assert turns(game, 2) == [(1, "Ann"), (1, "Bo")]
    game.do(Leave(game.id("Ann")))
    assert game.next() == ["YT-1300 (stock)"]


def test_a_squad_takes_one_turn_which_goes_on_while_any_of_it_stands():
    game = three()
    game.do(FormSquad(game.ids("Ann", "Cy")))
    assert game.acting == ["Ann", "Cy"]
    drop(game, "Ann")
    assert turns(game, 3) == [(1, "Cy"), (1, "Bo"), (2, "Cy")]


def test_leaving_a_squad_on_its_turn_gives_no_second_turn_and_players_see_the_same():
    game = three()
    game.do(FormSquad(game.ids("Ann", "Bo")))
    game.do(LeaveSquad(game.ids("Bo")))
    assert [[row.name for row in rows] for rows in (game.view.acting, game.view.up_next)] == [
        ["Ann", "Bo"],
        ["Cy"],
    ]
    assert turns(game, 3) == [(1, "Ann", "Bo"), (1, "Cy"), (2, "Ann")]


def test_a_shot_before_the_first_round_does_not_count_against_it():
    game = Game("X-wing", "TIE/ln", start=False)
    game.fire("X-wing", "TIE/ln", 1, 1, 1, 1)
    game.next()
    assert game.warnings("X-wing", "TIE/ln", shots=4) == ""


def test_a_minute_is_12_rounds():
    game = three()
    game.next()
    game.do(PassTime(2))
    assert (game.fight.round, game.fight.clock, game.acting) == (25, "2:00", ["Ann"])


def test_a_countdown_is_due_after_its_rounds_and_then_goes():
    game = three()
    game.do(StartCountdown("Jump", 2))
    game.next(6)
    assert (game.view.countdowns, game.public_log) == ((("Jump", 0),), ["Jump: now!"])
    game.next(3)
    assert game.view.countdowns == ()


def test_a_finished_fight_waits_where_it_was():
    game = three()
    game.next()
    game.do(Finish())
    with pytest.raises(Refusal, match="Reopen"):
        game.next()
    game.do(Reopen())
    assert game.acting == ["Bo"]


@pytest.mark.parametrize("fate", ["falls", "surrenders"])
def test_whoever_drops_out_on_their_own_turn_keeps_it_until_next(fate):
    game = Game(hero("Kessa"), hero("Oren"), "Thug")
    if fate == "falls":
        game.hurt("Kessa", 99)
    else:
        game.give("Kessa", "Surrendered")
    assert (game.acting, [row.name for row in game.view.acting]) == (["Kessa"], ["Kessa"])
    assert [game.next(), game.next(), game.next()] == [["Oren"], ["Thug"], ["Oren"]]
