"""What GURPS hits do: wounding, blow-through, and the rolls to stay conscious and alive."""

from collections.abc import Iterator

import numpy as np

from catalog.stats.value import Value
from combat.rules import distributions
from combat.rules.dice import Dice
from combat.rules.other_games.gurps import to_hit
from combat.rules.other_games.gurps.shot import Edition, Location, Shot
from combat.rules.other_games.rolled_shot import Story, listed

DEAD_AT = 6  # injury, in multiples of hit points: -5 x HP
THIRD_DEATH_STEP = 5
SECOND_STUN_DIVISOR, SECOND_KNOCKOUT_DIVISOR = 3, 2


class Wounding(Value, frozen=True):
    multiplier: int = 1
    dr: int = 0
    blow_through: int | None = None  # the most that one hit does, in multiples of HT


_THIRD_WOUNDING = {Location.BODY: Wounding(blow_through=1), Location.VITALS: Wounding(3, blow_through=3)}
# A location that an edition lacks here is not known.
WOUNDING = {
    Edition.SECOND: {Location.BODY: Wounding(), Location.HEAD: Wounding(2, dr=1)},
    Edition.THIRD: _THIRD_WOUNDING,
    Edition.REVISED: _THIRD_WOUNDING,
    Edition.FOURTH: {Location.BODY: Wounding()},
}


class Odds(Value, frozen=True):
    down: float  # unconscious or dead
    dead: float | None  # 2e's rules for dying are not known


def _wounding(shot: Shot, location: Location) -> Wounding | None:
    known = WOUNDING[shot.edition].get(location)
    if shot.multiplier is None or (known and location is not shot.location):
        return known
    known = known or Wounding()
    return Wounding(shot.multiplier, known.dr, known.blow_through)


def is_known(shot: Shot) -> bool:
    return all(_wounding(shot, attempt.location) for attempt in to_hit.attempts(shot))


def injury(shot: Shot, location: Location, damage: int) -> int:
    wounding = _wounding(shot, location) or Wounding()
    if shot.rifle.half_damage and shot.distance > shot.rifle.half_damage:
        damage //= 2
    points = max(0, damage - shot.dr - wounding.dr) * wounding.multiplier
    return min(points, wounding.blow_through * shot.ht) if wounding.blow_through else points


def death_rolls(shot: Shot, taken: int) -> int:
    """How many are owed in all, at this much injury."""
    past = taken - 2 * shot.hit_points
    if past < 0 or shot.edition is Edition.SECOND:
        return 0
    return 1 + past // (THIRD_DEATH_STEP if shot.edition.is_third else shot.hit_points)


def _head_blow(shot: Shot, location: Location, points: int, divisor: int) -> bool:
    return shot.edition is Edition.SECOND and location is Location.HEAD and points * divisor >= shot.ht


def chances(shot: Shot) -> Odds | None:
    if not is_known(shot):
        return None
    dead = None if shot.edition is Edition.SECOND else 1 - _survival(shot, awake=False)
    return Odds(1 - _survival(shot, awake=True), dead)


def _survival(shot: Shot, *, awake: bool) -> float:
    """Follows the chance of each total of injury hit by hit, dropping those who fall on the way."""
    ht_roll = to_hit.success_chance(shot.ht)
    totals = np.arange(DEAD_AT * shot.hit_points)
    stays_awake = 0 if shot.edition is Edition.SECOND else ht_roll
    kept = np.where(awake & (totals >= shot.hit_points), stays_awake, 1.0)
    left = np.where(totals == 0, 1.0, 0.0)
    for attempt in to_hit.attempts(shot):
        one_hit = _one_hit(shot, attempt.location, len(totals))
        harmless, one_hit[0] = one_hit[0], 0
        after, left = left, np.zeros(len(totals))
        for chance in attempt.hit_counts():
            left += chance * after
            after = harmless * after + kept * np.convolve(after, one_hit)[: len(totals)]
    return float(sum(chance * ht_roll ** death_rolls(shot, taken) for taken, chance in enumerate(left)))


def _one_hit(shot: Shot, location: Location, size: int) -> distributions.Chances:
    """The chance of each injury that does not by itself end the fight."""
    injuries = np.zeros(size)
    for damage, chance in to_hit.each_total(shot.rifle.damage):
        points = injury(shot, location, damage)
        if points < size and not _head_blow(shot, location, points, SECOND_KNOCKOUT_DIVISOR):
            injuries[points] += chance
    return injuries


class _Victim:
    def __init__(self, shot: Shot, dice: Dice) -> None:
        self.shot, self.dice = shot, dice
        self.taken = 0
        self.stunned = self.out = self.dead = False

    def struck(self, location: Location) -> Iterator[str]:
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
        rolled = self.dice.roll(to_hit.SUCCESS_ROLL, name).total
        failed = not to_hit.succeeds(self.shot.ht, rolled)
        return failed, f"{name}: {rolled} against HT {self.shot.ht}, {'failed' if failed else 'made'}."

    @property
    def state(self) -> str:
        if self.dead or self.out:
            return "Dead" if self.dead else "Unconscious"
        return f"{'Stunned' if self.stunned else 'Still fighting'}, at {self.shot.hit_points - self.taken} HP"


def shoot(shot: Shot, dice: Dice) -> Story:
    steps, hit, victim, known = [], False, _Victim(shot, dice), is_known(shot)
    for place, attempt in enumerate(to_hit.attempts(shot), 1):
        if attempt.needs < to_hit.LOWEST_SKILL:
            steps.append(f"Roll {place} is not made: the skill is {attempt.needs}.")
            continue
        rolled = shot.roll or dice.roll(to_hit.SUCCESS_ROLL, "To hit").total
        hits = attempt.hits(rolled)
        hit |= hits > 0
        steps.append(f"Roll {place} is {rolled} against {attempt.needs}. Hits: {hits}.")
        for _ in range(hits if known else 0):
            steps += [] if victim.dead else victim.struck(attempt.location)
    if not hit:
        return Story(steps=tuple(steps), result="Missed", hit=False, down=False)
    if not known:
        return Story(steps=tuple(steps), result="Hit: the wounding there is not known", hit=True, down=None)
    return Story(steps=tuple(steps), result=victim.state, hit=True, down=victim.dead or victim.out)
