"""Choosing a picture in a real browser."""

from playwright.sync_api import expect

from catalog.pictures import encoding
from tests.browser.tracker import Tracker
from tests.combat.campaign_scenario import ILSA, Evening
from tests.pictures import plain


def choose(page, content):
    page.get_by_label("New picture").set_input_files(
        {"name": "face.png", "mimeType": "image/png", "buffer": content}
    )


def test_a_member_is_given_a_portrait_after_two_refusals(gm_page, gm, axe, tmp_path):
    page, too_large = gm_page, tmp_path / "poster.png"
    too_large.write_bytes(bytes(encoding.MOST_BYTES + 1))
    Tracker(page, Evening.of(gm).campaign)
    button = page.get_by_role("button", name=f"Change the portrait of {ILSA}")
    expect(button).to_have_text("IM")
    button.click()
    page.get_by_label("New picture").set_input_files(too_large)
    expect(page.locator("dialog").get_by_role("alert")).to_have_text(encoding.TOO_LARGE)
    choose(page, b"<svg/>")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("SVG")
    axe(page)
    choose(page, plain())
    page.keyboard.press("Enter")
    expect(button.locator("img")).to_have_js_property("naturalWidth", 40)
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("u")
    expect(button).to_have_text("IM")
