"""The dialogs for a station's job in Chromium."""

from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from tests.browser.tracker import Tracker, follow, posting
from tests.combat.campaign_scenario import keep
from tests.combat.views.test_stations import crewed


def test_what_was_chosen_stays_while_the_odds_follow_the_actions(gm, gm_client, gm_page, phone):
    desk = crewed(gm, gm_client, rule_set=RuleSetName.CLASSIC)
    keep(desk.encounter, desk["Vell"])
    desk.next()
    tracker, player = Tracker(gm_page, desk.encounter), phone(f"{desk.encounter.campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name="Vell"))
    player.locator("#do-job").click()
    player.get_by_label("Guard the rear").check()
    player.get_by_label("I roll my own dice").check()
    player.get_by_label("Actions this round").fill("2")
    expect(player.get_by_label("Guard the rear: 4D")).to_be_checked()
    expect(player.get_by_label("I roll my own dice")).to_be_checked()
    posting(player, player.get_by_role("button", name="Do it"))
    expect(gm_page.locator("#requests")).to_contain_text("Guard the rear")

    tracker.click("Another job")
    tracker.dialog.get_by_label("Guard the right").check()
    tracker.dialog.get_by_label("Actions this round").fill("3")
    expect(tracker.dialog.get_by_label("Guard the right: 3D")).to_be_checked()
    tracker.keys("Enter")
    expect(gm_page.locator("#log")).to_contain_text("guard the right")
