import pytest
from pytest_django.asserts import assertContains

from catalog import stock
from catalog.models import HouseRuleSet
from combat.models import Campaign
from combat.services import encounters


@pytest.fixture(autouse=True)
def stocked(db):
    stock.add_missing()


def test_the_screen_is_for_those_signed_in(client):
    assert client.get("/screen/").url.startswith("/sign-in/")


@pytest.mark.parametrize("query", ["", "?rules=x", "?rules=99999999999999999999999"])
def test_the_default_screen_has_the_attack_tables_modifiers_and_weapons(gm_client, query):
    response = gm_client.get(f"/screen/{query}")
    tables = {str(skill): dict(rows) for skill, rows in response.context["attack_tables"]}
    assert sum(len(numbers) for rows in tables.values() for numbers in rows.values()) == 968
    assert tables["6D"]["4D, +1"] == [7, 8, 9, 10]
    assert tables["1D"]["7D+2"] == [19, 20, 20, 20]
    assert all(text in response.text for text in ("Speed difference", "Thermal Detonator", "Wings <small>"))


def test_the_screen_follows_the_chosen_rules_and_parts(gm_client):
    harder = HouseRuleSet.objects.create(name="Harder", figures='{"to_hit": {"base": 9, "profile": -17}}')
    response = gm_client.get("/screen/", {"rules": harder.pk, "part": "hit-points"})
    assert response.context["attack_tables"][0][1][0][1] == [8, 9, 10, 11]
    assertContains(response, "<dd>-17</dd>", html=True)
    assert "Thermal Detonator" not in response.text
    assert "Wings <small>" not in response.text


def fight_under(rules, gm):
    campaign = Campaign.objects.create(owner=gm, name="Outer Rim run")
    return encounters.create(campaign, encounters.new_fight("Cantina brawl", rules_pk=rules.pk))


def test_a_fights_screen_has_that_fights_own_rules(gm, gm_client):
    rules = HouseRuleSet.objects.create(name="Harder", figures='{"to_hit": {"profile": -17}}')
    encounter = fight_under(rules, gm)
    HouseRuleSet.objects.filter(pk=rules.pk).update(figures='{"to_hit": {"profile": -18}}')
    own = gm_client.get("/screen/", {"encounter": encounter.pk})
    assertContains(own, "<dd>-17</dd>", html=True)
    assertContains(own, "<small>Cantina brawl</small>", html=True)
    latest = gm_client.get("/screen/", {"encounter": encounter.pk, "rules": rules.pk})
    assertContains(latest, "<dd>-18</dd>", html=True)


def test_another_gms_fight_has_no_screen(gm_client, django_user_model):
    theirs = fight_under(HouseRuleSet.objects.get(), django_user_model.objects.create_user("other"))
    for asked in (theirs.pk, "x", "9" * 5000):
        assert gm_client.get("/screen/", {"encounter": asked}).status_code == 404
