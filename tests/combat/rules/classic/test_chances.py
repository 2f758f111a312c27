"""The panel's odds, against icepool and against the roller."""

from collections import Counter
from math import sqrt
from random import Random

import icepool
import pytest
from icepool import d6

from catalog.stats.craft import GunKind
from catalog.stats.enums import Cover, RuleSetName, Scale
from catalog.stats.house_rules.general import WildOne
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import strike
from combat.encounter.commands.damage_and_healing import SpendForcePoint
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.wing_command import SetWing
from combat.encounter.table import Table
from combat.rules.dice import Dice
from tests.combat.classic_fights import Classic, ship, shooter, typed

CLOSE = 1e-6
DEEP = 10  # sixes followed: the rest is under 2e-8


def pool(dice, pips=0, cap=6, points=0, cancels=False):
    """Written from the rules, and sharing nothing with the product."""
    open_ended = icepool.Die([0])
    for _ in range(DEEP):
        open_ended = icepool.Die([*(min(face, cap) for face in range(1, 6)), open_ended + cap])
    plain = d6.clip(None, cap)
    others = (dice - 1) @ plain
    on_one = plain.highest(dice - 1, drop=1) if cancels else others + 1
    total = icepool.Die(
        [on_one, *(others + min(face, cap) for face in range(2, 6)), others + cap + open_ended]
    )
    return total + points @ open_ended + pips


def named(margin, rows):
    return margin.map(lambda by: next((word for low, word in reversed(rows) if by >= low), "No effect"))


def wounds(margin):
    return named(
        margin,
        [(0, "Stunned"), (4, "Wounded"), (9, "Incapacitated"), (13, "Mortally wounded"), (16, "Killed")],
    )


def agree(preview, expected):
    results = dict(preview.results)
    assert set(results) <= set(expected.outcomes())
    assert {word: results.get(word, 0) for word in expected} == pytest.approx(
        {word: float(expected.probability(word)) for word in expected}, abs=CLOSE
    )


def chance(event):
    return pytest.approx(float(event.probability(True)), abs=CLOSE)


@pytest.mark.parametrize("wild_one", WildOne)
def test_a_shot_at_a_dodging_target_in_cover_with_points_on_every_roll(wild_one):
    game = Classic(
        shooter(blaster="5D+1", character_points=3),
        shooter("Thug", dodge="3D+2", armour=["Protective Vest"], character_points=3),
        general={"wild_one": wild_one},
    )
    points = {"attack_points": 1, "damage_points": 2, "dodge_points": 1, "resist_points": 1}
    preview = game.preview("Kessa", "Thug", cover=Cover.HALF, modifier=2, damage_modifier=1, **points)
    how = {"cancels": wild_one is WildOne.CANCELS}
    needs = pool(3, 2, points=1, **how).clip(10, None) + pool(2, **how)
    hits = pool(5, 1, points=1, **how) + 2 >= needs
    harm = wounds(pool(4, points=2, **how) + 1 - pool(3, 1, points=1, **how))
    expected = hits.if_else(harm, "Miss")
    agree(preview, expected)
    assert preview.to_hit == chance(hits)
    assert preview.to_drop == chance(
        expected.map(lambda word: word in ("Incapacitated", "Mortally wounded", "Killed"))
    )


def test_a_walker_against_a_character_under_all_the_caps():
    game = Classic(ship("Walker", Scale.WALKER, damage="3D"), shooter(strength="4D+1"))
    hits = pool(4, cap=3) >= pool(3, cap=5).clip(5, None)
    expected = hits.if_else(wounds(pool(3) - pool(4, 1, cap=2)), "Miss")
    agree(game.preview("Walker", "Kessa", band=Band.POINT_BLANK), expected)


def test_scale_dice_and_a_full_dodge():
    game = Classic(ship("Bike", Scale.SPEEDER, damage="2D"), shooter(), scales={"use_dice": True})
    game.do(Defend(game.ids("Kessa"), full=True), dice=typed(defence=3))
    hits = pool(4) >= 10 + 3 + 2 @ d6
    agree(game.preview("Bike", "Kessa"), hits.if_else(wounds(pool(4) - pool(3)), "Miss"))


