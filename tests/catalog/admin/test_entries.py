import pytest
from django.contrib.auth.models import Permission

from catalog import lookup, stock, store
from catalog.kinds import KINDS, MOST_PARTS
from catalog.models import MODELS, Craft, Weapon
from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.die_codes import DieCode
from tests.catalog.admin.pages import Form, entry_form, row

pytestmark = pytest.mark.usefixtures("stocked")


@pytest.mark.parametrize("kind", KINDS)
def test_saving_any_stock_entry_untouched_changes_nothing(gm_client, kind):
    before = lookup.all_specs(kind), lookup.other_names(kind)
    for name in stock.names(kind):
        entry_form(gm_client, kind, name).save()
    assert (lookup.all_specs(kind), lookup.other_names(kind)) == before
    assert MODELS[kind].history.count() == len(stock.names(kind))


@pytest.mark.parametrize(
    ("kind", "query", "cells", "absent"),
    [
        ("character", "q=stormtroopers", ["18", "16"], "Thug"),
        ("character", "category=unarmoured", ["39"], "Stormtrooper"),
        ("armour", "q=scout+armor", ["8"], "Diamond Web"),
        ("craft", "category=capital", ["4,200", "1,500 + 3,000 backup"], "X-wing"),
        ("weapon", "category=melee&origin=stock", ["STR+3D+1"], "Bowcaster"),
        ("structure", "q=bulkhead", ["25"], "Bunker"),
        ("condition", "origin=own", [], "Prone"),
    ],
)
def test_lists_search_filter_and_show_derived_points(gm_client, kind, query, cells, absent):
    page = gm_client.get(f"/admin/catalog/{kind}/?{query}").text
    assert all(f">{cell}</td>" in page for cell in cells)
    assert absent not in page


def test_a_list_refuses_a_lookup_that_it_does_not_offer(gm_client):
    assert gm_client.get("/admin/catalog/weapon/?name__regex=(").status_code == 400


def test_deleting_the_ticked_rows_leaves_them_to_be_restored(gm_client):
    ticked = [row("weapon", name).pk for name in ("Mine", "Dagger")]
    gm_client.post(
        "/admin/catalog/weapon/", {"action": "delete_selected", "_selected_action": ticked, "post": "yes"}
    )
    assert Weapon.objects.count() == len(stock.names("weapon")) - 2
    deleted = gm_client.get("/admin/catalog/weapon/deleted/").context["page"]
    assert {(each.name, each.history_user.username) for each in deleted} == {("Mine", "gm"), ("Dagger", "gm")}


def test_a_list_takes_few_queries(gm_client, django_assert_max_num_queries):
    with django_assert_max_num_queries(10):
        gm_client.get("/admin/catalog/character/")


def test_adding_a_character_with_gear_by_name(gm_client):
    gear = {"weapons": ["0", "1", "2"], "weapons-0-name": "knife", "weapons-1-name": "grenades"}
    gear |= {"weapons-1-quantity": "3", "armour": ["0"], "armour-0-name": "blast vest"}
    Form(gm_client, "/admin/catalog/character/add/").save({"name": "Orrek", "strength": "3d + 1", **gear})
    sheet = lookup.named("character", "Orrek")
    assert sheet.strength == DieCode.of(3, 1)
    assert [(w.name, w.quantity) for w in sheet.weapons] == [("Dagger", 1), ("Fragmentation Grenade", 3)]
    assert sheet.armour == (lookup.named("armour", "Protective Vest"),)


def test_own_figures_leave_the_catalog_alone(gm_client):
    entry_form(gm_client, "character", "Stormtrooper").save({"weapons-0-own": "on", "weapons-0-ammo": "7"})
    rifle = lookup.named("character", "Stormtrooper").weapons[0]
    assert (rifle.name, rifle.ammo, rifle.source) == ("Blaster Rifle", 7, "")
    assert lookup.named("weapon", "Blaster Rifle").ammo == 100


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"armour": ["0", "1"], "armour-1-name": "web"},
            "Diamond Web cannot be worn under Stormtrooper Armour",
        ),
        ({"weapons-1-name": "blaster rifles"}, "“Blaster Rifle” is listed twice"),
        ({"weapons-1-name": "<b>Ray gun"}, "The catalog has no weapon called “<b>Ray gun”"),
        ({"weapons-1-own": "on", "weapons-1-damage": "lots"}, "“lots” is not a roll"),
        ({"strength": "3X"}, "“3X” is not a die code"),
        ({"name": "THUG"}, "The catalog already has “Thug”"),
        ({"name": " "}, "Give it a name."),
        ({"other_names": "x" * 101}, "A name has at most 100 characters."),
    ],
)
def test_a_wrong_sheet_is_refused_and_what_was_typed_stays(gm_client, changes, message):
    before = lookup.all_specs("character")
    page = entry_form(gm_client, "character", "Stormtrooper").refused({"move": "77", **changes})
    assert message in page
    assert 'value="77"' in page
    assert lookup.all_specs("character") == before


