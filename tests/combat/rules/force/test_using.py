"""Using a power: its rolls, its difficulty, its actions and its upkeep."""

import pytest

from catalog.stats.conditions import ConditionSpec
from catalog.stats.enums import Difficulty, RuleSetName
from catalog.stats.house_rules.classic import Wound
from catalog.stats.house_rules.force import Proximity, Relationship
from catalog.stats.powers import ForceSkill, PowerCase, PowerRoll, PowerSpec
from combat.encounter.commands.conditions import EndCondition
from combat.encounter.commands.powers import GainDarkSidePoint, UsePower
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules.check_odds import check_pools
from combat.rules.combatant import Side
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, code, hero
from tests.combat.maps import draw, put, typed
from tests.combat.powers import CLASSIC, HIT_POINTS, SABRE, jedi, next_round, plan, use, using

both = pytest.mark.parametrize("rule_set", RuleSetName)
THUG = character("Thug", weapons=["Blaster Pistol"], perception="3D", strength="2D+1", hp=40)


def duel(rule_set=CLASSIC, **figures):
    return Game(jedi(**figures), THUG, rule_set=rule_set)


def needs(planned):
    return [(roll.skill.value, str(roll.pool), roll.hurdles[0].number) for roll in planned.rolls]


def check_dice(game, skill="search"):
    return str(check_pools(game.table, game.ids("Sefa"), skill)[0][1])


def test_each_skill_is_an_action_under_the_classic_rules_alone():
    assert needs(plan(duel(), SABRE)) == [("control", "4D", 15), ("sense", "3D+2", 10)]
    assert needs(plan(duel(), SABRE, actions=3)) == [("control", "3D", 15), ("sense", "2D+2", 10)]
    assert needs(plan(duel(HIT_POINTS), SABRE)) == [("control", "5D", 15), ("sense", "4D+2", 10)]


@both
def test_it_works_when_every_roll_meets_its_number(rule_set):
    game = duel(rule_set)
    use(game, SABRE, check="15,10")
    assert (game.log, game.conditions("Sefa")) == (["Sefa uses Lightsabre Combat: success"], [SABRE])
    assert [(roll.what, roll.needed) for roll in game.step.events[0].public_rolls] == [
        ("Control", 15),
        ("Sense", 10),
    ]


@both
def test_the_first_failure_ends_it_and_it_can_be_tried_again(rule_set):
    game = duel(rule_set)
    game.do(UsePower(using(game, SABRE)), dice=typed(check=14))
    assert (game.log, game.conditions("Sefa")) == (["Sefa uses Lightsabre Combat: failure"], [])
    use(game, SABRE)
    assert game.log == ["Sefa uses Lightsabre Combat: success"]


def test_the_rolls_can_be_spread_over_rounds():
    game = duel()
    assert needs(plan(game, SABRE, one_roll=True)) == [("control", "5D", 15)]
    use(game, SABRE, check=15, one_roll=True)
    assert (game.log, game.conditions("Sefa")) == (["Sefa begins Lightsabre Combat: success"], [])
    next_round(game)
    assert needs(plan(game, SABRE)) == [("sense", "4D+2", 10)]
    use(game, SABRE, check=10)
    assert (game.conditions("Sefa"), game["Sefa"].begun) == ([SABRE], None)


def test_a_wound_loses_the_rolls_made_so_far():
    game = duel(HIT_POINTS)
    use(game, SABRE, one_roll=True)
    game.hurt("Sefa", 1)
    assert len(plan(game, SABRE).rolls) == 2


@pytest.mark.parametrize(("actions", "skill", "damage"), [(None, "6D+2", "8D"), (4, "5D+2", "7D")])
def test_the_rulings_example_of_lightsabre_combat(actions, skill, damage):
    game = duel()
    use(game, SABRE)
    for _ in ("in the round that it is raised", "while it is kept up"):
        preview = game.preview("Sefa", "Thug", actions=actions)
        assert preview.figures[0][0] == skill
        assert f"damage {damage} against 2D+1" in preview.working
        next_round(game)


