"""Plays for the map. Positions are on a coarse grid, so that edges and diagonals come up."""

from catalog import stock
from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from catalog.stats.house_rules.movement import Pace
from combat.encounter.commands import backdrops, moves, places, positions, track
from combat.rules.combatant import Side
from combat.rules.map.values import Closing, Shape
from tests.combat.encounter.random_commands import NOBODY, play
from tests.pictures import name_for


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


@play(positions.PutWithSide)
def put_with_side(pick):
    return positions.PutWithSide(pick.several(lambda who: not who.position))


@play(backdrops.SetBackdrop, 0.3)
def set_backdrop(pick):
    return backdrops.SetBackdrop(name_for("red"), pick.between(1, 80), pick.one_of([0.5, 1.5]))


def with_a_picture(pick):
    return 1 if pick.fight.map and pick.fight.map.backdrop else 0.05


@play(backdrops.ScaleBackdrop, with_a_picture)
def scale_backdrop(pick):
    return backdrops.ScaleBackdrop(*(coordinate(pick) for _ in range(4)), pick.between(1, 50))


@play(backdrops.ShiftBackdrop, with_a_picture)
def shift_backdrop(pick):
    return backdrops.ShiftBackdrop(coordinate(pick), coordinate(pick))


@play(backdrops.RemoveBackdrop, with_a_picture)
def remove_backdrop(pick):
    return backdrops.RemoveBackdrop()


def in_a_chase(pick):
    return bool(pick.fight.map and pick.fight.map.track)


def is_placed(who):
    return who.position is not None


@play(moves.MakeMove, lambda pick: 8 if pick.fight.map and not in_a_chase(pick) else 0.2)
def make_move(pick):
    goal = pick.one_of(
        [
            moves.Goal(coordinate(pick), coordinate(pick)),
            moves.Goal(place=some_place(pick)),
            moves.Goal(who=pick.who(is_placed), rams=pick.chance(0.4)),
        ]
    )
    turn, faces = pick.maybe(pick.between(-4, 4) * 45, otherwise=0), pick.maybe(pick.who(), 0.1, "")
    return moves.MakeMove(pick.several(is_placed, 2), goal, pick.maybe(pick.one_of(Pace)), turn, faces)


@play(moves.Fall, 0.5)
def fall(pick):
    return moves.Fall(pick.several(most=2), pick.between(1, 20))


@play(moves.EndMishap, 0.3)
def end_mishap(pick):
    return moves.EndMishap(pick.several(lambda who: who.mishap))


def terms(pick):
    return track.Terms(
        pick.one_of(Difficulty), pick.maybe(pick.between(1, 900)), pick.maybe(pick.between(1, 900))
    )


def intent(pick):
    return track.Intent(pick.one_of(Pace), pick.between(0, 20), pick.one_of(Closing))


@play(track.StartChase, 0.7)
def start_chase(pick):
    quarry, pursuers = (
        pick.several(lambda who, side=side: who.side is side) for side in (Side.PARTY, Side.FOE)
    )
    in_space = bool(pick.fight.map and pick.fight.map.in_space)
    return track.StartChase(quarry, pursuers, pick.between(0, 50), terms(pick), in_space, pick.chance(0.8))


def during_a_chase(weight):
    return lambda pick: weight if in_a_chase(pick) else 0.05


@play(track.ChangeChase, during_a_chase(2))
def change_chase(pick):
    return track.ChangeChase(terms(pick))


@play(track.PlanChase, during_a_chase(2))
def plan_chase(pick):
    return track.PlanChase(pick.who(is_placed), intent(pick))


@play(track.RunChase, during_a_chase(8))
def run_chase(pick):
    return track.RunChase(stock.spec("Fled"), {who: intent(pick) for who in pick.several(is_placed)})


@play(track.EndChase, during_a_chase(4))
def end_chase(pick):
    return track.EndChase()
