"""The GM on one server process and a player on another, while PostgreSQL and the servers come and go."""

import json

import pytest
from playwright.sync_api import expect

from swgm import host_errors
from tests import postgresql
from tests.browser.conftest import PHONE
from tests.browser.tracker import Tracker
from tests.server import needs_postgresql

pytestmark = [
    needs_postgresql,
    pytest.mark.skipif(not postgresql.programs(), reason="It starts a PostgreSQL of its own."),
]
SET_UP = """
import json
from tests.combat.campaign_scenario import Evening
from tests.remote import session_of
gm = User.objects.create_user("gm")
fight = Evening.of(gm).sample()
print(json.dumps([session_of(gm), fight.get_absolute_url(), fight.campaign.player_path]))
"""


@pytest.fixture
def cluster():
    with postgresql.Cluster() as cluster:
        yield cluster


def test_both_pages_catch_up_by_themselves(cluster, install, open_page, console):
    gms, players = (install(DATABASE_URL=cluster.url).start() for _ in range(2))
    cookies, path, link = json.loads(gms.python(SET_UP))
    gm, player = open_page(gms), open_page(players, **PHONE)
    gm.context.add_cookies([{"name": name, "value": text, "url": gms.url} for name, text in cookies.items()])
    gm.goto(path)
    tracker = Tracker(gm)
    player.goto(link)
    turn, status = player.locator("#turn h2"), player.locator("#link-status")
    expect(status).to_have_attribute("data-status", "live")
    tracker.keys("n")
    expect(turn).to_have_text("Stormtrooper 1's turn")

    console.allow("503")
    cluster.crash()
    tracker.keys("n")
    expect(gm.locator("#toast")).to_have_text(host_errors.AWAY)
    cluster.start()
    tracker.keys("n")
    expect(turn).to_have_text("Stormtrooper 2's turn")
    expect(gm.locator("#tracker")).to_have_attribute("data-status", "live")

    players.kill()
    expect(status).to_have_attribute("data-status", "offline")
    tracker.keys("n")
    expect(gm.locator(".acting .name")).to_contain_text("Stormtrooper 3")
    players.start()
    expect(turn).to_have_text("Stormtrooper 3's turn")

    gms.kill()
    expect(gm.locator("#tracker")).to_have_attribute("data-status", "offline")
    gms.start()
    expect(gm.locator("#tracker")).to_have_attribute("data-status", "live")
    tracker.keys("u")
    expect(turn).to_have_text("Stormtrooper 2's turn")
    assert "Traceback" not in gms.output + players.output
