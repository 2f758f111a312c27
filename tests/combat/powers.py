"""Builders for a `Game` with the Force in it."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.enums import RuleSetName
from combat.encounter.commands.powers import UsePower
from combat.rules.combatant import Side
from combat.rules.force import attempt
from combat.rules.force.attempt import PowerUse
from tests.combat.fights import character, joining
from tests.combat.maps import typed

CLASSIC, HIT_POINTS = RuleSetName.CLASSIC, RuleSetName.HIT_POINTS
SABRE, ABSORB = "Lightsabre Combat", "Absorb/Dissipate Energy"
KNOWN = (
    *(SABRE, ABSORB, "Concentration", "Control Pain", "Resist Stun", "Enhance Attribute", "Combat Sense"),
    *(
        "Lesser Force Shield",
        "Force Push",
        "Telekinesis",
        "Force Lightning",
        "Injure/Kill",
        "Telekinetic Kill",
    ),
    *("Inflict Pain", "Accelerate Healing", "Control Another's Pain", "Dim Another's Senses", "Affect Mind"),
)


def power_named(name):
    """A condition has the name Lightsabre Combat too."""
    return next(power for power in stock.all_specs("power") if power.name == name)


def jedi(name="Sefa", side=Side.PARTY, **figures):
    """With the figures of the rulings' worked example."""
    usual = {"lightsabre": "4D", "control": "5D", "sense": "4D+2", "alter": "6D", "strength": "3D"}
    sheet = character(name, **{"weapons": ["Lightsabre"]} | usual | figures)
    return joining(replace(sheet, powers=tuple(map(power_named, KNOWN)), force_sensitive=True), side=side)


def using(game, power, *targets, who="Sefa", **how):
    power = power_named(power) if isinstance(power, str) else power
    return PowerUse(who=game.id(who), power=power, targets=game.ids(*targets), **how)


def use(game, power, *targets, check="40", rolls=None, **how):
    """`check` has the total of each skill's roll, if any is typed, and `rolls` those of other purposes."""
    command = UsePower(using(game, power, *targets, **how))
    totals = (
        check
        if "," in str(check) or not check
        else ",".join([str(check)] * len(attempt.plan(game.table, command.use).rolls))
    )
    return game.do(command, dice=typed(**({"check": totals} if totals else {}), **rolls or {}))


def plan(game, power, *targets, **how):
    return attempt.plan(game.table, using(game, power, *targets, **how))


def next_round(game):
    this = game.fight.round
    while game.fight.round == this:
        game.next()
