"""Drawing chores for the sweet shop: a tray, a funnel and stems."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .marks import segments
from .style import FAINT, RESAMPLE

COLUMNS = 15  # paper cups in a row of the tray


def cup_places(cups: int) -> np.ndarray:
    """The centre of each cup as x + iy, in reading order."""
    row, column = np.divmod(np.arange(cups), COLUMNS)
    return column - 1j * row


def empty_tray(ax: Axes, cups: int) -> None:
    """Turn a panel into a tray of empty paper cups.

    Args:
        ax: The panel to draw on.
        cups: How many cups there are. They stand in rows of 15.

    >>> ax = figure(panel("The tray"))
    >>> empty_tray(ax, 150)
    >>> ax.axison
    False
    """
    places = cup_places(cups)
    turns = np.linspace(0, 1, 25)
    circle = 0.46 * np.exp(2j * np.pi * turns)
    circle = np.append(circle, np.nan)  # a gap between one cup and the next
    rims = (places[:, None] + circle).ravel()
    ax.plot(rims.real, rims.imag, color=FAINT, linewidth=0.6)
    ax.set(xlim=(-0.6, COLUMNS - 0.4), ylim=(places.imag.min() - 0.6, 0.6), aspect="equal")
    ax.set_axis_off()


def fill_tray(ax: Axes, counts: np.ndarray, *, color: str = RESAMPLE, **style: Any) -> None:
    """Put dots in the cups of an empty tray.

    Args:
        ax: A panel that `empty_tray` has drawn on.
        counts: An array of whole numbers. Cup i gets counts[i] dots.
        color: The colour of the dots.
        style: Passed to Axes.plot, such as a `label` for the legend.

    >>> ax = figure(panel("A resample"))
    >>> empty_tray(ax, 4)
    >>> fill_tray(ax, np.array([2, 0, 1, 1]))
    >>> ax.lines[-1].get_xdata().round().astype(int).tolist()  # the cup of each dot
    [0, 0, 2, 3]
    """
    together = counts.repeat(counts)
    # Neighbours in a cup are 1 / count of a turn apart.
    turn = np.arange(len(together)) / together
    dots = cup_places(len(counts)).repeat(counts)
    radius = np.where(together > 1, 0.24, 0)  # a lone dot sits in the centre
    dots += radius * np.exp(2j * np.pi * (turn + 1 / 8))
    style = {"ms": 6, "mew": 0, **style}
    ax.plot(dots.real, dots.imag, "o", color=color, **style)


def funnel(ax: Axes, values: np.ndarray) -> None:
    """Draw values at height 1, each with a thread down to their mean at height 0.

    Args:
        ax: The panel to draw on.
        values: An array of numbers, such as one resample.

    >>> ax = figure(panel("Three weights and their mean"))
    >>> funnel(ax, np.array([18, 19, 23]))
    >>> ax.lines[0].get_xdata()[:2].tolist()  # the first thread
    [18.0, 20.0]
    """
    distinct = np.unique(values)
    mean = values.mean()
    segments(ax, distinct, 1, mean, 0, color=RESAMPLE, linewidth=0.4)
    ax.plot(distinct, np.ones(len(distinct)), "o", color=RESAMPLE, ms=4, mew=0)


def stems(
    ax: Axes, values: Any, each: float = 1, *, color: str = RESAMPLE, **style: Any
) -> None:
    """Draw a pin at each distinct value. The more often it occurs, the taller the pin.

    Args:
        ax: The panel to draw on.
        values: The numbers. Those that round to the same 9 decimals share a pin.
        each: The height that one occurrence adds. Use 1 / len(values) for shares.
        color: The colour of the pins.
        style: Passed to Axes.plot, such as a `label` for the legend.

    >>> ax = figure(panel("Four weights", "Grams", "Share"))
    >>> stems(ax, [19, 20, 20, 20], each=1 / 4)
    >>> float(ax.dataLim.ymax)  # the tallest pin
    0.75
    """
    distinct, counts = np.unique(np.round(values, 9), return_counts=True)
    style = {"linewidth": 1.2, "marker": "o", "ms": 4, "markevery": slice(1, None, 3), **style}
    segments(ax, distinct, 0, distinct, counts * each, color=color, **style)
