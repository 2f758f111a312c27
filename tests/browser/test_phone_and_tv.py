"""A seated phone's tabs and taps, and the TV's layout."""

import pytest
from playwright.sync_api import expect

from combat.encounter.commands.attacks import Fire
from combat.services import fights
from tests.browser.tracker import Tracker, follow
from tests.combat.campaign_scenario import ILSA, Evening
from tests.combat.fights import Game, character, hero, joining
from tests.combat.tracker_client import stored

LONG = "Grand Admiral Mitth'raw'nuruodo of the Seventh Imperial Army"
# The cards whose parts run into each other or out of the card.
COLLISIONS = """() => [...document.querySelectorAll("#coming > li, #order > li")].filter((card) => {
  const edge = card.getBoundingClientRect();
  const parts = [...card.querySelectorAll(".portrait, .who > :is(b, .name, small), .word, .gauges")]
    .map((part) => part.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return parts.some((a, at) => parts.slice(at + 1).some((b) => meet(a, b))
    || a.right > edge.right || a.top < edge.top || a.bottom > edge.bottom);
}).map((card) => card.innerText)"""


def test_a_tap_rolls_and_updates_leave_the_tab_scroll_focus_and_form_alone(gm, gm_page, phone, axe):
    ambush = Evening.of(gm).sample()
    tracker, player = Tracker(gm_page, ambush), phone(f"{ambush.campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name=ILSA))
    player.get_by_role("button", name="Blaster 5D+1").tap()
    expect(player.locator("#latest .dice .wild").first).to_be_in_viewport()
    expect(gm_page.locator(".log").first).to_contain_text("Ilsa Marrek rolls blaster")

    player.get_by_label("Real dice").check()
    player.get_by_role("button", name="Stamina").tap()
    answer = player.get_by_label("Your roll for stamina")
    expect(answer).to_be_in_viewport()
    answer.fill("12")
    scrolled = player.evaluate("scrollY")
    tracker.quick(ILSA, "1!")
    expect(player.locator("#seat .gauges")).to_contain_text("38 / 39")
    expect(answer).to_be_focused()
    assert (answer.input_value(), player.evaluate("scrollY")) == ("12", scrolled)
    answer.press("Enter")
    expect(player.locator("#latest")).to_contain_text("rolls stamina: 12")

    player.get_by_role("radio", name="Order").check()
    player.get_by_role("button", name="Medpac").tap()
    player.get_by_label("On whom").select_option(label="Tarruk · Unhurt")
    tracker.quick(ILSA, "1!")
    expect(player.locator("#order")).to_contain_text("37 / 39")
    expect(player.get_by_label("On whom").locator(":checked")).to_have_text("Tarruk · Unhurt")
    player.get_by_role("button", name="Close").tap()
    expect(player.locator("#order")).to_be_visible()
    expect(player.locator("#seat-sheet")).to_be_hidden()

    for theme in ("dark", "light"):
        player.evaluate("theme => document.documentElement.dataset.bsTheme = theme", theme)
        for tab in ("Sheet", "Log", "Order"):
            player.get_by_role("radio", name=tab).check()
            axe(player)
    player.get_by_role("button", name="End turn").dblclick()
    tracker.expect_turn("Stormtrooper 1")
    expect(player.get_by_role("button", name="End turn")).to_be_hidden()


@pytest.mark.parametrize("count", [3, 12, 40])
def test_the_tv_shows_everyone_who_is_next_and_the_last_roll_without_overlap(gm, page, axe, count):
    armed = hero(LONG, weapons=["Blaster Rifle"], armour=["Protective Vest"])
    game = Game(armed, character("W" * 60), joining(character("Deck officer " * 4 + "junior"), count - 2))
    for name in (LONG, "W" * 60):
        game.give(name, "Prone")
    encounter = stored(gm, game.fight)
    fights.perform(encounter, Fire(game.attack(LONG, game.order[-1])))
    page.goto(encounter.campaign.player_path)
    expect(page.locator("#coming > li").nth(1)).to_contain_text("Next")
    for theme, width, height in (("dark", 1366, 768), ("light", 1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("theme => document.documentElement.dataset.bsTheme = theme", theme)
        for part in ("#coming > li", "#order > li", "#last-roll :is(.dice, .verdict)"):
            expect(page.locator(part).last).to_be_in_viewport(ratio=0.95)
        assert page.evaluate(COLLISIONS) == []
        axe(page)


def test_spend_stays_under_the_finger_and_every_tab_says_that_you_are_down(gm, gm_page, phone, axe):
    ambush = Evening.of(gm).sample()
    tracker, player = Tracker(gm_page, ambush), phone(f"{ambush.campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name=ILSA))
    player.get_by_role("radio", name="Order").check()
    tracker.quick(ILSA, "38!")
    tracker.keys("n", tracker.key(ILSA))
    gm_page.locator("#p-hit").fill("20")
    gm_page.locator("#p-damage").fill("21")
    tracker.keys("Enter")
    spend = player.get_by_role("button", name="Spend 1")
    at_first = spend.bounding_box()
    spend.tap()
    expect(spend).to_contain_text("4 left")
    assert spend.bounding_box() == at_first
    tracker.click("Take it")
    expect(player.locator("#seat-dock").get_by_text("You are down")).to_be_in_viewport()
    axe(player)


def test_the_tv_does_not_draw_a_check_with_no_difficulty_as_a_failure(gm, gm_page, page):
    ambush = Evening.of(gm).sample()
    Tracker(gm_page, ambush).keys("k", "blaster", "Enter")
    page.goto(ambush.campaign.player_path)
    expect(page.locator("#last-roll .verdict")).to_contain_text("Meets")
    expect(page.locator("#last-roll .verdict")).not_to_contain_class("bad")
    expect(page.locator("#last-roll .rolls")).not_to_contain_text("meets")
