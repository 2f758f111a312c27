from itertools import product
from random import Random

import pytest

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules import HouseRules
from combat.encounter.commands.opposed_checks import OpposedCheck
from combat.rules.check_odds import opposed_chance
from combat.rules.dice import Dice, Purpose, RollNeeded
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, code, hero, joining


def sneaking(game, *guards, **how):
    return OpposedCheck(game.ids("Kessa"), "sneak", game.ids(*guards), "search", **how)


@pytest.mark.parametrize("rule_set", RuleSetName)
@pytest.mark.parametrize(("wild", "verdict"), [(5, "9 against 9: success"), (4, "8 against 9: failure")])
def test_the_best_opposing_roll_is_the_number_to_meet(rule_set, wild, verdict):
    game = Game(hero("Kessa"), "2 Stormtrooper", rule_set=rule_set)
    game.do(sneaking(game, "Stormtrooper 1", "Stormtrooper 2"), 2, 3, 4, 5, 4, wild)
    assert game.log[-1] == f"Kessa rolls sneak: {verdict}"


@pytest.mark.parametrize("hidden", [False, True])
def test_players_learn_the_result_and_nothing_of_the_foes_roll(hidden):
    game = Game(hero("Kessa"), joining("Stormtrooper", hidden=hidden))
    game.do(sneaking(game, "Stormtrooper"), 5, 2, 4, 4)
    assert game.public_log == ["Kessa rolls sneak: 8: success"]


def test_a_secret_one_tells_players_nothing():
    game = Game(hero("Kessa"), "Stormtrooper")
    game.do(sneaking(game, "Stormtrooper", secret=True))
    assert game.public_log == []


def test_character_points_buy_dice_for_those_who_try():
    game = Game(hero("Kessa", character_points=3), "Stormtrooper")
    game.do(sneaking(game, "Stormtrooper", points=1), 5, 5, 2, 3, 5)
    assert game.log[-1].endswith("10 against 10: success")
    assert game["Kessa"].character_points == 2


def test_real_dice_are_asked_for_by_name():
    game = Game(hero("Kessa"), "Stormtrooper")
    with pytest.raises(RollNeeded, match="Kessa: sneak"):
        game.do(sneaking(game, "Stormtrooper"), dice=Dice(Random(1), {Purpose.CHECK: ["7"]}, {Purpose.CHECK}))


def test_nobody_opposes_themselves():
    game = Game(hero("Kessa"), "Stormtrooper")
    with pytest.raises(Refusal, match="Kessa cannot be on both sides"):
        game.do(sneaking(game, "Kessa"))


def test_the_chance_is_that_of_counting_every_throw():
    two, one = Pool(code("2D"), wild=False), Pool(code("1D+2"), wild=False)
    throws = list(product(range(1, 7), repeat=5))
    wins = sum(a + b >= max(c + d, e + 2) for a, b, c, d, e in throws)
    assert opposed_chance(two, [two, one], HouseRules()) == pytest.approx(wins / len(throws))


def test_players_do_not_learn_that_they_have_opposed_someone_hidden():
    game = Game(hero("Kessa"), joining("Stormtrooper", hidden=True), "Thug")
    game.do(OpposedCheck(game.ids("Stormtrooper"), "sneak", game.ids("Kessa"), "search"))
    assert game.public_log == []
    game.do(OpposedCheck(game.ids("Stormtrooper", "Thug"), "sneak", game.ids("Kessa"), "search"))
    assert game.public_log[0].startswith("Kessa opposes with search")
