"""bootstrap and its intervals: published values, peers, properties and edge cases."""

import os
import subprocess
import sys
import tracemalloc
from functools import partial
from itertools import count

import arch.bootstrap
import numpy as np
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from helpers import (
    blocks,
    bootstrap,
    coverage_study,
    groups,
    load_prices,
    log_returns,
    permutation,
    permutation_test,
    resample,
)
from helpers.stats.intervals import METHODS
from helpers.stats.results import BootstrapWarning

AIR_CONDITIONING = [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]  # Proschan (1963)
# Efron and Tibshirani (1993)
LSAT = [576, 635, 558, 578, 666, 580, 555, 661, 651, 605, 653, 575, 545, 572, 594]
GPA = (
    np.array([339, 330, 281, 303, 344, 307, 300, 343, 336, 313, 312, 274, 276, 288, 296]) / 100
)
TREATED, CONTROL = [94, 197, 16, 38, 99, 141, 23], [52, 104, 146, 10, 50, 31, 40, 27, 46]
seeds = st.integers(0, 2**32)


def correlation(rows):
    x, y = (rows - rows.mean(axis=0)).T
    return x @ y / np.sqrt((x @ x) * (y @ y))


def difference(a, b):
    return a.mean() - b.mean()


def skewed(seed, n=30):
    return np.random.default_rng(seed).exponential(size=n)


def within_noise(values, reference, rounding=0.0):
    """Does the mean of several runs match one run of the same total size, to 4 errors?"""
    error = np.std(values, axis=0, ddof=1) * np.sqrt(2 / len(values))
    return np.all(np.abs(np.mean(values, axis=0) - reference) <= 4 * error + rounding)


@pytest.mark.parametrize(
    "method, r_boot",
    [
        ("basic", (25.3, 169.5)),
        ("percentile", (46.7, 190.8)),
        ("bca", (57, 225)),
        ("t", (47.3, 293)),
    ],
)
def test_air_conditioning_matches_r_boot(method, r_boot):
    runs = [bootstrap(AIR_CONDITIONING, np.mean, B=10_000, seed=s) for s in range(10)]
    assert runs[0].estimate == approx(108.083, abs=5e-4)
    assert within_noise([run.se for run in runs], 37.65)
    assert within_noise([run.interval(method=method) for run in runs], r_boot, 0.05)


def test_law_schools():
    runs = [bootstrap(np.c_[LSAT, GPA], correlation, B=4000, seed=s) for s in range(10)]
    assert runs[0].estimate == approx(0.776374, abs=1e-6)
    assert within_noise([run.se for run in runs], 0.133, 0.0005)
    published = {"percentile": (0.460, 0.962), "bca": (0.33, 0.94), "basic": (0.591, 1.092)}
    for method, ends in published.items():
        assert within_noise([run.interval(method=method) for run in runs], ends, 0.005)


def test_mice():
    assert bootstrap(TREATED, np.mean, B=200_000, seed=1).se == approx(23.36, rel=0.007)
    assert bootstrap(TREATED, np.median, B=200_000, seed=1).se == approx(37.83, rel=0.007)
    test = partial(permutation_test, B=20_000, seed=1)
    greater = test(TREATED, CONTROL, difference, alternative="greater").p_value
    assert greater == approx(0.14056, abs=0.01)  # 4 standard errors
    assert test(TREATED, CONTROL, difference).p_value == approx(2 * greater)
    less = test(CONTROL, TREATED, difference, alternative="less").p_value
    assert less == approx(0.14056, abs=0.01)


