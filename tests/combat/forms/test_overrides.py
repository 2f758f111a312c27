"""Dialogs show what is left, set only what the GM changes, and start on the best choice."""

import pytest
from msgspec.structs import replace

from catalog.stats.enums import RuleSetName
from combat.rules.combatant import Side
from combat.rules.weapons import ammo_left
from tests.combat.fights import character, hero, joining, spec
from tests.combat.tracker_client import BAD_INPUT, REFUSED, words
from tests.html_forms import FormData

GRENADE = {"rack": "weapons", "item": "Fragmentation Grenade"}


@pytest.fixture
def desk(desk_of, stocked):
    grenades = replace(spec("grenade"), quantity=3)
    kessa = hero("Kessa", weapons=[grenades, "Blaster Pistol"], hp=30, character_points=5, force_points=2)
    return desk_of(kessa, joining(character("Dummy", hp=900)), "X-wing")


def opened(desk, name, who, **query):
    return FormData(desk.get(f"do/{name}/", who, **query).text).data


def test_the_points_typed_in_a_sheet_are_the_points_left(desk):
    desk.submit("check", "Kessa", skill="search", points="2")
    desk.do("force-point", "Kessa")
    assert [opened(desk, "edit", "Kessa")[name] for name in ("character_points", "force_points")] == [
        ["3"],
        ["1"],
    ]
    desk.submit("edit", "Kessa", move="12")
    assert (desk["Kessa"].character_points, desk["Kessa"].force_points) == (3, 1)
    desk.submit("edit", "Kessa", character_points="4", force_points="2")
    assert (desk["Kessa"].character_points, desk["Kessa"].force_points) == (4, 2)


@pytest.mark.parametrize(
    ("changes", "left"), [({"quantity": "4"}, 4), ({"quantity": "0"}, 0), ({"name": "Egg"}, 2)]
)
def test_the_grenades_typed_are_the_grenades_left(desk, changes, left):
    desk.fire(hit="1", damage="auto")
    desk.submit("edit-gear", "Kessa", query=GRENADE, **changes)
    assert ammo_left(desk["Kessa"], desk["Kessa"].sheet.weapons[0]) == left


def test_grenades_that_are_made_up_for_leave_the_full_load_as_it_was(desk):
    desk.fire(hit="1", damage="auto")
    desk.submit("edit-gear", "Kessa", query=GRENADE, quantity="3")
    assert (desk["Kessa"].sheet.weapons[0].quantity, desk["Kessa"].spent) == (3, {})


def test_set_points_keeps_damage_dealt_while_it_was_open(desk):
    form = opened(desk, "set-points", "Kessa")
    desk.do("quick", "Kessa", value="7")
    desk.post("do/set-points/", form | {"stun": "4"})
    assert (desk.points("Kessa"), desk["Kessa"].harm.stun) == ({"HP": 23}, 4)


def test_it_keeps_that_damage_through_a_mistyped_field_too(desk):
    form = opened(desk, "set-points", "Kessa")
    desk.do("quick", "Kessa", value="7")
    again = FormData(desk.post("do/set-points/", form | {"stun": "x"}, BAD_INPUT).text).data
    desk.do("quick", "Kessa", value="3")
    desk.post("do/set-points/", again | {"stun": "4"})
    assert desk.points("Kessa") == {"HP": 20}


@pytest.mark.parametrize(
    ("rule_set", "name", "who", "meanwhile"),
    [
        (RuleSetName.HIT_POINTS, "set-struct", "X-wing", {"struct": "5", "generator_blown": "on"}),
        (RuleSetName.HIT_POINTS, "ammunition", "Kessa", {"left0": "3"}),
        (RuleSetName.HIT_POINTS, "speed", "X-wing", {"parked": "on"}),
        (
            RuleSetName.HIT_POINTS,
            "edit",
            "Kessa",
            {"character_points": "9", "skills": "dodge 6D", "strength": "4D"},
        ),
        (RuleSetName.HIT_POINTS, "edit", "X-wing", {"scale": "capital", "length": "7.5"}),
        (RuleSetName.HIT_POINTS, "set-ships", "Red", {"ships0": "3", "disorganised": "on"}),
        (RuleSetName.CLASSIC, "set-wounds", "Kessa", {"wound": "wounded", "stuns": "1"}),
        (RuleSetName.CLASSIC, "set-damage", "X-wing", {"level": "heavily-damaged", "weapons-off": "on"}),
    ],
)
def test_saving_an_untouched_dialog_undoes_nothing(desk_of, stocked, rule_set, name, who, meanwhile):
    desk = desk_of(hero("Kessa", weapons=["Blaster Pistol"]), "X-wing", rule_set=rule_set)
    desk.submit("form-wing", ships="6 TIE fighters", called="Red")
    form, before = opened(desk, name, who), desk[who]
    desk.submit(name, who, **meanwhile)
    changed = desk[who]
    desk.post(f"do/{name}/", form)
    assert desk[who] == changed != before


def test_choosing_whose_turn_is_enough_to_end_a_condition_then(desk):
    desk.submit("condition", "Kessa", preset="Prone", anchor=desk.id("Dummy"))
    desk.next()
    assert desk.conditions("Kessa") == ["Prone"]
    desk.next()
    assert desk.conditions("Kessa") == []


@pytest.mark.parametrize("other", [{"rounds": "2"}, {"lasts": "until-the-end-of-this-round"}])
def test_two_durations_at_once_get_a_message(desk, other):
    reply = desk.submit(
        "condition", "Kessa", preset="Prone", anchor=desk.id("Dummy"), status=BAD_INPUT, **other
    )
    assert "Choose one" in words(reply)


def test_a_jedis_dodge_or_parry_starts_on_the_better_skill(desk_of, stocked):
    jedi = hero("Ysa", weapons=["Lightsabre"], dodge="4D", lightsabre="5D", sense="3D")
    desk = desk_of(jedi, "Thug", rule_set=RuleSetName.CLASSIC)
    desk.submit("condition", "Ysa", preset="Lightsabre Combat")
    assert opened(desk, "defend", "Ysa")["skill"] == ["lightsabre"]


def test_friends_and_foes_make_no_wing(desk_of):
    desk = desk_of(joining("X-wing", side=Side.PARTY), "TIE/ln", joining("2 A-wing", side=Side.ALLY))
    assert "different sides" in words(desk.do("gather", "X-wing", "TIE/ln", status=REFUSED))
    desk.do("gather", "A-wing 1", "A-wing 2")
    assert "A-wing squadron" in desk.order


def test_a_wing_that_loses_or_gains_nothing_says_so(desk_of, stocked):
    desk = desk_of("Thug")
    desk.submit("form-wing", ships="36 TIE fighters", called="Red")
    desk.do("quick", "Red", value="+3")
    assert desk.log[-1] == "Red still has 36 ships"
