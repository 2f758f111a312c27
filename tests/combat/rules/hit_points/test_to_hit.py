"""The number needed on the d20."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Arc, Cover, Light, Scale, Smoke
from catalog.stats.house_rules import HouseRules
from catalog.stats.ranges import Band
from combat.encounter.commands.crews import SetSpeed
from combat.encounter.commands.damage_and_healing import SpendForcePoint
from combat.encounter.commands.fight import SetVisibility
from combat.rules.combatant import Role
from combat.rules.hit_points.to_hit import Circumstances, defence_by_length, table_number, to_hit
from tests.combat.fights import Game, character, code, hero, house_rules, spec

RULES = HouseRules()


def printed_cells():
    lines = (Path(__file__).parent / "attack_tables.txt").read_text().splitlines()
    for row, *tables in (line.split() for line in lines if not line.startswith("#")):
        for skill, cells in enumerate(tables, 1):
            for band, cell in zip(Band, cells.split("/"), strict=True):
                yield skill, row, band, int(cell)


def test_all_968_cells_of_the_attack_tables_whatever_the_skills_pips():
    cells = list(printed_cells())
    assert len(cells) == 968
    for skill, row, band, printed in cells:
        for dodge in row.split("/"):
            for pips in range(3):
                assert table_number(code(f"{skill}D+{pips}"), code(dodge), band, RULES) == printed


def test_the_pattern_goes_on_past_11d_and_under_1d_counts_as_1d():
    assert table_number(code("13D"), code("12D+2"), Band.SHORT, RULES) == 18
    assert table_number(code("+2"), code("+2"), Band.SHORT, RULES) == 7


def test_the_tables_base_is_a_house_rule():
    assert table_number(code("3D"), code("3D"), Band.SHORT, house_rules(to_hit={"base": 10})) == 12


def modifier(**given):
    return to_hit(code("4D"), code("4D"), Band.SHORT, Circumstances(**given), RULES).modifier


def test_speed():
    steps = {9: 0, 10: -1, 50: -1, 51: -2, 100: -2, 101: -3, 200: -3, 201: -4, 500: -4, 501: -5, 1000: -5}
    assert {speed: modifier(speed=speed) for speed in steps} == steps
    assert modifier(speed=1001) == -6
    assert [modifier(speed=300, attacker=scale, target=scale) for scale in Scale] == [-4, -4, -4, 0, 0, 0]


def test_scale():
    assert [[modifier(attacker=row, target=column) for column in Scale] for row in Scale] == [
        [0, 1, 2, 3, 4, 4],
        [-1, 0, 1, 2, 3, 3],
        [-2, -1, 0, 1, 2, 2],
        [-3, -2, -1, 0, 1, 1],
        [-4, -3, -2, -1, 0, 0],
        [-4, -3, -2, -1, 0, 0],
    ]


def test_manoeuvrability_and_fire_control_count_whole_dice():
    codes = ["1D+2", "2D", "3D+2", "4D", "5D", "6D", "9D"]
    assert [modifier(manoeuvrability=code(each)) for each in codes] == [0, -1, -2, -3, -4, -5, -5]
    assert [modifier(fire_control=code(each)) for each in codes] == [1, 2, 3, 4, 5, 6, 9]


def test_cover_smoke_and_light_add_up():
    assert [modifier(cover=each) for each in Cover] == [0, -1, -2, -3]
    assert [modifier(smoke=each) for each in Smoke] == [0, -1, -2, -3]
    assert [modifier(light=each) for each in Light] == [0, -1, -2, -3, -4]
    assert modifier(cover=Cover.HALF, smoke=Smoke.LIGHT, light=Light.POOR, profile=True) == -5


def test_defence_by_length():
    steps = {None: 6, 99.5: 6, 100: 5, 299: 5, 300: 4, 899: 4, 900: 3, 1599: 3, 1600: 2, 160_000: 2}
    assert {length: defence_by_length(length, RULES).dice for length in steps} == steps


def test_only_a_natural_20_escapes_the_modifiers():
    slow = to_hit(code("3D"), code("9D"), Band.LONG, Circumstances(speed=15), RULES)
    aided = to_hit(code("3D"), code("9D"), Band.LONG, Circumstances(speed=15, fire_control=code("3D")), RULES)
    assert (slow.hits(19), slow.hits(20), aided.hits(17), aided.hits(18)) == (False, True, False, True)


def test_a_natural_1_is_an_ordinary_roll():
    assert to_hit(code("11D"), code("1D"), Band.POINT_BLANK, Circumstances(), RULES).hits(1)


def needs(game, attacker, target, **how):
    return int(game.preview(attacker, target, **how).figures[0][0].rstrip("+"))


def duel(*others, **foe):
    """4D against 3D at short range needs 8."""
    kessa = hero("Kessa", weapons=["Blaster Pistol", "Vibroblade", "Dagger"], dexterity="4D", brawling="4D")
    return Game(kessa, character("Vex", **{"dodge": "3D"} | foe), *others)


def test_luke_shoots_at_a_speeder_bike():
    bike = replace(spec("Aratech 74-Z speeder bike"), name="Bike")
    game = Game(
        hero("Luke", weapons=["Blaster Rifle"], blaster="6D"),
        bike,
        character("Rider", repulsorlift_operation="4D+1"),
    )
    game.board("Rider", "Bike")
    preview = game.preview("Luke", "Bike", band=Band.LONG, target_speed=75)
    assert preview.figures[0][0] == "13+"
    assert [text.split()[0] for text in preview.working[1:4]] == ["scale", "75", "manoeuvrability"]


def test_luke_in_an_x_wing_shoots_at_an_interceptor():
    game = Game(hero("Luke", starship_gunnery="6D"), "X-wing", "TIE Interceptor")
    game.board("Luke", "X-wing")
    assert needs(game, "Luke", "TIE Interceptor", band=Band.MEDIUM) == 10
    assert needs(game, "Luke", "TIE Interceptor", band=Band.MEDIUM, target_speed=900) == 10
    by_facing = [needs(game, "Luke", "TIE Interceptor", band=Band.MEDIUM, facing=arc) for arc in Arc]
    assert by_facing == [11, 10, 10, 11]


def test_range_in_metres():
    steps = {2.9: 7, 3: 8, 10: 8, 10.5: 9, 30: 9, 31: 10, 120: 10}
    assert {metres: needs(duel(), "Kessa", "Vex", distance=metres) for metres in steps} == steps


def test_armour_lowers_a_stormtroopers_blaster_and_dodge_to_3d():
    game = Game("2 Stormtrooper")
    assert needs(game, "Stormtrooper 1", "Stormtrooper 2") == 9


def test_melee_is_point_blank_against_the_better_of_dodge_and_the_matching_parry():
    game = duel(melee_parry="5D", brawling_parry="2D")
    assert needs(game, "Kessa", "Vex", weapon="Vibroblade", band=Band.LONG) == 11
    assert needs(game, "Kessa", "Vex", weapon="Fists") == 7


def test_a_thrown_dagger_uses_thrown_weapons_and_its_range_and_is_not_parried():
    game = Game(
        hero("Kessa", weapons=["Dagger"], thrown_weapons="5D"), character("Vex", dodge="3D", melee_parry="8D")
    )
    assert needs(game, "Kessa", "Vex", weapon="thrown", distance=5) == 8


def test_a_specialisation_counts_only_for_its_weapon():
    skills = {"blaster": "4D", "blaster: blaster rifle": "6D"}
    game = Game(
        hero("Kessa", weapons=["Blaster Rifle", "Blaster Pistol"], **skills), character("Vex", dodge="3D")
    )
    assert [needs(game, "Kessa", "Vex", weapon=name) for name in ("Rifle", "Pistol")] == [6, 8]


@pytest.mark.parametrize(
    ("bearer", "condition", "needed"),
    [
        ("Kessa", "Aiming", 7),
        ("Vex", "Prone", 9),
        ("Vex", "Evading", 10),
        ("Vex", "Grappled", 4),
        ("Vex", "Helpless", 4),
        ("Kessa", ConditionSpec(name="Blessed", attack_points=3), 5),
        ("Vex", ConditionSpec(name="Blurred", defence_points=3), 11),
    ],
)
def test_a_condition_counts_and_is_named(bearer, condition, needed):
    game = duel()
    game.give(bearer, condition)
    assert needs(game, "Kessa", "Vex") == needed
    assert spec(condition).name in str(game.preview("Kessa", "Vex").working) or condition == "Prone"


def test_the_fights_light_and_smoke_and_the_gms_modifier():
    game = duel()
    game.do(SetVisibility(Light.MOONLIGHT, Smoke.THICK))
    assert needs(game, "Kessa", "Vex", cover=Cover.HALF, modifier=1) == 13


def test_a_force_point_doubles_skills_for_the_round():
    game = duel(force_points=1)
    assert needs(game, "Kessa", "Vex", force_point=True) == 4
    game.do(SpendForcePoint(game.id("Vex")))
    assert (needs(game, "Kessa", "Vex"), game["Vex"].force_points) == (14, 0)
    game.next(2)
    assert needs(game, "Kessa", "Vex") == 8


def test_lightsabre_combat_adds_sense_and_turns_aside_blasters_but_not_a_walkers_guns():
    game = duel("AT-ST", weapons=["Lightsabre"], lightsabre="4D", sense="2D")
    before = needs(game, "Vex", "Kessa"), needs(game, "AT-ST", "Vex")
    game.give("Vex", "Lightsabre Combat")
    assert needs(game, "Kessa", "Vex") == 14
    assert (needs(game, "Vex", "Kessa"), needs(game, "AT-ST", "Vex")) == (before[0] - 2, before[1])


def test_a_structure_is_walker_sized_and_defends_by_length():
    game = duel(replace(spec("Bunker"), length=None), replace(spec("Landing Platform"), length=100))
    assert [needs(game, "Kessa", name) for name in ("Bunker", "Landing Platform")] == [12, 10]


def test_a_capital_ship_defends_by_length_whoever_flies_it():
    game = Game("X-wing", "Star Destroyer", character("Ace", capital_ship_piloting="11D"))
    game.board("Ace", "Star Destroyer")
    assert needs(game, "X-wing", "Star Destroyer") == 2  # 6, less 1 for scale and 3 for fire control


def test_an_unlisted_crew_has_4d_and_a_parked_craft_defends_at_1d_without_manoeuvring():
    game = duel("Incom T-47 airspeeder")
    assert needs(game, "Kessa", "Incom T-47 airspeeder") == 11
    assert needs(game, "Kessa", "Incom T-47 airspeeder", target_speed=0) == 9
    game.do(SetSpeed(game.id("Incom T-47 airspeeder"), None, parked=True))
    assert needs(game, "Kessa", "Incom T-47 airspeeder") == 3


def test_a_parked_craft_given_a_speed_is_shot_at_as_the_panel_said():
    game = duel("Incom T-47 airspeeder")
    game.do(SetSpeed(game.id("Incom T-47 airspeeder"), None, parked=True))
    assert needs(game, "Kessa", "Incom T-47 airspeeder", target_speed=60) == 13
    assert (
        game.fire("Kessa", "Incom T-47 airspeeder", 12, target_speed=60).events[0].dice == "d20 12, needed 13"
    )


def test_a_craft_whose_pilot_is_down_is_a_sitting_target():
    game = duel("Incom T-47 airspeeder")
    game.board("Vex", "Incom T-47 airspeeder")
    game.hurt("Vex", 99)
    assert needs(game, "Kessa", "Incom T-47 airspeeder") == 3


def test_a_stationary_target_seems_to_move_to_a_speeder():
    game = duel("snowspeeder")
    still = needs(game, "snowspeeder", "Vex")
    game.do(SetSpeed(game.id("snowspeeder"), 300))
    assert needs(game, "snowspeeder", "Vex") == still + 4


def test_the_rider_of_an_open_craft_has_its_cover_and_speed():
    game = duel("Bantha II cargo skiff")
    game.board("Vex", "Bantha II cargo skiff", Role.PASSENGER)
    game.do(SetSpeed(game.id("Bantha II cargo skiff"), 100))
    assert needs(game, "Kessa", "Vex") == 12
    game.board("Kessa", "Bantha II cargo skiff", Role.PASSENGER)
    assert needs(game, "Kessa", "Vex", cover=Cover.NONE) == 8


def test_a_gun_of_its_own_scale_aims_by_that_scale():
    game = Game("Nebulon-B escort frigate", "X-wing")
    shown = [
        game.preview("Nebulon-B escort frigate", "X-wing", weapon=gun) for gun in ("Turbo", "Laser Cannons")
    ]
    assert ["scale" in str(preview.working) for preview in shown] == [True, False]
