"""Powers, and what a sheet holds of the Force and of belongings, through imports and exports."""

import pytest
from msgspec.structs import replace

from catalog import lookup, store
from catalog.stats.characters import CharacterSpec
from catalog.stats.powers import PowerSpec
from catalog.transfer.catalog_snapshot import CatalogSnapshot
from catalog.transfer.export import exported
from catalog.transfer.paste import TEXT, Paste
from catalog.transfer.plan import Effect
from tests.catalog.statblocks.test_force import JEDI, START
from tests.catalog.transfer.test_sheets import read, specs

ORU = CharacterSpec(
    name="Oru",
    powers=(PowerSpec(name="Life Sense"), PowerSpec(name="Hush, child")),
    force_sensitive=True,
    dark_side_points=2,
    credits=12_500,
    items={"Medpac": 0, "Rope, 20 m": 1, "2 of sabres": 3},
    droid=True,
)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_sheet_imports_back_unchanged(stocked, ending):
    store.save_all([ORU], None)
    saved = lookup.named("character", "Oru")
    content = exported("character", [saved], {}, ending)
    [arrival] = read(content, CatalogSnapshot.load()).arrivals
    assert (arrival.effect, arrival.draft.spec) == (Effect.SAME, replace(saved, source=""))
    assert [flag.text[:13] for flag in arrival.draft.flags] == ["“Hush, child”"]
    assert specs(content) == [ORU]


def test_columns_that_are_left_out_keep_their_figures(stocked):
    store.save_all([ORU], None)
    [sheet] = specs("Name,Move,Dexterity\nOru,12,2D\n", CatalogSnapshot.load())
    assert sheet == replace(lookup.named("character", "Oru"), move=12, source="")


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Name,Attack dice,Strength,Cover\nDazed,-1D,,half\n", "condition"),
        ('Name,Control,Sense,Kept up\nHush,"calm: Easy\nangry: Heroic",Easy,yes\n', "power"),
        ("Name,Dex,Control,Sense,Alter\nOru,3D,2D,2D,1D\n", "character"),
        ("Name,Ammo,Credits,Classic damage\nNeedler,10,500,3D\n", "weapon"),
    ],
)
def test_the_headings_tell_the_kind(content, kind):
    plan = read(content)
    assert (plan.faults, [one.draft.kind for one in plan.arrivals]) == ([], [kind])


def test_a_wrong_case_is_told_by_row_and_column():
    [fault] = read("Name,Control,Sense\nHush,Easy,Tricky\n").faults
    assert "Row 2" in fault
    assert "Sense" in fault


def test_an_equipment_column_gives_items_and_credits():
    [sheet] = specs('Name,Dex,Equipment\nOru,3D,"2 medpacs, 50 credits"\n')
    assert (sheet.items, sheet.credits) == ({"Medpac": 2}, 50)


def test_a_paste_has_the_catalogs_powers(stocked):
    paste = Paste({TEXT: JEDI.replace("resist stun", "stone skin")})
    [(_, sheet)] = paste.counted()
    assert lookup.named("power", "Lightsabre Combat") in sheet.powers
    assert [power.name for power in sheet.powers if not power.rolls] == ["Stone skin"]
    assert [flag.field for flag in paste.entries[0].flags if "Stone skin" in flag.text] == ["powers"]


@pytest.mark.parametrize("listed", ["Life\nDetection\nRage", "life detection\nrage, emptiness"])
def test_the_catalog_settles_where_a_wrapped_name_ends(listed):
    [sheet] = specs(f"{START}Force Powers: {listed}\nMove: 10", CatalogSnapshot.of_stock())
    assert [power.name for power in sheet.powers[:2]] == ["Life Detection", "Rage"]
