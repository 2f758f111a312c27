"""Character Points after the roll, by keys."""

import re

from playwright.sync_api import expect

from tests.browser.tracker import Tracker, labels
from tests.combat.fights import Game
from tests.combat.tracker_client import stored
from tests.combat.views.test_rescue import FOE, kessa


def test_keys_typed_ahead_never_answer_for_a_hero_and_plus_adds_a_point(gm, server, gm_page, axe):
    encounter = stored(gm, Game(FOE, kessa()).fight)
    tracker, question = Tracker(gm_page, encounter), gm_page.locator("#question")
    gm_page.locator("#p-weapon").select_option("weapon:Blaster Pistol")
    gm_page.locator("#p-shots").fill("1")
    gm_page.locator("#p-hit").fill("20")
    gm_page.locator("#p-damage").fill("10")
    tracker.keys("Enter", "n", "Enter")
    expect(question).to_contain_text("Kessa would be down")
    gm_page.reload()
    tracker.keys("n")
    expect(gm_page.get_by_text("A hero's answer comes first")).to_be_visible()
    axe(gm_page, "#question")
    assert labels(encounter) == []
    tracker.keys("Enter")
    expect(gm_page.locator("#add-point")).to_contain_text("Kessa's harm")
    axe(gm_page, "#point-offers")
    tracker.keys("+")
    expect(gm_page.locator("#log")).to_contain_text(
        re.compile("spends 1 Character Point: (badly )?hurt, not down")
    )
    assert labels(encounter) == ["Vex's shot", "Kessa's Character Point"]