def test_a_year_of_returns():
    sp, apple = (
        log_returns(load_prices(n)["2016-06-01":"2017-05-31"]) for n in ("sp500", "apple")
    )
    for returns, total, se, ends in [
        (sp, 0.138755, 0.095474, (-0.052, 0.323)),
        (apple, 0.458181, 0.174431, (0.122, 0.807)),
        (apple - sp, 0.319426, 0.154958, (0.025, 0.634)),
    ]:
        result = bootstrap(returns, np.sum, B=50_000, seed=1)
        assert (len(returns), result.estimate) == (251, approx(total, abs=1e-6))
        assert result.se == approx(se, rel=0.013)  # 4 / sqrt(2 B)
        assert result.interval() == approx(ends, abs=0.06 * se)
    both = groups(apple.to_numpy(), sp.to_numpy())
    unpaired = bootstrap(both, lambda a, b: a.sum() - b.sum(), B=20_000, seed=1)
    assert unpaired.se == approx(0.198850, rel=0.02)


@pytest.mark.parametrize(
    "shape, n, table",
    [
        ("normal", 10, (90.3, 95.4, 95.0)),
        ("normal", 20, (92.5, 94.9, 94.8)),
        ("exponential", 10, (86.4, 90.2, 94.5)),
        ("exponential", 20, (90.5, 91.9, 94.7)),
    ],
)
@pytest.mark.thorough
def test_coverage_table(shape, n, table):
    def student(sample, level):
        margin = scipy.special.stdtrit(n - 1, (1 + level) / 2) * sample.std(ddof=1) / n**0.5
        return sample.mean() - margin, sample.mean() + margin

    def population(rng, n):
        return getattr(rng, shape)(1, size=n)

    study = coverage_study(population, np.mean, truth=1, n=n, repeats=3000, seed=n)
    for method, percent in zip(("percentile", student, "t"), table):
        p = percent / 100
        noise = np.sqrt(p * (1 - p) * (1 / 3000 + 1 / 5000))
        assert study.coverage(method=method) == approx(p, abs=3.5 * noise)


@pytest.mark.parametrize("method", ["percentile", "basic", "bca"])
@pytest.mark.parametrize(
    "samples, statistic",
    [([skewed(1)], np.mean), ([skewed(2)], np.std), ([skewed(3), skewed(4, 12)], difference)],
)
def test_scipy_gives_the_same_interval_from_the_same_replicates(samples, statistic, method):
    ours = bootstrap(groups(*samples) if len(samples) > 1 else samples[0], statistic, seed=1)
    known = type("Result", (), {"bootstrap_distribution": ours.replicates})
    theirs = scipy.stats.bootstrap(
        samples,
        statistic,
        n_resamples=0,
        bootstrap_result=known,
        method=method,
        vectorized=False,
    )
    assert ours.interval(method=method) == approx(tuple(theirs.confidence_interval))
    assert ours.se == approx(theirs.standard_error)


@pytest.mark.parametrize("ours, theirs", [("normal", "norm"), ("t", "studentized")])
def test_arch_agrees(ours, theirs):
    data = skewed(5, 40)
    peer = arch.bootstrap.IIDBootstrap(data, seed=1).conf_int(
        np.mean, 10_000, theirs, std_err_func=lambda _, x: x.std(ddof=1) / len(x) ** 0.5
    )
    runs = [bootstrap(data, np.mean, seed=s).interval(method=ours) for s in range(10)]
    assert within_noise(runs, peer.ravel())


def test_bootstrap_t_for_any_statistic_is_near_the_formula_for_a_mean():
    data = skewed(6, 40)
    formula = bootstrap(data, np.mean, B=2000, seed=1)
    nested = bootstrap(data, lambda x: x.sum() / 40, B=2000, seed=1)
    assert nested.interval(method="t") == approx(
        formula.interval(method="t"), abs=0.3 * formula.se
    )


@given(
    seeds,
    st.sampled_from(list(METHODS)),
    st.floats(-100, 100),
    st.floats(0.01, 100),
    st.sampled_from([np.mean, np.std]),
)
@pytest.mark.filterwarnings("ignore:A BCa cut")
def test_intervals_shift_and_scale_with_the_data(seed, method, shift, scale, statistic):
    plain, moved = (
        np.array(bootstrap(x, statistic, B=100, seed=seed).interval(method=method))
        for x in (skewed(seed), shift + scale * skewed(seed))
    )
    assert moved == approx(shift * (statistic is np.mean) + scale * plain, abs=1e-6 * scale)


