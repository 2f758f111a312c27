"""A hero is asked before being taken out, and may spend Character Points."""

import pytest

from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules.general import AskHeroes
from catalog.stats.rolls import Roll
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.crews import Board
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.hazards import SetOffHazard, SetUpHazard
from combat.encounter.commands.roster import Remove
from combat.rules.combatant import Role
from combat.rules.dice import Purpose
from combat.rules.hazard import Hazard
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from combat.services import fights, pending
from combat.services.outcomes import Done, Waiting
from tests.combat.classic_fights import ship, shooter
from tests.combat.fights import code, hero, house_rules
from tests.combat.tracker_client import words

CLASSIC, HIT_POINTS = RuleSetName.CLASSIC, RuleSetName.HIT_POINTS
under_each_rule_set = pytest.mark.parametrize("rule_set", [CLASSIC, HIT_POINTS])
FOE = shooter("Vex", weapons=["Blaster Pistol", "Fragmentation Grenade"])


def kessa(name="Kessa", points=5):
    return hero(name, strength="3D", dodge="3D", hp=10, character_points=points)


def typed(**rolls):
    """As the panel would send them: whoever types one roll is asked for the rest of its kind."""
    answers = {Purpose(name): tuple(str(text).split(",")) for name, text in rolls.items()}
    return fights.TableDice(answers, frozenset(answers), "seed", rescue=True)


def draw_the_pistol(desk):
    """The panel opens on the proposal, which is the grenade."""
    desk.choose(attacker="Vex", weapon="weapon:Blaster Pistol")


def shoot(desk, damage=20, **more):
    """Under the classic rules, Kessa resists with 3, 2 and 4."""
    fields = {"defence": "3", "resist": "3 2 4"} if desk.fight.rule_set is CLASSIC else {}
    draw_the_pistol(desk)
    return desk.fire(attacker="Vex", target="Kessa", damage=str(damage), **{"hit": "20"} | fields | more)


def asked(desk):
    waiting = pending.for_gm(desk.encounter)
    return pending.question_of(waiting) if waiting else None


def say(desk, *answers):
    for answer in answers:
        reply = desk.answer(answer, pending=pending.for_gm(desk.encounter).pk)
    return reply


@pytest.fixture
def classic(desk_of):
    return desk_of(FOE, kessa(), rule_set=CLASSIC)


@pytest.fixture
def hit_points(desk_of):
    return desk_of(FOE, kessa())


def test_points_save_a_hero_and_one_undo_takes_it_all_back(classic):
    draw_the_pistol(classic)
    before = classic.fight
    assert "Kessa would be incapacitated" in words(shoot(classic))
    assert (classic.steps, asked(classic).hint) == (0, "Damage 20. With 3 more: wounded.")
    assert "Spend 1 (4 left)" in words(say(classic, "yes", "1"))
    assert "Spend 1 (4 left)" in words(classic.get())
    say(classic, "yes", "3")
    assert classic.log[-2:] == [
        "Vex hits Kessa: wounded",
        "Kessa spends 2 Character Points: wounded, not incapacitated",
    ]
    assert "wounded, not incapacitated" in classic.players_see()
    assert (classic.steps, classic["Kessa"].character_points, asked(classic)) == (1, 3, None)
    classic.undo()
    assert classic.fight == before


def test_taking_it_spends_nothing(classic):
    shoot(classic)
    say(classic, "no")
    assert (classic.log[-1], classic["Kessa"].character_points) == ("Vex hits Kessa: incapacitated", 5)


def test_under_the_hit_point_rules_each_point_takes_a_die_off(hit_points):
    hit_points.choose(ask_dice="on")
    shoot(hit_points, 12)
    assert asked(hit_points).label == "Kessa would be down"
    say(hit_points, "yes", "2", "yes", "4")
    assert hit_points.points("Kessa") == {"HP": 4}
    assert hit_points.log[-1] == "Kessa spends 2 Character Points: badly hurt, not down"


def test_no_more_is_asked_at_the_limit(desk_of):
    desk = desk_of(FOE, kessa(points=9), rule_set=CLASSIC)
    shoot(desk, 24, resist_points="3", resist="6")
    say(desk, "yes", "1", "yes", "1")
    assert (asked(desk), desk["Kessa"].character_points) == (None, 4)


@pytest.mark.parametrize(("rule_set", "damage"), [(CLASSIC, 60), (HIT_POINTS, 16)])
def test_nobody_is_asked_when_no_points_could_help(desk_of, rule_set, damage):
    desk = desk_of(FOE, kessa(points=1), rule_set=rule_set)
    shoot(desk, damage)
    assert (asked(desk), desk.steps) == (None, 1)


@pytest.mark.parametrize(("rule_set", "wound", "fall"), [(CLASSIC, 14, 20), (HIT_POINTS, 6, 12)])
@pytest.mark.parametrize(
    ("option", "asks"),
    [
        (AskHeroes.TAKEN_OUT, [False, True]),
        (AskHeroes.ANY_WOUND, [True, True]),
        (AskHeroes.NEVER, [False, False]),
    ],
)
def test_the_house_rule_says_when(desk_of, rule_set, wound, fall, option, asks):
    found = []
    for damage in (wound, fall):
        desk = desk_of(FOE, kessa(), rule_set=rule_set, rules=house_rules(general={"ask_heroes": option}))
        shoot(desk, damage)
        found.append(asked(desk) is not None)
    assert found == asks


