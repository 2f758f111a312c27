"""Commands hold their own bounds, and are checked when they run."""

from random import Random
from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.rolls import Roll
from combat.encounter import storage
from combat.encounter.commands import every_command
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.checks import FreeRoll
from combat.encounter.commands.conditions import MOST_CONDITIONS
from combat.encounter.commands.fight import Rename
from combat.encounter.commands.roster import Add, Recruit
from combat.rules.attack import Attack
from combat.rules.bounds import Between, bounds_of
from combat.rules.refusal import Refusal
from tests.combat.encounter.random_commands import Pick, opening, plays
from tests.combat.fights import Game, hero, spec

# Keys of things in the fight, or counts that are checked against the fight itself.
CHECKED_AGAINST_THE_FIGHT = {
    *("NextTurn.round", "NextTurn.turn", "Keep.member", "JoinParty.chosen", "DetachShip.flight"),
    *("PlayTurn.round", "PlayTurn.turn"),
    *("SplitWing.ships", "Return.changes", "Return.rules_source", "TakeUpdates.rules_source"),
}


@pytest.fixture
def game():
    return Game(hero("Kessa", weapons=["Blaster Rifle"]), "Thug")


def holds_a_number(hint):
    return hint in (int, float) or any(map(holds_a_number, get_args(hint)))


def test_every_number_in_a_command_has_bounds():
    unbounded = {
        f"{kind.__name__}.{name}"
        for kind in (*every_command(), Attack, Recruit)
        for name in kind.__struct_fields__
        if holds_a_number(get_type_hints(kind)[name]) and name not in bounds_of(kind)
    }
    assert unbounded == CHECKED_AGAINST_THE_FIGHT


def numbers_of(kind):
    return [(name, bound) for name, bound in bounds_of(kind).items() if isinstance(bound, Between)]


def beyond(value, name, bound):
    held = getattr(value, name)
    for number in (bound.least - 1, bound.most + 1):
        yield replace(
            value,
            **{
                name: {"front": number}
                if isinstance(held, dict)
                else (number,)
                if isinstance(held, tuple)
                else number
            },
        )


def test_each_number_is_refused_past_its_bounds_by_its_field():
    game, tried = Game(), 0
    game.fight = opening()
    for kind, [(make, _), *_] in plays().items():
        command = make(Pick(game.fight, Random(0)))
        for name, bound in numbers_of(kind):
            for wrong in beyond(command, name, bound):
                with pytest.raises(Refusal, match="must be from") as refused:
                    game.do(wrong)
                assert refused.value.field == name
                tried += 1
    assert tried > 50


@pytest.mark.parametrize(("name", "bound"), numbers_of(Attack))
def test_an_attack_is_refused_past_its_bounds_and_still_reads_from_storage(game, name, bound):
    for attack in beyond(game.attack("Kessa", "Thug"), name, bound):
        assert storage.unpack_command(storage.pack(Fire(attack))) == Fire(attack)
        with pytest.raises(Refusal, match="must be from"):
            game.do(Fire(attack))


@pytest.mark.parametrize(
    "command",
    [
        Rename(" "),
        Rename("x" * 101),
        Add((Recruit(spec("Thug"), -1),)),
        Add(()),
        FreeRoll(roll=Roll(10**9, 6)),
        FreeRoll(roll=Roll(1, 0)),
        FreeRoll(code=DieCode(10**9)),
    ],
)
def test_text_and_dice_have_bounds_too(game, command):
    with pytest.raises(Refusal):
        game.do(command)


def test_conditions_are_limited_in_number_and_in_size(game):
    for number in range(MOST_CONDITIONS):
        game.give("Thug", ConditionSpec(name=f"Curse {number}"))
    game.give("Thug", ConditionSpec(name="Curse 0"))
    with pytest.raises(Refusal, match="which is the most"):
        game.give("Thug", "Prone")
    with pytest.raises(Refusal, match="cannot be 101D"):
        game.give("Kessa", ConditionSpec(name="Blessed", attack_dice=DieCode.of(101)))
