"""Shadowrun, second edition: Fredrik Lindblom's separate dodge roll, and the basic rule beside it."""

import re
from collections import defaultdict
from math import comb
from typing import Self

from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, NotationError, Value, quoted
from combat.calculators.other_games.rolled_shot import RolledShot, listed
from combat.rules.dice import Dice

SIDES = 6
LOWEST_TN = 2
DODGE_TN = 4
ROUNDS_PER_LEVEL = 3
SUCCESSES_PER_STAGE = 2


class Level(Choice):
    LIGHT = "L"
    MODERATE = "M"
    SERIOUS = "S"
    DEADLY = "D"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def staged(self, stages: int) -> "Level | None":
        levels = tuple(Level)
        place = levels.index(self) + stages
        return levels[min(place, len(levels) - 1)] if place >= 0 else None


BOXES = dict(zip(Level, (1, 3, 6, 10), strict=True))
INJURY_MODIFIERS = {Level.LIGHT: 1, Level.MODERATE: 2, Level.SERIOUS: 3}


class DamageCode(Value, frozen=True):
    power: int
    level: Level

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"([1-9]\d?) ?([LMSD])", text.strip().upper(), re.ASCII)
        if not match:
            raise NotationError(
                f"{quoted(text)} is not a damage code. Write Power and L, M, S or D, like 9M."
            )
        return cls(int(match[1]), Level(match[2]))

    def in_burst(self, rounds: int) -> "DamageCode":
        if rounds <= 1:
            return self
        return DamageCode(self.power + rounds, self.level.staged(rounds // ROUNDS_PER_LEVEL) or self.level)

    def __str__(self) -> str:
        return f"{self.power}{self.level.value}"


class ShadowrunShot(Value, frozen=True, kw_only=True):
    damage: DamageCode
    tn: int = 4
    rounds: int = 1
    spread: bool = False
    cover: int = 0
    injury: int = 0
    visibility: int = 0
    shot_bonus: int = 0
    armour: int = 0
    attack_dice: int = 0
    dodge_dice: int = 0
    body_dice: int = 0
    # Successes already rolled at the table.
    attack_successes: int | None = None
    dodge_successes: int | None = None
    body_successes: int | None = None


class Terms(Value, frozen=True):
    """All that the two rules disagree on."""

    attack_tn: int
    dodge_tn: int
    resist_tn: int
    damage: DamageCode


class WoundOdds(Value, frozen=True):
    hit: float  # and is not dodged
    wounds: dict[Level | None, float]  # None is a miss, a dodge or a hit shrugged off


def separate_dodge(shot: ShadowrunShot) -> Terms:
    spread = (shot.rounds + 1) // 2 if shot.spread and shot.rounds > 1 else 0
    damage = shot.damage.in_burst(shot.rounds - spread)
    attackers_cover = shot.cover // 2
    harder = spread + shot.injury + shot.visibility + shot.shot_bonus
    dodge_tn = DODGE_TN + harder - (shot.cover - attackers_cover)
    return Terms(_tn(shot.tn + attackers_cover), _tn(dodge_tn), _tn(damage.power - shot.armour), damage)


def basic_rule(shot: ShadowrunShot) -> Terms:
    damage = shot.damage.in_burst(shot.rounds)
    resist_tn = _tn(damage.power - shot.armour)
    return Terms(_tn(shot.tn + shot.cover - shot.shot_bonus), resist_tn, resist_tn, damage)


def _tn(number: int) -> int:
    return max(LOWEST_TN, number)


def lands(attack: int, dodge: int) -> bool:
    """A tie goes to the attacker."""
    return attack > 0 and dodge <= attack


def wound(terms: Terms, attack: int, dodge: int, body: int) -> Level | None:
    return _staged(terms, attack - dodge - body) if lands(attack, dodge) else None


def _staged(terms: Terms, net: int) -> Level | None:
    return terms.damage.level.staged(int(net / SUCCESSES_PER_STAGE))


def odds(shot: ShadowrunShot, terms: Terms) -> WoundOdds:
    dodges = _successes(shot.dodge_dice, terms.dodge_tn)
    leads: dict[int, float] = defaultdict(float)
    for attack, attack_chance in enumerate(_successes(shot.attack_dice, terms.attack_tn)):
        for dodge, dodge_chance in enumerate(dodges):
            if lands(attack, dodge):
                leads[attack - dodge] += attack_chance * dodge_chance
    hit = sum(leads.values())
    wounds: dict[Level | None, float] = {None: 1 - hit} | dict.fromkeys(Level, 0.0)
    for body, body_chance in enumerate(_successes(shot.body_dice, terms.resist_tn)):
        for lead, chance in leads.items():
            wounds[_staged(terms, lead - body)] += chance * body_chance
    return WoundOdds(hit, wounds)


def _successes(dice: int, tn: int) -> list[float]:
    sixes, rest = divmod(tn - 1, SIDES)
    each = (SIDES - rest) / SIDES ** (sixes + 1)
    return [comb(dice, count) * each**count * (1 - each) ** (dice - count) for count in range(dice + 1)]


def shoot(shot: ShadowrunShot, terms: Terms, dice: Dice) -> RolledShot:
    steps = []

    def test(name: str, pool: int, tn: int, known: int | None) -> int:
        faces = [_open_ended(name, dice) for _ in range(pool if known is None else 0)]
        successes = sum(face >= tn for face in faces) if known is None else known
        shown = (listed(faces) or "no dice") if known is None else "as typed"
        steps.append(f"{name} against TN {tn}: {shown}. Successes: {successes}.")
        return successes

    attack = test("Attack", shot.attack_dice, terms.attack_tn, shot.attack_successes)
    dodge = test("Combat pool", shot.dodge_dice, terms.dodge_tn, shot.dodge_successes) if attack else 0
    if not lands(attack, dodge):
        return RolledShot(steps=tuple(steps), result="Dodged" if attack else "Missed", hit=False, down=False)
    body = test("Body", shot.body_dice, terms.resist_tn, shot.body_successes)
    level = wound(terms, attack, dodge, body)
    staging = f"Net successes {attack - dodge - body:+}: {terms.damage} is taken as {level or 'nothing'}."
    return RolledShot(steps=(*steps, staging), result=worded(level), hit=True, down=level is Level.DEADLY)


def _open_ended(name: str, dice: Dice) -> int:
    face = dice.roll(Roll(1, SIDES), name).total
    return face + _open_ended(name, dice) if face == SIDES else face


def worded(level: Level | None) -> str:
    if level is None:
        return "No wound"
    boxes = f"{BOXES[level]} {'box' if BOXES[level] == 1 else 'boxes'}"
    effect = f"+{INJURY_MODIFIERS[level]} to target numbers" if level in INJURY_MODIFIERS else "down"
    return f"{level.label} wound: {boxes}, {effect}"
