import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from helpers import load_prices, load_weights, price_advice, sample_advice


def normal(n, seed=0):
    return np.random.default_rng(seed).normal(size=n)


def prices_of(returns, freq="B"):
    dates = pd.date_range("2015-01-05", periods=len(returns) + 1, freq=freq)
    return pd.Series(100 * np.exp(np.r_[0, np.cumsum(returns)]), dates)


def with_move(factor):
    returns = normal(300) / 100
    returns[100] += np.log(factor)
    return prices_of(returns)


@pytest.mark.parametrize("n", [30, 150, 2000])
def test_clean_data_seldom_gets_a_warning(n):
    assert sum(bool(price_advice(prices_of(normal(n, s) / 50))) for s in range(100)) <= 3


def test_bundled_data_is_not_accused():
    for quantile in (None, 0.5, 0.9):
        assert sample_advice(load_weights(), quantile) == []
    for name in ("dax", "sp500"):
        (advice,) = price_advice(load_prices(name))
        assert "clusters" in advice


@pytest.mark.parametrize(
    "values, words",
    [
        (normal(5), "only 5"),
        ([20] * 10, "Every value of the sample is 20"),
        (np.r_[20 + normal(80), 204], "has 204 on row 80"),
        (np.r_[20 + normal(80), -204], "has -204 on row 80"),
        (lfilter([1], [1, -0.5], normal(200)), "too narrow"),
        (normal(200) + np.linspace(0, 2, 200), "drifts"),
        (np.sort(normal(200)), "order of size"),
    ],
)
def test_each_fault_of_a_sample_gets_its_own_warning(values, words):
    (advice,) = sample_advice(values)
    assert words in advice


def test_mild_rounding_matters_only_to_a_quantile():
    rounded = (2 * normal(2000)).round()
    assert sample_advice(rounded) == []
    assert "no width" in sample_advice(rounded, quantile=0.5)[0]


@pytest.mark.parametrize(
    "prices, words",
    [
        (with_move(1 / 2), "on 2015-05-26 the price is divided by about 2."),
        (with_move(2 / 3), "divided by about 1.5"),
        (with_move(10), "multiplied by about 10"),
        (with_move(0.4), "One return dominates: -60% on 2015-05-26"),
        (prices_of(normal(100) / 50, "W"), "weekly"),
        (prices_of(normal(100) / 20, "MS"), "monthly"),
        (prices_of(normal(100) / 500, "h"), "several a day"),
        (with_move(1).drop(pd.bdate_range("2015-03-02", "2015-03-27")), "hole of 31 days"),
        (with_move(1).asfreq("D").ffill(), "exactly zero"),
        (prices_of(normal(12) / 100), "Few returns: only 12"),
        (prices_of(lfilter([1], [1, -0.4], normal(300)) / 100), "too narrow"),
        (prices_of(normal(600) * np.repeat([0.005, 0.03], 300)), "clusters"),
    ],
)
def test_each_fault_of_prices_is_named_first(prices, words):
    assert words in price_advice(prices)[0]
