"""The picture of a recipe's answer: the data, and beside it the estimate with its interval."""

from typing import Any

import numpy as np

from .marks import histogram, mark, shade, span
from .style import DATA, TRUTH

MOST_POINTS = 5000  # more make only a blot, so every so-manyth is drawn
TITLES = "Your data", "How the estimate moves"


def short(name: object, most: int = 26) -> str:
    """A column's name, cut to what fits under a panel. It stays text, dollar signs and all."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def draw_answer(data: Any, pile: Any, answer: Any) -> None:
    shown = answer.shown
    draw = {"values": draw_values, "shares": draw_shares, "pairs": draw_pairs}[shown.kind]
    draw(data, answer)
    data.set_title(TITLES[0])

    factor = 100 if shown.kind == "shares" else 1
    unit = " (%)" if len(shown.parts) == 1 else " (percentage points)"
    pile.set_xlabel("Estimate" + unit if shown.kind == "shares" else "Estimate")
    replicates = answer.replicates[np.isfinite(answer.replicates)]
    if len(replicates):
        histogram(pile, factor * replicates, bar_width(factor * replicates))
        pile.set(title=TITLES[1], ylabel="Resamples")
    else:
        pile.set(title="The estimate and its interval", ylabel="", ylim=(0, 1))
    mark(pile, factor * answer.estimate, label="The estimate")
    if np.isfinite([answer.low, answer.high]).all():
        span(pile, factor * answer.low, factor * answer.high, label="95% interval")


def bar_width(values: np.ndarray) -> float | None:
    """If the values are rounded, each bar spans the same number of steps."""
    steps = np.diff(np.unique(values[:: 1 + len(values) // MOST_POINTS]))
    steps = steps[steps > 1e-9 * np.ptp(values)]
    if not len(steps):
        return None
    return float(steps.min() * np.ceil(np.ptp(values) / 25 / steps.min()))


def draw_values(ax: Any, answer: Any) -> None:
    parts = answer.shown.parts
    width = bar_width(np.concatenate([values for _, values in parts]))
    if len(parts) == 1:
        histogram(ax, parts[0][1], width, color=DATA)
    else:  # the space keeps a name that starts with _ in the legend
        (first, a), (second, b) = parts
        histogram(ax, a, width, color=DATA, alpha=0.4, label=f" {short(first)}")
        histogram(ax, b, width, color=DATA, outline=True, label=f" {short(second)}")
    ax.set(xlabel=short(answer.shown.label, 48), ylabel="Rows")


def draw_shares(ax: Any, answer: Any) -> None:
    """A bar for each group, from the top down, with its name and count written on it."""
    parts = answer.shown.parts
    for place, (name, counts) in enumerate(parts):
        top = 1 - (place + 0.4) / len(parts)
        bottom = top - 0.4 / len(parts)
        shade(ax, [0, 100], bottom, top, color=DATA, alpha=0.15)
        shade(ax, [0, 100 * counts.mean()], bottom, top, color=DATA, alpha=1)
        words = f"{short(name)}: {counts.sum():,.0f} of {len(counts):,}"
        ax.text(1, top + 0.03, words, parse_math=False)
    ax.set(
        xlabel=f"Share with {short(answer.shown.label, 34)} (%)",
        ylabel="",
        xlim=(0, 100),
        ylim=(0, 1),
    )


def draw_pairs(ax: Any, answer: Any) -> None:
    (x_name, x), (y_name, y) = answer.shown.parts
    extremes = [x.argmin(), x.argmax(), y.argmin(), y.argmax()]  # a slip must stay in sight
    drawn = np.union1d(np.arange(0, len(x), 1 + len(x) // MOST_POINTS), extremes)
    ax.plot(x[drawn], y[drawn], ".", color=DATA, ms=6 if len(x) < 500 else 1.5)
    ends = np.array([x.min(), x.max()])
    across = x - x.mean()
    rise = across @ y / (across @ across)
    ax.plot(ends, y.mean() + rise * (ends - x.mean()), color=TRUTH, linewidth=1.2)
    ax.set(xlabel=short(x_name, 48), ylabel=short(y_name))
