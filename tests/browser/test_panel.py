"""The attack panel in a low window, and rolls that it refuses."""

from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.rules.combatant import Side
from tests.browser.tracker import Tracker
from tests.combat.fights import Game, hero, joining
from tests.combat.tracker_client import stored

OUT_OF_SIGHT = "part => part.scrollHeight - part.clientHeight"


def expect_selected(field, text):
    expect(field).to_be_focused()
    assert field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd)") == text


def test_nothing_hides_under_fire_in_a_low_window(gm, server, gm_page):
    gm_page.set_viewport_size({"width": 1366, "height": 640})
    for entries in (
        (joining("4 Stormtrooper", as_squad=True), hero("Kessa"), hero("Oren")),
        (hero("Kessa", weapons=["grenade"]), "9 Stormtrooper"),
        (joining("Rebel combat snowspeeder", side=Side.PARTY), "AT-ST"),
    ):
        Tracker(gm_page, stored(gm, Game(*entries, rule_set=RuleSetName.CLASSIC).fight))
        for part in ("#panel", "#panel .card-body"):
            assert gm_page.locator(part).evaluate(OUT_OF_SIGHT) == 0
        expect(gm_page.locator("#fire")).to_be_in_viewport(ratio=1)
    gm_page.locator("#p-more summary").click()
    expect(gm_page.locator("#p-ask_dice")).to_be_in_viewport(ratio=1)


def test_a_refused_roll_is_selected_for_retyping(gm, server, gm_page, axe):
    game = Game(
        hero("Kessa", weapons=["Blaster Pistol"], blaster="4D"), "Stormtrooper", rule_set=RuleSetName.CLASSIC
    )
    tracker = Tracker(gm_page, stored(gm, game.fight))
    tracker.keys("d", "2", "Enter")
    expect_selected(gm_page.locator("#p-hit"), "2")
    tracker.keys("40", "Enter")
    expect(gm_page.locator("#answer")).to_be_focused()
    tracker.keys("1", "Enter")
    expect(gm_page.locator("#answer.is-invalid")).to_be_visible()
    expect_selected(gm_page.locator("#answer"), "1")
    tracker.keys("30", "Enter")
    expect(gm_page.locator("#log .dice .wild").first).to_be_visible()
    axe(gm_page)
    tracker.open_row("Kessa")
    tracker.click("Dodge or parry", tracker.dialog)
    tracker.dialog.get_by_label("Own dice").fill("1")
    tracker.keys("Enter")
    expect_selected(tracker.dialog.locator(".is-invalid"), "1")
