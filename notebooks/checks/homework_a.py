"""Homework A: each student's simulated data, and the key to each question."""

from typing import Any

import numpy as np

from helpers import any_size, bootstrap, question, resample, se_of_mean

NOISE = 0.11  # five times the 2.2% by which a standard error from 1,000 resamples is off


def make_data(rng: np.random.Generator) -> dict[str, Any]:
    weights = any_size(rng, 60, 6000) * rng.uniform(0.8, 1.2, rng.integers(80, 200))
    days = rng.normal(0, any_size(rng, 0.001, 0.025), 251)
    days += rng.uniform(0.35, 0.9) / 251 - days.mean()
    return dict(
        weights=weights.round(1),
        prices=any_size(rng, 40, 900) * np.exp(np.r_[0, days.cumsum()]),
    )


@question("The standard error of a mean (lesson 01)")
def error_of_a_mean(data: Any) -> tuple:
    se = se_of_mean(data.weights)
    spread = "That is the spread of single parcels, not of their mean."
    return se, NOISE * se, {spread: data.weights.std(), "That is the margin of error.": 2 * se}


@question("The size of sample that a margin needs (lesson 01)")
def size_for_a_margin(data: Any) -> tuple:
    n = len(data.weights)
    return (
        9 * n,
        0.5,
        {
            "The error shrinks with the square root of n.": 3 * n,
            "That is how many more.": 8 * n,
        },
    )


@question("An interval at another level (lesson 02)", numbers=2)
def interval_of_80(data: Any) -> tuple:
    result = bootstrap(data.weights, np.mean, B=20_000, seed=0)
    mistakes = {
        "That is the 95% interval.": result.interval(0.95),
        "That cuts 20% off each end, which leaves 60%.": result.interval(0.6),
        "Those are weights of single parcels.": np.percentile(data.weights, [10, 90]),
    }
    return result.interval(0.8), 0.25 * result.se, mistakes


@question("The standard error of another statistic (lesson 02)")
def error_of_a_spread(data: Any) -> tuple:
    result = bootstrap(data.weights, np.std, B=10_000, seed=0)
    mistakes = {"That is the standard error of the mean.": se_of_mean(data.weights)}
    return (
        result.se,
        NOISE * result.se,
        mistakes | {"That is the estimate itself.": result.estimate},
    )


@question("What to resample for a year's return (lesson 03)")
def error_of_a_year(data: Any) -> tuple:
    se = 251 * se_of_mean(np.diff(np.log(data.prices)))
    mistakes = {
        "You resampled the prices. Resample the log returns.": 252 * se_of_mean(data.prices),
        "That is for the mean day. A year's log return is the sum.": se / 251,
    }
    return se, NOISE * se, mistakes


@question("From log returns to percentages (lesson 03)", numbers=2)
def year_in_percent(data: Any) -> tuple:
    result = bootstrap(np.diff(np.log(data.prices)), np.sum, B=10_000, seed=0)
    ends = np.array(result.interval(0.8))
    mistakes = {
        "100 times a log return is not a percentage. Use `np.exp` first.": 100 * ends,
        "That includes the money that you began with.": 100 * np.exp(ends),
        "That is the 95% interval.": 100 * np.expm1(result.interval()),
    }
    return 100 * np.expm1(ends), 100 * np.exp(ends) * 0.27 * result.se, mistakes
