from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.stats.die_codes import DieCode
from catalog.stats.numbers import parse_number, parse_whole, show_number
from catalog.stats.ranges import Band, Ranges
from catalog.stats.rolls import Roll
from catalog.stats.value import NotationError


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3d+1", "3D+1"),
        (" 3 D + 1 ", "3D+1"),
        ("3D+3", "4D"),
        ("3D-1", "2D+2"),
        ("+2", "+2"),
        ("0", "0D"),
        ("3d6", "3D"),
    ],
)
def test_die_codes_are_read_as_people_write_them(text, shown):
    assert str(DieCode.parse(text)) == shown


def test_a_penalty_covers_its_pips():
    penalty = DieCode.parse("−1D+1", signed=True)
    assert (penalty.in_pips, penalty.dice, penalty.pips) == (-4, -1, -1)
    assert DieCode.of(3) + penalty == DieCode.of(1, 2)


@given(st.integers(-300, 300))
def test_a_die_code_reads_back(pips):
    code = DieCode(pips)
    assert DieCode.parse(str(code), signed=True) == DieCode.parse(code.signed(), signed=True) == code


@pytest.mark.parametrize(
    ("text", "roll", "lowest", "highest"),
    [
        ("2d8", Roll(2, 8), 2, 16),
        ("4D10 + 1", Roll(4, 10, 1), 5, 41),
        ("d6-1", Roll(1, 6, -1), 0, 5),
        ("7", Roll(plus=7), 7, 7),
    ],
)
def test_rolls(text, roll, lowest, highest):
    assert Roll.parse(text) == Roll.parse(str(roll)) == roll
    assert (roll.lowest, roll.highest) == (lowest, highest)


@pytest.mark.parametrize(
    ("metres", "band"),
    [
        (2.9, Band.POINT_BLANK),
        (3, Band.SHORT),
        (10, Band.SHORT),
        (10.1, Band.MEDIUM),
        (120, Band.LONG),
        (121, None),
    ],
)
def test_range_bands_include_their_far_edge(metres, band):
    assert Ranges.parse("3–10 / 30 / 120 m").band(metres) is band


@pytest.mark.parametrize(
    ("text", "number"), [("1,600", 1600), ("1 600", 1600), ("4,9", 4.9), ("0,125", 0.125), ("−3", -3)]
)
def test_numbers(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("number", [0, 12, 0.5, 26.7, 1600, 0.00001])
def test_a_number_reads_back(number):
    assert parse_number(show_number(number)) == number


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (DieCode.parse, "2d8", "not a die code"),
        (DieCode.parse, "101D", "most is 100D"),
        (Roll.parse, "3D", "not a roll"),
        (Roll.parse, "1001d6", "most is 1,000"),
        (Roll.parse, "2d1", "2 to 1,000 sides"),
        (Ranges.parse, "50-300/800/1.5", "must rise"),
        (Ranges.parse, "10/30", "not a set of ranges"),
        (parse_number, "nan", "not a number"),
        (parse_whole, "7.5", "not a whole number"),
    ],
)
def test_bad_notation_is_explained(parse, text, message):
    with pytest.raises(NotationError, match=message):
        parse(text)


@given(st.text("0123456789dD+-/,. ²٣") | st.text())
def test_any_text_gives_a_value_that_reads_back_or_a_notation_error(text):
    for notation in (DieCode, Roll, Ranges):
        value = None
        with suppress(NotationError):
            value = notation.parse(text)
        assert not value or notation.parse(str(value)) == value


def test_a_roll_with_no_dice_is_a_number_that_reads_back():
    assert Roll.parse("0d8+2") == Roll.parse(str(Roll.parse("0d8+2"))) == Roll(plus=2)
    with pytest.raises(NotationError, match="below 0"):
        Roll.parse("0d6-5")
