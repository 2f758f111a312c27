"""Seats, links and damaged fights are put right from the page, and open pages follow."""

import pytest
from playwright.sync_api import expect

from combat.services import campaigns
from tests.browser.tracker import Tracker, follow, row, watching
from tests.combat.campaign_scenario import DACE, ILSA, Evening, harm
from tests.combat.views.test_damage import break_step


@pytest.fixture
def ambush(gm, server):
    return Evening.of(gm).sample()


def tapping(phone, ambush, name):
    player = phone(f"{ambush.campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name=name))
    return player


def expect_seated(player, name):
    expect(player.locator("#seat h2")).to_contain_text(name)
    expect(player.locator("#link-status")).to_have_attribute("data-status", "live")


def test_a_double_tap_with_slow_replies_ends_seated(ambush, phone):
    player = phone(f"{ambush.campaign.player_path}seat/")
    network = player.context.new_cdp_session(player)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    player.get_by_role("button", name=ILSA).evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 150); }"
    )
    expect_seated(player, ILSA)


def test_phones_without_their_cookies_get_their_seats_back_with_one_key(ambush, gm_page, phone, axe):
    old, _ = (tapping(phone, ambush, name) for name in (ILSA, DACE))
    expect_seated(old, ILSA)
    tracker = Tracker(gm_page, ambush)
    new = {name: tapping(phone, ambush, name) for name in (ILSA, DACE)}
    expect(new[ILSA].get_by_role("status")).to_contain_text("Your GM has been asked")
    expect(gm_page.locator("#requests")).to_contain_text(f"{DACE}, {ILSA}")
    axe(new[ILSA])
    axe(gm_page, "#requests")
    tracker.keys("y")
    for name, player in new.items():
        expect_seated(player, name)
    expect(old.get_by_text("moved to another phone")).to_be_visible()


def test_the_share_dialog_and_the_campaigns_page_follow_the_seats(ambush, gm_page, phone):
    other_tab = Tracker(gm_page.context.new_page(), ambush.campaign).page
    tracker = Tracker(gm_page, ambush)
    tracker.click("Share with players")
    choosing, player = phone(f"{ambush.campaign.player_path}seat/"), tapping(phone, ambush, ILSA)
    expect_seated(player, ILSA)
    for page in (gm_page, other_tab):
        expect(page.get_by_role("button", name=f"Release {ILSA}")).to_be_visible()
    follow(choosing, choosing.get_by_role("button", name=f"{ILSA} (taken"))
    expect(tracker.dialog.get_by_role("button", name="Move the seat")).to_be_visible()
    other_tab.get_by_role("button", name="Decline").click()
    expect(choosing.get_by_role("status")).to_contain_text("has not moved that seat")
    follow(other_tab, other_tab.get_by_role("button", name=f"Release {ILSA}"))
    expect(player.get_by_text("Your seat has been released")).to_be_visible()
    expect(tracker.dialog).to_contain_text("none yet")
    expect(choosing.get_by_role("button", name=ILSA, exact=True)).to_be_visible()


def test_pages_outlast_a_campaign_being_deleted_and_restored(gm, ambush, gm_page, phone):
    campaigns.create(gm, "Other")
    pages = [watching(phone, ambush), tapping(phone, ambush, ILSA)]
    gm_page.goto("/campaigns/")
    follow(gm_page, gm_page.get_by_role("button", name="Delete").first)
    for page in pages:
        expect(page.locator("#turn")).to_contain_text("has deleted this campaign")
    follow(gm_page, gm_page.get_by_role("button", name="Restore"))
    expect_seated(pages[1], ILSA)
    pages[1].get_by_role("radiogroup").get_by_text("Order").click()
    for page in pages:
        expect(row(page, DACE)).to_be_visible()


def test_a_seated_phone_returns_by_itself_with_the_old_link(ambush, gm_page, phone, console):
    console.allow("404")
    player, tracker = tapping(phone, ambush, ILSA), Tracker(gm_page, ambush)
    expect_seated(player, ILSA)
    tracker.click("Share with players")
    tracker.click("Replace the link")
    expect(player.get_by_role("heading", name="Link replaced")).to_be_visible()
    tracker.click("Bring back the old link")
    expect(gm_page.locator("#player-link")).to_contain_text(ambush.campaign.token)
    expect_seated(player, ILSA)


def test_a_damaged_fight_is_put_right_from_its_page(ambush, gm_page, phone, axe):
    harm(ambush, "Stormtrooper 1", 3)
    break_step(ambush)
    player = watching(phone, ambush)
    expect(player.locator("#turn")).to_contain_text("Your GM can put it right")
    gm_page.goto(ambush.get_absolute_url())
    axe(gm_page)
    follow(gm_page, gm_page.get_by_role("button", name="Go back to the last sound step"))
    for page in (gm_page, player):
        expect(row(page, "Stormtrooper 1")).to_be_visible()
