"""What the export's route gives to a program, and to a browser."""

import json
from base64 import b64decode

import pytest

from combat.services.archive import exporting, format
from tests.combat.campaign_scenario import Evening

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


@pytest.fixture
def campaign(gm):
    return Evening.of(gm).campaign


def lines(client, campaign):
    reply = client.get(f"{campaign.get_absolute_url()}export/?progress")
    return [json.loads(line) for line in reply.streaming_content]


def test_only_a_browser_that_would_wait_gets_the_page(campaign, gm_client, monkeypatch):
    path, file = f"{campaign.get_absolute_url()}export/", exporting.export(campaign)
    assert gm_client.get(path, headers=BROWSER).content == file
    monkeypatch.setattr(exporting, "QUICK_STEPS", 0)
    assert "<progress" in gm_client.get(path, headers=BROWSER).text
    assert gm_client.get(f"{path}?file", headers=BROWSER).content == file
    for accept in ("", "*/*", "text/html, image/gif, image/jpeg, */*; q=.2"):
        assert gm_client.get(path, headers={"Accept": accept}).content == file


def test_progress_rises_and_ends_with_the_file(campaign, gm_client):
    *earlier, last = lines(gm_client, campaign)
    done = [line["done"] for line in (*earlier, last)]
    assert done == sorted(set(done))
    assert (done[0], done[-1], len(earlier)) == (0, last["steps"], campaign.encounters.count())
    assert b64decode(last["content"]) == exporting.export(campaign)


def test_a_refusal_is_the_last_line(campaign, gm_client, monkeypatch):
    monkeypatch.setattr(format, "MOST_MEMBERS", 1)
    assert "too large for one file" in lines(gm_client, campaign)[-1]["refusal"]