@pytest.mark.parametrize(("control", "damage"), [("0D", "5D"), ("-2D", "3D"), ("-9D", "2D"), ("9D", "8D")])
def test_up_to_control_goes_on_the_damage_or_off_it(control, damage):
    game = duel()
    use(game, SABRE)
    preview = game.preview("Sefa", "Thug", control=code(control, signed=True))
    assert f"damage {damage} against 2D+1" in preview.working


def test_the_plain_condition_costs_nothing_loses_no_control_and_survives_a_wound():
    game = duel()
    game.give("Sefa", SABRE)
    next_round(game)
    assert game.preview("Sefa", "Thug").figures[0][0] == "8D+2"
    assert "damage 10D against 2D+1" in game.preview("Sefa", "Thug", actions=3).working
    game.fire("Thug", "Sefa", dice=typed(hit=12, defence=30))
    assert (game.log, game["Sefa"].activity.bolts) == (["Thug misses Sefa"], ())
    game.fire("Thug", "Sefa", dice=typed(hit=40, damage=15, resist=10))
    assert SABRE in game.conditions("Sefa")


def test_under_the_hit_point_rules_each_kept_power_costs_a_die_on_checks_and_none_on_attacks():
    game = duel(HIT_POINTS, search="5D")
    use(game, SABRE)
    use(game, "Resist Stun")
    assert check_dice(game) == "3D"
    assert game.preview("Sefa", "Thug").working[0].startswith("8D+2 (with Sense)")


@pytest.mark.parametrize(("damage", "stays"), [(9, True), (10, False), (14, False)])
def test_a_stun_or_a_wound_drops_it(damage, stays):
    game = duel()
    use(game, SABRE)
    game.fire("Thug", "Sefa", dice=typed(hit=60, defence=10, damage=damage, resist=10))
    assert (SABRE in game.conditions("Sefa")) is stays
    assert ("Sefa: Lightsabre Combat drops" in game.public_log) is not stays


def test_setting_a_worse_wound_drops_it():
    game = duel()
    use(game, SABRE)
    game.do(SetWounds(game.id("Sefa"), Wound.WOUNDED, 0, 0))
    assert game.conditions("Sefa") == []


@pytest.mark.parametrize(
    ("change", "amount", "stays"),
    [(Change.DAMAGE, 2, True), (Change.STUN, 2, True), (Change.DIRECT, 1, False), (Change.STUN, 200, False)],
)
def test_under_the_hit_point_rules_it_drops_on_losing_hp_or_consciousness(change, amount, stays):
    game = duel(HIT_POINTS, armour=["Protective Vest"])
    use(game, SABRE)
    game.hurt("Sefa", amount, change=change)
    assert (SABRE in game.conditions("Sefa")) is stays


def test_a_power_that_is_let_go_before_acting_costs_nothing_that_round():
    game = duel()
    use(game, SABRE)
    next_round(game)
    assert game["Sefa"].activity.action_count == 2
    game.do(EndCondition(game.id("Sefa"), SABRE))
    assert game.preview("Sefa", "Thug").figures[0][0] == "4D"


def test_an_opposed_power_is_resisted_by_the_better_of_control_and_perception():
    game = Game(jedi(), THUG, character("Adept", control="4D", perception="3D"), rule_set=CLASSIC)
    hurdles = [plan(game, "Injure/Kill", name).rolls[0].hurdles[0] for name in ("Thug", "Adept")]
    assert [(it.resisted_by, str(it.resistance)) for it in hurdles] == [
        ("perception", "3D"),
        ("control", "4D"),
    ]


def test_proximity_and_relationship_are_worked_out_or_given():
    game = Game(jedi(), THUG, hero("Kessa"), rule_set=CLASSIC)
    assert plan(game, "Force Lightning", "Thug").rolls[0].hurdles[0].number == 20 + 2
    assert (
        plan(game, "Force Lightning", "Thug", proximity=Proximity.BEYOND).rolls[0].hurdles[0].number
        == 20 + 30
    )
    assert plan(game, "Control Another's Pain", "Kessa").rolls[0].hurdles[0].number == 5 + 2
    far = plan(game, "Control Another's Pain", "Kessa", relationship=Relationship.ALIEN)
    assert far.rolls[0].hurdles[0].number == 5 + 30
    put(game, "Sefa", 0, 0)
    put(game, "Thug", 20, 0)
    draw(game, "Wall", 10, 0, solid=True)
    assert plan(game, "Force Lightning", "Thug").proximity is Proximity.UNSEEN


