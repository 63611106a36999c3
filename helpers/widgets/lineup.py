"""The lineup of Buja et al. (2009): find the real series among its resamples."""

from math import ceil, sqrt
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from ..plots.figures import figure, panel
from ..plots.series import draw_series
from ..plots.style import DATA, RESAMPLE, TRUTH
from ..stats.drawing import source_of
from ..stats.schemes import Scheme, permutation
from ..stats.validation import finite, numbers, whole_number
from .controls import button
from .explorer import Explorer

MOST_PLOTS = 20
TAG = {"facecolor": "white", "edgecolor": DATA, "pad": 2}
UNKNOWN = "#555555"  # neither the data's colour nor the resamples'


def lineup(
    data: Any, *, scheme: Scheme = permutation, m: int = 9, days: int | None = None
) -> None:
    """Display a game: find the real series among its resamples.

    Args:
        data: One series of numbers.
        scheme: How the resamples are drawn. By default they are shuffles.
        m: The number of plots, from 3 to 20. One of them is the data.
        days: Show only a random stretch of this many values. By default, show them all.

    >>> lineup(load_weights(), m=3, days=50)
    {...3 plots of 50 values in order...
    """
    Lineup(data, scheme=scheme, m=m, days=days).display()


def chance_by_guessing(wins: int, rounds: int, m: int) -> float:
    """The chance that blind picks among m plots win at least this many rounds."""
    scores = np.ones(1)  # the chance of each score so far
    for played in range(rounds):
        places = m - 1 if played else m  # a good guesser skips the last hiding place
        scores = np.convolve(scores, [1 - 1 / places, 1 / places])
    return float(scores[wins:].sum())


def tally(wins: int, rounds: int, m: int) -> str:
    """The score so far, and how often guessing would match it."""
    if not rounds:
        return ""
    chance = chance_by_guessing(wins, rounds, m)
    often = f"{100 * chance:.3g}%" if chance >= 1e-4 else "under 0.01%"
    return (
        f"Your score: {wins} of {rounds}. Guessing does at least that well {often} of the time."
    )


class Lineup(Explorer):
    """A game: pick a plot, reveal the real one, play again. It keeps the score.

    Args:
        data, scheme, m, days: As for `lineup`, which makes this widget and displays it.

    >>> game = Lineup(load_weights(), m=3)
    >>> game.pick.value = game.position + 1  # cheat: `position` counts from 0
    >>> game.reveal.click()
    >>> game.wins, game.rounds
    (1, 1)
    """

    def __init__(
        self, data: Any, *, scheme: Scheme = permutation, m: int = 9, days: int | None = None
    ) -> None:
        self.series = numbers(data)
        n = len(self.series)
        self.m = whole_number(m, "m", least=3)
        self.days = n if days is None else whole_number(days, "days", least=2)
        if self.m > MOST_PLOTS:
            raise ValueError(f"`m` must be {MOST_PLOTS} or less, or the plots are too small.")
        if self.days > n:
            raise ValueError(f"`days` is {days}, and the series has only {n}.")
        self.decoys = source_of(self.series, scheme).draw
        self.rng = np.random.default_rng()  # no seed, or the code would give the answer away
        self.position = int(self.rng.integers(self.m))
        self.wins = 0
        self.rounds = 0

        self.pick = widgets.ToggleButtons(
            options=range(1, self.m + 1),
            value=None,
            style={"button_width": "40px"},
        )
        self.reveal = button("Reveal")
        self.again = button("Play again")
        # These come before the explorer's own observers, so the picture follows the game.
        self.pick.observe(self.allow_reveal, "value")
        self.reveal.observe(self.score, "value")
        self.again.observe(self.deal, "value")
        self.deal()
        controls = {"pick": self.pick, "reveal": self.reveal, "again": self.again}
        super().__init__(self.draw_plots, blank_plots(self.m), controls)
        self.row.children = [widgets.Label("Your pick"), *controls.values()]

    def deal(self, change: object = None) -> None:
        """Start a round, with new decoys and a new hiding place."""
        step = self.rng.integers(1, self.m)
        self.position = int(self.position + step) % self.m
        start = self.rng.integers(len(self.series) - self.days + 1)
        drawn = self.decoys(self.rng, self.m - 1)
        decoys = finite(drawn, "resamples").astype(float)
        plots = np.insert(decoys, self.position, self.series, axis=0)
        plots = plots[:, start : start + self.days]
        # One scale for them all. A wild plot would flatten the others, so it alone is shrunk.
        lows = plots.min(axis=1, keepdims=True)
        highs = plots.max(axis=1, keepdims=True)
        room = np.median(highs - lows) / 4
        bottom = max(lows.min(), np.median(lows) - room)
        top = min(highs.max(), np.median(highs) + room)
        lows = np.minimum(lows, bottom)
        highs = np.maximum(highs, top)
        ranges = np.where(highs > lows, highs - lows, 1)
        self.plots = (plots - lows) / ranges
        self.revealed = False
        self.pick.disabled = False
        self.pick.value = None
        self.allow_reveal()

    def allow_reveal(self, change: object = None) -> None:
        self.reveal.disabled = self.revealed or self.pick.value is None

    def score(self, change: object = None) -> None:
        """End the round, once, if a plot has been picked."""
        if not self.reveal.disabled:
            self.picked = self.pick.value
            self.rounds += 1
            if self.picked == self.position + 1:
                self.wins += 1
            self.revealed = True
            self.pick.disabled = True
            self.reveal.disabled = True

    def draw_plots(self, *axes: Axes, pick: int | None, **clicks: int) -> str:
        """The plots, all alike until the reveal, and a frame around the pick."""
        x = np.linspace(0, 1, self.days)
        for place, (ax, values) in enumerate(zip(axes, self.plots)):
            if not self.revealed:
                colour = UNKNOWN
            elif place == self.position:
                colour = DATA
            else:
                colour = RESAMPLE
            draw_series(ax, x, values, color=colour, linewidth=0.5)
        if pick:
            corners = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) * 1.04 - 0.02
            axes[pick - 1].plot(*corners, color=TRUTH, linewidth=2)
        if self.revealed:
            axes[self.position].text(0.5, 1, "real", ha="center", va="top", bbox=TAG)
        return f"{self.news(pick)} {tally(self.wins, self.rounds, self.m)}".strip()

    def news(self, pick: int | None) -> str:
        """What to do next, or how the round ended."""
        if self.revealed:
            verdict = "Right" if self.picked == self.position + 1 else f"Not {self.picked}"
            return f"{verdict}: plot {self.position + 1} is the real series."
        if pick:
            return f"You picked plot {pick}. Press Reveal when you are sure."
        return (
            f"{self.m} plots of {self.days:,} values in order, on one scale unless too wild for it. "
            "One is real and the others are resamples. Pick the odd one out."
        )


def blank_plots(m: int) -> tuple[Axes, ...]:
    """A grid of m numbered panels, with no ticks to tell them apart."""
    rows = ceil(sqrt(m))
    places = rows * ceil(m / rows)
    bare: dict[str, Any] = {"xlim": (-0.03, 1.03), "ylim": (-0.04, 1.04)}
    titles = [str(place + 1) if place < m else "" for place in range(places)]
    panels = [panel(title, **bare) for title in titles]
    axes = figure(*panels, rows=rows, height=400, stack=False)
    for ax in axes:
        ax.set_axis_off()
    return axes
