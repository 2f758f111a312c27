"""The summary, awards, advancement, medpacs and the days after a fight."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.classic import Damage, Fault, Wound
from combat.encounter.commands.attacks import Reload
from combat.encounter.commands.awards import Award, CountItem, ForceFate, Raise, TakeLoot
from combat.encounter.commands.between_fights import PassDays, SettleWorsening
from combat.encounter.commands.damage_and_healing import Medpac, SpendForcePoint
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.party import HandOver, Keep
from combat.encounter.commands.set_wounds import SetDamage, SetWounds
from combat.encounter.party import merge
from combat.rules.aftermath import days, summary
from combat.rules.aftermath.summary import LootKind
from combat.rules.combatant import Side
from combat.rules.harm import Breakdown, Wounds
from combat.rules.health import Change
from combat.rules.mending import Care
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, code, hero, house_rules, joining
from tests.combat.maps import typed
from tests.combat.powers import CLASSIC, HIT_POINTS

both = pytest.mark.parametrize("rule_set", RuleSetName)
SKILLS = {
    "blaster": "4D+2",
    "blaster: rifle": "5D",
    "(a) medicine": "3D+1",
    "control": "3D",
    "first aid": "4D",
}


def student(points=100):
    sheet = character(
        "Kessa", dexterity="3D+1", technical="3D", armour=["Stormtrooper Armour"], character_points=points
    )
    return Game(
        joining(replace(sheet, skills={name: code(dice) for name, dice in SKILLS.items()}), side=Side.PARTY)
    )


@pytest.mark.parametrize(
    ("what", "taught", "change", "cost"),
    [
        ("blaster", False, "4D+2 → 5D", 4),
        ("dodge", False, "3D+1 → 3D+2", 3),
        ("blaster: rifle", False, "5D → 5D+1", 3),
        ("blaster: pistol", False, "4D+2 → 5D", 2),
        ("(a) medicine", False, "3D+1 → 3D+2", 6),
        ("(a) engineering", False, "new at 1D", 2),
        ("control", True, "3D → 3D+1", 3),
        ("control", False, "3D → 3D+1", 6),
        ("alter", True, "new at 1D", 10),
        ("dexterity", False, "3D+1 → 3D+2", 30),
        ("move", False, "10 → 11", 10),
    ],
)
def test_each_cost_in_the_rulings_is_paid_and_named(what, taught, change, cost):
    game = student()
    game.do(Raise(game.id("Kessa"), what, taught))
    assert game["Kessa"].character_points == 100 - cost
    assert game.log[0].endswith(f", {change}, for {cost} Character Points")


def test_an_attribute_raises_its_skills_but_not_an_advanced_one():
    game = student()
    for what in ("dexterity", "technical"):
        game.do(Raise(game.id("Kessa"), what))
    raised = {"blaster": "5D", "blaster: rifle": "5D+1", "first aid": "4D+1"}
    assert {name: str(dice) for name, dice in game["Kessa"].sheet.skills.items()} == SKILLS | raised


def test_a_second_pip_between_awards_and_too_few_points_only_warn():
    game = student(points=6)
    again = Raise(game.id("Kessa"), "blaster")
    game.do(again)
    game.do(again)
    assert game.log[1:] == [
        "⚠ It costs 5 Character Points, and Kessa has 2.",
        "⚠ Blaster has been raised once since the last award.",
    ]
    game.do(Award({game.id("Kessa"): 5}))
    assert (game["Kessa"].character_points, list(again.warnings(game.table))) == (5, [])


def test_a_skill_under_no_attribute_is_refused():
    game = student()
    with pytest.raises(Refusal, match="under no attribute"):
        game.do(Raise(game.id("Kessa"), "basket weaving"))


@pytest.mark.parametrize(("fate", "held"), [(ForceFate.LOST, 0), (ForceFate.BACK, 1), (ForceFate.DOUBLED, 2)])
def test_a_spent_force_point_is_settled_once(fate, held):
    game = Game(hero("Kessa", force_points=1), "Stormtrooper")
    game.do(SpendForcePoint(game.id("Kessa")))
    game.do(Finish())
    settle = Award(force_points={game.id("Kessa"): (fate,)})
    game.do(settle)
    assert game["Kessa"].force_points == held
    with pytest.raises(Refusal, match="no spent Force Point"):
        game.do(settle)


def test_an_award_goes_to_all_at_once_and_credits_can_be_paid():
    game = Game(hero("Kessa", credits=30), hero("Oren", character_points=1))
    kessa, oren = game.ids("Kessa", "Oren")
    game.do(Award({kessa: 4, oren: 4}, {kessa: -50, oren: 1500}))
    assert game.log == [
        "Kessa gets 4 Character Points and pays 50 credits",
        "Oren gets 4 Character Points and 1,500 credits",
        "⚠ Kessa has only 30 credits.",
    ]
    assert [(who.character_points, who.sheet.credits) for who in game.fight.combatants] == [(4, 0), (5, 1500)]


def skirmish():
    thug = character(
        "Thug",
        weapons=["Blaster Pistol", "grenade"],
        armour=["Protective Vest"],
        hp=5,
        credits=20,
        items={"Medpac": 1},
    )
    return Game(hero("Kessa", weapons=["Blaster Rifle"], hp=30), joining(thug, 3))


def test_the_tally_counts_what_was_dealt_taken_and_used_through_healing_and_reloading():
    game = skirmish()
    armour = game.points("Thug 1")["Armour"]
    game.fire("Kessa", "Thug 1", shots=1, dice=typed(hit=19, damage=16))
    game.do(Reload(game.id("Kessa"), "weapon:Blaster Rifle"))
    game.fire("Kessa", "Thug 2", 1, 1, shots=2)
    game.hurt("Kessa", 30)
    game.hurt("Kessa", 30, change=Change.HEAL)
    tally = game["Kessa"].tally
    assert (tally.dealt, tally.taken, tally.ammunition) == (armour + 5, 30, 3)
    assert [who.name for who in summary.fallen(game.table)] == ["Kessa", "Thug 1"]


def test_under_the_classic_rules_it_counts_levels():
    game = Game(hero("Kessa", weapons=["Blaster Rifle"]), "Stormtrooper", rule_set=CLASSIC)
    game.fire("Kessa", "Stormtrooper", dice=typed(hit=30, defence=5, damage=20, resist=10))
    assert (game["Kessa"].tally.dealt, game["Stormtrooper"].tally.taken) == (3, 3)


def test_loot_is_what_the_fallen_and_the_surrendered_still_have():
    game = skirmish()
    game.hurt("Thug 1", 50)
    game.give("Thug 2", "Surrendered")
    game.give("Thug 3", "Fled")
    game.do(Finish())

    def loot():
        return {each.name: each.count for each in summary.loot(game.table)}

    assert loot() == {
        "Blaster Pistol": 2,
        "Fragmentation Grenade": 2,
        "Protective Vest": 1,
        "Medpac": 2,
        "Credits": 40,
    }
    for kind, name in (
        (LootKind.WEAPON, "Blaster Pistol"),
        (LootKind.ITEM, "Medpac"),
        (LootKind.CREDITS, "Credits"),
    ):
        game.do(TakeLoot(game.id("Kessa"), kind, name))
    sheet = game["Kessa"].sheet
    assert (sheet.weapons[-1].name, sheet.items, sheet.credits) == ("Blaster Pistol", {"Medpac": 2}, 40)
    assert loot() == {"Blaster Pistol": 1, "Fragmentation Grenade": 2, "Protective Vest": 1}


def wounded(wound=Wound.WOUNDED, *others, rules=None, **figures):
    game = Game(hero("Kessa", strength="3D", **figures), *others, rule_set=CLASSIC, rules=rules, start=False)
    game.do(SetWounds(game.id("Kessa"), wound, 0, 0))
    return game


@both
def test_medpacs_run_out_where_the_sheet_counts_them(rule_set):
    game = Game(hero("Kessa", hp=50), hero("Doc", items={"Medpacs": 1}), rule_set=rule_set)
    for last in ("Doc has 0 medpacs left", "⚠ Doc has no medpac left."):
        game.do(SetWounds(game.id("Kessa"), Wound.WOUNDED, 0, 0)) if rule_set is CLASSIC else game.hurt(
            "Kessa", 20
        )
        game.do(Medpac(*game.ids("Kessa", "Doc")))
        assert (game.log[-1], game["Doc"].sheet.items) == (last, {"Medpacs": 0})
    game.do(CountItem(game.id("Doc"), "medpacs", 2))
    assert game["Doc"].sheet.items == {"Medpacs": 2}


def test_each_further_medpac_in_a_day_is_a_level_harder_and_ones_own_costs_a_die():
    game = wounded(Wound.WOUNDED, hero("Doc", first_aid="4D"), first_aid="4D")

    def tried(medic, **how):
        game.do(Medpac(*game.ids("Kessa", medic), **how), dice=typed(check=4))
        return game.step.events[0].dice

    assert tried("Doc") == "First Aid 4D = 4, needed 10 (Easy)"
    assert tried("Kessa") == "First Aid 2D = 4, needed 15 (Moderate)"
    assert tried("Doc").endswith("needed 20 (Difficult)")
    assert tried("Doc", new_day=True).endswith("needed 10 (Easy)")
    game.do(PassDays(1))
    assert tried("Doc").endswith("needed 10 (Easy)")


def test_a_droid_takes_droid_repair_and_no_medpac():
    game = wounded(Wound.INCAPACITATED, hero("Doc", droid_repair="5D", items={"Medpac": 1}), droid=True)
    game.do(Medpac(*game.ids("Kessa", "Doc")), dice=typed(check=15))
    assert (game.log, game.step.events[0].dice) == (
        ["Repair helps Kessa: wounded"],
        "Droid Repair 5D = 15, needed 15 (Moderate)",
    )
    assert game["Doc"].sheet.items == {"Medpac": 1}


@both
def test_a_droid_heals_neither_by_rest_nor_in_bacta(rule_set):
    game = Game(
        hero("Kessa", droid=True, hp=20), hero("Doc", droid_repair="9D"), rule_set=rule_set, start=False
    )
    game.do(SetWounds(game.id("Kessa"), Wound.WOUNDED, 0, 0)) if rule_set is CLASSIC else game.hurt(
        "Kessa", 5
    )
    hurt = game["Kessa"].harm
    game.do(PassDays(30, {game.id("Kessa"): Care.BACTA}, repairs=False))
    assert (game["Kessa"].harm, game.log[-1]) == (hurt, "To repair: Kessa.")
    game.do(PassDays(7))
    assert game.log[-1] == "Everyone is fit."


@pytest.mark.parametrize(
    ("wound", "rest", "results"),
    [
        (Wound.WOUNDED, 3, {4: "incapacitated", 5: "wounded", 6: "wounded", 7: "unhurt"}),
        (
            Wound.INCAPACITATED,
            14,
            {6: "mortally wounded", 7: "incapacitated", 8: "incapacitated", 9: "wounded"},
        ),
        (
            Wound.MORTALLY_WOUNDED,
            35,
            {6: "killed", 7: "mortally wounded", 8: "mortally wounded", 9: "incapacitated"},
        ),
    ],
)
def test_the_natural_healing_table(wound, rest, results):
    for total, word in results.items():
        game = wounded(wound)
        game.do(PassDays(rest - 1), dice=typed(asked={"check"}))
        game.do(PassDays(1), dice=typed(check=total))
        if days.worsening(game.table):
            game.do(SettleWorsening(game.id("Kessa"), worsens=True))
        assert game.health("Kessa").word.lower() == word


def test_wounded_twice_is_a_level_where_the_track_has_it():
    game = wounded(Wound.INCAPACITATED, rules=house_rules(classic={"wounded_twice": True}))
    game.do(PassDays(14), dice=typed(check=9))
    assert game.health("Kessa").word == "Wounded twice"
    assert days.outlook(game.table).startswith("Everyone could be fit in about 6 days")


def test_the_days_stop_before_anyone_worsens_and_the_gm_decides():
    game = wounded()
    game.do(PassDays(7), dice=typed(check=4))
    assert (game.log[0], game.health("Kessa").word) == ("Time passes: 3 of 7 days", "Wounded")
    assert days.outlook(game.table) == "First decide about Kessa."
    with pytest.raises(Refusal, match="Decide that first"):
        game.do(PassDays(4))
    game.do(SettleWorsening(game.id("Kessa"), worsens=False))
    game.do(PassDays(4), dice=typed(check=7))
    assert game.log == ["Time passes: 4 days", "Kessa: from wounded to unhurt", "Everyone is fit."]


@pytest.mark.parametrize(
    ("care", "rest", "dice"), [(Care.ACTIVE, 3, "2D"), (Care.REST, 3, "3D"), (Care.LONG_REST, 6, "4D")]
)
def test_staying_active_costs_a_die_and_twice_the_rest_gains_one(care, rest, dice):
    game = wounded()
    game.do(PassDays(rest, {game.id("Kessa"): care}), dice=typed(check=7))
    assert game.step.events[1].details == (f"Day {rest}: Strength {dice} = 7: improves",)


def test_a_new_wound_starts_the_rest_again():
    game = wounded()
    game.do(PassDays(2))
    game.do(SetWounds(game.id("Kessa"), Wound.INCAPACITATED, 0, 0))
    assert days.outlook(game.table) == "Everyone could be fit in about 17 days, with Kessa the last."


@pytest.mark.parametrize(
    ("wound", "faces", "takes"),
    [(Wound.WOUNDED, [6], 1), (Wound.INCAPACITATED, [6] * 4, 1), (Wound.MORTALLY_WOUNDED, [3], 3)],
)
def test_bacta_heals_fully_in_its_time(wound, faces, takes):
    game = wounded(wound)
    game.do(PassDays(1, {game.id("Kessa"): Care.BACTA}), *faces)
    for _ in range(takes - 1):
        assert game.health("Kessa").word == wound.label
        game.do(PassDays(1))
    assert game.health("Kessa").word == "Unhurt"


def test_hit_points_come_back_by_a_strength_roll_a_day_or_a_die_an_hour_of_bacta():
    game = Game(hero("Kessa", strength="3D", hp=40), start=False)
    game.hurt("Kessa", 35)
    assert days.outlook(game.table).startswith("Everyone could be fit in about 4 days")
    game.do(PassDays(2), dice=typed(check="9,12"))
    assert game.log[1] == "Kessa: from HP 5 to HP 26"
    game.do(PassDays(1, {game.id("Kessa"): Care.BACTA}), 6, 6, 1, 3)
    assert (game.points("Kessa"), game.step.events[1].details) == (
        {"HP": 40},
        ("Day 1: Bacta, 4 hours: 6 + 6 + 1 + 3",),
    )


@both
def test_the_best_mechanic_repairs_the_ship_and_the_armour(rule_set):
    crew = (
        hero("Kessa", armour=["Protective Vest"]),
        hero("Wrench", starfighter_repair="9D", armour_repair="9D"),
    )
    game = Game(*crew, joining("X-wing", side=Side.PARTY), rule_set=rule_set, start=False)
    whole = [who.harm for who in game.fight.combatants]
    if rule_set is HIT_POINTS:
        game.hurt("Kessa", 1)
        game.hurt("X-wing", 10)
        game.hurt("X-wing", 40, change=Change.DIRECT)
    else:
        game.do(
            SetDamage(
                game.id("X-wing"),
                Damage.SEVERE,
                (Breakdown(Fault.MOVES, 2), Breakdown(Fault.HYPERDRIVE_OFF)),
                0,
                None,
            )
        )
    game.do(PassDays(5))
    assert [who.harm for who in game.fight.combatants] == whole
    assert all("Kessa on" not in note for event in game.step.events for note in event.details)


def test_days_do_not_pass_in_a_fight():
    with pytest.raises(Refusal, match="between fights"):
        Game(hero("Kessa")).do(PassDays(1))


def test_dented_armour_that_changes_hands_is_no_damage_taken():
    game = skirmish()
    game.fire("Kessa", "Thug 1", shots=1, dice=typed(hit=19, damage=3))
    game.give("Thug 1", "Surrendered")
    game.do(TakeLoot(game.id("Kessa"), LootKind.ARMOUR, "Protective Vest"))
    assert game["Kessa"].harm.armour
    game.do(hero("Oren"))
    game.do(Keep(game.id("Oren"), 1, "Oren"))
    game.do(HandOver(game.id("Kessa"), game["Kessa"].sheet.armour[0], game["Oren"]))
    assert game["Oren"].harm.armour
    assert [game[name].tally.taken for name in ("Kessa", "Oren")] == [0, 0]


@pytest.mark.parametrize("crew_is_down", [False, True])
def test_nobody_aboard_a_craft_that_has_fled_can_be_looted(crew_is_down):
    game = Game(hero("Kessa"), "Stormtrooper", "TIE/ln")
    game.board("Stormtrooper", "TIE/ln")
    if crew_is_down:
        game.hurt("Stormtrooper", 99)
    game.give("TIE/ln", "Fled")
    assert summary.loot(game.table) == []


def test_a_second_wound_is_a_level_where_the_track_has_it():
    game = Game(hero("Kessa"), rule_set=CLASSIC, rules=house_rules(classic={"wounded_twice": True}))
    taken = []
    for wound in (Wound.WOUNDED, Wound.WOUNDED_TWICE, Wound.INCAPACITATED):
        game.do(SetWounds(game.id("Kessa"), wound, 0, 0))
        taken.append(game["Kessa"].tally.taken)
    assert taken == [2, 3, 4]


def test_a_wound_from_a_fight_ends_the_convalescence_that_went_on_at_home():
    was = wounded()["Kessa"]
    at_home = replace(was, harm=Wounds(Wound.WOUNDED, rested=2, bacta=5, worsening=True))
    for wound in (Wound.UNHURT, Wound.INCAPACITATED):
        assert merge.following(was, replace(was, harm=Wounds(wound)), at_home).harm == Wounds(wound)
    assert merge.following(was, was, at_home) == at_home
