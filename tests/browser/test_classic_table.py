"""Classic fights of the GM's own making: typed dice under a cap, changed Options and a seated player."""

import pytest
from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.order import SetInitiative
from combat.models.seats import PlayerAttacks
from combat.services import encounters, fights, seats
from tests.browser.tracker import Tracker, posting
from tests.combat.campaign_scenario import ILSA, Evening, find, start
from tests.combat.fights import joining


@pytest.fixture
def walker(gm, server):
    """The party, a stormtrooper and an AT-ST. It is Ilsa's turn."""
    encounter = Evening.of(gm).prepared(RuleSetName.CLASSIC)
    fights.perform(encounter, joining("AT-ST"))
    fights.perform(encounter, SetInitiative(find(encounter, ILSA).id, 99))
    start(encounter)
    encounters.show(encounter.campaign, encounter)
    return encounter


def latest(page):
    return page.locator(".log .entry").first


def test_dice_under_a_cap_are_typed_as_faces(walker, gm_page):
    gm = Tracker(gm_page, walker)
    gm.row("AT-ST").locator(".name").click()
    expect(gm_page.get_by_text("A Walker-scale target cannot dodge")).to_be_visible()
    gm_page.fill("#p-hit", "20")
    gm_page.fill("#p-damage", "17")
    gm.keys("Enter")
    expect(gm_page.get_by_text("5D capped at 2 cannot show")).to_be_visible()
    gm_page.fill("#p-damage", "1 2 4 5 6 3")
    gm.keys("Enter")
    expect(latest(gm_page)).to_contain_text("Damage 5D capped at 2: 1 2 4→2 5→2, wild 6→2 3→2 = 11")


def test_a_seated_player_declares_actions_and_rolls_real_dice(walker, gm_page, phone, axe):
    seats.allow_attacks(walker.campaign, PlayerAttacks.AT_ONCE)
    gm, player = Tracker(gm_page, walker), phone(f"{walker.campaign.player_path}seat/")
    player.get_by_role("button", name=ILSA).click()
    player.get_by_role("button", name="Attack").click()
    player.get_by_label("Actions this round").fill("2")
    player.get_by_label("I roll my own dice").check()
    axe(player)
    posting(player, player.get_by_role("dialog").get_by_role("button", name="Attack"))
    expect(player.locator("#seat")).to_contain_text("Roll to hit: 4D+1")
    expect(player.locator("body")).not_to_contain_text("needs")
    player.locator("[name=answer]").fill("1 1 1 2")
    player.get_by_role("button", name="Send").click()
    expect(latest(gm_page)).to_contain_text("Ilsa Marrek misses Stormtrooper")
    expect(gm.row(ILSA)).to_contain_text("2 actions")
    expect(player.locator("#seat")).to_contain_text("Ilsa Marrek misses Stormtrooper")
    for part in ("#log", "#latest"):
        expect(player.locator(part)).not_to_contain_text("Dodge")


def test_a_seated_player_dodges_fully(walker, gm_page, phone):
    gm, player = Tracker(gm_page, walker), phone(f"{walker.campaign.player_path}seat/")
    player.get_by_role("button", name=ILSA).click()
    player.get_by_role("button", name="Dodge", exact=True).click()
    player.get_by_label("I roll my own dice").check()
    posting(player, player.get_by_role("dialog").get_by_role("button", name="Roll"))
    player.locator("[name=answer]").fill("17")
    player.get_by_role("button", name="Send").click()
    expect(gm.row(ILSA)).to_contain_text("Full dodge 17")
    expect(player.locator("#seat")).to_contain_text("makes a full dodge: 17")
