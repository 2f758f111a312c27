"""The dice that the log draws, for the GM and for the players."""

from contextlib import suppress
from random import Random

import pytest

from catalog.stats.enums import Cover
from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from combat.encounter import storage
from combat.encounter.command import apply
from combat.encounter.commands.checks import FreeRoll, SkillCheck
from combat.encounter.commands.damage_and_healing import Medpac
from combat.encounter.commands.dodges import Defend
from combat.encounter.commands.fight import ShowFoeHealth
from combat.encounter.events import Event, Span, withheld
from combat.encounter.state import FoeHealth
from combat.encounter.visibility.public_log import for_players, last_roll
from combat.rules.combatant import Side
from combat.rules.dice import Dice
from combat.rules.health import Tone
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from tests.combat.classic_fights import Classic, shooter, typed
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import Game, character, code, hero, joining


def duel(**how):
    return Classic(joining(shooter(), side=Side.PARTY), joining(shooter("Vex"), **how))


def drawn(rolls):
    return [(roll.what, [die.face for die in roll.dice], roll.total, roll.needed) for roll in rolls]


def coloured(spans):
    return [(span.text, span.tone) for span in spans if span.tone]


def test_a_classic_hit_has_four_rolls_and_players_get_only_the_heros():
    game = duel()
    dice = typed(hit="4 5 2 3 6 1", defence="1 2 3", damage="4 4 4 3", resist="3 3 3")
    (event,) = game.fire("Kessa", "Vex", dice=dice).events
    shot, damage = ("To hit", [4, 5, 2, 3, 6, 1], 21), ("Damage", [4, 4, 4, 3], 15, None)
    dodge, resists = ("Dodge", [1, 2, 3], 6, None), ("Resists", [3, 3, 3], 9, None)
    assert drawn(event.rolls) == [(*shot, 10), dodge, damage, resists]
    assert event.rolls[0].spoken == "4, 5, 2, 3, wild 6, wild 1"
    assert drawn(event.public_rolls) == [(*shot, None), damage]
    assert (coloured(event.text), coloured(event.public)) == ([("wounded", Tone.WARN)], [])


def test_a_hero_who_is_shot_sees_their_own_dodge_and_resistance_and_the_fall():
    step = duel().fire("Vex", "Kessa", dice=typed(hit=20, defence="1 2 3", damage=24, resist="1 1 2"))
    line = last_roll(for_players(step.events))
    assert drawn(line.rolls) == [("Dodge", [1, 2, 3], 6, None), ("Resists", [1, 1, 2], 4, None)]
    assert (line.rolls[0].name, line.outcome) == ("Kessa", Span("killed", tone=Tone.BAD))
    assert [(roll.extra, roll.dice) for roll in step.events[0].rolls[::2]] == [("5D", []), ("4D", [])]


def test_a_hidden_attacker_shows_players_no_dice():
    dice = typed(hit=20, defence=6, damage=15, resist=9)
    (event,) = duel(hidden=True).fire("Vex", "Kessa", dice=dice).events
    assert event.public
    assert event.public_rolls == ()


def test_players_read_the_number_needed_only_where_it_is_fixed():
    game = Classic(joining(shooter(), side=Side.PARTY), "Blast Door")
    (shot, *_) = game.fire("Kessa", "Blast Door", dice=typed(hit=5)).events[0].public_rolls
    assert (shot.needed, shot.verdict) == (10, "miss")


def test_the_d20s_number_is_the_gms_alone_and_each_shot_has_its_dice():
    game = Game(hero("Kessa", weapons=["Blaster Pistol"]), "Thug")
    event = game.fire("Kessa", "Thug", 1, 19, 2, 3, shots=2).events[0]
    assert [(roll.sides, roll.total, roll.verdict) for roll in event.public_rolls if roll.verdict] == [
        (20, 1, "miss"),
        (20, 19, "hit"),
    ]
    assert drawn(event.public_rolls)[-1] == ("Damage", [2, 3], 5, None)
    assert event.rolls[0].needed
    assert not any(roll.needed for roll in event.public_rolls)


