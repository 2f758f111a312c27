import pytest
from msgspec.structs import replace

from catalog.stats.enums import Scale
from catalog.stats.house_rules import HouseRules
from combat.rules.classic.scaling import Chart, die_cap, scaled
from combat.rules.pools import Pool
from combat.rules.refusal import Refusal
from tests.combat.classic_fights import Classic, ship, shooter, typed
from tests.combat.fights import code, house_rules

# To hit (the row shoots) | to dodge (the row dodges) | damage/resist (the row is the weapon)
CHARTS = """
6 6 6 6 6 6 | 6 5 5 3 - - | 6/6 3/6 2/6 2/6 -/6 -/6
4 6 6 6 6 6 | 6 6 5 4 2 - | 6/3 6/6 3/6 3/6 1/6 -/6
3 5 6 6 6 6 | - 2 6 2 - - | 6/2 6/3 6/6 3/6 1/6 -/6
2 4 5 6 6 6 | 6 6 6 6 6 6 | 6/2 6/3 6/3 6/6 3/6 -/6
- 2 2 3 6 6 | - - - 2 6 4 | 6/- 6/1 6/1 6/3 6/6 1/6
- - - - 3 6 | - - - - 3 6 | 6/- 6/- 6/- 6/- 6/1 6/6
"""


@pytest.mark.parametrize(("row", "line"), list(zip(Scale, CHARTS.strip().splitlines(), strict=True)))
def test_every_cell_of_the_three_charts(row, line):
    def cells(chart, dodging=False):
        pairs = ((column, row) if dodging else (row, column) for column in Scale)
        return [str(die_cap(chart, *pair, HouseRules()) or "-") for pair in pairs]

    damage = map("/".join, zip(cells(Chart.DAMAGE), cells(Chart.RESIST), strict=True))
    assert " | ".join(map(" ".join, (cells(Chart.HIT), cells(Chart.DODGE, dodging=True), damage))) == line


@pytest.mark.parametrize(
    ("attacker", "target", "pools"),
    [
        (Scale.CHARACTER, Scale.WALKER, ["7D", "3D", "3D", "7D"]),
        (Scale.CAPITAL, Scale.STARFIGHTER, ["3D", "9D", "9D", "3D"]),
        (Scale.SPEEDER, Scale.DEATH_STAR, ["25D", "3D", "3D", "25D"]),
        (Scale.SPEEDER, Scale.SPEEDER, ["3D"] * 4),
    ],
)
def test_scale_dice_go_to_the_side_that_they_favour(attacker, target, pools):
    rules = house_rules(scales={"use_dice": True})
    assert [scaled(code("3D"), chart, attacker, target, rules) for chart in Chart] == [
        Pool(code(each)) for each in pools
    ]


def test_the_log_shows_each_face_as_rolled_and_as_capped():
    game = Classic(ship("Walker", Scale.WALKER, damage="2D"), shooter(strength="2D", character_points=1))
    rolls = typed(defence="6 2 3", hit="2 5 6 6 6 1", damage="4 4", resist="5 6 3 6 1")
    (event,) = game.fire("Walker", "Kessa", resist_points=1, dice=rolls).events
    assert event.dice == (
        "4D capped at 3: 2 5→3 6→3, wild 6→3 6→3 1 = 15, needed 10 · Dodge 3D capped at 5: 6→5 2, wild 3 = 10"
        " · Damage 2D: 4, wild 4 = 8 · Resists 2D and 1 CP capped at 2: 5→2, wild 6→2 3→2, CP 6→2 1 = 9"
    )


def test_a_sum_is_not_enough_under_a_cap():
    game = Classic(ship("Walker", Scale.WALKER), shooter())
    with pytest.raises(Refusal, match="Type each face"):
        game.fire("Walker", "Kessa", dice=typed(hit=12))


