import pytest

from catalog import stock
from tests.faults.invariants import sturdy_party

WIFI, CABLE = "http://192.0.2.1:8000", "http://192.0.2.2:8000"


@pytest.fixture
def fight(gm, settings):
    settings.SWGM_LAN_ORIGINS, settings.SWGM_PLAYER_ORIGIN = [WIFI, CABLE], WIFI
    stock.add_missing()
    return sturdy_party(gm).fight()


def choose(client, fight, origin):
    return client.post(f"/encounters/{fight.pk}/share/address/", {"value": origin})


def test_the_chosen_address_is_in_the_link_while_the_computer_has_it(gm_client, fight, settings):
    campaign = fight.campaign
    assert CABLE + campaign.player_path in choose(gm_client, fight, CABLE).text
    assert CABLE + campaign.player_path in gm_client.get(f"/campaigns/{campaign.pk}/").text
    settings.SWGM_LAN_ORIGINS = [WIFI]
    assert WIFI + campaign.player_path in gm_client.get(f"/campaigns/{campaign.pk}/").text


def test_another_address_is_refused(gm_client, fight):
    assert "does not have that address" in choose(gm_client, fight, "http://example.org").text
