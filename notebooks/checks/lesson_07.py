"""Checks for lesson 07."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from helpers import (
    Mistake,
    as_numbers,
    bootstrap,
    compare,
    compare_on,
    coverage_study,
    exercise,
    multiple_choice,
)

HOURS = [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]


@exercise("07.1")
def eighty_percent(answer: Any, hours: Any = HOURS) -> str:
    result = bootstrap(hours, np.mean, B=50_000, seed=0)
    given, right = as_numbers(answer, (2,)), result.interval(0.8, "basic")
    ask = 'Ask `result` for the level 0.8 and the method "basic".'

    def near(ends: tuple[float, float]) -> bool:
        return bool(np.all(abs(given - ends) < 0.21 * result.se))

    if given[0] > given[1]:
        raise Mistake("Give the lower end first.")
    if near(result.interval(0.95, "basic")):
        raise Mistake(f"That matches the basic interval at 95%. {ask}")
    if near(result.interval(0.95)):
        raise Mistake(f"That matches the percentile interval at 95%. {ask}")
    # At 80% three methods have nearly the same ends, and differ in which way they lean.
    lean = (given.mean() - result.estimate) / result.se
    right_lean = (np.mean(right) - result.estimate) / result.se
    # With less skewed data they cannot be told apart, and far-off ends have some other cause.
    others = (result.ends(0.8, method) for method in ("percentile", "normal", "bca", "t"))
    if abs(right_lean) > 0.04 and any(map(near, others)):
        if abs(lean) <= 0.013:
            raise Mistake(
                f"That reaches equally far each way, as the normal interval does. {ask}"
            )
        if lean * right_lean < 0:
            raise Mistake(
                f"That leans towards the long tail, and the basic one leans away. {ask}"
            )
    compare(given, right, {}, within=0.106 * result.se, otherwise=ask)
    return "It leans a little away from the long tail, and allows four times as many misses."


@cache
def coverage_of_std() -> float:
    """The long-run answer to 07.2, from enough samples to be steadier than the learner's."""
    return coverage_study(
        lambda rng, n: rng.exponential(2, n), np.std, truth=2, n=20, repeats=2000, seed=0
    ).coverage()


@exercise("07.2")
def coverage_of_a_spread(answer: Any) -> str:
    if as_numbers(answer, ()) > 1:
        raise Mistake("Give a share between 0 and 1, as `.coverage()` does.")
    right = coverage_of_std()
    none = "Hardly any interval holds your truth. It should be that of `np.std`, which is 2."
    side = "high" if as_numbers(answer) > right else "low"
    otherwise = (
        f"That is too {side}. Use `skewed`, `np.std`, `truth=2`, `n=20` and 500 repeats."
    )
    compare(answer, right, {none: 0}, within=0.075, otherwise=otherwise)
    return "That is far from 95%. A spread depends on rare large values, which 20 often lack."


@exercise("07.3")
def misses_on_each_side(answer: Any) -> str:
    intervals = np.array([[1.0, 3], [2, 4], [3, 4.5], [4, 6], [3, 8], [4, 7], [2, 9], [6, 8]])
    trials = [(intervals, 5.0), (intervals[:7], 3.5), (intervals[1:] + 10, 16.5)]

    def shares(rows: np.ndarray, truth: float) -> np.ndarray:
        return np.array([np.mean(rows[:, 1] < truth), np.mean(rows[:, 0] > truth)])

    mistakes: dict[str, Callable[[np.ndarray, float], Any]] = {
        "Those are counts. Divide by the number of intervals.": (
            lambda rows, truth: shares(rows, truth) * len(rows)
        ),
        "You divided by 100, and there are not always 100 intervals.": (
            lambda rows, truth: shares(rows, truth) * len(rows) / 100
        ),
        "Those are percentages. Give shares between 0 and 1.": (
            lambda rows, truth: shares(rows, truth) * 100
        ),
        "Swap them: first the share that is too low.": (
            lambda rows, truth: shares(rows, truth)[::-1]
        ),
        "That is all the misses together. Give one share for each side.": (
            lambda rows, truth: shares(rows, truth).sum()
        ),
        "Wrong ends: an interval is too low when its upper end is below the truth.": (
            lambda rows, truth: shares(rows[:, ::-1], truth)
        ),
    }
    otherwise = "Compare each end with the argument `truth`, and count among all the intervals."
    # Shares that are rounded to two decimals are right too.
    compare_on(trials, answer, shares, mistakes, within=0, rounding=0.006, otherwise=otherwise)
    return "In the skewed shop, most misses are too low."


multiple_choice(
    "07.4",
    right="B",
    A=(
        "That is sound, since all five methods make the same promise.",
        "They promise the same, and deliver different coverages. On ten skewed values, the "
        "short ones miss far more often than 5 times in 100.",
    ),
    B=(
        "Short ones miss more often here. Settle on bootstrap-t beforehand.",
        "In the skewed shop at n = 10, the shortest of the five catches about 85 in 100, and "
        "bootstrap-t about 94. Its length is the price of keeping the promise.",
    ),
    C=(
        "That is sound, once she uses enough resamples to steady the ends.",
        "More resamples steady the ends, and do not widen them. The shortfall comes from "
        "having only ten values.",
    ),
    D=(
        "None of the five will do, as none holds 95% of the repair times.",
        "An interval for the mean need not hold single repair times. It should hold the true "
        "mean.",
    ),
)
