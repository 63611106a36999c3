"""What the form tells a learner about their data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from ..plots.figures import figure, panel
from ..widgets.painting import Painter


@dataclass
class Drawing:
    """`draw` gets an Axes for each panel. `dated` says which have dates along the bottom."""

    dated: tuple[bool, ...]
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
    result: Any = None  # what the code computes


def blank_figure(dated: tuple[bool, ...]) -> Painter:
    """A figure that is used again, since making one takes longer than a report."""
    axes = figure(*[panel("")] * len(dated), height=280, fit=False)
    for ax, has_dates in zip(axes, dated):
        ax.locator_params(nbins=5)
        if has_dates:
            ax.xaxis_date()
            ax.xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=7))
            ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.major.locator))
    return Painter(axes, reusable=True)
