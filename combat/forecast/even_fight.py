"""The search for the number of a foe that makes an even fight. It assumes that more foes are never easier."""

from collections.abc import Mapping

from catalog.stats.value import Value
from combat.forecast.results import Results

# A number is judged after each of these counts of fights, since a lopsided fight shows itself early.
STAGES = (16, 64, 256)


class Search(Value, frozen=True):
    count: int
    fights: int = 0  # how many it must be tried for; with none, it is the answer


def lead(tally: Results) -> float:
    """How far the party is ahead, from -1 to 1. An undecided fight favours nobody."""
    return tally.share(tally.won - tally.lost)


def _fights_needed(tally: Results) -> int:
    """0 once it is clear, to three standard errors, who is ahead, or it has been tried enough."""
    if tally.fights in STAGES and (tally.won - tally.lost) ** 2 > 9 * (tally.won + tally.lost):
        return 0
    return next((stage for stage in STAGES if stage > tally.fights), 0)


def search(trials: Mapping[int, Results], start: int, most: int) -> Search:
    """Doubles from `start` until the party loses, and then halves the gap."""
    too_few, too_many, count = 0, most + 1, max(1, min(start, most))
    while too_many - too_few > 1:
        if fights := _fights_needed(trials.get(count, Results())):
            return Search(count, fights)
        if lead(trials[count]) > 0:
            too_few = count
        else:
            too_many = count
        count = min(2 * too_few, most) if too_many > most else (too_few + too_many) // 2
    nearest = [count for count in (too_few, too_many) if count in trials]
    return Search(min(nearest, key=lambda count: abs(lead(trials[count]))))
