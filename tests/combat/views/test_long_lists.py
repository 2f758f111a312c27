"""Limits bind only what is new, and long lists come a page at a time."""

import html
import re
from itertools import chain

import pytest

from combat.models import Campaign, Encounter
from combat.services import campaigns, encounters
from combat.views.paging import PAGE_SIZE
from tests.combat.campaign_scenario import Evening, harm
from tests.combat.tracker_client import BAD_INPUT, expect


@pytest.fixture
def evening(gm):
    return Evening.of(gm)


def many_fights(campaign, name, count, **state):
    rows = (
        Encounter(campaign=campaign, name=f"{name} {n}", rule_set="classic", **state) for n in range(count)
    )
    return Encounter.objects.bulk_create(rows)


def many_campaigns(gm, name, count, **state):
    return Campaign.objects.bulk_create(Campaign(owner=gm, name=f"{name} {n}", **state) for n in range(count))


def walk(client, path, key, name):
    """The numbers after `name` on each page, by following the list's Next link."""
    while path:
        page = expect(client.get(path), 200).text
        listed = "".join(re.findall(r"<ul[^>]*encounter-list.*?</ul>", page, re.DOTALL))
        yield [int(number) for number in re.findall(rf"{name} (\d+)", listed)]
        link = re.search(rf'href="([^"]*)#{key}"\s+rel="next"', page)
        path = link and html.unescape(link[1])


@pytest.mark.parametrize("on_campaigns_page", [False, True])
@pytest.mark.parametrize("key", ["open", "finished", "deleted"])
def test_every_encounter_is_on_exactly_one_page(gm_client, evening, key, on_campaigns_page):
    many_fights(evening.campaign, "Fight", 60, **({} if key == "open" else {key: True}))
    pages = list(
        walk(gm_client, evening.campaign.get_absolute_url() if on_campaigns_page else "/", key, "Fight")
    )
    assert (sorted(chain(*pages)), max(map(len, pages))) == (list(range(60)), PAGE_SIZE)


@pytest.mark.parametrize("key", ["campaigns", "deleted"])
def test_every_campaign_is_on_exactly_one_page(gm, gm_client, evening, key):
    many_campaigns(gm, "Saga", 60, deleted=key == "deleted")
    pages = list(walk(gm_client, "/campaigns/", key, "Saga"))
    assert (sorted(chain(*pages)), max(map(len, pages))) == (list(range(60)), PAGE_SIZE)


def test_three_hundred_campaigns_make_light_pages(gm, gm_client, evening):
    for campaign in many_campaigns(gm, "Saga", 300):
        many_fights(campaign, "Fight", 4)
    many_fights(evening.campaign, "Fight", 900)
    for path in ("/", "/campaigns/", evening.campaign.get_absolute_url()):
        assert len(expect(gm_client.get(path), 200).content) < 150_000


@pytest.mark.parametrize("number", ["0", "-1", "x", "9" * 40, ""])
def test_a_page_that_is_not_there_gives_one_that_is(gm_client, evening, number):
    assert "Docking bay ambush" in expect(gm_client.get("/", {"open": number}), 200).text


def test_the_fight_on_show_stays_in_the_menu_however_old(gm_client, evening):
    many_fights(evening.campaign, "Fight", 60)
    page = gm_client.get(evening.campaign.get_absolute_url()).text
    assert re.search(rf'value="{evening.campaign.shown_id}"\s+selected', page)


def test_the_limit_on_campaigns_binds_only_new_ones(gm, gm_client, evening):
    *_, last = many_campaigns(gm, "Saga", campaigns.MOST_CAMPAIGNS - 1)
    assert "up to 500 campaigns" in expect(gm_client.post("/campaigns/", {"name": "More"}), BAD_INPUT).text
    campaigns.set_deleted(last, True)
    expect(gm_client.post("/campaigns/", {"name": "More"}), 302)
    campaigns.set_deleted(last, False)
    assert len(campaigns.of(gm)) == campaigns.MOST_CAMPAIGNS + 1


def test_the_limit_on_encounters_binds_only_new_ones(gm_client, evening):
    fight = evening.sample()
    many_fights(evening.campaign, "Fight", encounters.MOST_ENCOUNTERS, finished=True, round=1, position=1)
    before, url = Encounter.objects.count(), fight.get_absolute_url()
    posts = {
        "/": {"name": "More", "rule_set": "classic"},
        "/encounters/sample/": {"sample": fight.name},
        f"{url}duplicate/": {},
        f"{url}again/": {},
    }
    for path, data in posts.items():
        assert "up to 1,000 encounters" in gm_client.post(path, data, follow=True).text, path
    assert Encounter.objects.count() == before
    for deleted in (True, False):
        encounters.set_deleted(fight, deleted)
    harm(fight, "Stormtrooper 1", 1)
    assert fight.position == 1
