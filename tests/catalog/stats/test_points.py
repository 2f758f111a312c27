import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from catalog import stock
from catalog.stats import hit_point_conversion
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Scale
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.hit_points import CraftRules, PointRules
from catalog.stats.house_rules.shapes import row_for

D = DieCode.of
RULES = HouseRules()


@pytest.mark.parametrize(
    ("strength", "dexterity", "stamina", "hp"),
    [(D(3), D(3), D(7), 48), (D(3, 1), D(3), None, 29), (D(3), D(3), D(8), 51), (D(3, 2), D(4), D(7), 53)],
)
def test_hit_points(strength, dexterity, stamina, hp):
    assert hit_point_conversion.hit_points(strength, dexterity, stamina, RULES) == hp


def test_house_rules_change_the_formula_and_an_override_beats_it():
    trooper, tough = stock.spec("Stormtrooper"), HouseRules(points=PointRules(strength_die=10))
    assert hit_point_conversion.max_hp(trooper, tough) == 22
    assert hit_point_conversion.max_hp(replace(trooper, hp=5), tough) == 5
    assert hit_point_conversion.max_ahp(replace(trooper.armour[0], ahp=0), RULES) == 0
    assert hit_point_conversion.max_shields(replace(stock.spec("X-wing"), shield_points=0), RULES) == 0


def test_length_counts_from_capital_scale_up():
    scales = (Scale.STARFIGHTER, Scale.CAPITAL, Scale.DEATH_STAR)
    assert [hit_point_conversion.struct_points(scale, D(4), 150, RULES) for scale in scales] == [
        400,
        2150,
        2150,
    ]


@pytest.mark.parametrize(("guns", "split"), [(60, [30, 12, 12, 6]), (6, [3, 1, 1, 1]), (2, [2, 0, 0, 0])])
def test_batteries_split_front_left_right_and_rear(guns, split):
    assert list(hit_point_conversion.battery_split(guns, RULES).values()) == split


@given(st.integers(0, 500), st.integers(0, 50), st.integers(0, 100))
def test_any_split_places_every_gun_once(guns, side, rear):
    split = hit_point_conversion.battery_split(
        guns, HouseRules(craft=CraftRules(side_share=side, rear_share=rear))
    )
    assert sum(split.values()) == guns
    assert min(split.values()) >= 0


def test_a_fraction_between_two_rows_belongs_to_the_lower():
    assert [row_for(RULES.to_hit.length, metres).dodge for metres in (99.5, 100, 10**6)] == [D(6), D(5), D(2)]


def test_the_stock_rules_are_within_their_own_bounds():
    assert msgspec.json.decode(msgspec.json.encode(RULES), type=HouseRules) == RULES
