"""The dialogs for a Force power in Chromium."""

import pytest
from playwright.sync_api import expect

from combat.services import encounters
from tests.browser.tracker import Tracker, follow
from tests.combat.campaign_scenario import Evening, find, keep

SEFA = "Sefa Anwe"


@pytest.fixture
def duel(gm, server):
    duel = Evening.of(gm).sample("Duel in the foundry (the Force)")
    encounters.show(duel.campaign, duel)
    return duel


@pytest.fixture
def player(duel, phone):
    keep(duel, find(duel, SEFA))
    player = phone(f"{duel.campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name=SEFA))
    player.wait_for_selector("#link-status[data-status=live]", state="attached")
    return player


def test_one_tap_sends_a_power_straight_after_typing(player):
    player.get_by_role("button", name="Concentration").click()
    player.get_by_label("CP on each roll").press_sequentially("1")
    expect(player.locator("#power-odds")).to_contain_text("and 1 CP")
    player.get_by_role("button", name="Use it").tap()
    expect(player.locator("#seat-asks")).to_contain_text("Waiting for the GM")
    expect(player.locator("#dialog")).to_be_hidden()


def test_real_dice_are_one_tab_away_and_in_view_on_a_low_screen(duel, gm_page):
    gm_page.set_viewport_size({"width": 1366, "height": 640})
    tracker = Tracker(gm_page, duel)
    tracker.keys("p")
    expect(tracker.dialog.get_by_text("One total for each skill")).to_be_in_viewport(ratio=1)
    gm_page.keyboard.press("Tab")
    tracker.keys("20, 20", "Enter")
    expect(tracker.row(SEFA)).to_contain_text("Lightsabre Combat · kept up")


def test_a_phones_odds_follow_the_last_keystroke_and_a_closed_dialog_stays_so(player):
    player.get_by_role("button", name="Concentration").click()
    player.get_by_label("CP on each roll").press_sequentially("02")
    expect(player.locator("#power-odds")).to_contain_text("and 2 CP")
    player.get_by_role("button", name="Close").tap()
    player.locator("#do-dodge").tap()
    expect(player.locator("#dialog-title")).to_contain_text("Dodge")


def test_a_long_dialog_keeps_its_button_in_view_on_a_phone(player):
    player.get_by_role("button", name="Telekinesis").click()
    expect(player.get_by_role("button", name="Use it")).to_be_in_viewport(ratio=1)
