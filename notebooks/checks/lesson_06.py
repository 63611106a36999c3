"""Checks for lesson 06. They bring their own series, so they hold for any SERIES."""

from typing import Any

import numpy as np

from helpers import compare_on, exercise, multiple_choice, smooth


@exercise("06.1")
def is_trough(answer: Any) -> str:
    def both(curve: np.ndarray, relation: np.ufunc) -> np.ndarray:
        return relation(curve[1:-1], [curve[:-2], curve[2:]])

    rng = np.random.default_rng(0)
    tied = [rng.integers(6, size=points).astype(float) for points in (40, 25)]
    curves = [*tied, rng.normal(0, 0.01, size=1500)]
    compare_on(
        [(curve,) for curve in curves],
        answer,
        lambda c: both(c, np.less).all(axis=0),
        {
            "Those are still the peaks.": lambda c: both(c, np.greater).all(axis=0),
            "It must be below both neighbours: use `&`.": lambda c: both(c, np.less).any(
                axis=0
            ),
            "Level with a neighbour is not lower: use `<`.": (
                lambda c: both(c, np.less_equal).all(axis=0)
            ),
            "That is the count. Return True or False for each point.": (
                lambda c: both(c, np.less).all(axis=0).sum()
            ),
        },
        within=0,
        otherwise="A trough is lower than the point before it and the point after it.",
    )
    return "Peaks and troughs take turns, so counting troughs would tell you nothing new."


@exercise("06.2")
def p_value(answer: Any) -> str:
    steps = np.random.default_rng(0).permutation(39) / 8
    compare_on(
        [(15.0, np.arange(19.0)), (3.3, steps), (9.0, steps[:9])],  # a tie, none, and k = 0
        answer,
        lambda d, r: (1 + np.sum(r >= d)) / (len(r) + 1),
        {
            "The data is one of the curves: add 1 to k, and 1 to B.": lambda d, r: np.mean(
                r >= d
            ),
            "There are B + 1 curves, with the data's.": lambda d, r: (
                (1 + np.sum(r >= d)) / len(r)
            ),
            "Add 1 to k, for the data itself.": lambda d, r: np.sum(r >= d) / (len(r) + 1),
            "A tie counts too: use `>=`.": lambda d, r: (1 + np.sum(r > d)) / (len(r) + 1),
            "You counted the resamples that are nearer than the data.": (
                lambda d, r: (1 + np.sum(r <= d)) / (len(r) + 1)
            ),
        },
        within=1e-9,
        otherwise="The formula is `(1 + k) / (B + 1)`, with both pairs of brackets.",
    )
    return "With 19 resamples p is at least 1/20, as in a lineup of 20. It is never 0."


@exercise("06.3")
def summits(answer: Any) -> str:
    def heights(values: np.ndarray, axis: int | None = -1) -> np.ndarray:
        return np.stack([smooth(values, h).max(axis=axis) for h in (5, 10, 20)], axis=-1)

    rng = np.random.default_rng(0)
    shapes = {1.0: (200,), 3.0: (4, 150), 0.2: (2, 1300)}  # for each volatility
    compare_on(
        [(rng.normal(0, volatility, shape),) for volatility, shape in shapes.items()],
        answer,
        lambda x: heights(x**2),
        {
            "Smooth the squares of the returns.": heights,
            "That smooths the sizes. Smooth the squares.": lambda x: heights(abs(x)),
            "That is the highest of all rows. Use `max(axis=-1)`.": lambda x: heights(
                x**2, None
            ),
            "Each series needs a row: use `np.stack(..., axis=-1)`.": lambda x: heights(x**2).T,
        },
        within=1e-6,
        otherwise="Take the largest value of `smooth(series**2, h)`, for h = 5, 10 and 20.",
    )
    return "You have made a test of your own. It rejects iid for the DAX, and not GARCH."


multiple_choice(
    "06.4",
    right="C",
    A=(
        "That is right: there is an 85% chance that GARCH is true.",
        "A p-value says how often GARCH makes a curve this odd, not how likely GARCH is.",
    ),
    B=(
        "It needs more than 999 resamples before it can be trusted.",
        "More resamples would pin down the 0.85, and the peaks would still ignore the signs.",
    ),
    C=(
        "The test would hardly ever notice if falls did matter more.",
        "It passed nearly every series that reacts only to falls. No power, so no evidence.",
    ),
    D=(
        "A p-value as large as that is evidence against the model.",
        "A large p-value only says that the data's curve is an ordinary one for GARCH.",
    ),
)
