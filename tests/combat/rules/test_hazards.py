"""Hazards under both rule sets."""

from random import Random

import pytest

from catalog.stats.enums import RuleSetName, Scale
from catalog.stats.wings import Flight, Leader
from combat.encounter.commands.hazards import RemoveHazard, SetOffHazard, SetUpHazard
from combat.encounter.commands.wing_formation import FormWing
from combat.encounter.state import MOST_HAZARDS
from combat.rules.combatant import Side
from combat.rules.dice import Dice, Purpose, RollNeeded
from combat.rules.hazard import Hazard, HazardKind
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, code, hero, joining, spec

CLASSIC = RuleSetName.CLASSIC
both_rule_sets = pytest.mark.parametrize("rule_set", RuleSetName)


def drums(game, damage="2D", **how):
    game.do(SetUpHazard(Hazard("", "Fuel drums", code(damage), **how)))
    return game.fight.hazards[-1].id


def left(game, name):
    return sum(game.points(name).values())


def test_hit_points_roll_plain_dice_once_and_multiply_them_for_a_craft():
    names = ("Kessa", "Oren", "X-wing", "Blast Door")
    game = Game(hero("Kessa", hp=40), hero("Oren", hp=40), "X-wing", "Blast Door")
    before = [left(game, name) for name in names]
    game.do(SetOffHazard(drums(game, "2D+1"), game.ids(*names)), 6, 1)
    assert [was - left(game, name) for was, name in zip(before, names, strict=True)] == [8, 8, 24, 8]
    assert game.public_log[0] == "Kessa is hit by Fuel drums for 8"


def test_a_hazard_with_a_scale_hits_like_a_gun_of_that_scale():
    game = Game(hero("Kessa", hp=90), "X-wing")
    before = left(game, "X-wing")
    game.do(SetOffHazard(drums(game, scale=Scale.WALKER), game.ids("Kessa", "X-wing")), 2, 1)
    assert (left(game, "Kessa"), left(game, "X-wing")) == (90 - 3 * 2 * 5, before - 3 * 2)


def test_classic_victims_share_the_damage_roll_and_each_resist_it():
    game = Game(hero("Kessa", strength="2D"), hero("Oren", strength="2D"), rule_set=CLASSIC)
    game.do(SetOffHazard(drums(game), game.ids("Kessa", "Oren")), 5, 4, 2, 2, 5, 5)
    assert [game.health(name).word for name in ("Kessa", "Oren")] == ["Wounded", "Unhurt"]


def test_classic_scales_can_put_a_victim_beyond_harm():
    game = Game("Imperial I Star Destroyer", rule_set=CLASSIC)
    game.do(SetOffHazard(drums(game, "9D", scale=Scale.CHARACTER), game.ids("Imperial I Star Destroyer")))
    assert game.log == ["Imperial I Star Destroyer is not harmed by Fuel drums"]


@both_rule_sets
def test_stun_reaches_people_and_spares_machines(rule_set):
    game = Game(hero("Kessa"), "X-wing", rule_set=rule_set)
    kessa, craft = game["Kessa"].harm, game["X-wing"].harm
    game.do(SetOffHazard(drums(game, "20D", kind=HazardKind.STUN), game.ids("Kessa", "X-wing")))
    assert game["Kessa"].harm != kessa
    assert game.health("Kessa").word == "Unconscious"
    assert game["X-wing"].harm == craft


@both_rule_sets
def test_a_wing_resists_on_its_own_table(rule_set):
    game = Game(hero("Kessa"), rule_set=rule_set)
    game.do(FormWing("Onyx", (Flight(spec("TIE/ln"), 48),), Leader(), Side.FOE))
    game.do(SetOffHazard(drums(game, "20D"), game.ids("Onyx")))
    assert game.health("Onyx").word == "Destroyed"


@both_rule_sets
def test_real_dice_are_asked_for_under_the_hazards_name(rule_set):
    game = Game(hero("Kessa"), rule_set=rule_set)
    command = SetOffHazard(drums(game), game.ids("Kessa"))
    with pytest.raises(RollNeeded, match="Fuel drums: damage"):
        game.do(command, dice=Dice(Random(0), asked={Purpose.DAMAGE}))


@both_rule_sets
def test_players_learn_nothing_until_it_hits_someone_they_see(rule_set):
    game = Game(hero("Kessa"), joining("Scout trooper", hidden=True), rule_set=rule_set)
    hazard = drums(game, "20D")
    assert not game.public_log
    game.do(SetOffHazard(hazard, game.ids("Scout trooper")))
    assert game.log
    assert not game.public_log
    assert "Fuel" not in repr(game.view)


def test_changing_and_removing():
    game = Game(hero("Kessa"))
    first, second = drums(game), drums(game)
    game.do(SetUpHazard(Hazard(first, "Steam", code("3D"))))
    assert [hazard.name for hazard in game.fight.hazards] == ["Steam", "Fuel drums"]
    game.do(RemoveHazard(second))
    for stale in (
        RemoveHazard(second),
        SetOffHazard(second, game.ids("Kessa")),
        SetUpHazard(Hazard(second, "Steam", code("3D"))),
    ):
        with pytest.raises(Refusal, match="no longer"):
            game.do(stale)


def test_limits():
    game = Game(hero("Kessa"))
    with pytest.raises(Refusal, match="needs some damage"):
        drums(game, "0D")
    for _ in range(MOST_HAZARDS):
        drums(game)
    with pytest.raises(Refusal, match="Remove one"):
        drums(game)
