"""What the form computes from prices. It offers the very source of these functions as its code."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..datasets import log_returns
from ..stats.band_tests import band_test
from ..stats.bootstrap import bootstrap
from ..stats.garch import fit_garch, garch_residuals
from ..stats.schemes import iid, permutation
from ..stats.smoothing import peak_counts


def last_year(prices: pd.Series, seed: int) -> Any:
    """The bootstrap of the log return since the close of a year ago."""
    a_year_ago = prices.index[-1] - pd.DateOffset(years=1)
    days = max(2, np.sum(prices.index > a_year_ago))
    returns = log_returns(prices).tail(days)
    return bootstrap(returns, np.sum, B=2000, seed=seed)


def hidden_returns(prices: pd.Series) -> pd.Series:
    """The last 500 returns, less the mean of all."""
    returns = log_returns(prices)
    return (returns - returns.mean()).tail(500)


def garch_of(prices: pd.Series) -> Any:
    returns = log_returns(prices)
    return fit_garch(returns - returns.mean())


def band_tests_of(prices: pd.Series, seed: int) -> dict[str, Any]:
    """Lesson 06's test of the last 2,500 returns, for each scheme."""
    returns = log_returns(prices).tail(2500)
    returns = returns - returns.mean()
    schemes = {"Shuffle": permutation, "iid": iid}
    if len(returns) >= 100:  # GARCH needs that many
        schemes["GARCH"] = garch_residuals
    curve = partial(peak_counts, bandwidths=range(1, 21))
    tests = {}
    for name, scheme in schemes.items():
        tests[name] = band_test(
            returns, curve, scheme=scheme, B=399, seed=seed, vectorized=True
        )
    return tests
