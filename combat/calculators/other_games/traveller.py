"""Classic Traveller, with the assault rifle of Book 4."""

from collections.abc import Sequence
from itertools import product
from math import comb, prod

from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, Value
from combat.calculators.other_games.rolled_shot import RolledShot, listed
from combat.rules import distributions
from combat.rules.dice import Dice

THROW = Roll(2, 6)
BASIC_THROW = 8
WOUND_SIDES = 6
CHARACTERISTICS = ("Strength", "Dexterity", "Endurance")
STATES = ("Still fighting", "Unconscious", "Seriously wounded", "Dead")  # by characteristics at 0


class TravellerRange(Choice):
    CLOSE = "close"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    VERY_LONG = "very-long"


class TravellerArmour(Choice):
    NOTHING = "nothing"
    JACK = "jack"
    MESH = "mesh"
    CLOTH = "cloth"
    REFLEC = "reflec"
    ABLAT = "ablat"
    BATTLE = "battle"


# The rifle's modifiers: semi-automatic, then automatic.
RANGE_DMS = dict(zip(TravellerRange, ((-4, -4), (1, 1), (-1, 2), (-2, 0), (-4, -3)), strict=True))
ARMOUR_DMS = dict(
    zip(TravellerArmour, ((2, 4), (2, 4), (-1, 2), (-3, -1), (2, 4), (0, 2), (-5, -4)), strict=True)
)


class TravellerShot(Value, frozen=True, kw_only=True):
    skill: int
    dexterity: int | None = None
    range: TravellerRange | None = None
    armour: TravellerArmour | None = None
    automatic: bool = False
    target_strength: int = 7
    target_dexterity: int = 7
    target_endurance: int = 7

    wound_dice: int = 3
    range_dm: int | None = None  # these two replace the rifle's tables
    armour_dm: int | None = None
    required_dexterity: int = 5
    dexterity_penalty: int = -1
    advantageous_dexterity: int = 8
    dexterity_bonus: int = 2

    @property
    def target(self) -> tuple[int, ...]:
        return self.target_strength, self.target_dexterity, self.target_endurance


def modifiers(shot: TravellerShot) -> dict[str, int]:
    by_range = RANGE_DMS[shot.range][shot.automatic] if shot.range else 0
    by_armour = ARMOUR_DMS[shot.armour][shot.automatic] if shot.armour else 0
    return {
        "skill": shot.skill,
        "Dexterity": _dexterity_dm(shot),
        "range": by_range if shot.range_dm is None else shot.range_dm,
        "armour": by_armour if shot.armour_dm is None else shot.armour_dm,
    }


def _dexterity_dm(shot: TravellerShot) -> int:
    if shot.dexterity is None:
        return 0
    if shot.dexterity < shot.required_dexterity:
        return shot.dexterity_penalty
    return shot.dexterity_bonus if shot.dexterity >= shot.advantageous_dexterity else 0


def needs(shot: TravellerShot) -> int:
    return max(THROW.lowest, BASIC_THROW - sum(modifiers(shot).values()))


def chance_to_hit(shot: TravellerShot) -> float:
    return distributions.of_roll(THROW).at_least(needs(shot))


def results(shot: TravellerShot) -> list[float]:
    """The chance that the shot leaves the target in each of `STATES`."""
    hit, count = chance_to_hit(shot), shot.wound_dice
    sums = [distributions.of_roll(Roll(dice, WOUND_SIDES)) for dice in range(count + 1)]
    chances = [1 - hit, 0.0, 0.0, 0.0]
    for first in range(count + 1):
        for second in range(count - first + 1):
            ways = comb(count, first) * comb(count - first, second)
            shares = first, second, count - first - second
            emptied = [sums[dice].at_least(score) for dice, score in zip(shares, shot.target, strict=True)]
            for zeros, chance in enumerate(_how_many(emptied)):
                chances[zeros] += hit * chance * ways / len(CHARACTERISTICS) ** count
    return chances


def chance_to_drop(shot: TravellerShot) -> float:
    return sum(results(shot)[1:])


def _how_many(chances: Sequence[float]) -> list[float]:
    counts = [0.0] * (len(chances) + 1)
    for happened in product((False, True), repeat=len(chances)):
        counts[sum(happened)] += prod(p if does else 1 - p for p, does in zip(chances, happened, strict=True))
    return counts


def shoot(shot: TravellerShot, dice: Dice) -> RolledShot:
    throw = dice.roll(THROW, "To hit")
    steps = [f"Throws {throw.total} ({listed(throw.faces)}), needing {needs(shot)} or more."]
    if throw.total < needs(shot):
        return RolledShot(steps=tuple(steps), result="Missed", hit=False, down=False)
    scores = list(shot.target)
    for face in dice.roll(Roll(shot.wound_dice, WOUND_SIDES), "Wounds").faces:
        struck = dice.roll(Roll(1, len(CHARACTERISTICS)), "Characteristic").total - 1
        before, scores[struck] = scores[struck], max(0, scores[struck] - face)
        steps.append(f"A {face} falls on {CHARACTERISTICS[struck]}: {before} → {scores[struck]}.")
    return RolledShot(steps=tuple(steps), result=STATES[scores.count(0)], hit=True, down=0 in scores)