@pytest.mark.parametrize(
    ("attacker", "target", "reason"),
    [
        ("Cruiser", "Kessa", "A Capital-scale weapon cannot hit a Character-scale target."),
        ("Kessa", "Cruiser", "A Character-scale weapon cannot damage a Capital-scale target."),
    ],
)
def test_an_impossible_shot_is_explained_before_any_roll(attacker, target, reason):
    game = Classic(shooter(), ship("Cruiser", Scale.CAPITAL))
    for attempt in (game.preview, game.fire):
        with pytest.raises(Refusal) as refused:
            attempt(attacker, target)
        assert refused.value.reason == reason


def test_an_impossible_dodge_is_explained_and_not_rolled():
    game = Classic(shooter(), ship("Walker", Scale.WALKER))
    preview = game.preview("Kessa", "Walker")
    assert preview.warnings == ("A Walker-scale target cannot dodge a Character-scale weapon.",)
    assert preview.figures[0] == ("5D", "against 10")
    game.fire("Kessa", "Walker", 1, 1, 1, 1, 2)
    assert game.log == ["Kessa misses Walker"]


def test_an_impossible_resistance_is_explained_and_counts_as_nothing():
    to_hit = HouseRules().scales.to_hit
    to_hit[Scale.CAPITAL][Scale.CHARACTER] = 6
    game = Classic(ship("Cruiser", Scale.CAPITAL), shooter(), scales={"to_hit": to_hit})
    assert (
        "A Character-scale target cannot resist a Capital-scale weapon."
        in game.preview("Cruiser", "Kessa").warnings
    )
    game.fire("Cruiser", "Kessa", dice=typed(hit=20, damage=9))
    assert game.word("Kessa") == "Incapacitated"


def test_a_gun_uses_its_own_scale():
    game = Classic(ship("Barge", Scale.CAPITAL), ship("Fighter"))
    assert "capped at 3" in game.preview("Barge", "Fighter").working[0]
    barge = game["Barge"].sheet
    game = Classic(replace(barge, guns=(replace(barge.guns[0], scale=Scale.STARFIGHTER),)), ship("Fighter"))
    assert "capped" not in " ".join(game.preview("Barge", "Fighter").working)


def test_one_dodge_is_capped_afresh_for_each_attacker():
    game = Classic(shooter("Thug"), ship("Fighter"), shooter(dodge="4D"))
    game.fire("Thug", "Kessa", dice=typed(defence="6 5 4 5", hit=5))
    assert game.preview("Thug", "Kessa").figures[0][1] == "against 20"
    assert game.preview("Fighter", "Kessa").figures[0][1] == "against 12"


def test_scale_dice_are_added_to_a_dodge_for_that_attack_only():
    game = Classic(ship("Walker", Scale.WALKER), shooter(), shooter("Thug"), scales={"use_dice": True})
    (event,) = game.fire("Walker", "Kessa", dice=typed(defence=11, table=12, hit=22)).events
    assert "needed 23" in event.dice
    assert game.preview("Thug", "Kessa").figures[0][1] == "against 11"


def test_the_example_given_for_typed_faces_fits_the_roll():
    game = Classic(shooter(character_points=1), "AT-ST")
    with pytest.raises(Refusal, match=r"like 3 5 2 6 2 4\.$"):
        game.fire("Kessa", "AT-ST", damage_points=1, dice=typed(hit=20, damage=17))
    step = game.fire("Kessa", "AT-ST", damage_points=1, dice=typed(hit=20, damage="3 5 2 6 2 4"))
    assert "3→2 5→2 2, wild 6→2 2, CP 4→2 = 12" in step.events[0].dice


def test_the_working_says_which_dice_come_from_scale():
    game = Classic(shooter(), "AT-ST", scales={"use_dice": True})
    assert game.preview("Kessa", "AT-ST").working[-1] == "damage 4D against 7D (4D of it for scale)"
    assert game.preview("AT-ST", "Kessa").working[-1] == "damage 8D (4D of it for scale) against 3D"
