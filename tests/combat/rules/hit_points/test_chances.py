"""The panel's odds, against icepool and against every way that the dice of a real attack can fall."""

from fractions import Fraction
from random import Random

import pytest
from icepool import Die, d
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Arc
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.encounter.commands.attacks import strike
from combat.encounter.commands.set_hit_points import SetBody, SetHull
from combat.encounter.commands.shields import MoveShields
from combat.encounter.table import Table
from combat.rules.dice import Dice, Purpose, Rolled
from combat.rules.hit_points.preview import MOST_TOTALS
from tests.combat.fights import Game, character, hero, house_rules, spec

HELMET, VEST = "Protective Helmet", "Protective Vest"
CRITICALS = house_rules(damage={"criticals": True})


class Fork(Exception):
    pass


class EveryWay(Dice):
    """Gives the totals chosen so far, and stops at the first roll past them."""

    def __init__(self, totals):
        super().__init__(Random(0))
        self.totals = iter(totals)

    def roll(self, roll, label, purpose=Purpose.TABLE):
        if not roll.count or purpose is Purpose.TABLE:
            return super().roll(roll, label, purpose)
        if (total := next(self.totals, None)) is None:
            raise Fork(roll.count @ d(roll.sides) + roll.plus)
        return Rolled(roll, total)


def really_drops(fight, attack, totals=()):
    table = Table.of(fight, EveryWay(totals))
    try:
        strike(table, attack)
    except Fork as fork:
        (die,) = fork.args
        return sum(die.probability(total) * really_drops(fight, attack, (*totals, total)) for total in die)
    return Fraction(table.rule_set.is_down(table.get(attack.target)))


def assert_exact(game, attacker, target, **how):
    real = really_drops(game.fight, game.attack(attacker, target, **how))
    assert 0 < real < 1
    assert game.preview(attacker, target, **how).to_drop == pytest.approx(float(real), abs=1e-12)


# Small dice keep the ways few enough to try them all.
POPGUN = replace(spec("Slugthrower Pistol"), name="Popgun", damage=(Roll(1, 4),), rate_of_fire=2)


@pytest.mark.parametrize(
    ("weapon", "armour", "hp", "how"),
    [
        ("Blaster Pistol", [VEST], 9, {}),
        ("Blaster Pistol", [HELMET], 9, {}),
        ("Blaster Pistol", [HELMET], 9, {"head": True}),
        ("Blaster Pistol", [VEST], 9, {"stun": True}),
        ("Blaster Pistol", [], 9, {"stun": True, "damage_modifier": -5}),
        ("Blaster Pistol", [], 9, {"attack_points": 1, "modifier": -14}),
        ("Blaster Pistol", [], 9, {"attack_points": 1, "force_point": True}),
        ("Dagger", ["Diamond Web"], 1, {}),
        ("Dagger", [HELMET], 3, {"weapon": "Fists"}),
        (POPGUN, [HELMET], 4, {"modifier": -8}),
        (POPGUN, ["Diamond Web"], 1, {"modifier": -8}),
        ("G-Tech", [], 9, {"band": Band.LONG, "shots": 1}),
        ("grenade", [HELMET, VEST], 6, {}),
        ("grenade", [], 5, {"caught": {"Vex": 4}, "damage_modifier": 2}),
        ("Mine", [VEST], 9, {"caught": {"Vex": 2}}),
    ],
)
@pytest.mark.parametrize("rules", [None, CRITICALS], ids=["plain", "criticals"])
def test_the_chance_to_drop_a_character_is_what_firing_does(weapon, armour, hp, how, rules):
    game = Game(hero("Kessa", weapons=[weapon]), character("Vex", armour=armour, hp=hp), rules=rules)
    assert_exact(game, "Kessa", "Vex", **how)


def test_stun_already_taken_and_dice_off_the_damage_count():
    game = Game(hero("Kessa", weapons=["Sporting Blaster"]), character("Vex", armour=[VEST], hp=30))
    game.do(SetBody(game.id("Vex"), hp=12, stun=7, armour={VEST: 2}))
    game.give("Kessa", ConditionSpec(name="Weak cell", damage_dice=DieCode(-4)))
    assert_exact(game, "Kessa", "Vex", modifier=-8)


def test_the_chance_that_slugs_bring_down_a_door():
    game = Game(hero("Kessa", weapons=["Slugthrower Rifle"]), "Normal Locked Door", rules=CRITICALS)
    assert_exact(game, "Kessa", "Normal Locked Door")


@pytest.mark.parametrize("facing", [Arc.FRONT, Arc.LEFT])
def test_only_the_facing_that_is_hit_counts(facing):
    game = Game("TIE/ln", "X-wing", rules=house_rules(craft={"shield_facings": True}))
    game.do(SetHull(game.id("X-wing"), struct=40, shields=100))
    game.do(MoveShields(game.id("X-wing"), {Arc.FRONT: 20, Arc.REAR: 80}))
    assert_exact(game, "TIE/ln", "X-wing", facing=facing, shots=1)


def test_a_salvo_of_30_guns():
    game = Game("Star Destroyer", "Corellian Corvette (CR90)")
    game.do(SetHull(game.id("Corellian Corvette (CR90)"), struct=400, shields=1000))
    preview = game.preview("Star Destroyer", "Corellian Corvette (CR90)")
    # 4D against 150 m's 5D at short range is 12; fire control is +4 and manoeuvrability -1.
    salvo = 30 @ (d(20) >= 9).if_else(5 @ d(6), 0)
    assert preview.to_drop == pytest.approx(float(salvo.probability(">=", 1400 // 4)), abs=1e-9)
    assert preview.damage.mean == pytest.approx(float(salvo.mean()) * 4)
    assert preview.to_hit == pytest.approx(1 - 0.4**30)


def test_a_long_burst_of_slugs_through_armour_with_a_character_point():
    game = Game(hero("Kessa", weapons=["Submachine Gun"]), character("Vex", armour=[VEST], hp=12))

    def land(dealt, hit, rolled):
        return dealt + hit * (max(1, rolled // 2) if dealt < 6 else rolled)

    dealt = Die([0])
    for hit in (d(20) + d(6) >= 8, *[d(20) >= 8] * 5):
        dealt = dealt.map(land, hit, d(8))
    preview = game.preview("Kessa", "Vex", shots=6, attack_points=1)
    assert preview.to_drop == pytest.approx(float(dealt.probability(">=", 18)))
    assert preview.to_hit == pytest.approx(float(dealt.probability(">", 0)))


def test_no_chance_is_made_up_when_there_are_too_many_dice():
    doom = replace(spec("Blaster Pistol"), damage=(Roll(1000, 1000),))
    preview = Game(hero("Kessa", weapons=[doom]), character("Vex", hp=MOST_TOTALS)).preview("Kessa", "Vex")
    assert (preview.to_drop, preview.to_hit) == (None, pytest.approx(0.65))
