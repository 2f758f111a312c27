"""The wing tables, read from plain figures."""

from collections.abc import Iterable

from catalog.stats.die_codes import NO_DICE, DieCode
from catalog.stats.enums import Difficulty
from catalog.stats.house_rules import HouseRules
from catalog.stats.house_rules.shapes import row_for
from catalog.stats.house_rules.wings import WingRow

_ALONE = WingRow(1, 1, NO_DICE, 0, NO_DICE, NO_DICE)


def wing_row(ships: int, rules: HouseRules) -> WingRow:
    """Its `hull` and `damage` are added to one ship's."""
    return row_for(rules.wings.combined, ships) or _ALONE


def combined_manoeuvrability(own: DieCode, ships: int, rules: HouseRules) -> DieCode:
    return max(own - wing_row(ships, rules).manoeuvrability, min(own, rules.wings.least_manoeuvrability))


def combined_space(own: int, ships: int, rules: HouseRules) -> int:
    return max(own - wing_row(ships, rules).space, min(own, rules.wings.least_space))


def one_step_lower(ships: int, rules: HouseRules) -> int:
    """The ships of the next row down. Below the first row there are none."""
    own = wing_row(ships, rules).low
    return max((row.low for row in rules.wings.combined if row.low < own), default=0)


def average(codes: Iterable[tuple[DieCode, int]]) -> DieCode:
    """Of codes, each with its count of ships. In pips, rounded down."""
    counted = list(codes)
    ships = sum(count for _, count in counted)
    return DieCode(sum(code.in_pips * count for code, count in counted) // ships) if ships else NO_DICE


def command_band(ships: int, piloting: DieCode, rules: HouseRules) -> Difficulty | None:
    """None where there are too few ships to need commanding."""
    row = row_for(rules.wings.command, ships)
    return row.band(piloting) if row else None


def commanded(
    ships: int, piloting: DieCode, roll: int, rules: HouseRules, difficulty: int | None = None
) -> int:
    """The ships that a command roll brings to bear. `difficulty` replaces the band's usual number."""
    own = row_for(rules.wings.command, ships)
    if own is None:
        return ships
    if roll >= (rules.general.difficulties[own.band(piloting)] if difficulty is None else difficulty):
        return ships
    starts = rules.general.band_starts
    reached = (
        row.low for row in rules.wings.command if row.low < own.low and roll >= starts[row.band(piloting)]
    )
    return max(1, max(reached, default=1))


def flying_penalty(flies: bool, rules: HouseRules) -> DieCode:
    """What comes off the Command of a leader who also flies."""
    return rules.wings.leader_flying if flies else NO_DICE
