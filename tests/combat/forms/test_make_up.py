import pytest
from msgspec.structs import replace

from catalog import lookup, stock, store
from catalog.spec_forms import CharacterForm
from tests.combat.fights import code


@pytest.mark.parametrize("name", ["Rock", "Rock, sharp: 4D"])
def test_the_dice_for_a_weapon_that_uses_an_attribute_are_a_specialisation(stocked, gm, desk_of, name):
    store.save_all([replace(stock.spec("Dagger"), name=name, skill="dexterity")], gm)
    desk = desk_of()
    desk.submit("make-up", called="Urchin", attack="5D", weapon=lookup.named("weapon", name).source)
    sheet = desk["Urchin"].sheet
    assert (sheet.skill("dexterity", name), sheet.skill("dexterity")) == (code("5D"), code("2D"))
    imported = CharacterForm(CharacterForm.data_for(sheet))
    assert imported.is_valid(), imported.errors
    assert imported.spec().skills == sheet.skills
