"""Checks for lesson 04. They bring their own series, so they hold for any SERIES."""

from typing import Any

import numpy as np

from helpers import Mistake, as_numbers, call, compare_on, exercise, multiple_choice


def stormy(spells: list[float], days: int) -> np.ndarray:
    """A series with a spell of this many days at each volatility."""
    volatility = np.repeat(spells, days)
    return volatility * np.random.default_rng(days).standard_normal(len(volatility))


SERIES = [stormy([1, 3, 0.5], 200), stormy([0.8, 2, 4], 145), stormy([5, 9, 3, 1.5], 400)]


@exercise("04.1")
def calmest_quarter(answer: Any) -> str:
    def spreads(series: np.ndarray, axis: int = 1) -> np.ndarray:
        return series[: len(series) // 60 * 60].reshape(-1, 60).std(axis=axis)

    compare_on(
        [(series,) for series in SERIES],
        answer,
        lambda x: spreads(x).min(),
        {
            "That is still the wildest quarter.": lambda x: spreads(x).max(),
            "That is every quarter's volatility. Take the smallest.": spreads,
            "That is the variance. Volatility is its root.": lambda x: spreads(x).min() ** 2,
            "Each quarter is a row, so use `axis=1`.": lambda x: spreads(x, axis=0).min(),
        },
        within=0.01,  # dividing by n - 1 is right too
        otherwise="Take the standard deviation of each quarter, then the smallest.",
    )
    return "Try it on `returns` and on `shuffled`: shuffling the DAX destroys its calm as well."


@exercise("04.2")
def size_after_big_move(answer: Any) -> str:
    def size(days: np.ndarray) -> float:
        return float(np.abs(days).mean())

    def big(days: np.ndarray) -> np.ndarray:
        return np.abs(days) > 2

    compare_on(
        [(series,) for series in SERIES],
        answer,
        lambda x: size(x[1:][big(x[:-1])]),
        {
            "That is the size of the big moves themselves. Take the day after.": (
                lambda x: size(x[:-1][big(x[:-1])])
            ),
            "That is the mean over all days. Keep those after a big move.": (
                lambda x: size(x[1:])
            ),
            "That counts only big rises. A big fall is a big move too.": (
                lambda x: size(x[1:][x[:-1] > 2])
            ),
            "That counts only big falls. A big rise is a big move too.": (
                lambda x: size(x[1:][x[:-1] < -2])
            ),
            "Ups and downs cancel there. Average the sizes.": (
                lambda x: x[1:][big(x[:-1])].mean()
            ),
            "That is the day before a big move.": lambda x: size(x[:-1][big(x[1:])]),
        },
        within=1e-6,
        otherwise="Pair each day's size with the next, and keep the pairs that start above 2.",
    )
    return "In the DAX, the day after a big move is larger than the average day."


@exercise("04.3")
def random_signs(answer: Any) -> str:
    def resamples_of(series: np.ndarray, size: int) -> np.ndarray:
        draw = call(answer, series)
        if not callable(draw):
            raise Mistake("A scheme returns the function `draw` itself, with no brackets.")
        drawn = as_numbers(call(draw, np.random.default_rng(0), size))
        if drawn.shape != (size, len(series)):
            raise Mistake(
                f"I asked for {size} resamples of {len(series)} days, one in each row, and got "
                f"the shape {drawn.shape}."
            )
        if not np.allclose(abs(drawn), abs(series)):
            raise Mistake(
                "Every day must keep its place and its size. Only its sign may change."
            )
        return drawn

    resamples = resamples_of(SERIES[0], 200)
    resamples_of(SERIES[1], 3)
    up = resamples > 0
    if (up == up[0]).all():
        raise Mistake("All your resamples are the same. Toss new coins for each.")
    changed = up != up[0]
    if (changed == changed[:, :1]).all():
        raise Mistake(
            "All the days of a resample turn over together. Toss a coin for each day."
        )
    # Independent signs have variances that add up, and no covariance between neighbours.
    covariance = np.cov(up.T)
    total, neighbours = covariance.sum(), abs(covariance.diagonal(1)).sum()
    if not 0.5 < total / covariance.trace() < 2 or neighbours > 0.2 * covariance.trace():
        raise Mistake("Your signs are not independent. Toss a new coin for each day.")
    if abs(up.mean(axis=0) - 0.5).mean() > 0.04:  # a fair coin is off by 0.028 on average
        raise Mistake("The coin is not fair: each day should go up as often as down.")
    return "This scheme keeps the clusters, and forgets only the directions."


multiple_choice(
    "04.4",
    right="D",
    A=(
        "That is right, since no day helps to predict any other.",
        "The analyst looked only at the returns. A big move can still foretell another big "
        "move.",
    ),
    B=(
        "That is right, but shuffles would be safer than iid resamples.",
        "A shuffle destroys the order just as an iid resample does, so it misses the same "
        "storms.",
    ),
    C=(
        "It takes far more than 1,000 resamples to see a wild quarter.",
        "More resamples only draw the same pile more exactly. The fault is in the scheme.",
    ),
    D=(
        "The sizes may still be correlated, and those make a quarter wild.",
        "Uncorrelated is not independent. Look at the autocorrelation of the sizes first.",
    ),
)
