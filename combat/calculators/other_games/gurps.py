"""GURPS in four editions: the shot, its rolls to hit, and what the hits do."""

from collections.abc import Iterator
from math import ceil, prod

import numpy as np

from catalog.stats.rolls import Roll
from catalog.stats.value import Choice, Value
from combat.calculators.other_games.rolled_shot import RolledShot, listed
from combat.rules import distributions
from combat.rules.dice import Dice


class Edition(Choice):
    SECOND = "2e"
    THIRD = "3e"
    REVISED = "3er"
    FOURTH = "4e"

    @property
    def label(self) -> str:
        return "3e Revised" if self is Edition.REVISED else self.value

    @property
    def is_third(self) -> bool:
        return self in (Edition.THIRD, Edition.REVISED)


class GurpsLocation(Choice):
    BODY = "body"
    VITALS = "vitals"
    HEAD = "head"


class Rifle(Value, frozen=True, kw_only=True):
    """A figure is None in an edition that has no use for it."""

    damage: Roll
    semi_rate: int
    auto_rate: int
    increment: int | None = None
    accuracy: int | None = None
    snap_shot: int | None = None
    recoil: int | None = None  # its size: 3e prints it with a minus
    half_damage: int | None = None  # the range past which damage is halved


_THIRD_RIFLE = Rifle(
    damage=Roll(5, 6), semi_rate=3, auto_rate=12, accuracy=11, snap_shot=12, recoil=1, half_damage=500
)
RIFLES = {
    Edition.SECOND: Rifle(damage=Roll(2, 6, 2), semi_rate=2, auto_rate=3, increment=20),
    Edition.THIRD: _THIRD_RIFLE,
    Edition.REVISED: _THIRD_RIFLE,
    Edition.FOURTH: Rifle(
        damage=Roll(5, 6), semi_rate=3, auto_rate=13, accuracy=5, recoil=2, half_damage=500
    ),
}


class GurpsShot(Value, frozen=True, kw_only=True):
    edition: Edition
    rifle: Rifle
    skill: int
    distance: float = 0  # yards
    aim: int = 0  # seconds
    shots: int = 1
    automatic: bool = False
    location: GurpsLocation = GurpsLocation.BODY
    snap_location: GurpsLocation = GurpsLocation.BODY  # 2e rolls it on a table that is not known here
    roll: int | None = None  # stands for every roll to hit
    ht: int = 10
    hp: int | None = None  # None is HT
    dr: int = 0
    multiplier: int | None = None  # replaces that of `location`

    @property
    def hit_points(self) -> int:
        return self.hp or self.ht

    @property
    def rate(self) -> int:
        return self.rifle.auto_rate if self.automatic else self.rifle.semi_rate


SUCCESS_ROLL = Roll(3, 6)
LOWEST_SKILL, ALWAYS_SUCCEEDS, ALWAYS_FAILS = 3, 4, 17
SNAP_PENALTY = -4
BULLET_SHYNESS = -5
LOCATION_PENALTIES = {GurpsLocation.BODY: 0, GurpsLocation.VITALS: -3, GurpsLocation.HEAD: -5}
THIRD_RANGE_STEPS = (2, 3, 4.5, 7, 10, 15, 20, 30, 45, 70, 100, 150, 200, 300, 450)
FOURTH_RANGE_STEPS = (2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500)
FARTHEST = 700  # where the next step would come
GROUP_ROUNDS = 4
GROUP_MARGINS = (-1, 0, 2, 5)  # 3e: each margin reached is a hit
VOLUME_STEPS = (5, 9, 13)  # 4e: +1 for each count of shots reached
MOST_SHOTS = 16  # where the volume steps end
MOST_AIM_BONUS = 2


class Attempt(Value, frozen=True):
    """One roll, for one round or several."""

    needs: int
    location: GurpsLocation
    margins: tuple[int, ...] = (0,)  # a round hits for each margin that the roll reaches

    def hits(self, rolled: int) -> int:
        if self.needs < LOWEST_SKILL or rolled >= ALWAYS_FAILS:
            return 0
        margin = max(self.needs - rolled, 0) if rolled <= ALWAYS_SUCCEEDS else self.needs - rolled
        return sum(margin >= least for least in self.margins)

    def hit_counts(self) -> list[float]:
        """The chance of no hit, one hit, two and so on."""
        counts = [0.0] * (len(self.margins) + 1)
        for rolled, chance in each_total(SUCCESS_ROLL):
            counts[self.hits(rolled)] += chance
        return counts


def succeeds(skill: int, rolled: int) -> bool:
    return skill >= LOWEST_SKILL and rolled < ALWAYS_FAILS and rolled <= max(skill, ALWAYS_SUCCEEDS)


def success_chance(skill: int) -> float:
    return sum((chance for rolled, chance in each_total(SUCCESS_ROLL) if succeeds(skill, rolled)), 0.0)


