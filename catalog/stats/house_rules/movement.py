"""The tables for moving on a map and in a chase, under either rule set."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Count, Percent, Positive, Section, Span, keyed
from catalog.stats.value import Choice

Levels = Annotated[int, Meta(ge=-5, le=10)] | None
Rounds = Annotated[int, Meta(ge=0, le=20)]


class Pace(Choice):
    """What the game calls a speed. Here a speed is in km/h."""

    CAUTIOUS = "cautious"
    CRUISING = "cruising"
    HIGH = "high"
    ALL_OUT = "all-out"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @cached_property
    def level(self) -> int:
        """Standing still is 0."""
        return tuple(Pace).index(self) + 1


class MishapRow(Span, frozen=True):
    share: Annotated[Percent, Meta(title="Per cent of the way")]
    now: Annotated[DieCode, Meta(title="Dice lost this round")]
    later: Annotated[DieCode, Meta(title="Dice lost next round")]
    rounds: Annotated[Rounds, Meta(title="Rounds lost, with this one")]
    collision: Annotated[DieCode | None, Meta(title="Collision damage, changed by")]


class FallRow(Span, frozen=True):
    damage: Annotated[DieCode, Meta(title="Damage")]


def _mishap(
    low: int, high: int | None, share: int, now: int, later: int, rounds: int, collision: int | None
) -> MishapRow:
    damage = None if collision is None else DieCode.of(collision)
    return MishapRow(low, high, share, DieCode.of(now), DieCode.of(later), rounds, damage)


_SLIPS = _mishap(1, 3, 100, 1, 0, 0, None), _mishap(4, 6, 50, 3, 1, 0, None)
_NO_ROLL = "An empty field needs no roll."


class MovementRules(Section, frozen=True):
    reach: Annotated[dict[Pace, Positive], Meta(title="Per cent of Move that each speed covers")] = keyed(
        Pace, (50, 100, 200, 400)
    )
    rough: Annotated[Difficulty, Meta(title="Terrain is rough from")] = Difficulty.DIFFICULT
    on_smooth: Annotated[
        dict[Pace, Levels], Meta(title="Levels harder on smooth terrain", description=_NO_ROLL)
    ] = keyed(Pace, (None, None, 0, 1))
    on_rough: Annotated[
        dict[Pace, Levels], Meta(title="Levels harder on rough terrain", description=_NO_ROLL)
    ] = keyed(Pace, (-1, 0, 1, 2))
    past_heroic: Annotated[Count, Meta(title="Each level past Heroic adds")] = 10
    character_change: Annotated[Count, Meta(title="Levels that a character's speed changes in a round")] = 2
    craft_change: Annotated[Count, Meta(title="Levels that a craft's speed changes in a round")] = 1
    free_turn: Annotated[
        Count,
        Meta(title="Degrees that a craft may end off its path", description="More is one level harder."),
    ] = 90
    character_mishaps: Annotated[tuple[MishapRow, ...], Meta(title="A character's move, missed by")] = (
        *_SLIPS,
        _mishap(7, 10, 50, 0, 2, 1, None),
        _mishap(11, 15, 25, 0, 0, 2, -3),
        _mishap(16, 20, 25, 0, 0, 0, 0),
        _mishap(21, None, 25, 0, 0, 0, 2),
    )
    craft_mishaps: Annotated[
        tuple[MishapRow, ...],
        Meta(
            title="A craft's move, missed by",
            description="A craft that loses rounds spins, and can still fire.",
        ),
    ] = (
        *_SLIPS,
        _mishap(7, 10, 25, 0, 0, 2, None),
        _mishap(11, 15, 25, 0, 0, 0, -3),
        _mishap(16, 20, 25, 0, 0, 0, 0),
        _mishap(21, None, 25, 0, 0, 0, 4),
    )
    character_collision: Annotated[dict[Pace, DieCode], Meta(title="A character's collision damage")] = keyed(
        Pace, map(DieCode.of, (1, 2, 3, 4))
    )
    craft_collision: Annotated[dict[Pace, DieCode], Meta(title="A craft's collision damage")] = keyed(
        Pace, map(DieCode.of, (2, 4, 6, 10))
    )
    open_ground: Annotated[Difficulty, Meta(title="A craft has nothing to hit in terrain up to")] = (
        Difficulty.EASY
    )
    spin_rounds: Annotated[Rounds, Meta(title="Rounds that it spins instead, with this one")] = 2
    forbidden_by: Annotated[dict[Pace, Positive], Meta(title="Lost moves that forbid each speed")] = keyed(
        Pace, (4, 3, 2, 1)
    )
    destroyed_by: Annotated[Positive, Meta(title="Lost moves that destroy a craft")] = 5
    ramming: Annotated[Count, Meta(title="Ramming adds to the move's difficulty")] = 10
    rammer_spared: Annotated[DieCode, Meta(title="The rammer takes less damage by")] = DieCode.of(3)
    falls: Annotated[tuple[FallRow, ...], Meta(title="Falls, by metres")] = (
        FallRow(3, 6, DieCode.of(2)),
        FallRow(7, 12, DieCode.of(3)),
        FallRow(13, 18, DieCode.of(4)),
        FallRow(19, 30, DieCode.of(5)),
        FallRow(31, 50, DieCode.of(7)),
        FallRow(51, None, DieCode.of(9)),
    )
