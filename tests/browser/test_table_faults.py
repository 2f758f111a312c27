"""Faults that GMs report in other trackers, where only a browser can show them."""

import pytest
from playwright.sync_api import expect

from tests.browser.tracker import Tracker, routable, row, watching
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored

FAILURES = ("500", "ERR_FAILED", r"htmx:(sendError|afterRequest)")


@pytest.fixture
def encounter(gm, server):
    return stored(gm, Game(hero("Kessa", hp=50), "20 Stormtrooper", hero("Oren", weapons=["grenade"])).fight)


@pytest.fixture
def tracker(gm_page, encounter):
    return Tracker(routable(gm_page), encounter)


@pytest.fixture
def second_tab(gm_page, encounter):
    return Tracker(gm_page.context.new_page(), encounter)


def test_damage_arrives_by_any_path_and_every_screen_shows_it(tracker, second_tab, phone, encounter):
    """The second tab and the phone never have the focus."""
    player = watching(phone, encounter)
    tracker.page.bring_to_front()

    def everyone_sees(hp):
        for page in (tracker.page, second_tab.page, player):
            expect(row(page, "Kessa")).to_contain_text(f"{hp} / 50")

    def shoot_kessa(damage):
        """The troopers have all the number keys."""
        tracker.click("Kessa", tracker.row("Kessa"))
        tracker.keys("d", "20", "Enter", damage, "Enter")

    tracker.keys("n")
    shoot_kessa("5")
    everyone_sees(45)
    expect(second_tab.page.locator("#p-attacker option:checked")).to_have_text("Stormtrooper 1")
    tracker.quick("Kessa", "5")
    everyone_sees(40)
    tracker.open_row("Oren")
    tracker.click("Attack out of turn")
    shoot_kessa("10")
    everyone_sees(30)
    tracker.open_row("Kessa", unfold=True)
    tracker.click("Set points")
    tracker.keys("7", "Enter")
    everyone_sees(7)
    second_tab.keys("u")
    everyone_sees(30)


def test_an_update_arrives_while_the_gm_is_typing_or_has_a_menu_open(tracker, second_tab):
    page = tracker.page
    page.locator("#p-more summary").click()
    page.get_by_label("To hit ±").fill("-3")
    page.get_by_label("Select Stormtrooper 20").check()
    page.get_by_text("More ▾").click()
    quick = page.get_by_label("Stormtrooper 20: damage or heal")
    quick.press_sequentially("2d")
    tracker.settle()
    scrolled = page.locator("#order").evaluate("list => list.scrollTop")

    second_tab.page.get_by_label("Stormtrooper 20: damage or heal").fill("3")
    second_tab.keys("Enter")
    second_tab.open_row("Oren")
    second_tab.click("Remove")
    expect(tracker.row("Oren")).to_have_count(0)
    tracker.settle()

    expect(tracker.row("Stormtrooper 20")).to_contain_text("13 / 16")
    expect(quick).to_be_focused()
    expect(quick).to_have_value("2d")
    expect(page.get_by_label("To hit ±")).to_have_value("-3")
    expect(page.get_by_label("To hit ±")).to_be_visible()
    expect(page.get_by_label("Select Stormtrooper 20")).to_be_checked()
    expect(page.get_by_role("button", name="Roll dice")).to_be_visible()
    assert page.locator("#order").evaluate("list => list.scrollTop") == pytest.approx(scrolled, abs=60)
    assert scrolled > 100


def test_a_number_is_junk_in_a_rows_field(tracker):
    for label in ("Kessa: damage or heal", "Kessa: initiative"):
        field = tracker.page.get_by_label(label)
        field.fill("7.5")
        tracker.keys("Enter")
        expect(tracker.page.locator("#field-error")).to_contain_text("whole number")
        expect(field).to_be_focused()
        expect(field).to_have_value("7.5")
        tracker.keys("Escape")
    expect(tracker.page.locator("#undo")).to_be_disabled()


def test_a_button_is_double_clicked(tracker, encounter):
    for button in ("#fire", "#next"):
        tracker.page.dblclick(button)
        tracker.settle()
    assert encounter.log.count() == 2


def test_the_network_drops_or_the_server_restarts_and_undo_survives(tracker, phone, encounter, server):
    player = watching(phone, encounter)
    player.context.set_offline(True)
    expect(player.locator("#link-status")).to_contain_text("Offline")
    tracker.quick("Kessa", "5")
    player.context.set_offline(False)
    expect(row(player, "Kessa")).to_contain_text("45 / 50")

    server.stop()
    for page in (tracker.page, player):
        expect(page.locator("#link-status")).to_contain_text("Offline")
    server.start()
    expect(tracker.page.locator("#link-status")).to_be_hidden()
    tracker.keys("u")
    expect(row(player, "Kessa")).to_contain_text("50 / 50")


def test_a_failed_request_is_always_visible(tracker, console):
    console.allow(*FAILURES)
    page, toast = tracker.page, tracker.page.locator("#toast")
    page.route("**/fire/", lambda route: route.fulfill(status=500, content_type="text/html", body="<p>Oops"))
    page.route(
        "**/do/*/", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    tracker.keys("Enter")
    expect(toast).to_contain_text("error 500")
    tracker.quick("Kessa", "5")
    expect(toast).to_contain_text("did not answer")
    expect(page.get_by_label("Kessa: damage or heal")).to_have_value("5")
    tracker.keys("a", "thug", "Enter")
    expect(tracker.dialog.locator("#toast")).to_contain_text("did not answer")
    expect(page.locator("#search")).to_have_value("thug")


def test_an_action_whose_answer_was_lost_counts_once_when_it_is_tried_again(tracker, encounter, console):
    console.allow(*FAILURES)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    tracker.page.route("**/do/quick/", lose_the_answer, times=1)
    tracker.quick("Kessa", "5")
    expect(tracker.page.locator("#toast")).to_be_visible()
    tracker.quick("Kessa", "5")
    assert encounter.log.count() == 1
    tracker.quick("Kessa", "5")
    expect(tracker.row("Kessa")).to_contain_text("40 / 50")
