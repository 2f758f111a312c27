"""Where a proposed turn meets hiding, squads, crews, the Force and what the GM has already done."""

import pytest
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.movement import Pace
from catalog.stats.manner import Stance
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import LineUp, SetAmmunition
from combat.encounter.commands.conditions import MOST_CONDITIONS
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.npc_turns import CloseIn
from combat.encounter.commands.roster import Remove
from combat.forecast.simulation import Simulation
from combat.rules.combatant import Condition, Role, Side
from combat.rules.movement import planning
from combat.tactics.footwork import SAFE_ENOUGH
from combat.tactics.proposal import AT_THE_TABLE, Proposer, plays_on
from combat.tactics.turn_parts import Order
from tests.combat.fights import Game, character, hero, joining
from tests.combat.maps import draw, move, put, situation
from tests.combat.powers import jedi, use
from tests.combat.tactics.self_play import proposal
from tests.combat.tactics.test_choices import (
    RIFLE,
    each_rule_set,
    mapped,
    play,
    said,
    set_manner,
    sturdy,
    thug,
)

BIKE = "Aratech 74-Z speeder bike"


def ordered(game, entered=None, **order):
    acting = game.fight.acting
    return Proposer(game.fight).propose(acting, dict.fromkeys(acting, Order(**order)), entered)


def test_the_gm_can_enter_the_number_of_shots():
    (step,) = ordered(Game(thug(), sturdy()), {"shots": 2}).steps
    assert step.engagement.shots == 2


def test_one_of_a_squad_may_have_been_removed():
    game = Game(joining(thug(), 2, as_squad=True), sturdy())
    game.do(Remove(game.ids("Thug 1")))
    assert said(game).startswith("Fire at Kessa")


def test_nobody_closes_in_on_themselves():
    game = Game(joining(thug("Vibroaxe"), 2, as_squad=True), sturdy())
    set_manner(game, *game.acting, stance=Stance.CLOSE)
    game.do(ordered(game, target=game.id("Thug 2")).command)


def test_a_pilot_does_not_close_in_on_a_passenger():
    game = Game(thug(), joining(BIKE), sturdy())
    game.board("Thug", BIKE)
    game.board("Kessa", BIKE, Role.PASSENGER)
    set_manner(game, "Thug", stance=Stance.CLOSE)
    game.do(ordered(game, target=game.id("Kessa"), weapon="fists").command)
    game.do(proposal(game.fight).command)


def test_a_choice_that_the_rules_refuse_breaks_neither_a_proposal_nor_a_forecast():
    game = Game(thug(hp=100), sturdy())
    set_manner(game, "Thug", breaks_at=10)
    game.hurt("Thug", 50)
    for number in range(MOST_CONDITIONS - len(game["Thug"].conditions)):
        game.give("Thug", ConditionSpec(name=f"Mark {number}"))
    assert not proposal(game.fight).steps
    Simulation(game.fight, replace(AT_THE_TABLE, most_rounds=1)).play(1, 0)


@pytest.mark.parametrize(("start", "end"), [(Band.LONG, Band.MEDIUM), (Band.SHORT, Band.POINT_BLANK)])
def test_with_no_map_each_of_a_squad_closes_in_by_one_band(start, end):
    game = Game(joining(thug("Vibroaxe", RIFLE, melee_combat="9D"), 3, as_squad=True), sturdy())
    game.do(LineUp(game.attack("Thug 1", "Kessa", RIFLE, band=start)))
    squad = game.acting
    set_manner(game, *squad, stance=Stance.CLOSE)
    assert sum(isinstance(step.deed, CloseIn) for step in proposal(game.fight).steps) == 3
    play(game)
    assert {situation(game, name, "Kessa", weapon=RIFLE).band for name in squad} == {end}


def test_with_no_map_someone_hidden_lies_in_wait():
    game = Game(joining(thug("Vibroaxe"), hidden=True), sturdy())
    assert not proposal(game.fight).steps


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_run_stops_at_a_hidden_pilot_only_while_the_craft_is_hidden_too(is_hidden):
    game = Game(joining(thug(), hidden=True), joining(BIKE, hidden=is_hidden), sturdy())
    game.board("Thug", BIKE)
    assert (game.acting, game["Thug"].hidden, game[BIKE].hidden) == (["Thug"], True, is_hidden)
    assert plays_on(game.table) is not is_hidden