def each_total(roll: Roll) -> list[tuple[int, float]]:
    totals = distributions.of_roll(roll)
    return list(enumerate(totals.chances.tolist(), totals.low))


def modifiers(shot: GurpsShot) -> dict[str, int]:
    """What the first roll adds to the skill, recoil aside."""
    if shot.edition is Edition.SECOND:
        by_range = {"range": -ceil(shot.distance / (shot.rifle.increment or 1))}
        aimed = {"location": LOCATION_PENALTIES[shot.location]}
        return by_range | (aimed if shot.aim else {"snap shot": SNAP_PENALTY})
    steps = THIRD_RANGE_STEPS if shot.edition.is_third else FOURTH_RANGE_STEPS
    found = {
        "range": -sum(shot.distance > step for step in steps),
        "accuracy": (shot.rifle.accuracy or 0) if shot.aim else 0,
        "location": LOCATION_PENALTIES[shot.location],
        "bullet shyness": BULLET_SHYNESS if shot.edition is Edition.REVISED else 0,
    }
    if shot.edition is Edition.FOURTH:
        found["longer aim"] = min(max(shot.aim - 1, 0), MOST_AIM_BONUS)
        found["volume of fire"] = sum(shot.shots >= step for step in VOLUME_STEPS)
    elif not shot.aim and shot.skill + sum(found.values()) < (shot.rifle.snap_shot or 0):
        found["snap shot"] = SNAP_PENALTY
    return found


def attempts(shot: GurpsShot) -> list[Attempt]:
    first, recoil = shot.skill + sum(modifiers(shot).values()), shot.rifle.recoil or 0
    if shot.edition is Edition.SECOND:
        snap = Attempt(shot.skill + modifiers(shot)["range"] + SNAP_PENALTY, shot.snap_location)
        aimed = (shot.shots if shot.automatic else 1) if shot.aim else 0
        return [Attempt(first, shot.location)] * aimed + [snap] * (shot.shots - aimed)
    if shot.edition is Edition.FOURTH:
        return [Attempt(first, shot.location, tuple(recoil * extra for extra in range(shot.shots)))]
    if not shot.automatic:
        return [Attempt(first - recoil * earlier, shot.location) for earlier in range(shot.shots)]
    return [
        Attempt(first - recoil * group, shot.location, GROUP_MARGINS[:left])
        for group, left in enumerate(range(shot.shots, 0, -GROUP_ROUNDS), 1)
    ]


def chance_to_hit(shot: GurpsShot) -> float:
    """With at least one round."""
    return 1 - prod(attempt.hit_counts()[0] for attempt in attempts(shot))


DEAD_AT = 6  # injury, in multiples of hit points: -5 x HP
THIRD_DEATH_STEP = 5
SECOND_STUN_DIVISOR, SECOND_KNOCKOUT_DIVISOR = 3, 2


class Wounding(Value, frozen=True):
    multiplier: int = 1
    dr: int = 0
    blow_through: int | None = None  # the most that one hit does, in multiples of HT


_THIRD_WOUNDING = {
    GurpsLocation.BODY: Wounding(blow_through=1),
    GurpsLocation.VITALS: Wounding(3, blow_through=3),
}
# A location that an edition lacks here is not known.
WOUNDING = {
    Edition.SECOND: {GurpsLocation.BODY: Wounding(), GurpsLocation.HEAD: Wounding(2, dr=1)},
    Edition.THIRD: _THIRD_WOUNDING,
    Edition.REVISED: _THIRD_WOUNDING,
    Edition.FOURTH: {GurpsLocation.BODY: Wounding()},
}


class InjuryOdds(Value, frozen=True):
    down: float  # unconscious or dead
    dead: float | None  # 2e's rules for dying are not known


def _wounding(shot: GurpsShot, location: GurpsLocation) -> Wounding | None:
    known = WOUNDING[shot.edition].get(location)
    if shot.multiplier is None or (known and location is not shot.location):
        return known
    known = known or Wounding()
    return Wounding(shot.multiplier, known.dr, known.blow_through)


def is_known(shot: GurpsShot) -> bool:
    return all(_wounding(shot, attempt.location) for attempt in attempts(shot))


def injury(shot: GurpsShot, location: GurpsLocation, damage: int) -> int:
    wounding = _wounding(shot, location) or Wounding()
    if shot.rifle.half_damage and shot.distance > shot.rifle.half_damage:
        damage //= 2
    points = max(0, damage - shot.dr - wounding.dr) * wounding.multiplier
    return min(points, wounding.blow_through * shot.ht) if wounding.blow_through else points


def death_rolls(shot: GurpsShot, taken: int) -> int:
    """How many are owed in all, at this much injury."""
    past = taken - 2 * shot.hit_points
    if past < 0 or shot.edition is Edition.SECOND:
        return 0
    return 1 + past // (THIRD_DEATH_STEP if shot.edition.is_third else shot.hit_points)


