"""Whoever saves second is told of the first one's edit, and neither edit is lost."""

import html

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalog import lookup
from catalog.models import HouseRuleSet
from tests.catalog.admin.pages import Form, entry_form, row
from tests.html_forms import FormData

pytestmark = pytest.mark.usefixtures("stocked")

IMPORT = "/admin/catalog/craft/import/"


def warned(form, changes):
    """The page's text. The form becomes the one that the page shows."""
    response = form.client.post(form.url, form.data | changes)
    assert response.status_code == 200
    form.data = FormData(response.text.partition('_form" novalidate>')[2]).data
    return html.unescape(response.text)


def button_form(page, action):
    return FormData(page.text.partition(f'action="{action}"')[2].partition("</form>")[0]).data


def x_wing():
    return lookup.named("craft", "X-wing")


def test_two_edits_of_one_entry_are_both_kept(gm_client):
    first, second = (entry_form(gm_client, "craft", "X-wing") for _ in range(2))
    first.save({"hull": "5D", "guns-1-name": "Torpedoes", "other_names": "X-wing\nT-65"})
    page = warned(second, {"shields": "2D", "guns-1-ammo": "8"})
    assert "Hull or body:</b> 4D → 5D" in page
    assert str(x_wing().shields) == "1D"
    second.save()
    craft = lookup.named("craft", "T-65")
    assert (str(craft.hull), str(craft.shields)) == ("5D", "2D")
    assert [(gun.name, gun.ammo) for gun in craft.guns] == [("Laser Cannons", None), ("Torpedoes", 8)]


def test_of_two_edits_of_one_figure_the_later_stands_after_the_warning(gm_client):
    first, second = (entry_form(gm_client, "character", "Stormtrooper") for _ in range(2))
    first.save({"move": "11", "skills-40-name": "hide", "skills-40-figure": "4D"})
    sneak = {"skills-40-name": "sneak", "skills-40-figure": "3D"}
    assert "Move:</b> 10 → 11" in warned(second, {"move": "12", **sneak})
    second.save()
    trooper = lookup.named("character", "Stormtrooper")
    assert trooper.move == 12
    assert {"hide", "sneak"} <= trooper.skills.keys()
    assert trooper.weapons[0].source


def test_correcting_a_mistake_does_not_pass_over_the_warning(gm_client):
    first, second = (entry_form(gm_client, "craft", "X-wing") for _ in range(2))
    first.save({"hull": "5D"})
    assert "is not a die code" in warned(second, {"shields": "lots"})
    assert "4D → 5D" in warned(second, {"shields": "2D"})


def test_saving_twice_from_one_page_is_no_clash(gm_client):
    form = entry_form(gm_client, "craft", "X-wing")
    form.save({"hull": "5D"})
    form.save({"hull": "5D"})
    assert row("craft", "X-wing").history.count() == 2


def test_an_edit_of_an_entry_that_was_deleted_meanwhile_is_offered_as_a_new_one(gm_client):
    form = entry_form(gm_client, "craft", "X-wing")
    gm_client.post(form.url.replace("change", "delete"), {"post": "yes"})
    page = warned(form, {"hull": "5D"})
    assert "was deleted" in page
    assert x_wing() is None
    form.url = "/admin/catalog/craft/add/"
    assert f'action="{form.url}"' in page
    form.save()
    assert (str(x_wing().hull), len(x_wing().guns)) == ("5D", 2)


def test_two_edits_of_one_rule_set_are_both_kept(gm_client):
    url = f"/admin/catalog/houseruleset/{HouseRuleSet.objects.create(name='Gritty').pk}/change/"
    first, second = Form(gm_client, url), Form(gm_client, url)
    first.save({"to_hit-base": "9", "to_hit-cover-0-2": "-4", "name": "Grim"})
    assert "7 → 9" in warned(second, {"to_hit-cover-0-1": "-3", "is_default": "on"})
    second.save()
    rules = lookup.house_rules()
    assert (rules.to_hit.base, list(rules.to_hit.cover.values())[1:3]) == (9, [-3, -4])
    assert lookup.house_rule_set().name == "Grim"


