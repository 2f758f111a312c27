"""The server carried out an action, and its reply was lost. What is a retry, and what is a new action?"""

import pytest
from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.roster import Add, Recruit, Remove
from combat.services import fights
from tests.browser.test_slow_replies import ilsas_turn
from tests.browser.tracker import Tracker, labels, posting, routable
from tests.combat.campaign_scenario import ILSA, find
from tests.combat.fights import Game, character, hero
from tests.combat.tracker_client import stored


@pytest.fixture(autouse=True)
def failures_are_expected(console):
    console.allow("ERR_FAILED", r"htmx:(sendError|afterRequest)")


def lose_a_reply(page, path, act):
    def lose(route):
        if route.request.method == "GET":
            route.continue_()
        else:
            route.fetch()
            route.abort()

    page.route(f"**/{path}", lose)
    act()
    expect(page.locator("#toast")).to_contain_text("did not answer")
    page.unroute(f"**/{path}", lose)


def shots(encounter):
    return sum(label.endswith("shot") for label in labels(encounter))


def play_to_the_next_round(tracker):
    while tracker.page.locator("#controls").get_attribute("data-round") == "1":
        tracker.keys("n")


def test_the_gms_retry_counts_once_and_another_target_or_round_is_a_new_attack(gm, server, gm_page):
    kessa = hero("Kessa", weapons=["Blaster Rifle"])
    encounter = stored(gm, Game(kessa, hero("Oren", hp=900), hero("Vex", hp=900)).fight)
    other_tab = Tracker(gm_page.context.new_page(), encounter)
    tracker = Tracker(routable(gm_page), encounter)
    tracker.keys("8")
    lose_a_reply(gm_page, "fire/", lambda: tracker.keys("Enter"))
    expect(gm_page.locator("#undo")).to_contain_text("shot")
    lose_a_reply(gm_page, "fire/", lambda: tracker.keys("Enter"))
    assert shots(encounter) == 1

    lose_a_reply(gm_page, "fire/", lambda: tracker.keys("7", "Enter"))
    assert shots(encounter) == 2

    play_to_the_next_round(other_tab)
    expect(gm_page.locator("#title")).to_contain_text("Round 2")
    tracker.keys("7", "Enter")
    assert shots(encounter) == 3


def test_next_is_retried_once_though_the_stream_has_shown_the_new_turn(gm, server, gm_page):
    encounter = stored(gm, Game(hero("Kessa"), hero("Oren"), hero("Vex")).fight)
    tracker = Tracker(routable(gm_page), encounter)
    lose_a_reply(gm_page, "do/next/", lambda: tracker.keys("n"))
    tracker.expect_turn("Oren")
    tracker.keys("n")
    assert labels(encounter) == ["next turn"]


def test_a_phones_retry_counts_once_and_the_next_rounds_attack_is_new(gm, gm_page, phone):
    encounter = ilsas_turn(gm, RuleSetName.HIT_POINTS)
    fights.perform(encounter, Remove((find(encounter, "Stormtrooper").id,)))
    fights.perform(encounter, Add((Recruit(character("Brute", hp=900)),)))
    tracker, player = Tracker(gm_page, encounter), routable(phone())
    player.goto(f"{encounter.campaign.player_path}seat/")
    player.get_by_role("button", name=ILSA).click()
    player.get_by_role("button", name="Attack").click()
    fire = player.locator("dialog [type=submit]")
    lose_a_reply(player, "do/attack/", fire.click)
    tracker.keys("n")
    expect(player.locator("#seat")).not_to_contain_text("Your turn")
    lose_a_reply(player, "do/attack/", fire.click)
    assert (shots(encounter), encounter.pending.count()) == (1, 0)

    player.get_by_role("button", name="Close").click()
    play_to_the_next_round(tracker)
    expect(player.locator("#seat")).to_contain_text("Your turn")
    player.get_by_role("button", name="Attack").click()
    posting(player, fire)
    assert shots(encounter) == 2