def _head_blow(shot: GurpsShot, location: GurpsLocation, points: int, divisor: int) -> bool:
    return shot.edition is Edition.SECOND and location is GurpsLocation.HEAD and points * divisor >= shot.ht


def chances(shot: GurpsShot) -> InjuryOdds | None:
    if not is_known(shot):
        return None
    dead = None if shot.edition is Edition.SECOND else 1 - _survival(shot, awake=False)
    return InjuryOdds(1 - _survival(shot, awake=True), dead)


def _survival(shot: GurpsShot, *, awake: bool) -> float:
    """Follows the chance of each total of injury hit by hit, dropping those who fall on the way."""
    ht_roll = success_chance(shot.ht)
    totals = np.arange(DEAD_AT * shot.hit_points)
    stays_awake = 0 if shot.edition is Edition.SECOND else ht_roll
    kept = np.where(awake & (totals >= shot.hit_points), stays_awake, 1.0)
    left = np.where(totals == 0, 1.0, 0.0)
    for attempt in attempts(shot):
        one_hit = _one_hit(shot, attempt.location, len(totals))
        harmless, one_hit[0] = one_hit[0], 0
        after, left = left, np.zeros(len(totals))
        for chance in attempt.hit_counts():
            left += chance * after
            after = harmless * after + kept * np.convolve(after, one_hit)[: len(totals)]
    return float(sum(chance * ht_roll ** death_rolls(shot, taken) for taken, chance in enumerate(left)))


def _one_hit(shot: GurpsShot, location: GurpsLocation, size: int) -> distributions.Chances:
    """The chance of each injury that does not by itself end the fight."""
    injuries = np.zeros(size)
    for damage, chance in each_total(shot.rifle.damage):
        points = injury(shot, location, damage)
        if points < size and not _head_blow(shot, location, points, SECOND_KNOCKOUT_DIVISOR):
            injuries[points] += chance
    return injuries


class _Victim:
    def __init__(self, shot: GurpsShot, dice: Dice) -> None:
        self.shot, self.dice = shot, dice
        self.taken = 0
        self.stunned = self.out = self.dead = False

    def struck(self, location: GurpsLocation) -> Iterator[str]:
        shot, before = self.shot, self.taken
        damage = self.dice.roll(shot.rifle.damage, "Damage")
        points = injury(shot, location, damage.total)
        self.taken += points
        yield (
            f"Damage {damage.total} ({listed(damage.faces)}) does {points} to the {location}: "
            f"HP {shot.hit_points - before} → {shot.hit_points - self.taken}."
        )
        if shot.edition is Edition.SECOND:
            self.stunned |= _head_blow(shot, location, points, SECOND_STUN_DIVISOR)
            self.out |= _head_blow(shot, location, points, SECOND_KNOCKOUT_DIVISOR)
            self.out |= self.taken >= shot.hit_points
        elif points:
            yield from self._hold_on(death_rolls(shot, self.taken) - death_rolls(shot, before))

    def _hold_on(self, death_rolls_owed: int) -> Iterator[str]:
        self.dead = self.taken >= DEAD_AT * self.shot.hit_points
        for _ in range(death_rolls_owed):
            if not self.dead:
                self.dead, step = self._fails("Death roll")
                yield step
        if self.taken >= self.shot.hit_points and not (self.dead or self.out):
            self.out, step = self._fails("Consciousness roll")
            yield step

    def _fails(self, name: str) -> tuple[bool, str]:
        rolled = self.dice.roll(SUCCESS_ROLL, name).total
        failed = not succeeds(self.shot.ht, rolled)
        return failed, f"{name}: {rolled} against HT {self.shot.ht}, {'failed' if failed else 'made'}."

    @property
    def state(self) -> str:
        if self.dead or self.out:
            return "Dead" if self.dead else "Unconscious"
        return f"{'Stunned' if self.stunned else 'Still fighting'}, at {self.shot.hit_points - self.taken} HP"


def shoot(shot: GurpsShot, dice: Dice) -> RolledShot:
    steps, hit, victim, known = [], False, _Victim(shot, dice), is_known(shot)
    for place, attempt in enumerate(attempts(shot), 1):
        if attempt.needs < LOWEST_SKILL:
            steps.append(f"Roll {place} is not made: the skill is {attempt.needs}.")
            continue
        rolled = shot.roll or dice.roll(SUCCESS_ROLL, "To hit").total
        hits = attempt.hits(rolled)
        hit |= hits > 0
        steps.append(f"Roll {place} is {rolled} against {attempt.needs}. Hits: {hits}.")
        for _ in range(hits if known else 0):
            steps += [] if victim.dead else victim.struck(attempt.location)
    if not hit:
        return RolledShot(steps=tuple(steps), result="Missed", hit=False, down=False)
    if not known:
        return RolledShot(
            steps=tuple(steps), result="Hit: the wounding there is not known", hit=True, down=None
        )
    return RolledShot(steps=tuple(steps), result=victim.state, hit=True, down=victim.dead or victim.out)