def test_two_shots_meet_one_dodge_and_their_wounds_add_up():
    game = Classic(shooter(), shooter("Thug"))
    attack, harm = pool(4), wounds(pool(4) - pool(3))
    hits = pool(3).clip(10, None).map(lambda needs: 2 @ (attack >= needs))
    drops = {"Incapacitated", "Mortally wounded", "Killed"}
    once = harm.map(lambda word: word in drops)
    twice = icepool.map(lambda one, two: one == two == "Wounded" or bool({one, two} & drops), harm, harm)
    preview = game.preview("Kessa", "Thug", shots=2)
    assert preview.to_hit == chance(hits > 0)
    assert preview.to_drop == chance(hits.map({0: False, 1: once, 2: twice}))


def test_a_fighter_against_shields_with_the_severe_table():
    game = Classic("X-wing", ship("Prey", shields="1D", handling="2D"))
    severe = d6.map(lambda face: "Destroyed" if face == 6 else "Severely damaged")
    rows = [
        (0, "Shields blown"),
        (4, "Lightly damaged"),
        (9, "Heavily damaged"),
        (13, severe),
        (16, "Destroyed"),
    ]
    hits = pool(7, 2) >= pool(6).clip(10, None)
    agree(game.preview("X-wing", "Prey"), hits.if_else(named(pool(6) - pool(5), rows), "Miss"))


def test_an_ion_cannon():
    game = Classic(ship("Ion", kind=GunKind.ION, damage="7D"), ship("Prey", shields="3D", hull="2D"))
    harm = named(pool(7) - pool(2), [(0, "Ionised"), (21, "Controls dead")])
    agree(game.preview("Ion", "Prey"), (pool(4) >= pool(4).clip(10, None)).if_else(harm, "Miss"))


def test_a_grenade_that_may_fall_a_zone_short():
    game = Classic(shooter(weapons=["grenade"], grenade="3D"), shooter("Thug"))
    agree(
        game.preview("Kessa", "Thug"),
        (pool(3) >= 10).if_else(wounds(pool(5) - pool(3)), wounds(pool(4) - pool(3))),
    )


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_a_shot_at_a_wing(rule_set):
    game = Classic("X-wing", rule_set=rule_set)
    game.form("Wing", {"TIE/ln": 12})
    game.do(SetWing(game.id("Wing"), (12,), commanded=12))
    preview = game.preview("X-wing", "Wing")
    # On the d20: 7 - 4 dice of gunnery + 6 for piloting 4D+1 + 1 for range, less 3 for fire control.
    hits = pool(7, 2) >= pool(6).clip(10, None) if rule_set is RuleSetName.CLASSIC else icepool.d20 >= 7
    harm = named(pool(6) - pool(3), [(0, "Disorganised"), (9, "Reduced a step"), (16, "Destroyed")])
    agree(preview, hits.if_else(harm, "Miss"))


@pytest.mark.parametrize("target", ["Prey", "Wing"])
def test_a_battery_drops_its_target_as_often_as_the_panel_says(target):
    game, runs = Classic(ship("Battery", count=8), ship("Prey", shields="2D", hull="3D")), 1200
    game.form("Wing", {"TIE/ln": 7})
    attack, dice, seen = game.attack("Battery", target), Dice(Random(4)), Counter()
    for _ in range(runs):
        table = Table.of(game.fight, dice)
        strike(table, attack)
        seen[table.rule_set.is_down(table.get(attack.target))] += 1
    preview = game.preview("Battery", target)
    assert 0.05 < preview.to_drop < 0.95
    assert seen[True] / runs == pytest.approx(
        preview.to_drop, abs=4 * sqrt(preview.to_drop * (1 - preview.to_drop) / runs)
    )
    assert sum(share for _, share in preview.results) == pytest.approx(1)


def test_a_force_point_helps_the_thrower_resist_their_own_grenade_in_the_odds_too():
    game = Classic(shooter(weapons=["grenade"], force_points=1))
    declared = game.preview("Kessa", "Kessa", force_point=True)
    game.do(SpendForcePoint(game.id("Kessa")))
    assert declared.results == game.preview("Kessa", "Kessa").results
