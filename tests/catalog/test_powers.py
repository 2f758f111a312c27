"""Force powers in the catalog: the form, the stock, and the sheets that know them."""

import pytest
from django.contrib.auth.models import Group, Permission
from msgspec.structs import replace

from catalog import lookup, stock, store
from catalog.models import Character, Power, StockMark
from catalog.spec_forms import ConditionForm, PowerForm
from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.powers import ForceSkill, PowerCase, PowerEffect, PowerRoll, PowerSpec
from tests.catalog.admin.pages import Form, entry_form, row

STOCK = {power.name: power for power in stock.all_specs("power")}
HUSH = replace(STOCK["Emptiness"], name="Hush")


def made(**typed):
    form = PowerForm({"name": "Hush", **typed})
    assert form.is_valid(), form.errors
    return form.spec()


def knowing(*names):
    return CharacterSpec(name="Oru", powers=tuple(PowerSpec(name=name) for name in names))


def powers_of_oru():
    return lookup.named("character", "Oru").powers


@pytest.mark.parametrize(
    ("line", "case"),
    [
        ("Moderate", PowerCase("", Difficulty.MODERATE)),
        ("when calm:  very easy", PowerCase("when calm", Difficulty.VERY_EASY)),
        ("resisting: Control or Perception", PowerCase("resisting", None, ("control", "perception"))),
        ("Moderate + control or dodge", PowerCase("", Difficulty.MODERATE, ("control", "dodge"))),
    ],
)
def test_a_case(line, case):
    assert made(sense=line, sense_proximity="on").rolls == (PowerRoll(ForceSkill.SENSE, (case,), True),)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({}, "control"),
        ({"control": ";"}, "control"),
        ({"sense": "Tricky"}, "sense"),
        ({"sense": "15"}, "sense"),
        ({"sense": "when calm:"}, "sense"),
        ({"sense": "Easy\nModerate"}, "sense"),
        ({"sense": "calm: Easy\nCalm: Moderate"}, "sense"),
        ({"alter": "Easy + pluck"}, "alter"),
        ({"alter": "control + Easy"}, "alter"),
        ({"control": "Easy", "sense_relationship": "on"}, "sense"),
        ({"control": "Easy", "effect": "strikes-with-lightning"}, "alter"),
        ({"alter": "Easy", "effect": "injures-by-the-margin"}, "alter"),
        ({"alter": "Easy", "effect": "flies"}, "effect"),
        ({"control": "Easy", "rounds": "3"}, "rounds"),
        ({"control": "Easy", "on_target": "on"}, "on_target"),
        ({"control": "Easy", "attribute_dice": "+1D"}, "attribute"),
        ({"control": "Easy", "one_action": "on"}, "skill_dice"),
    ],
)
def test_a_power_that_cannot_be_rolled_is_refused_by_its_field(typed, field):
    assert list(PowerForm({"name": "Hush", **typed}).errors) == [field]


def test_every_figure_of_a_power_has_a_field_and_a_place_on_the_page():
    own = set(PowerSpec.__struct_fields__) - {"rolls", "gives", "source"}
    assert own | set(ConditionForm.base_fields) <= set(PowerForm.base_fields)
    placed = sorted(name for group in PowerForm.groups.values() for name in group)
    assert placed == sorted(PowerForm.base_fields) == sorted(PowerForm.figure_names())


def test_it_gives_a_condition_only_if_asked():
    assert made(control="Easy", attack_points="0", cover="none").gives is None
    assert made(control="Easy", reminder="on", rounds="2").gives == ConditionSpec(name="")
    assert made(control="Easy", defence_dice="-1D").gives == ConditionSpec(name="", defence_dice=DieCode(-3))


