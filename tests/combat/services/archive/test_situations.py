"""Ranges, bearings and choices name combatants who may be gone, so a file's are taken as they come."""

import pytest
from msgspec.structs import replace

from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Arc, RuleSetName
from catalog.stats.ranges import Band
from combat.rules.combatant import Choices, Condition
from combat.rules.scene import Bearing, Gap
from combat.rules.situation import direction, pair
from combat.services import campaigns, encounters, history
from tests.combat.encounter.random_commands import playthrough
from tests.combat.fights import Game, hero
from tests.combat.services.archive.test_extremes import assert_it_comes_back


@pytest.mark.parametrize("rule_set", RuleSetName)
@pytest.mark.parametrize("distance", [0.0, 1e15])
def test_nonsense_in_them_comes_back_and_breaks_no_page(gm, gm_client, rule_set, distance):
    fight = Game("X-wing", hero("Kessa", weapons=["grenade"]), "Blast Door", rule_set=rule_set).fight
    ids = ["gone", "", *(who.id for who in fight.combatants)]
    gap, bearing = Gap(Band.LONG, 10**15, distance, in_space=True), Bearing(Arc.REAR, Arc.LEFT)
    muddled = tuple(
        replace(
            who,
            choices=Choices(other, "gun:No such gun", stun=True, alone=True),
            conditions=(Condition(ConditionSpec(name="Tractored"), beam=DieCode(9), holder=other),),
        )
        for who, other in zip(fight.combatants, ("gone", ids[3], ids[2]), strict=True)
    )
    fight = replace(
        fight,
        combatants=muddled,
        gaps={pair(one, other): gap for one in ids for other in ids} | {"": gap, "a|b|c": gap},
        bearings={direction(one, other): bearing for one in ids for other in ids} | {"": bearing},
    )
    encounters.create(campaign := campaigns.create(gm, "Muddled"), fight)
    [copy] = encounters.of([assert_it_comes_back(campaign)])
    encounters.show(copy.campaign, copy)
    for path in (copy.get_absolute_url(), copy.campaign.player_path):
        assert gm_client.get(path).status_code == 200
    assert list(playthrough(history.current(copy), 0, 40))
