"""The jobs aboard a craft: shields, repairs, the jump and sensors."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Count, Few, Positive, Section, Span
from catalog.stats.rolls import Roll

Thirds = Annotated[int, Meta(ge=0, le=3)]


class DifficultyRow(Span, frozen=True):
    difficulty: Annotated[Difficulty, Meta(title="Difficulty")]


def _rising(rows: int) -> tuple[DifficultyRow, ...]:
    """Easy for one, and a level harder for each more."""
    levels = enumerate(tuple(Difficulty)[1 : rows + 1], 1)
    return tuple(DifficultyRow(count, count if count < rows else None, level) for count, level in levels)


class StationRules(Section, frozen=True):
    shields_by_arc: Annotated[
        bool,
        Meta(
            title="Classic shields are split by arc",
            description="Otherwise they are one pool. The hit-point rules have their own option for this.",
        ),
    ] = False
    guarding: Annotated[Difficulty, Meta(title="Shields roll to guard one arc")] = Difficulty.MODERATE
    guard_dice: Annotated[
        DieCode, Meta(title="A guarded arc resists with", description="Under the classic rules.")
    ] = ONE_DIE
    guard_dice_off: Annotated[
        Few, Meta(title="Dice off each hit on a guarded arc", description="Under the hit-point rules.")
    ] = 1
    splitting: Annotated[tuple[DifficultyRow, ...], Meta(title="Shields roll, by the arcs covered")] = (
        _rising(4)
    )
    manoeuvrability: Annotated[
        tuple[DifficultyRow, ...], Meta(title="Repairing manoeuvrability, by the dice lost")
    ] = _rising(3)
    moves_or_shields: Annotated[
        tuple[DifficultyRow, ...], Meta(title="Repairing moves or shield dice, by the number lost")
    ] = _rising(4)
    hyperdrive: Annotated[Difficulty, Meta(title="Repairing the hyperdrive")] = Difficulty.MODERATE
    drive: Annotated[Difficulty, Meta(title="Repairing a dead drive or dead controls")] = Difficulty.DIFFICULT
    weapon: Annotated[Difficulty, Meta(title="Repairing a disabled weapon")] = Difficulty.MODERATE
    in_a_fight: Annotated[Few, Meta(title="Levels harder that those repairs are in a fight")] = 1
    struct: Annotated[Difficulty, Meta(title="Repairing struct")] = Difficulty.MODERATE
    struct_restored: Annotated[
        Roll, Meta(title="Struct that a repair restores", description="Times the scale's multiplier.")
    ] = Roll(2, 6)
    generator: Annotated[Difficulty, Meta(title="Repairing the shield generator")] = Difficulty.DIFFICULT
    astrogation: Annotated[Difficulty, Meta(title="Astrogation roll for a jump")] = Difficulty.MODERATE
    lightly_damaged: Annotated[Count, Meta(title="A lightly damaged ship adds")] = 5
    heavily_damaged: Annotated[Count, Meta(title="A heavily or severely damaged ship adds")] = 10
    light_under: Annotated[Thirds, Meta(title="Thirds of its struct under which it is lightly damaged")] = 2
    heavy_under: Annotated[Thirds, Meta(title="Thirds of its struct under which it is heavily damaged")] = 1
    plot_rounds: Annotated[Positive, Meta(title="Rounds to plot a jump, with this one")] = 12
    haste: Annotated[Positive, Meta(title="Plotting it in one round multiplies the difficulty by")] = 2
    plot_fails_by: Annotated[
        Positive,
        Meta(title="It must be rolled again if missed by", description="A nearer miss jumps with a mishap."),
    ] = 10
    locking: Annotated[Difficulty, Meta(title="Sensors roll to lock on")] = Difficulty.MODERATE
    lock_dice: Annotated[DieCode, Meta(title="A lock adds to fire control")] = ONE_DIE
