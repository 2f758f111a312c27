import pytest

from catalog.stats.house_rules import HouseRules
from catalog.stats.wings import Flight
from combat.rules.wings import tables
from combat.rules.wings.combined_stats import combined
from tests.combat.fights import code, spec

RULES = HouseRules()

# Ships, manoeuvrability, Space, hull, and each gun's damage.
X_WINGS = """
1 3D 8 4D 6D 9D
2 3D 8 4D 7D 10D
4 3D 8 4D+1 8D 11D
6 3D 8 4D+2 9D 12D
12 2D+2 8 5D 10D 13D
24 2D+1 8 5D+1 11D 14D
36 2D 7 5D+2 12D 15D
48 1D+2 6 6D 13D 16D
72 1D+1 5 6D+1 14D 17D
144 1D 4 6D+2 15D 18D
"""
TIES = """
1 2D 10 2D 5D
2 2D 10 2D 6D
4 2D 10 2D+1 7D
6 2D 10 2D+2 8D
12 1D+2 10 3D 9D
24 1D+1 10 3D+1 10D
36 1D 9 3D+2 11D
48 +2 8 4D 12D
72 +1 7 4D+1 13D
144 +1 6 4D+2 14D
"""
COMMAND = """
2 M M E E E VE VE VE
4 D M M M E E VE VE
6 D D M M M M E E
10 D D D M M M E E
15 VD D D D M M M E
25 VD VD D D D M M M
40 VD VD VD D D D M M
60 H VD VD VD D D D M
100 H H VD VD VD D D D
150 H H H VD VD VD D D
250 H H H H VD VD VD D
400 H H H H H VD VD VD
600 H H H H H H VD VD
1000 H H H H H H H VD
1500 H H H H H H H H
"""


def rows(text):
    return [(int(line.split()[0]), line.split()[1:]) for line in text.strip().splitlines()]


def figures(ships, **how):
    wing = combined("Wing", [Flight(spec(name), count) for name, count in ships.items()], RULES, **how)
    return [
        str(each)
        for each in (wing.manoeuvrability, wing.space, wing.hull, *(gun.damage for gun in wing.guns))
    ]


@pytest.mark.parametrize(
    ("craft", "ships", "expected"),
    [(craft, *row) for craft, table in (("X-wing", X_WINGS), ("TIE/ln", TIES)) for row in rows(table)],
)
def test_each_row_of_both_worked_wings(craft, ships, expected):
    assert figures({craft: ships}) == expected


@pytest.mark.parametrize(("ships", "bands"), rows(COMMAND))
def test_each_cell_of_the_command_table(ships, bands):
    found = [tables.command_band(ships, code(f"{dice}D+2"), RULES) for dice in (0, *range(1, 9), 12)]
    initials = ["".join(word[0] for word in band.label.split()) for band in found]
    assert initials == [bands[0], *bands, bands[-1]]


@pytest.mark.parametrize(
    ("roll", "ships"), {18: 40, 17: 25, 16: 25, 15: 15, 11: 15, 10: 4, 6: 4, 5: 1, 0: 1}.items()
)
def test_forty_fighters_at_difficulty_eighteen(roll, ships):
    assert tables.commanded(40, code("5D"), roll, RULES, 18) == ships


def test_success_commands_ships_between_rows_too():
    assert [tables.commanded(72, code("5D"), roll, RULES) for roll in (20, 19)] == [72, 40]


def test_manoeuvrability_stops_at_one_pip_and_space_at_one():
    assert [str(tables.combined_manoeuvrability(code(own), 100, RULES)) for own in ("1D", "0D")] == [
        "+1",
        "0D",
    ]
    assert [tables.combined_space(own, 100, RULES) for own in (3, 0)] == [1, 0]


def test_one_step_lower_is_the_next_row_down():
    assert [tables.one_step_lower(ships, RULES) for ships in (300, 36, 25, 3, 1)] == [60, 15, 15, 1, 0]


def test_a_mixed_wing_averages_in_pips_and_flies_at_its_slowest():
    # Rounded down, the averages are manoeuvrability 2D, hull 2D+1 and cannons 5D.
    # Only the three X-wings carry torpedoes.
    assert figures({"X-wing": 3, "TIE/ln": 9}) == ["1D+2", "8", "3D+1", "9D", "10D"]


def test_a_mixed_wings_gunnery_is_that_of_all_its_crews():
    wing = combined("Wing", [Flight(spec("TIE/ln"), 9), Flight(spec("X-wing"), 1)], RULES)
    assert wing.crew_skills["starship gunnery"] == code("4D")


def test_figures_come_from_the_number_commanded_and_suffer_from_disorder():
    assert figures({"X-wing": 72}, commanded=4) == figures({"X-wing": 4})
    assert figures({"X-wing": 12}, disorganised=True) == ["1D+2", "8", "5D", "9D", "12D"]
