"""The odds of powers, of stations' jobs and of hits on those whom the Force guards, against icepool."""

from random import Random

import icepool
import pytest
from icepool import d20

from combat.encounter.commands.attacks import strike
from combat.encounter.commands.stations import jobs_of
from combat.encounter.table import Table
from combat.rules.combatant import Role
from combat.rules.dice import Dice
from combat.rules.force import attempt
from combat.rules.stations import jobs
from tests.combat.fights import Game, character, hero
from tests.combat.powers import ABSORB, CLASSIC, HIT_POINTS, SABRE, jedi, next_round, plan, use
from tests.combat.rules.classic.test_chances import agree, chance, pool, wounds

THUG = character("Thug", weapons=["Blaster Pistol"], blaster="5D", perception="3D+1")


def test_a_power_of_two_rolls():
    game = Game(jedi(), THUG, rule_set=CLASSIC)
    expected = (pool(4) >= 15) & (pool(3, 2) >= 10)
    assert attempt.chances(plan(game, SABRE), game.fight.rules) == [chance(expected)]


def test_a_resisted_power_with_a_character_point_on_each_roll():
    game = Game(jedi(character_points=2), THUG, rule_set=HIT_POINTS)
    expected = (pool(5, points=1) >= 22) & (pool(6, points=1) >= pool(3, 1))
    assert attempt.chances(plan(game, "Force Lightning", "Thug", points=1), game.fight.rules) == [
        chance(expected)
    ]


def test_a_push_at_two():
    game = Game(jedi(), THUG, character("Brute", strength="4D"), rule_set=CLASSIC)
    found = attempt.chances(plan(game, "Force Push", "Thug", "Brute", distance=10), game.fight.rules)
    assert found == [chance(pool(5) >= pool(2) + 6), chance(pool(5) >= pool(4) + 6)]


def test_a_stations_job():
    game = Game(hero("Kessa", sensors="4D+1"), "X-wing", "TIE/ln", rule_set=CLASSIC)
    game.board("Kessa", "X-wing", Role.SHIELDS)
    job = jobs_of(game.table, game["Kessa"])[0]
    assert jobs.chance(game.table, game["Kessa"], job, points=1, actions=2) == chance(pool(1, points=1) >= 15)


def test_a_classic_shot_at_someone_who_absorbs():
    game = Game(jedi(), THUG, rule_set=CLASSIC)
    use(game, ABSORB)
    control = pool(5)

    def after(damage):
        return (control >= max(15, damage + 1)).if_else("No effect", wounds(damage - pool(3)))

    hits = pool(5) >= icepool.highest(pool(2), 10)
    agree(game.preview("Thug", "Sefa"), hits.if_else(pool(4).map(after), "Miss"))


@pytest.mark.parametrize("powers", [["Lesser Force Shield"], [ABSORB], [ABSORB, "Lesser Force Shield"]])
def test_three_shots_at_wards_that_drop_with_the_first_hit_point_lost(powers):
    game = Game(jedi(hp=14, armour=["Protective Vest"]), THUG)
    for power in powers:
        use(game, power)
    armour, preview = game.points("Sefa")["Armour"], game.preview("Thug", "Sefa", shots=3)
    roll = game["Thug"].sheet.weapons[0].damage[0]
    damage, needs = roll.count @ icepool.d(roll.sides) + roll.plus, int(preview.figures[0][0].rstrip("+"))
    control, off = pool(5 - len(powers)), 3 * ("Lesser Force Shield" in powers)

    def warded(raw):
        left = max(0, raw - off)
        return (control >= max(15, raw + 1)).if_else(0, left) if ABSORB in powers else left

    guarded, bare = ((d20 >= needs).if_else(hit, 0) for hit in (damage.map(warded), damage))
    dealt = icepool.Die([0]).map(lambda so_far: so_far + (guarded if so_far <= armour else bare), repeat=3)
    assert preview.to_drop == chance(dealt >= armour + 14)


@pytest.mark.parametrize("rule_set", [CLASSIC, HIT_POINTS])
@pytest.mark.parametrize(
    ("power", "stun"), [("Resist Stun", True), ("Lesser Force Shield", False), (ABSORB, True)]
)
def test_the_roller_agrees_with_the_odds_over_several_shots(rule_set, power, stun):
    game = Game(
        jedi(hp=20 if stun else 36),
        character("Thug", weapons=["Heavy Blaster Pistol"], blaster="9D"),
        rule_set=rule_set,
    )
    use(game, power)
    next_round(game)
    attack, dice, tries, dropped = game.attack("Thug", "Sefa", shots=3, stun=stun), Dice(Random(1)), 1500, 0
    for _ in range(tries):
        table = Table.of(game.fight, dice)
        table.quiet = True
        strike(table, attack)
        dropped += table.rule_set.is_down(table.get(attack.target))
    expected = game.preview("Thug", "Sefa", shots=3, stun=stun).to_drop
    assert 0.05 < expected < 0.97
    assert dropped / tries == pytest.approx(expected, abs=0.04)
