import pytest

from swgm.serving import network, startup


@pytest.mark.parametrize(
    ("origin", "words"),
    [("http://10.0.0.7:8000", "reach it at http://10.0.0.7:8000/"), ("", "on no network")],
)
def test_the_greeting_under_lan_says_how_phones_get_in(gm, settings, origin, words):
    settings.SWGM_PLAYER_ORIGIN = origin
    greeting = startup.greeting(network.EVERYWHERE, 8000)
    assert "running at http://127.0.0.1:8000/" in greeting
    assert words in greeting
    assert "/setup/" not in greeting


def test_the_greeting_offers_the_other_addresses(gm, settings):
    settings.SWGM_LAN_ORIGINS = ["http://10.0.0.7:8000", "http://192.168.9.2:8000", "http://hut:8000"]
    settings.SWGM_PLAYER_ORIGIN = settings.SWGM_LAN_ORIGINS[0]
    assert "--address and one of: 192.168.9.2, hut" in startup.greeting(network.EVERYWHERE, 8000)
