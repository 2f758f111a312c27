"""Blasts, charges, volleys and guns, where the map says how everyone stands."""

import pytest

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.attacks import Fire, Volley
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.volley_odds import volley_odds
from combat.forecast.without_map import without_map
from combat.rules import options
from combat.rules.combatant import Role
from combat.rules.engagement import engage, warnings
from combat.rules.map.values import Point
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from tests.combat.fights import Game, character, hero, joining
from tests.combat.maps import at, draw, put, situation, typed, worked_out
from tests.combat.rules.map.test_movement import CLASSIC, runner

under_each_rule_set = pytest.mark.parametrize("rule_set", RULE_SETS)


def crowd(rule_set=RuleSetName.HIT_POINTS, **spots):
    """Ann is 20 m from Bo, whom the others stand around."""
    others = (character(name, hp=500) for name in ("Bo", *spots))
    game = Game(hero("Ann", weapons=["grenade"], grenade="9D"), *others, rule_set=rule_set)
    for name, spot in {"Ann": (-20, 0), "Bo": (0, 0), **spots}.items():
        put(game, name, *spot)
    return game


def caught(game, **how):
    engagement = engage(game.table, worked_out(game, "Ann", "Bo", **how))
    return {who.name: zone for who, zone in options.caught(game.table, engagement)}


@pytest.mark.parametrize(
    ("far", "zone"), [(2, 1), (2.4, 1), (2.5, 2), (4, 2), (6, 3), (10, 4), (10.4, 4), (10.5, None)]
)
def test_everyone_within_a_zones_radius_is_in_it(far, zone):
    assert caught(crowd(Cy=(0, far))).get("Cy") == zone


def test_friends_are_caught_and_listed_first_but_nobody_behind_a_wall_or_in_a_closed_craft():
    game = crowd(Cy=(0, 5), Di=(3, 0))
    for entry in (hero("Ed"), joining("AT-ST"), joining("Bantha II cargo skiff"), joining(character("Flo"))):
        game.do(entry)
    for name, spot in {"Ed": (0, -9), "AT-ST": (3, 0), "Bantha II cargo skiff": (-4, 0)}.items():
        put(game, name, *spot)
    game.board("Di", "AT-ST")
    game.board("Flo", "Bantha II cargo skiff", Role.PASSENGER)
    draw(game, "Wall", 0, 3, 4, 1, solid=True)
    found = caught(game)
    assert next(iter(found)) == "Ed"
    assert found == {"Ed": 4, "Bo": 1, "AT-ST": 2, "Bantha II cargo skiff": 2, "Flo": 2}


def test_the_gm_overrules_the_map_for_one_throw():
    game = crowd(Cy=(0, 3), Di=(0, 30))
    assert caught(game, spared=game.ids("Cy"), caught={"Di": 2}) == {"Bo": 1, "Di": 2}
    assert caught(game) == {"Bo": 1, "Cy": 2}


@under_each_rule_set
def test_a_throw_at_a_point_has_that_range_and_catches_only_those_near_it(rule_set):
    game = crowd(rule_set, Cy=(-20, 18))
    attack = worked_out(game, "Ann", "Bo", aim=Point(-20, 15))
    assert (engage(game.table, attack).situation.distance, caught(game, aim=attack.aim)) == (15, {"Cy": 2})
    game.do(Fire(attack))
    assert [line.split(" is ")[0] for line in game.log if "blast" in line] == ["Cy"]


@under_each_rule_set
def test_a_throw_at_an_empty_spot_is_made_and_spends_the_grenade(rule_set):
    game = crowd(rule_set)
    assert not game.preview("Ann", "Bo", band=None, aim=Point(-20, 15)).to_drop
    game.do(Fire(worked_out(game, "Ann", "Bo", aim=Point(-20, 15))))
    assert (len(game.log), sum(game["Ann"].spent.values())) == (1, 1)


def blow(game, **how):
    return worked_out(game, "Ann", "Bo", weapon="Vibroblade", **how)


@pytest.mark.parametrize(("far", "charges"), [(2, False), (2.4, False), (2.5, True)])
def test_a_blow_reaches_two_metres(far, charges):
    game = runner()
    put(game, "Bo", far, 0)
    assert (engage(game.table, blow(game)).charge is not None) is charges


