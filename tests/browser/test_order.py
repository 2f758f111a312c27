"""The GM's order: squads, number keys, and rows by keyboard and by touch."""

from playwright.sync_api import expect

from combat.rules.combatant import Side
from tests.browser.tracker import Tracker, row, watching
from tests.combat.fights import Game, character, hero, joining
from tests.combat.tracker_client import stored


def test_thirty_identical_troopers_are_one_squad(gm, server, gm_page, axe):
    encounter = stored(gm, Game(hero("Kessa"), "Thug", joining("30 Stormtrooper", as_squad=True)).fight)
    other_tab, tracker = Tracker(gm_page.context.new_page(), encounter), Tracker(gm_page, encounter)
    rows, squad = gm_page.locator("#order > li:visible"), tracker.row("Stormtrooper squad")
    tracker.keys("2", "2", "q", "99", "Enter")
    expect(rows).to_have_count(3)
    expect(squad).to_contain_text("29 of 30 stand")
    expect(gm_page.locator(".member.fallen .name")).to_have_text("Stormtrooper 2")
    tracker.keys("1", "2", "x")
    expect(squad).to_contain_class("targeted")
    expect(gm_page.locator("#selected-count")).to_have_text("30 selected")
    axe(gm_page)

    tracker.keys("Escape", "f")
    other_tab.quick("Stormtrooper squad", "99")
    expect(squad).to_contain_text("28 of 30 stand")
    expect(rows).to_have_count(33)
    gm_page.reload()
    expect(rows).to_have_count(33)
    tracker.click("Stormtrooper squad: members")
    expect(rows).to_have_count(3)


def test_every_row_is_reached_by_keyboard(gm, server, gm_page):
    game = Game("10 Thug", joining("2 Stormtrooper", as_squad=True), joining("X-wing", side=Side.ALLY))
    tracker, targeted = Tracker(gm_page, stored(gm, game.fight)), gm_page.locator(".targeted:visible .name")
    tracker.keys("9", "Shift+ArrowDown")
    expect(targeted).to_have_text("Thug 10")
    tracker.keys("Shift+ArrowDown", "Shift+ArrowDown")
    expect(targeted).to_contain_text("X-wing")
    tracker.keys("Shift+ArrowUp", "f", "Shift+ArrowDown")
    expect(targeted).to_have_text("Stormtrooper 2")


def test_a_finger_drags_a_row_and_ticks_it(gm, server, gm_page):
    tracker = Tracker(gm_page, stored(gm, Game(hero("Kessa"), "Thug", hero("Oren")).fight))
    screen = gm_page.context.new_cdp_session(gm_page)

    def touch(kind, *parts):
        boxes = [part.bounding_box() for part in parts]
        points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2} for box in boxes]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", tracker.row("Thug").locator(".portrait"))
    touch("touchEnd")
    expect(gm_page.get_by_label("Select Thug")).to_be_checked()
    touch("touchStart", tracker.row("Oren").locator(".grip"))
    touch("touchMove", tracker.row("Kessa"))
    touch("touchEnd")
    expect(gm_page.locator("#order .name").first).to_have_text("Oren")


def test_a_foe_is_given_another_name_and_shows_itself_by_attacking(gm, server, gm_page, phone):
    encounter = stored(gm, Game(joining(character("Vex"), hidden=True), hero("Kessa", hp=99)).fight)
    tracker, player = Tracker(gm_page, encounter), watching(phone, encounter)
    gm_page.get_by_label("Select Vex").check()
    tracker.click("Reveal when it attacks", gm_page.locator("#selection"))
    tracker.click("Name for players", gm_page.locator("#selection"))
    tracker.keys("Dockhand", "Enter", "Escape", "9", "Enter")
    expect(row(player, "Dockhand")).to_be_visible()
    expect(tracker.row("Vex")).to_contain_text("Seen as Dockhand")
    assert "Vex" not in player.content()
