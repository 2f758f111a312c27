"""The GM adds a Character Point to the last roll, with its dice kept."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.encounter import added_points
from combat.encounter.command import apply
from combat.encounter.commands.checks import SkillCheck
from combat.encounter.commands.opposed_checks import OpposedCheck
from combat.encounter.commands.powers import UsePower
from combat.rules.dice import Dice, RollNeeded
from combat.rules.point_dice import PointDice, Spent
from combat.rules.refusal import Refusal
from combat.services import encounters, fights, history, last_roll
from tests.combat.classic_fights import shooter
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import hero
from tests.combat.tracker_client import words
from tests.combat.views.test_rescue import (
    CLASSIC,
    FOE,
    HIT_POINTS,
    asked,
    kessa,
    say,
    shoot,
    typed,
    under_each_rule_set,
)

GUNNER = hero("Kessa", weapons=["Blaster Pistol"], blaster="5D", con="3D", character_points=4)


def offered(desk):
    history.current(desk.encounter)
    return [roll.title for roll in last_roll.open_rolls(desk.encounter)]


def add(desk, place=0, **more):
    history.current(desk.encounter)
    return desk.do("add-point", roll=last_roll.open_rolls(desk.encounter)[place].name, **more)


def check(desk, roll, difficulty=15, **more):
    command = SkillCheck(desk.ids("Kessa"), "con", difficulty, **more)
    fights.perform(desk.encounter, command, None, typed(check=roll))


def last_rolls(desk):
    return [roll for event in history.every_event(desk.encounter)[-1:] for roll in event.rolls]


@under_each_rule_set
def test_a_failed_check_becomes_a_success_and_undo_leaves_the_roll(desk_of, rule_set):
    desk = desk_of(GUNNER, FOE, rule_set=rule_set)
    check(desk, "5 4 3")
    assert "Kessa's con 12 (4 left)" in words(desk.get()).replace("&#x27;", "'")
    add(desk)
    say(desk, "4")
    assert desk.log[-2] == "Kessa adds a Character Point to the check: 16, not 12"
    assert "success" in desk.log[-1]
    (roll,) = last_rolls(desk)
    assert (roll.plain, roll.wild, roll.bought) == ((5, 4), (3,), (4,))
    assert (desk["Kessa"].character_points, offered(desk)) == (3, [])
    desk.undo()
    assert "failure" in desk.log[-1]
    assert (desk["Kessa"].character_points, offered(desk)) == (4, ["con"])


def test_adding_again_after_an_undo_rolls_the_same_die(desk_of):
    desk = desk_of(GUNNER, FOE)
    fights.perform(desk.encounter, SkillCheck(desk.ids("Kessa"), "con"), None, fights.TableDice(rescue=True))
    add(desk)
    first = desk.log
    desk.undo()
    add(desk)
    assert desk.log == first


@pytest.mark.parametrize(
    ("rule_set", "rolls"), [(CLASSIC, {"hit": "12", "defence": "14"}), (HIT_POINTS, {"hit": "4"})]
)
def test_a_miss_becomes_a_hit_with_the_damage_that_was_typed(desk_of, rule_set, rolls):
    desk = desk_of(GUNNER, FOE, rule_set=rule_set)
    desk.fire(attacker="Kessa", target="Vex", shots="1", damage="11", **rolls)
    assert desk.log[-1] == "Kessa misses Vex"
    add(desk)
    say(desk, "5")
    assert desk.log[-1].startswith("Kessa hits Vex")
    assert [roll.total for roll in last_rolls(desk) if roll.what == "Damage"] == [11]
    assert (sum(desk["Kessa"].spent.values()), desk["Kessa"].character_points) == (1, 3)


def test_a_later_shot_keeps_its_own_dice(desk_of):
    desk = desk_of(GUNNER, shooter("Vex", hp=200))
    desk.fire(attacker="Kessa", target="Vex", shots="2", hit="4, 19", damage="7")
    assert offered(desk) == ["shot 1"]
    add(desk)
    say(desk, "5", "13")
    assert [roll.total for roll in last_rolls(desk)] == [9, 13, 19, 7]


def test_past_the_rules_limit_it_warns_and_goes_on(desk_of):
    desk = desk_of(GUNNER, FOE, rule_set=CLASSIC)
    desk.fire(attacker="Kessa", target="Vex", hit="5", defence="30")
    too_many = "The rules allow at most 2 Character Points on one attack."
    for point in range(3):
        assert (too_many in words(desk.get())) is (point == 2)
        add(desk)
        say(desk, "1")
    assert f"⚠ {too_many}" in desk.log
    assert desk["Kessa"].character_points == 1


def test_a_better_dodge_turns_a_hit_into_a_miss_and_stands_for_the_round(desk_of):
    desk = desk_of(FOE, kessa(), rule_set=CLASSIC)
    shoot(desk, 14, defence="18")
    assert offered(desk) == ["resistance", "dodge"]
    add(desk, 1)
    say(desk, "5")
    assert (desk.log[-1], desk.health("Kessa").word) == ("Vex misses Kessa", "Unhurt")
    assert desk["Kessa"].activity.dodges["dodge"].roll.total == 23


def test_a_hero_who_took_the_hit_can_think_again(desk_of):
    desk = desk_of(FOE, kessa(), rule_set=CLASSIC)
    shoot(desk)
    say(desk, "no")
    add(desk)
    say(desk, "5")
    assert desk.log[-1] == "Kessa spends 1 Character Point: wounded, not incapacitated"


def test_a_foes_point_can_bring_on_a_heros_question(desk_of):
    desk = desk_of(replace(FOE, character_points=2), kessa(), rule_set=CLASSIC)
    shoot(desk, defence="22")
    add(desk)
    say(desk, "5")
    assert asked(desk).rescue.result == "incapacitated"
    say(desk, "no")
    assert (desk.health("Kessa").word, desk["Vex"].character_points) == ("Incapacitated", 1)
    assert "Vex adds" not in desk.players_see()


def test_either_side_of_an_opposed_check_can_add_a_point(desk_of):
    desk = desk_of(GUNNER, replace(FOE, character_points=1))
    command = OpposedCheck(
        who=desk.ids("Kessa"), skill="con", against=desk.ids("Vex"), against_skill="perception"
    )
    fights.perform(desk.encounter, command, None, typed(check="10,8"))
    assert offered(desk) == ["con", "perception"]
    add(desk)
    say(desk, "3")
    assert desk.log[-1] == "Kessa rolls con: 11 against 10: success"
    add(desk)
    say(desk, "3")
    assert desk.log[-1] == "Kessa rolls con: 11 against 13: failure"
    assert (desk["Kessa"].character_points, desk["Vex"].character_points) == (3, 0)


def test_it_is_offered_only_while_it_applies(desk_of):
    desk = desk_of(GUNNER, FOE)
    check(desk, "16")
    assert offered(desk) == []
    check(desk, "8")
    name = last_roll.open_rolls(desk.encounter)[0].name
    desk.next()
    assert offered(desk) == []
    assert "has no roll" in desk.do("add-point", roll=name, status=409).text
    assert not any(desk.encounter.log.exclude(position=2).values_list("replay", flat=True))


def test_a_stale_click_is_refused_and_a_repeated_one_counts_once(desk_of):
    desk = desk_of(GUNNER, FOE)
    fights.perform(desk.encounter, SkillCheck(desk.ids("Kessa"), "con"), None, fights.TableDice(rescue=True))
    seen = desk.encounter.revision
    add(desk, key="once")
    add(desk, key="once")
    assert "another screen" in add(desk, revision=seen, status=409).text
    assert desk["Kessa"].character_points == 3


def test_a_point_that_waits_for_its_die_is_called_off_by_another_step(desk_of):
    desk = desk_of(GUNNER, FOE)
    check(desk, "8")
    add(desk)
    assert (asked(desk).label, offered(desk)) == ("Kessa's Character Point", [])
    desk.next()
    assert (asked(desk), desk["Kessa"].character_points) == (None, 4)


def test_a_range_that_was_chosen_since_the_roll_stays(desk_of):
    desk = desk_of(GUNNER, FOE)
    check(desk, "8")
    desk.choose(attacker="Kessa", target="Vex", band="long")
    gaps = desk.fight.gaps
    add(desk)
    say(desk, "2")
    assert gaps
    assert desk.fight.gaps == gaps


def test_what_was_secret_stays_so(desk_of):
    desk = desk_of(GUNNER, FOE)
    check(desk, "8", secret=True)
    add(desk)
    say(desk, "2")
    assert not any(event.public for event in history.every_event(desk.encounter))


def test_a_roll_made_off_show_cannot_be_brought_out_later(desk_of):
    desk = desk_of(GUNNER, FOE)
    encounters.show(desk.encounter.campaign, None)
    check(desk, "8")
    assert offered(desk) == ["con"]
    encounters.show(desk.encounter.campaign, desk.encounter)
    assert offered(desk) == []


def rich(fight):
    """Every character has points to spare."""
    sheets = [
        replace(who.sheet, character_points=99) if who.is_character else who.sheet for who in fight.combatants
    ]
    return replace(
        fight,
        combatants=tuple(
            replace(who, sheet=sheet) for who, sheet in zip(fight.combatants, sheets, strict=True)
        ),
    )


def has_points_on_a_hit(command):
    """These are spent only if it hits, or a power's first roll passes, which one more point may change."""
    if isinstance(command, UsePower):
        return command.use.points
    attack = getattr(command, "attack", None)
    return attack and (attack.damage_points or attack.resist_points)


def declining(fight, command, spent=None, kept=None):
    """Runs it, with every hero taking their hit."""
    spent = dict(spent or {})
    while True:
        dice = PointDice("seed", spent=spent, kept=kept)
        try:
            return apply(fight, command, dice), dice, spent
        except RollNeeded as pause:
            spent[pause.question.roll] = spent.get(pause.question.roll, Spent()).settled()


@under_each_rule_set
def test_in_any_play_declining_changes_nothing_and_a_point_costs_one(rule_set):
    added = 0
    for seed in range(6):
        for fight, command, _ in playthrough(opening(seed, rule_set), seed, 120):
            before = rich(fight)
            try:
                plain = apply(before, command, Dice(Random("seed")))
            except Refusal:
                continue
            step, dice, spent = declining(before, command)
            assert step == plain, command
            for roll in added_points.open_rolls(step.fight, dice.seen.values()):
                point = {roll.name: Spent().with_point().settled()}
                again, more, _ = declining(before, command, spent | point, dice.kept)
                left = (each.fight.find(roll.who).character_points for each in (step, again))
                assert next(left) - next(left) == 1 or has_points_on_a_hit(command), command
                assert more.seen[roll.name].points == roll.points + 1, command
                added += 1
    assert added >= 20
