"""What modifies a roll, which dice a skill gives, and the inputs that a cached attack is keyed by."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Wound
from catalog.stats.skills import skill_name
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.damage_and_healing import Medpac
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules import effects
from combat.rules.combatant import Activity, Combatant, Role, Side
from combat.rules.effects import Modifier, RollKind
from tests.combat.classic_fights import Classic
from tests.combat.fights import Game, character, code, hero, joining

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)


def test_wounds_actions_and_conditions_are_listed_together():
    game = Classic(hero("Kessa"), "Thug")
    game.do(SetWounds(game.id("Kessa"), Wound.WOUNDED))
    game.give("Kessa", "Aiming")
    busy, rules = game["Kessa"].doing(declared=3), game.fight.rules
    on_skills = [Modifier("3 actions", -code("2D")), Modifier("wounded", -code("1D"))]
    assert effects.modifiers(RollKind.ATTACK, rules, busy) == [*on_skills, Modifier("Aiming", code("1D"))]
    assert effects.modifiers(RollKind.CHECK, rules, busy) == on_skills
    assert effects.modifiers(RollKind.DAMAGE, rules, busy) == []


@pytest.mark.parametrize("kind", [Combatant, Activity])
def test_every_field_is_an_input_unless_it_is_named_as_none(kind):
    who = Game("Thug")["Thug"]

    def changed(name):
        return replace(who, **{name: "other"}) if kind is Combatant else who.doing(**{name: "other"})

    fields = set(kind.__struct_fields__) - {"activity"}
    unseen = {name for name in fields if effects.roll_inputs(changed(name), 0) == effects.roll_inputs(who, 0)}
    assert unseen == fields & {"sheet", "origin", "harm", *effects.NOT_INPUTS}


@each_rule_set
@pytest.mark.parametrize(
    ("weapon", "listed", "dice"),
    [
        ("Lightsabre", {"melee combat": "4D", "Melee combat: lightsaber": "5D+1"}, "5D+1"),
        ("Lightsabre", {"lightsabre": "7D", "melee combat: lightsabre": "5D+1"}, "7D"),
        ("Lightsabre", {"melee combat": "6D"}, "2D"),
        ("Vibroaxe", {"melee combat": "4D", "melee combat: vibro-ax": "6D"}, "6D"),
        ("Vibroblade", {"melee combat": "4D", "melee combat: vibro-ax": "6D"}, "4D"),
        ("Vibro Bayonet", {"melee combat: vibrobayonets": "6D"}, "6D"),
        ("Fists", {"brawling": "5D", "brawling: martial arts": "7D+2"}, "7D+2"),
        ("Blaster Rifle", {"blaster": "6D", "blaster: blaster rifle": "5D"}, "6D"),
    ],
)
def test_the_best_skill_that_applies_is_rolled(weapon, listed, dice, rule_set):
    sheet = character("Kessa", weapons=[] if weapon == "Fists" else [weapon])
    sheet = replace(sheet, skills={skill_name(name): code(text) for name, text in listed.items()})
    game = Game(joining(sheet, side=Side.PARTY), "Thug", rule_set=rule_set)
    assert f" {dice} " in f" {game.preview('Kessa', 'Thug').working[0]} "


@each_rule_set
@pytest.mark.parametrize(
    ("chosen", "role", "dice"),
    [("Kessa", Role.PILOT, "8D"), ("X-wing", Role.PILOT, "8D"), ("Kessa", Role.GUNNER, "5D")],
)
def test_a_pilots_check_adds_the_crafts_manoeuvrability(chosen, role, dice, rule_set):
    game = Game(hero("Kessa", starfighter_piloting="5D"), "X-wing", rule_set=rule_set)
    game.board("Kessa", "X-wing", role)
    [event] = game.do(SkillCheck(game.ids(chosen), "starfighter piloting")).events
    assert (event.text[0].text, event.dice.partition(":")[0]) == ("Kessa", dice)


def test_the_best_medic_is_the_best_after_wounds():
    medics = hero("Kessa", first_aid="5D"), hero("Oren", first_aid="4D+1")
    game = Game(hero("Ysa"), *medics, rule_set=RuleSetName.CLASSIC, start=False)
    assert Medpac.best_medic(game.table, game["Ysa"]).name == "Kessa"
    game.do(SetWounds(game.id("Kessa"), Wound.WOUNDED))
    assert Medpac.best_medic(game.table, game["Ysa"]).name == "Oren"


@pytest.mark.parametrize(
    "roll",
    [
        lambda who, points: SkillCheck(who, "search", points=points),
        lambda who, points: Defend(who, points=points),
    ],
)
@pytest.mark.parametrize(("points", "warned"), [(3, False), (4, True)])
def test_spending_more_character_points_than_there_are_warns_the_gm_alone(roll, points, warned):
    game = Classic(hero("Kessa", character_points=3))
    game.do(roll(game.ids("Kessa"), points))
    assert ("⚠ Kessa has 3 Character Points left." in game.log, len(game.public_log)) == (warned, 1)
