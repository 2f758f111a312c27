"""Refused attacks, volleys, and hits that hold."""

import pytest

from catalog.stats.enums import Arc
from catalog.stats.ranges import Band
from combat.encounter.commands.attacks import Volley
from combat.encounter.commands.chases import BreakTractor, Chase, Topple
from combat.encounter.commands.checks import FreeRoll
from combat.encounter.storage import pack
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, character, hero, joining


@pytest.mark.parametrize(
    ("attacker", "target", "how", "field", "reason"),
    [
        ("Kessa", "Thug", {"distance": 121}, "distance", "reaches 120 m"),
        ("Kessa", "Thug", {"shots": 101}, "shots", "only 100 shots"),
        ("Kessa", "Kessa", {}, "target", "own target"),
        ("Kessa", "TIE pilot", {}, "target", "closed craft"),
        ("Kessa", "TIE/ln", {"stun": True}, "stun", "cannot hurt"),
        ("Kessa", "TIE/ln", {"weapon": "Vibroaxe"}, "weapon", "no structural damage"),
        ("TIE pilot", "Kessa", {"arc": Arc.REAR}, "arc", "only to the front"),
        ("TIE pilot", "Kessa", {"distance": 500, "in_space": True}, "distance", "space units"),
    ],
)
def test_a_refused_attack_is_explained_beforehand_and_spends_nothing(attacker, target, how, field, reason):
    kessa = hero("Kessa", weapons=["Blaster Pistol", "Vibroaxe"], force_points=1, character_points=1)
    game = Game(kessa, "Thug", "TIE/ln", "TIE pilot")
    game.board("TIE pilot", "TIE/ln")
    before = pack(game.fight)
    for attempt in (game.preview, game.fire):
        with pytest.raises(Refusal, match=reason) as refusal:
            attempt(attacker, target, force_point=True, attack_points=1, **how)
        assert refusal.value.field == field
    assert pack(game.fight) == before


def test_attacking_out_of_turn_or_against_a_condition_is_allowed():
    game = Game(character("Ann"), character("Bo", ["Blaster Pistol"]))
    game.give("Bo", "Evading")
    assert "should not attack" in game.warnings("Bo", "Ann")
    game.fire("Bo", "Ann", 19, 1, 1)
    assert (game.points("Ann"), game.acting) == ({"HP": 16}, ["Ann"])


def volley(game, *faces):
    attackers = game.ids(*(f"Stormtrooper {number}" for number in range(1, 5)))
    game.do(Volley(game.attack("Stormtrooper 1", "Ann"), attackers, game.ids("Ann", "Bo")), *faces)


def test_a_volley_takes_its_targets_in_turn_and_stops_when_they_have_fallen():
    game = Game("4 Stormtrooper", character("Ann"), character("Bo"))
    volley(game, 19, 1, 1, 1, 19, 9, 9, 9, 19, 9, 9, 9)
    assert (game.points("Ann"), game.points("Bo")) == ({"HP": 0}, {"HP": 0})
    assert game.log[-1] == "Stormtrooper 4 holds fire"


def test_the_fallen_do_not_join_in_a_volley():
    game = Game("4 Stormtrooper", character("Ann"), character("Bo"))
    game.hurt("Stormtrooper 2", 99)
    volley(game, 1, 1, 1)
    assert game.step.label == "a volley of 3"


def test_a_tractor_beam_holds_until_the_hull_beats_it():
    game = Game("Star Destroyer", "X-wing")
    game.fire("Star Destroyer", "X-wing", 20, weapon="Tractor", shots=1)
    assert (game.conditions("X-wing"), game.points("X-wing")) == (
        ["Tractored"],
        {"Shields": 100, "Struct": 400},
    )
    with pytest.raises(Refusal, match="tractor"):
        game.do(Chase(*game.ids("X-wing", "Star Destroyer"), Band.SHORT))
    game.do(BreakTractor(game.id("X-wing")), *[3] * 4, *[2] * 6)
    assert game.conditions("X-wing") == ["Tractored"]
    game.do(BreakTractor(game.id("X-wing")), 4, *[3] * 3, *[2] * 6)
    assert game.conditions("X-wing") == []


def test_a_jammer_spoils_fire_control_until_its_next_turn():
    game = Game("A-wing", "TIE/ln")
    game.fire("A-wing", "TIE/ln", 20, weapon="Jammer")
    game.next()
    assert "fire control" not in str(game.preview("TIE/ln", "A-wing").working)
    game.next()
    assert "fire control +2" in game.preview("TIE/ln", "A-wing").working


def test_a_tow_cable_and_a_difficult_piloting_roll_topple_a_walker():
    game = Game("snowspeeder", "AT-AT", "Thug")
    game.fire("snowspeeder", "AT-AT", 20, *[3] * 5, 2, 2, weapon="tow cable", arc=Arc.REAR)
    assert game.conditions("AT-AT") == ["Tow cable"]
    game.do(Topple(game.id("AT-AT")), *[3] * 6, 2)
    assert (game.conditions("AT-AT"), game.next()) == (["Helpless"], ["Thug"])


@pytest.mark.parametrize(("runner", "band"), [(4, Band.LONG), (3, Band.MEDIUM), (2, Band.SHORT)])
def test_the_winner_of_a_chase_moves_the_range_one_band(runner, band):
    game = Game(joining("TIE/ln", 2))
    game.do(Chase(*game.ids("TIE/ln 1", "TIE/ln 2"), Band.MEDIUM), runner, *[3] * 11)
    assert [gap.band for gap in game.fight.gaps.values()] == [band]


def test_a_free_roll_needs_something_to_roll():
    with pytest.raises(Refusal, match="2d8"):
        Game().do(FreeRoll())
