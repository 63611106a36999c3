"""The helper is the plain loop, for any table and any function."""

import statistics
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from helpers import (
    BootstrapWarning,
    band_test,
    blocks,
    bootstrap,
    clusters,
    figure,
    groups,
    iid,
    panel,
    permutation_test,
    resample,
    strata,
    wilson,
)
from helpers.stats.reductions import REDUCTIONS

seeds = st.integers(0, 2**32)


def mixed_table(seed, n):
    rng = np.random.default_rng(seed)
    columns = {
        "float": rng.normal(size=n),
        "int": rng.integers(2**60, size=n),
        "flag": rng.random(n) < 0.5,
        "text": rng.choice(["a", "b", "c"], n),
        "level": pd.Categorical(rng.choice(["low", "high"], n), ["low", "high"], ordered=True),
        "day": pd.Timestamp("2020", tz="UTC") + pd.to_timedelta(rng.integers(99, size=n), "D"),
        "gappy": pd.array(rng.choice([1, 2, None], n), "Int64"),
        "unit": np.arange(n) % 4,
    }
    return pd.DataFrame(columns)


def fingerprint(table):
    """A number that changes with any value, type or label, and with the order of the rows."""
    return hash((table.to_csv(), str(table.dtypes))) % 2**40


def rows_by_hand(name, table, rng):
    units = [np.flatnonzero(table["unit"] == k) for k in range(4)]
    if name == "clusters":
        return np.concatenate([units[k] for k in rng.choice(4, 4)])
    rows = np.arange(len(table))
    for unit in units if name == "strata" else [rows.copy()]:
        rows[unit] = rng.choice(unit, len(unit))
    return rows


@pytest.mark.filterwarnings("ignore:The statistic uses the labels")
@given(seeds, st.integers(5, 30), st.sampled_from(["iid", "strata", "clusters"]), st.booleans())
def test_any_table_gives_the_loops_replicates(seed, n, name, labelled):
    table, rng = mixed_table(seed, n), np.random.default_rng(seed)
    if labelled:
        table.index = [f"row {k}" for k in range(n)]
    loop = [table.iloc[rows_by_hand(name, table, rng)] for _ in range(3)]
    loop = (
        loop
        if labelled or name == "clusters"
        else [drawn.reset_index(drop=True) for drawn in loop]
    )
    scheme = {"iid": iid, "strata": strata("unit"), "clusters": clusters("unit")}[name]
    result = bootstrap(table, fingerprint, scheme=scheme, B=3, seed=seed)
    assert result.estimate == fingerprint(table)
    assert result.replicates.tolist() == [fingerprint(drawn) for drawn in loop]
    for ours, theirs in zip(resample(table, scheme=scheme, B=3, seed=seed), loop):
        labels = (
            ["unit"] if name == "clusters" else []
        )  # test_copies.py has those, and the index
        assert (
            ours.drop(columns=labels).set_axis(theirs.index).equals(theirs.drop(columns=labels))
        )


STEPS = [np.abs, np.sort, np.cumsum, np.diff, lambda v: v - v.mean(), lambda v: v[::2], np.sign]


@given(seeds, st.lists(st.sampled_from(STEPS), max_size=3), st.sampled_from([sum, max, np.std]))
def test_any_function_gives_the_loops_replicates(seed, steps, last):
    def statistic(values, axis=None):
        for step in steps:
            values = step(values)
        return last(values)

    data, rng = np.random.default_rng(seed + 1).gamma(2, 3, 17), np.random.default_rng(seed)
    loop = [statistic(rng.choice(data, 17)) for _ in range(5)]
    assert bootstrap(data, statistic, B=5, seed=seed).replicates.tolist() == loop


@pytest.mark.parametrize("reduction", REDUCTIONS, ids=lambda f: f.__name__)
@pytest.mark.parametrize(
    "kind", [np.array, pd.Series, lambda v: np.round(v).astype(int).tolist()]
)
def test_each_batched_reduction_gives_the_loops_replicates(reduction, kind):
    if "ntile" in reduction.__name__:
        reduction = partial(reduction, q=0.3)
    data = kind(np.random.default_rng(1).gamma(1, 2, 12))
    quick, plain = (
        bootstrap(data, f, B=20, seed=1) for f in (reduction, lambda v: reduction(v))
    )
    assert quick.replicates == approx(plain.replicates, rel=1e-12)
    assert quick.run.jackknives[0] == approx(plain.run.jackknives[0], rel=1e-12)


def own_iid(data):
    return lambda rng, size: data[rng.integers(len(data), size=(size, len(data)))]


