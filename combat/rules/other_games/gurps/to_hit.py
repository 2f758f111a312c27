"""The rolls that a GURPS shot takes, and the hits that each gives."""

from math import ceil, prod

from catalog.stats.rolls import Roll
from catalog.stats.value import Value
from combat.rules import distributions
from combat.rules.other_games.gurps.shot import Edition, Location, Shot

SUCCESS_ROLL = Roll(3, 6)
LOWEST_SKILL, ALWAYS_SUCCEEDS, ALWAYS_FAILS = 3, 4, 17
SNAP_PENALTY = -4
BULLET_SHYNESS = -5
LOCATION_PENALTIES = {Location.BODY: 0, Location.VITALS: -3, Location.HEAD: -5}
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
    location: Location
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


def modifiers(shot: Shot) -> dict[str, int]:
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


def attempts(shot: Shot) -> list[Attempt]:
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


def chance_to_hit(shot: Shot) -> float:
    """With at least one round."""
    return 1 - prod(attempt.hit_counts()[0] for attempt in attempts(shot))
