"""Foes get the number keys first, and a key stays with its combatant."""

import pytest
from msgspec.structs import replace

from combat.encounter.commands.order import FormSquad, LeaveSquad, SetInitiative
from combat.encounter.commands.roster import Remove
from combat.encounter.number_keys import holder, keys_of
from combat.encounter.table import Table
from combat.rules.combatant import Side
from tests.combat.encounter.random_commands import opening, playthrough
from tests.combat.fights import Game, hero, joining


def keys(game):
    held = keys_of(game.table)
    return {who.name: held[holder(who)] for who in game.fight.combatants if holder(who) in held}


def test_foes_count_up_from_one_and_the_rest_down_from_nine():
    game = Game(hero("Kessa"), hero("Dace"), "2 Stormtrooper")
    assert keys(game) == {"Stormtrooper 1": 1, "Stormtrooper 2": 2, "Kessa": 9, "Dace": 8}


@pytest.mark.parametrize("stored", [True, False], ids=["stored", "from before keys were stored"])
def test_a_key_stays_through_new_counts_joins_falls_and_removals(stored):
    game = Game(hero("Kessa"), "3 Stormtrooper")
    if not stored:
        game.fight = replace(game.fight, keys=())
    game.do(Remove(game.ids("Stormtrooper 1")))
    game.do(SetInitiative(game.id("Stormtrooper 3"), 99))
    game.hurt("Stormtrooper 2", 99)
    game.do(joining("Thug", initiative=100))
    assert keys(game) == {"Thug": 1, "Stormtrooper 2": 2, "Stormtrooper 3": 3, "Kessa": 9}


def test_with_no_key_free_a_new_foe_takes_a_fallen_foes_then_a_heros_and_never_a_standing_foes():
    game = Game(hero("Kessa"), "8 Stormtrooper")
    game.hurt("Stormtrooper 4", 99)
    game.do(joining("3 Thug"))
    troopers = {f"Stormtrooper {number}": number for number in (1, 2, 3, 5, 6, 7, 8)}
    assert keys(game) == {**troopers, "Thug 1": 4, "Thug 2": 9}


def test_a_squad_shares_one_key_which_outlasts_its_first_member():
    game = Game(joining("30 Stormtrooper", as_squad=True), "Thug")
    game.do(Remove(game.ids("Stormtrooper 1")))
    assert keys(game) == {**{f"Stormtrooper {number}": 1 for number in range(2, 31)}, "Thug": 2}


def test_a_key_passes_into_a_new_squad_and_out_of_one_that_breaks_up():
    game = Game("Thug", "2 Stormtrooper")
    troopers = game.ids("Stormtrooper 1", "Stormtrooper 2")
    game.do(Remove(game.ids("Thug")))
    game.do(FormSquad(troopers))
    assert keys(game) == {"Stormtrooper 1": 2, "Stormtrooper 2": 2}
    game.do(LeaveSquad(troopers))
    assert keys(game)["Stormtrooper 1"] == 2


@pytest.mark.parametrize("seed", range(4))
def test_in_any_play_a_standing_foe_keeps_its_key_and_no_key_lies_idle(seed):
    for before, _, step in playthrough(opening(seed), seed, 150):
        table = Table.of(step.fight)
        was, now = keys_of(Table.of(before)), keys_of(table)
        holders = {holder(who) for who in step.fight.combatants}
        assert now.keys() <= holders
        assert len(now) == min(9, len(holders))
        for who in step.fight.combatants:
            if who.side is Side.FOE and table.is_standing(who) and holder(who) in was:
                assert now[holder(who)] == was[holder(who)]
