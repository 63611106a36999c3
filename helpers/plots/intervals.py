"""Pictures of intervals, and of how often they catch the truth."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .marks import mark, segments
from .style import DATA, FAINT, MISS, RESAMPLE, TRUTH, plain

LINE_STYLES: list[dict[str, Any]] = [
    {"color": RESAMPLE, "marker": "o"},
    {"color": RESAMPLE, "marker": "s", "linestyle": ":", "mfc": "white"},
    {"color": MISS, "marker": "v", "linestyle": "--"},
    {"color": "#009E73", "marker": "D", "linestyle": "-."},
    {"color": TRUTH, "marker": "^"},
    {"color": DATA, "marker": "x", "linestyle": "--"},
]


def name_rows(ax: Axes, names: Sequence[str]) -> np.ndarray:
    """Give each name a row, the first at the top, and return the rows' heights."""
    rows = np.arange(len(names))
    ax.set_yticks(rows, [plain(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    return rows


def draw_intervals(
    ax: Axes, intervals: Mapping[str, tuple[float, float]], estimate: float
) -> None:
    """Draw named intervals, one under the other, with a line at the estimate.

    Args:
        ax: The panel to draw on.
        intervals: For each name, its (low, high). The first goes at the top.
        estimate: Where the vertical line goes.

    >>> ax = figure(panel("Two intervals", "Mean (g)"))
    >>> draw_intervals(ax, {"Percentile": (19.6, 20.2), "BCa": (19.7, 20.3)}, 19.9)
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['Percentile', 'BCa']
    """
    low, high = np.reshape(list(intervals.values()), (-1, 2)).T
    rows = name_rows(ax, list(intervals))
    segments(ax, low, rows, high, rows, color=RESAMPLE, linewidth=3, marker="|", ms=11, mew=2.5)
    mark(ax, estimate, label="The estimate")


def draw_catches(ax: Axes, intervals: np.ndarray, truth: float) -> None:
    """Draw an upright line for each interval, coloured by whether it catches the truth.

    Args:
        ax: The panel to draw on.
        intervals: An array with a row (low, high) for each interval.
        truth: The value that they should catch.

    An arrowhead marks an interval that runs past fixed limits. An undefined interval, whose
    ends are NaN, is a miss, and is drawn as a cross.

    >>> ax = figure(panel("One catch and one miss"))
    >>> draw_catches(ax, np.array([[19.5, 20.5], [20.1, 20.9]]), truth=20)
    >>> [line.get_label() for line in ax.lines]
    ['Catches the truth', 'Misses', 'The truth']
    """
    low, high = intervals.T
    x = np.arange(1, len(low) + 1)
    caught = (low <= truth) & (truth <= high)

    def flag(which: np.ndarray, y: float, marker: str, **style: Any) -> None:
        if which.any():
            ax.plot(x[which], np.full(which.sum(), y), marker, clip_on=False, **style)

    if not ax.get_autoscaley_on():
        bottom, top = ax.get_ylim()
        for beyond, edge, head in (low < bottom, bottom, "v"), (high > top, top, "^"):
            flag(beyond & caught, edge, head, color=RESAMPLE, ms=4)
            flag(beyond & ~caught, edge, head, color=MISS, ms=6)
        low, high = intervals.clip(bottom, top).T
    ends = np.array([x, low, x, high])
    segments(ax, *ends[:, caught], color=RESAMPLE, linewidth=1.3, label="Catches the truth")
    segments(ax, *ends[:, ~caught], color=MISS, linewidth=2.8, label="Misses")
    segments(ax, 0, truth, len(x) + 1, truth, color=TRUTH, ls="--", lw=1.3, label="The truth")
    undefined = np.isnan(intervals).any(axis=1)
    flag(undefined, truth, "X", color=MISS, mec="white", ms=10, label="No interval: a miss")


def draw_coverages(ax: Axes, x: Sequence[float], coverages: Mapping[str, Any]) -> None:
    """Draw up to six curves of coverage, in percent, against the promised 95%.

    Args:
        ax: The panel to draw on.
        x: The values along the horizontal axis, such as sample sizes.
        coverages: For each name, its coverage at each x, as a share between 0 and 1.

    >>> ax = figure(panel("Coverage", "n", "Percent"))
    >>> draw_coverages(ax, [10, 100], {"Percentile": [0.90, 0.94]})
    >>> ax.lines[-1].get_ydata().round().tolist()
    [90.0, 94.0]
    """
    ax.axhline(95, color=TRUTH, linewidth=0.8, linestyle=":", label="The promise")
    for row, (name, shares) in enumerate(coverages.items()):
        ax.plot(x, 100 * np.asarray(shares), label=name, ms=5, lw=1.3, **LINE_STYLES[row])
    ax.set_xticks(x, [f"{value:g}" for value in x])
    ax.minorticks_off()


def draw_repairs(ax: Axes, coverages: Mapping[str, tuple[float, float]]) -> None:
    """Draw each case's coverage before and after a repair, in percent.

    Args:
        ax: The panel to draw on.
        coverages: For each name, the shares (before, after). With no repair, `after` is NaN.

    >>> ax = figure(panel("Repairs", "Coverage (%)"))
    >>> draw_repairs(ax, {"Clusters": (0.60, 0.94), "Heavy tails": (0.70, np.nan)})
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['Clusters', 'Heavy tails']
    """
    before, after = 100 * np.array(list(coverages.values())).T
    rows = name_rows(ax, list(coverages))
    segments(ax, before, rows, after, rows, color=FAINT)
    ax.plot(before, rows, "X", color=MISS, ms=9, clip_on=False, label="The ordinary bootstrap")
    ax.plot(after, rows, "o", color=RESAMPLE, ms=9, label="After the repair")
    mark(ax, 95, color=TRUTH, linewidth=0.8, linestyle=":", label="The promise")
