"""Craft and structures."""

import pytest
from msgspec.structs import replace

from catalog.stats.craft import GunKind
from catalog.stats.enums import Scale
from catalog.stats.house_rules.classic import Damage, Fault
from combat.encounter.commands.roster import EditSheet
from combat.encounter.commands.set_wounds import SetDamage
from combat.rules.combatant import Role
from combat.rules.harm import Breakdown, CraftDamage
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.classic_fights import Classic, ship, shooter, typed
from tests.combat.fights import code

LIGHT, HEAVY, SEVERE = 4, 9, 13
HARMLESS = {LIGHT: 6, HEAVY: 6, SEVERE: 3}  # faces that cost a starship only moves or its hyperdrive
WORDS = ["Undamaged"] * 4 + ["Lightly damaged"] * 5 + ["Heavily damaged"] * 4 + ["Severely damaged"] * 3

M1, M2, MOVE, MOVES = "Manoeuvrability -1D", "Manoeuvrability -2D", "1 move lost", "2 moves lost"
BOOM, BREAK, OFF, PLANT = (
    "Explodes in 4 rounds",
    "Breaks up in 4 rounds",
    "Weapons off",
    "Power plant destroyed",
)
SYSTEMS = {
    (Scale.SPEEDER, LIGHT): [M1, M1, M1, "Gun: 1 destroyed", MOVE, MOVE],
    (Scale.WALKER, HEAVY): [M2, M2, M2, MOVES, MOVES, MOVES],
    (Scale.SPEEDER, SEVERE): [PLANT, PLANT, BOOM, OFF, BREAK, None],
    (Scale.STARFIGHTER, LIGHT): [M1, M1, "Gun: 1 destroyed", "Gun: 1 disabled", "Shields -1D", MOVE],
    (Scale.CAPITAL, HEAVY): [M2, M2, "Gun: 5 disabled", "Gun: 5 disabled", "Shields -2D", MOVES],
    (Scale.STARFIGHTER, SEVERE): ["Dead in space", BOOM, "Hyperdrive off", OFF, BREAK, None],
}


def dogfight(**target):
    return Classic(ship("Hunter"), ship("Ion", kind=GunKind.ION), ship("Prey", **target))


@pytest.mark.parametrize(("margin", "word"), [*enumerate(WORDS), (16, "Destroyed")])
def test_each_margin_of_the_damage_chart(margin, word):
    game = dogfight()
    game.margin("Prey", margin, **{"table": 1} if 4 <= margin < 16 else {})
    assert game.word("Prey") == word


@pytest.mark.parametrize(
    ("scale", "margin", "face", "result"),
    [(*where, face, result) for where, row in SYSTEMS.items() for face, result in enumerate(row, 1)],
)
def test_each_cell_of_the_system_tables(scale, margin, face, result):
    game = dogfight(scale=scale, shields="3D", count=5)
    game.margin("Prey", margin, table=[face, 4] if result in (BOOM, BREAK) else face)
    assert game.log == [
        f"Prey is hit: {WORDS[margin].lower()} ({result})" if result else "Prey is hit: destroyed"
    ]


@pytest.mark.parametrize(
    ("first", "second", "face", "word"),
    [
        (LIGHT, LIGHT, 6, "Lightly damaged"),
        (LIGHT, HEAVY, 6, "Heavily damaged"),
        (HEAVY, LIGHT, 3, "Severely damaged"),
        (HEAVY, HEAVY, 3, "Severely damaged"),
        (HEAVY, SEVERE, 3, "Severely damaged"),
        (SEVERE, 0, None, "Severely damaged"),
        (SEVERE, LIGHT, None, "Destroyed"),
    ],
)
def test_damage_adds_up(first, second, face, word):
    game = dogfight()
    game.margin("Prey", first, table=HARMLESS[first])
    game.margin("Prey", second, **{"table": face} if face else {})
    assert game.word("Prey") == word


def test_shields_resist_until_blown_and_then_the_craft_is_ionised():
    game = dogfight(shields="1D+2")
    seen = []
    for _ in range(3):
        seen.append(game.preview("Hunter", "Prey").working[-1].split()[-1])
        game.margin("Prey", 3)
    assert (seen, game.tags("Prey")) == (["5D+2", "4D+2", "4D"], ["Ionised -1D"])


@pytest.mark.parametrize(
    ("margin", "tags"),
    [
        (-1, []),
        *(
            (margin, [f"Ionised -{dice}D"])
            for margin, dice in {0: 1, 5: 1, 6: 2, 10: 2, 11: 3, 16: 4, 20: 4}.items()
        ),
        (21, ["Controls dead"]),
    ],
)
def test_an_ion_cannon_ignores_shields_and_only_ionises(margin, tags):
    game = dogfight(shields="3D")
    (event,) = game.fire("Ion", "Prey", dice=typed(hit=99, damage=10 + margin, resist=10)).events
    assert "Resists 4D" in event.dice
    assert (game.tags("Prey"), game["Prey"].harm.level) == (tags, Damage.UNDAMAGED)
    assert game.table.is_able(game["Prey"]) == (margin < 21)


