"""Moves, mishaps, ramming and falls, on every boundary of their tables."""

import pytest
from msgspec.structs import replace

from catalog.stats.craft import CraftSpec
from catalog.stats.enums import Difficulty, RuleSetName, Scale
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.classic import Damage, Fault
from catalog.stats.house_rules.movement import Pace
from catalog.stats.wings import Flight
from combat.encounter.commands.crews import SetSpeed
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.moves import EndMishap, Fall, Goal, MakeMove
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.commands.roster import Remove
from combat.encounter.commands.wing_formation import FormWing, SplitWing
from combat.rules.classic.craft import Hull
from combat.rules.classic.damage_tracks import DamageRoll
from combat.rules.combatant import Role
from combat.rules.dice import Purpose, RollNeeded
from combat.rules.harm import Breakdown, CraftDamage
from combat.rules.movement import mishaps, planning
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from combat.rules.skills import after_wounds
from tests.combat.fights import Game, character, code, hero, joining
from tests.combat.maps import at, course, draw, move, put, situation, typed

CLASSIC = RuleSetName.CLASSIC
SKIFF = CraftSpec(
    name="Skiff", scale=Scale.SPEEDER, hull=code("9D"), move=100, space=5, length=4, struct=9000
)


def runner(rule_set=RuleSetName.HIT_POINTS, **figures):
    ann = hero("Ann", weapons=["Blaster Rifle", "Vibroblade"], **{"running": "3D", "hp": 500} | figures)
    game = Game(ann, character("Bo", weapons=["Blaster Rifle"], hp=500), rule_set=rule_set)
    put(game, "Ann", 0, 0)
    put(game, "Bo", 0, 15)
    return game


def skiff(rule_set=RuleSetName.HIT_POINTS, **figures):
    game = Game(replace(SKIFF, **figures), replace(SKIFF, name="Barge"), rule_set=rule_set)
    put(game, "Skiff", 0, 0, 90)
    put(game, "Barge", 0, 90, 90)
    return game


def with_roll(game, name, goal, total, **how):
    return game.do(
        MakeMove(game.ids(name), goal if isinstance(goal, Goal) else Goal(*goal)),
        dice=typed(check=total, **how),
    )


def next_round(game):
    now = game.fight.round
    while game.fight.round == now:
        game.next()


@pytest.mark.parametrize(
    ("far", "pace"),
    [
        (5, "cautious"),
        (5.4, "cautious"),
        (5.5, "cruising"),
        (10, "cruising"),
        (11, "high"),
        (20, "high"),
        (21, "all-out"),
        (40, "all-out"),
    ],
)
def test_the_speed_follows_from_the_distance(far, pace):
    assert course(runner(), "Ann", far).pace == pace


def test_a_goal_past_all_out_or_past_the_chosen_speed_is_approached():
    game = runner()
    assert [course(game, "Ann", 100, fastest=pace).end.x for pace in (None, Pace.CRUISING)] == [40, 10]


def test_half_of_space_rounds_up():
    game = skiff()
    game.do(LineUpSides(10, in_space=True))
    assert list(planning.limits(game.table, game["Skiff"]).values()) == [3, 5, 10, 20]


@pytest.mark.parametrize(
    ("terrain", "numbers"),
    [
        ("very-easy", [None, None, 5, 10]),
        ("easy", [None, None, 10, 15]),
        ("moderate", [None, None, 15, 20]),
        ("difficult", [15, 20, 25, 31]),
        ("very-difficult", [20, 25, 31, 41]),
        ("heroic", [25, 31, 41, 51]),
    ],
)
def test_the_difficulty_of_each_speed_on_each_terrain(terrain, numbers):
    assert [planning.difficulty(HouseRules(), Difficulty(terrain), pace) for pace in Pace] == numbers


def test_the_terrain_is_the_worst_that_the_path_touches():
    game = runner()
    draw(game, "Mud", 4, 2, 4, terrain="moderate")  # its edge lies on the path
    draw(game, "Rubble", 16, 0, 4, terrain="heroic")
    assert [course(game, "Ann", far).terrain for far in (1, 13, 14)] == ["very-easy", "moderate", "heroic"]


