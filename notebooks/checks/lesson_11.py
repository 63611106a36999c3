"""Checks for lesson 11."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from helpers import (
    Mistake,
    as_numbers,
    compare,
    compare_errors,
    exercise,
    load_applications,
    multiple_choice,
    name_wrong_width,
    same_interval,
    se_of_mean,
    wilson,
)

APPLICATIONS = load_applications()


@exercise("11.1")
def accuracy_of_the_filter(answer: Any) -> str:
    ends, right = np.sort(as_numbers(answer, (2,))), np.array(wilson(78, 80))
    advice = "With so few mistakes, use Wilson's interval, at the level 95%."
    if ends[0] < 1 <= ends[1]:
        raise Mistake(
            f"That allows an accuracy of 100%, yet the filter was wrong twice. {advice}"
        )
    exact = stats.binomtest(78, 80).proportion_ci(method="exact")
    if np.allclose(ends, exact, rtol=0, atol=0.001):
        return "That is the exact (Clopper-Pearson) interval. Wilson's is a little narrower."
    mistakes = {
        "That is the interval for the share of mistakes. Count the right ones.": wilson(2, 80),
    }
    if np.allclose(ends / 100, right, atol=0.005):
        raise Mistake("Those are percentages. Give shares between 0 and 1.")
    otherwise = f"{ends[0]:.3f} to {ends[1]:.3f} is not what I expected. {advice}"
    compare(ends, right, mistakes, within=0.0035, otherwise=otherwise)  # two decimals will do
    return "The interval still allows a filter that is wrong on one message in 12."


def resampled_shares(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The share of calls in many resamples, for white-sounding and for Black-sounding names."""
    rng = np.random.default_rng(0)
    white, black = (
        table["call"][table["name"] == name] == "yes" for name in ("white", "Black")
    )

    def shares(called: pd.Series) -> np.ndarray:
        return rng.binomial(len(called), called.mean(), size=50_000) / len(called)

    return shares(white), shares(black)


@exercise("11.2")
def ratio_of_calls(answer: Any, applications: Any = APPLICATIONS) -> str:
    ends = np.sort(as_numbers(answer, (2,)))
    white, black = resampled_shares(applications)

    def middle(replicates: np.ndarray) -> np.ndarray:
        return np.quantile(replicates, [0.025, 0.975])

    right = middle(white / black)
    if same_interval(ends, right):
        return "A gap of a few points is a large one, when calls are this rare."
    name_wrong_width(ends, right)
    others = [
        (
            black / white,
            "That matches the ratio upside down. Put the white names' share on top.",
        ),
        (100 * white / black, "That matches 100 times the ratio. Leave out the 100."),
        (white - black, "That matches the gap. Divide the shares instead."),
        (100 * (white - black), "That matches the gap. Divide the shares instead."),
    ]
    for replicates, message in others:
        if same_interval(ends, middle(replicates)):
            raise Mistake(message)
    raise Mistake(
        f"{ends[0]:z.2f} to {ends[1]:z.2f} is not it. Bootstrap the white names' share "
        "divided by the Black names', and take the 95% percentile interval."
    )


def clinic(rng: np.random.Generator, patients: int, readings: int, spread: int) -> pd.DataFrame:
    """Simulated readings in no order, from patients whose own means have this spread."""
    patient = rng.permutation(np.repeat(np.arange(patients), readings))
    pressure = rng.normal(130, spread, patients)[patient] + rng.normal(0, 6, len(patient))
    return pd.DataFrame({"patient": patient + 1, "pressure": pressure})


def standard_errors(table: pd.DataFrame) -> dict[str, float]:
    pressure = table["pressure"]
    by_patient = pressure.groupby(table["patient"])
    means, within = by_patient.mean(), pressure - by_patient.transform("mean")
    return {
        "right": se_of_mean(means),
        "That matches drawing single readings. Those of one patient belong together.": (
            se_of_mean(pressure)
        ),
        "That matches strata, which keep the same patients in every resample. "
        "Draw whole patients.": se_of_mean(within),
        "That is the mean itself. You want its standard error, `.se`.": pressure.mean(),
    }


@exercise("11.3")
def mean_of_clustered_readings(answer: Any) -> str:
    rng = np.random.default_rng(0)
    trials = [(clinic(rng, 30, 6, spread=20),), (clinic(rng, 50, 12, spread=8),)]
    advice = "Draw whole patients, and return the mean's `.se`."
    compare_errors(trials, answer, standard_errors, otherwise=advice)
    return "The patients were sampled, so it is their number that counts most."


multiple_choice(
    "11.4",
    right="C",
    A=(
        "Keep the conclusion, since the book was assigned at random.",
        "Chance assigned four schools, not 1,200 pupils. Two good schools can easily get the "
        "book by luck, and resampling pupils does not see that luck.",
    ),
    B=(
        "Resample whole schools, and trust their percentile interval.",
        "Schools are the right thing to draw, but four are a sample of four. The percentile "
        "interval would miss far more often than it promises, and one that allows for so few "
        "schools is very wide.",
    ),
    C=(
        "Try more schools, since four are too few to tell book from school.",
        "There are only six ways to pick two schools of four. Even a useless book goes to the "
        "best two one time in six, however many pupils they have.",
    ),
    D=(
        "Shuffle the pupils between the books, and report that p-value.",
        "The book was assigned to whole schools. Shuffling single pupils treats them as "
        "independent, which repeats the analyst's mistake.",
    ),
)
