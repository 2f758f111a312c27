"""House rules and catalog figures at the very edge of what their forms accept."""

from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec import inspect

from catalog.rule_tables.cells import MOST_ROLLED, value_at
from catalog.rule_tables.layout import groups
from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.die_codes import MOST_DICE, DieCode
from catalog.stats.house_rules import HouseRules
from catalog.stats.rolls import Roll
from combat.encounter import storage
from combat.encounter.table import Table
from combat.rules.attack import MOST_SHOTS
from combat.rules.engagement import engage
from combat.rules.refusal import Refusal
from combat.rules.rule_sets import RULE_SETS
from tests.combat.encounter.random_commands import Pick, opening, playthrough
from tests.combat.encounter.random_commands_harm import random_attack
from tests.combat.fights import Game


def extremes(note):
    """From the emptiest to the fullest."""
    match note.type:
        case inspect.BoolType():
            values = [False, True]
        case inspect.IntType(ge=least, le=most):
            values = [least, most]
        case inspect.EnumType(cls=words):
            values = list(words)
        case inspect.StructType(cls=cls) if cls is DieCode:
            values = [DieCode(), DieCode(1), DieCode.of(MOST_DICE, 2)]
        case _:
            values = [Roll(), Roll(1, 2, -MOST_ROLLED), Roll(1, MOST_ROLLED), Roll(MOST_ROLLED // 2, 2)]
    return [None, *values] if note.optional else values


def rules_with(choose):
    """Every cell of every setting is chosen from its extremes. Tables keep their rows."""
    data = msgspec.json.decode(msgspec.json.encode(HouseRules()))
    for setting in (setting for group in groups() for setting in group.settings):
        for row in setting.row_paths(setting.stock):
            for column, note in setting.columns[2 if setting.is_spans else 0 :]:
                *inside, last = setting.path + row + column
                value_at(data, inside)[last] = msgspec.to_builtins(choose(extremes(note)))
    return msgspec.convert(data, HouseRules)


EXTREME = {
    "least": rules_with(lambda values: values[0]),
    "most": rules_with(lambda values: values[-1]),
    **{f"mixed-{seed}": rules_with(Random(seed).choice) for seed in range(3)},
}


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("name", EXTREME)
def test_a_fight_can_be_played_and_stored(name, rule_set):
    random, fights = (
        Random(0),
        [step.fight for *_, step in playthrough(opening(0, rule_set, EXTREME[name]), 0, 100)],
    )
    assert len(fights) > 20
    assert storage.unpack_fight(storage.pack(fights[-1])) == fights[-1]
    for fight in fights[::3]:
        table = Table.of(fight)
        gauges = [gauge for who in fight.combatants for gauge in table.rule_set.health(who).gauges]
        assert all(0 <= gauge.now <= gauge.most for gauge in gauges)
        with suppress(Refusal):
            preview = table.rule_set.preview(table, engage(table, random_attack(Pick(fight, random))))
            assert 0 <= preview.to_hit <= 1 + 1e-9
            assert 0 <= (preview.to_drop or 0) <= 1


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_battery_of_thousands_fires_a_salvo_of_the_most_shots(rule_set):
    station = CraftSpec(name="Station", guns=(GunSpec(name="Lasers", count=5000, damage=DieCode.of(2)),))
    game = Game(station, "Mon Calamari MC80 cruiser", rule_set=rule_set)
    captions = [caption for _, caption in game.preview("Station", "Mon Calamari MC80 cruiser").figures]
    assert f"to hit, of {MOST_SHOTS} shots" in captions