def test_a_move_stops_at_a_solid_place_and_the_next_does_not_slip_through():
    game = runner()
    draw(game, "Wall", 5, 0, 2, 10, solid=True)
    for _ in range(2):
        move(game, "Ann", (9, 0))
        assert 3.9 < at(game, "Ann")[0] < 4
    assert game.log[0] == "Ann moves 0 m, as far as Wall"


@pytest.mark.parametrize(
    ("total", "far", "now", "later", "lost"),
    [
        (20, 8, "0D", "0D", 0),
        (19, 8, "1D", "0D", 0),
        (17, 8, "1D", "0D", 0),
        (16, 4, "3D", "1D", 0),
        (14, 4, "3D", "1D", 0),
        (13, 4, "0D", "2D", 1),
        (10, 4, "0D", "2D", 1),
        (9, 2, "0D", "0D", 2),
        (5, 2, "0D", "0D", 2),
        (4, 2, "0D", "0D", 0),
    ],
)
def test_a_characters_mishaps(total, far, now, later, lost):
    game = runner()
    draw(game, "Rubble", 0, 0, 50, terrain="difficult")
    with_roll(game, "Ann", (8, 0), total)
    assert at(game, "Ann") == (far, 0)
    for passed, penalty in enumerate((now, later, "0D")):
        assert after_wounds(game.table, game["Ann"], code("5D")) == code("5D") - code(penalty)
        assert game.table.is_able(game["Ann"]) is (passed >= lost)
        next_round(game)
    assert game["Ann"].mishap is None


def damage_asked(game, command, **rolls):
    dice = typed({Purpose.DAMAGE}, **rolls)
    with pytest.raises(RollNeeded) as pause:
        game.do(command, dice=dice)
    return pause.value.question


@pytest.mark.parametrize(("total", "dice"), [(20, "1d6"), (16, "1d6"), (15, "4d6"), (11, "4d6"), (10, "6d6")])
def test_a_characters_collision_all_out(total, dice):
    game = runner()
    draw(game, "Rubble", 0, 0, 90, terrain="difficult")
    assert damage_asked(game, MakeMove(game.ids("Ann"), Goal(40, 0)), check=total).dice == dice


@pytest.mark.parametrize(("total", "dice"), [(14, "3d6"), (9, "6d6"), (4, "10d6")])
def test_a_crafts_collision_at_high_speed(total, dice):
    game = skiff()
    draw(game, "Canyon", 0, 0, 900, terrain="difficult")
    assert damage_asked(game, MakeMove(game.ids("Skiff"), Goal(200, 0)), check=total).dice == dice


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_with_nothing_to_hit_a_collision_is_a_spin(rule_set):
    game = skiff(rule_set)
    draw(game, "Dunes", 0, 0, 900, terrain="easy")
    with_roll(game, "Skiff", (400, 0), 4)
    assert game.log == ["Skiff moves 100 m all-out, and spins", "Skiff: spinning for 2 rounds"]
    next_round(game)
    assert game.table.is_able(game["Skiff"])
    with pytest.raises(Refusal, match="cannot move now"):
        move(game, "Skiff", (120, 0))
    next_round(game)
    assert move(game, "Skiff", (120, 0)).label == "Skiff's move"


def test_penalties_and_the_all_out_ban_fall_on_the_pilot_alone():
    game = Game(
        hero("Ann", weapons=["Blaster Rifle"]),
        hero("Cy", weapons=["Blaster Rifle"]),
        "Bantha II cargo skiff",
        "Thug",
    )
    game.board("Ann", "Bantha II cargo skiff")
    game.board("Cy", "Bantha II cargo skiff", Role.PASSENGER)
    put(game, "Ann", 0, 0)
    with_roll(game, "Ann", (280, 0), 9)
    assert [mishaps.tags(game[name]) for name in ("Ann", "Cy", "Bantha II cargo skiff")] == [
        ["-1D this round"],
        [],
        [],
    ]
    assert "all-out" in game.warnings("Ann", "Thug")
    assert "all-out" not in game.warnings("Cy", "Thug")
    game.do(EndMishap(game.ids("Ann")))
    assert game["Ann"].mishap is None


