"""Checks for lesson 13."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import (
    Mistake,
    as_numbers,
    compare,
    compare_errors,
    compare_on,
    exercise,
    multiple_choice,
    se_of_mean,
)


def weighted_sum(x: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    weights = np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y, rcond=None)[0]
    return weights[0] + new @ weights[1:]


def errors(x: np.ndarray, y: np.ndarray, draws: np.ndarray) -> tuple[float, float, float]:
    """The apparent, corrected and out-of-bag errors of least squares, in per cent."""
    wrong = np.array([(weighted_sum(x[rows], y[rows], x) > 0.5) != y for rows in draws])
    out = np.array([~np.isin(np.arange(len(y)), rows) for rows in draws])
    apparent = np.mean((weighted_sum(x, y, x) > 0.5) != y)
    optimism = wrong.mean() - np.mean([marks[rows] for marks, rows in zip(wrong, draws)])
    tried = out.any(axis=0)
    by_row = (wrong & out).sum(axis=0)[tried] / out.sum(axis=0)[tried]
    return 100 * apparent, 100 * (apparent + optimism), 100 * by_row.mean()


@exercise("13.1")
def out_of_bag_error(answer: Any, x: Any = None, y: Any = None, draws: Any = None) -> str:
    given = as_numbers(answer, ())
    if x is None or y is None or draws is None:
        raise Mistake('Pass the data too: `check("13.1", error_of_b, x, y, draws)`.')
    apparent, corrected, right = errors(x[:, :5], y, draws)
    if np.isclose(100 * given, right, rtol=0.01) and right > 0:
        raise Mistake("That is a share. Give it in per cent.")
    mistakes = {
        "That matches the apparent error, on the rows that the model learnt from.": apparent,
        "That matches the corrected error. Mark only the rows left out.": corrected,
        "That matches the model with all the columns. Keep the first 5.": (
            errors(x, y, draws)[2]
        ),
        "That matches the accuracy. Count the wrong guesses.": 100 - right,
    }
    advice = "Use `out_of_bag`, with least squares, the first 5 columns and `draws`."
    compare(answer, right, mistakes, within=0.06, otherwise=advice)  # one decimal will do
    return f"Its apparent error is {apparent:.0f}%. You needed no test set to see past that."


def strongest(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.argsort(abs(x[y == 1].mean(axis=0) - x[y == 0].mean(axis=0)))[-5:]


def chosen_sum(x: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    kept = strongest(x, y)
    return weighted_sum(x[:, kept], y, new[:, kept])


@exercise("13.2")
def model_that_chooses(answer: Any) -> str:
    rng = np.random.default_rng(0)
    cases = [
        (rng.normal(size=(n, width)), rng.integers(2, size=n), rng.normal(size=(new, width)))
        for n, width, new in [(60, 20, 45), (100, 1000, 70), (130, 30, 50)]
    ]
    mistakes = {
        "That matches a fit to all the columns. Keep only the strongest.": (
            lambda x, y, new: weighted_sum(x, y, new) > 0.5
        ),
        "That matches the first 5 columns. Let `strongest` pick them.": (
            lambda x, y, new: weighted_sum(x[:, :5], y, new[:, :5]) > 0.5
        ),
        "Those are guesses for the training rows. Guess for `new`.": (
            lambda x, y, new: chosen_sum(x, y, x) > 0.5
        ),
        "Those are the weighted sums. Turn them into guesses, as `least_squares` does.": (
            chosen_sum
        ),
        "Those are the chosen columns. Go on to fit, and return the guesses.": (
            lambda x, y, new: strongest(x, y)
        ),
    }
    advice = "Choose and fit with `x` and `y` alone, and give a guess for each row of `new`."
    try:
        compare_on(
            cases,
            answer,
            lambda x, y, new: chosen_sum(x, y, new) > 0.5,
            mistakes,
            within=1e-6,
            otherwise=advice,
        )
    except Mistake as mistake:
        # NumPy's words about shapes do not tell a beginner what to change.
        shapes = ("IndexError", "ValueError", "LinAlgError")
        if not any(f"raised {name}" in str(mistake) for name in shapes):
            raise
        raise Mistake(
            f"{str(mistake).rstrip('.')}. I try tables of several sizes. Choose the columns from "
            "the `x` and `y` that you are given, and take those columns from both `x` and `new`."
        ) from None
    return "Now every resample chooses for itself, and the rows left out are really new."


def exam(rng: np.random.Generator, passages: int, questions: int, taste: float) -> pd.DataFrame:
    """Simulated marks in no order. Passages differ in difficulty, and in whom they suit."""
    passage = rng.permutation(np.repeat(np.arange(passages), questions))
    ease = rng.normal(0, 2, passages)[passage] + rng.normal(0, 0.5, len(passage))
    suits_b = rng.normal(taste / 3, taste, passages)[passage]
    a, b = (ease - suits_b > 0).astype(int), (ease + suits_b > 0).astype(int)
    return pd.DataFrame({"passage": passage + 1, "a": a, "b": b})


def standard_errors(table: pd.DataFrame) -> dict[str, float]:
    lead, means = table["b"] - table["a"], table.groupby("passage").mean()
    right = se_of_mean(means["b"] - means["a"])
    return {
        "right": right,
        "That matches drawing single questions. Those on one passage belong together.": (
            se_of_mean(lead)
        ),
        "That matches drawing passages for each model separately. Keep the pairs.": np.hypot(
            se_of_mean(means["a"]), se_of_mean(means["b"])
        ),
        "That is the lead itself. You want its standard error, `.se`.": abs(lead.mean()),
        "That is in percentage points. Give it as a share.": 100 * right,
    }


@exercise("13.3")
def lead_on_shared_passages(answer: Any) -> str:
    rng = np.random.default_rng(0)
    trials = [(exam(rng, 40, 12, taste=0.8),), (exam(rng, 120, 20, taste=0.35),)]
    advice = "Draw whole passages, and return the `.se` of B's accuracy less A's."
    compare_errors(trials, answer, standard_errors, otherwise=advice)
    return "The pairs cancel what is hard for both, and the passages are what was sampled."


multiple_choice(
    "13.4",
    right="C",
    A=(
        "Keep the claim, since the interval is well clear of 50%.",
        "The model learnt from those very customers. With 40 columns and 120 rows, pure noise "
        "gives about this accuracy, and an interval as far from 50%.",
    ),
    B=(
        "Refit in every resample, and mark the model on that resample.",
        "That is half of the rule. The model is still marked on rows that it has learnt, and "
        "with fewer different rows it looks better still.",
    ),
    C=(
        "Refit in every resample, and mark the model on the rows left out.",
        "Those customers are new to the refitted model. Her own figure shows nothing yet: "
        "pure noise of this size scores about as well.",
    ),
    D=(
        "Use Wilson's interval, since an accuracy is a share.",
        "That would suit marks on a test set. These marks flatter the model, and any interval "
        "around them keeps the bias.",
    ),
)
