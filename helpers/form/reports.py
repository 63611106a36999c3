"""What the form tells a learner about their data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from ..plots.figures import figure, panel
from ..widgets.painting import Painter


@dataclass
class Drawing:
    """`draw` gets an Axes for each panel. Each of `panels` is "plain", "dates" or "bars"."""

    panels: tuple[str, ...]
    draw: Callable[..., None]


@dataclass
class Report:
    sentence: str = ""
    code: str = ""
    beside: list[str] = field(
        default_factory=list
    )  # which rows were not used, and what was merged
    advice: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    drawing: Drawing | None = None
    game: Any = None  # a widget that takes the place of a figure
    has_doubt: bool = False  # in the sentence itself
    result: Any = None  # what the code computes


def blank_figure(panels: tuple[str, ...]) -> Painter:
    """A figure that is used again, since making one takes longer than a report."""
    axes = figure(*[panel("")] * len(panels), height=280, fit=False)
    for ax, kind in zip(axes, panels):
        ax.locator_params("x", nbins=4)
        ax.locator_params("y", nbins=3)
        # Left to itself, matplotlib measures every tick to place these, on each new report.
        ax.xaxis.set_label_coords(0.5, -0.15)
        ax.yaxis.set_label_coords(-0.075 * len(panels), 0.5)
        if kind == "bars":
            ax.set_yticks([])
        if kind == "dates":
            ax.xaxis_date()
            ax.xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=7))
            ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.major.locator))
    return Painter(axes, reusable=True)