@given(seeds, st.sampled_from(list(METHODS)), st.floats(0.5, 0.99), st.floats(0.5, 0.99))
def test_a_higher_level_never_narrows_an_interval(seed, method, a, b):
    result = bootstrap(skewed(seed), np.mean, seed=seed)
    inner, outer = (result.interval(level, method) for level in sorted([a, b]))
    assert outer[0] <= inner[0] + 1e-12 and inner[0] <= inner[1] <= outer[1] + 1e-12


@given(
    seeds,
    st.integers(2, 40),
    st.sampled_from([np.mean, np.median, np.std, partial(np.quantile, q=0.9)]),
)
def test_batches_give_what_a_plain_loop_gives(seed, n, statistic):
    data, rng = skewed(seed, n), np.random.default_rng(seed)
    loop = [statistic(rng.choice(data, n)) for _ in range(20)]
    assert bootstrap(data, statistic, B=20, seed=seed).replicates == approx(loop)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("value", [20, 0.1])
def test_constant_data(method, value):
    result = bootstrap([value] * 10, np.mean)
    with pytest.warns(BootstrapWarning, match="cannot measure"):
        assert (
            result.interval(method=method) == (result.estimate,) * 2 == approx((value, value))
        )
    assert result.se == result.bias == 0


@pytest.mark.parametrize(
    "data, words",
    [
        ([1, np.nan, 3, np.nan], "2 missing values.*position 1"),
        ([1, None, 3], "1 missing value"),
        (pd.Series([1, None, 3], dtype="Int64"), "1 missing value"),
        (np.ma.masked_equal([1, 2, -99], -99), "1 missing value"),
        ([1, 2, np.inf], "1 infinite value"),
        ([5], "at least 2 values, and has 1"),
        ([], "has 0"),
        ([1, 2, "12O.5"], "1 text value.*12O.5"),
        (pd.DataFrame({"x": [1, 2], "name": ["a", "b"]}), "not all numbers.*clusters"),
        (pd.Series(pd.date_range("2020", periods=3)), "must return numbers"),
        ((LSAT, GPA), r"column_stack.*groups\(x, y\)"),
        ([np.arange(9.0)] * 3, r"3 separate columns"),
        ({1, 2, 3}, "a set"),
        ((x for x in LSAT), "generator"),
        (map(float, LSAT), "generator"),
        ("weights.csv", "Read it first"),
        ({"a": LSAT, "b": GPA}, "pd.DataFrame"),
        ([{"a": 1}, {"a": 2}], "pd.DataFrame"),
        (pd.DataFrame({"a": [1, 2]}).groupby("a"), "strata"),
        (["1", "2", "3"], "not all numbers"),
        (groups(TREATED, CONTROL), "one for each group"),
        ([TREATED, CONTROL], r"groups\(x, y\)"),
    ],
)
def test_bad_data_is_named(data, words):
    with pytest.raises(ValueError, match=words):
        bootstrap(data, np.mean)


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: bootstrap(LSAT, np.mean).interval(95), "write 0.95"),
        (lambda: bootstrap(LSAT, np.mean, B=100).interval(0.99), "at least 199"),
        (lambda: bootstrap(LSAT, np.mean).interval(method="best"), '"bca"'),
        (
            lambda: bootstrap(LSAT, np.mean, scheme=blocks(3)).interval(method="bca"),
            "scheme=iid",
        ),
        (lambda: bootstrap(LSAT, np.mean, scheme=blocks(3)).interval(method="t"), "scheme=iid"),
        (lambda: bootstrap(LSAT, np.mean, scheme=permutation).interval(), "no confidence"),
        (lambda: bootstrap(LSAT, np.mean, B=0), "whole number"),
        (lambda: bootstrap(LSAT, np.mean(LSAT)), "no brackets"),
        (lambda: bootstrap(LSAT, np.unique), "must always give as many"),
        (lambda: bootstrap(LSAT, lambda x: None), "returned None"),
        (lambda: bootstrap([-1, -2], lambda x: np.log(x.mean())), "on the data itself"),
        (lambda: bootstrap([1, 1, 1, 1, 2], np.mean, seed=1).interval(method="t"), "ties"),
    ],
)
def test_bad_requests_say_what_to_do(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_rows_stay_together():
    x = np.arange(1, 13)
    table = pd.DataFrame({"x": x, "y": x + [1, -1, 2, 0, -2, 1, 0, 2, -1, -2, 1, 0]})
    result = bootstrap(table, lambda t: t.x.corr(t.y), B=3000, seed=1)
    assert result.interval() == approx((0.84, 0.98), abs=0.02)


@pytest.mark.parametrize(
    "kind, given_as", [(np.ndarray, list), (pd.Series, pd.Series), (pd.DataFrame, pd.DataFrame)]
)
@pytest.mark.filterwarnings("ignore:A BCa cut")
def test_the_statistic_gets_the_kind_that_was_passed(kind, given_as):
    seen = set()
    result = bootstrap(given_as(LSAT), lambda x: seen.add(type(x)) or np.mean(x), B=50, seed=1)
    result.interval(method="bca"), result.interval(method="t")
    assert seen and all(issubclass(each, kind) for each in seen)


@pytest.mark.parametrize("statistic", [lambda x: 1 / np.ptp(x), lambda x: 1 / float(np.ptp(x))])
def test_undefined_resamples_are_counted(statistic):
    flat = np.sum(np.ptp(resample([1, 2, 4], B=1000, seed=1), axis=1) == 0)
    with pytest.warns(BootstrapWarning, match=f"undefined on {flat} of 1000"):
        result = bootstrap([1, 2, 4], statistic, seed=1)
    assert np.isfinite(result.se) and f"{flat} of 1000" in repr(result)


def test_a_statistic_cannot_change_the_data():
    def vandal(x):
        mean = x.mean()
        x[:] = 0
        return mean

    data = skewed(1)
    result = bootstrap(data, vandal, seed=1)
    assert np.array_equal(data, skewed(1))
    assert result.interval(method="bca") == approx(
        bootstrap(data, np.mean, seed=1).interval(method="bca")
    )


def test_a_median_with_ties():
    result = bootstrap([1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5], np.median, B=10_000, seed=1)
    assert result.interval() == (2, 4)
    with pytest.raises(ValueError, match="BCa is undefined.*ties"):
        result.interval(method="bca")


@pytest.mark.parametrize("statistic", [np.max, min, lambda x: x.max()])
def test_an_extreme_comes_with_a_warning(statistic):
    with pytest.warns(BootstrapWarning, match="lesson 09"):
        bootstrap(skewed(1), statistic).interval()


def test_the_seed_alone_decides():
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    first = bootstrap(LSAT, np.mean, seed=3)
    bootstrap(LSAT, np.median).interval(method="bca")
    assert np.array_equal(first.replicates, bootstrap(LSAT, np.mean, seed=3).replicates)
    assert np.array_equal(before, np.random.get_state()[1])  # noqa: NPY002


def test_long_data_needs_little_memory_and_few_jackknife_calls():
    data, calls = skewed(1, 100_000), count()
    tracemalloc.start()
    result = bootstrap(data, lambda x: next(calls) * 0 + x.mean(), B=300, seed=1)
    ends = result.interval(method="bca")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6 and next(calls) < 1000
    exact = bootstrap(data, np.mean, B=300, seed=1)
    assert ends == approx(exact.interval(method="bca"), abs=0.05 * exact.se)


@pytest.mark.parametrize("pause, shown", [(0, False), (0.3, True)])
def test_a_progress_bar_appears_only_after_a_second(pause, shown):
    code = f"""import numpy as np, tqdm.std, helpers
clock = [0]
tqdm.std.time = lambda: clock[0]
def slow(x):
    clock[0] += {pause}
    return x.mean()
helpers.bootstrap(np.arange(100_000), slow, B=20)"""
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env)
    assert (b"batches" in printed) == shown
