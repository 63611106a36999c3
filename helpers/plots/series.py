"""Drawing chores for series of days, and for curves with a band."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..stats.band_tests import BandTest
from .marks import shade
from .style import DATA, MISS, RESAMPLE

PALE = "#F8E2B2"  # RESAMPLE, light enough to draw on


def years_of(series: pd.Series) -> np.ndarray:
    """The dates of a series as numbers: the start of July 1997 is about 1997.5.

    Args:
        series: A Series whose index holds dates.

    >>> closes = pd.Series([100, 120], pd.to_datetime(["1997-01-01", "1997-07-01"]))
    >>> years_of(closes).round(2).tolist()
    [1997.0, 1997.5]
    """
    dates = pd.DatetimeIndex(series.index)
    days_gone = dates.day_of_year - 1
    days_in_year = 365 + dates.is_leap_year
    return np.asarray(dates.year + days_gone / days_in_year)


def draw_series(ax: Axes, x: Any, values: Any, *, color: str = DATA, **style: Any) -> None:
    """Draw a line thin enough to show every day.

    Args:
        ax: The panel to draw on.
        x: The time of each day, such as `years_of(series)`.
        values: The value on each day.
        color: The colour of the line.
        style: Passed to Axes.plot, such as a `label` for the legend.

    >>> prices = load_prices("dax")
    >>> ax = figure(panel("The DAX", "Year", "Close"))
    >>> draw_series(ax, years_of(prices), prices)
    >>> int(ax.dataLim.xmin), int(ax.dataLim.xmax)
    (1991, 1998)
    """
    style = {"linewidth": 0.6, "solid_joinstyle": "bevel", **style}
    ax.plot(x, values, color=color, **style)


def draw_curves(ax: Axes, x: Any, curves: Any, *, color: str = RESAMPLE, **style: Any) -> None:
    """Draw several dashed curves. Gaps join them into one mark, which is quicker.

    Args:
        ax: The panel to draw on.
        x: The positions along the horizontal axis, which the curves share.
        curves: One curve, or one in each row.
        color: The colour of the curves.
        style: Passed to Axes.plot, such as a `label` for the legend.

    >>> ax = figure(panel("Two curves"))
    >>> draw_curves(ax, [1, 2], [[5, 3], [6, 2]])
    >>> ax.lines[0].get_ydata().tolist()
    [5.0, 3.0, nan, 6.0, 2.0, nan]
    """
    rows = np.atleast_2d(np.asarray(curves, float))
    gaps = np.full(len(rows), np.nan)
    gapped = np.column_stack([rows, gaps])
    gapped_x = np.tile(np.append(x, np.nan), len(rows))
    style = {"linewidth": 1, "linestyle": "--", **style}
    ax.plot(gapped_x, gapped.ravel(), color=color, **style)


def draw_band(ax: Axes, x: Any, test: BandTest, *, in_sds: bool = False) -> None:
    """Draw the uniform 95% band and the observed curve, both less the mean curve.

    Args:
        ax: The panel to draw on.
        x: The position of each point of the curve, such as its bandwidth.
        test: The result of `band_test`, or a `BandTest`.
        in_sds: Whether to measure in standard deviations, and not in the curve's own unit.

    >>> curves = np.random.default_rng(1).normal(size=(99, 3))
    >>> ax = figure(panel("A band"))
    >>> draw_band(ax, [10, 20, 30], BandTest(np.array([0, 9, 0]), curves))
    >>> ax.lines[-1].get_xdata().tolist()  # where the curve leaves the band
    [20]
    """
    x = np.asarray(x)
    lower, upper = test.band()
    unit = np.where(test.varies, test.sd, 1) if in_sds else 1
    low, high, observed = (np.array([lower, upper, test.observed]) - test.mean) / unit
    outside = (test.observed < lower) | (test.observed > upper)
    shade(ax, x, low, high, PALE, edgecolor=RESAMPLE, linewidth=1, label="Uniform 95% band")
    ax.plot(x, observed, ".-", color=DATA, linewidth=2, label="The data")
    ax.plot(x[outside], observed[outside], "X", color=MISS, ms=9, label="Outside the band")
