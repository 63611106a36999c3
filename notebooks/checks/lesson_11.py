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
    same_interval,
    se_of_mean,
    wilson,
)

APPLICATIONS = load_applications()


def rivals_of_wilson(yes: int, n: int) -> dict[str, Any]:
    """The other 95% intervals for a share that hold up when one outcome is rare."""
    z, no, test = stats.norm.ppf(0.975), n - yes, stats.binomtest(yes, n)
    guesses, sides = np.linspace(0, 1, 5001)[1:-1], np.array([-z, z])
    chances = stats.binom.pmf(np.arange(n + 1)[:, None], n, guesses)
    below, above = chances.cumsum(axis=0), chances[::-1].cumsum(axis=0)[::-1]
    tails = np.minimum(below, above)

    def kept(keep: np.ndarray) -> np.ndarray:
        return guesses[keep][[0, -1]]

    def padded(extra: float) -> np.ndarray:
        share = (yes + extra / 2) / (n + extra)
        return share + sides * np.sqrt(share * (1 - share) / (n + extra))

    return {
        "the exact (Clopper-Pearson) interval": test.proportion_ci(method="exact"),
        "Wilson's with a continuity correction": test.proportion_ci(method="wilsoncc"),
        "the Agresti-Coull interval": padded(z**2),
        "the plus-four interval": padded(4),
        "Jeffreys' interval": stats.beta(yes + 0.5, no + 0.5).interval(0.95),
        "the interval from a flat prior": stats.beta(yes + 1, no + 1).interval(0.95),
        "the mid-p interval": kept(tails[yes] - chances[yes] / 2 > 0.025),
        "Blaker's interval": kept(np.sum(chances * (tails <= tails[yes]), axis=0) > 0.05),
        "the likelihood-ratio interval": kept(
            chances[yes] > chances[yes].max() * np.exp(-(z**2) / 2)
        ),
        "the logit interval": 1 / (1 + no / yes * np.exp(-sides * np.sqrt(1 / yes + 1 / no))),
    }


@exercise("11.1")
def accuracy_of_the_filter(answer: Any) -> str:
    ends, right = np.sort(as_numbers(answer, (2,))), np.array(wilson(78, 80))
    advice = "With so few mistakes, Wilson's interval at the level 95% is a good choice."
    rivals = rivals_of_wilson(78, 80)
    if not np.allclose(ends, right, rtol=0, atol=0.0006):
        for name, rival in rivals.items():
            if np.allclose(ends, rival, rtol=0, atol=0.0007):
                return f"That matches {name}, which also suits so few mistakes."
    # Two decimals will do. But a bootstrap can give 0.9 to 1, which is 72 to 80 of 80.
    if list(ends) in np.round(list(rivals.values()), 2).tolist() and list(ends) != [0.9, 1]:
        return "To two decimals, that is an interval that suits so few mistakes."
    if np.allclose(ends / 100, right, rtol=0, atol=0.015):
        raise Mistake("Those are percentages. Give shares between 0 and 1.")
    if ends[0] < 1 <= ends[1]:
        raise Mistake(
            f"That allows an accuracy of 100%, yet the filter was wrong twice. {advice}"
        )
    mistakes = {
        "That is the interval for the share of mistakes. Count the right ones.": wilson(2, 80),
    }
    compare(ends, right, mistakes, within=0.0035, otherwise=advice)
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
        f"You gave {ends[0]:z.2f} to {ends[1]:z.2f}, and I expected about {right[0]:z.2f} to "
        f"{right[1]:z.2f}. That is the 95% percentile interval of the white names' share "
        "divided by the Black names', from 1,000 or more resamples."
    )


def clinic(rng: np.random.Generator, means: np.ndarray, readings: int) -> pd.DataFrame:
    """Simulated readings in no order, from patients who have these means of their own.

    All have as many readings, so the mean of the patients' means is as right as that of the rows.
    """
    patient = rng.permutation(np.repeat(np.arange(len(means)), readings))
    pressure = means[patient] + rng.normal(0, 6, len(patient))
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
    clumps = rng.normal(np.repeat([110, 160], 10), 3)  # which tell a median from a mean
    trials = [(clinic(rng, clumps, 6),), (clinic(rng, rng.normal(130, 5, 70), 12),)]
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
