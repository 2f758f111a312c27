"""Markup in a name or a note stays text wherever it is shown."""

import csv
import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from catalog.kinds import kind_of
from catalog.stats.enums import RuleSetName
from combat.calculators.urls import CALCULATORS
from combat.encounter.commands.fight import Rename
from combat.encounter.table import Table
from combat.forms.seats import FORMS
from combat.rules.weapons import arms_of
from combat.services import encounters, fights, history
from combat.views.access import SEAT_COOKIE
from tests.faults.markup_fixtures import CATALOG, MARK, Marked, dialogs, marked, stays_text
from tests.faults.routes import address, every_route
from tests.remote import Remote, form_values, session_of
from tests.server import next_event

each_rule_set = pytest.mark.parametrize("rule_set", RuleSetName)


def shows_mark(response):
    if response["Content-Type"].startswith("text/html"):
        return stays_text(response.text)
    # Anything else is shown as text or saved, never read as a page.
    assert response["X-Content-Type-Options"] == "nosniff"
    return False


@pytest.mark.parametrize(
    "html", [f"<p>{MARK}</p>", f'<p title="{MARK.replace("<", "&lt;")}">', "<p>&amp;lt;zz&amp;gt;</p>"]
)
def test_the_check_notices(html):
    with pytest.raises(AssertionError):
        stays_text(html)


def test_on_every_page(gm, gm_client):
    world = Marked(gm)
    gm_client.cookies[SEAT_COOKIE] = world.seat.secret
    showing = set()
    for route in every_route():
        for encounter in (world.encounter, world.home) if "/encounters/{pk}" in route else [world.encounter]:
            if shows_mark(gm_client.get(address(route, encounter))):
                showing.add(route)
    assert showing >= {"/", "/catalog/", "/campaigns/{pk}/", "/encounters/{pk}/forecast/", "/play/{token}/"}
    assert showing >= {
        "/admin/catalog/craft/{object_id}/change/",
        "/admin/catalog/weapon/{object_id}/history/",
    }
    for path in ("/catalog/", "/admin/catalog/weapon/", f"{world.encounter.get_absolute_url()}do/add/"):
        shows_mark(gm_client.get(path, {"q": MARK, "text": MARK, "results": 1}))
    del gm_client.cookies[SEAT_COOKIE]
    assert shows_mark(gm_client.get(f"{world.campaign.player_path}seat/"))


def test_in_messages_and_refusals(gm, gm_client):
    world = Marked(gm)
    gm_client.cookies[SEAT_COOKIE] = world.seat.secret
    showing = 0
    for route in every_route():
        if route.startswith("/admin/") and not any(word in route for word in ("/craft/", "/houseruleset/")):
            continue
        path, cookies = address(route, world.encounter), dict(gm_client.cookies)
        fields = form_values(gm_client.get(path).content.decode(errors="replace"))
        with transaction.atomic():
            # The admin takes a damaged count of rows for tampering, not for bad input.
            values = {name: value if "_FORMS" in name else MARK for name, value in fields.items()}
            showing += shows_mark(gm_client.post(path, {"post": "yes", **values}, follow=True))
            transaction.set_rollback(True)
        gm_client.cookies.update(cookies)
    assert showing > 20


@each_rule_set
def test_in_every_dialog_as_it_opens_and_with_markup_typed_into_it(gm, gm_client, rule_set):
    world, showing = Marked(gm, rule_set), 0
    for encounter in (world.encounter, world.home):
        for route, who in dialogs(encounter, each_kind=encounter is world.encounter):
            path = encounter.get_absolute_url() + route
            opened = gm_client.get(path, {"who": who})
            typed = dict.fromkeys(form_values(opened.text), MARK) | {"who": who, "in-dialog": "on"}
            with transaction.atomic():
                showing += shows_mark(opened) + shows_mark(gm_client.post(path, typed))
                transaction.set_rollback(True)
    assert showing > 100


