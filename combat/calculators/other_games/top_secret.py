"""Top Secret, with its M16. The injury chart is not known here, so a hit's points are a figure to supply."""

from math import ceil

from catalog.stats.ranges import Band
from catalog.stats.rolls import Roll
from catalog.stats.value import Value
from combat.calculators.other_games import percentile
from combat.calculators.other_games.rolled_shot import RolledShot
from combat.rules.dice import Dice
from combat.rules.distributions import Distribution

INJURY_DICE = Roll(2, 10)


class TopSecretShot(Value, frozen=True, kw_only=True):
    offense: int
    range: Band | None = None
    shots: int = 1
    fired: int = 0  # since the last round spent recovering
    modifier: int = 0
    life_level: int = 65
    injury: int | None = None  # points for each hit

    pwv: int = 79
    rate: int = 3
    recoil: int = -11
    point_blank: int = 5
    short: int = -8
    medium: int = -50
    long: int = -160


def modifiers(shot: TopSecretShot) -> dict[str, int]:
    """What the first shot adds to the Offense value."""
    by_range = dict(zip(Band, (shot.point_blank, shot.short, shot.medium, shot.long), strict=True))
    return {
        "weapon": shot.pwv,
        "range": by_range[shot.range] if shot.range else 0,
        "earlier shots": shot.recoil * shot.fired,
        "other": shot.modifier,
    }


def needs(shot: TopSecretShot) -> list[int]:
    first = shot.offense + sum(modifiers(shot).values())
    return [first + shot.recoil * earlier for earlier in range(shot.shots)]


def hits(shot: TopSecretShot) -> Distribution:
    return percentile.total(needs(shot), Distribution.certain(1))


def chance_to_hit(shot: TopSecretShot) -> float:
    return percentile.chance_of_any(needs(shot))


def chance_to_drop(shot: TopSecretShot) -> float | None:
    return hits(shot).at_least(ceil(shot.life_level / shot.injury)) if shot.injury else None


def shoot(shot: TopSecretShot, dice: Dice) -> RolledShot:
    steps, landed = [], 0
    for place, number in enumerate(needs(shot), 1):
        hit, step = percentile.fire(place, number, dice)
        steps.append(step)
        if hit:
            landed += 1
            location = dice.roll(percentile.D100, "Location").total
            kind, severity = dice.roll(INJURY_DICE, "Injury").faces
            steps.append(f"For the injury chart: location {location}, type {kind}, severity {severity}.")
    if not landed:
        return RolledShot(steps=tuple(steps), result="Missed", hit=False, down=False)
    if not shot.injury:
        return RolledShot(
            steps=tuple(steps), result="Hit: read the points from your chart", hit=True, down=None
        )
    left = max(0, shot.life_level - landed * shot.injury)
    return RolledShot(
        steps=tuple(steps), result=f"Life Level {shot.life_level} → {left}", hit=True, down=not left
    )