def test_a_reset_does_not_undo_an_edit_that_its_page_did_not_show(gm_client):
    url = f"/admin/catalog/houseruleset/{HouseRuleSet.objects.get().pk}"
    reset = button_form(gm_client.get(f"{url}/change/"), f"{url}/reset/")
    Form(gm_client, f"{url}/change/").save({"to_hit-base": "9"})
    assert "after you opened" in gm_client.post(f"{url}/reset/", reset, follow=True).text
    assert lookup.house_rules().to_hit.base == 9
    gm_client.post(f"{url}/reset/", button_form(gm_client.get(f"{url}/change/"), f"{url}/reset/"))
    assert lookup.house_rules().to_hit.base == 7


def test_going_back_does_not_undo_an_edit_that_history_did_not_show(gm_client):
    craft = row("craft", "X-wing")
    revert = f"/admin/catalog/craft/revert/{craft.history.get().pk}/"
    entry_form(gm_client, "craft", "X-wing").save({"hull": "5D"})
    stale = button_form(gm_client.get(f"/admin/catalog/craft/{craft.pk}/history/"), revert)
    entry_form(gm_client, "craft", "X-wing").save({"hull": "6D"})
    page = gm_client.post(revert, stale, follow=True)
    assert "after you opened" in page.text
    assert str(x_wing().hull) == "6D"
    gm_client.post(revert, button_form(page, revert))
    assert str(x_wing().hull) == "4D"


def test_restoring_does_not_undo_the_edit_of_someone_who_restored_it_first(gm_client):
    craft = row("craft", "X-wing")
    gm_client.post(f"/admin/catalog/craft/{craft.pk}/delete/", {"post": "yes"})
    revert = f"/admin/catalog/craft/revert/{craft.history.latest().pk}/"
    restore = button_form(gm_client.get("/admin/catalog/craft/deleted/"), revert)
    gm_client.post(revert, restore)
    entry_form(gm_client, "craft", "X-wing").save({"hull": "6D"})
    gm_client.post(revert, restore)
    assert str(x_wing().hull) == "6D"


def test_an_import_confirmed_after_an_edit_is_previewed_again(gm_client, settings, tmp_path):
    settings.SWGM_DATA_DIR = tmp_path
    file = SimpleUploadedFile("fleet.csv", b"Name,Hull\nX-wing (T-65B),5D\nReed punt,1D")
    token = gm_client.post(IMPORT, {"file": file}).context["token"]
    entry_form(gm_client, "craft", "X-wing").save({"shields": "2D"})
    again = gm_client.post(IMPORT, {"token": token})
    assert "X-wing (T-65B) changed after the preview" in again.text
    assert lookup.named("craft", "Reed punt") is None
    entry_form(gm_client, "craft", "TIE/ln").save({"hull": "3D"})
    assert gm_client.post(IMPORT, {"token": again.context["token"]}).status_code == 302
    assert (str(x_wing().hull), str(x_wing().shields)) == ("5D", "2D")


def test_a_paste_saved_after_an_edit_warns_once_and_keeps_the_text(gm_client):
    text = {"paste-text": "Stormtrooper: All stats are 5D."}
    preview = gm_client.post("/catalog/paste/preview/", text | {"paste-saving": "1"})
    entry_form(gm_client, "character", "Stormtrooper").save({"move": "11"})
    page = gm_client.post("/catalog/paste/", FormData(preview.text).data | text)
    assert "Stormtrooper changed after the preview" in page.text
    assert lookup.named("character", "Stormtrooper").move == 11
    gm_client.post("/catalog/paste/", FormData(page.text).data)
    assert str(lookup.named("character", "Stormtrooper").strength) == "5D"
