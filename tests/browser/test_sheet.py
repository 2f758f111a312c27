"""The sheet, checks and `/` in Chromium."""

import pytest
from playwright.sync_api import expect

from combat.services import history
from tests.browser.tracker import Slow, Tracker, labels, routable
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored


@pytest.fixture
def encounter(gm):
    return stored(gm, Game(hero("Kessa", search="4D"), hero("Bren"), "2 Stormtrooper").fight)


def log(encounter):
    return [str(event) for event in history.every_event(encounter)]


def test_a_check_is_one_click_with_its_chances_in_view(encounter, gm_page):
    tracker, sheet = Tracker(gm_page, encounter), gm_page.locator("#sheet")
    sheet.get_by_role("button", name="Search").hover()
    expect(sheet).to_contain_text("Kessa: search 4D")
    expect(sheet.locator("label", has_text="Moderate")).to_contain_text("48%")
    tracker.click("Search", sheet)
    assert log(encounter)[-1].startswith("Kessa rolls search: ")
    sheet.get_by_label("Moderate").check()
    tracker.click("Strength", sheet)
    assert " against 15: " in log(encounter)[-1]


def test_the_sheet_is_whoever_was_clicked_until_the_next_turn_and_on_this_screen_alone(encounter, gm_page):
    tracker, heading = Tracker(gm_page, encounter), gm_page.locator("#sheet h2")
    other_tab = Tracker(gm_page.context.new_page(), encounter)
    tracker.row("Stormtrooper 2").locator(".name").click()
    expect(heading).to_have_text("Stormtrooper 2")
    gm_page.get_by_label("Secret").check()
    other_tab.quick("Bren", "1")
    expect(gm_page.locator("#log")).to_contain_text("Bren")
    tracker.settle()
    expect(heading).to_have_text("Stormtrooper 2")
    expect(gm_page.get_by_label("Secret")).to_be_checked()
    expect(other_tab.page.locator("#sheet h2")).to_have_text("Kessa")
    other_tab.keys("n")
    expect(heading).to_have_text("Bren")
    expect(gm_page.get_by_label("Secret")).not_to_be_checked()


def test_keys_typed_ahead_of_the_server_roll_for_whoever_acts_by_then(encounter, gm_page):
    tracker = Tracker(routable(gm_page), encounter)
    slow = Slow(gm_page)
    tracker.type(
        "k", "sea", "Enter", "n", "k", "dod", "Enter", "/", "everyone perc", "Enter", "/", "pron", "Enter"
    )
    slow.release()
    expect(tracker.row("Bren")).to_contain_text("Prone")
    rolled = [line.split(":")[0] for line in log(encounter) if " rolls " in line]
    assert rolled == [
        "Kessa rolls search",
        "Bren rolls dodge",
        "Kessa rolls perception",
        "Bren rolls perception",
    ]


def test_letters_that_are_refused_stay_selected_for_retyping(encounter, gm_page):
    tracker = Tracker(gm_page, encounter)
    tracker.keys("k", "xyz", "Enter")
    expect(gm_page.get_by_text("is not on the sheet")).to_be_visible()
    tracker.keys("sea", "Enter")
    assert labels(encounter)[-1] == "the search check"


def test_an_opposed_check_opens_on_the_skill_in_view_with_its_chance(encounter, gm_page):
    tracker = Tracker(gm_page, encounter)
    tracker.keys("k", "sne")
    tracker.click("Opposed…")
    expect(tracker.dialog).to_contain_text("Kessa: sneak 2D, against Stormtrooper 1: search 2D")
    tracker.dialog.get_by_label("Dice ±").fill("+3D")
    expect(tracker.dialog).to_contain_text("Kessa: sneak 5D")
    tracker.keys("Enter")
    assert labels(encounter)[-1] == "sneak against search"
