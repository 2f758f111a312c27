"""Damage to and by craft, and their shields. The faces given are each d20 and then its damage dice."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import Arc
from combat.encounter.commands.set_hit_points import SetHull
from combat.encounter.commands.shields import MoveShields, Recharge, RepairGenerator, UseBackup
from combat.rules.combatant import Role
from combat.rules.engagement import declare
from combat.rules.hit_points.craft import Hull
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, hero, house_rules, spec

CORVETTE, CRUISER = "Corellian Corvette (CR90)", "Mon Calamari MC80 cruiser"
BLOWS, HOLDS = 30, 31  # the generator's d100


@pytest.mark.parametrize(
    ("attacker", "weapon", "dice", "damage"),
    [
        ("snowspeeder", "Laser", [3] * 4, 14),
        ("AT-AT", "Heavy", [3] * 6, 36),
        ("X-wing", "Laser", [3, 3, 3, 3, 4, 4], 60),
        ("X-wing", "Torpedo", [3] * 9, 108),
        ("Y-wing", "Ion", [3] * 4, 36),
        ("Star Destroyer", "Turbolaser", [3] * 5, 60),
        ("Nebulon-B escort frigate", "Laser Cannons", [3] * 2, 18),
    ],
)
def test_a_gun_rolls_its_code_times_its_scale_and_five_times_that_against_a_character(
    attacker, weapon, dice, damage
):
    game = Game(attacker, CORVETTE, character("Vex", hp=1000))
    for target in (CORVETTE, "Vex"):
        game.fire(attacker, target, 20, *dice, weapon=weapon, shots=1)
    assert game.points(CORVETTE) == {"Shields": 1000 - damage, "Struct": 2150}
    assert game.points("Vex") == {"HP": 1000 - 5 * damage}


def test_each_gun_has_its_own_d20_and_damage():
    game = Game("X-wing", CORVETTE)
    game.fire("X-wing", CORVETTE, 1, 19, *[1] * 6, 1, 19, *[2] * 6)
    assert game.points(CORVETTE)["Shields"] == 1000 - 18 - 36
    assert "Each gun fires once a round" in game.warnings("X-wing", CORVETTE)


def test_a_star_destroyers_forward_salvo_is_one_entry_that_opens_to_every_die():
    game = Game("Star Destroyer", CRUISER)
    (event,) = game.fire("Star Destroyer", CRUISER, *[20, 1, 1, 1, 1, 1] * 30).events
    assert game.points(CRUISER)["Shields"] == 900
    assert sum("1 + 1 + 1 + 1 + 1" in line for line in event.details) == 30


@pytest.mark.parametrize(("printed", "guns"), [(False, [30, 12, 12, 6]), (True, [20, 20, 20, 0])])
def test_batteries_by_arc(printed, guns):
    game = Game("Star Destroyer", CRUISER, rules=house_rules(craft={"printed_arcs": printed}))
    attacks = [game.attack("Star Destroyer", CRUISER, arc=arc) for arc in Arc]
    assert [declare(game.table, attack).ready for attack in attacks] == guns


def test_a_turret_bears_on_every_arc_but_fires_once():
    game = Game("YT-1300 (stock)", "TIE/ln")
    game.fire("YT-1300 (stock)", "TIE/ln", 1, arc=Arc.REAR)
    assert "once a round" in game.warnings("YT-1300 (stock)", "TIE/ln", arc=Arc.LEFT)


def test_a_gunner_fires_one_gun_with_their_own_skill_and_leaves_the_rest():
    game = Game(hero("Kessa", capital_ship_gunnery="8D"), CORVETTE, "TIE/ln")
    game.board("Kessa", CORVETTE, Role.GUNNER)
    assert game.preview("Kessa", "TIE/ln").working[0].startswith("8D against")
    game.fire("Kessa", "TIE/ln", 1)
    game.fire(CORVETTE, "TIE/ln", 1, 1)


def test_an_x_wing_has_six_torpedoes_whoever_fires_them():
    game = Game(hero("Kessa"), "X-wing", "TIE/ln")
    game.board("Kessa", "X-wing")
    for attacker in ("Kessa", "X-wing", "Kessa"):
        game.fire(attacker, "TIE/ln", 1, 1, weapon="Torpedo", shots=2)
    with pytest.raises(Refusal, match="no shots left"):
        game.fire("Kessa", "TIE/ln", weapon="Torpedo")


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ("Blaster Rifle", [6], 6),
        ("Lightsabre", [8], 8),
        ("Slugthrower Rifle", [25], 1),
        ("Slugthrower Rifle", [26], 0),
    ],
)
def test_a_personal_weapon_does_only_its_structural_dice(weapon, dice, damage):
    game = Game(hero("Kessa", weapons=[weapon], strength="6D"), "Blast Door")
    game.fire("Kessa", "Blast Door", 20, *dice)
    assert game.points("Blast Door") == {"Struct": 25 - damage}


def test_shields_absorb_first_and_the_rest_goes_to_struct():
    game = Game("2 X-wing")
    game.fire("X-wing (T-65B) 1", "X-wing (T-65B) 2", 20, *[3] * 6, 4, 4, 4, HOLDS, weapon="Torpedo", shots=1)
    assert game.points("X-wing (T-65B) 2") == {"Shields": 0, "Struct": 380}


def test_the_generator_is_at_risk_each_time_the_shields_fall_and_blown_it_stops_recharging():
    game = Game(CRUISER)
    cruiser = game.id(CRUISER)
    game.hurt(CRUISER, 1500, HOLDS)
    game.hurt(CRUISER, 10)
    assert len(game.log) == 1
    game.do(UseBackup(cruiser))
    game.hurt(CRUISER, 1500, BLOWS)
    with pytest.raises(Refusal, match="blown"):
        game.do(UseBackup(cruiser))
    game.do(Recharge(cruiser, 50))
    assert game.points(CRUISER)["Shields"] == 0
    game.do(RepairGenerator(cruiser))
    game.do(Recharge(cruiser, 14))
    assert game.points(CRUISER)["Shields"] == 200


def test_backup_points_fill_the_shields_to_their_most():
    game = Game(CRUISER)
    game.hurt(CRUISER, 400)
    game.do(UseBackup(game.id(CRUISER)))
    assert (game.points(CRUISER)["Shields"], game.health(CRUISER).tags) == (1500, ("Backup 2600",))
    with pytest.raises(Refusal, match="full"):
        game.do(UseBackup(game.id(CRUISER)))


def test_shields_set_to_0_by_hand_do_not_risk_the_generator():
    game = Game(replace(spec("X-wing"), name="Red Two"))
    game.do(SetHull(game.id("Red Two"), struct=300, shields=0))
    assert game.log == ["Red Two's points are set: shields 100 → 0, struct 400 → 300"]


@pytest.fixture
def angled():
    game = Game("TIE/ln", "X-wing", rules=house_rules(craft={"shield_facings": True}))
    assert facings(game) == [25, 25, 25, 25]
    game.do(MoveShields(game.id("X-wing"), {Arc.FRONT: 20, Arc.REAR: 80}))
    return game


def facings(game):
    hull = Hull.of(game["X-wing"], game.fight.rules)
    return [hull.facings[arc] for arc in Arc]


def test_only_the_facing_that_is_hit_absorbs(angled):
    angled.fire("TIE/ln", "X-wing", 20, *[2] * 5, facing=Arc.FRONT, shots=1)
    assert (facings(angled), angled.points("X-wing")["Struct"]) == ([0, 0, 0, 80], 390)


def test_damage_from_no_side_leaves_the_shields_angled_as_they_were(angled):
    angled.hurt("X-wing", 49)
    assert facings(angled) == [10, 0, 0, 41]


def test_moving_shields_cannot_make_points(angled):
    with pytest.raises(Refusal, match="must share 100"):
        angled.do(MoveShields(angled.id("X-wing"), {Arc.FRONT: 101}))
