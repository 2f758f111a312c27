"""Delays, further turns, surprise and ties."""

import pytest

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.general import Ties
from catalog.stats.wings import Flight
from combat.encounter.commands.conditions import Lasts
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.extra_turns import DelayTurn, DropFurtherTurn, GiveFurtherTurn
from combat.encounter.commands.roster import Hide, Remove
from combat.encounter.commands.surprise import Surprise
from combat.encounter.commands.wing_formation import FormWing, SplitWing
from combat.rules.combatant import Side
from combat.rules.refusal import Refusal
from tests.combat.encounter.test_turns import three, turns
from tests.combat.fights import Game, character, house_rules, joining, spec


def names(game, count):
    return " ".join(f"{number}:{'+'.join(who)}" for number, *who in turns(game, count))


def surprise(game, *who):
    game.do(Surprise(game.ids(*who), stock.spec("Surprised")))


@pytest.mark.parametrize(
    ("until", "order"),
    [("Bo", "1:Bo 1:Ann 1:Cy"), ("Cy", "1:Bo 1:Cy 1:Ann"), (49, "1:Bo 1:Ann 1:Cy"), (3, "1:Bo 1:Cy 1:Ann")],
)
def test_a_player_wants_to_act_later_in_the_round(until, order):
    game = three()
    game.do(
        DelayTurn(game.id("Ann"), **{"count": until} if isinstance(until, int) else {"after": game.id(until)})
    )
    assert names(game, 6) == f"{order} 2:Ann 2:Bo 2:Cy"


def test_a_boss_has_two_turns():
    game = three()
    game.do(GiveFurtherTurn(game.ids("Ann"), 49))
    assert names(game, 8) == "1:Ann 1:Bo 1:Ann 1:Cy 2:Ann 2:Bo 2:Ann 2:Cy"
    game.do(DropFurtherTurn(game.ids("Ann")))
    assert names(game, 4) == "3:Ann 3:Bo 3:Cy 4:Ann"


def test_a_further_turn_whose_count_has_gone_by_waits_for_the_next_round():
    game = three()
    game.next(2)
    game.do(GiveFurtherTurn(game.ids("Bo"), 60))
    assert names(game, 3) == "1:Cy 2:Bo 2:Ann"


def test_a_further_turn_has_its_own_shots():
    game = Game(character("Boss", weapons=["Blaster Rifle"]), character("Bo", hp=500))
    game.do(GiveFurtherTurn(game.ids("Boss"), 1))
    game.fire("Boss", "Bo")
    assert game.warnings("Boss", "Bo")
    assert (game.next(2), game.warnings("Boss", "Bo")) == (["Boss"], "")


def test_a_delay_is_only_to_later_and_only_with_a_turn_left():
    game = three()
    game.next()
    for command, reason in (
        (DelayTurn(game.id("Bo"), count=50), "49 or less"),
        (DelayTurn(game.id("Bo"), game.id("Ann")), "no turn after"),
        (DelayTurn(game.id("Ann"), game.id("Cy")), "no turn left"),
    ):
        with pytest.raises(Refusal, match=reason):
            game.do(command)


def test_a_delay_outlasts_the_one_whom_it_waits_for():
    game = three()
    game.do(DelayTurn(game.id("Ann"), game.id("Cy")))
    game.do(Remove(game.ids("Cy")))
    assert names(game, 3) == "1:Bo 1:Ann 2:Ann"


def test_a_squad_delays_together():
    game = Game(joining(character("Guard"), 2, as_squad=True), character("Bo"))
    game.do(DelayTurn(game.id("Guard 2"), game.id("Bo")))
    assert names(game, 3) == "1:Bo 1:Guard 1+Guard 2 2:Guard 1+Guard 2"


def test_what_lasts_to_the_end_of_a_turn_lasts_through_its_delay():
    game = three()
    game.give("Bo", "Aiming", lasts=Lasts.TURN_END, anchor=game.id("Bo"))
    game.next()
    game.do(DelayTurn(game.id("Bo"), game.id("Cy")))
    assert (game.next(), game.conditions("Bo")) == (["Bo"], ["Aiming"])
    game.next()
    assert game.conditions("Bo") == []


def test_players_do_not_learn_whom_a_delay_waits_for():
    game = three()
    game.do(Hide(game.ids("Cy")))
    game.do(DelayTurn(game.id("Ann"), game.id("Cy")))
    assert (game.log, game.public_log) == (["Ann delays until after Cy"], ["Ann delays"])


def test_the_surprised_lose_round_one_and_defend_at_one_die():
    game = Game(character("Ann", weapons=["Blaster Rifle"]), character("Bo", dodge="5D"), start=False)
    wary = game.preview("Ann", "Bo").to_hit
    surprise(game, "Bo")
    game.next()
    assert game.preview("Ann", "Bo").to_hit == pytest.approx(wary + 8 / 20)
    assert names(game, 3) == "1:Ann 2:Ann 2:Bo"
    assert game.preview("Ann", "Bo").to_hit == wary


def test_the_surprised_cannot_dodge_under_the_classic_rules():
    ann = character("Ann", weapons=["Blaster Rifle"], blaster="4D")
    quick, slow = (
        Game(ann, character("Bo", dodge=dice), rule_set=RuleSetName.CLASSIC) for dice in ("9D", "1D")
    )
    for game in (quick, slow):
        surprise(game, "Bo")
    assert quick.preview("Ann", "Bo").to_hit == slow.preview("Ann", "Bo").to_hit
    with pytest.raises(Refusal, match="Bo cannot defend with dodge"):
        quick.do(Defend(quick.ids("Bo")))


def test_surprising_whoever_has_the_first_turn_passes_it():
    game = three()
    surprise(game, "Ann", "Bo")
    assert names(game, 2) == "1:Cy 2:Ann"


@pytest.mark.parametrize(
    ("ties", "order"),
    [(Ties.PERCEPTION, "Sharp Hero Dull"), (Ties.PARTY, "Hero Sharp Dull"), (Ties.FOES, "Sharp Dull Hero")],
)
def test_ties_go_by_the_house_rule(ties, order):
    game = Game(
        joining(character("Dull", perception="2D"), initiative=10),
        joining(character("Hero", perception="2D"), side=Side.PARTY, initiative=10),
        joining(character("Sharp", perception="4D"), initiative=10),
        rules=house_rules(general={"ties": ties}),
    )
    assert game.order == order.split()


def with_a_wing():
    game = Game(character("Ann"), character("Bo"), start=False)
    game.do(FormWing("Onyx", (Flight(spec("TIE/ln"), 4),), initiative=60))
    game.next()
    return game


def test_ships_that_split_from_a_delaying_wing_wait_with_it():
    game = with_a_wing()
    game.do(DelayTurn(game.id("Onyx"), game.id("Ann")))
    game.do(SplitWing(game.id("Onyx"), (2,), "Jade"))
    assert names(game, 5) == "1:Ann 1:Onyx 1:Jade 1:Bo 2:Onyx"


def test_ships_that_split_from_a_wing_keep_its_further_turn():
    game = with_a_wing()
    game.do(GiveFurtherTurn(game.ids("Onyx"), 5))
    game.do(SplitWing(game.id("Onyx"), (2,), "Jade"))
    assert names(game, 7) == "1:Onyx 1:Jade 1:Ann 1:Bo 1:Onyx 1:Jade 2:Onyx"
