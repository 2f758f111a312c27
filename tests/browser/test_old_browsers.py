"""Chromium, with a feature taken away as an older browser lacks it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_question import asked_for_damage
from tests.browser.tracker import labels

DROPS_THE_BUTTON = "window.FormData = class extends FormData { constructor(form) { super(form); } };"
NO_SUBMITTER = "delete SubmitEvent.prototype.submitter;"
LACKS_IN_CSS = "const real = CSS.supports; CSS.supports = (test) => !test.includes('%s') && real(test);"


@pytest.mark.parametrize("lack", [DROPS_THE_BUTTON, LACKS_IN_CSS % ":has", LACKS_IN_CSS % "subgrid"])
def test_an_older_browser_is_told_so(page, lack):
    page.goto("/tools/")
    expect(page.locator("#old-browser")).to_have_count(0)
    page.add_init_script(lack)
    page.reload()
    expect(page.locator("#old-browser")).to_contain_text("Safari 16.4")


def test_cancel_never_applies_the_damage(gm, server, gm_page):
    gm_page.add_init_script(DROPS_THE_BUTTON + NO_SUBMITTER)
    tracker, encounter = asked_for_damage(gm, gm_page)
    tracker.click("Cancel")
    expect(gm_page.locator("#question")).to_have_count(0)
    assert labels(encounter) == []
    expect(gm_page.locator("#old-browser")).to_be_in_viewport()
