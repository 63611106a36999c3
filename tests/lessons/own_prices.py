"""Run a lesson on a file of a student's own prices."""

from unittest.mock import patch

import numpy as np

from tests.lessons.running import run_lesson
from tests.lessons.sweeping import sweep


def run_on(number, prices, folder):
    """The lesson on a file of these prices, and all its still figures' words."""
    prices.rename("close").to_csv(path := folder / "prices.csv")
    shown = []

    def show(axes, description):
        shown.extend([*(ax.get_title() for ax in np.ravel(axes)), description])

    with patch("helpers.show", show):
        ran = run_lesson(number, SERIES=str(path))
    for explorer in ran.explorers:
        sweep(explorer)
    for which in 1, 2, 3:
        assert ran.answer(which, ran.exercise(which)[1]).state == "right"
    return ran, " ".join(shown)
