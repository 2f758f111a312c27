"""Portraits in fights and in the party, and who can fetch them."""

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from msgspec.structs import replace

from catalog import lookup, store
from catalog.models import Picture
from catalog.pictures import store as pictures
from combat.encounter.commands.fight import Finish
from combat.encounter.commands.roster import Hide
from combat.services import campaigns, catalog_updates, encounters, fights, seats
from combat.views.access import SEAT_COOKIE
from tests.combat.campaign_scenario import ILSA, Evening
from tests.combat.fights import hero, joining
from tests.combat.tracker_client import BAD_INPUT, Desk, words
from tests.pictures import name_for, stored_as, upload

OWN = f"/catalog/pictures/{name_for()}.webp"


def portrait(desk, name):
    return desk.fight.find(desk.id(name)).sheet.portrait


def players_fetch(campaign, seat=None, colour="red"):
    client = Client()
    if seat:
        client.cookies[SEAT_COOKIE] = seat.secret
    response = client.get(f"{campaign.player_path}pictures/{name_for(colour)}.webp")
    assert (response.status_code == 200) == (response.content == stored_as(colour))
    return response.status_code


@pytest.fixture
def other_gm(db):
    client = Client()
    client.force_login(User.objects.create(username="other"))
    return client


@pytest.mark.also_on_postgresql
def test_an_upload_for_several_is_one_step_and_so_is_its_removal(desk_of):
    desk, both = desk_of(hero("Kessa"), "2 Thug"), ("Thug 1", "Thug 2")
    desk.submit("portrait", *both, picture=upload())
    assert [portrait(desk, name) for name in ("Kessa", *both)] == ["", name_for(), name_for()]
    desk.submit("edit", "Thug 1", move="12", tactics="Runs.")
    desk.submit("portrait", "Thug 1", remove="1")
    assert [portrait(desk, name) for name in both] == ["", name_for()]
    desk.undo()
    sheet = desk.fight.find(desk.id("Thug 1")).sheet
    assert (sheet.portrait, sheet.tactics) == (name_for(), "Runs.")
    response = desk.client.get(OWN)
    assert (response.content, response["Content-Type"]) == (stored_as(), "image/webp")
    assert response["Cache-Control"] == "private, max-age=31536000, immutable"


def test_a_bad_upload_is_told_in_the_dialog_and_stores_nothing(desk_of):
    desk = desk_of("Thug")
    drawing = SimpleUploadedFile("face.png", b"<svg/>")
    assert "SVG" in words(desk.submit("portrait", "Thug", picture=drawing, status=BAD_INPUT))
    assert "Choose a picture" in words(desk.submit("portrait", "Thug", status=BAD_INPUT))
    assert (desk.steps, Picture.objects.count()) == (0, 0)


def test_players_can_fetch_it_only_while_they_see_its_bearer(desk_of):
    desk = desk_of(hero("Kessa"), joining("Thug", hidden=True))
    campaign = desk.encounter.campaign
    desk.do("portrait", "Thug", picture=upload())
    assert players_fetch(campaign) == 404
    assert name_for() not in Client().get(campaign.player_path).text
    fights.perform(desk.encounter, Hide(desk.ids("Thug"), hidden=False))
    assert players_fetch(campaign) == 200
    encounters.show(campaign, None)
    assert players_fetch(campaign) == 404


def test_players_cannot_fetch_that_of_someone_with_an_alias(desk_of):
    desk = desk_of(hero("Kessa"), joining("Thug", alias="Dockhand"))
    desk.post(
        "do/portrait/", {"who": [who.id for who in desk.fight.combatants if who.alias], "picture": upload()}
    )
    assert players_fetch(desk.encounter.campaign) == 404
    assert name_for() not in Client().get(desk.encounter.campaign.player_path).text


def test_it_is_private_to_its_gm_until_it_is_saved_to_the_catalog(desk_of, other_gm):
    desk = desk_of(hero("Kessa"))
    desk.do("portrait", "Kessa", picture=upload())
    assert other_gm.get(OWN).status_code == 404
    assert players_fetch(campaigns.create(desk.encounter.campaign.owner, "Another table")) == 404
    desk.submit("to-catalog", "Kessa")
    assert lookup.named("character", "Kessa").portrait == name_for()
    assert other_gm.get(OWN).status_code == 200


def test_a_members_portrait_follows_them_between_the_party_and_its_fights(gm, gm_client):
    evening = Evening.of(gm)
    home, seat = Desk(gm_client, evening.home), seats.claim(evening.campaign.members.get(name=ILSA))
    encounters.show(evening.campaign, None)
    home.submit("portrait", ILSA, picture=upload("red"))
    assert OWN in gm_client.get(evening.campaign.get_absolute_url()).text
    assert (players_fetch(evening.campaign, seat), players_fetch(evening.campaign)) == (200, 404)
    brawl = Desk(gm_client, evening.fight())
    assert portrait(brawl, ILSA) == name_for("red")
    brawl.submit("portrait", ILSA, picture=upload("blue"))
    fights.perform(brawl.encounter, Finish())
    assert portrait(home, ILSA) == name_for("blue")


def test_the_catalogs_portrait_comes_as_an_update_and_spares_a_fights_own(gm, desk_of, stocked):
    thug = lookup.named("character", "Thug")
    desk = desk_of(joining(thug, 2))
    desk.do("portrait", "Thug 2", picture=upload("blue"))
    store.save_all([replace(thug, portrait=pictures.keep(stored_as(), None))], gm)
    assert portrait(desk, "Thug 1") == ""
    assert catalog_updates.outdated(desk.fight)
    desk.do("take-updates")
    assert (portrait(desk, "Thug 1"), portrait(desk, "Thug 2")) == (name_for("red"), name_for("blue"))


def test_tactics_never_reach_a_phone(gm, gm_client):
    evening = Evening.of(gm)
    brawl, phone = Desk(gm_client, evening.fight()), Client()
    phone.cookies[SEAT_COOKIE] = seats.claim(evening.campaign.members.get(name=ILSA)).secret
    for name in (ILSA, "Stormtrooper"):
        brawl.submit("edit", name, tactics="Betrays them all.")
    assert [who.sheet.tactics for who in brawl.fight.combatants].count("Betrays them all.") == 2
    for path in ("", "do/attack/", "do/check/"):
        page = phone.get(evening.campaign.player_path + path)
        assert page.status_code == 200
        assert "Betrays" not in page.text
