"""Notes, hazards, the Add dialog and the order of encounters, in Chromium."""

from playwright.sync_api import expect

from combat.services import campaigns, encounters, notes
from tests.browser.tracker import Tracker, labels


def sample(gm):
    return campaigns.add_sample(campaigns.create(gm, "Heist"), "Docking bay ambush")


def test_typing_survives_another_screen_and_never_overwrites_it(gm, server, gm_page, axe):
    encounter, other_tab = sample(gm), gm_page.context.new_page()
    first, second = Tracker(gm_page, encounter), Tracker(other_tab, encounter)
    for tracker, text in ((first, "Mine does 3D"), (second, "Theirs")):
        tracker.click("Edit the notes")
        tracker.page.get_by_label("Notes, in Markdown").fill(text)
    second.click("Save")
    second.click("Next turn")
    first.expect_turn("Stormtrooper 1")
    expect(gm_page.get_by_label("Notes, in Markdown")).to_have_value("Mine does 3D")
    gm_page.keyboard.press("Control+Enter")
    expect(gm_page.get_by_label("The other screen's version")).to_have_value("Theirs")
    axe(gm_page)
    assert notes.of(encounter).text == "Theirs"
    first.click("Save mine instead")
    second.click("3D", within=other_tab.locator("#notes"))
    assert labels(encounter)[-1] == "rolling 3D"


def test_a_hazard_is_one_click_for_a_selection_and_asks_without_one(gm, server, gm_page, axe):
    encounter = sample(gm)
    tracker, hazards = Tracker(gm_page, encounter), gm_page.locator("#hazards")
    tracker.click("Fuel drums 6D", within=hazards)
    tracker.dialog.get_by_label("Stormtrooper 4").check()
    tracker.click("Set it off")
    tracker.keys("x")
    tracker.click("Fuel drums 6D", within=hazards)
    assert labels(encounter) == ["setting off Fuel drums"] * 2
    axe(gm_page)
    tracker.click("Change or remove Fuel drums")
    tracker.click("Remove", within=tracker.dialog)
    expect(hazards).to_be_hidden()


def test_encounters_are_reordered_by_keys_and_by_dragging(gm, server, gm_page, axe):
    campaign = campaigns.create(gm, "Heist")
    for name in ("Vault", "Roof", "Getaway"):
        encounters.create(campaign, encounters.new_fight(name))
    gm_page.goto("/")
    names = gm_page.locator("#open li a")
    gm_page.get_by_role("button", name="Move down").first.press("Enter")
    expect(names).to_have_text(["Roof", "Vault", "Getaway"])
    gm_page.keyboard.press("Enter")
    expect(names).to_have_text(["Roof", "Getaway", "Vault"])
    gm_page.locator("#open .handle").last.drag_to(gm_page.locator("#open li").first)
    expect(names).to_have_text(["Vault", "Roof", "Getaway"])
    axe(gm_page)


def test_the_add_dialog_keeps_its_choices_and_its_places_across_tabs(gm, server, gm_page):
    tracker = Tracker(gm_page, sample(gm))
    tracker.keys("a")
    dialog = tracker.dialog
    side, hidden = dialog.get_by_label("Side"), dialog.get_by_label("Hidden from players")

    def places():
        return [each.bounding_box() for each in (side, hidden, dialog.locator(".dialog-foot .btn-primary"))]

    at_first = places()
    side.select_option("ally")
    hidden.check()
    tracker.click("The party", within=dialog)
    for tab in ("Make someone up", "Paste a stat block", "A wing", "From the catalog"):
        tracker.click(tab, within=dialog)
        expect(side).to_have_value("ally")
        expect(hidden).to_be_checked()
        assert places() == at_first, tab
    tracker.keys("nobody at all", "Enter")
    expect(dialog.locator("#search-error")).to_contain_text("nothing like")
    assert places() == at_first
    tracker.keys("Escape", "a")
    expect(hidden).not_to_be_checked()


def test_the_add_dialog_s_choices_keep_their_places_in_a_narrow_window(gm, server, gm_page):
    gm_page.set_viewport_size({"width": 390, "height": 760})
    tracker = Tracker(gm_page, sample(gm))
    tracker.keys("a")
    choices = [tracker.dialog.get_by_label(label) for label in ("They arrive", "Hidden from players")]
    at_first = [choice.bounding_box() for choice in choices]
    tracker.click("A wing", within=tracker.dialog)
    assert [choice.bounding_box() for choice in choices] == at_first


def test_add_and_stay_keeps_the_arrival_but_not_the_name_for_players(gm, server, gm_page):
    tracker = Tracker(gm_page, sample(gm))
    tracker.keys("a")
    tracker.dialog.get_by_label("They arrive").select_option("call")
    tracker.dialog.get_by_label("Name for players").fill("Dockhand")
    tracker.dialog.get_by_label("Who joins?").fill("bounty hunter (master)")
    gm_page.keyboard.press("Shift+Enter")
    expect(gm_page.locator("#waves li")).to_have_count(1)
    tracker.settle()
    tracker.keys("thug", "Enter")
    expect(gm_page.locator("#waves li")).to_have_count(2)
    tracker.keys("i", "i")
    expect(tracker.row("Bounty hunter")).to_contain_text("Seen as Dockhand")
    expect(tracker.row("Thug")).not_to_contain_text("Seen as")
