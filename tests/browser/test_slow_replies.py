"""The stream can outrun the reply to an action. What is done in between is not lost."""

import pytest
from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.order import SetInitiative
from combat.models.seats import PlayerAttacks
from combat.services import encounters, fights, seats
from tests.browser.tracker import Slow, Tracker, routable
from tests.combat.campaign_scenario import ILSA, Evening, find, start


class LateReply:
    """The server carries out the page's next post at once, and the page hears so only on `arrive`."""

    def __init__(self, page):
        self.late = None
        page.route("**/answer/", self._route, times=1)

    def _route(self, route):
        self.late = route, route.fetch()

    def arrive(self):
        route, response = self.late
        route.fulfill(response=response)


def ilsas_turn(gm, rule_set):
    encounter = Evening.of(gm).prepared(rule_set)
    fights.perform(encounter, SetInitiative(find(encounter, ILSA).id, 99))
    start(encounter)
    encounters.show(encounter.campaign, encounter)
    seats.allow_attacks(encounter.campaign, PlayerAttacks.AT_ONCE)
    return encounter


@pytest.fixture
def seated(gm, server, phone):
    def seated(rule_set):
        encounter = ilsas_turn(gm, rule_set)
        player = phone(f"{encounter.campaign.player_path}seat/")
        player.get_by_role("button", name=ILSA).click()
        expect(player.locator("#link-status")).to_have_text("● Live")
        return player, encounter

    return seated


def with_own_dice(player, deed):
    player.get_by_role("button", name=deed, exact=True).click()
    player.get_by_label("I roll my own dice").check()
    player.locator("dialog [type=submit]").click()
    expect(player.locator("dialog")).to_be_hidden()


def send(player, asked, number):
    player.get_by_label(asked).fill(number)
    player.get_by_role("button", name="Send").click()


def test_a_players_second_roll_waits_for_the_reply_to_the_first(seated):
    player, _ = seated(RuleSetName.HIT_POINTS)
    with_own_dice(player, "Attack")
    reply = LateReply(player)
    send(player, "Roll to hit", "20")
    send(player, "Roll damage", "20")
    while reply.late is None:
        player.wait_for_timeout(10)
    reply.arrive()
    expect(player.locator("#seat")).to_contain_text("Ilsa Marrek hits Stormtrooper")


def test_a_player_dodges_from_the_phone(seated):
    player, encounter = seated(RuleSetName.CLASSIC)
    with_own_dice(player, "Dodge")
    send(player, "Your roll", "13")
    expect(player.locator("#seat")).to_contain_text("13")
    expect(player.locator("#seat-actions")).to_be_visible()
    assert find(encounter, ILSA).activity.dodges["dodge"].roll.total == 13


def test_a_key_typed_after_a_dialogs_button_waits_for_the_dialog_to_close(gm, gm_page):
    tracker = Tracker(gm_page, ilsas_turn(gm, RuleSetName.HIT_POINTS))
    tracker.open_row("Stormtrooper")
    slow = Slow(gm_page)
    tracker.dialog.get_by_role("button", name="Hide").click()
    tracker.type("u")
    slow.release()
    tracker.settle()
    expect(gm_page.locator("#redo")).to_be_enabled()
    expect(tracker.row("Stormtrooper")).not_to_contain_text("Hidden")


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_the_reply_to_undo_or_redo_sets_every_field_of_the_panel(gm, gm_page, step):
    tracker = Tracker(routable(gm_page), ilsas_turn(gm, RuleSetName.HIT_POINTS))
    tracker.keys("n", "n", "u", "u", "r")
    panel = gm_page.locator("#panel")
    fields = "() => [...new FormData(document.getElementById('attack'))]"
    html, wanted = panel.evaluate("panel => panel.outerHTML"), gm_page.evaluate(fields)
    held = []
    gm_page.route(f"**/{step}/", lambda route: held.append(route))
    gm_page.route("**/preview/", lambda route: route.fulfill(status=204))
    gm_page.locator(f"#{step}").click()
    while not held:
        gm_page.wait_for_timeout(10)

    gm_page.locator("#p-target").select_option(index=0)
    gm_page.locator("#p-attacker").select_option(index=0)
    panel.locator("[type=radio]:not(:checked)").first.dispatch_event("click")
    panel.locator("[type=checkbox]").first.dispatch_event("click")
    gm_page.locator("#p-hit").fill("12")
    held[0].fulfill(content_type="text/html", body=html)
    tracker.settle()
    assert gm_page.evaluate(fields) == wanted
