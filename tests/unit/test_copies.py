"""A row or a cluster drawn twice is two; and the doubts that say when resampling is not enough."""

import warnings

import numpy as np
import pandas as pd
import pytest
import scipy.stats
import statsmodels.formula.api as smf
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from helpers import (
    BootstrapWarning,
    blocks,
    bootstrap,
    clusters,
    coverage_study,
    groups,
    iid,
    load_pupils,
    permutation_test,
    read_table,
    resample,
    se_of_mean,
    strata,
)
from helpers.stats.loop import batches_of_resamples, fast_loop, plain_loop
from helpers.stats.statistic import Statistic

pytestmark = pytest.mark.filterwarnings("error::helpers.BootstrapWarning")
seeds = st.integers(0, 2**32)
LABELS = {
    "numbers": lambda k: 7 * k + 3,
    "small numbers": lambda k: (10 * k).astype(np.int8),
    "decimals": lambda k: k / 2,
    "text": lambda k: np.array(["a", "a (2)", "b", "c", "d", "e", "f"])[k],
    "categories": lambda k: pd.Categorical(np.array(list("abcdefg"))[k]),
    "dates": lambda k: pd.Timestamp("2020") + pd.to_timedelta(k, "D"),
}
BY_UNIT = [
    lambda t: t.groupby("unit", observed=True).x.mean().mean(),
    lambda t: t.groupby("unit", observed=True).x.sum().std(),
    lambda t: t.x.sum() / t.unit.nunique(),
    lambda t: t.drop_duplicates("unit").x.mean(),
    lambda t: t.groupby("name").x.max().mean(),
    lambda t: t.merge(t.groupby("name").y.sum().rename("all"), on="name")["all"].mean(),
    lambda t: t.x[t.x > t.x.min()].corr(t.y),
    lambda t: (t.x - t.y.sort_values()).abs().sum(),
]


def table_of(seed, labels):
    rng = np.random.default_rng(seed)
    unit = np.arange(7).repeat(rng.integers(2, 5, 7))
    x, y = rng.normal(size=(2, len(unit)))
    names = [f"school {k}" for k in unit]
    return pd.DataFrame({"unit": LABELS[labels](unit), "name": names, "x": x, "y": y}), unit


@settings(max_examples=120)
@given(seeds, st.sampled_from(list(LABELS)), st.sampled_from(BY_UNIT), st.booleans())
def test_clusters_give_the_loop_that_numbers_each_draw(seed, labels, statistic, has_ids):
    table, unit = table_of(seed, labels)
    if has_ids:
        table.index = [f"pupil {k}" for k in range(len(table))]
    rng, loop = np.random.default_rng(seed), []
    for _ in range(4):
        drawn = [table[unit == k] for k in rng.choice(7, 7)]
        numbered = [part.assign(unit=k, name=str(k)) for k, part in enumerate(drawn)]
        loop.append(statistic(pd.concat(numbered, ignore_index=True)))
    result = bootstrap(table, statistic, scheme=clusters("unit"), B=4, seed=seed)
    assert result.replicates == approx(loop)


BY_ROW = [
    lambda t: t.x[t.x > -1].corr(t.y),
    lambda t: t[["x"]].join(t.y.sort_values()).prod(axis=1).sum(),
    lambda t: t.loc[t.x.idxmax(), "y"] + t.x.mean(),
    lambda t: t.groupby("id").x.mean().mean(),
    lambda t: t[["id", "x"]].merge(t[["id", "y"]]).eval("x * y").sum(),
]
INDEXES = [
    lambda n: pd.RangeIndex(n),
    lambda n: pd.RangeIndex(2, n + 2, name="line"),
    lambda n: pd.Index([f"row {k}" for k in range(n)]),
    lambda n: pd.MultiIndex.from_arrays(
        [np.arange(n) // 4, np.arange(n) % 4], names=["f", "t"]
    ),
]


@settings(max_examples=80)
@example(7190, INDEXES[2], BY_ROW[2], iid)  # only a copy of the largest row matters
@given(
    seeds,
    st.sampled_from(INDEXES),
    st.sampled_from(BY_ROW),
    st.sampled_from([iid, blocks(3), strata(np.arange(20) % 2)]),
)
def test_rows_give_the_loop_with_plain_numbers_whatever_the_index(
    seed, index, statistic, scheme
):
    x, y = np.random.default_rng(seed).normal(size=(2, 20))
    table = pd.DataFrame({"x": x, "y": y, "id": [f"p{k}" for k in range(20)]}, index(20))
    loop = [
        statistic(table.iloc[rows].reset_index(drop=True).assign(id=range(20)))
        for rows in resample(np.arange(20), scheme=scheme, B=4, seed=seed)
    ]
    assert bootstrap(table, statistic, scheme=scheme, B=4, seed=seed).replicates == approx(loop)


def test_the_mean_of_school_means():
    pupils = load_pupils()
    result = bootstrap(
        pupils,
        lambda t: t.groupby("school").score.mean().mean(),
        scheme=clusters("school"),
        seed=1,
    )
    exact = se_of_mean(pupils.groupby("school").score.mean())
    assert result.se == approx(exact, rel=4 / np.sqrt(2000)) and exact == approx(
        0.238, rel=0.04
    )


@pytest.mark.parametrize("way", ["column", "index", "labels"])
def test_revenue_per_user_surrounds_its_estimate(way):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {"user": rng.integers(60, size=300), "paid": rng.exponential(size=300)}
    )
    data = table.set_index("user") if way == "index" else table
    scheme = clusters(table.user if way == "labels" else "user")
    result = bootstrap(
        data, lambda t: t.paid.sum() / t.reset_index().user.nunique(), scheme=scheme, seed=1
    )
    of_totals = bootstrap(table.groupby("user", sort=False).paid.sum(), np.mean, seed=1)
    assert result.interval() == approx(of_totals.interval())


