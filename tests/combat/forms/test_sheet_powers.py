"""A sheet's powers and belongings in a fight: edited, updated from the catalog, and read from a file."""

import pytest
from msgspec.structs import replace

from catalog import lookup, store
from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.powers import ForceSkill, PowerCase, PowerRoll, PowerSpec
from combat.encounter.catalog_updates import updated
from combat.services import catalog_updates
from combat.services.archive.format import BadFileError
from combat.services.archive.validate_specs import Figures, local_keys
from tests.combat.fights import character, hero
from tests.combat.tracker_client import BAD_INPUT
from tests.html_forms import FormData


@pytest.fixture
def desk(desk_of, stocked):
    return desk_of(hero("Kessa"))


def opened(desk):
    return FormData(desk.get("do/edit/", "Kessa").text).data


def test_rows_in_the_dialog(desk):
    rows = {"skills-40-name": "sense", "skills-40-figure": "2D", "powers-1-name": "life sense"}
    desk.post("do/edit/", opened(desk) | rows | {"items-1-name": "Medpac", "items-1-figure": "2"})
    sheet = desk["Kessa"].sheet
    assert (sheet.skills["sense"], sheet.items) == (DieCode.of(2), {"Medpac": 2})
    assert sheet.powers == (lookup.named("power", "Life Sense"),)


def test_rows_left_alone_keep_what_changed_meanwhile_through_a_mistake(desk):
    desk.submit("edit", "Kessa", items="Medpac ×2")
    form = opened(desk)
    desk.submit("edit", "Kessa", items="Medpac ×1")
    page = desk.post("do/edit/", form | {"skills-40-name": "sense", "skills-40-figure": "x"}, BAD_INPUT).text
    again = FormData(page)
    [wrong] = [name for name in again.invalid if name.endswith("figure")]
    assert again[wrong] == "x"
    desk.post("do/edit/", again.data | {wrong: "1D"})
    assert (desk["Kessa"].sheet.items, desk["Kessa"].sheet.skills["sense"]) == ({"Medpac": 1}, DieCode.of(1))


def test_a_fight_takes_newer_powers_only_when_asked(desk):
    desk.submit("edit", "Kessa", powers="Rage, Hush")
    rage = lookup.named("power", "Rage")
    assert catalog_updates.outdated(desk.fight) == []
    store.save_all([replace(rage, kept_up=True), replace(rage, name="Hush")], None)
    assert catalog_updates.outdated(desk.fight) == ["Kessa"]
    assert desk["Kessa"].sheet.powers == (rage, PowerSpec(name="Hush"))
    after = updated(desk["Kessa"], catalog_updates.offer(desk.fight).catalog)
    assert after.sheet.powers == (lookup.named("power", "Rage"), lookup.named("power", "Hush"))


def test_a_files_powers_are_linked_by_their_figures(stocked):
    rage = lookup.named("power", "Rage")
    own = replace(rage, name="Gloom", gives=ConditionSpec(name="", attack_dice=DieCode(-3)))
    sheet = replace(character("Oru"), powers=(replace(rage, source="power:9999"), own))
    assert Figures(local_keys()).spec(sheet).powers == (rage, replace(own, source=""))


@pytest.mark.parametrize(
    "changes",
    [
        {"powers": (PowerSpec(name="Hush", rolls=(PowerRoll(ForceSkill.SENSE, ()),)),)},
        {"powers": (PowerSpec(name="Hush", rolls=(PowerRoll(ForceSkill.SENSE, (PowerCase(),)),)),)},
        {"powers": (PowerSpec(name="Hush"), PowerSpec(name="hush"))},
        {"powers": (PowerSpec(name="Hush", dark_side_points=-1),)},
        {"items": {"Medpac": -1}},
        {"credits": -1},
    ],
)
def test_a_file_with_impossible_figures_is_refused(changes):
    with pytest.raises(BadFileError):
        Figures({}).spec(replace(character("Oru"), **changes))
