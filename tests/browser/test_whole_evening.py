"""The duel, a crewed getaway and the week after, in Chromium, from the GM's screen and a phone."""

import pytest
from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.models.seats import PlayerAttacks
from combat.rules.combatant import Role, Side
from combat.services import encounters, seats
from tests.browser.tracker import Tracker, follow, labels, posting
from tests.combat.campaign_scenario import DACE, ILSA, Evening, find, harm, keep
from tests.combat.fights import Game, hero, joining
from tests.combat.rules.test_stations import FREIGHTER, SHIP
from tests.combat.tracker_client import stored

DUEL, SEFA = "Duel in the foundry (the Force)", "Sefa Anwe"


@pytest.fixture
def evening(gm, server):
    return Evening.of(gm)


def seated(phone, campaign, name):
    player = phone(f"{campaign.player_path}seat/")
    follow(player, player.get_by_role("button", name=name))
    player.wait_for_selector("#link-status[data-status=live]", state="attached")
    return player


def test_the_duel(evening, gm_page, phone, axe):
    duel = evening.sample(DUEL)
    encounters.show(evening.campaign, duel)
    keep(duel, find(duel, SEFA))
    seats.allow_attacks(evening.campaign, PlayerAttacks.AT_ONCE)
    tracker, player = Tracker(gm_page, duel), seated(phone, evening.campaign, SEFA)
    tracker.keys("p", "push")
    expect(tracker.dialog.get_by_role("heading", name="Force Push")).to_be_visible()
    axe(gm_page, "#dialog")
    tracker.keys("Escape", "p")
    tracker.dialog.get_by_label("Own dice").fill("20, 20")
    tracker.keys("Enter")
    expect(tracker.row(SEFA)).to_contain_text("Lightsabre Combat · kept up")
    tracker.keys("n", "n")
    gm_page.select_option("#p-target", label=SEFA)
    tracker.settle()
    gm_page.locator("#p-more summary").click()
    gm_page.fill("#p-defence", "40")
    gm_page.fill("#p-hit", "25")
    tracker.keys("Enter")
    expect(gm_page.locator("#log")).to_contain_text(f"{SEFA} parries Stormtrooper 1's bolt")
    expect(player.locator("#do-bolt")).to_be_visible()
    tracker.keys("b")
    assert labels(duel)[-1] == f"{SEFA}'s shot"
    tracker.keys("u")
    player.locator("#do-bolt").click()
    posting(player, player.locator("#dialog").get_by_role("button", name="Attack"))
    expect(gm_page.locator("#requests .approve")).to_be_visible()  # the GM had a step to redo
    tracker.keys("y")
    expect(gm_page.locator("#bolts")).to_be_hidden()
    player.get_by_role("button", name="Force Push").click()
    player.locator("#id_power").select_option("Concentration")
    expect(player.locator("#dialog")).to_contain_text("+4D on one action")
    axe(player, "#dialog")


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_a_crewed_getaway(gm, server, gm_page, phone, axe, rule_set):
    skills = {
        "Ilsa": "space_transports",
        "Vell": "starship_shields",
        "Chart": "astrogation",
        "Gunny": "starship_gunnery",
    }
    crew = (hero(name, **{skill: "30D" if name == "Chart" else "5D"}) for name, skill in skills.items())
    fight = stored(
        gm,
        Game(
            *crew, joining(FREIGHTER, side=Side.PARTY), joining("4 TIE/ln", as_squad=True), rule_set=rule_set
        ).fight,
    )
    keep(fight, find(fight, "Chart"))
    tracker, player = Tracker(gm_page, fight), seated(phone, fight.campaign, "Chart")
    tracker.row(SHIP).locator(".name").click()
    tracker.click("Crew…")
    tracker.keys("Enter")
    assert [find(fight, name).berth.role for name in skills] == [
        Role.PILOT,
        Role.SHIELDS,
        Role.NAVIGATOR,
        Role.GUNNER,
    ]
    tracker.keys("n")
    axe(gm_page, "#panel")
    tracker.keys("Enter", "Enter")
    tracker.keys("n")
    assert labels(fight)[-3:] == ["next turn", "Vell's shields", "next turn"]
    player.locator("#do-job").click()
    player.get_by_label("Plot the jump this round").check()
    posting(player, player.get_by_role("button", name="Do it"))
    expect(gm_page.locator("#requests .approve")).to_be_visible()
    tracker.keys("y", "n", "n", "n")
    tracker.expect_turn("Ilsa")
    tracker.keys("j")
    expect(gm_page.locator("#banners")).to_contain_text("The party has got away.")
    expect(player.locator("#seat h2")).to_contain_text("You are out of the fight")


def test_the_week_after(evening, gm_page, phone, axe):
    fight = evening.sample()
    for name, points in ((ILSA, 20), (DACE, 9), ("Stormtrooper 1", 99), ("Stormtrooper 2", 99)):
        harm(fight, name, points)
    tracker, player = Tracker(gm_page, fight), seated(phone, evening.campaign, ILSA)
    tracker.keys("/", "force point", "Enter")
    tracker.keys("/", "finish", "Enter")
    gm_page.get_by_label("Who takes Blaster Rifle").select_option(label=DACE)
    tracker.settle()
    expect(gm_page.locator("#summary")).to_contain_text("Blaster Rifle × 1")
    axe(gm_page, "#summary")
    tracker.keys("Enter", "4")
    tracker.keys("Enter")
    expect(player.locator("#seat")).to_contain_text("9 Character Points")
    follow(gm_page, gm_page.locator("#party-banner a"))
    home = Tracker(gm_page)
    expect(gm_page.get_by_alt_text("QR code of the players' link")).to_be_hidden()
    home.click("Let days pass…")
    home.keys("30", "Enter")
    expect(gm_page.locator("#outlook")).to_have_text("Everyone is fit.")
    home.click("Raise a skill…", gm_page.locator(".member", has_text=DACE))
    home.click("Dodge 4D → 4D+1", home.dialog)
    expect(home.dialog).to_contain_text("5 Character Points to spend")
    axe(gm_page, "#dialog")
    home.keys("Escape")
    player.locator("#do-raise").click()
    player.locator("#id_what").select_option("blaster")
    posting(player, player.get_by_role("button", name="Ask the GM"))
    expect(gm_page.locator("#requests .approve")).to_be_visible()
    home.keys("y")
    expect(player.locator("#sheet")).to_contain_text("Blaster 5D+2")
