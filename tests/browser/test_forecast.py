from playwright.sync_api import expect

from combat.services import campaigns
from tests.browser.tracker import follow, routable


def ambush(gm):
    return campaigns.of(gm)[0].encounters.get(name="Docking bay ambush").get_absolute_url()


def test_a_forecast_starts_from_the_tracker_and_can_be_stopped(gm, gm_page):
    gm_page.goto(ambush(gm))
    follow(gm_page, gm_page.get_by_role("link", name="Forecast"))
    expect(gm_page.locator(".figures")).to_contain_text("±")
    gm_page.get_by_text("Fights, round limit and seed").click()
    gm_page.get_by_role("textbox", name="Fights").fill("10,000")
    follow(gm_page, gm_page.get_by_role("button", name="Forecast"))
    progress = gm_page.locator("#forecast-progress")
    expect(progress).to_contain_text("of 10,000")

    gm_page.get_by_role("button", name="Stop").click()
    expect(gm_page.get_by_role("button", name="Carry on")).to_be_focused()
    played = gm_page.get_by_role("progressbar").get_attribute("value")
    gm_page.keyboard.press("Enter")
    expect(gm_page.get_by_role("progressbar")).not_to_have_attribute("value", played)
    expect(progress).not_to_contain_text("Stopped")


def test_an_even_fight_is_one_click_in_either_theme_and_fits_a_phone(gm, gm_page, axe):
    gm_page.goto(f"{ambush(gm)}forecast/?fights=20")
    gm_page.get_by_role("button", name="How many make an even fight?").click()
    expect(gm_page.locator("#forecast-progress")).to_contain_text("40 fights, seed 1", timeout=60_000)
    expect(gm_page.locator(".forecast-answer")).to_contain_text("× Stormtrooper")
    axe(gm_page)
    gm_page.get_by_role("button", name="Dark / light").click()
    gm_page.set_viewport_size({"width": 390, "height": 760})
    axe(gm_page)
    assert gm_page.evaluate("document.documentElement.scrollWidth") <= 390


def running_forecast(gm, page, console):
    console.allow("502", r"htmx:(sendError|afterRequest)")
    routable(page).goto(f"{ambush(gm)}forecast/?fights=10000")
    expect(page.locator(".figures")).to_contain_text("±")
    return page.locator("#forecast-status")


def test_a_forecast_carries_on_after_a_spell_offline_and_a_stop_is_not_lost(gm, gm_page, console):
    status, bar = running_forecast(gm, gm_page, console), gm_page.get_by_role("progressbar")
    gm_page.context.set_offline(True)
    gm_page.wait_for_timeout(3000)
    played = bar.get_attribute("value")
    gm_page.context.set_offline(False)
    expect(bar).not_to_have_attribute("value", played)
    expect(status).not_to_contain_text("Trying again")

    gm_page.context.set_offline(True)
    expect(status).to_contain_text("Trying again")
    gm_page.get_by_role("button", name="Stop").click()
    gm_page.get_by_role("heading", name="Tactics").click()
    gm_page.context.set_offline(False)
    expect(gm_page.locator("#forecast-progress")).to_contain_text("Stopped")


def test_a_forecast_outlasts_a_restart_behind_a_proxy_and_says_when_it_is_refused(gm, gm_page, console):
    status = running_forecast(gm, gm_page, console)
    batch = gm_page.locator("#forecast-run").get_attribute("hx-post")
    replies = [{"status": 409, "content_type": "text/plain", "body": "No more."}, {"status": 502}]
    gm_page.route(f"**{batch}", lambda route: route.fulfill(**replies.pop()))
    expect(status).to_have_text("No more.")
    expect(gm_page.get_by_role("progressbar")).to_be_hidden()
