"""Damage to characters. The faces given are the d20 and then the damage dice."""

import pytest
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import Reload
from combat.encounter.commands.damage_and_healing import Medpac, Rest
from combat.encounter.commands.roster import EditSheet
from combat.encounter.commands.set_hit_points import RepairArmour, SetBody
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, code, hero, house_rules, joining, spec

TROOPER, HELMET, VEST, WEB = "Stormtrooper Armour", "Protective Helmet", "Protective Vest", "Diamond Web"


def facing_vex(weapon, *armour, rules=None, others=(), **kessa):
    vex = character("Vex", armour=armour, hp=40)
    return Game(hero("Kessa", weapons=[weapon], **kessa), vex, *others, rules=rules)


@pytest.mark.parametrize(
    ("figures", "hp"),
    [
        ({"strength": "3D", "stamina": "7D", "dexterity": "3D"}, 48),
        ({"strength": "3D+1", "dexterity": "3D"}, 29),
        ({"strength": "3D", "stamina": "8D", "dexterity": "3D"}, 51),
        ({"strength": "3D+2", "stamina": "7D+2", "dexterity": "4D+2"}, 53),
    ],
)
def test_hit_points(figures, hp):
    assert Game(character("Vex", **figures)).points("Vex") == {"HP": hp}


def test_the_stock_troopers():
    game = Game("Stormtrooper", "Imperial Navy trooper")
    assert game.points("Stormtrooper") == {"Armour": 16, "HP": 18}
    assert game.points("Imperial Navy trooper")["HP"] == 31


def test_raising_strength_raises_current_hit_points_as_much():
    game = Game(character("Vex"))
    game.hurt("Vex", 5)
    game.do(EditSheet(game.id("Vex"), replace(game["Vex"].sheet, strength=code("3D"))))
    assert game.points("Vex") == {"HP": 21}


def test_armour_absorbs_first_and_the_log_shows_every_die():
    game = facing_vex("Blaster Rifle", TROOPER)
    (event,) = game.fire("Kessa", "Vex", 15, 5, 7, 8).events
    assert game.points("Vex") == {"Armour": 0, "HP": 36}
    assert "d20 15" in event.dice
    assert "5 + 7 + 8" in event.dice


def test_meeting_the_number_hits_and_a_miss_rolls_no_damage_but_spends_the_shot():
    game = facing_vex("Hold-Out Blaster")
    game.fire("Kessa", "Vex", 7)
    game.fire("Kessa", "Vex", 8, 1, 2)
    assert (game.points("Vex"), game["Kessa"].spent) == ({"HP": 37}, {"Hold-Out Blaster": 2})


def test_hit_points_stop_at_0_so_healing_starts_from_there():
    game = facing_vex("Dagger")
    game.hurt("Vex", 500)
    assert game.health("Vex").word == "Down"
    game.do(Medpac(game.id("Vex"), game.id("Kessa")), 3, 4)
    assert game.points("Vex") == {"HP": 7}
    game.hurt("Vex", 500, change=Change.HEAL)
    assert game.points("Vex") == {"HP": 40}


@pytest.mark.parametrize(("rolled", "taken"), [(1, 1), (2, 1), (7, 3), (8, 4)])
def test_armour_halves_a_slug_rounding_down_to_at_least_1(rolled, taken):
    game = facing_vex("Slugthrower Pistol", VEST)
    game.fire("Kessa", "Vex", 19, rolled)
    assert game.points("Vex") == {"Armour": 6 - taken, "HP": 40}


def test_each_shot_lands_in_turn_so_halving_stops_when_the_armour_goes():
    game = facing_vex("Submachine Gun", VEST)
    game.fire("Kessa", "Vex", 19, 8, 19, 8, 19, 8)
    assert game.points("Vex") == {"Armour": 0, "HP": 40 - 2 - 8}


