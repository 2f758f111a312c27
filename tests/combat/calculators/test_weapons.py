import pytest
from msgspec.structs import replace

from catalog import lookup
from catalog.stats.characters import CharacterSpec
from catalog.store import save_all

pytestmark = pytest.mark.usefixtures("stocked")
QUERY = {"skill": "5D", "target": "Stormtrooper", "weapon1": "Light Repeating Blaster"}


def test_each_band_agrees_with_the_to_hit_calculator(ask):
    bands = ask("weapons", **QUERY | {"weapon1": "Blaster Rifle", "cover": "half"})["weapons"][
        "Blaster Rifle"
    ]
    assert list(bands) == ["point-blank", "short", "medium", "long"]
    for band, cell in bands.items():
        assert cell["hit"] == ask("to-hit", skill="5D", dodge="3D", range=band, cover="half")["chance"]
        assert cell["damage"] == pytest.approx(cell["hit"] * 16.5)


def test_a_blade_reaches_no_farther_than_it_can_be_thrown(ask):
    weapons = ask("weapons", **QUERY | {"weapon1": "Vibroaxe", "weapon2": "Dagger"})["weapons"]
    assert weapons["Vibroaxe"]["point-blank"]["hit"] == 0.75
    assert weapons["Vibroaxe"]["short"] == {"refused": "Out of reach"}
    assert weapons["Dagger"]["short"]["hit"] == 0.7


def test_a_weapon_that_cannot_hurt_the_target_says_so(ask):
    weapons = ask("weapons", **QUERY | {"weapon1": "Vibroaxe", "target": "Blast Door"})["weapons"]
    assert weapons["Vibroaxe"]["point-blank"] == {"refused": "Cannot hurt it"}


def test_too_many_shots_are_refused_at_the_fastest_weapon(ask):
    save_all([replace(lookup.named("weapon", "Submachine Gun"), rate_of_fire=15)], None)
    assert list(ask("weapons", 400, **QUERY, weapon2="Submachine Gun")["errors"]) == ["weapon2"]


def test_a_comparison_of_no_weapons_asks_for_one(ask):
    assert list(ask("weapons", 400, **QUERY | {"weapon1": ""})["errors"]) == ["weapon1"]


def test_the_classic_rules_give_chances_and_no_points(ask):
    cell = ask("weapons", **QUERY, rule_set="classic")["weapons"]["Light Repeating Blaster"]["short"]
    assert list(cell) == ["hit", "drop"]
    assert 0 < cell["drop"] < cell["hit"] < 1


def test_a_visitor_learns_nothing_of_the_gms_characters(client, gm_client):
    def seen(visitor, **query):
        return visitor.get("/tools/weapons/", QUERY | query).text

    before = seen(client), seen(client, target="The traitor")
    save_all(
        [CharacterSpec(name="The traitor"), replace(lookup.named("character", "Stormtrooper"), hp=1)], None
    )
    assert (seen(client), seen(client, target="The traitor")) == before
    assert "Chance to drop The traitor" in seen(gm_client, target="The traitor")
