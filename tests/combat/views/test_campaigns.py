"""The campaign pages, and the party's actions, as their owner and as an outsider."""

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from msgspec.structs import replace

from catalog import lookup, stock
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.roster import EditSheet
from combat.encounter.commands.set_hit_points import SetBody
from combat.forms import actions
from combat.rules.harm import Points, StructPoints
from combat.rules.health import Change
from combat.services import campaigns, encounters, fights, seats
from combat.services.archive import format
from combat.views.members import FOLDED, IN_VIEW
from tests.combat.campaign_scenario import DACE, ILSA, SHIP, TARRUK, Evening, find, harm, names
from tests.html_forms import FormData


@pytest.fixture
def evening(gm):
    stock.add_missing()
    return Evening.of(gm)


def do(client, encounter, action, status=200, **fields):
    reply = client.post(f"{encounter.get_absolute_url()}do/{action}/", {"in-dialog": 1, **fields})
    assert reply.status_code == status, reply.text[:2000]
    return reply.text


def test_with_one_campaign_nothing_asks_for_one(gm_client, evening):
    assert '<select name="campaign"' not in gm_client.get("/").text
    gm_client.post("/campaigns/", {"name": "  Rim   run "})
    page = gm_client.get("/").text
    assert page.count('<select name="campaign"') == 2
    assert "Rim run" in page


def test_a_campaign_is_renamed_deleted_and_restored(gm_client, gm, evening):
    url = evening.campaign.get_absolute_url()
    assert "only campaign" in gm_client.post(f"{url}delete/", follow=True).text
    assert gm_client.post(url, {"name": " "}).status_code == 422
    gm_client.post(url, {"name": "<i>Old</i>"})
    other = campaigns.create(gm, "New")
    assert "&lt;i&gt;Old" in gm_client.post(f"{url}delete/", follow=True).text
    assert (campaigns.of(gm), gm_client.get(url).status_code) == ([other], 404)
    assert "Docking bay ambush</a>" not in gm_client.get("/").text
    gm_client.post(f"{url}restore/")
    assert "Docking bay ambush</a>" in gm_client.get(url).text


def test_another_gm_finds_nothing(evening, django_user_model):
    client = Client()
    client.force_login(django_user_model.objects.create_user("other"))
    url, fight = evening.campaign.get_absolute_url(), evening.sample().get_absolute_url()
    got = [url, f"{url}export/", f"{fight}log/gm.md", f"{evening.home.get_absolute_url()}members/"]
    posted = [url + end for end in ("", "show/", "seats/", "replace-link/", "delete/", "restore/")]
    replies = [*map(client.get, got), *map(client.post, [*posted, f"{fight}again/"])]
    assert {reply.status_code for reply in replies} == {404}


def test_the_page_chooses_what_players_see_and_frees_seats(gm_client, evening):
    campaign, ridge = evening.campaign, evening.sample("Walkers at the ridge")
    url, seat = campaign.get_absolute_url(), seats.claim(campaign.members.get(name=ILSA))
    gm_client.post(f"{url}show/", {"shown": ridge.pk})
    assert ridge.name in Client().get(campaign.player_path).text
    assert f"Release {ILSA}" in gm_client.get(url).text
    gm_client.post(f"{url}seats/", {"seat": seat.pk, "value": "approve"})
    assert not seats.of(campaign)


def test_the_party_is_no_encounter_to_list_copy_or_delete(gm_client, evening):
    home = evening.home.get_absolute_url()
    assert f'href="{home}"' not in gm_client.get("/").text
    assert {gm_client.post(home + end).status_code for end in ("delete/", "duplicate/", "again/")} == {404}


@pytest.mark.parametrize(
    ("ticked", "joined"),
    [
        ({}, []),
        ({"party": "on"}, [DACE, ILSA, TARRUK]),
        ({"party": "on", "craft": "on"}, [DACE, ILSA, SHIP, TARRUK]),
    ],
)
def test_the_party_joins_a_new_encounter_by_a_tick(gm_client, evening, ticked, joined):
    gm_client.post("/", {"name": "Brawl", "rule_set": "classic", **ticked})
    assert sorted(names(evening.sample("Brawl"))) == joined


def test_members_are_made_up_taken_from_the_catalog_or_pasted(gm_client, evening):
    home = evening.home
    for tab in ("enrol-character", "enrol-craft", "enrol", "enrol-pasted"):
        page = gm_client.get(f"{home.get_absolute_url()}do/{tab}/").text
        assert "Add to the party" in page
        assert 'name="side"' not in page
    assert "is not a die code" in do(gm_client, home, "enrol-character", 422, name="Kessa", strength="big")
    do(gm_client, home, "enrol-character", name="Kessa", strength="4D")
    do(gm_client, home, "enrol-craft", name="Skiff", hull="2D")
    do(gm_client, home, "enrol", text="2 stormtroopers")
    assert "Only characters and single craft" in do(gm_client, home, "enrol", 422, text="bunker")
    block = "Old Ben\nDEXTERITY 3D\nKNOWLEDGE 4D\nMECHANICAL 2D\nPERCEPTION 3D\nSTRENGTH 2D+1\nTECHNICAL 2D"
    do(gm_client, home, "enrol-pasted", **{"paste-text": block})
    assert names(home)[4:] == ["Kessa", "Skiff", "Stormtrooper", "Stormtrooper 2", "Old Ben"]
    assert (evening.member("Kessa").sheet.strength, evening.member("Stormtrooper").sheet.source) == (
        DieCode.of(4),
        "",
    )
    assert "between fights" in do(gm_client, evening.sample(), "enrol", 409, text="stormtrooper")