def test_ionisation_costs_four_things_this_round_and_next():
    game = dogfight(shields="2D", handling="2D", fire_control=code("2D"))
    game.fire("Ion", "Prey", dice=typed(hit=99, damage=10, resist=10))
    for left, damage in ((1, 4), (2, 5)):
        game.next_round()
        shooting, shot_at = game.preview("Prey", "Hunter").working, game.preview("Hunter", "Prey").working
        assert (shooting[0], shooting[2]) == (
            f"Starship gunnery 4D, fire control +{left}D",
            f"damage {damage}D against 4D",
        )
        assert shot_at[1].endswith(f"manoeuvrability +{left}D")
        assert shot_at[2].endswith(f"against {4 + left}D")


@pytest.mark.parametrize("target", [shooter("Prey"), "Blast Door"])
def test_an_ion_cannon_cannot_hurt_what_is_not_a_craft(target):
    game = Classic(ship("Ion", kind=GunKind.ION), target)
    with pytest.raises(Refusal, match="only ionises craft"):
        game.preview("Ion", game.order[1])


@pytest.mark.parametrize(("margin", "dice"), [(LIGHT, "1D"), (HEAVY, "3D"), (SEVERE, "6D"), (16, "11D")])
def test_those_aboard_resist_their_share(margin, dice):
    game = Classic(ship("Prey"), shooter())
    game.board("Kessa", "Prey", Role.PASSENGER)
    system = [HARMLESS[margin]] if margin in HARMLESS else []
    events = game.margin("Prey", margin, table=[*system, 14], resist=[60, 10]).events
    assert (str(events[1]), events[1].dice) == (
        f"Kessa is {'caught in the wreck' if margin == 16 else 'thrown about'}: wounded",
        f"Damage {dice} = 14 · Resists 3D = 10 · Margin 4",
    )


def test_a_doomed_craft_flies_on_until_it_explodes_with_those_aboard():
    game = Classic(ship("Prey"), shooter())
    game.board("Kessa", "Prey", Role.PASSENGER)
    game.margin("Prey", SEVERE, table=[2, 2, 6], riders=1)
    game.next_round()
    assert (game.tags("Prey"), game.acting) == (["Explodes in 1 round"], ["Prey"])
    game.next_round(table=40, resist=10)
    assert game.log[:2] == ["Prey explodes", "Kessa is caught in the wreck: killed"]


def test_broken_guns_do_not_fire():
    game = dogfight(count=3)
    game.margin("Prey", LIGHT, table=3)
    assert game.preview("Prey", "Hunter").figures[1][1] == "to hit, of 2 shots"
    game.margin("Prey", HEAVY, table=3)
    with pytest.raises(Refusal, match="out of action"):
        game.preview("Prey", "Hunter")
    game.margin("Prey", 0)
    game.do(SetDamage(game.id("Prey"), Damage.HEAVY))
    assert game.preview("Prey", "Hunter").figures[1][1] == "to hit, of 3 shots"


def test_a_broken_gun_stays_broken_when_renamed_and_is_forgotten_when_dropped():
    game = dogfight()
    game.margin("Prey", LIGHT, table=3)
    sheet = game["Prey"].sheet
    game.do(EditSheet(game.id("Prey"), replace(sheet, guns=(replace(sheet.guns[0], name="Bess"),))))
    assert game.tags("Prey") == ["Bess: 1 destroyed"]
    with pytest.raises(Refusal, match="out of action"):
        game.preview("Prey", "Hunter")
    game.do(EditSheet(game.id("Prey"), replace(sheet, guns=())))
    assert game.tags("Prey") == []


def test_a_ship_that_is_dead_in_space_cannot_dodge():
    game = dogfight()
    game.do(SetDamage(game.id("Prey"), Damage.SEVERE, (Breakdown(Fault.DEAD_IN_SPACE),)))
    assert game.preview("Hunter", "Prey").figures[0][1] == "against 10"


def test_repairs_call_off_an_explosion_and_at_last_mend_the_systems():
    game = dogfight()
    game.do(SetDamage(game.id("Prey"), Damage.SEVERE, (Breakdown(Fault.MOVES, 1),), rounds_left=2))
    game.hurt("Prey", 1, change=Change.HEAL)
    assert (game.word("Prey"), game.tags("Prey")) == ("Heavily damaged", [MOVE])
    game.hurt("Prey", 2, change=Change.HEAL)
    assert game["Prey"].harm == CraftDamage()


def test_a_structure_has_levels_but_no_systems_or_ionisation():
    game = Classic(shooter(), "Security Door")
    game.margin("Security Door", 3)
    assert game["Security Door"].harm == CraftDamage()
    game.margin("Security Door", HEAVY)
    assert game.log == ["Security Door is hit: heavily damaged"]


def test_players_do_not_read_which_system_broke():
    game = dogfight(scale=Scale.SPEEDER)
    game.margin("Prey", SEVERE, table=1)
    assert (game.word("Prey"), game.public_log) == ("Disabled", ["Prey is hit"])
