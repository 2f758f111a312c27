import pytest

from catalog.stats.portraits import initials


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ilsa Marrek", "IM"),
        ("Stormtrooper 1", "S1"),
        ("Scout Trooper 12", "S12"),
        ("Stormtrooper (B)", "SB"),
        ("Tarruk", "Ta"),
        ("Lt. Corvane", "Lt"),
        ("J. Corvane", "JC"),
        ("Scout sniper", "Sc"),
        ("Jabba the Hutt", "JH"),
        ("R2-D2", "R2"),
        ("X-wing", "Xw"),
        ("AT-AT", "AT"),
        ("AT-ST", "ST"),
        ("Thug (veteran)", "Th"),
        ("“Lucky” Öst", "LÖ"),
        ("(unknown)", "Un"),
        ("???", "?"),
    ],
)
def test_initials(name, expected):
    assert initials(name) == expected
