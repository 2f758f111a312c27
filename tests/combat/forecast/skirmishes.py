"""Fights to forecast."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from catalog.stats.wings import Flight
from combat.encounter.commands.positions import LineUpSides
from combat.encounter.commands.wing_formation import FormWing
from combat.rules.combatant import Side
from tests.combat.fights import Game, hero, joining
from tests.combat.maps import draw


def prepared(game):
    """With initiative still to be rolled."""
    return replace(
        game.fight, combatants=tuple(replace(who, initiative=None) for who in game.fight.combatants)
    )


def friend(sheet, number=1):
    return joining(sheet, number, side=Side.PARTY)


def wing(name, side, ships):
    flights = tuple(Flight(stock.spec(craft), count) for craft, count in ships.items())
    return FormWing(name, flights, side=side)


def six_against_six(rule_set=RuleSetName.HIT_POINTS):
    """Six heroes, no two alike, and a squad of stormtroopers."""
    vest, helmet = "Protective Vest", "Protective Helmet"
    party = [
        hero(
            "Kessa",
            blaster="5D+1",
            dodge="4D+2",
            strength="3D",
            weapons=["Heavy Blaster Pistol"],
            armour=[vest],
        ),
        hero("Gorrhuk", bowcaster="5D", dodge="3D", strength="5D", weapons=["Bowcaster", "Vibroaxe"]),
        hero(
            "Dace",
            blaster="5D",
            dodge="4D",
            strength="3D",
            weapons=["Blaster Carbine", "grenade"],
            armour=[helmet],
        ),
        hero("Mirel", blaster="4D", dodge="4D", strength="2D+2", weapons=["Blaster Pistol", "Dagger"]),
        hero("Oss", blaster="3D+2", dodge="3D", weapons=["Sporting Blaster"]),
        hero("Tam", blaster="4D+2", dodge="3D+1", strength="3D", weapons=["Blaster Rifle"], armour=[vest]),
    ]
    return prepared(Game(*party, "6 Stormtrooper", rule_set=rule_set, start=False))


def on_a_map(fight):
    """The sides are 25 m apart, with cover near each and a pillar between them."""
    game = Game()
    game.fight = fight
    game.do(LineUpSides(25))
    draw(game, "Crates", 4, 7, 4, 6, cover="half")
    draw(game, "Barrier", 21, -6, 3, 8, cover="half")
    draw(game, "Pillar", 12, 0, 3, solid=True)
    return game.fight


def crowd(rule_set=RuleSetName.HIT_POINTS):
    """300 combatants."""
    sides = [joining("Stormtrooper", 50, side=side) for side in (Side.PARTY, Side.FOE) * 3]
    return prepared(Game(*sides, rule_set=rule_set, start=False))