@pytest.mark.parametrize(
    ("weapon", "strength", "dice", "stacked", "larger"),
    [
        ("Dagger", "3D+2", [5], 8, 8),
        ("Vibroaxe", "5D", [6, 7], 20, 18),
        ("Vibroblade", "4D", [1, 1], 7, 6),
        ("Vibro Bayonet", "2D", [10], 12, 12),
        ("Lightsabre", "4D", [5, 5, 5, 6, 6], 28, 28),
        ("Force Pike", "6D", [1, 1, 1], 6, 6),
        ("Blaster Pistol", "6D", [12, 12], 24, 24),
    ],
)
def test_strength_bonuses(weapon, strength, dice, stacked, larger):
    for stack, damage in ((True, stacked), (False, larger)):
        game = facing_vex(
            weapon, strength=strength, rules=house_rules(damage={"strength_bonuses_stack": stack})
        )
        game.fire("Kessa", "Vex", 19, *dice)
        assert game.points("Vex") == {"HP": 40 - damage}


def test_a_dagger_is_halved_after_its_bonus_and_a_vibroblade_is_not():
    for weapon, dice, left in (("Dagger", [6], 12), ("Vibroblade", [3, 3], 8)):
        game = facing_vex(weapon, TROOPER)
        game.fire("Kessa", "Vex", 19, *dice)
        assert game.points("Vex")["Armour"] == left


def test_berserk_control_and_conditions_add_to_damage():
    game = facing_vex("Lightsabre", control="2D")
    for condition in ("Berserk", "Lightsabre Combat", ConditionSpec(name="Grudge", damage_points=3)):
        game.give("Kessa", condition)
    game.fire("Kessa", "Vex", 19, 1, 1, 1, 1, 1, 6, 6, damage_modifier=2)
    assert game.points("Vex") == {"HP": 40 - (5 + 12 + 1 + 3 + 2)}


def test_a_penalty_on_damage_never_heals():
    game = facing_vex("Blaster Pistol", VEST)
    game.fire("Kessa", "Vex", 19, 1, 1, damage_modifier=-9)
    assert game.points("Vex") == {"Armour": 6, "HP": 40}


@pytest.mark.parametrize(("criticals", "face", "left"), [(False, 20, 30), (True, 19, 30), (True, 20, 20)])
def test_a_natural_20_doubles_damage_only_by_house_rule(criticals, face, left):
    game = facing_vex("Blaster Pistol", rules=house_rules(damage={"criticals": criticals}))
    game.fire("Kessa", "Vex", face, 5, 5, modifier=5)
    assert game.points("Vex") == {"HP": left}


def test_stun_is_halved_by_armour_wears_nothing_and_rest_clears_it():
    game = facing_vex("Blaster Rifle", VEST)
    game.fire("Kessa", "Vex", 19, 10, 10, 9, stun=True)
    assert (game.points("Vex"), game["Vex"].harm.stun) == ({"Armour": 6, "HP": 40}, 14)
    game.hurt("Vex", 25, change=Change.DIRECT)
    assert game.health("Vex").word != "Unconscious"
    game.hurt("Vex", 1, change=Change.DIRECT)
    assert (game.health("Vex").word, game.log[-1]) == ("Unconscious", "Vex is unconscious")
    game.do(Rest(game.ids("Vex")))
    assert game.next() == ["Vex"]


def test_fists_do_a_d4_of_stun_for_each_die_of_strength_and_the_general_bonus():
    game = facing_vex("Dagger", strength="4D+2")
    game.fire("Kessa", "Vex", 19, 4, 3, 2, 1, weapon="Fists")
    assert (game.points("Vex"), game["Vex"].harm.stun) == ({"HP": 40}, 11)


def test_only_a_helmets_first_point_counts_unless_the_head_is_hit():
    game = facing_vex("Blaster Pistol", HELMET)
    game.fire("Kessa", "Vex", 19, 2, 2)
    game.fire("Kessa", "Vex", 19, 2, 2)
    assert game.points("Vex") == {"Armour": 5, "HP": 33}
    game.fire("Kessa", "Vex", 19, 2, 2, head=True)
    assert game.points("Vex") == {"Armour": 1, "HP": 33}


def test_layers_absorb_outermost_first():
    game = facing_vex("Blaster Pistol", WEB, VEST)
    game.fire("Kessa", "Vex", 19, 3, 4)
    assert game["Vex"].harm.armour == {VEST: 6, WEB: 1}


@pytest.mark.parametrize("outer", [TROOPER, "Scout Armour"])
def test_diamond_web_does_not_fit_under_a_body_glove(outer):
    with pytest.raises(Refusal, match="body glove"):
        Game().do(joining(character("Vex", armour=[outer, WEB])))


