"""Plays for attacks, healing and craft."""

from catalog.stats.enums import Arc, Cover
from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from combat.encounter.commands import attacks, chases, crews, damage_and_healing, set_hit_points, shields
from combat.encounter.commands import wrecks as escapes
from combat.rules import tractors_and_cables
from combat.rules.attack import Attack
from combat.rules.combatant import Role
from combat.rules.harm import StructPoints
from combat.rules.health import Change
from combat.rules.hit_points import wrecks
from combat.rules.hit_points.craft import Hull
from combat.rules.map.values import Point
from combat.rules.weapons import arms_of
from tests.combat.encounter.random_commands import NOBODY, play


def is_character(who):
    return who.is_character


def is_craft(who):
    return who.is_craft


def when_anyone(test):
    """The weight of a play that seldom has a chance."""
    return lambda pick: 8 if any(map(test, pick.fight.combatants)) else 0.3


def hull(pick, who):
    found = pick.fight.find(who)
    return Hull.of(found, pick.fight.rules) if found and isinstance(found.harm, StructPoints) else None


def arm_of(pick, who):
    found = pick.fight.find(who)
    arms = arms_of(pick.table, found) if found else []
    return pick.one_of(arms) if arms else None


def arm_key(pick, who):
    arm = arm_of(pick, who)
    return arm.key if arm else ""


def random_attack(pick):
    attacker = pick.who(pick.table.is_able)
    return Attack(
        attacker=attacker,
        target=pick.who(lambda who: who.id != attacker and pick.table.is_standing(who)),
        weapon=arm_key(pick, attacker),
        shots=pick.maybe(pick.between(1, 3), 0.2),
        band=pick.maybe(pick.one_of(Band), 0.6),
        distance=pick.maybe(pick.between(0, 60), 0.15),
        in_space=pick.chance(0.1),
        arc=pick.maybe(pick.one_of(Arc), 0.3),
        facing=pick.maybe(pick.one_of(Arc), 0.6),
        own_speed=pick.maybe(pick.one_of([0, 60, 300]), 0.15),
        target_speed=pick.maybe(pick.one_of([0, 15, 600]), 0.15),
        cover=pick.maybe(pick.one_of(Cover)),
        stun=pick.chance(0.15),
        head=pick.chance(0.15),
        modifier=pick.maybe(pick.between(-4, 10), 0.5, 0),
        damage_modifier=pick.maybe(pick.between(-6, 6), 0.2, 0),
        caught={who: pick.between(1, 4) for who in pick.maybe(pick.several(), 0.5, ())},
        force_point=pick.chance(0.05),
        attack_points=int(pick.chance(0.1)),
        aim=pick.maybe(Point(pick.between(-10, 10), pick.between(-10, 10))) if pick.fight.map else None,
    )


@play(attacks.Fire, 20)
def fire(pick):
    return attacks.Fire(random_attack(pick), pick.chance(0.3))


@play(attacks.Fire, 2)
def hold(pick):
    """Tractor beams, jammers and tow cables, which are too few to come up often by themselves."""
    held = [(who, arm) for who in pick.fight.combatants for arm in arms_of(pick.table, who) if arm.is_hold]
    if not held:
        return fire(pick)
    who, arm = pick.one_of(held)
    target, arc = pick.who(is_craft), pick.one_of(arm.gun.arcs or Arc)
    return attacks.Fire(Attack(attacker=who.id, target=target, weapon=arm.key, arc=arc, modifier=10))


@play(attacks.Volley, 3)
def volley(pick):
    attack = random_attack(pick)
    attackers, targets = (attack.attacker, *pick.several()), (attack.target, *pick.several())
    return attacks.Volley(attack, attackers, targets, pick.chance(0.3))


@play(attacks.Reload, 2)
def reload(pick):
    who = pick.who(lambda who: who.spent)
    return attacks.Reload(who, arm_key(pick, who), pick.chance(0.3))


@play(attacks.ReloadSquad)
def reload_squad(pick):
    who = pick.several(lambda who: who.spent)
    return attacks.ReloadSquad(who, arm_key(pick, who[0]))


@play(attacks.LineUp, 2)
def line_up(pick):
    return attacks.LineUp(random_attack(pick), pick.one_of([None, True, False]))


