"""Checks for lesson 12."""

from typing import Any

import numpy as np
import scipy

from helpers import (
    Mistake,
    as_numbers,
    call,
    exercise,
    load_prices,
    log_returns,
    mismatch,
    multiple_choice,
)

WINDOW = 250
GAINS = "That is a limit on the gains. A loss is a return with a minus sign before it."
YEAR = 100 * log_returns(load_prices("sp500")).to_numpy()[-WINDOW:]


def is_quantile(value: float, losses: np.ndarray, level: float) -> bool:
    """True between the three neighbouring losses that the definitions of a quantile use."""
    below = int(level * (len(losses) - 1))
    low, high = np.sort(losses)[[below, below + 2]]
    return bool(low - 0.005 <= value <= high + 0.005)


@exercise("12.1")
def limit_at_95(answer: Any, year: Any = YEAR) -> str:
    losses = -np.asarray(year)
    value = float(as_numbers(answer, ()))
    if is_quantile(value, losses, 0.95):
        return "It is lower than the 99% limit, and rests on about a dozen days, not three."
    if is_quantile(-value, losses, 0.95):
        raise Mistake("That is below zero. A loss is a return with its sign turned round.")
    if np.isclose(value, np.quantile(-losses, 0.95)):
        raise Mistake(GAINS)
    raise Mistake(
        f"A limit of {value:.3g}% is passed by {np.sum(losses > value)} of the {len(losses)} losses "
        "in `year`. It should be 1 in 20."
    )


@exercise("12.2")
def false_alarm(answer: Any) -> str:
    value = float(as_numbers(answer, ()))
    chance = scipy.stats.binom.sf(4, WINDOW, 0.01)
    if abs(value - chance) <= 4 * np.sqrt(chance * (1 - chance) / 10_000):
        return "About one year in nine. A single year says little about a 99% limit."
    if not 0 <= value <= 1:
        raise Mistake("Give a share between 0 and 1.")
    raise Mistake(
        f"{value:.3g} is too {'low' if value < chance else 'high'}. Simulate 10,000 years of "
        "250 days, and count those with 5 or more breaches, including those with exactly 5."
    )


@exercise("12.3")
def short_limit(answer: Any) -> str:
    trials = [trial(1600, 1200, 3, 1), trial(900, 700, 2, 5), trial(300, WINDOW, 1, 0.4)]
    values = [steady_limit(answer, returns, day) for returns, day in trials]
    windows = [-returns[day - WINDOW : day] for returns, day in trials]

    def always(sign: int, side: int) -> bool:
        pairs = zip(values, windows)
        return all(is_quantile(sign * value, side * losses, 0.99) for value, losses in pairs)

    if always(1, -1):
        raise Mistake(GAINS)
    if always(-1, 1):
        raise Mistake("The size is right, but it is below zero. Give the limit as a loss.")
    for case, value, losses in zip(trials, values, windows):
        if not is_quantile(value, losses, 0.99):
            raise mismatch(case, value, np.quantile(losses, 0.99))
    for returns, day in trials:
        first = day - WINDOW
        value = limit_after(answer, returns, day, [first, first + 1, day - 2, day - 1])
        if not np.isclose(value, 50):
            raise Mistake(
                "I made the first two and the last two of the 250 days lose 50%, and got "
                f"{value:.3g}. A limit from all of them would be 50."
            )
    return "It uses those 250 days, and no change to the future can move it."


def trial(size: int, day: int, up: float, down: float) -> tuple[np.ndarray, int]:
    """Returns whose gains and losses differ in size, so that neither passes for the other."""
    shocks = np.random.default_rng(size).standard_normal(size)
    return shocks * np.where(shocks > 0, up, down), day


def limit_after(answer: Any, returns: np.ndarray, day: int, crashes: Any) -> float:
    """The learner's limit, once these days have been made to lose 50%."""
    changed = returns.copy()
    changed[crashes] = -50
    return float(as_numbers(call(answer, changed, day), ()))


def steady_limit(answer: Any, returns: np.ndarray, day: int) -> float:
    """The learner's limit, which neither chance nor a crash outside the window may move."""
    value = limit_after(answer, returns, day, slice(0))
    if limit_after(answer, returns, day, slice(0)) != value:
        raise Mistake("Two calls on the same days gave two limits. There is no need to draw.")
    if not np.isclose(limit_after(answer, returns, day, slice(day, None)), value):
        raise Mistake("It peeks: the limit moved when I changed `returns[day:]`.")
    if not np.isclose(limit_after(answer, returns, day, slice(day - WINDOW)), value):
        raise Mistake("The limit moved when I changed returns from more than 250 days before.")
    return value


multiple_choice(
    "12.4",
    right="A",
    A=(
        "The limits were set from the days that test them, so 1% had to come out.",
        "A breach is then a residual beyond the 99% quantile of those very residuals. That is "
        "1% of them, however bad the model. Only limits set from the past can be tested.",
    ),
    B=(
        "They are right, since a longer fit has more bad days to learn from.",
        "A longer fit may help, but this trial cannot show it. A constant limit, set from all "
        "the days in the same way, scores 1.0% too.",
    ),
    C=(
        "The test is fair, but they should show an interval around the 1.0%.",
        "An interval allows for luck, and there was none. Which days did the quantile of the "
        "residuals come from?",
    ),
    D=(
        "The test is fair, but the shocks should come from the normal curve.",
        "Normal shocks did worse than residuals in the backtest. And is it fair to set a "
        "limit for 1995 with the help of 2008?",
    ),
)
