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
    """Turn a panel into a tray of empty paper cups."""
    places = cup_places(cups)
    circle = np.append(0.46 * np.exp(2j * np.pi * np.linspace(0, 1, 25)), np.nan)
    rims = (places[:, None] + circle).ravel()
    ax.plot(rims.real, rims.imag, color=FAINT, linewidth=0.6)
    ax.set(xlim=(-0.6, COLUMNS - 0.4), ylim=(places.imag.min() - 0.6, 0.6), aspect="equal")
    ax.set_axis_off()


def fill_tray(ax: Axes, counts: np.ndarray, *, color: str = RESAMPLE, **style: Any) -> None:
    """Put counts[i] dots in cup i of an empty tray."""
    together = counts.repeat(counts)
    # Neighbours in a cup are 1 / count of a turn apart.
    turn = np.arange(len(together)) / together
    dots = cup_places(len(counts)).repeat(counts)
    dots += 0.24 * (together > 1) * np.exp(2j * np.pi * (turn + 1 / 8))
    ax.plot(dots.real, dots.imag, "o", color=color, **{"ms": 6, "mew": 0, **style})


def funnel(ax: Axes, values: np.ndarray) -> None:
    """Values at height 1, each with a thread down to their mean at height 0."""
    distinct, mean = np.unique(values), values.mean()
    segments(ax, distinct, 1, mean, 0, color=RESAMPLE, linewidth=0.4)
    ax.plot(distinct, np.ones(len(distinct)), "o", color=RESAMPLE, ms=4, mew=0)


def stems(
    ax: Axes, values: Any, each: float = 1, *, color: str = RESAMPLE, **style: Any
) -> None:
    """A pin at each distinct value, `each` high for every time that the value occurs."""
    distinct, counts = np.unique(np.round(values, 9), return_counts=True)
    style = {"linewidth": 1.2, "marker": "o", "ms": 4, "markevery": slice(1, None, 3), **style}
    segments(ax, distinct, 0, distinct, counts * each, color=color, **style)