@under_each_rule_set
def test_a_foe_is_not_asked(desk_of, rule_set):
    desk = desk_of(FOE, shooter("Kessa", hp=10, character_points=5), rule_set=rule_set)
    shoot(desk, 20 if rule_set is CLASSIC else 12)
    assert (asked(desk), desk.steps) == (None, 1)


def test_a_caller_that_does_not_opt_in_is_never_paused(classic):
    rolled = typed(hit=20, damage=20, defence=3, resist=9)
    fire = Fire(classic.attack("Vex", "Kessa"))
    done = fights.perform(classic.encounter, fire, None, fights.TableDice(rolled.answers, rolled.asked))
    assert isinstance(done, Done)
    assert classic.log[-1] == "Vex hits Kessa: incapacitated"


def test_a_points_die_is_not_taken_from_the_next_shots_typed_roll(classic):
    shoot(classic, "20, 10", hit="20, 20", resist="9, 30", shots="2")
    say(classic, "yes", "5")
    assert "Vex hits Kessa twice: wounded" in classic.log
    assert classic["Kessa"].character_points == 4


def test_an_answer_counts_once(classic):
    shoot(classic)
    first = pending.for_gm(classic.encounter).pk
    say(classic, "yes")
    with pytest.raises(Refusal, match="already"):
        pending.answer(classic.encounter, first, "yes", None)


def test_a_bad_die_is_refused_and_asked_for_again(classic):
    shoot(classic)
    say(classic, "yes")
    assert "is not a roll" in words(classic.answer("no", 422, pending=pending.for_gm(classic.encounter).pk))
    say(classic, "5")
    assert classic.health("Kessa").word == "Wounded"


@pytest.mark.parametrize(
    ("rule_set", "rolls"), [(CLASSIC, {"damage": 20, "resist": "9,9"}), (HIT_POINTS, {"damage": 12})]
)
@pytest.mark.parametrize("cause", ["blast", "hazard"])
def test_each_hero_who_is_caught_is_asked_in_turn(desk_of, rule_set, rolls, cause):
    desk = desk_of(FOE, kessa(), kessa("Dace"), rule_set=rule_set)
    if cause == "blast":
        command = Fire(desk.attack("Vex", "Kessa", "Fragmentation Grenade", caught={"Dace": 1}))
        rolls = rolls | {"hit": 20}
    else:
        fights.perform(desk.encounter, SetUpHazard(Hazard("", "Fuel drums", code("6D"))))
        command = SetOffHazard(desk.fight.hazards[0].id, desk.ids("Kessa", "Dace"))
    fights.perform(desk.encounter, command, None, typed(**rolls))
    heroes = [asked(desk).rescue.who]
    say(desk, "no")
    heroes.append(asked(desk).rescue.who)
    say(desk, "yes")
    assert heroes == list(desk.ids("Kessa", "Dace"))
    while asked(desk):
        say(desk, "5" if asked(desk).dice else "no")
    assert (desk["Kessa"].character_points, desk["Dace"].character_points) == (5, 4)


def test_someone_aboard_a_wreck_is_asked(desk_of):
    desk = desk_of(ship("Skiff"), kessa(), rule_set=CLASSIC)
    fights.perform(desk.encounter, Board(desk.ids("Kessa"), desk.id("Skiff"), Role.PILOT))
    wreck = ChangePoints(desk.ids("Skiff"), Change.DAMAGE, Roll(plus=60))
    outcome = fights.perform(desk.encounter, wreck, None, typed(resist="10,20"))
    assert isinstance(outcome, Waiting)
    assert outcome.question.rescue.who == desk.id("Kessa")


def test_the_dice_that_a_hero_has_seen_stay_when_the_fight_changes(classic):
    fire = Fire(classic.attack("Vex", "Kessa"))
    fights.perform(classic.encounter, fire, None, typed(hit=40, damage=26))
    seen = asked(classic).rescue
    fights.perform(classic.encounter, Defend(classic.ids("Kessa")))  # so the attack rolls no dodge of its own
    assert classic.steps == 1
    assert asked(classic).rescue == seen


def test_a_hero_who_is_healed_meanwhile_loses_no_point(hit_points):
    hit_points.do("quick", "Kessa", value="5")
    shoot(hit_points, 6)
    hit_points.do("quick", "Kessa", value="+5")
    say(hit_points, "yes")
    assert (hit_points.points("Kessa"), hit_points["Kessa"].character_points) == ({"HP": 4}, 5)


def test_the_question_goes_when_the_hero_does(classic):
    shoot(classic)
    fights.perform(classic.encounter, Remove(classic.ids("Kessa")))
    assert asked(classic) is None


def test_a_plain_number_of_hit_points_is_bookkeeping_and_a_roll_is_not(hit_points):
    hit_points.do("quick", "Kessa", value="1d4+10!")
    assert asked(hit_points).rescue.result == "down"
    hit_points.answer(how="cancel", pending=pending.for_gm(hit_points.encounter).pk)
    hit_points.do("quick", "Kessa", value="12")
    assert (asked(hit_points), hit_points.points("Kessa")) == (None, {"HP": 0})


def test_with_points_on_offer_a_hero_is_asked_once(classic):
    shoot(classic, offer_points="on")
    assert asked(classic).rescue
    say(classic, "no")
    assert (asked(classic), classic.steps) == (None, 1)
