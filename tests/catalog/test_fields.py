from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from catalog import fields
from catalog.stats.die_codes import DieCode
from catalog.stats.ranges import Ranges
from catalog.stats.rolls import Roll

D = DieCode.of
CODE, CODES, SKILLS = fields.DieCodeField(), fields.DieCodesField(), fields.SkillsField()
WHOLE, ARCS, DISTANCES = fields.WholeNumberField(0, 2000), fields.ArcsField(), fields.DistancesField()

READ = [
    (CODE, "3d + 1", D(3, 1)),
    (CODE, "0D", D(0)),
    (fields.DieCodeField(signed=True), "-1D", D(-1)),
    (fields.RollField(), "4D10+1", Roll(4, 10, 1)),
    (fields.RangesField(), "3-10/30/120", Ranges(3, 10, 30, 120)),
    (WHOLE, "1,600", 1600),
    (WHOLE, "0", 0),
    (fields.NumberField(), "4,9", 4.9),
    (CODES, "5D / 4D+1", (D(5), D(4, 1))),
    (fields.RollsField(), "1d6/0", (Roll(1, 6), Roll())),
    (DISTANCES, "0-2/4.5", (2, 4.5)),
    (ARCS, "Front 6; 2 back, turret 1", {"front": 6, "rear": 2}),
    (
        SKILLS,
        "Blaster: 4D, blaster:E-11 5d\nmelee 3D + 1.",
        {"blaster": D(4), "blaster: e-11": D(5), "melee combat": D(3, 1)},
    ),
]


@pytest.mark.parametrize(("field", "text", "value"), READ)
def test_a_field_reads_its_notation_and_shows_what_it_can_read(field, text, value):
    assert field.clean(text) == value
    assert field.clean(field.prepare_value(value)) == value
    assert not field.has_changed(value, text)
    assert field.to_python("  ") is None


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        (CODE, "3", "Write 3D for dice"),
        (CODE, "-1D", "below 0D"),
        (WHOLE, "7.5", "not a whole number"),
        (WHOLE, "-1", "The least is 0"),
        (WHOLE, "2001", "The most is 2,000"),
        (CODES, "5D//3D", "slash with nothing"),
        (DISTANCES, "4/2", "must rise"),
        (ARCS, "front 1, front 2", "each arc once"),
        (SKILLS, "blaster", "like dodge 3D\\+1"),
        (SKILLS, "blaster 4X+1", "like dodge 3D\\+1"),
        (SKILLS, "blaster 4", "Write 4D for dice"),
        (SKILLS, "blaster 4D dodge 3D", "needs a comma"),
        (SKILLS, "blaster 4D, blasters 5D", "listed twice"),
        (SKILLS, "bla\x00ster 4D", "Null"),
    ],
)
def test_a_field_explains_what_it_cannot_read(field, text, message):
    with pytest.raises(ValidationError, match=message):
        field.clean(text)


@given(st.text("0123456789dD+-/,.:; \nfront²٣") | st.text())
def test_any_text_gives_a_value_that_reads_back_or_a_message(text):
    for field, _, _ in READ:
        value = None
        with suppress(ValidationError):
            value = field.clean(text)
        if value and field is not ARCS:
            assert field.clean(field.prepare_value(value)) == value


def test_a_name_is_tidied_and_bounded_wherever_it_is_asked_for():
    field = fields.NameField("Dock guard", longest=12)
    assert field.clean(" Pade\u0301's \x07  guard ") == "Padé's guard"
    assert field.widget.attrs["placeholder"] == "Dock guard"
    for typed, message in [("\x07", "Give a name, like Dock guard."), ("x" * 13, "at most 12 characters")]:
        with pytest.raises(ValidationError, match=message):
            field.clean(typed)
    assert fields.NameField(label="Called", max_length=200).clean("x" * 200) == "x" * 200
