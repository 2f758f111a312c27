import re

import pytest
from playwright.sync_api import expect

from catalog import lookup, store
from catalog.models import HouseRuleSet
from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.house_rules.hit_points import ModifierRow
from tests.browser.tracker import follow

ADMIN = "/admin/catalog"


def admin_page(kind, name):
    return f"{ADMIN}/{lookup.named(kind, name).source.replace(':', '/')}/change/"


def rules_page():
    return f"{ADMIN}/houseruleset/{lookup.house_rule_set().pk}/change/"


def press(page, name):
    follow(page, page.get_by_role("button", name=name, exact=True).first)


def test_searching_the_catalog_as_you_type(gm_page):
    gm_page.goto("/catalog/")
    expect(gm_page.get_by_role("searchbox")).to_be_focused()
    gm_page.keyboard.type("tie fighters")
    expect(gm_page.locator("#results tbody tr")).to_have_count(1)
    expect(gm_page.get_by_role("searchbox")).to_be_focused()
    gm_page.locator("label", has_text="Armour").click()
    expect(gm_page.locator("#results")).to_contain_text("Nothing matches")
    gm_page.locator("label", has_text="Craft").click()
    gm_page.get_by_role("link", name="TIE/ln").click()
    expect(gm_page.get_by_role("row", name="Laser Cannons")).to_contain_text("1-3/12/25")
    gm_page.go_back()
    expect(gm_page.get_by_role("searchbox")).to_have_value("tie fighters")


def test_gear_is_added_given_its_own_figures_reordered_and_reverted(gm_page):
    before = lookup.named("character", "Thug")
    gm_page.goto(admin_page("character", "Thug"))
    gm_page.get_by_role("button", name="Add a weapon").click()
    gm_page.keyboard.type("Blaster Carbine")
    carbine = gm_page.locator("[data-rows=weapons] [data-row]").last
    damage = carbine.get_by_label("Damage", exact=True)
    expect(damage).to_be_hidden()
    carbine.get_by_label("Own figures").check()
    expect(damage).to_have_value("3d8")
    damage.fill("4d8")
    carbine.get_by_role("button", name="Move up").click()
    gm_page.locator("[data-rows=armour]").get_by_role("button", name="Remove").click()
    press(gm_page, "Save and continue editing")
    thug = lookup.named("character", "Thug")
    assert [(w.name, str(w.damage[0]), w.rate_of_fire) for w in thug.weapons] == [
        ("Blaster Carbine", "4d8", 2),
        ("Vibroblade", "2d10", 1),
    ]
    assert thug.armour == ()

    gm_page.get_by_role("link", name="History").click()
    press(gm_page, "Go back to this")
    assert lookup.named("character", "Thug") == before


def test_a_gap_in_a_table_is_shown_and_then_filled_with_a_new_row(gm_page, axe):
    gm_page.goto(rules_page())
    gm_page.get_by_text("Hit points: to hit").click()
    table = gm_page.locator("#table-to_hit-speed")
    table.get_by_role("button", name="Remove this row").nth(1).click()
    press(gm_page, "Save")
    expect(table.get_by_text("nothing covers 10 to 50")).to_be_in_viewport()
    axe(gm_page)
    table.get_by_role("button", name="Add a row").click()
    for text in ("10", "50", "-3"):
        gm_page.keyboard.type(text)
        gm_page.keyboard.press("Tab")
    press(gm_page, "Save")
    assert lookup.house_rules().to_hit.speed[1] == ModifierRow(10, 50, -3)

    gm_page.goto(rules_page())
    press(gm_page, "Duplicate")
    press(gm_page, "Reset to stock")
    original, copy = (lookup.house_rules(pk).to_hit.speed[1].modifier for pk, _ in lookup.house_rule_sets())
    assert (original, copy) == (-3, -1)


def test_the_gm_screen_follows_its_choices(gm_page):
    HouseRuleSet.objects.create(name="Harder", figures='{"to_hit": {"base": 9}}')
    gm_page.goto("/catalog/")
    follow(gm_page, gm_page.get_by_role("link", name="GM screen"))
    first_cell = gm_page.locator(".attack-tables td").first
    expect(first_cell).to_have_text("6")
    with gm_page.expect_navigation():
        gm_page.get_by_label("House rules").select_option(label="Harder")
    expect(first_cell).to_have_text("8")
    gm_page.get_by_role("checkbox", name="Hit-point rules").uncheck()
    expect(first_cell).to_have_count(0)


def test_a_deleted_entry_is_restored(gm_page, axe):
    gm_page.goto(admin_page("craft", "AT-ST"))
    follow(gm_page, gm_page.get_by_role("link", name="Delete"))
    axe(gm_page)
    follow(gm_page, gm_page.get_by_role("button", name=re.compile("Yes")))
    follow(gm_page, gm_page.get_by_role("link", name="Deleted"))
    axe(gm_page)
    press(gm_page, "Restore")
    assert len(lookup.named("craft", "AT-ST").guns) == 3


@pytest.mark.parametrize(("theme", "width"), [("dark", 1366), ("light", 390)])
def test_each_kind_of_page_is_accessible_and_fits(gm_page, gm, axe, theme, width):
    gm_page.set_viewport_size({"width": width, "height": 760})
    gm_page.add_init_script(f"localStorage.setItem('theme', '{theme}')")
    scout = admin_page("character", "Scout trooper")
    pages = [
        "/admin/",
        f"{ADMIN}/craft/",
        f"{ADMIN}/houseruleset/",
        scout,
        scout.replace("change", "history"),
    ]
    pages += [f"{ADMIN}/condition/add/", f"/admin/auth/user/{gm.pk}/change/"]
    pages += ["/catalog/?q=scout", f"/catalog/entry/{lookup.named('craft', 'B-wing').source}/"]
    for path in [*pages, "/screen/?part=wings&part=gear", rules_page()]:
        assert gm_page.goto(path).ok
        for summary in gm_page.locator("details.panel > summary").all():
            summary.click()
        assert gm_page.evaluate("document.documentElement.scrollWidth") <= width, path
        axe(gm_page)


def test_guns_can_be_added_up_to_the_manuals_limit(gm_page):
    guns = tuple(GunSpec(name=f"Gun {n}") for n in range(98))
    store.save_all([CraftSpec(name="Porcupine", guns=guns)], None)
    gm_page.goto(admin_page("craft", "Porcupine"))
    add = gm_page.locator("[data-add-row]")
    add.click()
    add.click()
    expect(gm_page.locator("[data-row]")).to_have_count(100)
    expect(add).to_be_disabled()
    gm_page.locator("[data-remove-row]").last.click()
    expect(add).to_be_enabled()


def test_the_second_of_two_tabs_to_save_is_shown_both_edits(gm_page, axe):
    other = gm_page.context.new_page()
    for page, label in ((gm_page, "Hull or body"), (other, "Manoeuvrability")):
        page.goto(admin_page("craft", "X-wing"))
        page.get_by_label(label).fill("5D")
    press(other, "Save")
    press(gm_page, "Save")
    expect(gm_page.get_by_role("alert").get_by_text("3D → 5D")).to_be_in_viewport()
    axe(gm_page)
    press(gm_page, "Save")
    craft = lookup.named("craft", "X-wing")
    assert (str(craft.hull), str(craft.manoeuvrability)) == ("5D", "5D")
