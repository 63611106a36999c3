"""The recipes: against SciPy and statsmodels, on bad input, and against their promise."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

from helpers import load_pupils, load_weights, recipes, wilson
from helpers.recipes.groups import STATISTICS
from tools.benchmarks import promise

seeds = st.integers(0, 2**32)


def study(seed, n=60):
    rng = np.random.default_rng(seed)
    x = rng.normal(170, 10, n)
    columns = {"x": x, "y": 1.1 * x + rng.normal(0, 8, n), "unit": np.arange(n) // 3}
    return pd.DataFrame(columns).assign(
        arm=np.resize(["a", "b"], n), said=np.resize(list("yynm"), n)
    )


@pytest.mark.parametrize("number", range(len(promise.SITUATIONS)))
@pytest.mark.parametrize("samples", [25, pytest.param(250, marks=pytest.mark.thorough)])
def test_the_promise(number, samples):
    """A count fails if a recipe that just kept its promise would reach it once in 1,000 runs."""
    found = promise.measure(promise.SITUATIONS[number], samples, seed=number)

    def most(share):
        return stats.binom.ppf(0.999, samples, share) / samples

    assert found.missed_in_silence <= most(promise.MOST_SILENT_MISSES)
    if found.width is not None:
        assert found.doubted <= most(promise.MOST_DOUBTS_IF_PLAIN)
        assert found.width <= promise.MOST_WIDTH_IF_PLAIN + 1 / samples**0.5


def test_the_air_conditioning_reaches_as_far_as_rs_bootstrap_t():
    hours = pd.DataFrame({"h": [3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487]})
    answers = [recipes.measurement(hours, "h", seed=seed) for seed in range(20)]
    assert np.mean([answer.high for answer in answers]) == approx(293, abs=6)  # 4 errors
    assert answers[0].low == approx(stats.ttest_1samp(hours.h, 0).confidence_interval().low)


@given(seeds, st.integers(10, 200))
def test_a_difference_of_means_holds_welchs_interval(seed, n):
    table = study(seed, n)
    answer = recipes.difference(table, "y", "arm", "a", "b", seed=seed)
    low, high = stats.ttest_ind(
        table.y[::2], table.y[1::2], equal_var=False
    ).confidence_interval()
    assert answer.low <= low + 1e-9 and high - 1e-9 <= answer.high
    assert answer.estimate == approx((low + high) / 2)


@given(st.integers(0, 40), st.integers(1, 25))
def test_shares_are_wilsons_and_newcombes(first, second):
    outcomes = np.r_[np.arange(40) < first, np.arange(25) < second]
    table = pd.DataFrame({"o": np.where(outcomes, "pass", "fail"), "g": [1] * 40 + [2] * 25})
    one = recipes.share(table, "o", ["pass"])
    assert (one.low, one.high) == approx(wilson(first + second, 65))
    gap = recipes.difference(table, "o", "g", 1, 2, counted=["pass"])
    assert (gap.low, gap.high) == approx(
        confint_proportions_2indep(first, 40, second, 25, "newcomb")
    )
    assert f"is {100 * gap.estimate:z.1f} percentage points" in gap.sentence


@pytest.mark.parametrize("statistic, share", [("median", 0.5), ("90th percentile", 0.9)])
@pytest.mark.parametrize("n", [40, 101, 500])
def test_a_quantile_is_scipys(statistic, share, n):
    table = study(n, n)
    answer = recipes.measurement(table, "x", statistic)
    assert (answer.low, answer.high) == tuple(
        stats.quantile_test(table.x, p=share).confidence_interval()
    )


def test_schools_agree_with_the_sandwich():
    answer = recipes.difference(
        load_pupils(), "score", "sector", "Catholic", "Public", cluster="school"
    )
    assert answer.estimate == approx(2.8062, abs=5e-5)
    assert (answer.high - answer.low) / 4 == approx(0.4216, rel=0.06)


@given(seeds, st.sampled_from(STATISTICS), st.floats(-1e6, 1e6), st.floats(1e-3, 1e3))
def test_an_interval_shifts_and_scales_with_the_data(seed, statistic, shift, scale):
    table = study(seed)
    plain = recipes.measurement(table, "x", statistic, "unit", seed)
    moved = recipes.measurement(
        table.assign(x=shift + scale * table.x), "x", statistic, "unit", seed
    )
    shift *= statistic != "standard deviation"
    assert (np.array([moved.low, moved.high]) - shift) / scale == approx(
        [plain.low, plain.high], rel=1e-5
    )


def test_estimates_are_numpys():
    table = study(1)
    assert recipes.slope(table, "x", "y").estimate == approx(np.polyfit(table.x, table.y, 1)[0])
    assert recipes.correlation(table, "x", "y").estimate == approx(table.x.corr(table.y))
    assert recipes.change(table, "x", "y", "standard deviation").estimate == approx(
        (table.y - table.x).std()
    )
    assert recipes.share(table, "said", ["y", "m"]).estimate == 0.75


def test_every_row_is_used():
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"arm": np.arange(200_000) % 2})
    table["y"] = rng.normal(size=200_000) + 0.03 * table.arm
    answer = recipes.difference(table, "y", "arm", 1, 0)
    assert answer.high - answer.low == approx(2 * 1.96 * 2 / 200_000**0.5, rel=0.01)
    assert "100,000 + 100,000" in answer.sentence


def test_a_slip_stands_in_the_sentence_with_its_row_and_a_groups_doubt_names_it():
    table = study(1)
    table.loc[7, "x"] = 1700
    assert "1700 on row 7" in recipes.slope(table, "x", "y").sentence
    assert 'the group "b" has 1700' in recipes.difference(table, "x", "arm", "a", "b").sentence


def test_drift_is_called_a_bias_and_not_a_matter_of_width():
    drifting = pd.DataFrame({"w": load_weights() + np.linspace(-3, 3, 150)})
    (doubt,) = recipes.measurement(drifting, "w").doubts
    assert "drifts" in doubt and "narrow" not in doubt and "blocks" not in doubt


def test_gaps_are_counted_and_an_outcome_may_be_absent():
    table = pd.DataFrame({"o": ["no"] * 50 + [None] * 3})
    answer = recipes.share(table, "o", ["yes"])
    assert (answer.low, answer.high) == approx(wilson(0, 50)) and "without 3" in answer.sentence


@pytest.mark.parametrize("values", [[0.1] * 10, [1, 2], [5] * 20 + [6], [1e-9, 3e-9, 7e-9]])
@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.filterwarnings("error")
def test_an_awkward_sample_gets_a_doubt(values, statistic):
    answer = recipes.measurement(pd.DataFrame({"x": values}), "x", statistic)
    assert answer.doubts and "nan" not in answer.sentence
    assert answer.low <= answer.estimate <= answer.high
    answer.plot()


@pytest.mark.filterwarnings("error")
def test_points_on_a_line_get_a_doubt():
    table = study(1).assign(y=lambda t: 2 * t.x)
    for recipe in recipes.slope, recipes.correlation:
        assert "exactly on a line" in recipe(table, "x", "y").sentence


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda t: recipes.measurement(t, "X"), "no column 'X'.*'x'"),
        (lambda t: recipes.measurement(t.x, "x"), "takes a table"),
        (lambda t: recipes.measurement(t, "arm"), "'arm'.*'a' at 0"),
        (
            lambda t: recipes.measurement(t.assign(x=[*t.x[:-1], "12O"]), "x"),
            "'x'.*'12O' at 59",
        ),
        (lambda t: recipes.measurement(t.assign(x=np.inf), "x"), "'x' has inf"),
        (lambda t: recipes.measurement(t, "x", "mode"), "'mode'"),
        (lambda t: recipes.measurement(t[:3], "x", cluster="unit"), "'unit'.*two clusters"),
        (lambda t: recipes.share(t, "said", ["Y"]), "'said' has no level 'Y'"),
        (lambda t: recipes.difference(t, "x", "arm", "a", "c"), "'arm' has no level 'c'"),
        (lambda t: recipes.difference(t, "x", "arm", "a", "a"), "Both groups"),
        (lambda t: recipes.difference(t[:3], "x", "arm", "a", "b"), "'b' needs at least two"),
        (lambda t: recipes.change(t, "x", "x"), "'x' is given twice"),
        (lambda t: recipes.slope(t.assign(x=3), "x", "y"), "'x' is 3"),
    ],
)
def test_bad_input_names_the_column_and_the_value(call, words):
    with pytest.raises(ValueError, match=words):
        call(study(1))
