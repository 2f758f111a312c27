"""Boarding, and who applies a medpac."""

import pytest

from catalog.stats.enums import RuleSetName
from combat.rules.combatant import Role, Side
from tests.combat.campaign_scenario import DACE, ILSA, Evening
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import Desk, words


def test_the_first_aboard_is_offered_the_controls_and_takes_the_craft_over(gm, gm_client):
    desk = Desk.of(gm, gm_client, hero("Kessa"), hero("Orin"), "AT-ST")
    desk.submit("board", "Kessa")
    desk.submit("board", "Orin")
    assert [desk[name].berth.role for name in ("Kessa", "Orin")] == [Role.PILOT, Role.PASSENGER]
    assert desk["AT-ST"].side is Side.PARTY


@pytest.mark.parametrize(("role", "guarded"), [(Role.PASSENGER, False), (Role.PILOT, True)])
def test_a_stowaway_or_a_contested_cockpit_does_not_turn_a_craft(role, guarded):
    game = Game(hero("Kessa"), "Stormtrooper", "AT-ST")
    if guarded:
        game.board("Stormtrooper", "AT-ST", Role.GUNNER)
    game.board("Kessa", "AT-ST", role)
    assert game["AT-ST"].side is Side.FOE


def test_a_medpac_asks_who_applies_it_only_where_skill_counts_and_offers_the_best(gm, gm_client):
    desk = Desk(gm_client, Evening.of(gm).home)
    assert "Applied by" not in words(desk.get("do/medpac/", ILSA))
    desk.do("view-under", value=RuleSetName.CLASSIC.value)
    assert f"selected>{DACE} · First aid 4D+1" in " ".join(desk.get("do/medpac/", ILSA).text.split()).replace(
        " >", ">"
    )
