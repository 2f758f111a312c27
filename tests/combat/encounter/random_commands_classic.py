"""Plays for the classic rules and for wings."""

from msgspec.structs import replace

from catalog import stock
from catalog.stats.die_codes import DieCode
from catalog.stats.house_rules.classic import Damage, Fault, Wound
from catalog.stats.wings import Flight, Leader
from combat.encounter.commands import attacks, dodges, wing_command, wing_formation
from combat.encounter.commands import set_wounds as wounds
from combat.rules.combatant import Side
from combat.rules.harm import Breakdown, CraftDamage, Wounds
from tests.combat.encounter.random_commands import play
from tests.combat.encounter.random_commands_harm import arm_key, is_character, random_attack

FIGHTERS = ("TIE/ln", "TIE Bomber", "X-wing", "Y-wing")


def is_wing(who):
    return who.is_wing


def with_wings(weight):
    return lambda pick: weight if any(map(is_wing, pick.fight.combatants)) else 0.05


def when_classic(weight):
    return lambda pick: weight if pick.table.rule_set.rolls_defence else 0.05


def leader(pick):
    command = pick.maybe(DieCode.of(pick.between(1, 9)))
    return Leader(who=pick.maybe(pick.who(is_character)), command=command, flies=pick.chance(0.5))


def for_each_flight(pick, who, most):
    flights = getattr(getattr(pick.fight.find(who), "sheet", None), "flights", [None])
    return tuple(pick.between(0, most) for _ in flights)


@play(attacks.Fire, when_classic(5))
def fire_with_points(pick):
    points = {name: pick.maybe(pick.between(1, 3), 0.4, 0) for name in ("damage", "dodge", "resist")}
    attack = replace(random_attack(pick), **{f"{name}_points": count for name, count in points.items()})
    return attacks.Fire(
        replace(
            attack, reacts=pick.chance(0.5), actions=pick.maybe(2), difficulty=pick.maybe(pick.between(0, 20))
        )
    )


@play(attacks.Fire, with_wings(4))
def fire_at_or_from_a_wing(pick):
    attacker, target = pick.random.sample([pick.who(is_wing), pick.who(lambda who: who.is_craft)], 2)
    attack = random_attack(pick)
    return attacks.Fire(
        replace(attack, attacker=attacker, target=target, weapon=arm_key(pick, attacker), modifier=8)
    )


@play(dodges.Defend, when_classic(3))
def defend(pick):
    skill = pick.one_of(["dodge", "dodge", "melee parry", "brawling parry", "lightsabre"])
    return dodges.Defend(pick.several(most=2), skill, pick.chance(0.4), pick.between(0, 1), pick.maybe(2))


@play(wounds.SetWounds, when_classic(2))
def set_wounds(pick):
    who = pick.who(lambda who: isinstance(who.harm, Wounds))
    return wounds.SetWounds(who, pick.one_of(Wound), pick.maybe(2, otherwise=0), pick.maybe(3, 0.1, 0))


@play(wounds.SetDamage, when_classic(2))
def set_damage(pick):
    who = pick.who(lambda who: isinstance(who.harm, CraftDamage))
    broken = tuple(Breakdown(fault, 1) for fault in (Fault.SHIELDS, Fault.DEAD_IN_SPACE) if pick.chance(0.3))
    return wounds.SetDamage(who, pick.one_of(Damage), broken, pick.between(0, 2), pick.maybe(2))


@play(wing_formation.FormWing, 2)
def form_wing(pick):
    names = pick.random.sample((*FIGHTERS, "Corellian Corvette (CR90)"), pick.between(1, 2))
    flights = tuple(Flight(stock.spec(name), pick.one_of([1, 3, 12, 72])) for name in names)
    return wing_formation.FormWing("Wing", flights, leader(pick), pick.one_of(Side), pick.chance(0.2))


@play(wing_formation.SplitWing, with_wings(1))
def split_wing(pick):
    who = pick.who(is_wing)
    return wing_formation.SplitWing(who, for_each_flight(pick, who, 3), pick.one_of(["Wing", "Flight"]))


@play(wing_formation.MergeWings, with_wings(1.5))
def merge_wings(pick):
    who = pick.who(is_wing)
    return wing_formation.MergeWings(
        who, (pick.who(lambda other: other.id != who and getattr(other.sheet, "space", 0)),)
    )


@play(wing_formation.DetachShip, with_wings(1))
def detach_ship(pick):
    return wing_formation.DetachShip(
        pick.who(is_wing), pick.maybe(1, 0.2, 0), pick.maybe(pick.who(is_character))
    )


@play(wing_command.LeadWing, with_wings(1))
def lead_wing(pick):
    return wing_command.LeadWing(pick.who(is_wing), leader(pick))


@play(wing_command.CommandWing, with_wings(1))
def command_wing(pick):
    return wing_command.CommandWing(pick.who(is_wing), pick.maybe(pick.between(1, 30)), pick.maybe(1, 0.1, 0))


@play(wing_command.RallyWing, with_wings(1))
def rally_wing(pick):
    return wing_command.RallyWing(pick.who(lambda who: getattr(who.harm, "disorganised", False)))


@play(wing_command.SetWing, with_wings(1))
def set_wing(pick):
    who = pick.who(is_wing)
    ships = for_each_flight(pick, who, 30)
    return wing_command.SetWing(
        who, ships, pick.maybe(pick.between(1, 9)), pick.chance(0.6), pick.chance(0.1)
    )