@given(seeds)
def test_a_learners_scheme_keeps_the_columns_types(seed):
    ours, theirs = (
        bootstrap(mixed_table(seed, 9), fingerprint, scheme=scheme, B=2, seed=seed)
        for scheme in (iid, own_iid)
    )
    assert ours.replicates.tolist() == theirs.replicates.tolist()


def test_a_learners_scheme_may_make_new_values():
    def nudge(data):
        return lambda rng, size: data + rng.uniform(0, 0.5, (size, *data.shape))

    for data in [1, 2], pd.Series([1, 2]), pd.DataFrame({"a": [1, 2], "b": [True, False]}):
        result = bootstrap(data, lambda t: np.asarray(t, float).flat[0], scheme=nudge, B=200)
        assert result.bias == approx(0.25, abs=0.06)


@pytest.mark.filterwarnings("ignore:The statistic is undefined")
@pytest.mark.parametrize("scheme", [iid, own_iid])
def test_true_and_false_pick_rows(scheme):
    watered = np.array([0, 1, 1, 0, 1, 0, 1, 0], bool)
    table = pd.DataFrame({"height": [30, 12, 14, 33, 13, 31, 11, 34], "watered": watered})
    words = table.assign(watered=np.where(watered, "yes", "no"))
    for result in (
        bootstrap(table, lambda t: t.height[t.watered].mean(), scheme=scheme, B=99),
        bootstrap(words, lambda t: t.height[t.watered == "yes"].mean(), scheme=scheme, B=99),
    ):
        assert (
            result.estimate == 12.5
            and 11 <= min(result.replicates) < max(result.replicates) <= 14
        )


def test_a_list_of_whole_numbers_is_not_rounded():
    marks = [7, 8, 5, 9, 6, 7, 10, 4, 8, 7, 6, 9] * 3
    result = bootstrap(marks, statistics.mean, B=4000, seed=1)
    assert result.estimate == statistics.mean(marks) == approx(7.167, abs=5e-4)
    assert result.interval() == approx((6.58, 7.72), abs=0.06)
    assert bootstrap(marks, lambda v: statistics.variance(v[v > 4] * 1), B=2).estimate % 1
    assert bootstrap(marks, lambda v: np.bincount(v).argmax(), B=2).estimate == 7
    test = permutation_test([1, 2], [1, 1], lambda a, b: statistics.mean(a), B=99, seed=1)
    assert test.observed == test.replicates.max() == 1.5


def test_labels_travel_with_their_rows():
    series = pd.Series(np.r_[0:20, 100:120], ["A"] * 20 + ["B"] * 20)
    low, high = bootstrap(series, lambda s: s["B"].mean() - s["A"].mean(), B=200).interval()
    assert 93 < low < 100 < high < 107


@pytest.mark.parametrize("index", [pd.date_range("2020", periods=3), pd.Index([7, 2, 5])])
def test_dates_and_row_numbers_stay_in_place(index):
    result = bootstrap(pd.Series([1, 2, 3], index), lambda s: s.index.equals(index), B=20)
    assert result.replicates.all()


def test_a_half_used_axis_is_the_functions_own_business():
    def f(v, axis=None):
        return np.mean(v, axis=axis) / np.max(v)

    result = bootstrap(np.random.default_rng(1).gamma(2, 3, 40), f, B=4000, seed=1)
    assert result.se == approx(0.082, rel=0.06)


def test_a_curve_sees_one_series_at_a_time():
    def curve(x):
        return np.stack(
            [abs(x).max(axis=-1) / x.std(), abs(x).sum(axis=-1) / abs(x).max()], axis=-1
        )

    noise = np.random.default_rng(1).normal(size=200)
    test = band_test(noise, curve, B=99, seed=1)
    assert test.curves == approx(np.array([curve(x) for x in resample(noise, B=99, seed=1)]))


@pytest.mark.parametrize(
    "data, quick, plain",
    [
        (np.arange(9.0), lambda v: v.mean(axis=1), np.mean),
        (pd.Series(np.arange(9)), lambda v, axis: v.mean(axis), np.mean),
        (groups([1, 5, 6], [2, 4]), *[lambda a, b, axis=None: a.mean(axis) - b.mean(axis)] * 2),
        (np.arange(18.0).reshape(9, 2) ** 2, *[lambda t, axis=0: t.mean(axis)] * 2),
        (np.arange(9.0), *[lambda v, axis=None: {"m": v.mean(axis), "s": v.std(axis)}] * 2),
    ],
)
@pytest.mark.filterwarnings("ignore:Group 1 has only")
def test_vectorized_gives_the_same_numbers(data, quick, plain):
    a, b = (
        bootstrap(data, quick, B=200, seed=1, vectorized=True),
        bootstrap(data, plain, B=200, seed=1),
    )
    assert np.allclose(a.estimate, b.estimate) and np.allclose(a.replicates, b.replicates)
    assert np.allclose(a.interval(0.8, "bca"), b.interval(0.8, "bca"))


