"""Everything in a figure but its marks: how to describe it, and how to draw it."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateFormatter, ConciseDateFormatter
from matplotlib.figure import Figure

from ..plots.style import DPI, TITLE

SETTINGS = "title xlabel ylabel xlim ylim autoscalex_on autoscaley_on"


def settings_of(ax: Axes) -> dict[str, Any]:
    """What a draw function may change about a panel, and the painter can put back."""
    return {name: getattr(ax, f"get_{name}")() for name in SETTINGS.split()}


def furniture_of(figure: Figure) -> list[Any]:
    """All else that a draw function could change: twin axes, scales, ticks, the grid, colours."""
    found: list[Any] = [len(figure.artists), [text.get_text() for text in figure.texts]]
    for ax in figure.axes:
        found += [ax, ax.axison, ax.get_aspect(), ax.get_facecolor(), ax.title.get_color()]
        found += [(spine.get_visible(), spine.get_edgecolor()) for spine in ax.spines.values()]
        found += [ax.get_title("left"), ax.get_title("right")]
        for axis in ax.xaxis, ax.yaxis:
            tick = axis.majorTicks[0]
            found += [axis.major.locator, axis.major.formatter, axis.minor.locator]
            found += [axis.get_tick_params(), axis.get_tick_params("minor"), axis.get_visible()]
            found += [
                tick.label1.get_rotation(),
                tick.label1.get_color(),
                axis.label.get_color(),
            ]
    return found


def draw_backdrop(figure: Figure, legend: dict[str, Artist], marks: list[Artist]) -> np.ndarray:
    """The figure without these marks, and with one legend below, where no mark can run into it."""
    width = figure.get_figwidth() * DPI
    figure.legends.clear()
    if legend:
        room = width / 7.3  # in letters; a legend's key takes as much as 8
        widest = sorted((len(label) + 8 for label in legend), reverse=True)
        keys_that_fit = int(np.searchsorted(np.cumsum(widest), room))
        columns = max(1, keys_that_fit)
        labels = [textwrap.fill(label, int(room) - 8) for label in legend]
        box = figure.legend(legend.values(), labels, loc="outside lower center", ncols=columns)
        for text in box.get_texts():
            text.set_parse_math(False)
    titles = [ax.get_title() for ax in figure.axes]
    for ax in figure.axes:
        ax.title.set(**TITLE)
        if isinstance(ax.xaxis.major.formatter, AutoDateFormatter):
            ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.major.locator))
    shown = [artist for artist in marks if artist.get_visible()]
    for artist in shown:
        artist.set_visible(False)
    figure.canvas.draw()
    wrapped = [wrap_title(ax) for ax in figure.axes]
    if any(wrapped):
        figure.canvas.draw()
    for artist in shown:
        artist.set_visible(True)
    for ax, title in zip(figure.axes, titles):
        ax.title.set_text(title)
    return np.array(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]


def wrap_title(ax: Any) -> bool:
    """Break a title that is wider than its panel into even lines. Says whether it did."""
    room = ax.get_position(True).width * ax.figure.bbox.width + 0.1 * ax.figure.dpi
    panels = ax.title.get_window_extent().width / room  # how many the title would fill
    if panels <= 1:
        return False
    title = ax.get_title()
    longest_line = max(map(len, title.splitlines()))
    most = max(8, int(0.92 * longest_line / panels))  # letters to a line
    lines = len(textwrap.wrap(title, most))
    width = next(w for w in range(1, most + 1) if len(textwrap.wrap(title, w)) <= lines)
    ax.title.set_text(textwrap.fill(title, width, break_long_words=False))
    return True
