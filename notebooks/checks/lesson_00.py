"""Checks for lesson 00."""

from typing import Any

import numpy as np

from helpers import compare, compare_on, exercise, load_weights, multiple_choice, se_of_mean

WEIGHTS = load_weights().to_numpy()


@exercise("00.1")
def median_weight(answer: Any, weights: Any = WEIGHTS) -> str:
    mistakes = {"That matches the mean, not the median.": np.mean(weights)}
    compare(
        answer, np.median(weights), mistakes, within=0.004, otherwise="Use all of `weights`."
    )
    return "Half of the sweets weigh less than that."


@exercise("00.2")
def movement_of_the_mean(answer: Any, weights: Any = WEIGHTS) -> str:
    se = se_of_mean(weights)
    mistakes = {
        "That is the spread of single sweets. You want the spread of the means.": np.std(
            weights
        ),
        "That is the variance. The standard deviation is its square root.": se**2,
    }
    compare(
        answer, se, mistakes, within=0.13 * se, otherwise="Apply np.std to the 1,000 means."
    )
    return "This number is the standard error, and lesson 01 is about it."


@exercise("00.3")
def spread(answer: Any) -> str:
    cases = [
        (np.array([4.0, 9.0, 2.0, 5.0]),),
        (np.array([30.5, -12.0, 80.0, 41.0, 7.0, 64.0]),),
    ]
    mistakes = {
        "That is the smallest minus the largest: swap them.": lambda v: -np.ptp(v),
        "That is the last minus the first, and the values are not in order.": lambda v: (
            v[-1] - v[0]
        ),
    }
    otherwise = "It should be the largest of `values` minus the smallest."
    compare_on(cases, answer, np.ptp, mistakes, within=1e-9, otherwise=otherwise)
    return "The means are about ten times closer together than the sweets."


multiple_choice(
    "00.4",
    right="B",
    A=(
        "That is right, since the pile holds 1,000 values.",
        "Those 1,000 values are means, each of 150 sweets. Look at the upper picture for the "
        "sweets.",
    ),
    B=(
        "The pile shows how the mean moves. Single sweets vary far more.",
        "The sweets run from 16 g to 27 g. It is only their mean that is known so closely.",
    ),
    C=(
        "That is right for these 150 sweets, but not for the whole shop.",
        "It is not right even for these 150: the upper picture shows sweets of 16 g and of 27 "
        "g.",
    ),
    D=(
        "It would take more resamples to be sure.",
        "More resamples make the pile taller, and no wider. It would still be a pile of means.",
    ),
)
