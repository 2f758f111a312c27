"""Twilight: 2000, with its M16A1. Hit locations, and damage past close range, are figures to supply."""

import numpy as np

from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, Value
from combat.rules import distributions
from combat.rules.dice import Dice
from combat.rules.other_games import percentile
from combat.rules.other_games.rolled_shot import Story, listed

AIM_MULTIPLIER = 2
CALLED_DIVISOR = 2
CLOSE_DICE = Roll(4, 6)
CLOSE_DAM_MULTIPLIER = 4
CRITICAL_CAPACITIES = 2
CON_MULTIPLIER = 5
DYING_ROLL = Roll(1, 10)
DYING_TURNS_PER_POINT = 10


class Range(Value, frozen=True):
    name: str
    reach: int  # in multiples of the weapon's Rng
    percent: int  # of the skill


CLOSE, MEDIUM, LONG = RANGES = Range("close", 1, 60), Range("medium", 2, 30), Range("long", 4, 10)


class Location(Choice):
    BODY = "body"
    HEAD = "head"
    OTHER = "other"


class Shot(Value, frozen=True, kw_only=True):
    skill: int
    distance: float = 0
    shots: int = 1
    aimed: bool = False
    called: bool = False
    location: Location = Location.BODY
    strength: int = 10
    constitution: int = 10
    stature: int = 10

    rng: int = 50
    rof: int = 4
    dam: int = 2
    sniper: bool = False
    far_damage: Roll | None = None

    @property
    def reach(self) -> int:
        """The farthest distance for which the rules are known. Nothing below answers for a longer shot."""
        return LONG.reach * self.rng


def range_of(shot: Shot) -> Range:
    return next(band for band in RANGES if shot.distance <= band.reach * shot.rng)


def base_hit(shot: Shot) -> int:
    return shot.skill * range_of(shot).percent // 100


def needs(shot: Shot) -> list[int]:
    """Only the first shot gains from aiming."""
    base = first = base_hit(shot)
    if shot.aimed:
        first = base * AIM_MULTIPLIER // (CALLED_DIVISOR if shot.called and not shot.sniper else 1)
    return [first] + [base] * (shot.shots - 1)


def chance_to_hit(shot: Shot) -> float:
    return percentile.chance_of_any(needs(shot))


def damage(shot: Shot) -> Roll | None:
    if range_of(shot) is not CLOSE:
        return shot.far_damage
    return Roll(CLOSE_DICE.count, CLOSE_DICE.sides, CLOSE_DAM_MULTIPLIER * shot.dam)


def capacity(shot: Shot) -> int:
    if shot.location is Location.HEAD:
        return shot.constitution
    return shot.constitution + shot.stature + (shot.strength if shot.location is Location.BODY else 0)


def total_damage(shot: Shot) -> distributions.Distribution | None:
    roll = damage(shot)
    if roll is None:
        return None
    return percentile.total(
        needs(shot), distributions.of_roll(roll).map(lambda totals: np.maximum(totals, 0))
    )


def chance_to_drop(shot: Shot) -> float | None:
    total = total_damage(shot)
    if total is None:
        return None
    critical = total.at_least(CRITICAL_CAPACITIES * capacity(shot) + 1)
    serious = total.at_least(capacity(shot)) - critical
    return critical + serious * (1 - percentile.chance(CON_MULTIPLIER * shot.constitution))


def shoot(shot: Shot, dice: Dice) -> Story:
    steps, hit, taken, roll = [], False, 0, damage(shot)
    for place, number in enumerate(needs(shot), 1):
        lands, step = percentile.fire(place, number, dice)
        steps.append(step)
        hit |= lands
        if lands and roll is not None:
            points = dice.roll(roll, "Damage")
            taken += max(0, points.total)
            steps.append(f"Damage {roll} ({listed(points.faces)}): {max(0, points.total)}.")
    if not hit:
        return Story(steps=tuple(steps), result="Missed", hit=False, down=False)
    if roll is None:
        return Story(
            steps=tuple(steps), result="Hit: the damage at this range is not known", hit=True, down=None
        )
    return _injure(shot, taken, [*steps, f"{taken} points against a hit capacity of {capacity(shot)}."], dice)


def _injure(shot: Shot, taken: int, steps: list[str], dice: Dice) -> Story:
    if taken < capacity(shot):
        return Story(steps=tuple(steps), result="Hurt, and still fighting", hit=True, down=False)
    if taken > CRITICAL_CAPACITIES * capacity(shot):
        turns = dice.roll(DYING_ROLL, "Turns to live").total * DYING_TURNS_PER_POINT
        result = f"Critical injury: unconscious, and dead in {turns} turns without aid"
        return Story(steps=tuple(steps), result=result, hit=True, down=True)
    rolled, number = dice.roll(percentile.D100, "CON").total, CON_MULTIPLIER * shot.constitution
    steps.append(f"The CON roll is {rolled}, needing {number} or less.")
    result = "Serious injury: " + ("unconscious" if rolled > number else "still conscious")
    return Story(steps=tuple(steps), result=result, hit=True, down=rolled > number)
