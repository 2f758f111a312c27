"""Builders for classic fights and wings, on top of `fights`."""

from random import Random

from catalog.stats.craft import CraftSpec, GunSpec
from catalog.stats.enums import RuleSetName, Scale
from catalog.stats.gear import WeaponSpec
from catalog.stats.rolls import Roll
from catalog.stats.wings import Flight
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.wing_formation import FormWing
from combat.rules.dice import Dice, Purpose
from combat.rules.health import Change
from combat.rules.wings.wing import Wing
from tests.combat.fights import Game, character, code, house_rules, spec

PISTOL = WeaponSpec(name="Pistol", code=(code("4D"),), can_stun=True, rate_of_fire=3)


class TypedDice(Dice):
    """Fails the test if a roll that it was given is never asked for."""

    def finish(self):
        super().finish()
        assert not any(self._answers.values()), f"Never rolled: {self._answers}"


def typed(**rolls):
    """What the table types, by purpose: `typed(hit=17, damage=[12, "3 4 6 2"])`. Sums leave out pips."""
    listed = {Purpose(name): each if isinstance(each, list) else [each] for name, each in rolls.items()}
    return TypedDice(Random(0), {purpose: list(map(str, each)) for purpose, each in listed.items()})


def shooter(name="Kessa", **figures):
    usual = {"weapons": [PISTOL], "blaster": "5D", "dodge": "3D", "strength": "3D"}
    return character(name, **usual | figures)


def ship(name, scale=Scale.STARFIGHTER, hull="4D", shields="0D", handling="0D", damage="5D", **gun):
    guns = (GunSpec(name="Gun", damage=code(damage), **gun),)
    return CraftSpec(
        name=name,
        scale=scale,
        hull=code(hull),
        shields=code(shields),
        manoeuvrability=code(handling),
        guns=guns,
    )


class Classic(Game):
    """Keywords are sections of the house rules."""

    def __init__(self, *entries, rule_set=RuleSetName.CLASSIC, **sections):
        super().__init__(*entries, rules=house_rules(**sections), rule_set=rule_set)

    def margin(self, name, margin, change=Change.DAMAGE, **rolls):
        """Hurts it by exactly this much over its resistance. Anyone aboard shrugs off what reaches them."""
        resisted, riders = 60, [99] * rolls.pop("riders", 0)
        command = ChangePoints(self.ids(name), change, Roll(plus=resisted + margin))
        return self.do(command, dice=typed(**{"resist": [resisted, *riders]} | rolls))

    def word(self, name):
        return self.health(name).word

    def tags(self, name):
        return list(self.health(name).tags)

    def next_turn(self):
        return NextTurn(self.fight.round, self.fight.turn)

    def next_round(self, rounds=1, **rolls):
        for _ in range(rounds):
            now = self.fight.round
            while self.fight.round == now:
                before = self.fight
                self.next()
            if rolls:
                self.fight = before
                self.do(self.next_turn(), dice=typed(**rolls))

    def form(self, name, ships, **how):
        """`ships` is by stock name: `{"X-wing": 12}`."""
        flights = tuple(Flight(spec(craft), number) for craft, number in ships.items())
        self.do(FormWing(name, flights, **{"initiative": 1} | how))
        return self.wing(name)

    def wing(self, name):
        return Wing(self[name], self.fight.rules)
