"""Builders for a `Game` on a map."""

from random import Random

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from combat.encounter.commands.moves import Goal, MakeMove
from combat.encounter.commands.places import DrawPlace, Features, Outline
from combat.encounter.commands.positions import SetPosition
from combat.rules.dice import Dice, Purpose
from combat.rules.engagement import declare
from combat.rules.map.values import Shape

_WORDS = {"cover": Cover, "smoke": Smoke, "light": Light, "terrain": Difficulty}


def put(game, name, x, y, heading=None):
    game.do(SetPosition(game.id(name), x, y, heading))


def draw(game, name, x, y, width=4, height=None, shape=Shape.RECTANGLE, **features):
    """Returns the place's id."""
    features = {key: _WORDS.get(key, bool)(value) for key, value in features.items()}
    game.do(DrawPlace(Features(name, **features), Outline(x, y, width, height or width, shape)))
    return game.fight.map.places[-1].id


def at(game, name):
    position = game[name].position
    return position and (position.at.x, position.at.y)


def worked_out(game, attacker, target, **how):
    """The attack, with nothing entered of the situation but `how`."""
    return game.attack(attacker, target, **{"band": None, "arc": None, "facing": None} | how)


def situation(game, attacker, target, **how):
    return declare(game.table, worked_out(game, attacker, target, **how)).situation


def move(game, name, goal, *faces, **how):
    """`goal` is a point, or a `Goal`. With faces the dice are loaded."""
    goal = goal if isinstance(goal, Goal) else Goal(*goal)
    return game.do(MakeMove(game.ids(name), goal, **how), *faces)


def course(game, name, x, y=0, **how):
    return MakeMove(game.ids(name), Goal(x, y), **how).course(game.table, game[name])


def typed(asked=(), **rolls):
    """Dice that show these totals, in order for each purpose, and fail the test if any is left over."""
    return Dice(Random(0), {Purpose(name): str(text).split(",") for name, text in rolls.items()}, asked)