def test_the_stock_figures():
    sabre, focus = STOCK["Lightsabre Combat"], STOCK["Concentration"]
    assert [str(roll.cases[0]) for roll in sabre.rolls] == ["Moderate", "Easy"]
    assert sabre.kept_up
    assert sabre.gives == ConditionSpec(name="", lightsabre_combat=True, parries_bolts=True)
    assert (focus.gives.skill_dice, focus.gives.one_action, focus.rounds) == (DieCode.of(4), True, 1)
    assert [STOCK[name].dark_side_points for name in ("Telekinesis", "Rage", "Transfer Life")] == [0, 1, 2]
    assert {power.effect for power in STOCK.values()} == set(PowerEffect)
    assert stock.spec("Lightsabre Combat") == ConditionSpec(name="Lightsabre Combat", lightsabre_combat=True)


def test_they_are_listed_and_found_in_any_spelling(stocked):
    assert [power.name for power in lookup.powers()] == sorted(STOCK, key=str.casefold)
    assert all(power.source.startswith("power:") for power in lookup.powers())
    for typed, name in (("lightsaber combat", "Lightsabre Combat"), ("doppleganger", "Doppelganger")):
        assert lookup.named("power", typed).name == name
        assert lookup.search(typed, ["power"])[0].name == name
        assert "power" not in {entry.kind for entry in lookup.search(typed)}


def test_an_older_installation_gets_them_and_the_right_to_edit_them(stocked, django_user_model):
    of_powers = Permission.objects.filter(content_type__model="power")
    Group.objects.get(name=stock.EDITORS).permissions.remove(*of_powers)
    Power.objects.all().delete()
    StockMark.objects.filter(key__contains="power").exclude(key__startswith="weapon").delete()
    reader = django_user_model.objects.create_user("reader")
    reader.user_permissions.add(Permission.objects.get(codename="view_condition"))
    stock.add_missing()
    assert Power.objects.count() == len(STOCK)
    assert set(of_powers) <= set(Group.objects.get(name=stock.EDITORS).permissions.all())
    assert reader.get_all_permissions() == {"catalog.view_condition", "catalog.view_power"}


def test_a_sheet_follows_its_powers_and_outlives_them(stocked):
    store.save_all([knowing("lightsaber combat", "Lightsabre Combat")], None)
    assert powers_of_oru() == (lookup.named("power", "Lightsabre Combat"),)
    entry = row("power", "Lightsabre Combat")
    entry.hold(replace(entry.spec, name="Blade Dance", dark_side_points=1))
    entry.save()
    assert powers_of_oru() == (entry.spec,)
    store.delete_all(Power, [entry.pk], None)
    assert powers_of_oru() == (replace(entry.spec, source=""),)
    store.save_all([knowing("Blade Dance")], None)
    assert powers_of_oru() == (replace(entry.spec, source=""),)
    assert Character.history.filter(name="Oru").count() == 1


def test_a_name_is_linked_once_there_is_such_a_power(stocked):
    store.save_all([knowing("hush")], None)
    assert powers_of_oru() == (PowerSpec(name="hush"),)
    store.save_all([HUSH], None)
    assert row("character", "Oru").stored.powers == (lookup.named("power", "Hush"),)


def test_a_gm_makes_one_in_the_admin(stocked, sign_in):
    client = sign_in("ed", stock.EDITORS, staff=True)
    store.save_all([knowing("Hush")], None)
    form = Form(client, "/admin/catalog/power/add/")
    assert "“Tricky” is neither a difficulty" in form.refused({"name": "Hush", "alter": "Tricky"})
    form.save({"name": "Hush", "alter": "near: Easy\r\nfar: Heroic", "defence_points": "2"})
    entry_form(client, "power", "Hush").save({"name": "Stillness", "kept_up": "on"})
    [power] = powers_of_oru()
    assert (power.name, power.kept_up, power.gives.defence_points) == ("Stillness", True, 2)
    history = client.get(f"/admin/catalog/power/{row('power', 'Stillness').pk}/history/")
    assert "Can be kept up" in history.text
    assert "near: Easy; far: Heroic" in client.get(f"/catalog/entry/{power.source}/").text
