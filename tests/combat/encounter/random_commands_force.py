"""Plays for Force powers."""

from catalog.stats.powers import ForceSkill
from catalog.stats.skills import Attribute
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.powers import GainDarkSidePoint, UsePower, bolt_attack
from combat.rules.attack import Attack
from combat.rules.force import attempt
from combat.rules.force.attempt import PowerUse
from tests.combat.encounter.random_commands import play
from tests.combat.powers import KNOWN, SABRE, power_named


def is_character(who):
    return who.is_character


@play(UsePower, 5)
def use_power(pick):
    power = power_named(SABRE if pick.chance(0.2) else pick.one_of(KNOWN))
    aims = attempt.needs_target(power) or pick.chance(0.5)
    use = PowerUse(
        who=pick.who(lambda who: who.is_character and "control" in who.sheet.skills),
        power=power,
        targets=pick.several(is_character, 3 if power.name == "Force Push" else 1) if aims else (),
        modifiers=dict.fromkeys(ForceSkill, pick.one_of([0, -15])),
        attribute=pick.one_of(Attribute),
        into_a_wall=pick.chance(0.3),
        one_roll=pick.chance(0.15),
        actions=pick.maybe(pick.between(1, 4), 0.2),
        points=pick.maybe(1, 0.1, otherwise=0),
        force_point=pick.chance(0.05),
    )
    return UsePower(use)


def _bolts(pick):
    return [attack for who in pick.fight.combatants if (attack := bolt_attack(pick.table, who))]


@play(Fire, lambda pick: 30 * len(_bolts(pick)))
def send_bolt(pick):
    return Fire(pick.one_of(_bolts(pick) or [Attack(attacker=pick.who(), target=pick.who(), weapon="bolt")]))


@play(GainDarkSidePoint, 0.5)
def gain_dark_side_point(pick):
    return GainDarkSidePoint(pick.who(is_character))
