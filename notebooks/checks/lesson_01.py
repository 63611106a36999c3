"""Checks for lesson 01."""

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
    se_of_mean,
)

WEIGHTS = load_weights().to_numpy()


@exercise("01.1")
def smaller_sample(answer: Any, weights: Any = WEIGHTS) -> str:
    first, right = weights[:40], se_of_mean(weights[:40])
    mistakes = {
        "That is about the standard error for all 150 sweets. Pass `bootstrap` only the "
        "first 40, `weights[:40]`.": se_of_mean(weights),
        "That is about twice the standard error for `weights[:40]`. If it is the margin of "
        "error, halve it.": 2 * right,
        "That is about the spread of single sweets. You want that of their mean.": first.std(),
        "That is about the mean weight. You want its standard error, `.se`.": first.mean(),
    }
    otherwise = "Bootstrap the mean of `weights[:40]`, and take `.se`."
    compare(answer, right, mistakes, within=0.1 * right, otherwise=otherwise)
    return "About a quarter of the sweets, and about twice the standard error."


def judge_resamples(answer: Any, values: np.ndarray) -> None:
    """Raise Mistake unless the function draws proper resamples of these distinct values."""
    resamples = [as_numbers(call(answer, values)) for _ in range(40)]
    for drawn in resamples:
        if not np.isin(drawn, values).all():
            raise Mistake(
                "A resample holds only numbers from `values`, the function's argument."
            )
        if drawn.ndim > 1:
            raise Mistake(
                f"I passed one row of {len(values)} values, and got an array of shape "
                f"{drawn.shape}. A resample is one plain row, like the sample."
            )
        if drawn.shape != values.shape:
            raise Mistake(
                f"I passed {len(values)} values and got {drawn.size} back. "
                "A resample is as long as the sample, as with `size=len(values)`."
            )
    left_out = np.mean([~np.isin(values, drawn) for drawn in resamples], axis=0)
    if not left_out.any():
        raise Mistake(
            "No value came up twice, so every mean would be the same. Draw with replacement."
        )
    if np.array_equal(resamples[0], resamples[1]):
        raise Mistake(
            "Two calls gave the same resample. Use the `rng` that was made outside the "
            "function, so that each call draws anew."
        )
    if left_out.max() == 1:
        raise Mistake(
            f"Some of my values never came up in {len(resamples)} resamples. "
            "Every one must have the same chance, the first and the last too."
        )
    if abs(left_out.mean() - 0.37) > 0.05:
        raise Mistake(
            f"Your resamples leave out {left_out.mean():.0%} of the values, where about 37% "
            "is usual. Make every pick anew, from all of `values`."
        )


@exercise("01.2")
def one_resample(answer: Any) -> str:
    for values in np.arange(60) + 100.5, np.arange(200) / -8 - 0.01:
        judge_resamples(answer, values)
    return "Same size, same values, some repeated and some missing."


def uses_the_helper(function: Any) -> bool:
    """Whether the function's own code names this course's `bootstrap`."""
    names = getattr(getattr(function, "__code__", None), "co_names", ())
    return any(function.__globals__.get(name) is bootstrap for name in names)


@exercise("01.3")
def margin_of_error(answer: Any) -> str:
    # Lengths and spreads differ, so that no two mistakes look alike on all three.
    samples = np.linspace(-30, 30, 10), np.linspace(0, 30, 10) ** 2, np.linspace(0, 6000, 60)
    margins = np.array([as_numbers(call(answer, values), ()) for values in samples])
    spreads = np.array([values.std() for values in samples])
    ses = np.array([se_of_mean(values) for values in samples])

    def about(expected: np.ndarray) -> bool:
        return np.allclose(margins, expected, rtol=0.12, atol=0)

    if about(2 * ses):
        if uses_the_helper(answer):
            raise Mistake("The number is right, but write the loop without `bootstrap`.")
        if np.isclose(margins[0] / ses[0], margins[1] / ses[1], rtol=1e-9, atol=0):
            raise Mistake(
                "The size is right, but it follows the spread of my values exactly, as a "
                "formula does. Get it from the means of 1,000 resamples."
            )
        return "You have written the bootstrap."
    worst = np.argmax(abs(margins / ses - 2))

    def wrong(advice: str) -> Mistake:
        return mismatch([samples[worst]], margins[worst], 2 * ses[worst], advice)

    if np.all(abs(margins) < 1e-9):
        raise Mistake(
            "Your margin is 0. `np.std` gives 0 for a single number, and for numbers that are "
            "all the same. Print what you pass to it: all 1,000 means should be kept there, "
            "and they should differ."
        )
    if np.ptp(margins) < 0.8 * abs(margins).max():
        raise wrong(
            "I made my values 100 times as spread out, and your margin did not follow. "
            "It should come from `values` "
            "alone, and not from `weights` or earlier results."
        )
    if about(ses):
        raise Mistake("That is the standard error. The margin of error is twice as much.")
    if about(2 * spreads) or about(spreads):
        raise Mistake("That measures the spread of single values, not of the resamples' means.")
    if about(spreads * np.mean(margins / spreads)):
        raise wrong(
            "Your margin does not shrink when I pass more values with a like spread. "
            "It does if the size of each resample is `len(values)`."
        )
    raise wrong("The margin is twice `np.std` of the means of 1,000 resamples.")


multiple_choice(
    "01.4",
    right="D",
    A=(
        "That is right, as long as the resamples were drawn independently.",
        "They were, but all from the same 150 sweets. The 0.005 g says how closely the centre "
        "of the pile matches your estimate, not how closely your estimate matches the truth.",
    ),
    B=(
        "Divide by √150 instead, since only 150 sweets were weighed.",
        "Dividing by √150 turns the spread of single sweets into that of a mean. Each "
        "replicate is a mean of 150 already, so that would count the sweets twice.",
    ),
    C=(
        "The method is sound, but it needs far more than 1,000 resamples.",
        "More resamples would shrink your partner's number towards 0, with no new sweet "
        "weighed. That shows that it cannot be the error of the estimate.",
    ),
    D=(
        "Do not divide: the spread of the replicates is the standard error.",
        "Each replicate imitates one whole estimate, so their spread, 0.16 g, is the standard "
        "error. A number that shrinks as B grows cannot measure what 150 sweets tell you.",
    ),
)
