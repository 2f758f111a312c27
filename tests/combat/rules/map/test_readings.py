"""Each row of the rulings' table of what the map gives an attack."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import Arc, Cover, Light, RuleSetName, Smoke
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.crews import Leave, SetSpeed
from combat.encounter.commands.places import RemoveMap
from combat.encounter.commands.positions import LineUpSides, TakeOffMap
from combat.rules.attack import Source
from combat.rules.combatant import Side
from combat.rules.engagement import engage, warnings
from combat.rules.map.values import Point
from tests.combat.fights import Game, hero, joining
from tests.combat.maps import at, draw, put, situation, worked_out

KESSA, TROOPER, SPEEDER, WALKER = "Kessa", "Stormtrooper", "Rebel combat snowspeeder", "AT-ST"


@pytest.fixture(params=RuleSetName)
def game(request):
    kessa = hero(KESSA, weapons=["Blaster Pistol", "Dagger"])
    game = Game(kessa, TROOPER, joining(SPEEDER, side=Side.PARTY), WALKER, rule_set=request.param)
    put(game, KESSA, 0, 0)
    put(game, TROOPER, 20, 0)
    return game


def shot(game, **how):
    return situation(game, KESSA, TROOPER, **how)


def moved(game, name, x, y):
    table = game.table
    table.put(replace(game[name], position=replace(game[name].position, last_move=Point(x, y))))
    game.fight = table.freeze()


@pytest.mark.parametrize(
    ("x", "distance", "band"),
    [
        (2.49, 2, Band.POINT_BLANK),
        (2.5, 3, Band.SHORT),
        (10.49, 10, Band.SHORT),
        (10.5, 11, Band.MEDIUM),
        (120.49, 120, Band.LONG),
        (120.5, 121, None),
    ],
)
def test_the_band_is_the_weapons_for_the_whole_distance(game, x, distance, band):
    put(game, TROOPER, x, 0)
    now = shot(game)
    assert (now.distance, now.band, now.range_from) == (distance, band, Source.MAP)


def test_what_is_entered_outranks_the_map_for_one_attack(game):
    draw(game, "Crates", 20, 0, cover="half", smoke="thick", light="poor")
    entered = {"band": Band.LONG, "cover": Cover.NONE, "smoke": Smoke.NONE, "light": Light.GOOD}
    assert {name: getattr(shot(game, **entered), name) for name in entered} == entered
    game.do(Fire(worked_out(game, KESSA, TROOPER, **entered)))
    now = shot(game)
    assert (now.band, now.cover, now.smoke, now.light) == (Band.MEDIUM, Cover.HALF, Smoke.THICK, Light.POOR)
    assert not game.fight.gaps


@pytest.mark.parametrize("whole_map", [False, True])
def test_a_pair_off_the_map_falls_back_on_the_remembered_range(game, whole_map):
    game.do(TakeOffMap(game.ids(TROOPER)))
    game.fire(KESSA, TROOPER, band=Band.LONG)
    put(game, TROOPER, 5, 0)
    assert shot(game).band is Band.SHORT
    game.do(RemoveMap() if whole_map else TakeOffMap(game.ids(KESSA)))
    assert (shot(game).band, shot(game).range_from) == (Band.LONG, Source.FIGHT)


def test_those_aboard_are_where_the_craft_is_and_get_out_there(game):
    put(game, SPEEDER, 20, 100, heading=90)
    put(game, WALKER, 20, 0, heading=0)
    game.board(KESSA, SPEEDER)
    now = situation(game, KESSA, WALKER)
    assert (now.distance, now.arc, now.facing) == (100, Arc.LEFT, Arc.REAR)
    game.do(Leave(game.id(KESSA)))
    assert at(game, KESSA) == (20, 100)


def test_two_on_one_spot_are_front_to_front(game):
    put(game, SPEEDER, 5, 5, heading=90)
    put(game, WALKER, 5, 5, heading=200)
    now = situation(game, SPEEDER, WALKER)
    assert (now.distance, now.arc, now.facing) == (0, Arc.FRONT, Arc.FRONT)


@pytest.mark.parametrize(("heading", "apart"), [(90, 0), (270, 500), (0, 354)])
def test_the_speed_difference_is_that_of_the_velocities(game, heading, apart):
    put(game, SPEEDER, 0, 0, heading=90)
    put(game, WALKER, 50, 0, heading=heading)
    for name in (SPEEDER, WALKER):
        game.do(SetSpeed(game.id(name), 250))
    assert situation(game, SPEEDER, WALKER).speed_difference == apart


def test_a_speed_follows_from_the_last_move(game):
    put(game, SPEEDER, 0, 0)
    assert situation(game, TROOPER, SPEEDER).target_speed is None
    moved(game, SPEEDER, 300, 400)
    moved(game, TROOPER, 6, 8)
    now = situation(game, TROOPER, SPEEDER)
    assert (now.own_speed, now.target_speed, now.speed_difference) == (7, 360, 353)


def test_the_best_cover_counts_but_not_from_within_the_place_or_in_melee(game):
    draw(game, "Crates", 22, 0, cover="half")  # he is on its edge
    draw(game, "Hall", 10, 0, 40, cover="three-quarters")
    game.give(TROOPER, "Prone")
    assert shot(game).cover is Cover.HALF
    assert shot(game, weapon="dagger").cover is Cover.NONE
    put(game, KESSA, 23, 0)
    assert shot(game).cover is Cover.QUARTER


def test_smoke_is_the_thickest_that_the_line_touches(game):
    draw(game, "Leak", 10, 2, smoke="light")
    draw(game, "Fire", 10, -2.01, smoke="very-thick")
    assert shot(game).smoke is Smoke.LIGHT
    game.fight = replace(game.fight, smoke=Smoke.THICK)
    assert shot(game).smoke is Smoke.THICK


def test_light_is_the_darkest_of_the_targets_places_else_the_fights(game):
    game.fight = replace(game.fight, light=Light.DARKNESS)
    draw(game, "Crates", 20, 0, cover="half")
    draw(game, "Porch", 0, 0, light="moonlight")
    assert shot(game).light is Light.DARKNESS
    draw(game, "Lamp", 20, 0, light="good")
    assert shot(game).light is Light.GOOD
    draw(game, "Shade", 20, 0, light="poor")
    assert shot(game).light is Light.POOR


def test_a_solid_place_in_the_line_of_fire_only_warns(game):
    draw(game, "Far wall", 15, 0, solid=True)
    draw(game, "Pillar", 5, 0, solid=True)
    attack = worked_out(game, KESSA, TROOPER)
    assert list(warnings(game.table, engage(game.table, attack))) == ["Pillar is in the line of fire."]
    assert game.do(Fire(attack)).label == "Kessa's shot"


def test_space_units_count_for_guns_and_mean_nothing_to_a_hand_weapon():
    game = Game(
        hero(KESSA, weapons=["Blaster Pistol"]), TROOPER, joining("X-wing", side=Side.PARTY), "TIE Fighter"
    )
    game.do(LineUpSides(12, in_space=True))
    now = situation(game, "X-wing", "TIE Fighter")
    assert (now.distance, now.in_space, now.band) == (12, True, Band.MEDIUM)
    assert (shot(game).distance, shot(game).band) == (None, Band.SHORT)
