"""The marks that every lesson draws, each quick enough for a slider."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from ..stats.smoothing import smooth
from .style import DATA, RESAMPLE, TRUTH


def shade(ax: Axes, x: Any, low: Any, high: Any, color: str = RESAMPLE, **style: Any) -> None:
    """Fill between two curves, like Axes.fill_between but quick enough for a slider.

    Args:
        ax: The panel to draw on.
        x: The positions along the horizontal axis.
        low: The lower curve, or one number.
        high: The upper curve, or one number.
        color: The colour of the area.
        style: Passed to PolyCollection, such as `alpha` or `label`.

    >>> ax = figure(panel("A triangle"))
    >>> shade(ax, [0, 1, 2], 0, [0, 5, 0], alpha=0.5)
    >>> ax.dataLim.intervaly.tolist()
    [0.0, 5.0]
    """
    x, low, high = np.broadcast_arrays(x, low, high)
    outline = np.column_stack([np.r_[x, x[::-1]], np.r_[high, low[::-1]]])
    style = {"facecolor": color, "edgecolor": color, "linewidth": 0, **style}
    ax.add_collection(PolyCollection([outline], **style), autolim=False)
    ax.update_datalim(outline)
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.collections[-1].sticky_edges.y[:] = [0]
        ax.autoscale_view()


def segments(ax: Axes, x0: Any, y0: Any, x1: Any, y1: Any, **style: Any) -> None:
    """Draw many straight lines as one quick mark.

    Args:
        ax: The panel to draw on.
        x0, y0: Where the lines start. A single number serves every line.
        x1, y1: Where they end.
        style: Passed to Axes.plot, such as a `label` for the legend.

    >>> ax = figure(panel("Three posts"))
    >>> segments(ax, [1, 2, 3], 0, [1, 2, 3], [4, 6, 5], color=DATA)
    >>> len(ax.lines)
    1
    """
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    x = np.column_stack([x0, x1, gap])
    y = np.column_stack([y0, y1, gap])
    ax.plot(x.ravel(), y.ravel(), solid_capstyle="butt", **style)


def histogram(
    ax: Axes,
    values: Any,
    width: float | None = None,
    *,
    color: str = RESAMPLE,
    scale: str = "count",
    outline: bool = False,
    **style: Any,
) -> None:
    """Draw a histogram whose bars are centred on the multiples of their width.

    Args:
        ax: The panel to draw on.
        values: The numbers to count.
        width: The width of a bar. By default it is a fortieth of the panel's fixed limits, or
            else of the values' range.
        color: The colour of the bars.
        scale: What a bar's height shows: "count", "share" or "density".
        outline: Whether to draw only the outline, so that other marks show through.
        style: Passed to `shade`, such as a `label` for the legend.

    >>> ax = figure(panel("Five throws", "Face", "Count"))
    >>> histogram(ax, [1, 2, 2, 2, 6], width=1)
    >>> float(ax.dataLim.ymax)  # the tallest bar
    3.0
    """
    values = np.asarray(values, float)
    if width is None:
        low, high = (values.min(), values.max()) if ax.get_autoscalex_on() else ax.get_xlim()
        width = (high - low) / 40
        if width == 0:  # every value is the same
            width = abs(high) / 40 or 1.0
    bars = np.floor(values / width + 0.5 + 1e-9).astype(int)
    totals = {"count": 1, "share": len(values), "density": len(values) * width}
    total = totals[scale]
    heights = np.bincount(bars - bars.min()) / total
    edges = (np.arange(bars.min(), bars.max() + 2) - 0.5) * width
    if outline:
        style = {"facecolor": "none", "linewidth": 1.6, **style}
    corners = edges.repeat(2)[1:-1]  # the left and the right edge of each bar
    shade(ax, corners, 0, heights.repeat(2), color, **style)


def density(ax: Axes, values: Any, *, color: str = RESAMPLE, **style: Any) -> None:
    """Draw a smoothed histogram with an area of 1, at Silverman's bandwidth.

    Args:
        ax: The panel to draw on.
        values: The numbers. If they are all the same, they get one bar.
        color: The colour of the area.
        style: Passed to `shade`, such as a `label` for the legend.

    >>> ax = figure(panel("Weights", "Grams", "Density"))
    >>> density(ax, load_weights(), color=DATA)
    >>> round(float(ax.dataLim.ymax), 1)  # the height of the peak
    0.2
    """
    values = np.asarray(values, float)
    h = 1.06 * values.std() * len(values) ** -0.2
    if h <= 1e-12 * abs(values[0]):
        return histogram(ax, values, color=color, scale="density", **style)
    ends = values.min() - 3 * h, values.max() + 3 * h
    heights, edges = np.histogram(values, 240, ends, density=True)
    x = (edges[1:] + edges[:-1]) / 2
    bar_width = x[1] - x[0]
    smoothed = smooth(heights, h / bar_width)
    shade(ax, x, 0, smoothed, color, **style)


def mark(ax: Axes, x: float, *, color: str = DATA, **style: Any) -> None:
    """Draw a vertical line over the whole height of a panel.

    Args:
        ax: The panel to draw on.
        x: Where the line goes.
        color: Its colour. TRUTH is dashed, so that it differs by more than colour.
        style: Passed to Line2D, such as a `label` for the legend.

    >>> ax = figure(panel("Weights", "Grams"))
    >>> mark(ax, 20, color=TRUTH, label="The truth")
    >>> ax.lines[0].get_linestyle()
    '--'
    """
    style = {"linewidth": 2, "linestyle": "--" if color == TRUTH else "-", **style}
    upright(ax, [x, x], [0, 1], color=color, **style)


def span(ax: Axes, low: float, high: float, *, at: float = 0.06, **style: Any) -> None:
    """Draw a horizontal bar, such as an interval.

    Args:
        ax: The panel to draw on.
        low, high: The ends of the bar.
        at: How high up it goes, as a share of the panel's height.
        style: Passed to Line2D, such as a `label` for the legend.

    >>> ax = figure(panel("The mean", "Grams"))
    >>> span(ax, 19.6, 20.2, label="95% interval")
    >>> ax.dataLim.intervalx.tolist()
    [19.6, 20.2]
    """
    style = {"color": TRUTH, "linewidth": 2.5, "marker": "|", "ms": 11, "mew": 2.5, **style}
    upright(ax, [low, high], [at, at], **style)


def upright(ax: Axes, x: list[float], y: list[float], **style: Any) -> None:
    """A line whose x is in the data's units and whose y is a share of the panel's height."""
    ax.add_artist(Line2D(x, y, transform=ax.get_xaxis_transform(), **style))
    ax.update_datalim(np.column_stack([x, y]), updatey=False)
    if ax.get_autoscalex_on():
        ax.autoscale_view(scaley=False)
