"""What each power of the rulings does."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Wound
from catalog.stats.powers import ForceSkill
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from catalog.stats.skills import Attribute
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.extra_turns import DelayTurn
from combat.encounter.commands.powers import bolt_attack
from combat.encounter.commands.roster import Hide, RevealOnAttack
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules import skills
from combat.rules.check_odds import check_pools
from combat.rules.combatant import Side
from combat.rules.force.absorbing import control_pool
from combat.rules.health import Change
from tests.combat.fights import Game, character, hero
from tests.combat.maps import at, draw, put, typed
from tests.combat.powers import ABSORB, CLASSIC, HIT_POINTS, SABRE, jedi, next_round, plan, power_named, use

both = pytest.mark.parametrize("rule_set", RuleSetName)
THUG = character(
    "Thug",
    weapons=["Blaster Pistol", "Slugthrower Pistol"],
    armour=["Protective Vest"],
    perception="3D",
    hp=60,
)


def duel(rule_set=CLASSIC, **figures):
    return Game(jedi(**figures), THUG, rule_set=rule_set)


def fenced(rule_set=CLASSIC):
    game = duel(rule_set)
    use(game, SABRE)
    next_round(game)
    return game


@pytest.mark.parametrize(("hit", "line"), [(9, "Thug misses Sefa"), (10, "Sefa parries Thug's bolt")])
def test_a_bolt_that_only_the_lightsabre_stops_is_parried(hit, line):
    game = fenced()
    game.fire("Thug", "Sefa", dice=typed(hit=hit, defence=30))
    assert game.log == game.public_log == [line]
    assert bool(bolt_attack(game.table, game["Sefa"])) is ("parries" in line)


@both
def test_a_slug_is_not_parried(rule_set):
    game = fenced(rule_set)
    rolls = {"hit": 12, "defence": 30} if rule_set is CLASSIC else {"hit": 1}
    game.fire("Thug", "Sefa", weapon="Slug", shots=1, dice=typed(**rolls))
    assert game.log == ["Thug misses Sefa"]


def test_sending_it_on_costs_two_actions_and_is_control_against_the_range_for_the_weapons_damage():
    game = fenced()
    game.fire("Thug", "Sefa", dice=typed(hit=12, defence=30))
    preview = game.preview("Sefa", "Thug", weapon="bolt")
    assert preview.working[0] == "Control 5D, 4 actions -3D"
    assert preview.working[1].startswith("against short range 10 or dodge")
    assert preview.working[-1].startswith("damage 4D ")
    game.do(Fire(bolt_attack(game.table, game["Sefa"])), dice=typed(hit=10, defence=5, damage=15, resist=10))
    assert game.log[0] == "Sefa hits Thug: wounded"
    assert bolt_attack(game.table, game["Sefa"]) is None
    assert game["Sefa"].choices.weapon == ""


def test_under_the_hit_point_rules_a_miss_is_parried_and_one_bolt_a_round_goes_back():
    game = fenced(HIT_POINTS)
    game.fire("Thug", "Sefa", 1, 2, shots=2)
    assert game.log[0] == "Sefa parries 2 of Thug's bolts"
    game.do(Fire(bolt_attack(game.table, game["Sefa"])))
    game.fire("Thug", "Sefa", 1, shots=1)
    assert (game.log[0], bolt_attack(game.table, game["Sefa"])) == ("Sefa parries Thug's bolt", None)
    next_round(game)
    game.fire("Thug", "Sefa", 1, shots=1)
    assert bolt_attack(game.table, game["Sefa"])
    next_round(game)
    assert bolt_attack(game.table, game["Sefa"]) is None


def test_a_stun_bolt_goes_back_as_one():
    game = fenced()
    game.fire("Thug", "Sefa", stun=True, dice=typed(hit=12, defence=30))
    assert game.preview("Sefa", "Thug", weapon="bolt").working[-1].startswith("stun damage")


def test_a_hidden_shooters_bolt_is_not_offered():
    game = fenced()
    game.do(Hide(game.ids("Thug")))
    game.fire("Thug", "Sefa", dice=typed(hit=12, defence=30))
    assert (game.public_log, game["Sefa"].activity.bolts) == ([], ())


@pytest.mark.parametrize(
    ("damage", "control", "absorbed"), [(9, 14, False), (9, 15, True), (16, 16, False), (16, 17, True)]
)
def test_control_that_reaches_moderate_and_beats_the_damage_absorbs_it(damage, control, absorbed):
    game = duel()
    use(game, ABSORB)
    assert game.log == ["Sefa is ready with Absorb/Dissipate Energy"]
    resists = {} if absorbed else {"resist": 8}
    game.fire("Thug", "Sefa", dice=typed(hit=30, defence=f"5,{control}", damage=damage, **resists))
    assert (game.health("Sefa").word == "Unhurt") is absorbed


def test_under_the_hit_point_rules_energy_is_absorbed_and_a_slug_is_not():
    game = duel(HIT_POINTS)
    use(game, ABSORB)
    whole = game.points("Sefa")
    game.fire("Thug", "Sefa", shots=1, dice=typed(hit=20, damage=6, defence=15))
    assert (game.points("Sefa"), game.log[1]) == (whole, "Sefa absorbs the hit")
    game.fire("Thug", "Sefa", weapon="Slug", shots=1, dice=typed(hit=20, damage=6))
    assert game.points("Sefa")["HP"] == whole["HP"] - 6


@both
def test_concentration_adds_four_dice_to_one_action(rule_set):
    game, penalty = duel(rule_set, search="3D"), rule_set is CLASSIC
    use(game, "Concentration")
    assert check_pools(game.table, game.ids("Sefa"), "search")[0][1].code.dice == 7 - penalty
    game.do(SkillCheck(game.ids("Sefa"), "search"))
    assert game.conditions("Sefa") == []
    use(game, "Concentration")
    game.fire("Sefa", "Thug")
    assert game.conditions("Sefa") == []


def test_concentration_helps_no_defence():
    def defences(game):
        resisted = plan(game, "Injure/Kill", "Sefa", who="Veyl").rolls[0].hurdles[0].resistance
        return resisted, control_pool(game["Sefa"], game.fight.rules)

    game = Game(jedi(), jedi("Veyl", Side.FOE))
    use(game, "Absorb/Dissipate Energy")
    before = defences(game)
    use(game, "Concentration")
    assert "Concentration" in game.conditions("Sefa")
    assert defences(game) == before


def test_concentration_gives_nothing_when_more_is_done():
    game = duel()
    use(game, "Concentration")
    assert game.preview("Sefa", "Thug").figures[0][0] == "7D"
    assert game.preview("Sefa", "Thug", actions=3).figures[0][0] == "2D"


def test_control_pain_lifts_the_penalty_from_the_next_round_until_a_new_injury():
    game = duel()
    game.do(SetWounds(game.id("Sefa"), Wound.WOUNDED, 0, 0))
    use(game, "Control Pain")
    assert "wounded" in game.preview("Sefa", "Thug").working[0]
    next_round(game)
    assert game.preview("Sefa", "Thug").working[0] == "Lightsabre 4D, 2 actions -1D"
    game.do(SetWounds(game.id("Sefa"), Wound.WOUNDED, 1, 0))
    assert game.conditions("Sefa") == []


@both
def test_control_pain_lets_the_fallen_act_until_they_are_hit_again(rule_set):
    game = duel(rule_set)
    game.do(SetWounds(game.id("Sefa"), Wound.INCAPACITATED, 0, 0)) if rule_set is CLASSIC else game.hurt(
        "Sefa", 99
    )
    use(game, "Control Pain")
    assert not game.table.is_able(game["Sefa"])
    next_round(game)
    assert game.acting == ["Sefa"]
    game.do(
        ChangePoints(game.ids("Sefa"), Change.DAMAGE, Roll(plus=11)),
        dice=typed(resist=10) if rule_set is CLASSIC else None,
    )
    assert not game.table.is_able(game["Sefa"])


@pytest.mark.parametrize(("damage", "word", "kept"), [(13, "Unhurt", True), (14, "Stunned", False)])
def test_resist_stun_ignores_a_stun_and_turns_a_knockout_into_one(damage, word, kept):
    game = duel(strength="1D")
    use(game, "Resist Stun")
    game.fire("Thug", "Sefa", stun=True, dice=typed(hit=30, defence=5, damage=damage, resist=10))
    assert (game.health("Sefa").word, bool(game.conditions("Sefa"))) == (word, kept)


def test_under_the_hit_point_rules_resist_stun_leaves_them_one_point_short():
    game = duel(HIT_POINTS, hp=20)
    use(game, "Resist Stun")
    game.hurt("Sefa", 19, change=Change.STUN)
    assert (game["Sefa"].harm.stun, game.conditions("Sefa")) == (0, ["Resist Stun"])
    game.hurt("Sefa", 20, change=Change.STUN)
    assert (game["Sefa"].harm.stun, game.conditions("Sefa")) == (19, [])


@both
@pytest.mark.parametrize(
    ("margin", "dice", "rounds"), [(0, 1, 3), (13, 1, 3), (14, 2, 2), (25, 2, 2), (26, 3, 1)]
)
def test_an_enhanced_attribute_raises_its_skills_by_the_margin(rule_set, margin, dice, rounds):
    game = duel(rule_set)
    use(game, "Enhance Attribute", check=15 + margin, attribute=Attribute.DEXTERITY)
    for _ in range(rounds):
        assert skills.skill(game["Sefa"], "lightsabre", game.fight.rules).dice == 4 + dice
        assert skills.strength(game["Sefa"]).dice == 3
        next_round(game)
    assert game.conditions("Sefa") == []


@both
def test_combat_sense_adds_two_for_ten_rounds_with_no_upkeep_and_the_user_acts_at_will(rule_set):
    game = Game(THUG, hero("Kessa"), jedi(), rule_set=rule_set)
    use(game, "Combat Sense")
    next_round(game)
    assert (game.acting, game["Sefa"].activity.actions) == (["Sefa"], 0)
    assert "Combat Sense +2" in game.preview("Sefa", "Thug").working
    assert any("Combat Sense" in note for note in game.preview("Thug", "Sefa").working)
    game.do(DelayTurn(game.id("Sefa"), after=game.id("Thug")))
    assert [game.acting, game.next(), game.next()] == [["Thug"], ["Sefa"], ["Kessa"]]
    while game.conditions("Sefa"):
        next_round(game)
    assert (game.fight.round, game.acting) == (11, ["Thug"])


def test_a_lesser_force_shield_adds_a_die_to_resist_or_takes_three_off():
    game = duel()
    use(game, "Lesser Force Shield")
    assert "damage 4D against 4D" in game.preview("Thug", "Sefa").working
    game = duel(HIT_POINTS, hp=20)
    use(game, "Lesser Force Shield")
    game.hurt("Sefa", 3)
    assert (game.points("Sefa"), game.conditions("Sefa")) == ({"HP": 20}, ["Lesser Force Shield"])
    game.hurt("Sefa", 5)
    assert (game.points("Sefa"), game.conditions("Sefa")) == ({"HP": 18}, [])


@both
@pytest.mark.parametrize(
    ("margin", "metres"), [(0, 2), (5, 2), (6, 3), (10, 3), (11, 5), (15, 5), (16, 10), (20, 10), (21, 15)]
)
def test_a_push_knocks_prone_and_back_by_the_margin(rule_set, margin, metres):
    game = duel(rule_set)
    put(game, "Sefa", 0, 0)
    put(game, "Thug", 11, 0)
    use(game, "Force Push", "Thug", check=6 + 7 + margin, rolls={"defence": 7})
    assert (at(game, "Thug"), game.conditions("Thug")) == ((11 + metres, 0), ["Prone"])


@pytest.mark.parametrize(("margin", "dice"), [(0, 2), (6, 3), (11, 4), (16, 5), (21, 6)])
def test_something_solid_stops_a_push_and_does_damage(margin, dice):
    game = duel(HIT_POINTS)
    put(game, "Sefa", 0, 0)
    put(game, "Thug", 3, 0)
    draw(game, "Wall", 6, 0, solid=True)
    use(game, "Force Push", "Thug", check=7 + margin, rolls={"defence": 7})
    assert at(game, "Thug") == (3.9, 0)
    assert game.step.events[-1].dice.startswith(f"{dice}d6")


def test_each_further_target_of_a_push_costs_a_die_and_resists_for_itself():
    game = Game(jedi(), "3 Stormtrooper", rule_set=CLASSIC)
    troopers = [f"Stormtrooper {number}" for number in (1, 2, 3)]
    planned = plan(game, "Force Push", *troopers, distance=14)
    assert (str(planned.rolls[0].pool), planned.rolls[0].hurdles[0].number) == ("4D", 6)
    use(game, "Force Push", *troopers, check=12, rolls={"defence": "5,13,12"})
    assert [game.conditions(name) for name in troopers] == [["Prone"], [], ["Prone"]]


@pytest.mark.parametrize(("case", "damage"), [(0, "1D"), (1, "2D"), (2, "4D")])
def test_a_lifted_object_is_a_control_attack_against_easy_or_the_dodge(case, damage):
    game = duel()
    use(game, "Telekinesis", cases={ForceSkill.ALTER: case})
    preview = game.preview("Sefa", "Thug", weapon="Hurled", band=Band.LONG)
    assert preview.working[0] == "Control 5D, 2 actions -1D"
    assert " 10 or dodge" in preview.working[1]
    assert preview.working[-1] == f"damage {damage} against 3D"
    assert game["Sefa"].sheet.dark_side_points == 0


@both
def test_with_a_target_it_is_lifted_and_hurled_in_one_step_for_a_dark_side_point(rule_set):
    game = duel(rule_set)
    use(game, "Telekinesis", "Thug", rolls={"hit": 20})
    assert game.log[1].startswith("Sefa hits Thug")
    assert (game["Sefa"].sheet.dark_side_points, game.conditions("Sefa")) == (1, [])


@pytest.mark.parametrize(("alter", "dice"), [("5D+2", 2), ("6D", 3)])
def test_lightning_does_a_die_for_each_two_of_alter_past_armour(alter, dice):
    game = duel(HIT_POINTS, alter=alter)
    before = game.points("Thug")
    use(game, "Force Lightning", "Thug", rolls={"defence": 5, "damage": 6 * dice})
    assert game.points("Thug") == before | {"HP": 60 - 6 * dice}
    assert game["Sefa"].sheet.dark_side_points == 1
    game = duel(alter=alter)
    use(game, "Force Lightning", "Thug", rolls={"defence": 5})
    assert [roll.what for roll in game.step.events[1].rolls] == ["Damage", "Resists"]
    assert f"Damage {dice}D:" in game.step.events[1].dice
    assert "Resists 2D:" in game.step.events[1].dice


@pytest.mark.parametrize("power", ["Injure/Kill", "Telekinetic Kill"])
def test_the_margin_is_the_damage_margin_or_twice_that_in_hit_points(power):
    game = duel()
    use(game, power, "Thug", check=19, rolls={"defence": 10})
    assert game.health("Thug").word == "Incapacitated"
    game = duel(HIT_POINTS)
    before = game.points("Thug")
    use(game, power, "Thug", check=19, rolls={"defence": 10})
    assert game.points("Thug") == before | {"HP": 60 - 18}


def test_injure_needs_a_touch():
    game = duel()
    put(game, "Sefa", 0, 0)
    put(game, "Thug", 5, 0)
    use(game, "Injure/Kill", "Thug")
    assert "⚠ Injure/Kill needs a touch, and Thug is out of reach." in game.log


@both
def test_pain_stuns_and_costs_this_round_and_the_next(rule_set):
    game = duel(rule_set)
    use(game, "Inflict Pain", "Thug", check=14, rolls={"defence": 10})
    assert game.health("Thug").word in ("Stunned", "Dazed")
    able = []
    for _ in range(3):
        able.append(game.table.is_able(game["Thug"]))
        next_round(game)
    assert able == [False, False, True]


def test_accelerated_healing_is_two_rolls_at_plus_two():
    game = duel()
    game.do(SetWounds(game.id("Sefa"), Wound.INCAPACITATED, 0, 0))
    use(game, "Accelerate Healing", check="15,7,5")
    assert game.health("Sefa").word == "Unhurt"
    game = duel(HIT_POINTS, hp=30)
    game.hurt("Sefa", 25)
    use(game, "Accelerate Healing", check="15,7,5")
    assert game.points("Sefa") == {"HP": 5 + 9 + 7}


@pytest.mark.parametrize("power", ["Telekinesis", "Force Lightning", "Control Another's Pain"])
def test_a_power_that_absorbs_and_does_more_is_rolled_like_any_other(power):
    game = duel()
    made = replace(power_named(power), gives=power_named(ABSORB).gives)
    assert plan(game, made, "Thug").rolls
    use(game, made, "Thug", check="", modifiers=dict.fromkeys(ForceSkill, 100))
    assert game.log[0].endswith("failure")


def test_readying_a_reaction_does_not_spoil_a_power_that_is_half_raised():
    game = duel()
    use(game, SABRE, one_roll=True)
    use(game, ABSORB)
    assert [roll.skill for roll in plan(game, SABRE).rolls] == [ForceSkill.SENSE]


@both
@pytest.mark.parametrize(
    ("power", "targets", "shows"),
    [
        ("Force Lightning", ["Thug"], True),
        ("Telekinesis", ["Thug"], True),
        ("Telekinesis", [], False),
        (SABRE, [], False),
    ],
)
def test_a_power_that_attacks_reveals_someone_who_shows_on_attacking(rule_set, power, targets, shows):
    game = duel(rule_set)
    game.do(Hide(game.ids("Sefa")))
    game.do(RevealOnAttack(game.ids("Sefa")))
    use(game, power, *targets, check="", modifiers=dict.fromkeys(ForceSkill, 100))
    assert game["Sefa"].hidden is not shows


@pytest.mark.parametrize(
    ("wound", "condition", "warns"),
    [(Wound.INCAPACITATED, "", False), (Wound.KILLED, "", True), (Wound.WOUNDED, "Captured", True)],
)
def test_a_power_for_the_fallen_warns_for_the_dead_and_those_out_of_the_fight(wound, condition, warns):
    game = duel()
    game.do(SetWounds(game.id("Sefa"), wound, 0, 0))
    if condition:
        game.give("Sefa", condition)
    use(game, "Control Pain")
    assert ("⚠ Sefa cannot act." in game.log) is warns