def test_a_table_that_was_read_aligns_as_a_plain_one_does():
    x, y = np.random.default_rng(1).normal(size=(2, 100))
    table = read_table(pd.DataFrame({"x": x, "y": x + y}).to_csv(index=False).encode())
    read, plain = (
        bootstrap(each, BY_ROW[0], B=50, seed=1)
        for each in (table, table.reset_index(drop=True))
    )
    assert read.replicates == approx(plain.replicates)


def test_resample_gives_copies_their_own_labels():
    table, _ = table_of(1, "numbers")
    table.index = [f"pupil {k}" for k in range(len(table))]
    for drawn in resample(table, scheme=clusters("unit"), B=20, seed=1):
        assert drawn.unit.nunique() == 7 and drawn.index.is_unique
        assert set(drawn.unit % 100) <= set(table.unit)


@pytest.mark.parametrize("labels", LABELS)
def test_a_look_up_by_the_label_stays_right_and_is_told_of_the_limit(labels):
    table, _ = table_of(1, labels)
    weight = dict(zip(table.unit.unique(), range(1, 8)))
    table["weight"] = table.unit.map(weight).astype(float)
    options = {"scheme": clusters("unit"), "B": 30, "seed": 1}
    with pytest.warns(BootstrapWarning, match="'unit'.*column of its own"):
        looked_up = bootstrap(
            table, lambda t: (t.x * t.unit.map(weight).astype(float)).sum(), **options
        )
    joined = bootstrap(table, lambda t: (t.x * t.weight).sum(), **options)
    assert looked_up.replicates == approx(joined.replicates)


def test_a_look_up_by_the_index_stays_right_and_is_told_of_the_limit():
    table = pd.DataFrame({"x": np.arange(9.0), "y": np.arange(9.0) ** 2}, list("abcdefghi"))
    with pytest.warns(BootstrapWarning, match="the index"):
        outside = bootstrap(table.x, lambda x: x @ table.y[x.index].to_numpy(), B=9, seed=1)
    assert outside.replicates == approx(
        bootstrap(table, lambda t: t.x @ t.y, B=9, seed=1).replicates
    )


