"""Checks for lesson 07."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..stats.bootstrap import bootstrap
from ..stats.coverage import coverage_study
from .judging import Mistake, array, compare, compare_on, exercise, multiple_choice

HOURS = [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]


@exercise("07.1")
def eighty_percent(answer: Any) -> str:
    result = bootstrap(HOURS, np.mean, B=50_000, seed=0)
    given, right = array(answer, (2,)), result.interval(0.8, "basic")
    ask = 'Ask `result` for the level 0.8 and the method "basic".'

    def near(ends: tuple[float, float]) -> bool:
        return bool(np.all(abs(given - ends) < 8))

    if given[0] > given[1]:
        raise Mistake("Give the lower end first.")
    if near(result.interval(0.95, "basic")):
        raise Mistake(f"That matches the basic interval at 95%. {ask}")
    if near(result.interval(0.95)):
        raise Mistake(f"That matches the percentile interval at 95%. {ask}")
    # At 80% three methods have nearly the same ends, and differ in which way they lean.
    lean = given.mean() - result.estimate
    if abs(lean) <= 0.5:
        raise Mistake(f"That reaches equally far each way, as the normal interval does. {ask}")
    if lean > 0:
        raise Mistake(f"That leans towards the long gaps, and the basic one leans away. {ask}")
    compare(given, right, {}, within=4, otherwise=ask)
    return "It leans a little towards the short gaps, and allows four times as many misses."


@cache
def coverage_of_std() -> float:
    """The long-run answer to 07.2, from enough samples to be steadier than the learner's."""
    return coverage_study(
        lambda rng, n: rng.exponential(2, n), np.std, truth=2, n=20, repeats=2000, seed=0
    ).coverage()


@exercise("07.2")
def coverage_of_a_spread(answer: Any) -> str:
    if array(answer, ()) > 1:
        raise Mistake("Give a share between 0 and 1, as `.coverage()` does.")
    right = coverage_of_std()
    none = "Hardly any interval holds your truth. Use `np.std`, whose true value here is 2."
    side = "high" if array(answer) > right else "low"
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
    A="They promise the same, and deliver different coverages. On ten skewed values, the "
    "short ones miss far more often than 5 times in 100.",
    B="In the skewed shop at n = 10, the shortest of the five catches about 85 in 100, and "
    "bootstrap-t about 94. Its length is the price of keeping the promise.",
    C="More resamples steady the ends, and do not widen them. The shortfall comes from having "
    "only ten values.",
    D="An interval for the mean need not hold single repair times. It should hold the true mean.",
)
