"""Craft and those aboard: what takes them out together, what a hull keeps apart, and what holds a craft."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Damage, Fault
from catalog.stats.house_rules.hit_points import UseFates
from combat.encounter import turns
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.chases import Topple
from combat.encounter.commands.crews import Leave
from combat.encounter.commands.roster import Remove
from combat.encounter.commands.set_hit_points import SetHull
from combat.encounter.commands.set_wounds import SetDamage
from combat.encounter.commands.shields import Recharge
from combat.encounter.commands.wrecks import Escape, Land
from combat.forecast.simulation import Simulation
from combat.rules import options
from combat.rules.combatant import Condition, Role, Side
from combat.rules.engagement import engage
from combat.rules.harm import Breakdown
from combat.rules.refusal import Refusal
from combat.rules.tractors_and_cables import TOW_CABLE
from combat.rules.weapons import arms_of
from combat.tactics.settings import Tactics
from combat.tactics.targets import teams_left
from tests.combat.classic_fights import Classic, ship, typed
from tests.combat.fights import Game, character, hero, house_rules, joining

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)
FALCON, DESTROYER, BIKE = "Millennium Falcon", "Imperial I Star Destroyer", "Aratech 74-Z speeder bike"
LEAK, HULLED = 41, 81


def crewed(foe="TIE/ln", **how):
    crew = (
        hero("Kessa", weapons=["Blaster Pistol"]),
        hero("Oren"),
        hero("Ysa", weapons=["Lightsabre", "grenade"]),
    )
    game = Game(*crew, joining(FALCON, side=Side.PARTY), foe, **how)
    for name, role in zip(("Kessa", "Oren", "Ysa"), (Role.PILOT, Role.GUNNER, Role.PASSENGER), strict=True):
        game.board(name, FALCON, role)
    return game


def aims_at(game, name):
    target = options.default_target(game.table, game[name])
    return target and target.name


@each_rule_set
@pytest.mark.parametrize("condition", ["Fled", "Surrendered", "Captured"])
def test_a_craft_that_leaves_the_fight_takes_everyone_aboard(condition, rule_set):
    game = crewed(rule_set=rule_set)
    game.give(FALCON, condition)
    assert [who.name for who in game.fight.combatants if game.table.is_standing(who)] == ["TIE/ln"]
    assert aims_at(game, "TIE/ln") is None
    assert [game.next(), game.next()] == [["TIE/ln"]] * 2
    with pytest.raises(Refusal, match="inside a closed craft"):
        game.fire("TIE/ln", "Kessa")
    assert not any(arm.gun for arm in arms_of(game.table, game["Oren"]))


def toppled_walker(rule_set):
    driver = joining(character("Driver", weapons=["Blaster Pistol"]))
    game = Game(driver, "AT-ST", joining("Rebel combat snowspeeder", side=Side.PARTY), rule_set=rule_set)
    game.board("Driver", "AT-ST")
    walker = game["AT-ST"].with_condition(Condition(TOW_CABLE, cable=game.id("Rebel combat snowspeeder")))
    everyone = tuple(walker if who.id == walker.id else who for who in game.fight.combatants)
    game.fight = replace(game.fight, combatants=everyone)
    gun = arms_of(game.table, game["Driver"])[0].key
    game.do(Topple(walker.id), dice=typed(check=40))
    return game, gun


@each_rule_set
def test_a_toppled_walker_costs_its_pilot_its_guns(rule_set):
    game, gun = toppled_walker(rule_set)
    assert aims_at(game, "Driver") is None
    with pytest.raises(Refusal, match="AT-ST is out of action"):
        game.do(Fire(replace(game.attack("Driver", "Rebel combat snowspeeder"), weapon=gun)))


@each_rule_set
def test_a_toppled_walker_fires_nothing_in_the_forecast(rule_set):
    game, _ = toppled_walker(rule_set)
    simulation, speeder = Simulation(game.fight, Tactics(most_rounds=5)), game["Rebel combat snowspeeder"]
    for number in range(20):
        simulation.play(1, number)
        assert simulation.field.get(speeder.id).harm == speeder.harm


def test_nobody_aims_at_those_inside_a_hulled_ship():
    game = crewed()
    game.do(SetHull(game.id(FALCON), 0), HULLED)
    assert (aims_at(game, "TIE/ln"), options.targets(game.table, game["TIE/ln"])) == (None, [])
    assert "inside a wreck" in game.warnings("TIE/ln", "Kessa")


@each_rule_set
def test_a_hand_weapon_does_not_reach_out_through_the_hull(rule_set):
    game = crewed(rule_set=rule_set)
    assert (aims_at(game, "Ysa"), aims_at(game, "Oren")) == (None, "TIE/ln")
    for name, weapon in (("Ysa", "Lightsabre"), ("Ysa", "grenade"), ("Kessa", "Pistol")):
        with pytest.raises(Refusal, match="inside a closed craft"):
            game.fire(name, "TIE/ln", weapon=weapon)


@each_rule_set
def test_a_boarder_is_fought_inside_with_hand_weapons(rule_set):
    game = crewed("Thug", rule_set=rule_set)
    game.board("Thug", FALCON, Role.PASSENGER)
    attack = options.default_attack(game.table, game["Kessa"])
    assert (attack.target, attack.weapon) == (game.id("Thug"), "weapon:Blaster Pistol")


@each_rule_set
def test_a_blast_outside_a_closed_craft_does_not_reach_in(rule_set):
    game = Game(
        hero("Kessa", weapons=["Thermal Detonator"]), "Thug", "AT-AT", "Stormtrooper", rule_set=rule_set
    )
    game.board("Stormtrooper", "AT-AT")
    before = game["Stormtrooper"]
    near = options.bystanders(game.table, engage(game.table, game.attack("Kessa", "Thug")))
    assert [who.name for who in near] == ["Thug", "AT-AT", "Kessa"]
    game.fire("Kessa", "Thug", caught={"Stormtrooper": 1}, modifier=50)
    assert (game["Stormtrooper"], "Stormtrooper" in " ".join(game.log)) == (before, False)


@each_rule_set
def test_a_rider_of_an_open_craft_shoots_and_is_shot(rule_set):
    game = Game(hero("Kessa", weapons=["Blaster Pistol"]), "Scout trooper", BIKE, rule_set=rule_set)
    game.board("Scout trooper", BIKE)
    assert aims_at(game, "Kessa") == "Scout trooper"
    assert game.preview("Scout trooper", "Kessa", weapon="Hold-Out").to_hit > 0


def held(rule_set=RuleSetName.HIT_POINTS):
    game = Game(DESTROYER, joining("X-wing", side=Side.PARTY), rule_set=rule_set)
    game.fire(DESTROYER, "X-wing", weapon="Tractor", modifier=100)
    assert game.conditions("X-wing") == ["Tractored"]
    return game


@each_rule_set
@pytest.mark.parametrize("fate", ["destroyed", "fled", "removed"])
def test_a_tractor_beam_ends_with_its_holder(fate, rule_set):
    game = held(rule_set)
    holder = game.id(DESTROYER)
    if fate == "destroyed":
        game.hurt(DESTROYER, 99_999)
    elif fate == "fled":
        game.give(DESTROYER, "Fled")
    else:
        game.do(Remove((holder,)))
    assert (game.conditions("X-wing"), game.public_log[-1]) == ([], "X-wing (T-65B): Tractored ends")


def test_a_held_craft_cannot_jump():
    by_hand = Game("X-wing")
    by_hand.give("X-wing", "Tractored")
    for game in (held(), by_hand):
        with pytest.raises(Refusal, match="cannot jump while a tractor beam holds it"):
            game.do(Recharge(game.id("X-wing"), 10))


def test_a_craft_with_a_blown_generator_jumps_and_regains_nothing():
    game = Game("X-wing")
    game.do(SetHull(game.id("X-wing"), 400, shields=0, generator_blown=True))
    game.do(Recharge(game.id("X-wing"), 10))
    assert game.log == ["X-wing (T-65B) jumps 10 light-years, but its blown generator regains no shields"]
    assert game.points("X-wing")["Shields"] == 0


@pytest.mark.parametrize("use", [UseFates.WHEN_BOARDED, UseFates.ALWAYS])
def test_an_emptied_wreck_has_nobody_to_escape_or_to_land_it(use):
    game = Game(hero("Kessa"), BIKE, rules=house_rules(craft={"use_fates": use}))
    game.board("Kessa", BIKE)
    game.hurt(BIKE, 999, HULLED)
    assert [command.applies(game.table, game[BIKE]) for command in (Escape, Land)] == [True, True]
    game.do(Leave(game.id("Kessa")))
    for command in (Escape, Land):
        assert not command.applies(game.table, game[BIKE])
        with pytest.raises(Refusal):
            game.do(command(game.id(BIKE)))


def test_someone_who_has_not_reached_an_airlock_rolls_no_more():
    game = Game(hero("Kessa"), "X-wing")
    game.board("Kessa", "X-wing")
    game.do(SetHull(game.id("X-wing"), 0), HULLED)
    game.do(Escape(game.id("X-wing"), game.ids("Kessa")), 2, 2)
    assert not Escape.applies(game.table, game["X-wing"])
    with pytest.raises(Refusal, match="past escaping"):
        game.do(Escape(game.id("X-wing"), game.ids("Kessa")))


@pytest.mark.parametrize(("d100", "roll", "again"), [(HULLED, 3, False), (LEAK, 3, True), (LEAK, 40, False)])
def test_an_unnamed_crew_rolls_until_it_is_out_or_lost(d100, roll, again):
    game = Game("TIE/ln", rules=house_rules(craft={"use_fates": UseFates.ALWAYS}))
    game.hurt("TIE/ln", 999, d100)
    game.do(Escape(game.id("TIE/ln")), dice=typed(check=roll))
    assert Escape.applies(game.table, game["TIE/ln"]) is again


def test_two_gunners_cannot_both_fire_the_one_turret_that_works():
    game = Classic(
        hero("Kessa"),
        hero("Oren"),
        joining(ship("Hauler", count=2), side=Side.PARTY),
        ship("Prey", hull="30D"),
    )
    for name in ("Kessa", "Oren"):
        game.board(name, "Hauler", Role.GUNNER)
    game.do(SetDamage(game.id("Hauler"), Damage.LIGHT, (Breakdown(Fault.WEAPON_DESTROYED, 1, "Gun"),)))
    assert game.warnings("Kessa", "Prey") == ""
    game.fire("Kessa", "Prey")
    assert "none of these can still fire" in game.warnings("Oren", "Prey")


def test_a_system_hit_takes_no_shields_from_a_craft_that_has_none():
    game = Classic(ship("Prey"))
    game.margin("Prey", 4, table=5)
    assert (game.log, game["Prey"].harm.breakdowns) == (["Prey is hit: lightly damaged"], ())


def test_gunners_who_fire_one_by_one_take_it_in_turn():
    game = Game(joining("2 Stormtrooper", as_squad=True), FALCON, joining(DESTROYER, side=Side.PARTY))
    for name in ("Stormtrooper 1", "Stormtrooper 2"):
        game.board(name, FALCON, Role.GUNNER)
    game.fire("Stormtrooper 1", DESTROYER)
    assert turns.default_attacker(game.table).name == "Stormtrooper 2"


def test_a_craft_whose_whole_crew_has_surrendered_is_beaten_for_the_panel_and_the_forecast_alike():
    game = Game(joining("X-wing", side=Side.PARTY), "TIE/ln", "TIE pilot")
    game.board("TIE pilot", "TIE/ln")
    game.fire("X-wing", "TIE/ln", modifier=-50, shots=1)
    assert (aims_at(game, "X-wing"), teams_left(game.table)) == ("TIE/ln", None)
    game.give("TIE pilot", "Surrendered")
    assert (aims_at(game, "X-wing"), teams_left(game.table)) == (None, {Side.PARTY})


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_two_beams_hold_until_both_holders_are_gone(order):
    game = Game(f"2 {DESTROYER}", joining("X-wing", side=Side.PARTY))
    for number in (1, 2):
        game.fire(f"{DESTROYER} {number}", "X-wing", weapon="Tractor", modifier=100)
    for number, left in zip(order, (["Tractored"], []), strict=True):
        game.do(Remove(game.ids(f"{DESTROYER} {number}")))
        assert game.conditions("X-wing") == left