@pytest.mark.parametrize(
    ("wound", "number"), [(Wound.WOUNDED, 5), (Wound.INCAPACITATED, 10), (Wound.MORTALLY_WOUNDED, 20)]
)
def test_the_case_that_names_the_wound_is_chosen(wound, number):
    game = duel()
    game.do(SetWounds(game.id("Sefa"), wound, 0, 0))
    assert plan(game, "Control Pain").rolls[0].hurdles[0].number == number
    assert not list(UsePower(using(game, "Control Pain")).warnings(game.table))


@both
def test_what_is_lacking_warns_and_goes_on(rule_set):
    game = Game(hero("Sefa"), THUG, rule_set=rule_set)
    game.do(UsePower(using(game, SABRE, points=1, force_point=True)))
    assert game.log[1:] == [
        "⚠ Sefa does not know Lightsabre Combat.",
        "⚠ Sefa has no Control or Sense.",
        "⚠ Sefa has no Force Point left.",
        "⚠ Sefa has 0 Character Points left.",
    ]


@pytest.mark.parametrize(
    ("power", "targets", "reason"),
    [
        (PowerSpec(name="Mystery"), (), "nothing to roll"),
        ("Force Push", (), "needs a target"),
        ("Force Lightning", ("Sefa",), "another character"),
        ("Force Lightning", ("X-wing",), "another character"),
        ("Force Lightning", ("Thug", "Kessa"), "at most 1 target"),
    ],
)
def test_what_has_no_meaning_is_refused(power, targets, reason):
    game = Game(jedi(), THUG, hero("Kessa"), "X-wing")
    with pytest.raises(Refusal, match=reason):
        game.do(UsePower(using(game, power, *targets)))


@both
def test_a_gms_own_power_gives_its_condition_to_the_target_while_it_is_kept_up(rule_set):
    roll = PowerRoll(ForceSkill.ALTER, (PowerCase(difficulty=Difficulty.EASY, resisted_by=("willpower",)),))
    gives = ConditionSpec(name="", attack_dice=code("-1D", signed=True))
    dread = PowerSpec(name="Dread", rolls=(roll,), kept_up=True, gives=gives, on_target=True)
    game = duel(rule_set)
    use(game, dread, "Thug", check=16, rolls={"defence": 7})
    assert game.conditions("Thug") == []
    use(game, dread, "Thug", check=17, rolls={"defence": 7})
    assert "Dread -1D" in game.preview("Thug", "Sefa").working[0]
    assert "Dread" not in game.preview("Sefa", "Thug").working[0].partition("against")[0]
    game.do(EndCondition(game.id("Sefa"), "Dread"))
    assert game.conditions("Thug") == []


@pytest.mark.parametrize(("face", "turns"), [(2, True), (3, False)])
def test_only_the_gm_is_told_that_a_roll_under_the_new_total_turns_them(face, turns):
    game = duel(dark_side_points=2)
    game.do(GainDarkSidePoint(game.id("Sefa")), face)
    assert game["Sefa"].sheet.dark_side_points == 3
    assert ("Sefa turns to the dark side" in game.log) is turns
    assert game.public_log == ["Sefa gains a Dark Side Point, and has 3"]


def test_a_foe_who_is_dark_already_does_not_turn_again():
    game = Game(jedi(side=Side.FOE, dark_side_points=8), hero("Kessa"))
    game.do(GainDarkSidePoint(game.id("Sefa")))
    assert game.log == ["Sefa gains a Dark Side Point, and has 9"]


def test_players_get_neither_a_foes_dice_nor_the_number_that_they_made():
    game = duel()
    use(game, "Injure/Kill", "Thug", check=12, rolls={"defence": 13})
    assert [(roll.what, roll.needed) for roll in game.step.events[0].public_rolls] == [("Alter", None)]
    foe = Game(jedi(side=Side.FOE), hero("Kessa"))
    use(foe, "Force Lightning", "Kessa", check="40,6", rolls={"defence": 9})
    assert foe.public_log == ["Sefa uses Force Lightning on Kessa: failure"]
    assert [roll.name for roll in foe.step.events[0].public_rolls] == ["Kessa"]
