"""Twilight: 2000, with its M16A1. Hit locations, and damage past close range, are figures to supply."""

import numpy as np

from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, Value
from combat.calculators.other_games import percentile
from combat.calculators.other_games.rolled_shot import RolledShot, listed
from combat.rules import distributions
from combat.rules.dice import Dice

AIM_MULTIPLIER = 2
CALLED_DIVISOR = 2
CLOSE_DICE = Roll(4, 6)
CLOSE_DAM_MULTIPLIER = 4
CRITICAL_CAPACITIES = 2
CON_MULTIPLIER = 5
DYING_ROLL = Roll(1, 10)
DYING_TURNS_PER_POINT = 10


class TwilightRange(Value, frozen=True):
    name: str
    reach: int  # in multiples of the weapon's Rng
    percent: int  # of the skill


CLOSE, MEDIUM, LONG = RANGES = (
    TwilightRange("close", 1, 60),
    TwilightRange("medium", 2, 30),
    TwilightRange("long", 4, 10),
)


class TwilightLocation(Choice):
    BODY = "body"
    HEAD = "head"
    OTHER = "other"


class TwilightShot(Value, frozen=True, kw_only=True):
    skill: int
    distance: float = 0
    shots: int = 1
    aimed: bool = False
    called: bool = False
    location: TwilightLocation = TwilightLocation.BODY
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


def range_of(shot: TwilightShot) -> TwilightRange:
    return next(band for band in RANGES if shot.distance <= band.reach * shot.rng)


def base_hit(shot: TwilightShot) -> int:
    return shot.skill * range_of(shot).percent // 100


def needs(shot: TwilightShot) -> list[int]:
    """Only the first shot gains from aiming."""
    base = first = base_hit(shot)
    if shot.aimed:
        first = base * AIM_MULTIPLIER // (CALLED_DIVISOR if shot.called and not shot.sniper else 1)
    return [first] + [base] * (shot.shots - 1)


def chance_to_hit(shot: TwilightShot) -> float:
    return percentile.chance_of_any(needs(shot))


def damage(shot: TwilightShot) -> Roll | None:
    if range_of(shot) is not CLOSE:
        return shot.far_damage
    return Roll(CLOSE_DICE.count, CLOSE_DICE.sides, CLOSE_DAM_MULTIPLIER * shot.dam)


def capacity(shot: TwilightShot) -> int:
    if shot.location is TwilightLocation.HEAD:
        return shot.constitution
    return shot.constitution + shot.stature + (shot.strength if shot.location is TwilightLocation.BODY else 0)


def total_damage(shot: TwilightShot) -> distributions.Distribution | None:
    roll = damage(shot)
    if roll is None:
        return None
    return percentile.total(
        needs(shot), distributions.of_roll(roll).map(lambda totals: np.maximum(totals, 0))
    )


def chance_to_drop(shot: TwilightShot) -> float | None:
    total = total_damage(shot)
    if total is None:
        return None
    critical = total.at_least(CRITICAL_CAPACITIES * capacity(shot) + 1)
    serious = total.at_least(capacity(shot)) - critical
    return critical + serious * (1 - percentile.chance(CON_MULTIPLIER * shot.constitution))


def shoot(shot: TwilightShot, dice: Dice) -> RolledShot:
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
        return RolledShot(steps=tuple(steps), result="Missed", hit=False, down=False)
    if roll is None:
        return RolledShot(
            steps=tuple(steps), result="Hit: the damage at this range is not known", hit=True, down=None
        )
    return _injure(shot, taken, [*steps, f"{taken} points against a hit capacity of {capacity(shot)}."], dice)


def _injure(shot: TwilightShot, taken: int, steps: list[str], dice: Dice) -> RolledShot:
    if taken < capacity(shot):
        return RolledShot(steps=tuple(steps), result="Hurt, and still fighting", hit=True, down=False)
    if taken > CRITICAL_CAPACITIES * capacity(shot):
        turns = dice.roll(DYING_ROLL, "Turns to live").total * DYING_TURNS_PER_POINT
        result = f"Critical injury: unconscious, and dead in {turns} turns without aid"
        return RolledShot(steps=tuple(steps), result=result, hit=True, down=True)
    rolled, number = dice.roll(percentile.D100, "CON").total, CON_MULTIPLIER * shot.constitution
    steps.append(f"The CON roll is {rolled}, needing {number} or less.")
    result = "Serious injury: " + ("unconscious" if rolled > number else "still conscious")
    return RolledShot(steps=tuple(steps), result=result, hit=True, down=rolled > number)
