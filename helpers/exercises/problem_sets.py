"""The homework's simulated data, and the key to each question. docs/teaching.md says how to add one."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from ..stats.batches import resample
from ..stats.bootstrap import bootstrap
from ..stats.garch import fit_garch, garch_residuals, simulate_garch
from ..stats.intervals import wilson
from ..stats.schemes import blocks, iid, permutation
from ..stats.smoothing import smooth
from .judging import se_of_mean

Data = SimpleNamespace
# The right answer, how far off one may be, and usual mistakes.
Key = tuple[Any, Any, dict[str, Any]]
NOISE = 0.11  # five times the 2.2% by which a standard error from 1,000 resamples is off


@dataclass
class Question:
    topic: str
    key: Callable[[Data], Key]
    shape: tuple[int, ...]


QUESTIONS: dict[str, list[Question]] = {"a": [], "b": [], "c": []}


def question(name: str, topic: str, shape: tuple[int, ...] = ()) -> Callable[..., Any]:
    """Add the next question of a set. An interval has the shape (2,)."""
    return lambda key: QUESTIONS[name].append(Question(topic, key, shape))


def between(rng: np.random.Generator, low: float, high: float) -> float:
    """A size from a wide range, so that two students seldom have the same answer."""
    return float(low * (high / low) ** rng.random())


def data_a(rng: np.random.Generator) -> Data:
    weights = between(rng, 60, 6000) * rng.uniform(0.8, 1.2, rng.integers(80, 200))
    days = rng.normal(0, between(rng, 0.001, 0.025), 251)
    days += rng.uniform(0.35, 0.9) / 251 - days.mean()
    return Data(
        weights=weights.round(1), prices=between(rng, 40, 900) * np.exp(np.r_[0, days.cumsum()])
    )


@question("a", "The standard error of a mean (lesson 01)")
def _(data: Data) -> Key:
    se = se_of_mean(data.weights)
    spread = "That is the spread of single parcels, not of their mean."
    return se, NOISE * se, {spread: data.weights.std(), "That is the margin of error.": 2 * se}


@question("a", "The size of sample that a margin needs (lesson 01)")
def _(data: Data) -> Key:
    n = len(data.weights)
    return (
        9 * n,
        0.5,
        {
            "The error shrinks with the square root of n.": 3 * n,
            "That is how many more.": 8 * n,
        },
    )


@question("a", "An interval at another level (lesson 02)", (2,))
def _(data: Data) -> Key:
    result = bootstrap(data.weights, np.mean, B=20_000, seed=0)
    mistakes = {
        "That is the 95% interval.": result.interval(0.95),
        "That cuts 20% off each end, which leaves 60%.": result.interval(0.6),
        "Those are weights of single parcels.": np.percentile(data.weights, [10, 90]),
    }
    return result.interval(0.8), 0.25 * result.se, mistakes


@question("a", "The standard error of another statistic (lesson 02)")
def _(data: Data) -> Key:
    result = bootstrap(data.weights, np.std, B=10_000, seed=0)
    mistakes = {"That is the standard error of the mean.": se_of_mean(data.weights)}
    return (
        result.se,
        NOISE * result.se,
        mistakes | {"That is the estimate itself.": result.estimate},
    )


@question("a", "What to resample for a year's return (lesson 03)")
def _(data: Data) -> Key:
    se = 251 * se_of_mean(np.diff(np.log(data.prices)))
    mistakes = {
        "You resampled the prices. Resample the log returns.": 252 * se_of_mean(data.prices),
        "That is for the mean day. A year's log return is the sum.": se / 251,
    }
    return se, NOISE * se, mistakes


@question("a", "From log returns to percentages (lesson 03)", (2,))
def _(data: Data) -> Key:
    result = bootstrap(np.diff(np.log(data.prices)), np.sum, B=10_000, seed=0)
    ends = np.array(result.interval(0.8))
    mistakes = {
        "100 times a log return is not a percentage. Use `np.exp` first.": 100 * ends,
        "That includes the money that you began with.": 100 * np.exp(ends),
        "That is the 95% interval.": 100 * np.expm1(result.interval()),
    }
    return 100 * np.expm1(ends), 100 * np.exp(ends) * 0.27 * result.se, mistakes


def data_b(rng: np.random.Generator) -> Data:
    while True:  # until the storms are plain to see, and the fit is a steady one
        returns = simulate_garch(0.06, 0.82, 0.12, rng.normal(size=1500), 1)
        model = fit_garch(returns - returns.mean())
        stormy = returns.reshape(25, 60).std(axis=1).max() > 1.5 * returns.std()
        if stormy and 0.92 < model.a1 + model.b1 < 0.96 and 0.1 < model.b1 < 0.14:
            break
    others = rng.gamma(9, 0.25, rng.integers(99, 400))
    observed = float(rng.uniform(*np.quantile(others, [0.5, 0.97])))
    returns = between(rng, 1.3, 13) * (returns - returns.mean()) / returns.std()
    return Data(returns=returns, h=int(rng.integers(5, 31)), observed=observed, others=others)


@question("b", "The autocorrelation of sizes (lesson 04)")
def _(data: Data) -> Key:
    def of(values: np.ndarray) -> float:
        return float(np.corrcoef(values[:-1], values[1:])[0, 1])

    return (
        of(abs(data.returns)),
        0.003,
        {"That is for the returns, not their sizes.": of(data.returns)},
    )


@question("b", "What to resample if order does not matter (lesson 04)")
def _(data: Data) -> Key:
    def wildest(series: np.ndarray) -> Any:
        return series.reshape(-1, 25, 60).std(axis=2).max(axis=1).mean()

    # Shuffles and iid resamples both count, so accept anything between their two answers.
    both = [
        wildest(resample(data.returns, scheme=s, B=2000, seed=0)) for s in (permutation, iid)
    ]
    mistakes = {
        "That is the data's own wildest quarter.": wildest(data.returns),
        "That is the volatility of the whole series.": data.returns.std(),
    }
    return np.mean(both), np.ptp(both) / 2 + 0.015 * np.mean(both), mistakes


@question("b", "The GARCH rule (lesson 05)")
def _(data: Data) -> Key:
    model, today = fit_garch(data.returns), data.returns.var()
    right = model.a0 + model.a1 * today + model.b1 * 16 * today
    mistakes = {
        "a1 goes with the variance, and b1 with the squared return.": model.a0
        + (model.b1 + 16 * model.a1) * today,
        "That is the volatility. The variance is its square.": right**0.5,
        "Square the whole return: 4 standard deviations make 16 variances.": right
        - 12 * model.b1 * today,
    }
    return right, 0.005 * right, mistakes


@question("b", "What to resample to keep the storms (lesson 05)")
def _(data: Data) -> Key:
    right = (
        abs(resample(data.returns, scheme=garch_residuals, B=3000, seed=0)).mean(axis=1).std()
    )
    mistakes = {
        "That treats the days as independent. Use a GARCH scheme.": se_of_mean(
            abs(data.returns)
        ),
        "Every shuffle has the same sizes, so nothing moves.": 0,
    }
    return right, 0.25 * right, mistakes


@question("b", "A smooth of the squares (lessons 05 and 06)")
def _(data: Data) -> Key:
    right = smooth(data.returns**2, data.h).max()
    mistakes = {"Smooth the squares of the returns.": smooth(data.returns, data.h).max()}
    return right, 0.005 * right, mistakes | {"That is its square root.": right**0.5}


@question("b", "A p-value from resamples (lesson 06)")
def _(data: Data) -> Key:
    k, B = np.sum(data.others >= data.observed), len(data.others)
    mistakes = {
        "The data counts too: add 1 to k, and 1 to B.": k / B,
        "You counted the resamples that are nearer than the data.": (1 + B - k) / (B + 1),
    }
    return (1 + k) / (B + 1), 0.0006, mistakes


def data_c(rng: np.random.Generator) -> Data:
    scale, n = between(rng, 2, 200), int(rng.integers(40, 80))
    replicates = scale * rng.gamma(5, 1, 2000)
    before = rng.normal(10, 1, n)
    patients = pd.DataFrame({"before": before, "after": before - rng.normal(0.5, 0.25, n)})
    school = np.arange(1, 51).repeat(20)
    score = between(rng, 1, 100) * (10 + rng.normal(size=51)[school] + rng.normal(size=1000))
    readings = np.convolve(rng.normal(size=611), np.ones(12), "valid")
    tries = int(rng.integers(15, 120))
    return Data(
        estimate=5 * scale,
        replicates=replicates,
        patients=between(rng, 1, 100) * patients,
        pupils=pd.DataFrame({"school": school, "score": score}),
        readings=between(rng, 0.1, 10) * readings,
        tries=tries,
        successes=tries - int(rng.integers(3)),
    )


@question("c", "The basic interval (lesson 07)", (2,))
def _(data: Data) -> Key:
    ends, se = np.percentile(data.replicates, [2.5, 97.5]), data.replicates.std()
    mistakes = {
        "That is the percentile interval. Mirror it around the estimate.": ends,
        "That is the normal interval.": data.estimate + np.array([-1.96, 1.96]) * se,
        "Give the low end first.": 2 * data.estimate - ends,
    }
    return 2 * data.estimate - ends[::-1], 0.1 * se, mistakes


@question("c", "What to resample for before and after (lesson 08)")
def _(data: Data) -> Key:
    before, after = data.patients["before"], data.patients["after"]
    se, apart = se_of_mean(after - before), np.hypot(se_of_mean(before), se_of_mean(after))
    return (
        se,
        NOISE * se,
        {"You resampled the two columns apart. Each patient is a pair.": apart},
    )


@question("c", "What to resample for dependent readings (lesson 09)")
def _(data: Data) -> Key:
    se, one_by_one = (
        bootstrap(data.readings, np.mean, scheme=s, B=5000, seed=0).se
        for s in (blocks(30), iid)
    )
    return se, NOISE * se, {"That treats the readings as independent. Use blocks.": one_by_one}


@question("c", "What to resample for pupils in schools (lesson 11)")
def _(data: Data) -> Key:
    # The schools are of one size.
    se = se_of_mean(data.pupils.groupby("school")["score"].mean())
    return (
        se,
        NOISE * se,
        {"You resampled pupils. Resample whole schools.": se_of_mean(data.pupils["score"])},
    )


@question("c", "A share near 1 (lesson 11)", (2,))
def _(data: Data) -> Key:
    outcomes = np.arange(data.tries) < data.successes
    resampled = bootstrap(outcomes, np.mean, B=10_000, seed=0).ends(0.95, "percentile")
    return (
        wilson(data.successes, data.tries),
        0.001,
        {"Resampling fails this near to 1. Use Wilson's interval.": resampled},
    )


DATA = {"a": data_a, "b": data_b, "c": data_c}
