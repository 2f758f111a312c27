"""A question about real dice has the keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.tracker import Tracker
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored


def asked_for_damage(gm, page):
    """Kessa has hit the first stormtrooper, and the panel asks for the damage."""
    encounter = stored(gm, Game(hero("Kessa"), "3 Stormtrooper").fight)
    tracker = Tracker(page, encounter)
    tracker.keys("1", "d", "20", "Enter")
    expect(page.locator("#answer")).to_be_focused()
    return tracker, encounter


@pytest.fixture
def tracker(gm, server, gm_page):
    return asked_for_damage(gm, gm_page)[0]


def test_the_answer_has_the_focus_after_a_reload_and_after_next(tracker):
    page, answer = tracker.page, tracker.page.locator("#answer")
    page.reload()
    expect(answer).to_be_focused()
    tracker.click("Next turn")
    expect(answer).to_be_focused()
    tracker.quick("Stormtrooper 3", "1")
    expect(answer).to_be_focused()


def test_digits_go_to_the_answer_wherever_the_focus_was(tracker):
    page = tracker.page
    target = page.locator("#p-target").input_value()
    page.locator("#log-heading").click()
    tracker.keys("10")
    expect(page.locator("#answer")).to_have_value("10")
    expect(page.locator("#p-target")).to_have_value(target)


def test_a_question_does_not_take_the_focus_from_someone_who_is_typing(tracker):
    page = tracker.page
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    tracker.keys("Escape")
    expect(other_tab.locator("#question")).to_have_count(0)
    field = other_tab.get_by_label("Kessa: damage or heal")
    field.press_sequentially("1")
    tracker.keys("d", "20", "Enter")
    expect(other_tab.locator("#question")).to_be_visible()
    expect(field).to_be_focused()
