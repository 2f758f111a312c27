"""The hotkeys, at any speed."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from combat.services import history
from tests.browser.tracker import Slow, Tracker, labels, routable
from tests.combat.fights import Game, hero
from tests.combat.tracker_client import stored


@pytest.fixture
def encounter(gm, server):
    """Kessa outlasts whatever the troopers roll."""
    kessa = hero("Kessa", hp=99, weapons=["Blaster Rifle", "Dagger"])
    return stored(gm, Game(kessa, "3 Stormtrooper").fight)


@pytest.fixture
def tracker(gm_page, encounter):
    return Tracker(routable(gm_page), encounter)


def outrunning(tracker, *keys):
    slow = Slow(tracker.page)
    tracker.type(*keys)
    slow.release()
    tracker.settle()


@pytest.mark.parametrize("typing", [Tracker.keys, outrunning])
def test_target_fire_next_turn_is_three_key_presses(tracker, encounter, typing):
    typing(tracker, "2", "Enter", "n")
    assert labels(encounter) == ["Kessa's shot", "next turn"]
    assert "Stormtrooper 2" in str(history.every_event(encounter)[0])
    tracker.expect_turn("Stormtrooper 1")
    expect(tracker.page.locator("#title [role=status]")).to_have_text("Round 1: Stormtrooper 1's turn")


def test_keys_typed_ahead_go_where_the_focus_will_be(tracker):
    shot, quick = ("2", "d", "20", "Enter", "12", "Enter"), ("3", "q", "78", "Backspace", "Enter")
    outrunning(tracker, *shot, *quick, "n", "a", "thug", "Enter", "n")
    expect(tracker.row("Stormtrooper 2")).to_contain_text("4 / 16")
    expect(tracker.row("Stormtrooper 3")).to_contain_text("9 / 16")
    expect(tracker.row("Thug")).to_be_visible()
    tracker.expect_turn("Stormtrooper 2")


def test_a_refused_shot_is_not_followed_by_the_next_turn_typed_after_it(tracker, encounter):
    outrunning(tracker, "d", "25", "Enter", "n")
    expect(tracker.page.locator("#p-hit")).to_be_focused()
    expect(tracker.page.locator("#p-hit")).to_have_value("25")
    expect(tracker.page.locator("#p-hit-error")).to_contain_text("from 1 to 20")
    assert labels(encounter) == []


def test_real_dice_are_typed_one_step_at_a_time(tracker, encounter):
    question = tracker.page.locator("#question")
    tracker.keys("d", "2", "Enter")
    expect(question).to_have_count(0)
    tracker.keys("d", "20", "Enter")
    expect(question).to_contain_text("roll 3d10")
    tracker.keys("Escape")
    expect(question).to_have_count(0)
    tracker.keys("d", "20", "Enter", "31", "Enter")
    expect(question).to_contain_text("from 3 to 30")
    tracker.keys("30", "Enter")  # the refused roll is selected
    expect(tracker.row("Stormtrooper 1")).to_contain_text("4 / 18")
    assert labels(encounter) == ["Kessa's shot"] * 2


def test_a_dialogs_roll_that_pauses_takes_the_focus(tracker):
    tracker.keys("c")
    tracker.click("Open or close the range")
    tracker.dialog.get_by_label("Own dice").fill("12")
    tracker.keys("Enter", "3", "Enter")
    expect(tracker.page.locator("#p-band-medium")).to_be_checked()


def test_the_panel_is_set_by_keys_and_actions_are_undone_and_redone(tracker):
    page = tracker.page
    tracker.keys("ArrowUp", "]", "]", "[", "s")
    expect(tracker.row("Stormtrooper 3")).to_contain_class("targeted")
    expect(page.locator("#p-band-medium")).to_be_checked()
    expect(page.locator("#p-stun")).to_be_checked()
    tracker.keys("w")
    expect(page.locator("#fire")).to_contain_text("Strike")
    tracker.keys("nnuur")
    tracker.expect_turn("Stormtrooper 1")


def test_enter_still_fires_after_the_mouse_has_been_used(tracker, encounter):
    tracker.click("Next turn")
    tracker.keys("Enter")
    tracker.open_row("Kessa")
    tracker.click("Half")
    tracker.keys("Enter")
    assert labels(encounter) == [
        "next turn",
        "Stormtrooper 1's shot",
        "changing Kessa",
        "Stormtrooper 1's shot",
    ]


def test_enter_shoots_nobody_once_the_last_foe_has_fallen(tracker, encounter):
    for number in "123":
        tracker.quick(f"Stormtrooper {number}", "99")
    tracker.keys("Enter")
    expect(tracker.page.locator("#panel")).to_contain_text("Kessa has no foe to aim at")
    assert "Kessa's shot" not in labels(encounter)
    tracker.keys("3", "Enter")
    assert labels(encounter)[-1] == "Kessa's shot"


def test_a_hotkey_is_pressed_in_a_text_field_or_on_a_mac_or_another_keyboard_layout(tracker, encounter):
    page = tracker.page
    quick = page.get_by_label("Kessa: damage or heal")
    quick.press_sequentially("nu3a?")
    expect(quick).to_have_value("nu3a?")
    tracker.keys("Escape")

    def press(**event):
        page.locator("body").dispatch_event("keydown", event)
        tracker.settle()

    for modifier in ("metaKey", "ctrlKey", "altKey", "repeat"):
        press(key="n", code="KeyN", **{modifier: True})
    assert labels(encounter) == []
    press(key="é", code="Digit2")  # French
    expect(tracker.row("Stormtrooper 2")).to_contain_class("targeted")
    press(key="]", code="Digit9", ctrlKey=True, altKey=True)  # German, with AltGr
    expect(page.locator("#p-band-medium")).to_be_checked()
    press(key="т", code="KeyN")  # Russian
    assert labels(encounter) == ["next turn"]


def test_enter_goes_from_one_players_initiative_to_the_next(gm, gm_page):
    game = Game(hero("Kessa"), hero("Bren"), "Stormtrooper")
    unrolled = tuple(replace(who, initiative=None) for who in game.fight.combatants)
    encounter = stored(gm, replace(game.fight, combatants=unrolled, round=0, acting=(), acted=()))
    tracker = Tracker(gm_page, encounter)
    gm_page.get_by_label("Kessa: initiative").focus()
    tracker.type("9", "Enter")
    tracker.settle()
    tracker.type("1", "4", "Enter")
    tracker.settle()
    counts = [(who.name, who.initiative) for who in history.current(encounter).combatants]
    assert counts == [("Bren", 14), ("Kessa", 9), ("Stormtrooper", None)]
    expect(gm_page.locator(".count:focus")).to_have_count(0)
