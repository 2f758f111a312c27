"""Builders for a `Game` on a map."""

from catalog.stats.enums import Cover, Difficulty, Light, Smoke
from combat.encounter.commands.places import DrawPlace, Features, Outline
from combat.encounter.commands.positions import SetPosition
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