@pytest.mark.parametrize("wrap", [dict, pd.Series, lambda d: np.array(list(d.values()))])
@pytest.mark.parametrize("method", ["percentile", "bca", "t"])
def test_each_of_several_numbers_is_an_ordinary_result(wrap, method):
    data = np.random.default_rng(1).gamma(2, 3, 15)
    both = bootstrap(data, lambda v: wrap({"top": v[:5].sum(), "sd": v.std()}), B=40, seed=1)
    alone, name = bootstrap(data, np.std, B=40, seed=1), list(both)[1]
    assert both[name].ends(0.5, method) == approx(alone.ends(0.5, method))
    assert both.se[name] == approx(alone.se) and alone.rounded(alone.se) in repr(both)


def test_named_numbers_are_matched_by_name():
    votes = pd.Series(["a"] * 21 + ["b"] * 19)
    shares = bootstrap(votes, lambda v: v.value_counts(normalize=True), B=100, seed=1)
    alone = bootstrap(votes, lambda v: (v == "b").mean(), B=100, seed=1)
    assert shares["b"].replicates == approx(alone.replicates)


def distance(a, b):
    return abs(a.mean() - b.mean())


@pytest.mark.parametrize("statistic", [distance, lambda a, b: np.exp(-distance(a, b))])
def test_a_distance_is_two_sided_already(statistic):
    x = np.random.default_rng(1).normal(size=20)
    assert permutation_test(x, x, statistic, B=999, seed=1).p_value == 1
    p = permutation_test([8, 9, 11, 12], [1, 2, 4, 5], statistic, seed=1).p_value
    assert p == approx(2 / 70, abs=0.007)  # 4 standard errors


def test_a_signed_statistic_that_is_mostly_zero_is_still_doubled():
    def gap(a, b):
        return np.median(a) - np.median(b)

    pool = np.array([0, 0, 9, 9, 0, 0, 0, 0, 0, 0])
    splits = [list(rows) for rows in combinations(range(10), 4)]
    exact = np.mean([gap(pool[rows], np.delete(pool, rows)) >= 4.5 for rows in splits])
    assert permutation_test(pool[:4], pool[4:], gap, seed=1).p_value == approx(
        2 * exact, abs=0.03
    )


def test_tables_are_matched_by_name():
    a = pd.DataFrame({"x": np.arange(12.0) + 20, "y": 100.0 * np.arange(12), "id": "a"})
    b = a.assign(x=a.x - 20)[["id", "y", "x"]]
    assert (
        permutation_test(a, b, lambda a, b: a.x.mean() - b.x.mean(), B=999, seed=1).p_value
        == 0.002
    )
    with pytest.raises(ValueError, match="'z'"):
        permutation_test(a, b.rename(columns={"y": "z"}), distance)


@pytest.mark.parametrize(
    "data, statistic, scheme, method, words",
    [
        ([1] * 50, np.mean, iid, "percentile", r"wilson\(50, 50\).*0.929 to 1"),
        ([True] * 49 + [False], np.mean, iid, "percentile", r"wilson\(49, 50\)"),
        (["yes"] * 50, lambda v: np.mean(v == "yes"), iid, "percentile", "Wilson"),
        (range(40), np.mean, blocks(39), "percentile", "blocks of 4 or fewer"),
        (range(40), np.mean, clusters(np.arange(40) % 4), "bca", "only 4 clusters"),
        (range(40), np.mean, strata(np.arange(40) % 20), "percentile", "20 strata"),
        ([*range(29), 900], np.mean, iid, "bca", "past the last replicate.*lower level"),
    ],
)
def test_a_falsely_narrow_interval_says_so(data, statistic, scheme, method, words):
    with pytest.warns(BootstrapWarning, match=words):
        bootstrap(data, statistic, scheme=scheme, B=400, seed=1).interval(0.99, method)


@given(st.integers(1, 500), st.floats(0, 1), st.floats(0.5, 0.999))
def test_wilson_agrees_with_scipy(n, share, level):
    from scipy.stats import binomtest

    k = round(share * n)
    assert wilson(k, n, level) == approx(tuple(binomtest(k, n).proportion_ci(level, "wilson")))
    assert wilson(50, 50) == approx((0.92865, 1), abs=5e-6)


def test_a_plot_marks_the_estimate_and_the_interval():
    result, ax = bootstrap(range(30), np.mean, seed=1), figure(panel(""))
    result.plot(0.9, "bca", ax=ax)
    marked = {line.get_label(): tuple(line.get_xdata()) for line in ax.lines}
    assert marked == {
        "The estimate": (14.5, 14.5),
        "90% interval (bca)": result.interval(0.9, "bca"),
    }
