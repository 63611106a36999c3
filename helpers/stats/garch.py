"""GARCH(1,1): fit it, simulate it, and resample with it.

return[t]   = sqrt(variance[t]) * shock[t]
variance[t] = a0 + a1 * variance[t-1] + b1 * return[t-1]**2
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import scipy

from .schemes import Draw
from .validation import numbers, stack_of_series

FEWEST_RETURNS = 100
BURN_IN = 500  # simulated days that are thrown away, so that the start is forgotten
EDGE = 1 - 1e-4  # a1 + b1 beyond this counts as 1
STARTS = [(0.97, 0.02), (0.9, 0.08), (0.75, 0.15), (0.5, 0.3), (0.4, 0.05), (0.05, 0.2)]


class GarchWarning(UserWarning):
    """The fit ended somewhere doubtful."""


@dataclass(repr=False)
class Garch:
    """A fitted model. Most software calls a0, a1 and b1 omega, beta and alpha."""

    a0: float
    a1: float
    b1: float
    loglik: float
    volatility: Any
    residuals: Any
    doubt: str

    def __repr__(self) -> str:
        return (
            f"GARCH(1,1): a0 = {self.a0:.3g}, a1 = {self.a1:.3f}, b1 = {self.b1:.3f}, "
            f"log-likelihood {self.loglik:.1f}\n{self.doubt}"
        ).strip()


def recur(carry: np.ndarray | float, inputs: np.ndarray) -> np.ndarray:
    """y[t] = inputs[t] + carry[t] * y[t-1], with no Python loop.

    These equations form a triangular system with two diagonals, which BLAS solves in one pass.
    """
    diagonals = np.empty((len(inputs), 2))
    diagonals[:, 0] = -carry
    diagonals[:, 1] = 1
    return scipy.linalg.blas.dtbsv(1, diagonals.T, inputs, trans=1, diag=1)


def simulate_garch(a0: float, a1: float, b1: float, shocks: Any, start: float) -> np.ndarray:
    """The returns that a GARCH(1,1) model makes from these shocks.

    Args:
        a0: The constant in each day's variance.
        a1: The weight of yesterday's variance.
        b1: The weight of yesterday's squared return. With a1, it may add up to 1 at most.
        shocks: A shock for each day. For several paths, put one in each row.
        start: The variance on the first day.

    >>> simulate_garch(0.1, 0.8, 0.1, shocks=[1, 3, 1, -1], start=1).round(2).tolist()
    [1.0, 3.0, 1.34, -1.31]
    """
    if not (a0 >= 0 and a1 >= 0 and b1 >= 0 and a1 + b1 <= 1 + 1e-6 and start > 0):
        raise ValueError("GARCH needs a0, a1, b1 >= 0, a1 + b1 <= 1 and a positive `start`.")
    shocks = stack_of_series(shocks, "shocks")
    carry = np.zeros(shocks.shape)
    inputs = np.full(shocks.shape, float(a0))
    carry[..., 1:] = a1 + b1 * shocks[..., :-1] ** 2
    inputs[..., 0] = start  # with a carry of 0, so that all paths can go end to end
    variance = recur(carry.ravel(), inputs.ravel())
    volatility = np.sqrt(variance, out=variance).reshape(shocks.shape)
    return volatility * shocks


def fit_garch(returns: Any) -> Garch:
    """Fit a GARCH(1,1) model by Gaussian quasi-likelihood.

    Args:
        returns: At least 100, in any unit. There is no mean term: subtract the mean first.

    The result has `a0`, `a1`, `b1` and `loglik`, and each day's `volatility` and `residuals`. A
    GarchWarning says if the fit does not converge, or ends on a1 + b1 = 1.

    >>> returns = log_returns(load_prices("dax")["1993-12-30":])
    >>> model = fit_garch(returns - returns.mean())
    >>> round(model.a1, 2), round(model.b1, 2)
    (0.91, 0.07)
    """
    values = returns_of(returns)
    unit = np.mean(values**2)  # fit in this unit, so that fractions and percents agree
    squares = values**2 / unit
    yesterday = np.concatenate([[1], squares[:-1]])

    def variances(a0: float, a1: float, b1: float) -> np.ndarray:
        inputs = a0 + b1 * yesterday
        inputs[0] += a1  # before day 1, the variance and the squared return are both 1
        return recur(a1, inputs)

    def misfit(variance: np.ndarray) -> float:
        return float(np.mean(np.log(variance) + squares / variance))

    def misfit_and_slope(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        variance = variances(*parameters)
        # A day's variance matters on that day and, through a1, on all later ones.
        a1 = parameters[1]
        same_day = (variance - squares) / variance**2
        effect = recur(a1, same_day[::-1])[::-1]
        slope = [effect.sum(), effect[0] + effect[1:] @ variance[:-1], effect @ yesterday]
        return misfit(variance), np.array(slope) / len(squares)

    guesses = [(1 - a1 - b1, a1, b1) for a1, b1 in STARTS]
    start = min(guesses, key=lambda guess: misfit(variances(*guess)))
    with warnings.catch_warnings():  # older SciPy reports each step that it clips to the bounds
        warnings.filterwarnings("ignore", "Values in x were outside bounds")
        best = scipy.optimize.minimize(
            misfit_and_slope,
            start,
            jac=True,
            method="SLSQP",
            bounds=[(1e-8, 10), (0, 1), (0, 1)],
            constraints={
                "type": "ineq",
                "fun": lambda p: 1 - p[1:].sum(),
                "jac": lambda p: [0, -1, -1],
            },
            options={"ftol": 1e-11, "maxiter": 200},
        )
    a0, a1, b1 = best.x.tolist()
    b1 = min(b1, 1 - a1)
    variance = variances(a0, a1, b1)
    volatility = np.sqrt(variance * unit)
    loglik = -len(values) / 2 * (misfit(variance) + np.log(2 * np.pi * unit))
    doubt = doubt_about(best.success, a1 + b1)
    if doubt:
        warnings.warn(doubt, GarchWarning, stacklevel=2)
    residuals = values / volatility
    if isinstance(returns, pd.Series):
        volatility = pd.Series(volatility, returns.index, name=returns.name)
        residuals = pd.Series(residuals, returns.index, name=returns.name)
    return Garch(float(a0 * unit), a1, b1, float(loglik), volatility, residuals, doubt)


def doubt_about(converged: bool, persistence: float) -> str:
    """What is wrong with a fit, or ""."""
    if not converged:
        return "The GARCH fit did not converge, so its parameters are unreliable."
    if persistence > EDGE:
        return "The GARCH fit ended on a1 + b1 = 1: its volatility has no long-run level."
    return ""


def returns_of(returns: Any) -> np.ndarray:
    """The returns as an array, if a GARCH model can be fitted to them."""
    values = numbers(returns, "returns").astype(float)
    if len(values) < FEWEST_RETURNS:
        raise ValueError(
            f"{len(values)} returns are too few for GARCH. It needs at least "
            f"{FEWEST_RETURNS}, and 500 or more to be steady."
        )
    if np.ptp(values) == 0:
        raise ValueError("Every return is the same, so there is no volatility to fit.")
    if values.min() >= 0:
        raise ValueError(
            "None of these values is negative, so they look like prices. "
            "Pass returns: log_returns(prices)."
        )
    return values


def garch_residuals(data: np.ndarray) -> Draw:
    """A scheme: fit GARCH, and simulate it with shocks drawn from its own residuals.

    Args:
        data: At least 100 returns. Their mean is taken out for the fit, and then added back.

    >>> returns = log_returns(load_prices("dax"))[-500:]
    >>> resample(returns, scheme=garch_residuals, B=3, seed=1).shape
    (3, 500)
    """

    def shocks(residuals: np.ndarray, rng: np.random.Generator, shape: Any) -> np.ndarray:
        standardised = (residuals - residuals.mean()) / residuals.std()
        return rng.choice(standardised, size=shape)

    return garch_scheme(data, shocks)


def garch_normal(data: np.ndarray) -> Draw:
    """A scheme: fit GARCH, and simulate it with normal shocks.

    Args:
        data: At least 100 returns. Their mean is taken out for the fit, and then added back.

    >>> returns = log_returns(load_prices("dax"))[-500:]
    >>> resample(returns, scheme=garch_normal, B=3, seed=1).shape
    (3, 500)
    """
    return garch_scheme(data, lambda residuals, rng, shape: rng.standard_normal(shape))


def garch_scheme(data: np.ndarray, shocks: Callable[..., np.ndarray]) -> Draw:
    """Simulate the fitted model around the data's mean, starting from the data's variance."""
    values = returns_of(data)
    mean = values.mean()
    variance = values.var()
    model = fit_garch(values - mean)

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        drawn = shocks(model.residuals, rng, (size, BURN_IN + len(values)))
        paths = simulate_garch(model.a0, model.a1, model.b1, drawn, variance)
        return mean + paths[:, BURN_IN:]

    return draw
