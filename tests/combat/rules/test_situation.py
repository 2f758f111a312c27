"""The fight is the one home of each pair's range and arcs: for a shot, a volley, a chase and the forecast."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import Arc, Cover, RuleSetName
from catalog.stats.house_rules.classic import Damage, Fault
from catalog.stats.ranges import Band
from combat.encounter import storage
from combat.encounter.commands.attacks import LineUp, Volley
from combat.encounter.commands.chases import Chase
from combat.encounter.commands.crews import Leave, SetSpeed
from combat.encounter.commands.order import LeaveSquad
from combat.encounter.commands.roster import Describe, Remove
from combat.encounter.commands.set_wounds import SetDamage
from combat.encounter.commands.wing_formation import DetachShip
from combat.forecast.simulation import Simulation
from combat.rules import options
from combat.rules.attack import Source
from combat.rules.combatant import Side
from combat.rules.engagement import declare
from combat.rules.harm import Breakdown
from combat.rules.refusal import Refusal
from combat.tactics.settings import Tactics
from tests.combat.classic_fights import Classic, typed
from tests.combat.fights import Game, hero, joining, spec

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)
WORK_IT_OUT = {"band": None, "arc": None, "facing": None}
TROOPERS = [f"Stormtrooper {number}" for number in (1, 2, 3)]
HEROES = ["Kessa", "Oren", "Ysa"]
SPEEDER, BIKE = "Rebel combat snowspeeder", "Aratech 74-Z speeder bike"


def seen(game, attacker, target, **how):
    return declare(game.table, game.attack(attacker, target, **WORK_IT_OUT | how)).situation


def line_up(game, attacker, target, as_squad=None, **how):
    game.do(LineUp(game.attack(attacker, target, **WORK_IT_OUT | how), as_squad))


def dogfight(**how):
    game = Game(hero("Kessa"), joining("X-wing", side=Side.PARTY), "TIE/ln", **how)
    game.board("Kessa", "X-wing")
    return game


def chase(game, away, after):
    return game.do(Chase(game.id("Kessa"), game.id("TIE/ln")), dice=typed(check=[away, after]))


def test_a_shot_leaves_its_range_to_both_sides_and_its_arcs_to_its_own():
    game = dogfight()
    assert seen(game, "Kessa", "TIE/ln").range_from is Source.USUAL
    game.fire("Kessa", "TIE/ln", 1, band=Band.LONG, facing=Arc.REAR, shots=1)
    there, back = seen(game, "X-wing", "TIE/ln"), seen(game, "TIE/ln", "X-wing")
    assert (there.band, there.facing, there.range_from) == (Band.LONG, Arc.REAR, Source.FIGHT)
    assert (back.band, back.facing) == (Band.LONG, Arc.LEFT)
    game.do(Remove(game.ids("TIE/ln")))
    assert (game.fight.gaps, game.fight.bearings) == ({}, {})


def test_a_distance_gives_each_weapon_its_own_band_and_outlasts_a_blow():
    game = Game(hero("Kessa", weapons=["Blaster Rifle", "Blaster Pistol"]), "Thug")
    line_up(game, "Kessa", "Thug", distance=25)
    game.fire("Kessa", "Thug", 1, weapon="Fists")
    bands = [seen(game, "Kessa", "Thug", weapon=weapon).band for weapon in ("Rifle", "Pistol")]
    assert bands == [Band.SHORT, Band.MEDIUM]


def test_a_stored_attack_that_names_no_range_is_still_at_short_range():
    game = dogfight()
    chase(game, 40, 10)
    plain = {"type": "Fire", "attack": {"attacker": game.id("Kessa"), "target": game.id("TIE/ln")}}
    assert declare(game.table, storage.unpack_command(storage.pack(plain)).attack).band is Band.SHORT


@each_rule_set
def test_a_shot_after_a_chase_keeps_its_range(rule_set):
    game = dogfight(rule_set=rule_set)
    chase(game, 40, 10)
    game.fire("Kessa", "TIE/ln", modifier=-50, **WORK_IT_OUT)
    assert {seen(game, "Kessa", "TIE/ln").band, seen(game, "TIE/ln", "X-wing").band} == {Band.MEDIUM}


@pytest.mark.parametrize(
    ("distance", "rolls", "band", "left"),
    [
        (10, (40, 10), Band.LONG, None),
        (10, (10, 40), Band.SHORT, None),
        (10, (20, 20), Band.MEDIUM, 10),
        (90, (10, 40), Band.LONG, None),
        (90, (40, 10), None, 90),
    ],
)
def test_a_chase_starts_from_a_typed_distance(distance, rolls, band, left):
    game = dogfight()
    line_up(game, "Kessa", "TIE/ln", distance=distance, in_space=True)
    chase(game, *rolls)
    now = seen(game, "Kessa", "TIE/ln")
    assert (now.band, now.distance) == (band, left)


@pytest.mark.parametrize(("dead", "band"), [("X-wing", Band.POINT_BLANK), ("TIE/ln", Band.MEDIUM)])
def test_a_ship_that_is_dead_in_space_loses_a_chase(dead, band):
    game = dogfight(rule_set=RuleSetName.CLASSIC)
    game.do(SetDamage(game.id(dead), Damage.SEVERE, (Breakdown(Fault.DEAD_IN_SPACE),)))
    step = game.do(Chase(game.id("Kessa"), game.id("TIE/ln")), dice=typed())
    assert (seen(game, "Kessa", "TIE/ln").band, step.events[0].dice) == (
        band,
        f"No roll: {game[dead].name} cannot move",
    )


def test_two_who_cannot_move_have_no_chase():
    game = dogfight()
    for craft in ("X-wing", "TIE/ln"):
        game.do(SetSpeed(game.id(craft), None, parked=True))
    with pytest.raises(Refusal, match="Neither"):
        chase(game, 10, 10)


def squad_against_heroes(weapon="Blaster Rifle", **how):
    trooper = replace(spec("Stormtrooper"), weapons=(spec(weapon),), force_points=1, character_points=5)
    return Game(
        joining(trooper, 3, as_squad=True), *(hero(name, hp=500, strength="30D") for name in HEROES), **how
    )


def volley(game, targets, **how):
    attack = game.attack(TROOPERS[0], targets[0], **WORK_IT_OUT | how)
    return game.do(Volley(attack, game.ids(*TROOPERS), game.ids(*targets)))


@each_rule_set
def test_spread_fire_is_at_each_targets_own_range(rule_set):
    game = squad_against_heroes(rule_set=rule_set)
    line_up(game, TROOPERS[0], "Oren", as_squad=True, band=Band.LONG)
    step = volley(game, ["Kessa", "Oren"])
    assert ["long" in event.details[0] for event in step.events] == [False, True, False]


def test_a_squad_stays_together_until_one_of_them_is_given_a_range():
    game = squad_against_heroes()
    line_up(game, TROOPERS[0], "Kessa", band=Band.LONG)
    line_up(game, TROOPERS[2], "Kessa", as_squad=False, band=Band.MEDIUM)
    assert [seen(game, name, "Kessa").band for name in TROOPERS] == [Band.LONG, Band.LONG, Band.MEDIUM]
    line_up(game, TROOPERS[1], "Kessa", as_squad=True, band=Band.POINT_BLANK)
    assert {seen(game, name, "Kessa").band for name in TROOPERS} == {Band.POINT_BLANK}


@each_rule_set
def test_grenades_that_are_spread_catch_one_hero_each(rule_set):
    game = squad_against_heroes("grenade", rule_set=rule_set)
    volley(game, HEROES, caught={"Kessa": 1}, modifier=50)
    assert [line.split()[0] for line in game.log if "blast" in line] == HEROES


@each_rule_set
def test_only_the_leader_of_a_volley_spends_points(rule_set):
    game = squad_against_heroes(rule_set=rule_set)
    volley(game, ["Kessa"], force_point=True, attack_points=1)
    left = [
        (game[name].force_points, game[name].character_points, game[name].activity.force_point)
        for name in TROOPERS
    ]
    assert left == [(0, 4, True), (1, 5, False), (1, 5, False)]


@each_rule_set
def test_lying_prone_is_cover_from_a_shot_but_not_from_a_blow(rule_set):
    game = Game(hero("Kessa", weapons=["Blaster Pistol", "Dagger"]), "Thug", rule_set=rule_set)
    game.give("Thug", "Prone")
    quarter = [
        "quarter cover" in " ".join(game.preview("Kessa", "Thug", weapon=arm).working)
        for arm in ("Pistol", "Dagger", "thrown")
    ]
    assert quarter == [True, False, True]
    game.do(Describe(game.ids("Thug"), cover=Cover.HALF))
    assert seen(game, "Kessa", "Thug", weapon="Dagger").cover is Cover.HALF


@pytest.mark.parametrize(
    ("attacker", "target", "field"), [(SPEEDER, BIKE, "target_speed"), (BIKE, SPEEDER, "own_speed")]
)
def test_a_speed_that_nobody_has_stated_is_asked_for_and_not_taken_as_rest(attacker, target, field):
    game = Game(joining(SPEEDER, side=Side.PARTY), BIKE)
    game.do(SetSpeed(game.id(SPEEDER), 250))
    engagement = declare(game.table, game.attack(attacker, target))
    assert options.wanted_speed(engagement, options.fields(game.table, engagement)) == field
    assert "km/h" not in " ".join(game.preview(attacker, target).working)
    assert "150 km/h apart" in " ".join(game.preview(attacker, target, **{field: 100}).working)


@each_rule_set
def test_the_forecast_fights_at_the_fights_ranges(rule_set):
    game = Game(hero("Kessa", weapons=["Blaster Rifle"], blaster="4D"), "Stormtrooper", rule_set=rule_set)
    line_up(game, "Kessa", "Stormtrooper", band=Band.LONG)

    def outcomes(band):
        simulation = Simulation(game.fight, Tactics(band=band))
        return [simulation.play(1, number) for number in range(30)]

    assert outcomes(None) == outcomes(Band.LONG) != outcomes(Band.SHORT)


def bands(game, names, target):
    return [seen(game, name, target).band for name in names]


def test_looking_at_a_member_does_not_part_it_from_its_squad():
    game = squad_against_heroes()
    for name in TROOPERS:
        line_up(game, name, "Kessa", as_squad=True)
    game.fire(TROOPERS[1], "Kessa", **WORK_IT_OUT)
    line_up(game, TROOPERS[0], "Kessa", band=Band.LONG)
    assert bands(game, TROOPERS, "Kessa") == [Band.LONG] * 3


def test_a_range_given_to_one_who_fires_alone_leaves_the_rest_be():
    game = squad_against_heroes()
    line_up(game, TROOPERS[0], "Kessa", as_squad=False, band=Band.LONG)
    assert bands(game, TROOPERS, "Kessa") == [Band.LONG, Band.SHORT, Band.SHORT]


@pytest.mark.parametrize("parting", [Remove, LeaveSquad])
@pytest.mark.parametrize("who", TROOPERS[:2])
def test_a_squads_range_outlasts_any_member(parting, who):
    game = squad_against_heroes()
    line_up(game, TROOPERS[0], "Kessa", band=Band.LONG)
    game.do(parting(game.ids(who)))
    assert set(bands(game, set(TROOPERS) & set(game.order), "Kessa")) == {Band.LONG}


def test_whoever_gets_out_or_breaks_away_starts_at_the_same_range():
    game = Classic(hero("Kessa", weapons=["Blaster Rifle"]), joining("X-wing", side=Side.PARTY))
    game.form("Red", {"TIE/ln": 4})
    game.board("Kessa", "X-wing")
    line_up(game, "Kessa", "Red", band=Band.LONG)
    game.do(DetachShip(game.id("Red")))
    game.do(Leave(game.id("Kessa")))
    assert [seen(game, "Kessa", name).band for name in ("Red", "TIE/ln")] == [Band.LONG] * 2


def test_a_chase_past_long_range_leaves_them_out_of_range_until_the_pursuer_closes():
    game = dogfight()
    line_up(game, "Kessa", "TIE/ln", band=Band.LONG)
    for _ in range(2):
        chase(game, 40, 10)
        with pytest.raises(Refusal, match="Out of range"):
            game.fire("TIE/ln", "X-wing", **WORK_IT_OUT)
    chase(game, 10, 40)
    assert seen(game, "TIE/ln", "X-wing").band is Band.LONG


def test_a_tow_cable_starts_on_the_arc_that_it_bears_on():
    game = Game(joining(SPEEDER, side=Side.PARTY), "AT-AT")
    assert [seen(game, SPEEDER, "AT-AT", weapon=arm).arc for arm in ("", "tow cable")] == [
        Arc.FRONT,
        Arc.REAR,
    ]