def test_a_craft_goes_back_whole_with_its_guns(gm_client):
    before = lookup.named("craft", "X-wing")
    guns = {"guns": ["7", "0"], "guns-7-name": "Ion Gun", "guns-7-arcs": "rear", "guns-0-damage": "7D"}
    entry_form(gm_client, "craft", "X-wing").save({"hull": "5D", **guns})
    assert [gun.name for gun in lookup.named("craft", "X-wing").guns] == ["Ion Gun", "Laser Cannons"]

    craft = row("craft", "X-wing")
    history = gm_client.get(f"/admin/catalog/craft/{craft.pk}/history/").text
    assert "Hull or body:</b> 4D → 5D" in history
    assert "Laser Cannons: Damage:</b> 6D → 7D" in history
    assert "by gm" in history
    gm_client.post(f"/admin/catalog/craft/revert/{craft.history.earliest().pk}/")
    assert lookup.named("craft", "X-wing") == before
    assert craft.history.count() == 3


def test_a_character_goes_back_whole_with_its_gear(gm_client):
    before = lookup.named("character", "Scout trooper")
    entry_form(gm_client, "character", "Scout trooper").save(
        {"name": "Scout", "weapons": ["1"], "armour": []}
    )
    gm_client.post(f"/admin/catalog/character/revert/{row('character', 'Scout').history.earliest().pk}/")
    assert lookup.named("character", "Scout trooper") == before


def test_save_as_new_copies_the_guns(gm_client):
    entry_form(gm_client, "craft", "X-wing").save({"name": "Red Nine", "other_names": "", "_saveasnew": "1"})
    assert lookup.named("craft", "Red Nine").guns == lookup.named("craft", "X-wing").guns
    assert Craft.objects.count() == len(stock.names("craft")) + 1


def test_save_as_new_under_the_same_name_is_refused_as_an_addition(gm_client):
    page = entry_form(gm_client, "craft", "X-wing").refused({"_saveasnew": "1"})
    assert "Give this one another name" in page
    assert "› Add craft" in page
    assert "/None/" not in page


def test_a_deleted_weapon_is_restored_to_those_who_carried_it(gm_client):
    before, rifle = lookup.named("character", "Stormtrooper"), row("weapon", "Blaster Rifle")
    gm_client.post(f"/admin/catalog/weapon/{rifle.pk}/delete/", {"post": "yes"})
    assert lookup.spec(rifle.key) is None
    revert = f"/admin/catalog/weapon/revert/{Weapon.history.latest().pk}/"
    assert revert in gm_client.get("/admin/catalog/weapon/deleted/").text
    gm_client.post(revert)
    assert lookup.named("character", "Stormtrooper") == before
    assert revert not in gm_client.get("/admin/catalog/weapon/deleted/").text


def test_going_back_to_a_name_that_is_now_taken_is_refused(gm_client):
    entry_form(gm_client, "weapon", "Mine").save({"name": "Landmine"})
    entry_form(gm_client, "weapon", "Dagger").save({"name": "Mine"})
    first = row("weapon", "Landmine").history.earliest()
    response = gm_client.post(f"/admin/catalog/weapon/revert/{first.pk}/", follow=True)
    assert "Rename that one first" in response.text
    assert lookup.named("weapon", "Landmine")


def test_catalog_editors_edit_the_catalog_and_nothing_else(sign_in):
    editor = sign_in("co-gm", stock.EDITORS, staff=True)
    entry_form(editor, "weapon", "Mine").save({"ammo": "3"})
    assert lookup.named("weapon", "Mine").ammo == 3
    apps = editor.get("/admin/").context["app_list"]
    assert [(app["app_label"], len(app["models"])) for app in apps] == [("catalog", len(MODELS) + 1)]
    assert editor.get("/admin/auth/user/").status_code == 403


def test_someone_who_may_only_view_changes_nothing(sign_in):
    viewer = sign_in("viewer", staff=True, permissions=Permission.objects.filter(codename="view_craft"))
    craft = row("craft", "X-wing")
    page = viewer.get(f"/admin/catalog/craft/{craft.pk}/change/").text
    assert 'value="Laser Cannons"' in page
    assert viewer.post(f"/admin/catalog/craft/revert/{craft.history.first().pk}/").status_code == 403
    assert viewer.get("/admin/catalog/weapon/deleted/").status_code == 403


def test_a_craft_with_as_many_guns_as_a_sheet_may_give_it_can_be_saved(gm_client):
    guns = tuple(GunSpec(name=f"Gun {n}") for n in range(MOST_PARTS))
    store.save_all([CraftSpec(name="Porcupine", guns=guns)], None)
    entry_form(gm_client, "craft", "Porcupine").save({"hull": "5D"})
    assert lookup.named("craft", "Porcupine").guns == guns
