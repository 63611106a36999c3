"""Say in plain words when a sample or a series of prices is of a kind to distrust."""

from typing import Any

import numpy as np
import pandas as pd
import scipy

from .datasets import log_returns
from .recipes.order import centred_ranks
from .recipes.questions import measurement
from .stats.validation import numbers

FEW = 30
CHANCE_Z = 3.3  # standard errors: chance goes further about once in 1,000 samples
SPACINGS = {(5, 9): "weekly", (26, 35): "monthly", (85, 95): "quarterly", (360, 370): "yearly"}


def sample_advice(sample: Any, quantile: float | None = None) -> list[str]:
    """The doubts that `recipes.measurement` has about a sample.

    Args:
        sample: Numbers, in the order in which they were recorded.
        quantile: None for the doubts about a mean. Or else a share: near 0.5 for those about
            a median, and further out for those about a 90th percentile.

    >>> sample_advice(load_weights())
    []
    """
    statistic = "mean"
    if quantile is not None:
        statistic = "median" if abs(quantile - 0.5) < 0.2 else "90th percentile"
    table = pd.DataFrame({"the sample": numbers(sample, "sample")})
    doubts = measurement(table, "the sample", statistic).doubts
    doubts = [doubt.replace('"the sample"', "the sample") for doubt in doubts]
    return [doubt[0].upper() + doubt[1:] for doubt in doubts]


def price_advice(prices: pd.Series) -> list[str]:
    """Reasons to distrust a bootstrap of these prices' returns.

    Args:
        prices: A Series by date, oldest first.

    >>> price_advice(load_prices("dax"))[0][:29]
    'Large moves come in clusters,'
    """
    returns = log_returns(prices)
    values = returns.to_numpy()
    advice = spacing(prices.index) + few_returns(len(values))
    still = np.sum(values == 0)
    if still >= max(4, len(values) / 5):
        advice.append(
            f"Heavy ties: {still / len(values):.0%} of the returns are exactly zero. Weekends may "
            "have been filled in, or the price is rounded or seldom traded. GARCH describes that badly."
        )
    advice += split(returns) or dominant(returns)
    if correlation := rank_correlation(values, reach=1):
        advice.append(
            "Neighbours are related: the rank correlation of each return with the next is "
            f"{correlation:.2f}. The intervals assume independent returns, and are probably too "
            f"{'narrow' if correlation > 0 else 'wide'}. Resample blocks (lesson 09)."
        )
    if rank_correlation(abs(values), reach=10) > 0:
        advice.append(
            "Large moves come in clusters, as in most markets. That matters little for the "
            "return, but an interval for the volatility needs blocks (lesson 09) or GARCH, and so "
            "does a limit on tomorrow's loss (lesson 12)."
        )
    return advice


def few_returns(count: int) -> list[str]:
    if count >= FEW:
        return []
    return [
        f"Few returns: only {count}. With fewer than about {FEW}, bootstrap intervals "
        "tend to be too narrow (lessons 07 and 09)."
    ]


def dominant(returns: pd.Series) -> list[str]:
    """A return that makes most of the variance, beyond what chance does."""
    n = len(returns)
    squares = (returns - returns.mean()).to_numpy() ** 2
    # For normal data, one value's share times n / (n - 1) follows this beta distribution.
    by_chance = scipy.special.betainccinv(0.5, (n - 2) / 2, 0.001 / n) * (n - 1) / n
    if n < 4 or squares.max() <= max(0.5, by_chance) * squares.sum():
        return []
    at = squares.argmax()
    return [
        f"One return dominates: {np.expm1(returns.iloc[at]):+.0%} on {returns.index[at]:%Y-%m-%d} "
        f"makes {squares[at] / squares.sum():.0%} of the variance. Check that price. If it is "
        "real, distrust any interval that includes it (lesson 09)."
    ]


def rank_correlation(values: np.ndarray, reach: int) -> float:
    """The summed correlations with the next `reach` values, or 0 if small or maybe chance."""
    ranks = centred_ranks(values)
    earlier = np.convolve(ranks, np.ones(reach))[: len(values) - 1]
    products = ranks[1:] * earlier
    enough = max(CHANCE_Z * np.sqrt(products @ products), 0.1 * (ranks @ ranks))
    return products.sum() / (ranks @ ranks) if abs(products.sum()) > enough else 0.0


def spacing(dates: pd.Index) -> list[str]:
    """Prices that are not daily, or daily prices with a hole in them."""
    gaps = np.diff(dates.to_numpy()) / np.timedelta64(1, "D")
    usual = np.median(gaps)
    if usual < 0.9 or (usual > 1.5 and gaps.min() > 1) or usual > 4:
        names = [name for (low, high), name in SPACINGS.items() if low <= usual <= high]
        other = "several a day" if usual < 0.9 else f"about {usual:.0f} days apart"
        return [
            f"These prices are not daily: they are {names[0] if names else other}. Where the "
            "course says a day, read one row. Volatility and bandwidths are then per row too."
        ]
    if gaps.max() > 14:
        return [
            f"There is a hole of {gaps.max():.0f} days after {dates[gaps.argmax()]:%Y-%m-%d}. "
            "The whole change across it counts as one day's return."
        ]
    return []


def split(returns: pd.Series) -> list[str]:
    """A jump far beyond the usual moves, by a ratio such as 2 for 1 or 3 for 2."""
    sizes = np.abs(returns.to_numpy())
    factors = np.exp(sizes)
    ratios = np.where(factors < 1.75, 1.5, factors.round())
    likely = (abs(factors / ratios - 1) < 0.06) & (sizes > 9 * np.median(sizes))
    if not likely.any():
        return []
    at = np.where(likely, sizes, 0).argmax()
    others = f" There are {likely.sum()} such jumps in all." if likely.sum() > 1 else ""
    return [
        f"A jump looks like a stock split: on {returns.index[at]:%Y-%m-%d} the price is "
        f"{'divided' if returns.iloc[at] < 0 else 'multiplied'} by about {ratios[at]:g}."
        f"{others} A split changes nobody's wealth, so use the adjusted close. It could also "
        "be a slip or a real event: look up that date."
    ]
