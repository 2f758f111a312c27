"""A seat's forms get a fight that is built from allowed fields. Each new field needs a decision here."""

from random import Random

import pytest
from msgspec.structs import replace

from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.order import FormSquad
from combat.encounter.state import Countdown, Fight
from combat.encounter.table import Table
from combat.encounter.visibility import seat
from combat.forms.seats.attack import SeatAttack
from combat.rules.combatant import Choices, Combatant, Condition, Expiry, Role, TurnEdge
from combat.rules.dice import Dice, Purpose, Question
from combat.rules.health import Change
from combat.rules.rule_sets import RULE_SETS
from combat.rules.scene import Gap
from combat.rules.situation import gap_between, pair
from combat.rules.skills import listed_skills
from combat.rules.tractors_and_cables import beam_on
from combat.rules.weapons import own_arms
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import Game, character, code, hero, joining, spec

# `known_table` cuts these down to those whom the player knows of.
FILTERED = {
    Fight: {"combatants", "acting", "acted", "gaps", "bearings", "map"},
    Combatant: {"berth", "position"},
}
PRIVATE = {
    Fight: {
        "rules_source",
        "numbers",
        "letters",
        "joins",
        "turn",
        "turn_mark",
        "waves",
        "curtain",
        "countdowns",
        "party",
        "hazards",
        "keys",
    },
    Combatant: {
        *("origin", "member", "letter", "note", "initiative", "joined", "further_turns"),
        *("character_points_spent", "force_points_spent", "choices"),
        *("alias", "shows_on_attack", "begun", "tally", "downtime"),
    },
}


@pytest.mark.parametrize(
    ("kind", "allowed"), [(Fight, seat.KNOWN_OF_THE_FIGHT), (Combatant, seat.KNOWN_ABOARD)]
)
def test_every_field_is_allowed_filtered_or_private(kind, allowed):
    """If this fails, name the new field in `visibility/seat.py`, or in PRIVATE above."""
    assert sorted(kind.__struct_fields__) == sorted([*allowed, *FILTERED[kind], *PRIVATE[kind]])


@pytest.fixture
def game():
    game = Game(hero("Kessa"), hero("Dace"), "X-wing", "Thug", joining("Scout trooper", hidden=True))
    game.board("Kessa", "X-wing")
    game.board("Dace", "X-wing", Role.PASSENGER)
    return game


def test_only_the_players_own_character_and_craft_come_with_more(game):
    def marked(who):
        return replace(who, note="A traitor", spent={"Gun": 1})

    fight = replace(game.fight, combatants=tuple(map(marked, game.fight.combatants)))
    known = seat.known_table(fight, fight.find(game.id("Kessa")))
    assert {who.name: (who.note, bool(who.spent)) for who in known.combatants.values()} == {
        "Kessa": ("A traitor", True),
        "X-wing (T-65B)": ("", True),
        "Dace": ("", True),
        "Thug": ("", False),
    }


def test_nothing_in_the_known_fight_names_someone_hidden(game):
    ship, thug, scout = game.ids("X-wing", "Thug", "Scout trooper")
    gaps = {pair(ship, other): Gap(Band.LONG, 1) for other in (thug, scout)}
    countdowns = (Countdown("c", "Ambush", 2, secret=True),)
    fight = replace(game.fight, gaps=gaps, acted=(thug, scout), countdowns=countdowns)
    known = seat.known_table(fight, game["Kessa"]).fight
    assert list(known.gaps) == [pair(ship, thug)]
    assert scout not in repr(known)
    assert "Ambush" not in repr(known)


def test_no_condition_or_last_target_names_someone_hidden(game):
    scout = game.id("Scout trooper")
    held = Condition(spec("Tractored"), Expiry(scout, TurnEdge.START), code("4D"), scout, holder=scout)
    tied = (replace(who, conditions=(held,), choices=Choices(scout)) for who in game.fight.combatants)
    fight = replace(game.fight, combatants=tuple(tied))
    known = seat.known_table(fight, fight.find(game.id("Kessa")))
    assert scout not in repr(known.fight)
    assert beam_on(known.get(game.id("X-wing"))).beam == code("4D")


def test_a_question_reaches_a_phone_without_who_it_is_about():
    question = Question(Purpose.HIT, "Needs 14", "d20", "The face", attacker="kessa", target="scout")
    assert seat.for_player(question) == Question(Purpose.HIT, "Roll to hit", "d20", "The face")


def test_a_seats_form_takes_no_range_from_a_hidden_squad_mate():
    game = Game(hero("Kessa", weapons=["Blaster Rifle"]), "Thug", joining("Scout trooper", hidden=True))
    game.do(FormSquad(game.ids("Thug", "Scout trooper")))

    def form():
        own = game["Kessa"]
        return str(SeatAttack(seat.known_table(game.fight, own), own, {}, {}, None))

    before = form()
    game.fire("Scout trooper", "Kessa", 1, band=Band.LONG)
    assert gap_between(game.table, game["Kessa"], game["Thug"]).band is Band.LONG
    assert form() == before


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(3))
def test_a_seat_gets_stand_ins_that_hold_no_figures_and_fall_when_the_real_ones_do(rule_set, seed):
    compared = 0
    for _, _, step in playthrough(opening(seed, rule_set), seed, 120):
        real = Table.of(step.fight)
        own = next((who for who in step.fight.combatants if who.is_character and not who.berth), None)
        for who in seat.known_table(step.fight, own).combatants.values() if own else ():
            if who.id != own.id:
                assert real.rule_set.is_down(who) == real.rule_set.is_down(real.get(who.id))
                assert not listed_skills(who)
                assert all(arm.is_fists for arm in own_arms(who))
                compared += 1
    assert compared > 100


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_foes_sheet_and_wounds_make_no_difference_to_a_seats_table(rule_set):
    def known(foe, damage):
        game = Game(hero("Kessa"), foe, rule_set=rule_set)
        game.do(ChangePoints(game.ids("Vex"), Change.STUN, Roll(plus=damage)), dice=Dice(Random(1)))
        assert game.table.is_standing(game["Vex"])
        return seat.known_table(game.fight, game["Kessa"]).get(game.id("Vex"))

    tough = character("Vex", ["Blaster Rifle"], ["Protective Vest"], strength="5D", dodge="6D")
    assert known(tough, 2) == known(character("Vex"), 1)
