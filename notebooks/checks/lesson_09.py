"""Checks for lesson 09."""

from typing import Any

import numpy as np

from helpers import (
    Mistake,
    as_numbers,
    blocks,
    bootstrap,
    call,
    compare,
    exercise,
    iid,
    load_prices,
    log_returns,
    multiple_choice,
)

DAX = 100 * log_returns(load_prices("dax").loc["1993-12-30":]).to_numpy()


@exercise("09.1")
def block_error(answer: Any, dax: Any = DAX) -> str:
    given = as_numbers(answer, ())
    se, day_by_day = (
        bootstrap(dax, np.std, scheme=scheme, B=5000, seed=0).se
        for scheme in (blocks(20, "stationary"), iid)
    )
    # Single days give about the same number as the mean does in blocks, and a wrong kind the
    # same as a wrong length. So none of these is named.
    mistakes = {"That is the volatility itself. You want its standard error, `.se`.": dax.std()}
    otherwise = 'The statistic should be `np.std`, and the scheme `blocks(20, "stationary")`.'
    compare(given, se, mistakes, within=0.09 * se, otherwise=otherwise)
    return f"That is about {se / day_by_day:.0f} times the day-by-day standard error."


@exercise("09.2")
def smallest_sample(answer: Any) -> str:
    def coverage(n: float) -> float:
        return 1 - 2 * 0.5**n

    n = float(as_numbers(answer, ()))
    if n < 1 or not n.is_integer():
        raise Mistake("Give a sample size: a whole number, 1 or more.")
    if coverage(n) < 0.95:
        raise Mistake(
            f"With n = {n:g} the range holds the true median {100 * coverage(n):g}% of the time. "
            "It misses when all the values are above it, and when all are below."
        )
    if coverage(n - 1) >= 0.95:
        raise Mistake(f"n = {n:g} reaches 95%, but so does a smaller sample.")
    return (
        "With fewer values, even the whole range falls short of 95%, so a recipe has a doubt."
    )


@exercise("09.3")
def spread_minutes(answer: Any) -> str:
    # The answers are far apart, so each value's origin is plain.
    for minutes, size in (np.arange(20.0, 200, 40), 2000), (np.arange(305.0, 700, 50), 2500):
        draw = call(answer, minutes)
        if not callable(draw):
            raise Mistake("A scheme returns the function `draw` itself.")
        drawn = as_numbers(call(draw, np.random.default_rng(0), size))
        passed = f"I passed {len(minutes)} answers, from {minutes[0]:g} to {minutes[-1]:g},"
        if drawn.shape != (size, len(minutes)):
            raise Mistake(
                f"{passed} and a `size` of {size}. I got the shape {drawn.shape}, and "
                f"expected {(size, len(minutes))}."
            )
        picks = abs(drawn[..., None] - minutes).argmin(axis=-1)
        if abs(drawn - minutes[picks]).max() > 15:
            raise Mistake(
                f"{passed} and got values from {drawn.min():z.1f} to {drawn.max():z.1f}. "
                "I expected each to lie within 2.5 minutes of one of those answers."
            )
        judge_picks(picks)
        judge_nudges(drawn - minutes[picks])
    return (
        "Pass it to `bootstrap` as `scheme`, if the journeys vary by much more than 5 minutes."
    )


def judge_picks(picks: np.ndarray) -> None:
    """Each row must be a fresh draw, with replacement, of the numbers 0 to n - 1."""
    n = picks.shape[1]
    counts = (picks[..., None] == np.arange(n)).sum(axis=1)
    if (counts == 1).all():
        raise Mistake("Each answer appears once in every row. Draw with replacement first.")
    if (counts == counts[0]).all():
        raise Mistake(
            "Every row is made from the same answers. Draw a new resample for each row, "
            "with `size=(size, len(data))`."
        )
    left_out = np.mean(counts == 0, axis=0)
    if not np.allclose(left_out, (1 - 1 / n) ** n, atol=0.05):
        raise Mistake(
            "The rows do not look like resamples of `data`. Draw each value by itself, with "
            "replacement, and give every answer the same chance."
        )


def judge_nudges(nudges: np.ndarray) -> None:
    """Each value must have its own nudge, spread evenly from -2.5 to 2.5."""
    if not nudges.any():
        raise Mistake("Every value is still a multiple of 5. Add a random nudge to each.")
    if (different := len(np.unique(nudges.round(9)))) < 0.9 * nudges.size:
        raise Mistake(
            f"Among {nudges.size:,} values, the number of different nudges is only "
            f"{different:,}. Give each value its own, with `rng.uniform`."
        )
    low, high = nudges.min(), nudges.max()
    if not np.allclose([low, high], [-2.5, 2.5], atol=0.05):
        raise Mistake(
            f"Your nudges run from {low:z.1f} to {high:z.1f} minutes. The answers are rounded to "
            "5, so go half a step each way."
        )
    if not np.allclose(np.quantile(nudges, [0.25, 0.5, 0.75]), [-1.25, 0, 1.25], atol=0.15):
        raise Mistake("Your nudges have the right range, but are not spread evenly over it.")


multiple_choice(
    "09.4",
    right="D",
    A=(
        "That is sound, since five different methods agree so closely.",
        "All five methods trust the same sample. If it is biased, they agree on the wrong "
        "answer.",
    ),
    B=(
        "Marks are whole numbers, so they must be spread out first.",
        "Whole numbers trouble a median. A mean of 4,000 of them moves in tiny steps, as the "
        "smooth bell shows.",
    ),
    C=(
        "That is sound, once the bootstrap's `bias` has been subtracted.",
        "That `bias` compares the resamples with the sample, and for a mean it is near zero. "
        "It knows nothing of the customers who kept silent.",
    ),
    D=(
        "Those who replied may differ from the rest, and no resample can tell.",
        "The interval describes the sort of customer who replies. To learn about the rest, "
        "pick some at random and follow them up.",
    ),
)