@under_each_rule_set
def test_charging_is_one_step_of_a_move_and_a_blow(rule_set):
    game = runner(rule_set, running="9D")
    game.do(Fire(blow(game)))
    assert at(game, "Ann") == (0, 13)
    assert game.log[0] == "Ann moves 13 m at high speed"
    assert game.log[1].startswith(("Ann hits Bo", "Ann misses Bo"))


def test_a_charge_is_two_actions_for_the_roll_the_preview_and_the_blow():
    game = runner(CLASSIC, melee_combat="5D")
    table = game.table
    assert table.rule_set.preview(table, engage(table, blow(game))).figures[0][0] == "4D"
    game.do(Fire(blow(game)), dice=typed(check="3 2", hit="1 1 1 2"))
    assert game["Ann"].activity.action_count == 2


def test_a_charge_that_falls_short_strikes_nobody():
    game = runner()
    draw(game, "Mud", 0, 5, 4, terrain="moderate")
    game.do(Fire(blow(game)), dice=typed(check=10))
    assert (game.log[-1], game["Ann"].has_fired) == ("Ann does not reach Bo", False)


def test_too_far_or_behind_a_wall_is_refused_and_the_gm_may_strike_from_where_they_stand():
    game = runner()
    draw(game, "Wall", 0, 5, 4, 1, solid=True)
    with pytest.raises(Refusal, match="Wall is in the way"):
        game.do(Fire(blow(game)))
    put(game, "Bo", 23, 0)
    with pytest.raises(Refusal, match="too far"):
        game.do(Fire(blow(game)))
    assert list(warnings(game.table, engage(game.table, blow(game, stays=True)))) == ["Bo is out of reach."]


def test_each_member_of_a_squad_fires_from_where_it_stands():
    game = Game(joining("3 Stormtrooper", as_squad=True), hero("Ann"))
    for name, far in zip(game.order, (10, 12, 50, 0), strict=True):
        put(game, name, far, 0)
    volley = Volley(worked_out(game, "Stormtrooper 1", "Ann"), game.ids(*game.order[:3]), game.ids("Ann"))
    pairs, _ = volley_odds(game.table, volley)
    assert [(len(each.attackers), each.engagement.band) for each in pairs] == [(2, "short"), (1, "medium")]


def test_a_ship_opens_on_the_nearest_foe_and_on_a_gun_that_bears():
    game = Game(hero("Ann"), joining("Rebel combat snowspeeder"), "AT-AT", "AT-ST")
    game.board("Ann", "Rebel combat snowspeeder")
    for name, spot in {"Ann": (0, 0, 90), "AT-AT": (-900, 0), "AT-ST": (-150, 0)}.items():
        put(game, name, *spot)
    opening = options.default_attack(game.table, game["Ann"])
    assert (opening.target, opening.weapon) == (game.id("AT-ST"), "gun:Power Harpoon")


def test_a_forecast_takes_the_maps_ranges_and_cover():
    game = runner()
    game.do(LineUpSides(60))
    draw(game, "Crates", 60, 0, cover="half")
    before = situation(game, "Ann", "Bo")
    game.fight = without_map(game.fight)
    after = situation(game, "Ann", "Bo")
    assert (game.fight.map, after.on_map) == (None, False)
    assert (
        (after.distance, after.band, after.cover)
        == (before.distance, before.band, before.cover)
        == (60, "medium", "half")
    )


def test_an_attack_that_is_half_rolled_keeps_the_cover_smoke_and_light_that_it_began_with():
    game = runner()
    begun = Fire(worked_out(game, "Ann", "Bo")).begun(game.table)
    draw(game, "Thicket", 0, 15, cover="half", smoke="thick", light="poor")
    now = engage(game.table, begun.as_begun).situation
    assert (now.cover, now.smoke, now.light) == ("none", "none", "good")


@under_each_rule_set
def test_a_charges_preview_is_what_is_rolled(rule_set):
    game = runner(rule_set, running="9D")
    put(game, "Bo", 0, 22)  # far enough for its speed to count
    draw(game, "Haze", 0, 5, 4, smoke="thick")  # which the blow's own line does not touch
    table = game.table
    working = table.rule_set.preview(table, engage(table, blow(game))).working
    game.do(Fire(blow(game)))
    assert game.step.events[1].details[0] == f"Vibroblade: {' · '.join(working[:-1])}"
    assert "smoke" not in " ".join(working)
