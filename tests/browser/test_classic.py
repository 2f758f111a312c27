"""A classic fight and a wing battle, played from the page with a player watching."""

import re

import pytest
from playwright.sync_api import expect

from combat.services import campaigns, encounters
from tests.browser.tracker import Tracker, watching


@pytest.fixture
def play(gm, gm_page, phone):
    def play(sample):
        campaign = campaigns.of(gm)[0]
        encounter = campaigns.add_sample(campaign, sample)
        encounters.show(campaign, encounter)
        return Tracker(gm_page, encounter), watching(phone, encounter)

    return play


def row(page, name):
    return page.locator(".combatant").filter(has=page.locator(".name", has_text=re.compile(f"{name}$")))


def latest(page):
    return page.locator(".log .entry").first


def act(tracker, name, action):
    tracker.open_row(name, unfold=True)
    tracker.click(action, tracker.dialog)


def submit(tracker, **fields):
    for name, value in fields.items():
        tracker.dialog.locator(f"[name={name}]").fill(value)
    tracker.dialog.locator(".btn-primary").click()
    tracker.settle()
    expect(tracker.dialog).to_be_hidden()


def fire(tracker, target, **rolls):
    page = tracker.page
    row(page, target).locator(".name").click()
    tracker.settle()
    expect(page.locator("[name=p-was-target]")).to_have_value(row(page, target).get_attribute("data-who"))
    if not page.locator("#p-resist").is_visible():
        page.locator("#p-more summary").click()
    for name, value in rolls.items():
        page.locator(f"#p-{name}").fill(value)
    tracker.keys("Enter")


def test_a_classic_fight(play, axe):
    tracker, player = play("The checkpoint (classic D6)")
    gm = tracker.page
    expect(gm.locator(".results")).to_contain_text("Incapacitated")
    for part in ("#fire", ".log", ".combatant >> nth=-1"):
        expect(gm.locator(part)).to_be_in_viewport(ratio=1)
    axe(gm)

    tracker.keys("2", "]", "Enter")
    expect(latest(gm)).to_contain_text(
        re.compile(r"Ilsa Marrek (hits|misses) Stormtrooper 2.*Dodge 3D", re.S)
    )
    tracker.keys("u")
    expect(gm.locator(".log")).not_to_contain_text("Stormtrooper 2")

    fire(tracker, "Stormtrooper 1", defence="12", hit="20", damage="16", resist="10")
    expect(latest(gm)).to_contain_text("Ilsa Marrek hits Stormtrooper 1: wounded")
    expect(row(gm, "Stormtrooper 1")).to_contain_text("Skills -1D")
    expect(row(player, "Stormtrooper 1")).to_contain_text("Wounded")
    expect(player.locator("body")).not_to_contain_text("Skills -1D")

    act(tracker, "Dace Orlo", "Full dodge")
    expect(row(gm, "Dace Orlo")).to_contain_text(re.compile(r"Full dodge \d+"))
    tracker.keys("n")
    expect(player.locator(".acting .name")).to_contain_text("Stormtrooper 2")

    act(tracker, "Tarruk", "Set wounds")
    gm.get_by_role("dialog").get_by_label("Wound").select_option("incapacitated")
    axe(gm)
    submit(tracker)
    expect(row(player, "Tarruk")).to_contain_text("Incapacitated")
    act(tracker, "Tarruk", "Medpac")
    submit(tracker, check="15")
    expect(row(player, "Tarruk")).to_contain_text("Wounded")


def test_a_wing_battle(play, axe):
    tracker, player = play("Battle over the shipyards (wings)")
    gm = tracker.page
    act(tracker, "Red Wing", "Command roll")
    submit(tracker, check="30")
    expect(latest(gm)).to_contain_text("Red Wing forms up: its leader commands all 36 ships")
    expect(row(gm, "Red Wing")).to_contain_text("Hull 5D+2 · Damage 12D/15D · Man. 2D · Space 7")

    fire(tracker, "Onyx Wing", defence="10", hit="30", damage="30", resist="18")
    expect(latest(gm)).to_contain_text("Red Wing hits Onyx Wing: reduced a step (144 → 60 ships)")
    expect(row(player, "Onyx Wing")).to_contain_text("Reduced")
    expect(player.locator("body")).not_to_contain_text("144")

    fire(tracker, "Sabre Wing", defence="10", hit="30", damage="30", resist="28")
    tracker.click("Rally", row(gm, "Sabre Wing"))
    submit(tracker, check="15")
    expect(row(gm, "Sabre Wing")).not_to_contain_text("Disorganised")

    act(tracker, "Onyx Wing", "Split")
    submit(tracker, called="Jet Wing", ships0="20")
    expect(row(gm, "Jet Wing")).to_contain_text("20 / 20")
    act(tracker, "Jet Wing", "Detach a ship")
    submit(tracker)
    expect(row(player, "TIE/ln")).to_contain_text("Undamaged")

    gm.get_by_role("button", name="Add A").click()
    gm.get_by_role("dialog").get_by_role("button", name="A wing", exact=True).click()
    expect(gm.locator("[name=ships]")).to_be_focused()
    axe(gm)
    submit(tracker, ships="10 TIE fighters, 2 TIE bombers", called="Reserve")
    act(tracker, "Jet Wing", "Merge")
    gm.get_by_role("dialog").get_by_label("Reserve").check()
    submit(tracker)
    expect(row(gm, "Jet Wing")).to_contain_text("31 / 31")
    expect(row(player, "Reserve")).to_have_count(0)
