"""Laying out a map."""

from itertools import combinations

import pytest

from catalog.stats.enums import Cover
from combat.encounter.commands.places import ChangePlace, DrawPlace, Features, Outline, RemovePlace, TypePlace
from combat.encounter.commands.positions import LineUpSides, PutInPlace, SetPosition, ShiftTokens
from combat.rules.map import geometry
from combat.rules.map.values import MOST_PLACES, ORIGIN, Shape
from combat.rules.positions import readings
from combat.rules.refusal import Refusal
from tests.combat.fights import Game, hero, joining
from tests.combat.maps import at, draw, put

TROOPERS = ("Stormtrooper 1", "Stormtrooper 2", "Stormtrooper 3")


@pytest.fixture
def game():
    return Game(hero("Kessa"), "3 Stormtrooper")


def test_both_sides_are_placed_in_one_step_facing_each_other(game):
    game.do(LineUpSides(20))
    assert [at(game, name) for name in ("Kessa", *TROOPERS)] == [(0, 0), (20, 2), (20, 0), (20, -2)]
    assert [game[name].position.heading for name in ("Kessa", TROOPERS[0])] == [90, 270]


def test_the_hidden_leave_no_gap_among_those_in_view(game):
    twin = Game(hero("Kessa"), "3 Stormtrooper", joining("AT-ST", hidden=True))
    for each in (game, twin):
        each.do(LineUpSides(20))
    assert [at(twin, name) for name in TROOPERS] == [at(game, name) for name in TROOPERS]
    assert at(twin, "AT-ST") == (22, 0)


def test_typed_places_are_circles_that_far_from_the_party_and_clear_of_each_other(game):
    game.do(LineUpSides(10))
    for number in range(6):
        game.do(TypePlace(Features(f"Bar {number}", Cover.HALF), 10))
    places = game.fight.map.places
    assert {(place.shape, place.width, geometry.distance(ORIGIN, place.centre)) for place in places} == {
        (Shape.CIRCLE, 4, 10)
    }
    assert all(geometry.length(one.centre - other.centre) > 4 for one, other in combinations(places, 2))
    assert not any(readings.places_of(game.table, who) for who in game.fight.combatants)


@pytest.mark.parametrize(("width", "height"), [(20, 20), (4, 4), (0.1, 30), (0.1, 0.1)])
def test_a_group_fits_in_any_place(width, height):
    game = Game("30 Stormtrooper")
    place = draw(game, "Bar", 50, 7, width, height)
    game.do(PutInPlace(game.ids(*game.order), place))
    assert all(readings.places_of(game.table, who) for who in game.fight.combatants)
    spots = [who.position.at for who in game.fight.combatants]
    assert width < 20 or min(geometry.length(one - other) for one, other in combinations(spots, 2)) == 2


def test_a_selection_keeps_its_formation(game):
    game.do(LineUpSides(20))
    game.do(ShiftTokens(game.ids(*TROOPERS[:2]), -5, 1))
    assert [at(game, name) for name in TROOPERS] == [(15, 3), (15, 1), (20, -2)]


def test_a_place_is_changed_in_part_and_removed(game):
    place = draw(game, "Bar", 0, 0, cover="half")
    game.do(ChangePlace(place, outline=Outline(3, 4, 6, 1, Shape.CIRCLE)))
    (changed,) = game.fight.map.places
    assert (changed.cover, changed.centre.x, changed.height) == (Cover.HALF, 3, 6)
    game.do(RemovePlace(place))
    with pytest.raises(Refusal, match="no longer on the map"):
        game.do(RemovePlace(place))


@pytest.mark.parametrize("x", [float("nan"), float("inf"), 1_000_001])
def test_an_absurd_position_is_refused_by_its_field(game, x):
    with pytest.raises(Refusal) as refused:
        game.do(SetPosition(game.id("Kessa"), x, 0))
    assert refused.value.field == "x"


def test_nobody_is_dragged_off_the_edge(game):
    put(game, "Kessa", 1_000_000, 0)
    with pytest.raises(Refusal, match="off the map"):
        game.do(ShiftTokens(game.ids("Kessa"), 1, 0))


def test_places_have_a_limit(game):
    for number in range(MOST_PLACES):
        draw(game, "Crate", number, 0)
    with pytest.raises(Refusal, match="at most 200 places"):
        game.do(DrawPlace(Features("One more"), Outline(0, 0, 1, 1)))
