"""Checks for lesson 08."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import (
    Mistake,
    as_numbers,
    compare_errors,
    exercise,
    load_prices,
    log_returns,
    multiple_choice,
    recipes,
    resample,
    same_interval,
    se_of_mean,
)


def returns_of(name: str) -> Any:
    return log_returns(load_prices(name).loc["2016-06-01":"2017-05-31"])


DAYS = np.column_stack([returns_of("sp500"), returns_of("apple")])


def intervals_of(days: Any) -> tuple[np.ndarray, np.ndarray]:
    """The 95% percentile intervals of the correlation and of the slope."""
    x, y = np.transpose(resample(days, B=10_000, seed=0))
    covariance = np.mean(x * y, axis=0) - x.mean(axis=0) * y.mean(axis=0)
    correlations = covariance / (x.std(axis=0) * y.std(axis=0))
    slopes = covariance / x.var(axis=0)
    return np.quantile(correlations, [0.025, 0.975]), np.quantile(slopes, [0.025, 0.975])


def is_the_recipes(ends: np.ndarray, days: Any) -> bool:
    """Whether both ends lie among those that the recipe gives, which move with its seed."""
    table = pd.DataFrame(days, columns=["index", "apple"])
    answers = [recipes.correlation(table, "index", "apple", seed=seed) for seed in range(50)]
    found = np.array([(answer.low, answer.high) for answer in answers])
    return bool(np.all((found.min(axis=0) - 0.01 < ends) & (ends < found.max(axis=0) + 0.01)))


@exercise("08.1")
def correlation_interval(answer: Any, days: Any = DAYS) -> str:
    ends = np.sort(as_numbers(answer, (2,)))
    right, slope = intervals_of(days)
    if same_interval(ends, right) or is_the_recipes(ends, days):
        return "This link is why pairing mattered for Apple's lead."
    if same_interval(ends, slope):
        raise Mistake("That matches the interval of the slope. Use `correlation`.")
    if ends[0] < 0 < ends[1]:
        raise Mistake(
            "That interval holds 0, though Apple plainly moves with the index. "
            "Bootstrap `correlation` on whole rows of `days`."
        )
    # Another level and another scheme can give the same width, so neither is named.
    raise Mistake(
        f"You gave {ends[0]:z.2f} to {ends[1]:z.2f}, and I expected about {right[0]:z.2f} to "
        f"{right[1]:z.2f}. That is the 95% percentile interval of `correlation`, "
        "from 1,000 or more resamples of whole rows of `days`."
    )


def sizes_for_medians(first: np.ndarray, second: np.ndarray) -> dict[str, float]:
    a, b = resample(first, B=20_000, seed=0), resample(second, B=20_000, seed=1)
    of_a, of_b = np.median(a, axis=1).std(), np.median(b, axis=1).std()
    rng = np.random.default_rng(0)
    as_mice = rng.choice(first, (5000, 7)), rng.choice(second, (5000, 9))
    return {
        "right": np.hypot(of_a, of_b),
        "That matches resamples of 7 and 9, the mice's sizes. Use each group's own size.": (
            np.hypot(*[np.median(each, axis=1).std() for each in as_mice])
        ),
        "That is for the means. Use `np.median`.": np.std(
            np.mean(a, axis=1) - np.mean(b, axis=1)
        ),
        "That leaves out the uncertainty of the second median.": of_a,
        "That leaves out the uncertainty of the first median.": of_b,
        "That is the difference itself. You want its standard error, `.se`.": abs(
            np.median(first) - np.median(second)
        ),
    }


@exercise("08.2")
def difference_of_medians(answer: Any) -> str:
    # Two clumps make a median much less steady than a mean.
    few, many = np.r_[0:5, 40:44] + 90.0, np.r_[0:13, 50:62] + 20.0
    # But it then hardly depends on the size of a resample, as it does for evenly spread values.
    wide, narrow = np.linspace(0, 30, 81), np.linspace(4, 5, 21)
    trials = [(few, many), (5 * many, few), (wide, narrow), (narrow / 20, wide[::2] / 4)]
    advice = "Resample `first` and `second`, each at its own size, and subtract the medians."
    compare_errors(trials, answer, sizes_for_medians, otherwise=advice)
    return "With so few mice, the medians are even less steady than the means."


def sizes_for_changes(before: np.ndarray, after: np.ndarray) -> dict[str, float]:
    change, apart = after - before, np.hypot(se_of_mean(before), se_of_mean(after))
    return {
        "right": se_of_mean(change),
        "That is the answer for separate groups. Each patient is a pair.": apart,
        "That is the spread of single changes. You want that of their mean.": change.std(),
        "That is the mean change itself. You want its standard error.": abs(change.mean()),
    }


@exercise("08.3")
def paired_change(answer: Any) -> str:
    rng = np.random.default_rng(0)
    trials = []
    # In the last clinic the diet helps every other patient more, which unsettles a median.
    for patients, spread, extra in (40, 4, 0), (20, 9, 0), (120, 2, 16):
        before = rng.normal(140, 15, patients)
        fall = rng.normal(15, spread, patients) + extra * (np.arange(patients) % 2)
        trials.append((before, before - fall))
    advice = "Bootstrap the mean of `after - before`, and return `.se`."
    compare_errors(trials, answer, sizes_for_changes, otherwise=advice)
    return "Pairing takes out the differences between patients, and leaves their changes."


multiple_choice(
    "08.4",
    right="A",
    A=(
        "Resample each group by itself, since the rows are not real pairs.",
        "Sorting invented a link between strangers. It cancels luck that they never shared, "
        "so the interval is far too narrow.",
    ),
    B=(
        "Keep the result, since groups of one size can be resampled as rows.",
        "Equal sizes do not make pairs. These rows come from sorting, which puts big spenders "
        "together and hides most of the luck.",
    ),
    C=(
        "Shuffle the labels, and report the middle 95% of the shuffled gaps.",
        "Shuffling would give a fair test. But the shuffled gaps are centred on 0 whatever "
        "the page does, so they are no interval for its effect.",
    ),
    D=(
        "Run it again with more resamples, since the interval looks too narrow.",
        "It is too narrow, but more resamples of the same sorted rows would give the same "
        "width.",
    ),
)
