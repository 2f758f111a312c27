import pytest

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.value import NotationError
from combat.encounter.commands.places import Features
from combat.encounter.typed_places import read


@pytest.mark.parametrize(
    ("text", "features", "distance", "width"),
    [
        ("Bar, half cover, 10 m", Features("Bar", Cover.HALF), 10, None),
        ("  Bar ,10m;  ½ Cover.", Features("Bar", Cover.HALF), 10, None),
        (
            "Bay 94, 1,600 metres away, three-quarters cover",
            Features("Bay 94", Cover.THREE_QUARTERS),
            1600,
            None,
        ),
        (
            "Ridge, 1.5 km, 4,5 m across, Very Difficult terrain",
            Features("Ridge", terrain=Difficulty.VERY_DIFFICULT),
            1500,
            4.5,
        ),
        (
            "Vent, very thick smoke, dark,",
            Features("Vent", smoke=Smoke.VERY_THICK, light=Light.DARKNESS),
            None,
            None,
        ),
        ("Door, solid, hidden, 3 units", Features("Door", solid=True, hidden=True), 3, None),
        ("Bay 7,10 m", Features("Bay 7"), 10, None),
    ],
)
def test_a_typed_place(text, features, distance, width):
    assert read(text) == (features, distance, width)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (", half cover", "Start with a name"),
        ("Bar, haf cover", "“haf cover” is not"),
        ("Bar, 1.2.3 m", "not a number"),
        ("Bar half cover 10 m", "commas"),
    ],
)
def test_what_cannot_be_read_is_named(text, fault):
    with pytest.raises(NotationError, match=fault):
        read(text)