def test_a_foes_dodge_total_is_never_told():
    game = duel()
    game.do(ShowFoeHealth(FoeHealth.EXACT))
    for name, told in (("Vex", "Vex makes a dodge"), ("Kessa", "Kessa makes a dodge: 9")):
        game.do(Defend((game.id(name),)), 2, 3, 4)
        assert game.public_log == [told]


def test_first_aid_on_a_foe_does_not_tell_how_hurt_they_are():
    game = duel()
    game.margin("Vex", 5)
    (event,) = game.do(Medpac(*game.ids("Vex", "Kessa"))).events
    assert (event.rolls[0].needed, event.public_rolls[0].needed) == (10, None)


def test_a_secret_roll_and_a_fight_off_show_have_no_public_dice():
    game = duel()
    assert game.do(SkillCheck(game.ids("Kessa"), "dodge", secret=True)).events[0].public_rolls == ()
    events = game.do(SkillCheck(game.ids("Kessa"), "dodge")).events
    assert events[0].public_rolls
    assert withheld(events)[0].public_rolls == ()


def test_a_complication_is_flagged_only_on_a_roll_that_someone_made():
    game = duel()
    dice = typed(hit="6 6 6 6 1", defence=6, table="1", damage="2 2 2 1", resist="6 6 1")
    (event,) = game.fire("Kessa", "Vex", dice=dice, cover=Cover.QUARTER).events
    assert [roll.what for roll in event.rolls if roll.complication] == ["To hit"]
    assert event.dice.count("complication") == 1


def test_a_wild_one_that_cancels_strikes_out_the_highest_die():
    game = Classic(general={"wild_one": WildOne.CANCELS})
    (roll,) = game.do(FreeRoll(code("4D+1")), 3, 5, 5, 1).events[0].rolls
    assert (roll.spoken, roll.extra, roll.total) == ("3, 5 dropped, 5, wild 1 dropped", "+1", 9)


def test_a_free_roll_of_other_dice():
    (roll,) = Game().do(FreeRoll(roll=Roll(2, 8, -1)), 3, 8).events[0].rolls
    assert (roll.sides, roll.plain, roll.extra, roll.total) == (8, (3, 8), "-1", 10)


def test_an_event_stored_before_dice_were_drawn_still_reads():
    stored = storage.pack([{"text": [["Kessa", True], [" misses", False]], "dice": "d20 3, needed 7"}])
    text = (Span("Kessa", is_name=True), Span(" misses"))
    assert storage.unpack_events(stored) == (Event(text, dice="d20 3, needed 7"),)


class CountedDice(Dice):
    """Notes the faces of every roll that is not one of the rules' own tables."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.made = []

    def pool(self, pool, wild_one, label, purpose):
        rolled = super().pool(pool, wild_one, label, purpose)
        if purpose != "table":
            self.made.append((label, rolled.plain + rolled.wild))
        return rolled


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(5))
def test_in_any_play_players_get_only_the_partys_dice_and_no_foes_number(seed, rule_set):
    told = 0
    for before, _, step in playthrough(opening(seed, rule_set), seed, 200):
        known = {who.id: who for who in (*before.combatants, *step.fight.combatants)}
        assert storage.unpack_events(storage.pack(step.events)) == step.events
        for event in step.events:
            for roll in event.public_rolls:
                told += 1
                assert event.public
                assert (known[roll.who].side, known[roll.who].hidden) == (Side.PARTY, False)
                assert roll.needed is None or (roll.fixed and roll.sides != 20)
    assert told


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(5))
def test_in_any_play_every_pool_that_someone_rolls_is_drawn(seed, rule_set):
    counted = 0
    for before, command, _ in playthrough(opening(seed, rule_set), seed, 150):
        dice = CountedDice(seed)
        with suppress(Refusal):
            events = apply(before, command, dice).events
            shown = {roll.plain + roll.wild for event in events for roll in event.rolls}
            assert [label for label, faces in dice.made if faces and faces not in shown] == []
            counted += len(dice.made)
    assert counted


def test_players_read_whether_a_foes_check_succeeds_and_never_its_total():
    game = Game(hero("Kessa"), character("Vex"))
    game.do(SkillCheck(game.ids("Kessa", "Vex"), "search", 5), 4, 3, 4, 3)
    assert game.public_log == ["Kessa rolls search: 7 against 5: success", "Vex rolls search: success"]
