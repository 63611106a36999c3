"""What `plot()` shows, for the bootstrap's result and for a recipe's answer."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from ..plots.answers import draw_answer
from ..plots.figures import figure, panel
from ..plots.marks import histogram, mark, span
from .explorer import show

MOST_PANELS = 12


def plot_results(results: Sequence[Any], level: float, method: str, axes: Any) -> None:
    """Draw each of the bootstrap's results on its Axes. With no Axes, show a new figure."""
    if axes is not None:
        for ax, result in zip(axes, results):
            draw_result(ax, result, level, method)
        return
    axes = panels_for(len(results))
    captions = []
    for ax, result in zip(axes, results):
        name = "The statistic" if result.name is None else str(result.name)
        captions.append(f"{name}: {draw_result(ax, result, level, method)}")
        ax.set_title(f"{name:.30}", parse_math=False)
        ax.locator_params("x", nbins=5)
    show(axes, " ".join(captions))


def plot_answer(answer: Any) -> None:
    axes = figure(panel(""), panel(""), height=280)
    if answer.shown.kind == "shares":
        axes[0].set_yticks([])
    draw_answer(axes[0], axes[1], answer)
    show(axes, answer.sentence)


def panels_for(count: int) -> Any:
    """Rows of up to three panels, of which the spare ones are hidden."""
    if count > MOST_PANELS:
        raise ValueError(f"{count} panels are too many. Plot one: result[name].plot().")
    rows = ceil(count / 3)
    places = rows * ceil(count / rows)
    blank = [panel("", "Replicate", "Resamples")] * places
    axes = figure(*blank, rows=rows, height=110 + 190 * rows)
    if places == 1:
        return [axes]
    for spare in axes[count:]:
        spare.set_axis_off()
    return axes


def draw_result(ax: Any, result: Any, level: float, method: str) -> str:
    """Draw the replicates, the estimate and the interval, and return them in words."""
    label = f"{100 * level:g}% interval ({method})"
    low, high = result.interval(level, method)
    histogram(ax, result.replicates, label="Replicates")
    mark(ax, result.estimate, label="The estimate")
    span(ax, low, high, label=label)
    estimate, start, end = (result.rounded(x, 2) for x in (result.estimate, low, high))
    return f"{estimate}, with a {label} of {start} to {end}."
