"""Checks for lesson 03."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import (
    Mistake,
    as_numbers,
    bootstrap,
    call,
    exercise,
    load_prices,
    log_returns,
    multiple_choice,
    same_interval,
)


def closes(name: str) -> pd.Series:
    """The prices of the lesson's year."""
    return load_prices(name).loc["2016-06-01":"2017-05-31"]


INDEX = log_returns(closes("sp500"))
RETURNS = {"S&P 500": INDEX, "Apple": log_returns(closes("apple"))}


def interval_of(returns: Any) -> tuple[float, float]:
    return bootstrap(returns, np.sum, B=40_000, seed=0).interval()


@exercise("03.1")
def apple_in_percent(answer: Any, returns: Any = RETURNS) -> str:
    ends = np.sort(as_numbers(answer, (2,)))
    apple = interval_of(returns["Apple"])
    with np.errstate(all="ignore"):  # a wrong answer may have no logarithm
        logs = np.log1p(ends / 100)
        with_stake = np.log(ends / 100)
        undone = {
            "Those are still log returns. Convert them with `percent`.": ends,
            "Those are fractions. Multiply them by 100.": np.log1p(ends),
            "100 times a log return is not a percentage. Use `np.exp` first.": ends / 100,
            "That counts the money you began with. Take 1 away after `np.exp`.": with_stake,
        }
        if same_interval(logs, apple):
            return "Even its low end is a gain. But Apple was picked as a famous winner."
        for message, values in undone.items():
            if same_interval(values, apple):
                raise Mistake(message)
        for name in returns:
            if name != "Apple" and same_interval(logs, interval_of(returns[name])):
                raise Mistake(f'That matches `results["{name}"]`. Use Apple\'s result.')
    low, high = 100 * np.expm1(apple)
    raise Mistake(
        f"{ends[0]:z.3g}% to {ends[1]:z.3g}% is not Apple's 95% interval, which is about "
        f'{low:z.0f}% to {high:z.0f}%. Convert both ends of `results["Apple"].interval()`.'
    )


@exercise("03.2")
def quarter(answer: Any, returns: Any = INDEX) -> str:
    daily = np.std(returns)
    right, year = np.sqrt(63) * daily, np.sqrt(len(returns)) * daily
    given = as_numbers(answer, ())
    if np.isclose(given, right, rtol=0.1):
        return "A quarter of the time has half the uncertainty, not a quarter of it."
    sizes = {
        "the whole year's standard error. Use 63 of the days in `daily`.": year,
        "a quarter of the year's. The width grows with the square root of n.": year / 4,
        "the standard error of a mean of 63 days. You want their sum.": daily / np.sqrt(63),
        "63 times a day's standard deviation. You need the square root of 63.": 63 * daily,
        "100 times the answer. Leave it as a log return.": 100 * right,
    }
    for words, size in sizes.items():
        if np.isclose(given, size, rtol=0.07):
            raise Mistake(f"That is about {words}")
    raise Mistake(
        f"You gave {given:z.3g}, and I expected about {right:.3g}. "
        "It is the standard error of a sum of n = 63 days like those in `daily`."
    )


@exercise("03.3")
def sanity_check(answer: Any) -> str:
    index, apple = closes("sp500"), load_prices("apple")
    cases = [
        (index, False, "It lets the S&P 500's prices through, which are in the thousands."),
        (log_returns(index), True, "It refuses the S&P 500's real log returns."),
        (
            log_returns(apple).loc["2000"],
            True,
            "It refuses Apple's real log returns of 2000, whose worst day was -0.73.",
        ),
        (
            apple.loc["1990"],
            False,
            "It lets Apple's prices of 1990 through, which are all below 1. "
            "What do returns sometimes do that prices never do?",
        ),
        (index.diff().dropna(), False, "It lets changes in index points through, such as -76."),
        (
            100 * log_returns(index),
            False,
            "It lets returns in percent through, such as -3.7. "
            "As a log return, that would be a fall of over 97% in a day.",
        ),
    ]
    for values, right, message in cases:
        verdict = call(answer, values.to_numpy()[-251:])  # each as long as the lesson's year
        if not isinstance(verdict, (bool, np.bool_)):
            raise Mistake("Return one True or False. `np.all` and `np.any` turn many into one.")
        if verdict != right:
            raise Mistake(message)
    return "The bootstrap resamples whatever you give it. Only you can tell if it makes sense."


multiple_choice(
    "03.4",
    right="C",
    A=(
        "There is none, as long as the days are independent and the market does not change.",
        "The simulated market was just like that, and this year's pile was still no forecast "
        "of the next.",
    ),
    B=(
        "A share as small as 7% cannot be measured with only 1,000 resamples.",
        "1,000 resamples give that share to within about 2 points. More would leave it near "
        "7%.",
    ),
    C=(
        "It takes this year's gain for the underlying return, which may be far lower.",
        "Every resample is made of this good year's days. The interval for the underlying "
        "return includes 0, and there a fall is about as likely as a rise.",
    ),
    D=(
        "The losses were counted in log returns, and should be counted in percentages.",
        "A log return is negative just when the percentage is, so the count would be the same.",
    ),
)
