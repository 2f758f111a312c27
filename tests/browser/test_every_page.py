"""Every page and dialog, with markup for every name: it stays text, keeps to the content security policy
(the `console` fixture), and passes axe in both themes."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from catalog.stats.enums import RuleSetName
from combat.encounter.commands.crews import Board
from combat.encounter.commands.fight import TakeUpdates
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.commands.roster import EditSheet
from combat.encounter.commands.track import StartChase
from combat.forms.seats import FORMS
from combat.rules.combatant import Role
from combat.services import fights, history
from combat.views.access import SEAT_COOKIE
from tests.combat.campaign_scenario import find
from tests.combat.fights import house_rules
from tests.combat.powers import power_named
from tests.faults.markup_fixtures import MARK, Marked, dialogs
from tests.faults.routes import address, every_route
from tests.server import sqlite_only

pytestmark = sqlite_only

# The admin's pages are alike for every kind of entry, apart from the forms.
ALIKE = ("weapon", "armour", "character", "structure", "condition", "group")
SWITCH_THEME = """() => {
  const { dataset } = document.documentElement;
  dataset.bsTheme = dataset.bsTheme === "dark" ? "light" : "dark";
  document.getAnimations().forEach((animation) => animation.finish());
}"""
OPEN = """([open, who]) => {
  const button = document.createElement("button");
  Object.assign(button.dataset, who ? { open, who } : { open });
  document.querySelector("main").append(button);
  button.click();
  button.remove();
}"""


@pytest.fixture
def look(axe):
    """`look(page, name)` notes what is wrong with the page. They are all reported together at the end."""
    faults = []

    def look(page, name, within=None):
        page.evaluate("document.querySelectorAll('details:not(.menu)').forEach((fold) => fold.open = true)")
        if page.locator("zz, [zz]").count():
            faults.append(f"{name}: a name became markup")
        for rules in (None, ["color-contrast", "link-in-text-block"]):
            try:
                axe(page, within, rules)
            except AssertionError as violations:
                faults.append(f"{name}: {str(violations)[:600]}")
            page.evaluate(SWITCH_THEME)

    yield look
    assert not faults, "\n".join(faults)


def whole_pages(gm_client, encounter, test):
    for route in filter(test, every_route()):
        is_repeat = any(f"/{model}/" in route for model in ALIKE) and not route.endswith("/change/")
        # test_catalog.py and test_calculators.py try the longest pages.
        if is_repeat or route in ("/screen/", "/admin/catalog/houseruleset/add/"):
            continue
        response = gm_client.get(path := address(route, encounter))
        if response.status_code == 200 and response.content.lstrip()[:9].lower() == b"<!doctype":
            yield path


@pytest.mark.parametrize("in_admin", [False, True], ids=["site", "admin"])
def test_every_page(gm, gm_client, gm_page, look, in_admin):
    paths = list(whole_pages(gm_client, Marked(gm).encounter, lambda route: ("/admin/" in route) == in_admin))
    assert len(paths) > 20
    for path in paths:
        gm_page.goto(path)
        look(gm_page, path)


def test_every_dialog(gm, gm_page, look):
    seen = set()
    for rule_set in RuleSetName:
        world = Marked(gm, rule_set)
        for encounter, page in ((world.encounter, world.encounter), (world.home, world.campaign)):
            gm_page.goto(page.get_absolute_url())
            look(gm_page, f"{rule_set} {page.get_absolute_url()}")
            for route, who in dialogs(encounter):
                if route in seen and route not in ("combatant/", "do/edit/"):
                    continue
                gm_page.evaluate(OPEN, [route, who])
                gm_page.wait_for_selector("#wire:not([data-busy])", state="attached")
                if gm_page.locator("#dialog[open]").count():
                    seen.add(route)
                    look(gm_page, route, "#dialog")
                    gm_page.keyboard.press("Escape")
                assert not gm_page.locator("zz, [zz]").count(), route
    assert len(seen) > 50


@pytest.mark.parametrize("rule_set", RuleSetName)
def test_a_seats_page_and_dialogs_and_what_is_pushed_to_them(server, gm, gm_page, phone, look, rule_set):
    world, player = Marked(gm, rule_set), phone()
    player.context.add_cookies([{"name": SEAT_COOKIE, "value": world.seat.secret, "url": server.url}])
    player.goto(world.campaign.player_path)
    gm_page.goto(world.encounter.get_absolute_url())
    gm_page.keyboard.press("y")
    expect(gm_page.locator("#requests")).not_to_contain_text("attacks")
    expect(player.locator("#log")).to_contain_text(MARK)
    look(gm_page, "the tracker")
    look(player, "a seat")
    own = find(world.encounter, world.seat.member.name)
    others = tuple(
        who.id for who in history.current(world.encounter).combatants if own.opposes(who) and not who.berth
    )
    ship = next(who.id for who in history.current(world.encounter).combatants if "Second" in who.name)
    adept = replace(own.sheet, powers=(replace(power_named("Force Push"), name=MARK),))
    needs = {
        "move": [LineUpSides(9, shown=True)],
        "power": [EditSheet(own.id, adept)],
        "speed": [StartChase((own.id,), others, 9)],
        "job": [Board((own.id,), ship, Role.SENSORS)],
        "shields": [TakeUpdates({}, house_rules(craft={"shield_facings": True}), None)],
    }
    other_rules = "shields" if rule_set is RuleSetName.CLASSIC else "dodge"
    for name in sorted(set(FORMS) - {other_rules}, key=lambda name: (name in ("job", "shields"), name)):
        if name in needs:
            for command in needs[name]:
                fights.perform(world.encounter, command)
            for page in (gm_page, player):
                page.reload()
                look(page, f"the map for {name}")
        player.evaluate("name => htmx.ajax('GET', `do/${name}/`, '#dialog')", name)
        expect(player.locator("dialog[open]")).to_be_visible()
        look(player, name, "dialog")
        player.keyboard.press("Escape")


@pytest.mark.parametrize("rules", [None, ["color-contrast"]])
def test_axe_notices(gm, page, axe, rules):
    page.goto("/sign-in/")
    page.locator("label").first.evaluate("label => label.style.color = '#444'")
    with pytest.raises(AssertionError, match="color-contrast"):
        axe(page, "main", rules)
