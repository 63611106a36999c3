"""Homework B: each student's simulated data, and the key to each question."""

from typing import Any

import numpy as np

from helpers import (
    any_size,
    fit_garch,
    garch_residuals,
    iid,
    permutation,
    question,
    resample,
    se_of_mean,
    simulate_garch,
    smooth,
)


def make_data(rng: np.random.Generator) -> dict[str, Any]:
    while True:  # until the storms are plain to see, and the fit is a steady one
        returns = simulate_garch(0.06, 0.82, 0.12, rng.normal(size=1500), 1)
        model = fit_garch(returns - returns.mean())
        stormy = returns.reshape(25, 60).std(axis=1).max() > 1.5 * returns.std()
        if stormy and 0.92 < model.a1 + model.b1 < 0.96 and 0.1 < model.b1 < 0.14:
            break
    others = rng.gamma(9, 0.25, rng.integers(99, 400))
    observed = float(rng.uniform(*np.quantile(others, [0.5, 0.97])))
    returns = any_size(rng, 1.3, 13) * (returns - returns.mean()) / returns.std()
    return dict(returns=returns, h=int(rng.integers(5, 31)), observed=observed, others=others)


@question("The autocorrelation of sizes (lesson 04)")
def memory_of_sizes(data: Any) -> tuple:
    def of(values: np.ndarray) -> float:
        return float(np.corrcoef(values[:-1], values[1:])[0, 1])

    return (
        of(abs(data.returns)),
        0.003,
        {"That is for the returns, not their sizes.": of(data.returns)},
    )


@question("What to resample if order does not matter (lesson 04)")
def wildest_quarter(data: Any) -> tuple:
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


@question("The GARCH rule (lesson 05)")
def garch_rule(data: Any) -> tuple:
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


@question("What to resample to keep the storms (lesson 05)")
def error_with_storms(data: Any) -> tuple:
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


@question("A smooth of the squares (lessons 05 and 06)")
def summit(data: Any) -> tuple:
    right = smooth(data.returns**2, data.h).max()
    mistakes = {"Smooth the squares of the returns.": smooth(data.returns, data.h).max()}
    return right, 0.005 * right, mistakes | {"That is its square root.": right**0.5}


@question("A p-value from resamples (lesson 06)")
def p_value(data: Any) -> tuple:
    k, B = np.sum(data.others >= data.observed), len(data.others)
    mistakes = {
        "The data counts too: add 1 to k, and 1 to B.": k / B,
        "You counted the resamples that are nearer than the data.": (1 + B - k) / (B + 1),
    }
    return (1 + k) / (B + 1), 0.0006, mistakes