def test_whoever_goes_all_out_cannot_dodge():
    game = runner(CLASSIC, dodge="6D")
    with_roll(game, "Ann", (30, 0), 15)
    with pytest.raises(Refusal, match="cannot defend"):
        game.do(Defend(game.ids("Ann")))
    game = runner(dodge="6D")
    with_roll(game, "Ann", (30, 0), 15)
    assert "all-out mover's 1D" in game.preview("Bo", "Ann").working[0]


@pytest.mark.parametrize(
    ("far", "terrain", "actions"), [(5, "easy", 0), (5, "difficult", 1), (10, "easy", 1), (20, "easy", 1)]
)
def test_a_move_is_an_action_unless_it_is_cautious_and_unrolled(far, terrain, actions):
    game = runner(CLASSIC, running="12D", blaster="5D")
    draw(game, "Ground", 0, 0, 50, terrain=terrain)
    move(game, "Ann", (far, 0))
    assert game.preview("Ann", "Bo").figures[0][0] == f"{5 - actions}D"


def test_declared_actions_count_against_the_roll_and_the_chance_is_exact():
    game = runner(CLASSIC)
    planned = course(game, "Ann", 20)
    assert planning.chance(game.table, planned, 2) == pytest.approx(30 / 36)  # 2D against 5
    move(game, "Ann", (20, 0), 2, 3, actions=2)
    assert game["Ann"].mishap is None


def test_a_second_move_warns_and_its_speed_follows_from_both():
    game = runner(CLASSIC)
    move(game, "Ann", (4, 0))
    move(game, "Ann", (8, 0))
    assert game.log == ["Ann moves 4 m at cruising speed", "⚠ Ann has already moved in this round."]


def test_speed_changes_by_two_levels_for_a_character_and_one_for_a_craft_after_the_first_move():
    def warns(game, name, far):
        return bool(list(planning.warnings(game.table, course(game, name, at(game, name)[0] + far))))

    for game, name, slow, fine, sudden in ((runner(), "Ann", 5, 20, 40), (skiff(), "Skiff", 50, 100, 200)):
        next_round(game)
        assert not warns(game, name, sudden)
        move(game, name, (slow, 0))
        next_round(game)
        assert (warns(game, name, fine), warns(game, name, sudden)) == (False, True)


@pytest.mark.parametrize(("turn", "needs"), [(90, 5), (-90, 5), (91, 10), (180, 10)])
def test_ending_more_than_90_degrees_off_the_path_is_one_level_harder(turn, needs):
    planned = course(skiff(), "Skiff", 200, turn=turn)
    assert (planned.heading, planned.difficulty) == ((90 + turn) % 360, needs)


@pytest.mark.parametrize(("lost", "farthest"), [(0, 400), (1, 200), (2, 100), (3, 50), (4, None)])
def test_lost_moves_forbid_the_faster_speeds(lost, farthest):
    game = skiff(CLASSIC)
    damaged = replace(
        game["Skiff"], harm=CraftDamage(Damage.LIGHT, breakdowns=(Breakdown(Fault.MOVES, lost),))
    )
    assert max(planning.limits(game.table, damaged).values(), default=None) == farthest


@pytest.mark.parametrize(("lost", "is_destroyed"), [(3, False), (4, True)])
def test_the_fifth_lost_move_destroys_a_craft(lost, is_destroyed):
    game = skiff(CLASSIC)
    damaged = replace(
        game["Skiff"], harm=CraftDamage(Damage.LIGHT, breakdowns=(Breakdown(Fault.MOVES, lost),))
    )
    outcomes = Hull(damaged, game.fight.rules).outcomes(5, DamageRoll(code=code("5D")))
    assert sum(chance for chance, hull, _ in outcomes if hull.is_destroyed) == pytest.approx(is_destroyed / 3)


def test_a_move_gives_a_speed_until_a_round_passes_without_one_and_ends_the_gms():
    game = skiff()
    game.do(SetSpeed(game.id("Skiff"), 300))
    game.do(SetSpeed(game.id("Barge"), 0))
    game.do(joining(character("Cy", weapons=["Blaster Rifle"])))
    put(game, "Cy", 5, 5)
    speeds = [situation(game, "Cy", "Skiff").target_speed]
    move(game, "Skiff", (100, 0))
    for _ in range(3):
        speeds.append(situation(game, "Cy", "Skiff").target_speed)
        next_round(game)
    assert speeds == [300, 72, 72, 0]


