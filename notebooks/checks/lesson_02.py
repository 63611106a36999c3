"""Checks for lesson 02."""

from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from helpers import (
    Mistake,
    as_numbers,
    bootstrap,
    call,
    compare,
    exercise,
    load_weights,
    mismatch,
    multiple_choice,
)

WEIGHTS = load_weights().to_numpy()


def every_resample(values: np.ndarray) -> np.ndarray:
    """All n ** n resamples, one in each row."""
    return np.array(list(product(values, repeat=len(values))))


@exercise("02.1")
def interval_of_80(answer: Any, sample: Any = WEIGHTS[:20]) -> str:
    low, high = as_numbers(answer, (2,))
    if low > high:
        raise Mistake("Give the lower end first.")
    replicates = bootstrap(sample, np.std, B=20_000, seed=0).replicates
    below, above = np.mean(replicates < low), np.mean(replicates > high)
    # The learner's 1,000 replicates place each end to about 1 point, and the level to 1.3.
    if max(abs(below - 0.1), abs(above - 0.1)) < 0.04 and abs(below + above - 0.2) < 0.05:
        return "A lower level gives a shorter interval, which misses more often."
    if below == 1:
        raise Mistake(
            "Both ends are above every replicate of the standard deviation. "
            "Take the percentiles of `replicates`, as step 4 made them."
        )
    if above > 0.97:
        raise Mistake(
            "Both ends are below nearly all the replicates. "
            "If you asked for 0.1 and 0.9: `np.percentile` counts from 0 to 100."
        )
    raise Mistake(
        f"On my own run, {below:.0%} of the replicates lie below your interval and {above:.0%} "
        "above it. Cut the same share off each end of `replicates`, so that 80% are left."
    )


@exercise("02.2")
def exact_se_of_median(answer: Any, weights: Any = WEIGHTS) -> str:
    four = np.asarray(weights)[:4]
    resamples = every_resample(four)
    unordered = np.array(list(combinations_with_replacement(four, 4)))
    medians = np.median(resamples, axis=1)
    mistakes = {
        "That is for the mean. Take the median of each resample.": resamples.mean(axis=1).std(),
        "A spread of 0 means that all your medians are the same, as they are for mere "
        "reorderings. List all 256 resamples, with their repeats.": 0,
        "Order counts: there are 256 equally likely resamples, not 35.": np.median(
            unordered, axis=1
        ).std(),
        "That is the variance. The standard error is its square root.": medians.var(),
    }
    otherwise = (
        "List all 256 resamples of the first four sweets, and take `np.std` of their medians."
    )
    right = medians.std()
    if not np.isclose(as_numbers(answer, ()), [medians.std(ddof=1), round(right, 2)]).any():
        compare(answer, right, mistakes, within=0.0005, otherwise=otherwise)
    return "No random numbers were needed, so everyone gets this very answer."


@exercise("02.3")
def bias(answer: Any) -> str:
    samples = np.array([10.0, 15.0, 16.0, 18.0, 20.0]), np.array([700.0, 300.0, 1400.0])
    # One is biased down and one up, so that no spread can pass for a bias or its opposite.
    statistics: list[Any] = [np.ptp, np.min]
    cases = list(product(samples, statistics))
    answers = np.array([as_numbers(call(answer, *case), ()) for case in cases])
    estimates = np.array([statistic(values) for values, statistic in cases])
    piles = [statistic(every_resample(values), axis=1) for values, statistic in cases]
    centres = np.array([pile.mean() for pile in piles])
    within = np.array([5 * pile.std() / 1000**0.5 for pile in piles])  # five times the noise
    right = centres - estimates
    mistakes = {
        "The sign is wrong: take the estimate away from the mean of the replicates.": -right,
        "That is the size of the bias. Keep its sign too.": abs(right),
        "That is the mean of the replicates. Now take the estimate away.": centres,
        "You gave about 0 for two statistics that do have a bias. Check that you draw with "
        "replacement, use `statistic`, and take away its value for `values`.": 0,
    }
    off = abs(answers - right) > within
    if off.any():
        for message, wrong in mistakes.items():
            if np.all(abs(answers - wrong) <= within):
                raise Mistake(message)
        at = int(off.argmax())
        advice = "The bias is the mean of the replicates minus `statistic(values)`."
        raise mismatch(cases[at], answers[at], right[at], advice)
    return "Try it on `sample` with `np.mean`, which has no bias, and with `np.max`, which has."


multiple_choice(
    "02.4",
    right="A",
    A=(
        "It has the width for a sample of 200, and you weighed only 20.",
        "A resample must imitate the sample that you really took, so it holds n = 20. The "
        "narrow interval claims the knowledge of 200 sweets, and will miss far too often.",
    ),
    B=(
        "It is sound, provided that the 200 were drawn with replacement.",
        "They must have been, to get 200 out of 20. But repeats of the same 20 sweets add no "
        "information, so the narrower interval has not been earned.",
    ),
    C=(
        "It will be sound once B is also made ten times as large.",
        "A larger B would only steady the ends of an interval that is too narrow.",
    ),
    D=(
        "It has the right width, but the bias must be taken off both ends.",
        "The width is what is wrong. Shifting an interval cannot repair that.",
    ),
)
