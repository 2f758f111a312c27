"""A manner in spreadsheets, and when a stat block replaces its entry."""

import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.kinds import kind_of
from catalog.stats.characters import CharacterSpec
from catalog.stats.manner import Manner, Stance, manner_fields, manner_of
from catalog.transfer import export, files
from catalog.transfer.catalog_snapshot import CatalogSnapshot
from tests.catalog.transfer.test_tactics import imported

WARY = Manner(stance=Stance.DISTANCE, focuses=True, breaks_at=40, surrenders=True, gm_plays=True)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("name", ["Thug", "TIE/ln"])
def test_it_survives_a_spreadsheet(name, ending):
    spec = replace(stock.spec(name), **manner_fields(WARY))
    assert manner_of(imported(export.exported(kind_of(spec), [spec], {}, ending))) == WARY


def test_a_stance_may_be_typed_as_the_page_shows_it():
    assert imported(b"Name,Dexterity,Stance\nGuard,3D,Holds its ground\n").stance is Stance.HOLD


@pytest.mark.parametrize(
    "content", [b"Name,Dexterity\nGuard,5D\n", b"Guard\nDEXTERITY 5D\nSTRENGTH 2D\nMove: 10\n"]
)
def test_an_import_that_gives_none_keeps_that_of_the_entry_that_it_replaces(content):
    shelf = CatalogSnapshot.of_stock()
    shelf.add(CharacterSpec(name="Guard", **manner_fields(WARY)), [])
    (arrival,) = files.plan_for(content, shelf).arrivals
    assert (str(arrival.draft.spec.dexterity), manner_of(arrival.draft.spec)) == ("5D", WARY)