def ram(game):
    return MakeMove(game.ids("Skiff"), Goal(who=game.id("Barge"), rams=True))


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize(("total", "dodge", "hits"), [(14, None, False), (15, 15, True), (15, 16, False)])
def test_ramming_is_ten_harder_and_can_be_dodged(rule_set, total, dodge, hits):
    game = skiff(rule_set)
    game.do(ram(game), dice=typed(check=total, **{"defence": dodge} if dodge else {}))
    assert (at(game, "Skiff"), game["Skiff"].mishap) == ((0, 84), None)
    assert ("Skiff rams Barge" in game.log, "Skiff fails to ram Barge" in game.log) == (hits, not hits)


def test_the_victim_takes_collision_damage_and_the_rammer_three_dice_less():
    game = skiff()
    assert damage_asked(game, ram(game), check=15, defence=4).dice == "4d6"
    assert damage_asked(game, ram(game), check=15, defence=4, damage=20).dice == "1d6"
    game.do(ram(game), dice=typed(check=15, defence=4, damage=24, resist=1))
    assert game["Skiff"].tally.dealt == game["Barge"].tally.taken > 0


@pytest.mark.parametrize(
    ("metres", "dice"),
    [(3, 2), (6, 2), (7, 3), (12, 3), (13, 4), (18, 4), (19, 5), (30, 5), (31, 7), (50, 7), (51, 9)],
)
def test_falls(metres, dice):
    game = runner()
    assert damage_asked(game, Fall(game.ids("Ann"), metres)).dice == f"{dice}d6"


def test_a_short_fall_does_nothing():
    game = runner()
    game.do(Fall(game.ids("Ann"), 2))
    assert (game.log, game.points("Ann")) == (["Ann falls 2 m, which does no harm"], {"HP": 500})


def test_a_squad_keeps_its_formation_and_finds_room_in_a_place():
    game = Game(joining(character("Guard"), 3, as_squad=True))
    squad = game.order
    for number, name in enumerate(squad):
        put(game, name, 0, 2 * number)
    game.do(MakeMove(game.ids(*squad), Goal(4, 0)))
    assert [at(game, name) for name in squad] == [(4, 0), (4, 2), (4, 4)]
    next_round(game)
    bar = draw(game, "Bar", 10, 2, 4, cover="half")
    game.do(MakeMove(game.ids(*squad), Goal(place=bar)))
    assert all("to Bar" in line for line in game.log)
    assert len({at(game, name) for name in squad}) == 3


def test_players_read_nothing_of_a_hidden_place_that_a_move_meets():
    game = runner()
    draw(game, "Trap", 5, 0, 4, terrain="difficult", hidden=True)
    with_roll(game, "Ann", (5, 0), 15)
    assert (game.log, game.public_log) == (["Ann moves 5 m to Trap"], ["Ann moves 5 m"])
    assert [roll.needed for roll in game.step.events[0].public_rolls] == [None]


def test_those_aboard_a_craft_that_is_removed_stay_where_it_was():
    game = skiff()
    game.do(hero("Ann"))
    game.board("Ann", "Barge")
    game.do(Remove(game.ids("Barge")))
    assert at(game, "Ann") == (0, 90)


def test_ships_that_leave_a_wing_have_made_its_move_and_share_its_spin():
    game = Game(hero("Ann"))
    game.do(FormWing("Onyx", (Flight(SKIFF, 6),)))
    put(game, "Onyx", 0, 0)
    draw(game, "Dunes", 0, 0, 900, terrain="easy")
    with_roll(game, "Onyx", (400, 0), 6)
    game.do(SplitWing(game.id("Onyx"), (3,), "Jet"))
    assert (game["Jet"].activity.moved, mishaps.tags(game["Jet"])) == (100, ["Spinning for 2 rounds"])


def test_a_move_in_a_further_turn_is_an_action_of_that_turn():
    game = runner(CLASSIC)
    game.fight = replace(game.fight, combatants=(replace(game["Ann"], further_turns=(1,)), game["Bo"]))
    move(game, "Ann", (6, 0))
    game.next(2)
    move(game, "Ann", (10, 0))
    assert (game.acting, game["Ann"].activity.actions) == (["Ann"], 1)
