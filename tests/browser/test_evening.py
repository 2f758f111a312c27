"""A GM and two phones play two fights in a row."""

from playwright.sync_api import expect

from tests.browser.tracker import Tracker, posting, row
from tests.combat.campaign_scenario import ILSA, TARRUK


def sit(phone, link, name):
    page = phone(link)
    page.get_by_text("Play my character").click()
    page.get_by_role("button", name=name).click()
    expect(page.locator("#link-status")).to_have_text("● Live")
    return page


def roll(page, asked, number):
    page.get_by_label(asked).fill(number)
    posting(page, page.get_by_role("button", name="Send"))


def test_wounds_and_seats_carry_from_one_fight_to_the_next(gm_page, phone, axe):
    gm_page.goto("/")
    gm_page.get_by_role("link", name="Docking bay ambush").click()
    tracker = Tracker(gm_page)
    tracker.click("Share with players")
    link = gm_page.locator("#player-link").get_attribute("href")
    gm_page.keyboard.press("Escape")
    ilsa, tarruk = sit(phone, link, ILSA), sit(phone, link, TARRUK)

    expect(ilsa.locator("#seat h2")).to_have_text("Your turn, Ilsa Marrek")
    ilsa.get_by_role("button", name="Attack").click()
    ilsa.get_by_label("I roll my own dice").check()
    axe(ilsa)
    posting(ilsa, ilsa.locator("dialog").get_by_role("button", name="Attack"))
    expect(gm_page.locator("#requests")).to_contain_text("Ilsa Marrek attacks Stormtrooper 1")
    tracker.keys("y")
    roll(ilsa, "Roll to hit", "19")
    roll(ilsa, "Roll damage", "20")
    expect(row(gm_page, "Stormtrooper 1")).to_contain_text("14 / 18")
    expect(row(tarruk, "Stormtrooper 1").locator(".word")).to_have_text("Hurt")

    for name, damage in ((ILSA, "10"), (TARRUK, "25")):
        tracker.quick(name, damage)
    expect(tarruk.locator("#seat")).to_contain_text("35 / 60")
    gm_page.get_by_text("More ▾").click()
    gm_page.get_by_role("button", name="Finish the fight").click()
    expect(ilsa.locator("#turn")).to_contain_text("The fight is over")

    gm_page.goto("/")
    gm_page.get_by_label("Name").fill("Cantina brawl")
    gm_page.get_by_role("button", name="Create").click()
    Tracker(gm_page).keys("a", "2 thugs", "Enter")
    expect(row(gm_page, "Thug 2")).to_be_visible()
    expect(ilsa.locator("h1")).to_have_text("Docking bay ambush")
    gm_page.locator("#next").click()

    expect(ilsa.locator("h1")).to_have_text("Cantina brawl")
    expect(ilsa.locator("#seat .gauges")).to_have_text("Armour 0 / 6 HP 35 / 39")
    expect(tarruk.locator("#seat .gauges")).to_have_text("HP 35 / 60")
    axe(tarruk)
    ilsa.get_by_role("button", name="Attack").click()
    expect(ilsa.get_by_label("Weapon")).to_contain_text("Heavy Blaster Pistol · 24 shots left")
