"""Empty figures in the course's style."""

from contextvars import ContextVar
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .style import DPI, PHONE_WIDTH, WIDTH, styled

FOR_PHONE = ContextVar("FOR_PHONE", default=False)  # set while the web edition is recorded
STACKED = {2: 480, 3: 570}  # the height of so many panels on a phone


def panel(title: str, xlabel: str = "", ylabel: str = "", **settings: Any) -> dict[str, Any]:
    """Describe one plot of a figure.

    Args:
        title: The words above the plot.
        xlabel: The words under the horizontal axis.
        ylabel: The words beside the vertical axis.
        settings: Passed to Axes.set, such as xlim=(0, 1).

    >>> panel("Weights", "Grams", xlim=(15, 25))
    {'title': 'Weights', 'xlabel': 'Grams', 'ylabel': '', 'xlim': (15, 25)}
    """
    return {"title": title, "xlabel": xlabel, "ylabel": ylabel, **settings}


def figure(
    *panels: dict[str, Any],
    rows: int = 1,
    height: int = 320,
    stack: bool = True,
    fit: bool = True,
    **grid: Any,
) -> Any:
    """Make a figure, and return its Axes: one alone, or a tuple of several.

    Args:
        panels: A `panel(...)` for each plot, in reading order.
        rows: How many rows the panels stand in. They must fill every row.
        height: The figure's height in pixels.
        stack: Whether the panels stand in one column on a phone.
        fit: Whether the margins fit the labels. If False, one row of panels gets roomy fixed
            margins, so that new axes are drawn twice as fast. On a phone they always fit.
        grid: Passed to Figure.subplots, such as sharey=True.

    >>> left, right = figure(panel("The data"), panel("A resample"), sharey=True)
    >>> right.get_title()
    'A resample'
    """
    phone = FOR_PHONE.get()
    columns = len(panels) // rows
    if phone and stack and columns > 1:
        rows = len(panels)
        columns = 1
        height = STACKED.get(len(panels), 150 * len(panels))
        grid = {"sharey": grid.get("sharey") is True}
    elif phone and stack:
        height += 60  # room for a title and a legend of several lines
    width = PHONE_WIDTH if phone else WIDTH
    size = (width / DPI, height / DPI)
    fit = fit or phone
    if not fit:
        margins = {"left": 0.1, "right": 0.98, "bottom": 78 / height, "top": 1 - 31 / height}
        grid["gridspec_kw"] = {**margins, "wspace": 0.27}
    with styled():
        sheet = Figure(figsize=size, dpi=DPI, layout="constrained" if fit else None)
        FigureCanvasAgg(sheet)
        axes = sheet.subplots(rows, columns, squeeze=False, **grid).ravel()
        for ax, settings in zip(axes, panels, strict=True):
            ax.set(**settings)
            ax.tick_params(labelsize=9.5)
            for text in ax.title, ax.xaxis.label, ax.yaxis.label:
                text.set_parse_math(False)  # a column named "US$ 5_a$" stays as typed
    return axes[0] if len(axes) == 1 else tuple(axes)
