import pytest

from swgm import environment
from swgm.host_errors import HostError
from tests.server import Server

SHOW = "from django.conf import settings as s; print(s.SWGM_PLAYER_ORIGIN, s.SWGM_LOOPBACK_ONLY, s.DEBUG)"


@pytest.mark.parametrize(
    "url", ["swgm.example.org", "ftp://example.org", "https://example.org/swgm", "http://["]
)
def test_a_bad_public_url_gets_an_example(url):
    with pytest.raises(HostError, match="like https://swgm"):
        environment.public_origin(url)


@pytest.mark.parametrize(
    "url", ["nonsense", "mysql://localhost/swgm", "postgres://localhost", "postgres://a:b/c"]
)
def test_a_bad_database_url_gets_an_example(url, tmp_path):
    with pytest.raises(HostError, match="like postgres://"):
        environment.database(url, tmp_path)


def test_any_change_to_a_static_file_changes_the_url_of_them_all(tmp_path):
    module = tmp_path / "imported.js"
    module.write_text("1")
    before = environment.static_fingerprint(tmp_path)
    module.write_text("2")
    assert environment.static_fingerprint(tmp_path) != before
    module.write_text("1")
    assert environment.static_fingerprint(tmp_path) == before


@pytest.mark.parametrize(
    ("variables", "shown"),
    [
        ({}, "True False"),
        (
            {"SWGM_LAN_ORIGINS": "http://192.168.1.5:8000 http://hut:8000"},
            "http://192.168.1.5:8000 False False",
        ),
        ({"SWGM_PUBLIC_URL": "https://Club.example/"}, "https://club.example False False"),
    ],
)
def test_where_players_are_sent(tmp_path, variables, shown):
    assert Server(tmp_path, **variables).python(SHOW) == shown


def test_a_hosted_site_passes_djangos_deployment_checks(tmp_path):
    hosted = Server(tmp_path, SWGM_PUBLIC_URL="https://club.example", DJANGO_SETTINGS_MODULE="swgm.settings")
    assert hosted.command("check", "--deploy").stdout == "System check identified no issues (0 silenced).\n"