def test_between_fights_the_trackers_actions_mend_the_party(gm_client, evening):
    home, ilsa, ship = evening.home, evening.member(ILSA), evening.member(SHIP)
    fights.perform(home, SetBody(ilsa.id, 10, armour={"Protective Vest": 1}))
    harm(home, SHIP, 150, Change.DAMAGE)
    page = gm_client.get(f"{home.get_absolute_url()}members/").text
    assert all(f"do/{name}/" in page for name in ("medpac", "repair-armour", "recharge", "edit"))
    worn, mechanic = evening.member(ILSA).harm.armour["Protective Vest"], evening.member(TARRUK).id
    do(
        gm_client,
        home,
        "repair-armour",
        who=ilsa.id,
        armour="Protective Vest",
        mechanic=mechanic,
        difficulty=1,
        hours=3,
    )
    do(gm_client, home, "recharge", who=ship.id, light_years=5)
    assert evening.member(ILSA).harm.armour["Protective Vest"] == max(0, worn - 4)
    assert evening.member(SHIP).harm.drained == 50
    do(gm_client, home, "recover-all", health="on", armour="on")
    assert (evening.member(ILSA).harm, evening.member(SHIP).harm) == (Points(), StructPoints())


def test_every_action_on_a_members_card_exists_and_opens(gm_client, evening):
    assert {*IN_VIEW, *FOLDED} <= actions.every_action().keys()
    url = evening.home.get_absolute_url()
    for rules in ("hit-points", "classic"):
        do(gm_client, evening.home, "view-under", value=rules)
        for card in gm_client.get(evening.campaign.get_absolute_url()).context["cards"]:
            for action in (each for each in card["actions"] + card["folded"] if not each.at_once):
                reply = gm_client.get(f"{url}do/{action.name}/", {"who": card["who"].id})
                assert reply.status_code == 200, (action.name, reply.text[:200])


def test_someone_is_kept_and_their_gear_handed_over_after_the_finish(gm_client, evening):
    fight = evening.sample()
    fights.perform(fight, Finish())
    one, two = find(fight, "Stormtrooper 1"), find(fight, "Stormtrooper 2")
    assert "already has Tarruk" in do(gm_client, fight, "keep", 422, who=one.id, called=TARRUK)
    do(gm_client, fight, "keep", who=one.id, called="TK-9")
    rifle = two.sheet.weapons[0]
    do(gm_client, fight, "hand-over", who=two.id, gear=f"weapon:{rifle.name}", to=evening.member(ILSA).member)
    assert names(evening.home)[-1] == "TK-9"
    assert evening.member(ILSA).sheet.weapons[-1] == rifle


def test_saving_to_the_catalog_respects_names_and_permissions(gm_client, gm, evening):
    fight = evening.sample()
    trooper = find(fight, "Stormtrooper 1")
    fights.perform(fight, EditSheet(trooper.id, replace(trooper.sheet, move=13)))
    saving = {"who": trooper.id, "what": "sheet"}
    assert "already has Stormtrooper" in do(gm_client, fight, "to-catalog", 422, **saving)
    gm.is_superuser = False
    gm.save()
    assert "may not add" in do(gm_client, fight, "to-catalog", 409, **saving, called="Runner")
    gm.user_permissions.add(Permission.objects.get(codename="add_character"))
    assert "may not change" in do(gm_client, fight, "to-catalog", 422, **saving, overwrite="on")
    do(gm_client, fight, "to-catalog", **saving, called="Runner")
    assert [lookup.named("character", name).move for name in ("Runner", "Stormtrooper")] == [13, 10]


def test_run_again_opens_a_fresh_copy(gm_client, evening):
    reply = gm_client.post(f"{evening.sample().get_absolute_url()}again/")
    again = encounters.of([evening.campaign]).get(name="Docking bay ambush (again)")
    assert (reply.url, again.round, again.headcount) == (again.get_absolute_url(), 0, 8)


def test_the_players_log_leaves_out_what_they_never_saw(gm_client, evening):
    fight = evening.sample()
    harm(fight, "Scout sniper", 3)
    harm(fight, ILSA, 2)
    gms, players = (gm_client.get(f"{fight.get_absolute_url()}log/{whose}.md") for whose in ("gm", "players"))
    assert players["Content-Disposition"] == 'attachment; filename="docking-bay-ambush-players.md"'
    assert "- **Scout sniper** is hit" in gms.text
    assert f"- **{ILSA}** is hit" in players.text
    assert "sniper" not in players.text


def test_a_campaign_too_large_for_a_file_is_refused_on_the_list(gm, gm_client, monkeypatch):
    monkeypatch.setattr(format, "MOST_ENCOUNTERS", 1)
    page = gm_client.get(f"{Evening.of(gm).campaign.get_absolute_url()}export/", follow=True).text
    assert "too large for one file" in page
    assert "New campaign" in page


def test_a_new_encounter_starts_on_the_rules_of_the_last_one_made(gm, gm_client):
    evening = Evening.of(gm)
    assert FormData(gm_client.get("/").text)["rule_set"] == "hit-points"
    evening.prepared(RuleSetName.CLASSIC)
    for path in ("/", evening.campaign.get_absolute_url()):
        assert FormData(gm_client.get(path).text)["rule_set"] == "classic"