def test_a_shot_is_not_made_through_a_wall_when_the_move_before_it_falls_short():
    game = mapped(thug(), sturdy(), Thug=(0, 0), Kessa=(20, 0))
    draw(game, "Pillar", 4, 0, 2, solid=True)
    command = proposal(game.fight).command
    _, shot = command.deeds
    game.do(replace(command, deeds=(shot,)))
    assert not any("Kessa" in line for line in game.log)


def test_a_grenade_is_not_thrown_when_a_friend_has_not_got_clear_after_all():
    bomber = thug("grenade", grenade="8D")
    game = mapped(bomber, thug(name="Friend"), sturdy(), Thug=(0, 0), Friend=(-30, 0), Kessa=(15, 0))
    command = proposal(game.fight).command
    assert said(game).startswith("Throw")
    put(game, "Friend", 16, 1)
    game.do(command)
    assert not game["Thug"].spent


def test_it_keeps_a_friendly_craft_out_of_its_blasts():
    game = mapped(thug("grenade", grenade="8D"), joining(BIKE), sturdy(), Thug=(0, 0), Kessa=(15, 0))
    put(game, BIKE, 16, 1)
    assert not said(game).startswith("Throw")


def test_a_shot_that_the_gm_aims_at_the_fallen_goes_to_nobody_else():
    game = Game(thug(), hero("Down", hp=5), sturdy())
    game.hurt("Down", 5)
    proposed = ordered(game, target=game.id("Down"))
    assert proposed.steps[0].engagement.target.name == "Down"
    game.do(proposed.command)
    assert ("Down" in game.log[0], "Kessa" in game.log[0]) == (True, False)


def test_what_the_gm_entered_counts_for_those_who_turn_to_the_next_target():
    game = Game(joining(thug(blaster="20D"), 2, as_squad=True), hero("Oren", hp=1), sturdy())
    set_manner(game, *game.acting, focuses=True)
    game.do(ordered(game, {"damage_modifier": 500}).command)
    assert game.points("Kessa")["HP"] < 400


@each_rule_set
def test_someone_who_has_gone_all_out_does_not_attack(rule_set):
    game = mapped(thug(running="20D"), sturdy(), rule_set=rule_set, Thug=(0, 0), Kessa=(60, 0))
    move(game, "Thug", (40, 0), fastest=Pace.ALL_OUT)
    assert game["Thug"].activity.all_out
    assert not proposal(game.fight).steps


def test_someone_who_has_made_a_full_dodge_neither_moves_nor_attacks():
    game = Game(thug(), sturdy(), rule_set=RuleSetName.CLASSIC)
    game.do(Defend(game.ids("Thug"), full=True))
    assert not proposal(game.fight).steps


@pytest.mark.parametrize("running", ["2D", "3D", "4D", "5D", "6D"])
def test_the_chance_of_a_move_allows_for_the_attack_that_is_declared_with_it(running):
    brawler = thug("Vibroaxe", running=running)
    game = mapped(brawler, sturdy(), rule_set=RuleSetName.CLASSIC, Thug=(0, 0), Kessa=(19, 0))
    draw(game, "Rubble", 10, 0, 40, terrain="easy")
    for step in proposal(game.fight).steps[:1]:
        assert planning.chance(game.table, step.course, step.deed.actions) >= SAFE_ENOUGH


def test_someone_held_by_the_force_has_their_turn_when_the_holder_has_just_fallen():
    sith = jedi("Vex", side=Side.FOE, hp=1)
    ally = joining(thug(blaster="30D"), side=Side.ALLY)
    game = Game(sith, ally, sturdy(), character("Other"))
    table, grip = game.table, ConditionSpec(name="Grip")
    table.put(game["Vex"].with_condition(Condition(grip)))
    table.put(
        game["Kessa"].with_condition(Condition(replace(grip, loses_turns=True), kept_by=game.id("Vex")))
    )
    game.fight = table.freeze()
    game.next()
    assert not game.table.takes_turn(game["Kessa"])
    game.do(ordered(game, target=game.id("Vex")).command)
    assert game.acting == ["Kessa"]


def test_a_turn_that_waits_for_a_parried_bolt_is_not_played_twice():
    game = Game(jedi(lightsabre="4D"), joining(thug(), 2, as_squad=True), rule_set=RuleSetName.CLASSIC)
    use(game, "Lightsabre Combat")
    game.next()
    game.do(SetAmmunition(game.id("Thug 2"), {RIFLE: 100}))
    assert "reload" in said(game)
    play(game)
    assert game["Sefa"].activity.bolts
    assert (game.acting, proposal(game.fight).steps) == (["Thug 1", "Thug 2"], ())
    play(game)
    assert game.acting == ["Sefa"]