def test_a_look_up_by_row_numbers_is_right_or_doubted():
    x, y = np.random.default_rng(1).normal(size=(2, 40))
    table, scheme = pd.DataFrame({"x": x, "y": y}), clusters(np.arange(40) // 2)
    assert "row numbers" in doubt_of(table, lambda t: t.x @ y[t.index])
    with pytest.warns(BootstrapWarning, match="the index"):
        outside = bootstrap(table, lambda t: t.x @ y[t.index], scheme=scheme, B=9, seed=1)
    inside = bootstrap(table, lambda t: t.x @ t.y, scheme=scheme, B=9, seed=1)
    assert outside.replicates == approx(inside.replicates)


def test_whole_numbers_that_are_measured_are_never_relabelled():
    table = pd.DataFrame({"cents": np.arange(30) ** 2, "school": np.arange(30) // 3})
    for statistic in np.std, np.median, np.max, np.min:
        options = {"scheme": clusters(np.arange(30) // 3), "B": 20, "seed": 1}
        ours = bootstrap(
            table, lambda t, f=statistic: f(t.cents) / t.school.nunique(), **options
        )
        plain = bootstrap(table.cents.to_numpy(), statistic, **options)
        assert ours.replicates == approx(plain.replicates / 10)


@given(seeds, st.sampled_from([np.mean, np.median, np.std]))
def test_the_fast_path_is_the_plain_loop(seed, function):
    data = np.random.default_rng(seed).exponential(size=11)
    statistic = Statistic(function, [data], vectorized=False)
    drawn = list(batches_of_resamples([iid(data)], 11, 20, seed))
    assert plain_loop(statistic, drawn) == approx(fast_loop(statistic, drawn)[:, 0])


def trial(rng, treated, control):
    school = np.arange(treated + control).repeat(8)
    score = rng.normal(size=treated + control)[school] + rng.normal(size=len(school))
    return pd.DataFrame({"school": school, "arm": school < treated, "score": score})


def gap(t):
    return t.score[t.arm].mean() - t.score[~t.arm].mean()


def doubt_of(*arguments, method="percentile", B=400, **options):
    with warnings.catch_warnings(action="ignore"):
        return bootstrap(*arguments, B=B, seed=1, **options).doubt_about(0.95, method)


def test_clusters_are_drawn_within_their_arms():
    table = trial(np.random.default_rng(1), 5, 9)
    scheme = clusters("school", within="arm")
    for drawn in resample(table, scheme=scheme, B=20, seed=1):
        assert drawn.groupby("arm").school.nunique().tolist() == [9, 5]
    means = table.groupby(["arm", "school"]).score.mean()
    result = bootstrap(table, gap, scheme=scheme, seed=1)
    exact = np.hypot(se_of_mean(means[True]), se_of_mean(means[False]))
    assert result.se == approx(exact, rel=0.09) and result.doubt == ""
    restarted = table.assign(school=table.school % 5 + 5 * (table.school >= 10))
    with pytest.raises(ValueError, match="two levels"):
        bootstrap(restarted, gap, scheme=scheme)
    assert doubt_of(restarted, gap, scheme=clusters(["arm", "school"], within="arm")) == ""


@pytest.mark.parametrize("within", [None, "arm"])
def test_clusters_are_counted_in_each_arm(within):
    table = trial(np.random.default_rng(1), 2, 10)
    assert "only 2 clusters" in doubt_of(table, gap, scheme=clusters("school", within))
    assert doubt_of(table, lambda t: t.score.mean(), scheme=clusters("school")) == ""


def test_the_smallest_stratum_or_group_counts():
    values = np.random.default_rng(1).normal(size=41)
    table = pd.DataFrame({"score": values, "arm": np.arange(41) < 40})
    assert "only 1 row " in doubt_of(table, gap, scheme=strata("arm"))
    assert "Group 2" in doubt_of(
        groups(values[2:], values[:2]), lambda a, b: a.mean() - b.mean()
    )


@pytest.mark.parametrize("years, each", [(10, 1), (3, 4)])
def test_crossed_clusters_are_doubted_and_nested_ones_are_not(years, each):
    panel = pd.MultiIndex.from_product([range(60), range(years), range(each)]).to_frame(False)
    panel.columns = ["firm", "year", "k"]
    panel["x"] = np.random.default_rng(1).normal(size=len(panel))
    panel["land"] = panel.firm // 6
    options = {"statistic": lambda t: t.x.mean(), "B": 50}
    assert "'firm'" in doubt_of(panel, scheme=clusters(["firm", "year"]), **options)
    assert doubt_of(panel, scheme=clusters(["land", "firm"]), **options) == ""


@pytest.mark.parametrize("kind", [str, "category"])
def test_a_missing_first_level_is_flagged_for_every_coefficient(kind):
    g = pd.Series(["a"] * 2 + ["b"] * 20 + ["c"] * 20, dtype=kind)
    table = pd.DataFrame(
        {"g": g, "y": 5 * (g == "a") + np.random.default_rng(1).normal(size=42)}
    )
    with warnings.catch_warnings(action="ignore"):
        result = bootstrap(table, lambda t: smf.ols("y ~ g", t).fit().params, B=60, seed=1)
    assert all(each.doubt for each in result.values())
    if kind is str:
        (undefined,) = {each.undefined for each in result.values()}
        assert undefined > 0 and result["g[T.c]"].replicates.max() < -2


@pytest.mark.parametrize(
    "data, statistic",
    [
        (pd.Series([1] * 49 + [0]), lambda s: s.mean()),
        (["yes"] * 49 + ["no"], lambda v: 100 * np.mean(v == "yes")),
        (pd.DataFrame({"a": range(50), "b": [*range(49), 0]}), lambda t: (t.a == t.b).mean()),
    ],
)
def test_a_rare_outcome_is_doubted_however_the_share_is_written(data, statistic):
    assert "wilson(49, 50)" in doubt_of(data, statistic)


def own_scores(rows):
    """R² and the AUC of a least-squares fit, on the rows that it was fitted to."""
    x, y = np.c_[np.ones(len(rows)), rows[:, 1:]], rows[:, 0] > 0
    fitted = x @ np.linalg.lstsq(x, y)[0]
    return {"R2": fitted.var() / y.var(), "AUC": np.mean(fitted[y, None] > fitted[~y])}


@pytest.mark.parametrize("seed", range(10))
def test_a_models_score_on_its_own_rows_is_doubted_for_its_bias(seed):
    noise = np.random.default_rng(seed).normal(size=(100, 9))
    for result in bootstrap(noise, own_scores, seed=seed).values():
        assert "bias" in result.doubt


@pytest.mark.parametrize("statistic", [np.mean, np.std, np.median])
def test_plain_data_seldom_draws_a_doubt(statistic):
    study = coverage_study(lambda rng, n: rng.normal(size=n), statistic, truth=0, n=30, seed=1)
    assert np.mean([bool(result.doubt) for result in study.results]) < 0.03


def test_bootstrap_t_is_the_same_for_groups_strata_and_clusters():
    a, b = np.random.default_rng(1).exponential(size=(2, 12))
    both, arm = np.r_[a, b], np.arange(24) < 12
    runs = [
        (groups(a, b), lambda a, b: a.mean(-1) - b.mean(-1), iid),
        (both, lambda v: v[:, :12].mean(-1) - v[:, 12:].mean(-1), strata(arm)),
        (
            both.repeat(2),
            lambda v: v[:, :24].mean(-1) - v[:, 24:].mean(-1),
            clusters(np.arange(48) // 2, within=arm.repeat(2)),
        ),
    ]
    rng = np.random.default_rng(2)
    x, y = rng.choice(a, (100_000, 12)), rng.choice(b, (100_000, 12))
    estimate, se = a.mean() - b.mean(), np.sqrt((a.var() + b.var()) / 12)
    t = (x.mean(1) - y.mean(1) - estimate) / np.sqrt((x.var(1) + y.var(1)) / 12)
    welch = estimate - se * np.quantile(t, [0.975, 0.025])
    for data, statistic, scheme in runs:
        result = bootstrap(data, statistic, scheme=scheme, B=800, seed=1, vectorized=True)
        assert result.interval(method="t") == approx(welch, abs=0.5 * se)  # 4 errors of an end


@pytest.mark.parametrize("seed", [1, 2])
def test_three_groups_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    samples = [rng.normal(mean, 1, n) for mean, n in [(0, 6), (0.5, 9), (1, 7)]]

    def f(*parts, axis=-1):
        return scipy.stats.f_oneway(*parts, axis=axis).statistic

    def to_control(a, b, c, axis=-1):
        return np.maximum(abs(b.mean(axis) - a.mean(axis)), abs(c.mean(axis) - a.mean(axis)))

    def trend(a, b, c, axis=-1):
        return c.mean(axis) - a.mean(axis)

    for statistic, tail in (f, "greater"), (to_control, "greater"), (trend, "two-sided"):
        ours = permutation_test(*samples, statistic, seed=seed, vectorized=True)
        theirs = scipy.stats.permutation_test(
            samples, statistic, alternative=tail, random_state=1
        )
        assert ours.p_value == approx(theirs.pvalue, abs=0.04)  # 4 errors of a doubled tail
    by_name = permutation_test(a=samples[0], b=samples[1], statistic=f, B=9, seed=1)
    assert by_name.observed == f(*samples[:2])
    with pytest.raises(ValueError, match="must be a function"):
        permutation_test(*samples)


def test_a_permutation_test_aligns_tables_with_the_same_labels():
    x = np.random.default_rng(1).normal(size=(2, 15, 2))
    plain = [pd.DataFrame(part, columns=["x", "y"]) for part in x]
    labelled = [table.rename_axis("line") for table in plain]
    first, second = (
        permutation_test(*tables, lambda a, b: BY_ROW[0](a) - BY_ROW[0](b), B=20, seed=1)
        for tables in (plain, labelled)
    )
    assert first.replicates == approx(second.replicates)
