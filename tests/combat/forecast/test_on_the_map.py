"""What the map, points and powers change in a forecast, and what it says of costs and foes."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.positions import LineUpSides
from combat.forecast.results import Results
from combat.forecast.simulation import Simulation
from combat.tactics.settings import Tactics
from tests.combat.fights import Game, character, hero
from tests.combat.maps import draw, put
from tests.combat.powers import jedi

AS_IT_STANDS = Tactics(band=None)
each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)


def forecast(game, fights=150, **tactics):
    simulation, results = Simulation(game.fight, replace(AS_IT_STANDS, **tactics)), Results()
    for number in range(fights):
        results = results.plus(simulation.play(1, number))
    return results


def duel(rule_set, metres=30, weapon="Blaster Rifle", **figures):
    skills = {"dexterity": "4D", "strength": "3D"}
    foe = character("Thug", weapons=["Blaster Rifle"], **skills)
    game = Game(hero("Kessa", weapons=[weapon], **skills | figures), foe, rule_set=rule_set)
    game.do(LineUpSides(10))
    put(game, "Kessa", 0, 0)
    put(game, "Thug", metres, 0)
    return game


@each_rule_set
def test_cover_within_a_move_counts(rule_set):
    game = duel(rule_set)
    in_the_open = forecast(game, 300).won
    draw(game, "Crates", 0, 5, cover="three-quarters")
    assert forecast(game, 300).won > in_the_open + 15


@each_rule_set
def test_a_brawler_has_to_cross_the_ground(rule_set):
    near, far = (forecast(duel(rule_set, metres, "Vibroaxe")) for metres in (2, 90))
    assert near.won > far.won + 20


def test_a_blast_catches_those_who_stand_together():
    def won(apart):
        bomber = hero("Kessa", weapons=["grenade"], grenade="9D", hp=9000)
        game = Game(bomber, *(character(name, hp=2, move=0) for name in "ABC"))
        game.do(LineUpSides(10))
        put(game, "Kessa", 0, 0)
        for name, y in zip("ABC", (0, apart, -apart), strict=True):
            put(game, name, 15, y)
        return forecast(game, 20, most_rounds=1).won

    assert (won(1) > 15, won(13)) == (True, 0)


@each_rule_set
def test_points_are_spent_only_when_asked_for_and_keep_a_hero_up(rule_set):
    game = duel(rule_set, character_points=20)
    without, spending = forecast(game, 300), forecast(game, 300, points=True)
    assert without.costs[game.id("Kessa")].spent == 0
    assert spending.costs[game.id("Kessa")].spent > 0
    assert spending.won > without.won


def test_lightsabre_combat_is_raised_only_when_asked_for():
    game = Game(jedi(control="7D", sense="7D"), "4 Stormtrooper", rule_set=RuleSetName.CLASSIC)
    assert forecast(game, powers=True).won > forecast(game).won + 15


def test_the_harm_that_foes_deal_is_what_the_party_loses():
    clerk = character("Clerk", weapons=["Hold-Out Blaster"])
    game = Game(hero("Kessa", weapons=["Blaster Rifle"], hp=900), "2 Stormtrooper", clerk)
    results = forecast(game, 30)
    assert sum(results.dealt.values()) == results.costs[game.id("Kessa")].lost
    assert max(results.dealt, key=results.dealt.get) == "Stormtrooper"
