"""The tactics that docs/forecast.md states, seen in the attacks of one fight."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.ranges import Band
from combat.forecast.simulation import Simulation
from combat.rules.combatant import Role, Side
from combat.tactics.settings import Tactics, Targeting
from tests.combat.fights import Game, character, hero, joining
from tests.combat.forecast.skirmishes import friend, wing

DUMMY = character("Dummy", hp=90_000)
HULK = replace(stock.spec("landspeeder"), name="Hulk", struct=900_000)


def attacks(game, rounds, **tactics):
    """The party's, each as (round, attacker, weapon, shots, target)."""
    simulation, made = Simulation(game.fight, Tactics(most_rounds=rounds, **tactics)), []
    make, field = simulation.attacks.make, simulation.field

    def recording(option, shots):
        attacker, target = field.get(option.attack.attacker), field.get(option.attack.target)
        done = make(option, shots)
        if done and attacker.side is Side.PARTY:
            made.append((field.fight.round, attacker.name, option.arm.name, shots, target.name))
        return done

    simulation.attacks.make = recording
    simulation.play(1, 0)
    return made


def weapons_by_round(game, rounds, **tactics):
    return {attack[0]: attack[2] for attack in attacks(game, rounds, **tactics)}


def armed(*weapons, **figures):
    return hero("Kessa", weapons=weapons, hp=9000, **figures)


def holding(name, **changes):
    return replace(stock.spec(name), **changes)


def test_the_best_weapon_is_used():
    game = Game(armed("Hold-Out Blaster", "Blaster Rifle"), DUMMY)
    assert weapons_by_round(game, 1) == {1: "Blaster Rifle"}


def test_a_weapon_that_cannot_hurt_the_target_is_passed_over():
    harmless = holding("Blaster Rifle", structural=())
    assert weapons_by_round(Game(armed(harmless, "Blaster Pistol"), HULK), 1) == {1: "Blaster Pistol"}
    game = Game(armed(harmless), HULK, DUMMY)
    assert [attack[4] for attack in attacks(game, 6)] == ["Dummy"] * 6


def test_reloading_takes_a_turn():
    game = Game(armed(holding("Blaster Rifle", ammo=2)), DUMMY)
    assert list(weapons_by_round(game, 7, band=Band.POINT_BLANK)) == [1, 2, 4, 5, 7]


def test_cocking_takes_a_turn():
    assert list(weapons_by_round(Game(armed("G-Tech Double-Barrelled Blaster"), DUMMY), 5)) == [1, 3, 5]


def test_a_second_weapon_nearly_as_good_is_drawn_instead():
    game = Game(armed(holding("Blaster Rifle", ammo=1), "Blaster Pistol"), DUMMY)
    assert weapons_by_round(game, 2) == {1: "Blaster Rifle", 2: "Blaster Pistol"}


def test_grenades_run_out():
    game = Game(armed(holding("Thermal Detonator", quantity=2), "Hold-Out Blaster"), DUMMY)
    assert list(weapons_by_round(game, 3).values()) == [*["Thermal Detonator"] * 2, "Hold-Out Blaster"]


def test_melee_waits_a_round_for_each_band():
    game = Game(armed("Vibroaxe", "Hold-Out Blaster", melee_combat="6D"), DUMMY)
    assert list(weapons_by_round(game, 3).values()) == [*["Hold-Out Blaster"] * 2, "Vibroaxe"]
    assert weapons_by_round(game, 1, band=Band.POINT_BLANK) == {1: "Vibroaxe"}
    assert weapons_by_round(Game(armed(), DUMMY), 4, band=Band.LONG) == {4: "Fists"}


def test_someone_who_has_fired_this_turn_does_not_fire_again():
    game = Game(armed("Blaster Rifle"), DUMMY)
    game.fire("Kessa", "Dummy")
    assert list(weapons_by_round(game, 2)) == [2]


def test_someone_evading_does_not_attack():
    game = Game(armed("Blaster Rifle"), DUMMY)
    game.give("Kessa", "Evading")
    assert attacks(game, 3) == []


def test_focused_fire_stays_on_the_most_hurt_and_spread_fire_does_not():
    game = Game(armed("Blaster Rifle"), joining(DUMMY, 3))
    game.hurt("Dummy 2", 5)
    assert {attack[4] for attack in attacks(game, 20, party=Targeting.FOCUSED)} == {"Dummy 2"}
    assert len({attack[4] for attack in attacks(game, 20, foes=Targeting.FOCUSED)}) == 3


def test_a_craft_fires_every_gun_until_its_launchers_are_empty():
    made = attacks(Game(friend("X-wing"), HULK), 8)
    assert sum(shots for _, _, gun, shots, _ in made if "Torpedo" in gun) == 6
    assert [shots for _, _, gun, shots, _ in made if "Laser" in gun] == [4] * 8


def test_a_battery_is_split_into_a_salvo_for_each_target():
    made = attacks(Game(friend("Imperial I Star Destroyer"), joining(HULK, 3)), 1)
    assert [shots for _, _, gun, shots, _ in made if "Turbolaser" in gun] == [10, 10, 10]


def test_the_pilot_leaves_a_gun_to_the_gunner():
    game = Game(
        hero("Pilot"), hero("Gunner"), hero("Guest", weapons=["Blaster Rifle"]), friend("YT-1300"), HULK
    )
    game.board("Pilot", "YT-1300")
    game.board("Gunner", "YT-1300", Role.GUNNER)
    game.board("Guest", "YT-1300", Role.PASSENGER)
    assert [attack[1] for attack in attacks(game, 2)] == ["Gunner", "Gunner"]


def test_a_classic_pilot_takes_one_action():
    game = Game(hero("Pilot"), friend("X-wing"), "Nebulon-B escort frigate", rule_set=RuleSetName.CLASSIC)
    game.board("Pilot", "X-wing")
    assert len(attacks(game, 1)) == 1


def test_a_wing_fires_once_a_round():
    game = Game(HULK, start=False)
    game.do(wing("Red", Side.PARTY, {"X-wing": 12}))
    assert [attack[0] for attack in attacks(game, 3)] == [1, 2, 3]
