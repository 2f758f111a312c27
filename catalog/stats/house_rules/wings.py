"""The tables for starfighter wings."""

from typing import Annotated

from msgspec import Meta

from catalog.stats.die_codes import ONE_DIE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules.shapes import Count, Modifier, Section, Span
from catalog.stats.value import Choice


class WingRow(Span, frozen=True):
    manoeuvrability: Annotated[DieCode, Meta(title="Manoeuvrability lost")]
    space: Annotated[Modifier, Meta(title="Space lost")]
    hull: Annotated[DieCode, Meta(title="Hull gained")]
    damage: Annotated[DieCode, Meta(title="Damage gained")]


class CommandRow(Span, frozen=True):
    at_1d: Annotated[Difficulty, Meta(title="1D")]
    at_2d: Annotated[Difficulty, Meta(title="2D")]
    at_3d: Annotated[Difficulty, Meta(title="3D")]
    at_4d: Annotated[Difficulty, Meta(title="4D")]
    at_5d: Annotated[Difficulty, Meta(title="5D")]
    at_6d: Annotated[Difficulty, Meta(title="6D")]
    at_7d: Annotated[Difficulty, Meta(title="7D")]
    at_8d: Annotated[Difficulty, Meta(title="8D+")]

    def band(self, piloting: DieCode) -> Difficulty:
        bands = self.at_1d, self.at_2d, self.at_3d, self.at_4d, self.at_5d, self.at_6d, self.at_7d, self.at_8d
        return bands[max(1, min(piloting.dice, len(bands))) - 1]


class Setback(Choice):
    """From the least to the worst."""

    DISORGANISED = "disorganised"
    REDUCED = "reduced-a-step"
    DESTROYED = "destroyed"


class SetbackRow(Span, frozen=True):
    setback: Annotated[Setback, Meta(title="Result")]


def _row(low: int, high: int | None, manoeuvrability: str, space: int, hull: str, damage: str) -> WingRow:
    return WingRow(
        low, high, DieCode.parse(manoeuvrability), space, DieCode.parse(hull), DieCode.parse(damage)
    )


VE, E, M, D, VD, H = Difficulty


class WingRules(Section, frozen=True):
    combined: Annotated[tuple[WingRow, ...], Meta(title="Combined figures, by ships commanded")] = (
        _row(1, 1, "0D", 0, "0D", "0D"),
        _row(2, 3, "0D", 0, "0D", "1D"),
        _row(4, 5, "0D", 0, "+1", "2D"),
        _row(6, 9, "0D", 0, "+2", "3D"),
        _row(10, 14, "+1", 0, "1D", "4D"),
        _row(15, 24, "+2", 0, "1D+1", "5D"),
        _row(25, 39, "1D", 1, "1D+2", "6D"),
        _row(40, 59, "1D+1", 2, "2D", "7D"),
        _row(60, 99, "1D+2", 3, "2D+1", "8D"),
        _row(100, None, "2D", 4, "2D+2", "9D"),
    )
    least_manoeuvrability: Annotated[DieCode, Meta(title="Numbers lower manoeuvrability no further than")] = (
        DieCode.of(0, 1)
    )
    least_space: Annotated[Count, Meta(title="Numbers lower Space no further than")] = 1
    setbacks: Annotated[tuple[SetbackRow, ...], Meta(title="A wing, by damage minus hull")] = (
        SetbackRow(0, 8, Setback.DISORGANISED),
        SetbackRow(9, 15, Setback.REDUCED),
        SetbackRow(16, None, Setback.DESTROYED),
    )
    shields_count: Annotated[
        bool, Meta(title="A wing resists with hull plus shields", description="Otherwise with hull alone.")
    ] = False
    disorganised: Annotated[
        DieCode, Meta(title="A disorganised wing loses", description="From manoeuvrability and damage.")
    ] = ONE_DIE
    rally: Annotated[Difficulty, Meta(title="Command roll to rally")] = M
    leader_flying: Annotated[DieCode, Meta(title="Command lost by a leader who also flies")] = ONE_DIE
    command: Annotated[
        tuple[CommandRow, ...], Meta(title="Command difficulty, by ships and their pilots' skill")
    ] = (
        CommandRow(2, 3, M, M, E, E, E, VE, VE, VE),
        CommandRow(4, 5, D, M, M, M, E, E, VE, VE),
        CommandRow(6, 9, D, D, M, M, M, M, E, E),
        CommandRow(10, 14, D, D, D, M, M, M, E, E),
        CommandRow(15, 24, VD, D, D, D, M, M, M, E),
        CommandRow(25, 39, VD, VD, D, D, D, M, M, M),
        CommandRow(40, 59, VD, VD, VD, D, D, D, M, M),
        CommandRow(60, 99, H, VD, VD, VD, D, D, D, M),
        CommandRow(100, 149, H, H, VD, VD, VD, D, D, D),
        CommandRow(150, 249, H, H, H, VD, VD, VD, D, D),
        CommandRow(250, 399, H, H, H, H, VD, VD, VD, D),
        CommandRow(400, 599, H, H, H, H, H, VD, VD, VD),
        CommandRow(600, 999, H, H, H, H, H, H, VD, VD),
        CommandRow(1000, 1499, H, H, H, H, H, H, H, VD),
        CommandRow(1500, None, H, H, H, H, H, H, H, H),
    )
