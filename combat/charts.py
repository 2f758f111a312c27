"""Charts of chances, laid out here and drawn as SVG by `{% include chart.template %}`.

Widths are percentages and heights pixels, so a chart fills its box while its text keeps its size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, gcd
from typing import ClassVar

from combat.rules import distributions
from combat.rules.distributions import percent

MOST_BINS = 48
MOST_AXIS_LABELS = 10
UNSEEN = 1e-4  # a tail that adds up to less is left off a distribution


def _across(share: float) -> str:
    return f"{share * 100:.2f}%"


@dataclass(frozen=True)
class Distribution:
    template: ClassVar[str] = "charts/distribution.html"
    summary: str
    bins: int = 0
    below: str = ""  # paths, in a box `bins` wide and 100 high
    reaching: str = ""
    low: str = ""
    high: str = ""
    mark_x: str = ""
    mark_label: str = ""
    mark_anchor: str = "start"


def distribution(
    totals: distributions.Distribution | Sequence[float],
    *,
    mark: int | None = None,
    mark_label: str = "",
    title: str = "Damage",
    ceiling: int | None = None,
) -> Distribution:
    """A 44 px strip of the chance of each total, where those from `mark` up stand out. A list counts from 0.

    A result of 0 is told but not drawn, since a miss would dwarf every other bar. The total
    `ceiling` stands for all above it too.
    """
    chances = (
        [0.0] * totals.low + totals.chances.tolist()
        if isinstance(totals, distributions.Distribution)
        else totals
    )
    drawn = _without_tails(chances)
    if not drawn:
        return Distribution(f"{title}: none.")
    # Multiplied dice give only every second or third number, and bins that ignore that come out jagged.
    step = gcd(*(value - drawn[0] for value in drawn)) or 1
    last = max(drawn[-1], mark) if mark is not None and mark <= 2 * drawn[-1] else drawn[-1]
    first = min(drawn[0], mark) if mark is not None else drawn[0]
    width = step * ceil((last - first + 1) / step / MOST_BINS)
    first -= (first - mark) % width if mark is not None else 0
    heights = [0.0] * ((last - first) // width + 1)
    for value in drawn:
        heights[(value - first) // width] += chances[value]
    split = len(heights) if mark is None else min(len(heights), (mark - first) // width)
    label = "" if mark is None else mark_label or f"{mark:,}"
    is_cut = ceiling is not None and drawn[-1] >= ceiling
    return Distribution(
        summary=_summary(chances, mark, title, is_cut),
        bins=len(heights),
        below=_path(heights, range(split)),
        reaching=_path(heights, range(split, len(heights))),
        low=f"{max(first, 1):,}",
        high=f"{last:,} or more" if is_cut else f"{last:,}",
        mark_x="" if mark is None else _across(split / len(heights)),
        mark_label=f"{label} →" if mark is not None and mark > last else label,
        mark_anchor="end" if split > len(heights) / 2 else "start",
    )


def _without_tails(chances: Sequence[float]) -> list[int]:
    possible = [value for value in range(1, len(chances)) if chances[value] > distributions.NEVER]
    total = sum(chances[value] for value in possible)
    kept, so_far = [], 0.0
    for value in possible:
        if so_far + chances[value] > total * UNSEEN and so_far < total * (1 - UNSEEN):
            kept.append(value)
        so_far += chances[value]
    return kept


def _path(heights: Sequence[float], bins: range) -> str:
    tallest = max(heights)
    return "".join(
        f"M{index}.08 100v-{max(3, heights[index] / tallest * 100):.0f}h.84V100z"
        for index in bins
        if heights[index]
    )


def _summary(chances: Sequence[float], mark: int | None, title: str, is_cut: bool) -> str:
    mean = sum(value * chance for value, chance in enumerate(chances))
    parts = [f"{title}: {'at least ' if is_cut else ''}{mean:,.1f} on average"]
    if chances[0] > distributions.NEVER:
        parts.append(f"none {percent(chances[0])}")
    if mark is not None:
        parts.append(f"{mark:,} or more {percent(sum(chances[mark:]))}")
    return ", ".join(parts) + "."


@dataclass(frozen=True)
class Column:
    label: str
    figure: str
    x: str
    middle: str
    y: str
    height: str
    labelled: bool


@dataclass(frozen=True)
class Columns:
    template: ClassVar[str] = "charts/columns.html"
    title: str
    axis: str
    width: str
    peak: str
    columns: tuple[Column, ...]


def columns(title: str, chances: Sequence[tuple[str, float]], *, axis: str = "") -> Columns:
    """Upright bars over an ordered axis, scaled to the tallest, with a table folded beneath."""
    count = len(chances) or 1
    peak = max((chance for _, chance in chances), default=0)
    every = ceil(count / MOST_AXIS_LABELS)
    laid_out = []
    for index, (label, chance) in enumerate(chances):
        height = max(1, chance / peak * 100) if chance > distributions.NEVER else 0
        left, middle = _across((index + 0.1) / count), _across((index + 0.5) / count)
        top = f"{100 - height:.1f}"
        laid_out.append(
            Column(label, percent(chance), left, middle, top, f"{height:.1f}", index % every == 0)
        )
    return Columns(title, axis, _across(0.8 / count), percent(peak), tuple(laid_out))


@dataclass(frozen=True)
class Bar:
    series: str
    figure: str
    width: str  # empty where there is a word in place of a chance


@dataclass(frozen=True)
class Bars:
    template: ClassVar[str] = "charts/bars.html"
    title: str
    series: tuple[str, ...]
    groups: tuple[tuple[str, tuple[Bar, ...]], ...]


def grouped_bars(
    title: str, series: Sequence[str], groups: Sequence[tuple[str, Sequence[float | str]]]
) -> Bars:
    """Level bars from 0 to 100%, one per series (four at most) in each group. A word stands for no chance."""

    def bar(name: str, value: float | str) -> Bar:
        return Bar(name, value, "") if isinstance(value, str) else Bar(name, percent(value), _across(value))

    rows = (
        (label, tuple(bar(*pair) for pair in zip(series, values, strict=True))) for label, values in groups
    )
    return Bars(title, tuple(series), tuple(rows))


def bars(title: str, chances: Sequence[tuple[str, float | str]]) -> Bars:
    """One level bar from 0 to 100% for each label."""
    return grouped_bars(title, [""], [(label, [chance]) for label, chance in chances])
