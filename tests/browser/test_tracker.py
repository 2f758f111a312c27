"""Whole fights, played on the GM's page."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from combat.rules.combatant import Side
from combat.services import campaigns, encounters, seats
from combat.views.access import SEAT_COOKIE
from tests.browser.tracker import Tracker, row, watching
from tests.combat.fights import Game, hero, joining
from tests.combat.tracker_client import stored

MOST_SCRIPT_BYTES = 100_000


def sample(gm, name="Docking bay ambush"):
    return campaigns.of(gm)[0].encounters.get(name=name)


def roll_the_best(tracker):
    while asked := tracker.page.locator("#question label").all_inner_texts():
        count, sides = re.search(r"roll (\d*)d(\d+)", asked[0]).groups()
        tracker.keys(str(int(count or 1) * int(sides)), "Enter")


def test_the_sample_is_played_by_keyboard_to_the_end_while_a_phone_watches(gm, gm_page, phone):
    encounter = sample(gm)
    tracker, player = Tracker(gm_page, encounter), watching(phone, encounter)
    expect(player.locator("#turn")).to_contain_text("Ilsa Marrek's turn")
    tracker.keys("1", "d", "20", "Enter", "20", "Enter", "n")
    expect(row(player, "Stormtrooper 1")).to_contain_text("Hurt")
    tracker.keys(tracker.key("Ilsa Marrek"), "d", "20", "Enter", "10", "Enter", "n")
    expect(row(player, "Ilsa Marrek")).to_contain_text("35 / 39")

    for _ in range(40):
        if "No foe is left standing" in gm_page.locator("#banners").inner_text():
            break
        if "side-party" in gm_page.locator("#order .acting").get_attribute("class"):
            tracker.keys("d", "20", "Enter")
            roll_the_best(tracker)
        tracker.keys("n")
    gm_page.get_by_role("button", name="Finish the fight").last.press("Enter")
    expect(player.locator("#turn")).to_contain_text("The fight is over")
    expect(player.locator("#order .fallen")).to_have_count(4)
    assert "sniper" not in player.content()


def test_a_fight_is_built_from_nothing_and_a_squad_is_handled_as_one(gm, gm_page):
    encounter = stored(gm, encounters.new_fight("Brawl"))
    tracker = Tracker(gm_page, encounter)
    tracker.keys("a", "3 stormtroopers", "Enter", "a")
    tracker.click("Make someone up")
    tracker.dialog.get_by_label("Side").select_option("party")
    for name in ("Kessa", "Oren"):
        tracker.dialog.get_by_role("textbox", name="Name", exact=True).fill(name)
        tracker.click("Add and stay")
    tracker.keys("Escape")
    expect(gm_page.locator(".side-party")).to_have_count(2)
    for name, count in (("Kessa", "90"), ("Oren", "80")):
        gm_page.get_by_label(f"{name}: initiative").fill(count)
        tracker.keys("Enter")
    tracker.keys("n", "3", "x")
    tracker.click("Select every Stormtrooper")
    tracker.click("Make a squad")
    tracker.keys("q", "20", "Enter", "Escape", "nn")
    expect(gm_page.locator("#order .acting").filter(has_text="14 / 18")).to_have_count(3)
    expect(gm_page.locator("#fire")).to_contain_text("All 3 fire")

    tracker.open_row("Kessa")
    tracker.dialog.get_by_label("1 round").check()
    tracker.click("Prone")
    expect(tracker.row("Kessa")).to_contain_text("Prone · 1 round")
    tracker.row("Oren").locator(".grip").drag_to(tracker.row("Kessa"))
    expect(gm_page.locator("#order .name").first).to_have_text("Oren")


def test_a_ship_is_fought_to_destruction(gm, gm_page, phone):
    encounter = stored(gm, Game(joining("X-wing", side=Side.PARTY), "TIE fighter").fight)
    tracker, player = Tracker(gm_page, encounter), watching(phone, encounter)
    gm_page.get_by_label("Shots").fill("1")
    tracker.keys("Escape", "d", "20", "Enter", "30", "Enter")
    expect(tracker.row("TIE")).to_contain_text("110 / 200")
    tracker.keys("n", "d", "20 1", "Enter", "20", "Enter", "n")
    expect(row(player, "X-wing")).to_contain_text("40 / 100")
    gm_page.get_by_label("Shots").fill("2")
    tracker.keys("Escape", "d", "20 20", "Enter", "30", "Enter", "30", "Enter")
    for page in (gm_page, player):
        expect(row(page, "TIE")).to_contain_text("Destroyed")
    expect(gm_page.locator("#banners")).to_contain_text("No foe is left standing")


def test_replacing_the_link_cuts_off_the_old_one(gm, gm_page, phone, console):
    console.allow("404")
    encounter = stored(gm, Game(hero("Kessa"), "Thug").fight)
    tracker, old = Tracker(gm_page, encounter), watching(phone, encounter)
    tracker.click("Share with players")
    tracker.click("Replace the link")
    expect(old.locator("#link-status")).to_have_attribute("data-status", "gone")
    expect(old.locator("#order")).to_have_count(0)
    assert old.reload().status == 404
    new = phone(urlsplit(gm_page.locator("#player-link").get_attribute("href")).path)
    expect(row(new, "Kessa")).to_be_visible()


def test_the_players_page_is_light_and_loads_nothing_from_outside(gm, server, phone):
    player, responses, campaign = phone(), [], sample(gm).campaign
    seat = seats.claim(seats.characters(campaign).first())  # a seat has every script that a watcher has
    player.context.add_cookies([{"name": SEAT_COOKIE, "value": seat.secret, "url": server.url}])
    player.on("response", lambda response: responses.append(response))
    player.goto(campaign.player_path)
    expect(player.locator("#seat-sheet")).to_be_visible()
    player.wait_for_selector("#link-status[data-status=live]", state="attached")
    scripts = [len(each.body()) for each in responses if each.request.resource_type == "script"]
    assert 0 < sum(scripts) < MOST_SCRIPT_BYTES
    assert all(each.url.startswith(server.url) for each in responses)


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (820, 1180), (390, 760)], ids=str)
def test_next_turn_and_fire_are_in_view_and_nothing_sticks_out(gm, gm_page, size):
    gm_page.set_viewport_size({"width": size[0], "height": size[1]})
    Tracker(gm_page, sample(gm, "Running the blockade"))
    for part in ("#next", "#fire", "#order .acting"):
        expect(gm_page.locator(part)).to_be_in_viewport(ratio=0.95)
    gm_page.locator(".order-card").get_by_text("More ▾").click()
    expect(gm_page.locator(".order-card .menu-items")).to_be_in_viewport(ratio=0.99)
    assert gm_page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_passes_the_tracker_and_its_dialogs(gm, gm_page, axe, theme):
    gm_page.add_init_script(f"localStorage.setItem('theme', '{theme}')")
    tracker = Tracker(gm_page, sample(gm, "Walkers at the ridge"))
    tracker.keys("3", "f", "q", "99", "Enter", "3", "x", "d", "20", "Enter")
    gm_page.locator("#p-more summary").click()
    axe(gm_page)
    tracker.click("Cancel")
    for keys in (["?"], ["a", "troop"], ["c"]):
        tracker.keys(*keys)
        axe(gm_page)
        tracker.keys("Escape")
    for button in ("Edit sheet", "Longer, or your own", "Skill check"):
        tracker.open_row("Dace Orlo", unfold=True)
        tracker.click(button, tracker.dialog)
        tracker.dialog.locator("input[type=text]").first.fill("")
        tracker.keys("Enter")
        expect(tracker.dialog.locator(".is-invalid")).to_be_focused()
        axe(gm_page)
        tracker.keys("Escape")


@pytest.mark.parametrize("size", [(768, 1024), (820, 1180)], ids=str)
def test_an_upright_tablet_shows_a_shot_s_result_and_keeps_next_turn_still(gm, gm_page, size):
    gm_page.set_viewport_size({"width": size[0], "height": size[1]})
    tracker, next_turn = Tracker(gm_page, sample(gm, "Docking bay ambush")), gm_page.locator("#next")
    at_first = next_turn.bounding_box()
    tracker.keys("Enter")
    for part in ("#log .dice", "#fire", "#sheet .skill-groups"):
        expect(gm_page.locator(part).first).to_be_in_viewport(ratio=0.95)
    assert next_turn.bounding_box() == at_first


def test_a_hero_s_skills_all_show_in_a_low_window(gm, gm_page):
    gm_page.set_viewport_size({"width": 1366, "height": 640})
    Tracker(gm_page, sample(gm, "Docking bay ambush"))
    for skill in gm_page.locator("#sheet [data-check]").all():
        expect(skill).to_be_in_viewport(ratio=0.95)
