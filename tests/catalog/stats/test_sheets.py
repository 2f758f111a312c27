import pytest
from msgspec.structs import replace

from catalog import stock
from catalog.stats.characters import CharacterSpec
from catalog.stats.conditions import ConditionSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.gear import layering_fault
from catalog.stats.skills import skill_name

D = DieCode.of


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Lightsaber", "lightsabre"),
        ("Melee", "melee combat"),
        ("Armor  Repair", "armour repair"),
        ("Blasters:DL-44", "blaster: dl-44"),
    ],
)
def test_a_skill_has_one_name(text, name):
    assert skill_name(text) == name


def test_an_unlisted_skill_rolls_its_attribute_and_the_force_rolls_nothing():
    sheet = CharacterSpec(name="Kessa", dexterity=D(3), mechanical=D(4), technical=D(1))
    skills = ("bowcaster", "walker operation", "hover vehicle repair", "sense")
    assert [sheet.skill(name) for name in skills] == [D(3), D(4), D(1), D(0)]


def test_a_specialisation_counts_only_with_its_weapon():
    trooper = stock.spec("Imperial Navy trooper")
    assert trooper.skill("blaster", "Blaster Rifle") == D(4, 2)
    assert trooper.skill("blaster", "Blaster Pistol") == trooper.skill("blaster") == D(3, 1)
    assert stock.spec("Rebel pilot").skill("starfighter piloting", "X-wing (T-65B)") == D(6)
    assert stock.spec("Rebel pilot").skill("starfighter piloting", "Y-wing (BTL-S3)") == D(3)


def test_armour_lowers_only_dexterity_and_its_skills_and_never_below_nothing():
    trooper = stock.spec("Stormtrooper")
    assert [trooper.skill(name) for name in ("dexterity", "blaster", "brawling")] == [D(2), D(3), D(3)]
    assert replace(trooper, dexterity=D(0, 1)).skill("grenade") == D(0)


@pytest.mark.parametrize(
    ("outer", "fits"),
    [
        ("Stormtrooper Armour", False),
        ("Scout Armour", False),
        ("Field Armour", True),
        ("Protective Vest", True),
    ],
)
def test_what_diamond_web_fits_under(outer, fits):
    assert (layering_fault((stock.spec(outer), stock.spec("Diamond Web"))) is None) is fits


def test_a_condition_lists_its_effects():
    assert stock.spec("Evading").effects() == ["+1D defence", "no attack"]
    assert ConditionSpec(name="Dazed", attack_points=-2).effects() == ["-2 on attack rolls"]
