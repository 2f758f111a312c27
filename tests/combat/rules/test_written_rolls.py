"""The rolls that an adventure's text calls for."""

import pytest

from combat.rules.written_rolls import WrittenDice, rolls_in


def read(text):
    return [
        str(roll.dice) if isinstance(roll, WrittenDice) else f"{roll.skill} {roll.difficulty}"
        for roll in rolls_in(text)
    ]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("The drums do 6D.", ["6D"]),
        ("blaster 4D+2, dodge 3D + 1", ["4D+2", "3D+1"]),
        ("Wait 2d6 rounds, or d20+1, or 3D6", ["2d6", "1d20+1", "3d6"]),
        ("Damage: 5D/4D/3D", ["5D", "4D", "3D"]),
        ("Slicing it: security, Moderate.", ["security moderate"]),
        ("security, moderate.", ["security moderate"]),
        ("Make a Moderate security roll to get in", ["security moderate"]),
        ("a very easy\nsneak check", ["sneak very-easy"]),
        ("Difficult Perception check", ["perception difficult"]),
        ("Very Difficult Technical", ["technical very-difficult"]),
        ("search (15)", ["search 15"]),
        ("search (Very Easy)", ["search very-easy"]),
        ("Con: Heroic", ["con heroic"]),
        ("a Moderate (13) first aid roll", ["first aid 13"]),
        ("a Moderate search roll (difficulty 12)", ["search 12"]),
        ("search (Moderate, 12)", ["search 12"]),
        ("a Strength roll against a difficulty of 20", ["strength 20"]),
        ("a dodge roll of 15 or more", ["dodge 15"]),
        ("a sensors roll at Easy difficulty", ["sensors easy"]),
        ("a difficulty 10 stamina test", ["stamina 10"]),
        ("an Easy search or Perception roll", ["search easy", "perception easy"]),
        ("Easy search, Moderate sneak", ["search easy", "sneak moderate"]),
        ("after the search, Moderate security rolls open it", ["security moderate"]),
        ("Easy armor repair, Difficult lightsaber", ["armour repair easy", "lightsabre difficult"]),
        ("Moderate computer programming roll", ["computer programming/repair moderate"]),
        ("Easy climbing / jumping roll or take 3D", ["climbing/jumping easy", "3D"]),
        ("Moderate space transports repair roll", ["space transports repair moderate"]),
        ("Easy starship piloting roll", ["starfighter piloting easy"]),
    ],
)
def test_what_adventures_write(text, rolls):
    assert read(text) == rolls


@pytest.mark.parametrize(
    "text",
    [
        "R2-D2, R5D4 and Star Wars D6",
        "+1D to hit, -2D to dodge, STR+1D",
        "an easy con, and a difficult search for the truth",
        "They search difficult ground, and hide, moderate as ever",
        "blaster (2), value 500, Sensors: 20/40, a command of 300 men",
        "0D, 2d1 and 9999D",
        "A Very Easy life",
        "Heroic\u0130 D\u0130FF\u0130CULT \u017fearch roll",
    ],
)
def test_prose_is_left_alone(text):
    assert read(text) == []
