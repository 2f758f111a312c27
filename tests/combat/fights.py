"""Builders that let a test read like a position on the table.

game = Game(hero("Kessa", weapons=["Blaster Rifle"]), "2 Stormtrooper")
game.fire("Kessa", "Stormtrooper 1", 15, 5, 7, 8)  # the d20, then each damage die
assert game.points("Stormtrooper 1") == {"Armour": 0, "HP": 14}
"""

from collections import deque
from itertools import count
from random import Random

from msgspec.structs import replace

from catalog import stock
from catalog.stats.characters import CharacterSpec
from catalog.stats.die_codes import DieCode
from catalog.stats.enums import RuleSetName
from catalog.stats.house_rules import HouseRules
from catalog.stats.rolls import Roll
from catalog.stats.skills import Attribute
from combat.encounter.command import apply
from combat.encounter.commands.attacks import Fire
from combat.encounter.commands.conditions import GiveCondition
from combat.encounter.commands.crews import Board
from combat.encounter.commands.damage_and_healing import ChangePoints
from combat.encounter.commands.order import NextTurn
from combat.encounter.commands.roster import Add, Recruit
from combat.encounter.events import plain
from combat.encounter.state import Fight
from combat.encounter.table import Table
from combat.encounter.visibility.public import players_view
from combat.rules.attack import Attack
from combat.rules.combatant import Role, Side
from combat.rules.dice import Dice
from combat.rules.engagement import engage, warnings
from combat.rules.health import Change
from combat.rules.scene import IMPOSED
from combat.rules.weapons import arms_of

code = DieCode.parse
_ATTRIBUTES = {attribute.value for attribute in Attribute}


def spec(given):
    """A stock entry by name, or the spec itself."""
    return stock.spec(given) if isinstance(given, str) else given


def character(name, weapons=(), armour=(), **figures):
    """Text is a die code, for an attribute or a skill: `strength="3D"`, `melee_parry="4D"`, `hp=20`."""
    codes = {key.replace("_", " "): code(text) for key, text in figures.items() if isinstance(text, str)}
    return CharacterSpec(
        name=name,
        weapons=tuple(map(spec, weapons)),
        armour=tuple(map(spec, armour)),
        skills={key: dice for key, dice in codes.items() if key not in _ATTRIBUTES},
        **{key: dice for key, dice in codes.items() if key in _ATTRIBUTES},
        **{key: number for key, number in figures.items() if not isinstance(number, str)},
    )


def joining(sheet, number=1, **how):
    """The command that adds a spec, a stock name, or several: "6 Stormtrooper". `how` is `Add`'s fields."""
    if isinstance(sheet, str) and (several := sheet.partition(" "))[0].isdigit():
        number, sheet = int(several[0]), several[2]
    return Add((Recruit(spec(sheet), number),), **how)


def hero(name, **figures):
    return joining(character(name, **figures), side=Side.PARTY)


def house_rules(**sections):
    """`house_rules(damage={"criticals": True})`"""
    rules = HouseRules()
    return replace(rules, **{name: replace(getattr(rules, name), **new) for name, new in sections.items()})


class LoadedDice(Dice):
    """Shows exactly these faces, in order, and fails the test if the rules want more or fewer."""

    def __init__(self, *faces, seed=0):
        super().__init__(Random(seed))
        self.faces = deque(faces)

    def face(self, sides=6):
        assert self.faces, f"A d{sides} was rolled after the last loaded face."
        assert 1 <= self.faces[0] <= sides, f"A d{sides} cannot show {self.faces[0]}."
        return self.faces.popleft()

    def finish(self):
        super().finish()
        assert not self.faces, f"These faces were never rolled: {list(self.faces)}"


class Game:
    """A fight being played, with combatants known by name. `fight` is the frozen state, `step` the last step.

    Entries are what `joining` takes, or what it gives. They act in the order given."""

    def __init__(self, *entries, rules=None, rule_set=RuleSetName.HIT_POINTS, start=True):
        presets = tuple(map(stock.spec, IMPOSED))
        self.fight = Fight(name="Skirmish", rule_set=rule_set, rules=rules or HouseRules(), presets=presets)
        self._seeds = count()
        for place, entry in enumerate(entries):
            add = entry if isinstance(entry, Add) else joining(entry)
            self.do(replace(add, initiative=50 - place) if add.initiative is None else add)
        if start and entries:
            self.next()

    def __getitem__(self, name):
        found = [who for who in self.fight.combatants if name in (who.name, who.id)]
        found = found or [who for who in self.fight.combatants if who.sheet.name == stock.spec(name).name]
        assert len(found) == 1, f"{name!r} is not one of {self.order}"
        return found[0]

    def id(self, name):
        return self[name].id

    def ids(self, *names):
        return tuple(map(self.id, names))

    def do(self, command, *faces, dice=None):
        """With faces the dice are loaded; without, they are seeded."""
        seed = next(self._seeds)
        dice = dice or (LoadedDice(*faces, seed=seed) if faces else Dice(Random(seed)))
        self.step = apply(self.fight, command, dice)
        self.fight = self.step.fight
        return self.step

    def next(self, turns=1):
        for _ in range(turns):
            self.do(NextTurn(self.fight.round, self.fight.turn))
        return self.acting

    def attack(self, attacker, target, weapon="", caught=None, **how):
        """`weapon` is any part of the name in the weapon menu. `how` is `Attack`'s fields."""
        arms = arms_of(self.table, self[attacker])
        key = weapon and next(arm.key for arm in arms if weapon.lower() in arm.name.lower())
        caught = {self.id(name): zone for name, zone in (caught or {}).items()}
        return Attack(attacker=self.id(attacker), target=self.id(target), weapon=key, caught=caught, **how)

    def fire(self, attacker, target, *faces, dice=None, reveal=False, **how):
        return self.do(Fire(self.attack(attacker, target, **how), reveal), *faces, dice=dice)

    def preview(self, attacker, target, **how):
        table = self.table
        return table.rule_set.preview(table, engage(table, self.attack(attacker, target, **how)))

    def warnings(self, attacker, target, **how):
        return " ".join(warnings(self.table, engage(self.table, self.attack(attacker, target, **how))))

    def hurt(self, name, amount, *faces, change=Change.DAMAGE):
        return self.do(ChangePoints(self.ids(name), change, Roll(plus=amount)), *faces)

    def give(self, name, condition, **how):
        return self.do(GiveCondition(self.ids(name), spec(condition), **how))

    def board(self, name, craft, role=Role.PILOT):
        return self.do(Board(self.ids(name), self.id(craft), role))

    @property
    def table(self):
        return Table.of(self.fight)

    @property
    def order(self):
        return [who.name for who in self.fight.combatants]

    @property
    def acting(self):
        return [who.name for who in self.table.acting()]

    @property
    def view(self):
        return players_view(self.fight)

    @property
    def log(self):
        """The last step, as the GM reads it."""
        return [str(event) for event in self.step.events]

    @property
    def public_log(self):
        return [plain(event.public) for event in self.step.events if event.public]

    def health(self, name):
        return self.table.rule_set.health(self[name])

    def points(self, name):
        return {gauge.label: gauge.now for gauge in self.health(name).gauges}

    def conditions(self, name):
        return [effect.name for effect in self[name].effects]
