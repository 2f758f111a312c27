"""A sheet's rows of skills, powers and items in Chromium."""

from playwright.sync_api import expect

from catalog import lookup
from catalog.models import Character
from combat.services import history
from tests.browser.tracker import Tracker
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored


def add_row(page, button, *texts):
    page.get_by_role("button", name=button).click()
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Tab")


def fill_rows(page, axe):
    """The skill's dice are wrong at first."""
    page.get_by_role("button", name="Remove skill 1", exact=True).click()
    add_row(page, "Add a power", "life sense")
    add_row(page, "Add an item", "Medpac", "2")
    add_row(page, "Add a skill", "sense", "two")
    page.get_by_label("Credits").press("Enter")
    expect(page.get_by_text("For “sense”")).to_be_visible()
    axe(page)
    wrong = page.locator("[aria-invalid=true][name$=figure]")
    wrong.fill("2D")
    wrong.press("Enter")


def check(sheet):
    assert (str(sheet.skills["sense"]), sheet.items) == ("2D", {"Medpac": 2})
    assert sheet.powers == (lookup.named("power", "Life Sense"),)


def test_in_the_admin(gm_page, axe):
    gm_page.goto(f"/admin/catalog/character/{Character.objects.get(name='Stormtrooper').pk}/change/")
    fill_rows(gm_page, axe)
    expect(gm_page.get_by_text("was changed successfully")).to_be_visible()
    check(lookup.named("character", "Stormtrooper"))
    assert "blaster" not in lookup.named("character", "Stormtrooper").skills


def test_in_the_tracker(gm, gm_page, axe):
    encounter = stored(gm, Game(hero("Kessa", search="4D", sneak="3D"), "Stormtrooper").fight)
    Tracker(gm_page, encounter)
    gm_page.keyboard.press("/")
    expect(gm_page.locator("#dialog")).to_be_visible()
    gm_page.keyboard.type("edit sheet kessa")
    gm_page.locator("#found button", has_text="Edit sheet").first.click()
    fill_rows(gm_page, axe)
    expect(gm_page.locator("#dialog")).to_be_hidden()
    check(next(who.sheet for who in history.current(encounter).combatants if who.name == "Kessa"))