@each_rule_set
def test_in_the_panel_a_seats_dialogs_and_a_long_log(gm, gm_client, rule_set):
    world = Marked(gm, rule_set)
    table, path = Table.of(history.current(world.encounter)), world.encounter.get_absolute_url()
    for who in table.combatants.values():
        shows_mark(gm_client.get(f"{path}selection/", {"who": who.id}))
        for arm in arms_of(table, who):
            values = {
                "p-turn": table.fight.turn,
                "p-attacker": who.id,
                "p-weapon": arm.key,
                "p-modifier": MARK,
            }
            assert shows_mark(gm_client.post(f"{path}preview/", values))
    gm_client.cookies[SEAT_COOKIE] = world.seat.secret
    assert sum(shows_mark(gm_client.get(f"{world.campaign.player_path}do/{name}/")) for name in FORMS) >= 2
    copy = world.played_on(200)
    encounters.show(world.campaign, copy)
    for page in (copy.get_absolute_url(), f"{copy.get_absolute_url()}log/", world.campaign.player_path):
        assert shows_mark(gm_client.get(page))


def test_in_calculators_and_pastes(gm, gm_client):
    Marked(gm)
    for tool in CALCULATORS:
        shows_mark(gm_client.get(f"/tools/{tool.name}/", dict.fromkeys(tool.form.base_fields, MARK)))
    names = {"weapon1": marked("Blaster Rifle").name, "target": marked("Stormtrooper").name, "skill": "4D"}
    compared = gm_client.get("/tools/weapons/", names)
    assert not compared.context["form"].errors
    assert shows_mark(compared)
    block = f"Thug {MARK}\nDEXTERITY 3D\n{MARK} 4D\nSTRENGTH 2D\nMove: {MARK}\nEquipment: {MARK} (4D)"
    # The reader drops a web page's tags, which here leaves another.
    block = block.replace("<zz>", "<<b>zz>")
    assert shows_mark(gm_client.post("/catalog/paste/preview/", {"paste-text": block}))
    assert shows_mark(gm_client.post("/catalog/paste/", {"paste-text": MARK}))
    sheet = gm_client.get("/admin/catalog/weapon/export.csv").content.replace(b"Blaster Rifle", b"Rifle")
    for content in (sheet, f"name,damage\nGun,{MARK}".encode()):
        upload = {"file": SimpleUploadedFile("<zz>.csv", content)}
        assert shows_mark(gm_client.post("/admin/catalog/weapon/import/", upload))


def test_in_the_streams(server, gm):
    world = Marked(gm)
    remote = Remote(server, {**session_of(gm), SEAT_COOKIE: world.seat.secret})
    path, link = world.encounter.get_absolute_url(), world.campaign.player_path
    streams = list(map(remote.stream, (f"{path}stream/", f"{link}stream/", f"{link}stream/?seat")))
    assert all(stays_text(next_event(stream)[1]) for stream in streams)
    forged = f"Trap\r\n\nevent: gone\ndata: {MARK}\n\n"
    fights.perform(world.encounter, Rename(forged))
    assert remote.post(f"{path}do/light/", {"value": "darkness"}).status == 200
    for name, html in map(next_event, streams):
        assert (name, stays_text(html), "event: gone" in html) == ("message", True, True)


def test_in_exports(gm, gm_client):
    world = Marked(gm)
    for reader in ("gm", "players"):
        log = gm_client.get(f"{world.encounter.get_absolute_url()}log/{reader}.md")
        assert log.text.count("<zz") == log.text.count(r"\<zz\>") > 5
        assert "<" not in log["Content-Disposition"]
    for spec in map(marked, CATALOG):
        path = f"/admin/catalog/{kind_of(spec)}/export"
        book = openpyxl.load_workbook(io.BytesIO(gm_client.get(f"{path}.xlsx").content))
        cells = [cell for row in book.active.iter_rows() for cell in row]
        assert spec.name in {cell.value for cell in cells}
        assert "f" not in {cell.data_type for cell in cells}
        texts = [text for row in csv.reader(io.StringIO(gm_client.get(f"{path}.csv").text)) for text in row]
        assert any(text.endswith(spec.name) for text in texts)
        assert not any(text.startswith("=") for text in texts)
    file = gm_client.get(f"{world.campaign.get_absolute_url()}export/").content
    imported = gm_client.post("/campaigns/import/", {"file": SimpleUploadedFile("a.swgm", file)}, follow=True)
    assert shows_mark(imported)
    assert history.current(gm.campaigns.last().encounters.get(round=1)).name == MARK
