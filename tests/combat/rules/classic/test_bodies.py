"""The wound track."""

import pytest

from catalog.stats.gear import WeaponSpec
from catalog.stats.house_rules.classic import Wound
from catalog.stats.house_rules.general import WildOne
from catalog.stats.rolls import Roll
from combat.encounter.commands.damage_and_healing import Medpac, Rest
from combat.encounter.commands.order import PassTime
from combat.encounter.commands.set_wounds import SetWounds
from combat.rules.health import Change
from combat.rules.refusal import Refusal
from tests.combat.classic_fights import Classic, shooter, typed
from tests.combat.fights import joining

WORDS = ["Stunned"] * 4 + ["Wounded"] * 5 + ["Incapacitated"] * 4 + ["Mortally wounded"] * 3 + ["Killed"] * 2


def duel(**rules):
    return Classic(shooter(), shooter("Thug"), **rules)


def skill(game):
    return game.preview("Thug", "Kessa").figures[0][0]


@pytest.mark.parametrize(("margin", "word"), [(-1, "Unhurt"), *enumerate(WORDS)])
def test_each_margin_of_the_wound_chart(margin, word):
    game = duel()
    game.margin("Thug", margin)
    assert game.word("Thug") == word


@pytest.mark.parametrize(
    ("margins", "twice", "word"),
    [
        ((4, 4), False, "Incapacitated"),
        ((4, 4), True, "Wounded twice"),
        ((4, 4, 4), True, "Incapacitated"),
        ((4, 9), True, "Incapacitated"),
        ((4, 0), False, "Wounded"),
        ((9, 0), False, "Incapacitated"),
        ((9, 4), False, "Mortally wounded"),
        ((9, 9), False, "Mortally wounded"),
        ((9, 13), False, "Mortally wounded"),
        ((13, 4), False, "Mortally wounded"),
        ((13, 9), False, "Killed"),
        ((13, 13), False, "Killed"),
    ],
)
def test_wounds_add_up(margins, twice, word):
    game = duel(classic={"wounded_twice": twice})
    for margin in margins:
        game.margin("Thug", margin)
    assert game.word("Thug") == word


def test_a_stun_costs_a_die_this_round_and_next():
    game = duel()
    game.margin("Thug", 0)
    seen = []
    for _ in range(3):
        seen.append((skill(game), game.word("Thug")))
        game.next_round()
    assert seen == [("4D", "Stunned"), ("4D", "Stunned"), ("5D", "Unhurt")]


def test_as_many_stuns_as_strength_dice_knock_out_for_minutes():
    game = duel()
    game.margin("Thug", 0)
    game.next_round(3)
    game.margin("Thug", 3)
    assert game.tags("Thug") == ["Skills -1D", "Stuns 2 of 3"]
    game.margin("Thug", 1, table=3)
    assert (game.word("Thug"), game.tags("Thug")) == ("Unconscious", ["Wakes in 36 rounds"])
    game.do(PassTime(2))
    assert game.word("Thug") == "Unconscious"
    game.do(PassTime(1))
    assert "Thug comes round" in game.log
    assert (game.word("Thug"), game.tags("Thug")) == ("Unhurt", [])


def test_stuns_stop_counting_after_rest_or_half_an_hour():
    for command in (lambda game: Rest(game.ids("Thug")), lambda game: PassTime(30)):
        game = duel()
        game.margin("Thug", 0)
        game.do(command(game))
        assert game.tags("Thug") == []


@pytest.mark.parametrize(
    ("damage", "word"), [(9, "Unhurt"), (13, "Stunned"), (14, "Unconscious"), (40, "Unconscious")]
)
def test_the_stun_setting_never_wounds(damage, word):
    game = duel()
    game.fire("Kessa", "Thug", stun=True, dice=typed(hit=99, damage=damage, resist=10))
    assert (game.word("Thug"), game["Thug"].harm.wound) == (word, Wound.UNHURT)


def test_the_wounded_fall_prone_lose_the_round_and_a_die_until_healed():
    game = duel()
    game.margin("Thug", 4)
    assert game.conditions("Thug") == ["Prone"]
    assert (game.next(), game.fight.round) == (["Kessa"], 2)
    assert (game.next(), game.conditions("Thug")) == (["Thug"], [])
    game.next_round(3)
    assert skill(game) == "4D"
    assert game.preview("Kessa", "Thug").working[-1] == "damage 4D against 3D"


