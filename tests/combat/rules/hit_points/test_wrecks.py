"""Craft at 0 struct, and those aboard."""

import pytest
from msgspec.structs import replace

from catalog.stats.house_rules.hit_points import UseFates
from combat.encounter.commands.order import PassTime
from combat.encounter.commands.roster import EditSheet
from combat.encounter.commands.wrecks import Escape, Land
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, hero, house_rules

SPEEDER = "Incom T-47 airspeeder"
LEAK, CASCADE, HULLED = 41, 61, 81


def wrecked(craft, *d100, **how):
    game = Game(hero("Kessa", dexterity="4D", mechanical="4D"), craft, "Thug", **how)
    game.board("Kessa", craft)
    game.hurt(craft, 9999, *d100)
    return game


def escape(game, craft, *faces):
    game.do(Escape(game.id(craft), game.ids("Kessa")), *faces)


@pytest.mark.parametrize(
    ("d100", "word"),
    [
        (1, "Destroyed"),
        (40, "Destroyed"),
        (41, "Containment leak"),
        (60, "Containment leak"),
        (61, "Cascade failure"),
        (80, "Cascade failure"),
        (81, "Hulled"),
        (100, "Hulled"),
    ],
)
def test_the_destruction_table(d100, word):
    game = wrecked("TIE/ln", d100)
    assert game.health("TIE/ln").word == word
    assert (game.health("Kessa").word == "Down") == (word == "Destroyed")


@pytest.mark.parametrize(("use", "boarded", "empty"), list(zip(UseFates, (1, 1, 0), (0, 1, 0), strict=True)))
def test_when_the_table_is_used(use, boarded, empty):
    rules = house_rules(craft={"use_fates": use})
    assert sum("d100" in event.dice for event in wrecked("TIE/ln", rules=rules).step.events) == boarded
    game = Game("TIE/ln", "Bunker", rules=rules)
    assert sum("d100" in event.dice for event in game.hurt("TIE/ln", 200).events) == empty
    game.hurt("Bunker", 350)
    assert game.log[-1] == "Bunker is destroyed"


@pytest.mark.parametrize(
    ("craft", "d100", "minutes"),
    [("TIE/ln", LEAK, 6), ("AT-ST", LEAK, 2), ("TIE/ln", CASCADE, 9), (SPEEDER, CASCADE, 4)],
)
def test_the_minutes_tick_away_with_the_rounds_and_end_in_the_explosion(craft, d100, minutes):
    game = wrecked(craft, d100)
    game.next(2 * (minutes * 12 - 1))
    assert game.health(craft).tags == ("Explodes in 1 round",)
    game.next(2)
    assert (game.health(craft).word, game.health("Kessa").word) == ("Destroyed", "Down")


def test_passing_time_runs_the_countdown():
    game = wrecked("TIE/ln", LEAK)
    game.do(PassTime(5))
    assert game.health("TIE/ln").tags == ("Explodes in 12 rounds",)
    game.do(PassTime(60))
    assert game.health("Kessa").word == "Down"


@pytest.mark.parametrize(
    ("d100", "short", "enough"), [(LEAK, (4, 4, 3, 3), (4, 4, 4, 3)), (CASCADE, (5, 5, 5, 4), (5, 5, 5, 5))]
)
def test_escaping_a_leak_is_moderate_and_a_cascade_difficult(d100, short, enough):
    game = wrecked("TIE/ln", d100)
    escape(game, "TIE/ln", *short)
    assert game["Kessa"].berth
    escape(game, "TIE/ln", *enough)
    game.do(PassTime(10))
    assert game.health("Kessa").word == "Unhurt"


def test_the_next_hit_destroys_a_hulled_craft_even_within_one_salvo():
    game = Game("X-wing", "TIE/ln", rules=house_rules(craft={"use_fates": UseFates.ALWAYS}))
    game.hurt("TIE/ln", 199)
    game.fire("X-wing", "TIE/ln", 20, *[1] * 6, HULLED, 20, *[1] * 6, shots=2)
    assert game.health("TIE/ln").word == "Destroyed"


@pytest.mark.parametrize("change", [Change.DAMAGE, Change.DIRECT])
def test_damage_from_the_quick_field_is_a_hit_on_a_hulled_craft(change):
    game = wrecked("TIE/ln", HULLED)
    game.hurt("TIE/ln", 0, change=change)
    assert game.health("TIE/ln").word == "Hulled"
    game.hurt("TIE/ln", 1, change=change)
    assert (game.health("TIE/ln").word, game.health("Kessa").word) == ("Destroyed", "Down")


def test_whoever_misses_the_airlock_of_a_hulled_starship_is_lost():
    game = wrecked("TIE/ln", HULLED)
    escape(game, "TIE/ln", 5, 5, 5, 4)
    assert game.health("Kessa").word == "Down"


def test_a_hulled_walker_just_stops():
    with pytest.raises(Refusal, match="no escape check"):
        escape(wrecked("AT-ST", HULLED), "AT-ST")


def test_a_hulled_speeder_crashes_or_lands_once():
    game = wrecked(SPEEDER, HULLED)
    game.do(Land(game.id(SPEEDER)), 5, 5, 5, 4)
    assert game.health("Kessa").word == "Down"
    game = wrecked(SPEEDER, HULLED)
    game.do(Land(game.id(SPEEDER)), 5, 5, 5, 5)
    assert (game.health("Kessa").word, game["Kessa"].berth) == ("Unhurt", None)
    with pytest.raises(Refusal):
        game.do(Land(game.id(SPEEDER)))


@pytest.mark.parametrize("by_editing", [False, True])
def test_a_wreck_that_is_given_struct_does_not_explode(by_editing):
    game = wrecked("TIE/ln", LEAK)
    if by_editing:
        game.do(EditSheet(game.id("TIE/ln"), replace(game["TIE/ln"].sheet, struct=250)))
    else:
        game.hurt("TIE/ln", 50, change=Change.HEAL)
    game.do(PassTime(10))
    assert (game.points("TIE/ln"), game.health("Kessa").word) == ({"Struct": 50}, "Unhurt")