@play(attacks.SetAmmunition)
def set_ammunition(pick):
    arm = arm_of(pick, pick.who(is_character))
    if arm is None:
        return attacks.SetAmmunition(NOBODY, {})
    return attacks.SetAmmunition(arm.carrier, {arm.spec.name: pick.between(0, 6)})


@play(damage_and_healing.ChangePoints, 6)
def change_points(pick):
    amount = pick.one_of([Roll(plus=pick.between(0, 25)), Roll(2, 6), Roll(1, 4, -2), Roll(plus=450)])
    return damage_and_healing.ChangePoints(pick.several(most=2), pick.one_of([*Change, Change.HEAL]), amount)


@play(damage_and_healing.Medpac)
def medpac(pick):
    return damage_and_healing.Medpac(pick.who(is_character), pick.who(is_character))


@play(damage_and_healing.Rest)
def rest(pick):
    return damage_and_healing.Rest(pick.several(is_character))


@play(damage_and_healing.SpendForcePoint)
def spend_force_point(pick):
    return damage_and_healing.SpendForcePoint(pick.who(is_character))


@play(set_hit_points.SetBody)
def set_body(pick):
    armour = {"Stormtrooper Armour": pick.between(0, 20)}
    return set_hit_points.SetBody(pick.who(is_character), pick.between(0, 40), pick.between(0, 9), armour)


@play(set_hit_points.SetHull, 2)
def set_hull(pick):
    struct, shielded = pick.maybe(pick.between(1, 500), 0.5, 0), pick.between(0, 120)
    return set_hit_points.SetHull(
        pick.who(is_craft), struct, shielded, pick.between(0, 3000), pick.chance(0.3)
    )


@play(set_hit_points.RepairArmour)
def repair_armour(pick):
    who = pick.fight.find(pick.who(lambda who: who.is_character and who.sheet.armour))
    piece = pick.one_of(who.sheet.armour).name if who and who.is_character and who.sheet.armour else "Cloak"
    return set_hit_points.RepairArmour(who.id if who else NOBODY, piece, pick.who(), 7, pick.between(2, 9))


@play(shields.MoveShields)
def move_shields(pick):
    who = pick.who(lambda who: who.is_craft and who.sheet.shields)
    total = found.shields if (found := hull(pick, who)) else 0
    front = pick.between(0, total)
    return shields.MoveShields(who, {Arc.FRONT: front, Arc.REAR: total - front})


@play(shields.UseBackup, 2)
def use_backup(pick):
    return shields.UseBackup(pick.who(lambda who: who.is_craft and who.sheet.backup_shields))


@play(shields.Recharge)
def recharge(pick):
    return shields.Recharge(pick.who(lambda who: who.is_craft and who.sheet.shields), pick.between(1, 90))


def is_blown(who):
    return getattr(who.harm, "generator_blown", False)


@play(shields.RepairGenerator, when_anyone(is_blown))
def repair_generator(pick):
    return shields.RepairGenerator(pick.who(is_blown))


@play(crews.Board, 3)
def board(pick):
    return crews.Board(pick.several(is_character, 2), pick.who(is_craft), pick.one_of(Role))


@play(crews.Leave)
def leave(pick):
    return crews.Leave(pick.who(lambda who: who.berth))


@play(crews.SetSpeed, 2)
def set_speed(pick):
    return crews.SetSpeed(pick.who(is_craft), pick.maybe(pick.between(0, 900), 0.7), pick.chance(0.3))


@play(escapes.Escape, when_anyone(wrecks.escape_difficulty))
def escape(pick):
    craft = pick.who(wrecks.escape_difficulty)
    aboard = tuple(who.id for who in pick.fight.combatants if who.berth and who.berth.craft == craft)
    return escapes.Escape(craft, aboard[: pick.between(0, 2)])


@play(escapes.Land, when_anyone(wrecks.can_land))
def land(pick):
    return escapes.Land(pick.who(wrecks.can_land))


@play(chases.Chase)
def chase(pick):
    return chases.Chase(pick.who(), pick.who(), pick.maybe(pick.one_of(Band)))


@play(chases.BreakTractor, when_anyone(tractors_and_cables.beam_on))
def break_tractor(pick):
    return chases.BreakTractor(pick.who(tractors_and_cables.beam_on))


@play(chases.Topple, when_anyone(tractors_and_cables.cable_on))
def topple(pick):
    return chases.Topple(pick.who(tractors_and_cables.cable_on))
