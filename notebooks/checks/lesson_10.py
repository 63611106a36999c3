"""Checks for lesson 10."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import (
    Mistake,
    as_numbers,
    bootstrap,
    compare,
    compare_on,
    exercise,
    load_weights,
    multiple_choice,
)

WEIGHTS = load_weights().to_numpy()


@exercise("10.1")
def monthly_prices(answer: Any) -> str:
    if not isinstance(answer, pd.Series) or not isinstance(answer.index, pd.DatetimeIndex):
        raise Mistake("I expected what `read_prices` returns: prices with their dates.")
    dates = list(answer.index.strftime("%Y-%m-%d"))
    if dates == ["2018-01-02", "2018-01-03", "2018-01-04"]:
        raise Mistake("That puts the month first, and gives three days in January.")
    if dates != ["2018-02-01", "2018-03-01", "2018-04-01"]:
        raise Mistake("Those are other dates. Read `two_ways`.")
    return "Both readings look fine, and only you can know which one is meant."


@exercise("10.2")
def share_too_light(answer: Any, weights: Any = WEIGHTS) -> str:
    light = bootstrap(weights < 18, np.mean, B=10_000, seed=0)
    right = np.array(light.interval())
    mistakes = {
        "That is the estimate. You want the interval around it.": light.estimate,
        "That is for the sweets that are heavy enough. Turn the sign round.": 1 - right[::-1],
    }
    if (as_numbers(answer) > 1).any():
        raise Mistake(
            "A share lies between 0 and 1. Is that a count, a percentage or a weight?"
        )
    otherwise = "Bootstrap the share of `weights` under 18, with a B of 1,000 or more."
    compare(answer, right, mistakes, within=0.021, otherwise=otherwise)
    return "Any function that turns a sample into one number can be bootstrapped like this."


@exercise("10.3")
def undo_split(answer: Any) -> str:
    short = pd.Series([90.0, 96.0, 31.0, 33.0, 32.0], pd.bdate_range("2020-03-02", periods=5))
    long = pd.Series(
        [8.0, 8.4, 8.2, 8.8, 2.1, 2.3, 2.2], pd.bdate_range("2009-06-01", periods=7)
    )
    cases = [(short, "2020-03-04", 3), (long, "2009-06-05", 4)]

    def right(prices: pd.Series, date: str, ratio: float) -> pd.Series:
        return prices.mask(prices.index < date, prices / ratio)

    mistakes = {
        "The prices came back unchanged. Return the repaired copy.": lambda p, d, r: p,
        "You multiplied the old prices. Divide them.": lambda p, d, r: right(p, d, 1 / r),
        "The price on `date` is already a new one: use <, not <=.": lambda p, d, r: p.mask(
            p.index <= d, p / r
        ),
        "You changed the prices after the split. Change those before it.": lambda p, d, r: (
            p.mask(p.index >= d, p / r)
        ),
        "That gives the right returns, but the latest prices are the real ones: divide the "
        "earlier ones.": lambda p, d, r: r * right(p, d, r),
        "You divided every price, so the jump is still there.": lambda p, d, r: p / r,
        "Not every split is two for one: use `ratio`.": lambda p, d, r: right(p, d, 2),
    }
    otherwise = "Return all the prices, with those before `date` divided by `ratio`."
    compare_on(cases, answer, right, mistakes, within=1e-9, otherwise=otherwise)
    given = short.copy()
    answer(given, *cases[0][1:])
    if not given.equals(short):
        raise Mistake("Your function also changes the prices that it is given. Work on a copy.")
    return "That is how an adjusted close deals with a split."


multiple_choice(
    "10.4",
    right="A",
    A=(
        'Ask for "Before and after", since each row is one patient.',
        "As groups, the differences between patients drown each patient's change. And an "
        "interval that holds 0 would still not show that the diet does nothing.",
    ),
    B=(
        "Nothing: the form gave no warning about the data.",
        "The data may be fine. The form cannot know that the two numbers in a row are one "
        "person's.",
    ),
    C=(
        "Use a larger B, so that the interval becomes narrower.",
        "A larger B steadies the ends of an interval, and does not bring them closer.",
    ),
    D=(
        "Drop the patients whose pressure rose, as outliers.",
        "Dropping the values that you dislike makes any diet work.",
    ),
)
