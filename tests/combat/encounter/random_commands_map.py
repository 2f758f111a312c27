"""Plays for the map. Positions are on a coarse grid, so that edges and diagonals come up."""

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from combat.encounter.commands import places, positions
from combat.rules.map.values import Shape
from tests.combat.encounter.random_commands import NOBODY, play


def coordinate(pick):
    return pick.between(-10, 10) * 2.5


def some_place(pick):
    found = pick.fight.map.places if pick.fight.map else ()
    return pick.one_of(found).id if found else NOBODY


def features(pick):
    return places.Features(
        pick.one_of(["Crates", "Bar", "Gantry"]),
        pick.one_of(Cover),
        pick.maybe(pick.one_of(Smoke), otherwise=Smoke.NONE),
        pick.maybe(pick.one_of(Light)),
        pick.maybe(pick.one_of(Difficulty)),
        solid=pick.chance(0.25),
        hidden=pick.chance(0.25),
    )


def outline(pick):
    sizes = pick.between(1, 6) * 5, pick.between(1, 6) * 5
    return places.Outline(coordinate(pick), coordinate(pick), *sizes, pick.one_of(Shape))


@play(positions.SetPosition, 2)
def set_position(pick):
    return positions.SetPosition(
        pick.who(), coordinate(pick), coordinate(pick), pick.maybe(pick.between(-8, 8) * 45)
    )


@play(positions.ShiftTokens)
def shift_tokens(pick):
    return positions.ShiftTokens(pick.several(), coordinate(pick), coordinate(pick))


@play(positions.PutInPlace)
def put_in_place(pick):
    return positions.PutInPlace(pick.several(), some_place(pick))


@play(positions.LineUpSides)
def line_up_sides(pick):
    return positions.LineUpSides(pick.one_of([0, 2, 10, 30]), pick.chance(0.15))


@play(positions.TakeOffMap, 0.5)
def take_off_map(pick):
    return positions.TakeOffMap(pick.several())


@play(places.DrawPlace)
def draw_place(pick):
    return places.DrawPlace(features(pick), outline(pick))


@play(places.TypePlace, 0.5)
def type_place(pick):
    return places.TypePlace(features(pick), pick.between(0, 20))


@play(places.ChangePlace, 0.5)
def change_place(pick):
    return places.ChangePlace(
        some_place(pick), pick.maybe(features(pick), 0.6), pick.maybe(outline(pick), 0.6)
    )


@play(places.RemovePlace, 0.5)
def remove_place(pick):
    return places.RemovePlace(some_place(pick))


@play(places.ShowMap)
def show_map(pick):
    return places.ShowMap(pick.chance(0.8))


@play(places.RemoveMap, 0.3)
def remove_map(pick):
    return places.RemoveMap()
