"""Checks for lesson 05. They bring their own series, so they hold for any SERIES."""

import warnings
from typing import Any

import numpy as np

from helpers import (
    GarchWarning,
    Mistake,
    as_numbers,
    call,
    compare,
    compare_on,
    exercise,
    mismatch,
    multiple_choice,
    simulate_garch,
)

A0, A1, B1 = 0.02, 0.9, 0.08


@exercise("05.1")
def variance_tomorrow(answer: Any) -> str:
    variance, move = 1, -4
    right, calm = A0 + A1 * variance + B1 * move**2, A0 + A1 * variance
    mistakes = {
        "a1 goes with the variance, and b1 with the squared return. You swapped them.": (
            A0 + B1 * variance + A1 * move**2
        ),
        "Square the return.": calm + B1 * move,
        "That uses the size of the return. The rule takes its square.": calm + B1 * abs(move),
        "A variance cannot be negative. Use brackets: `(-4) ** 2`.": calm - B1 * move**2,
        "That is the volatility. The variance is its square.": np.sqrt(right),
        "You left out the floor, a0.": right - A0,
    }
    otherwise = "Add up the floor, the memory and the reaction."
    compare(answer, right, mistakes, within=0.005, otherwise=otherwise)
    return "One bad day has more than doubled the variance."


@exercise("05.2")
def forecast(answer: Any) -> str:
    def after(a0: float, a1: float, b1: float, variance: float, days: int) -> float:
        level = a0 / (1 - a1 - b1)
        return level + (a1 + b1) ** days * (variance - level)

    compare_on(
        [(A0, A1, B1, 9.0, 30), (0.3, 0.6, 0.2, 5.0, 4), (0.1, 0.7, 0.25, 0.5, 10)],
        answer,
        after,
        {
            "That is one day ahead. Is there a loop, with `return` after its end?": (
                lambda a0, a1, b1, v, days: after(a0, a1, b1, v, 1)
            ),
            "You left out b1. The returns to come are not 0.": (
                lambda a0, a1, b1, v, days: after(a0, a1, 0, v, days)
            ),
            "You left out the floor, a0.": lambda a0, a1, b1, v, days: after(
                0, a1, b1, v, days
            ),
            "That is one day too few.": lambda a0, a1, b1, v, days: after(
                a0, a1, b1, v, days - 1
            ),
            "That is one day too many.": lambda a0, a1, b1, v, days: after(
                a0, a1, b1, v, days + 1
            ),
        },
        within=0.005,
        otherwise="Each day, the variance becomes `a0 + (a1 + b1) * variance`.",
    )
    return "Each day, a share a1 + b1 of the storm is left. The DAX's fit says about 99%."


def simulated_series() -> list[np.ndarray]:
    """Two series on which resamples without clusters give about half the error of b1, or less.

    On the second, the errors of a0 and a1 are three times that of b1.
    """
    return [
        simulate_garch(a0, a1, b1, np.random.default_rng(0).standard_normal(days), 1)
        for a0, a1, b1, days in [(0.2, 0.4, 0.4, 1500), (0.3, 0.55, 0.15, 3000)]
    ]


# Each simulated series' fitted b1, and its standard error from 3,000 resamples. They are written
# out so that a check waits only for the learner's own fits. A test works them out again.
FITTED_B1 = np.array([0.3302, 0.1283])
ERRORS = np.array([0.0456, 0.0227])


@exercise("05.3")
def b1_standard_error(answer: Any) -> str:
    cases, b1, se = simulated_series(), FITTED_B1, ERRORS
    with warnings.catch_warnings(action="ignore", category=GarchWarning):
        given = np.array([as_numbers(call(answer, series), ()) for series in cases])
    if np.all(abs(given / se - 1) < 0.3):
        return "These are the five steps of lesson 02, with a new way to draw the resamples."
    if np.all(abs(given) < 1e-9):
        raise Mistake("Your function finds no spread. Does it fit each of many resamples?")
    if given[0] == given[1]:
        raise Mistake("I get the same number for two different series. Use `series`.")
    if np.all(abs(given - b1) < se / 2):
        raise Mistake(
            "That is about the size of b1 itself. You want the spread of its replicates."
        )
    if np.all(abs(np.sqrt(abs(given)) / se - 1) < 0.2):
        raise Mistake("That is about the variance of the replicates. Take its square root.")
    worst = np.argmax(abs(given / se - 1))
    advice = "The error is the standard deviation of b1, over GARCH resamples of `series`."
    raise mismatch([cases[worst]], given[worst], se[worst], advice)


multiple_choice(
    "05.4",
    right="B",
    A=(
        "The residuals should have been shuffled, not drawn with replacement.",
        "Shuffled residuals would be multiplied by the same volatilities, with the same storm.",
    ),
    B=(
        "The storm is copied in. The rule must rebuild it from the new shocks.",
        "Each day's volatility must follow from the resample's own past, as it does in "
        "`simulate`.",
    ),
    C=(
        "The shocks should have come from the normal curve, not the residuals.",
        "Normal shocks would be multiplied by the same volatilities, with the same storm.",
    ),
    D=(
        "Nothing. A good resample has its storms on the same dates as the data.",
        "The dates were put in by hand, so they are no finding. Other news makes other storms.",
    ),
)
