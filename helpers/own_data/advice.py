"""Say in plain words when a learner's data is of a kind that the bootstrap handles badly.

Each check yields a warning, or nothing. The thresholds are strict, because a warning that clean
data often sets off is soon ignored.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import scipy

from ..datasets import log_returns
from ..stats.validation import numbers

FEW = 30
CHANCE_Z = 3.3  # standard errors: chance goes further about once in 1,000 samples
SPACINGS = {(5, 9): "weekly", (26, 35): "monthly", (85, 95): "quarterly", (360, 370): "yearly"}


def sample_advice(sample: Any, quantile: float | None = None) -> list[str]:
    """Warnings about measurements in file order. If the statistic is a `quantile`, say which."""
    values = numbers(sample, "sample").astype(float)
    if np.ptp(values) == 0:
        return [
            "Every value is the same, so every resample is too. An interval of no width does "
            "not mean certainty: the measurements may be too coarse to show the variation."
        ]
    found = [*few(values), *ties(values, quantile)]
    for at, share in dominant(values):
        found.append(
            f"One value dominates: {values[at]:.10g} makes {share:.0%} of the variance. Check "
            "it for a slip. If it is real, distrust the intervals for the mean and the standard "
            "deviation (lesson 09). The median barely feels it."
        )
    return found + list(neighbours(values, "row"))


def price_advice(prices: pd.Series) -> list[str]:
    """Warnings about prices by date, oldest first."""
    returns = log_returns(prices)
    values = returns.to_numpy()
    found = [*spacing(prices.index), *few(values, "return")]
    if (still := np.sum(values == 0)) >= max(4, len(values) / 5):
        found.append(
            f"Heavy ties: {still / len(values):.0%} of the returns are exactly zero. Weekends may "
            "have been filled in, or the price is rounded or seldom traded. GARCH describes that badly."
        )
    found += list(split(returns)) or [
        f"One return dominates: {np.expm1(values[at]):+.0%} on {returns.index[at]:%Y-%m-%d} "
        f"makes {share:.0%} of the variance. Check that price. If it is real, distrust any "
        "interval that includes it (lesson 09)."
        for at, share in dominant(values)
    ]
    found += neighbours(values, "return")
    if rank_correlation(abs(values), reach=10) > 0:
        found.append(
            "Large moves come in clusters, as in most markets. That matters little for the "
            "return, but an interval for the volatility needs blocks (lesson 09) or GARCH, and so "
            "does a limit on tomorrow's loss (lesson 12)."
        )
    return found


def few(values: Any, noun: str = "value") -> Iterator[str]:
    """Too small a sample to stand in for its population."""
    if len(values) < FEW:
        yield (
            f"Few {noun}s: only {len(values)}. With fewer than about {FEW}, bootstrap intervals "
            "tend to be too narrow (lessons 07 and 09)."
        )


def rare(outcomes: np.ndarray) -> Iterator[str]:
    """Too few noughts, or too few ones."""
    if (count := min(outcomes.sum(), (1 - outcomes).sum())) < FEW:
        yield f"Only {count:.0f} have the rarer outcome, so distrust the interval (lesson 11)."


def ties(values: np.ndarray, quantile: float | None) -> Iterator[str]:
    """One value that fills a fifth of the sample, or enough of it to pin the quantile down."""
    (distinct, counts), n = np.unique(values, return_counts=True), len(values)
    tied, enough = distinct[counts.argmax()], n / 5
    if quantile is not None and counts.max() < enough:
        tied, enough = np.quantile(values, quantile, method="nearest"), np.sqrt(n)
    if (count := np.sum(values == tied)) >= max(enough, 4):
        yield (
            f"Heavy ties: {count:,} of the {n:,} values are {tied:.10g}. A median or a percentile "
            "can then land on only a few values, so distrust its interval (lesson 09). A mean "
            "copes, unless nearly all the values are the same."
        )


def dominant(values: np.ndarray) -> Iterator[tuple[int, float]]:
    """The place and share of a value that makes most of the variance, beyond what chance does."""
    n, squares = len(values), (values - values.mean()) ** 2
    # For normal data, one value's share times n / (n - 1) follows this beta distribution.
    by_chance = scipy.special.betainccinv(0.5, (n - 2) / 2, 0.001 / n) * (n - 1) / n
    if n >= 4 and squares.max() > max(0.5, by_chance) * squares.sum():
        yield squares.argmax(), squares.max() / squares.sum()


def rank_correlation(values: np.ndarray, reach: int = 1) -> float:
    """The summed correlations with the next `reach` values, or 0 if small or maybe chance."""
    centred = pd.Series(values).rank().to_numpy() - (len(values) + 1) / 2
    products = centred[1:] * np.convolve(centred, np.ones(reach))[: len(values) - 1]
    enough = max(CHANCE_Z * np.sqrt(products @ products), 0.1 * (centred @ centred))
    return products.sum() / (centred @ centred) if abs(products.sum()) > enough else 0.0


def neighbours(values: np.ndarray, noun: str) -> Iterator[str]:
    """Rows that resemble the row before, which independent rows do not."""
    correlation, steps = rank_correlation(values), np.diff(values)
    if correlation and noun == "row" and (steps.min() >= 0 or steps.max() <= 0):
        yield (
            "The values are in order of size. If the file was sorted, that does no harm. If "
            "they were recorded in this order, they are a trend or a row count, not a sample."
        )
    elif correlation:
        remedy = (
            "Resample blocks (lesson 09)."
            if noun == "return"
            else (
                "If the rows are in time order, resample blocks (lesson 09). If they come in groups, "
                "such as pupils in schools, resample whole clusters: scheme=clusters(column) (lesson 11)."
            )
        )
        yield (
            f"Neighbours are related: the rank correlation of each {noun} with the next is "
            f"{correlation:.2f}. The intervals assume independent {noun}s, and are probably too "
            f"{'narrow' if correlation > 0 else 'wide'}. {remedy}"
        )


def spacing(dates: pd.Index) -> Iterator[str]:
    """Prices that are not daily, or daily prices with a hole in them."""
    gaps = np.diff(dates.to_numpy()) / np.timedelta64(1, "D")
    usual, at = np.median(gaps), gaps.argmax()
    if usual < 0.9 or (usual > 1.5 and gaps.min() > 1) or usual > 4:
        names = (name for (low, high), name in SPACINGS.items() if low <= usual <= high)
        name = next(names, "several a day" if usual < 0.9 else f"about {usual:.0f} days apart")
        yield (
            f"These prices are not daily: they are {name}. Where the course says a day, read "
            "one row. Volatility and bandwidths are then per row too."
        )
    elif gaps[at] > 14:
        yield (
            f"There is a hole of {gaps[at]:.0f} days after {dates[at]:%Y-%m-%d}. The whole "
            "change across it counts as one day's return."
        )


def split(returns: pd.Series) -> Iterator[str]:
    """A jump far beyond the usual moves, by a ratio such as 2 for 1 or 3 for 2."""
    sizes = np.abs(returns.to_numpy())
    ratios = np.where(np.exp(sizes) < 1.75, 1.5, np.exp(sizes).round())
    likely = (abs(np.exp(sizes) / ratios - 1) < 0.06) & (sizes > 9 * np.median(sizes))
    if likely.any():
        at = np.where(likely, sizes, 0).argmax()
        others = f" There are {likely.sum()} such jumps in all." if likely.sum() > 1 else ""
        yield (
            f"A jump looks like a stock split: on {returns.index[at]:%Y-%m-%d} the price is "
            f"{'divided' if returns.iloc[at] < 0 else 'multiplied'} by about {ratios[at]:g}."
            f"{others} A split changes nobody's wealth, so use the adjusted close. It could also "
            "be a slip or a real event: look up that date."
        )