def test_armour_repair_restores_a_point_per_die_for_each_3_hours():
    game = facing_vex("Dagger", TROOPER, armour_repair="3D+2")
    repair = RepairArmour(game.id("Vex"), TROOPER, game.id("Kessa"), difficulty=10, hours=8)
    game.hurt("Vex", 15)
    game.do(repair, 2, 2, 3)
    assert game.points("Vex")["Armour"] == 1
    game.do(repair, 2, 3, 3)
    assert game.points("Vex")["Armour"] == 7
    with pytest.raises(Refusal, match="3 hours"):
        game.do(replace(repair, hours=2))
    game.hurt("Vex", 7)
    with pytest.raises(Refusal, match="destroyed"):
        game.do(repair)


def test_the_gm_can_set_any_points():
    game = facing_vex("Dagger", HELMET, VEST)
    game.do(SetBody(game.id("Vex"), hp=9, stun=2, armour={VEST: 1}))
    assert (game.points("Vex"), game.health("Vex").tags) == ({"Armour": 7, "HP": 9}, ("Stun 2",))


def test_going_past_the_rate_of_fire_warns_until_the_next_round():
    game = facing_vex("Blaster Carbine")
    assert game.warnings("Kessa", "Vex") == ""
    game.fire("Kessa", "Vex", 1, 1)
    assert "Past the rate of fire" in game.warnings("Kessa", "Vex")
    game.fire("Kessa", "Vex", 1)
    game.next(2)
    assert game.warnings("Kessa", "Vex") == ""


def test_an_empty_weapon_fires_again_once_reloaded():
    game = facing_vex("Bowcaster")
    game.fire("Kessa", "Vex", 1, 1, 1, 1, 1, shots=5)
    game.next(2)
    game.fire("Kessa", "Vex", 1)
    with pytest.raises(Refusal, match="Reload"):
        game.fire("Kessa", "Vex")
    game.do(Reload(game.id("Kessa"), "weapon:Bowcaster"))
    assert game["Kessa"].spent == {}


def test_a_declared_character_point_adds_a_d6_to_the_first_d20_only():
    game = facing_vex("Blaster Carbine", character_points=2)
    game.fire("Kessa", "Vex", 5, 5, 3, 1, 1, 1, attack_points=1)  # both d20s, the d6, the damage
    assert (game.points("Vex"), game["Kessa"].character_points) == ({"HP": 37}, 1)


@pytest.mark.parametrize(("band", "sides"), list(zip(Band, (10, 10, 8, 6), strict=True)))
def test_the_g_techs_damage_falls_with_range(band, sides):
    (event,) = facing_vex("G-Tech").fire("Kessa", "Vex", 19, 1, 1, band=band, shots=1).events
    assert f"2d{sides}:" in event.dice


def test_the_g_tech_needs_cocking_once_both_barrels_are_empty():
    game = facing_vex("G-Tech")
    game.fire("Kessa", "Vex", 1, shots=1)
    with pytest.raises(Refusal, match="1 loaded barrel"):
        game.fire("Kessa", "Vex", shots=2)
    game.next(2)
    game.fire("Kessa", "Vex", 1)
    with pytest.raises(Refusal, match="cocked"):
        game.fire("Kessa", "Vex")
    game.next(2)
    game.do(Reload(game.id("Kessa"), game.attack("Kessa", "Vex", "G-Tech").weapon, cock_only=True))
    game.fire("Kessa", "Vex", 1, 1)
    assert list(game["Kessa"].spent.values()) == [4]


@pytest.mark.parametrize(("band", "thug_hp"), [(Band.MEDIUM, 40), (Band.LONG, 33)])
def test_the_g_tech_spreads_only_at_long_range(band, thug_hp):
    game = facing_vex("G-Tech", others=[character("Thug", hp=40)])
    game.fire("Kessa", "Vex", 19, 3, 4, band=band, shots=1, caught={"Thug": 1})
    assert (game.points("Vex"), game.points("Thug")) == ({"HP": 33}, {"HP": thug_hp})


def test_a_spread_set_to_stun_leaves_a_door_alone():
    game = facing_vex(replace(spec("G-Tech"), can_stun=True), others=["Blast Door"])
    game.fire("Kessa", "Vex", 20, 3, 4, band=Band.LONG, shots=1, stun=True, caught={"Blast Door": 1})
    assert game.points("Blast Door") == {"Struct": 25}
