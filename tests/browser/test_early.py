"""What is done to a page that is drawn, but whose scripts are still on their way."""

import pytest
from playwright.sync_api import expect

from combat.services import history
from tests.browser.tracker import labels, row
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored


class Loading:
    """Opens a page and keeps back htmx, which all its modules wait for, until `finish`."""

    def __init__(self, page, path):
        self.page, self.held = page, []
        page.route("**/htmx-2.min.js", lambda route: self.held.append(route))
        page.goto(path, wait_until="commit")
        page.wait_for_function("() => document.readyState === 'interactive'")
        while not self.held:
            page.wait_for_timeout(10)

    def finish(self):
        assert not self.page.evaluate("'htmx' in window")
        [request] = self.held
        self.page.route("**/htmx-2.min.js", lambda route: route.continue_())
        request.continue_()
        self.page.wait_for_load_state()


@pytest.fixture
def encounter(gm, server):
    return stored(gm, Game(hero("Kessa", weapons=["Blaster Rifle"]), "3 Stormtrooper").fight)


@pytest.fixture
def loading(gm_page, encounter):
    return Loading(gm_page, encounter.get_absolute_url())


def test_a_click_opens_its_dialog(gm_page, loading):
    gm_page.locator("#share").click()
    loading.finish()
    expect(gm_page.locator("#player-link")).to_be_visible()


def test_keys_are_played_in_order(gm_page, loading, encounter):
    for key in ("2", "Enter", "n"):
        gm_page.keyboard.press(key)
    loading.finish()
    expect(gm_page.locator("#order .acting .name")).to_contain_text("Stormtrooper 1")
    assert labels(encounter) == ["Kessa's shot", "next turn"]
    assert "Stormtrooper 2" in str(history.every_event(encounter)[0])


def test_a_form_waits_for_its_script_and_a_double_click_counts_once(gm_page, loading, encounter):
    row(gm_page, "Stormtrooper 3").locator(".name").click()
    gm_page.locator("#fire").dblclick()
    gm_page.locator("#next").dblclick()
    loading.finish()
    expect(gm_page.locator("#order .acting .name")).to_contain_text("Stormtrooper 1")
    gm_page.wait_for_selector("#wire:not([data-busy])", state="attached")
    assert labels(encounter) == ["Kessa's shot", "next turn"]
    assert "Stormtrooper 3" in str(history.every_event(encounter)[0])


def test_what_is_typed_in_a_field_is_sent(gm_page, loading):
    row(gm_page, "Stormtrooper 2").locator(".quick").fill("20")
    gm_page.keyboard.press("Enter")
    loading.finish()
    expect(row(gm_page, "Stormtrooper 2")).to_contain_text("14 / 18")


def test_what_already_works_is_not_done_twice(gm_page, loading):
    row(gm_page, "Stormtrooper 2").locator(".pick").click()
    gm_page.get_by_text("More ▾").click()
    gm_page.get_by_role("button", name="Dark / light").click()
    loading.finish()
    expect(gm_page.locator("#selected-count")).to_have_text("1 selected")
    expect(gm_page.locator("html")).to_have_attribute("data-bs-theme", "light")


def test_a_search_finds(gm_page):
    loading = Loading(gm_page, "/catalog/")
    gm_page.get_by_role("searchbox").fill("tie fighters")
    loading.finish()
    expect(gm_page.locator("#results tbody tr")).to_have_count(1)


def test_a_plain_form_is_sent_once(gm_page, gm):
    loading = Loading(gm_page, "/")
    gm_page.get_by_label("Name").fill("Cantina brawl")
    gm_page.keyboard.press("Enter")
    gm_page.keyboard.press("Enter")
    loading.finish()
    expect(gm_page.locator("#title")).to_contain_text("Cantina brawl")
    assert gm.campaigns.filter(encounters__name="Cantina brawl").count() == 1
