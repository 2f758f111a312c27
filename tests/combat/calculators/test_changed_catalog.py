"""The calculators work whatever the GM has done to the stock entries."""

import pytest
from msgspec.structs import replace

from catalog import lookup
from catalog.models import MODELS, HouseRuleSet, Weapon
from catalog.stats.gear import WeaponSpec
from catalog.stats.rolls import Roll
from catalog.store import save_all
from combat.calculators.urls import CALCULATORS

pytestmark = pytest.mark.usefixtures("stocked")


def rename(row):
    row.hold(replace(row.stored, name=f"Renamed {row.pk}"))
    row.other_names = ""
    row.save()


def delete_the_rifle():
    Weapon.objects.get(name="Blaster Rifle").delete()


def rename_everything():
    for model in MODELS.values():
        for row in model.objects.all():
            rename(row)


def delete_everything():
    for model in (*reversed(MODELS.values()), HouseRuleSet):
        model.objects.all().delete()


def leave_one_club():
    delete_everything()
    save_all([WeaponSpec(name="Club", damage=(Roll(1, 6),))], None)


def give_the_rifle_too_many_dice():
    save_all([replace(lookup.named("weapon", "Blaster Rifle"), damage=(Roll(1000, 100),))], None)


def make_the_pistol_too_fast_to_compare():
    save_all([replace(lookup.named("weapon", "Blaster Pistol"), rate_of_fire=17)], None)


@pytest.mark.parametrize(
    "change",
    [
        delete_the_rifle,
        rename_everything,
        delete_everything,
        leave_one_club,
        give_the_rifle_too_many_dice,
        make_the_pistol_too_fast_to_compare,
    ],
)
def test_every_calculator_opens_on_an_answer(client, gm_client, change):
    change()
    for visitor in (client, gm_client):
        for calculator in CALCULATORS:
            page = visitor.get(f"/tools/{calculator.name}/")
            assert page.context["form"].errors == {}, calculator.name
            assert page.context["answer"].data


def test_a_comparison_opens_with_the_weapons_that_are_left(client):
    delete_the_rifle()
    compared = client.get("/tools/weapons/").context["answer"].data["weapons"]
    assert list(compared) == ["Blaster Pistol", "Bowcaster", "Blaster Carbine"]


def test_a_link_to_a_deleted_weapon_is_told_of_one_that_exists(ask):
    delete_the_rifle()
    (why,) = ask("damage", 400, weapon="Blaster Rifle", hp=5)["errors"]["weapon"]
    refusal, _, suggested = why.removesuffix(".").partition(" Name one like ")
    assert refusal == "There is no “Blaster Rifle” to choose."
    assert ask("damage", weapon=suggested, hp=5)["chance_to_drop"] >= 0


@pytest.mark.parametrize(
    ("calculator", "query"),
    [
        ("weapons", {"skill": "5D", "target": "Stormtrooper"}),
        ("side-by-side", {"distance": 5, "weapon": "Dagger"}),
    ],
)
def test_no_message_suggests_a_deleted_weapon(ask, calculator, query):
    delete_the_rifle()
    assert "Blaster Rifle" not in str(ask(calculator, 400, **query))


def test_the_stock_entries_stand_in_for_an_empty_catalog(gm_client):
    delete_everything()
    page = gm_client.get("/tools/weapons/", {"skill": "5D", "target": "X-wing", "weapon1": "Bowcaster"})
    assert list(page.context["answer"].data["weapons"]) == ["Bowcaster"]
    assert '<option value="Dagger">' in page.text


def test_side_by_side_needs_nothing_from_the_catalog(ask):
    query = {"distance": 50, "aimed": 1, "mode": "auto"}
    before = ask("side-by-side", **query)
    delete_everything()
    assert ask("side-by-side", **query) == before