def test_wounded_twice_costs_two_dice():
    game = duel(classic={"wounded_twice": True})
    game.do(SetWounds(game.id("Thug"), Wound.WOUNDED_TWICE))
    assert skill(game) == "3D"


def test_the_mortally_wounded_die_on_less_than_the_rounds_spent_so():
    game = duel()
    game.margin("Thug", 13)
    for _ in range(2):
        game.next_round(check=2)
        assert "Thug clings to life" in game.log
    game.next_round(check=2)
    assert "Thug dies" in game.public_log
    assert game.word("Thug") == "Killed"


@pytest.mark.parametrize(
    ("wound", "needed", "after"),
    [
        (Wound.STUNNED, 5, "Unhurt"),
        (Wound.WOUNDED, 10, "Stunned"),
        (Wound.INCAPACITATED, 15, "Wounded"),
        (Wound.MORTALLY_WOUNDED, 20, "Incapacitated"),
    ],
)
def test_a_medpac_heals_one_level(wound, needed, after):
    for rolled, word in ((needed - 1, wound.label), (needed, after)):
        game = duel()
        game.do(SetWounds(game.id("Thug"), wound))
        game.do(Medpac(game.id("Thug"), game.id("Kessa")), dice=typed(check=rolled))
        assert game.word("Thug") == word


@pytest.mark.parametrize("wound", [Wound.UNHURT, Wound.KILLED])
def test_a_medpac_does_nothing_for_the_well_or_the_dead(wound):
    game = duel()
    game.do(SetWounds(game.id("Thug"), wound))
    with pytest.raises(Refusal, match="does nothing"):
        game.do(Medpac(game.id("Thug"), game.id("Kessa")))


def test_the_quick_field_heals_levels():
    game = duel()
    game.margin("Thug", 16)
    game.hurt("Thug", 3, change=Change.HEAL)
    assert game.log == ["Thug is healed: wounded"]
    game.hurt("Thug", 99, change=Change.HEAL)
    assert game.word("Thug") == "Unhurt"


@pytest.mark.parametrize(
    ("armour", "weapon", "resists"),
    [
        (["Stormtrooper Armour"], "Blaster Pistol", "4D"),
        (["Stormtrooper Armour"], "Slugthrower Pistol", "5D"),
        (["Protective Helmet", "Protective Vest"], "Slugthrower Pistol", "4D"),
        (["Protective Vest", "Diamond Web"], "Slugthrower Pistol", "5D"),
    ],
)
def test_the_matching_armour_adds_to_strength(armour, weapon, resists):
    game = Classic(shooter(weapons=[weapon]), shooter("Thug", armour=armour))
    assert game.preview("Kessa", "Thug").working[-1].endswith(f"against {resists}")
    assert "Resists 3D" in game.hurt("Thug", 1, change=Change.DIRECT).events[0].dice


def test_fists_do_strength_and_a_weapon_with_no_code_does_its_nearest():
    game = Classic(
        shooter(weapons=[WeaponSpec(name="Odd", damage=(Roll(3, 8),))], strength="3D+1"), shooter("Thug")
    )
    assert game.preview("Kessa", "Thug", weapon="Fists").working[-1] == "damage 3D+1 against 3D"
    assert game.preview("Kessa", "Thug").working[-1] == "damage 4D against 3D"


@pytest.mark.parametrize(
    ("hidden", "damage", "public"),
    [
        (False, 14, "Kessa hits Thug"),
        (False, 19, "Kessa hits Thug: incapacitated"),
        (True, 14, "Thug is hit"),
        (True, 19, "Thug is hit: incapacitated"),
    ],
)
def test_players_read_of_a_foes_wound_only_when_it_falls(hidden, damage, public):
    game = Classic(joining(shooter(), hidden=hidden), shooter("Thug"))
    game.fire("Kessa", "Thug", dice=typed(hit=99, damage=damage, resist=10))
    assert game.public_log == [public]


def test_a_knockout_lasts_a_minute_even_when_the_wild_die_cancels_its_roll():
    game = Classic(shooter(), shooter("Thug"), general={"wild_one": WildOne.CANCELS})
    game.margin("Thug", 4, Change.STUN, table="5 1")
    assert (game.word("Thug"), game.tags("Thug")) == ("Unconscious", ["Wakes in 12 rounds"])
