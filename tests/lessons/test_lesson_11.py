import re
import warnings
from inspect import signature

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from helpers import bootstrap, clusters, permutation_test, recipes, wilson
from tests.lessons.running import assert_named

# With B = 1,000 a standard error has a noise of 2.2%, and an interval's end one of 0.085 standard
# errors. A coverage from 1,000 surveys has one of up to 1.6 points. Each tolerance is about three.
SE_NOISE, END_NOISE, COVERAGE_NOISE = 0.07, 0.26, 4.5
SURVEYS, SHARE = 0, 1  # the explorers


def coverages(ran, which, **values):
    """The coverages that follow the colon in an explorer's caption, in per cent."""
    listed = ran.caption(which, **values).split(":")[-1]
    return [int(word) for word in re.findall(r"(\d+)%", listed)]


def test_the_calls_are_those_of_the_experiment(ran):
    assert len(ran.applications) == ran.says("4,870 fictitious applications")
    assert len(ran.white) == len(ran.black) == ran.says("2,435 applications of each kind")
    assert [ran.white.sum(), ran.black.sum()] == [235, ran.says("smallest count was 157 calls")]
    shares = ran.says("9.65% of the time, and Black-sounding names 6.45%: about three calls")
    assert [100 * ran.white.mean(), 100 * ran.black.mean()] == approx(shares, abs=0.005)
    assert ran.calls.estimate == approx(3.2033, abs=1e-4)
    assert ran.calls.estimate == approx(ran.says("The gap is 3.2 *percentage"), abs=0.05)


def test_the_gaps_interval_matches_the_reference_by_hand_and_by_strata(ran):
    assert ran.says("about 1.7 to 4.7 points") == approx([1.68, 4.72], abs=0.05)
    for replicates in ran.gaps, ran.calls.replicates:
        assert replicates.std() == approx(0.779, rel=SE_NOISE)
        ends = np.quantile(replicates, [0.025, 0.975])
        assert ends == approx([1.68, 4.72], abs=END_NOISE * 0.779)


def test_the_shuffles_are_those_of_fishers_exact_test(ran):
    table = [[called.sum(), np.sum(~called)] for called in (ran.white, ran.black)]
    assert stats.fisher_exact(table).pvalue == approx(4.76e-5, rel=0.002)
    exact = 100 * 2 * stats.hypergeom(4870, 392, 2435).std() / 2435
    assert ran.test.replicates.std() == approx(exact, rel=0.05)
    assert ran.test.p_value <= 0.003


def test_no_p_value_can_be_below_the_floor(ran):
    shuffles, floor = ran.says(
        "With 1,999 shuffles, this test cannot give a p-value below 0.001"
    )
    assert len(ran.test.replicates) == shuffles
    extreme = permutation_test(np.ones(50), np.zeros(50), ran.difference, B=1999, seed=1)
    assert extreme.p_value == approx(floor)


def test_the_limits_of_both_tables_are_stated(ran):
    ran.says("this table does [not] record the advertisements")
    assert set(ran.applications) == {"name", "call", "called"}
    ran.says("the survey is [observational]")


def test_fifty_of_fifty_has_no_width_but_wilsons_interval_has(ran):
    ran.says("runs from 100% to 100%")
    assert list(ran.every_interval(50)["Percentile"][50]) == [1, 1]
    assert wilson(50, 50) == approx((0.92865, 1), abs=1e-5)
    assert (ran.kept.min(), ran.kept.max()) == approx(wilson(50, 50), abs=1e-4)
    assert 1 / (1 - ran.kept.min()) == approx(ran.says("one photograph in 14"), abs=0.5)


@pytest.mark.parametrize("yes", [0, 3, 25, 48])
def test_the_binomial_gives_the_interval_of_many_resamples(lesson, yes):
    result = bootstrap(1.0 * (np.arange(50) < yes), np.mean, B=100_000, seed=1)
    exact = lesson("11").every_interval(50)["Percentile"][yes]
    assert np.quantile(result.replicates, [0.025, 0.975]) == approx(exact)


def test_the_exact_coverage_is_that_of_simulated_samples(lesson):
    ran, counts = lesson("11"), np.random.default_rng(0).binomial(20, 0.93, 100_000)
    for intervals in ran.every_interval(20).values():
        low, high = intervals[counts].T
        simulated = np.mean((low <= 0.93) & (high >= 0.93))
        assert ran.exact_coverage(intervals, 0.93) == approx(simulated, abs=0.005)


def test_the_percentile_interval_fails_an_accurate_classifier(ran):
    percentile, wilsons = coverages(ran, SHARE, n=50, share=98)
    assert percentile == approx(ran.says("About 65."), abs=2) and wilsons > 90
    assert ran.says("In 36% of such tests") == round(100 * 0.98**50)


def test_the_method_hardly_matters_at_one_half(ran):
    assert coverages(ran, SHARE, share=ran.says("true share to 50%")) == approx(
        [95, 95], abs=2.5
    )


def test_a_larger_n_moves_the_collapse_and_does_not_remove_it(ran):
    assert coverages(ran, SHARE, n=200, share=98)[0] > 90
    for n in ran.TRIES:
        assert ran.curves[n, "Percentile"][[0, -1]].max() < 20


def test_wilsons_interval_has_dips_but_no_collapse(ran):
    for intervals in (ran.possible[n]["Wilson's"] for n in ran.TRIES):
        beside_the_ends = np.r_[intervals[1:, 0] - 1e-9, intervals[:-1, 1] + 1e-9]
        lowest = 100 * ran.exact_coverage(intervals, beside_the_ends[:, None]).min()
        assert ran.says("stays above 83%") < lowest < 90


def test_the_count_of_the_rarer_outcome_matters_and_not_n(lesson):
    ran = lesson("11")
    for n in 50, 200, 1000:
        intervals = ran.every_interval(n)["Percentile"]
        assert ran.exact_coverage(intervals, 1 / n) == approx(0.63, abs=0.01)
        assert ran.exact_coverage(intervals, 25 / n) == approx(0.95, abs=0.02)


@pytest.mark.thorough
@pytest.mark.parametrize("compare", [np.subtract, np.divide])
def test_a_few_dozen_of_each_outcome_will_do_for_two_shares(compare):
    rng, truth = np.random.default_rng(0), np.array([0.054, 0.036])
    seen = rng.binomial(1000, truth, (2000, 2)) / 1000
    first, second = rng.binomial(1000, seen, (999, 2000, 2)).T / 1000
    low, high = np.quantile(compare(first, second), [0.025, 0.975], axis=1)
    assert np.mean((low <= compare(*truth)) & (compare(*truth) <= high)) == approx(
        0.95, abs=0.02
    )


def test_newcombes_rule_by_hand_is_the_recipe_and_agrees_with_resampling(ran):
    assert ran.newcombe == approx((ran.report.low, ran.report.high))
    assert 100 * np.array(ran.newcombe) == approx(ran.says("about 1.7 to 4.7 points"), abs=0.05)


def test_real_schools_differ_far_more_than_dealt_ones(ran):
    assert [len(ran.pupils), len(ran.members)] == ran.says("7,185 pupils in 160 schools")
    assert ran.kinds.sum() == 70 and ran.ses.mean() == approx(0, abs=0.001)
    assert ran.real.std() > 2.4 * ran.dealt.std()


def test_the_leads_standard_errors_match_the_reference(ran):
    assert ran.leads.estimate == approx(2.8062, abs=1e-4)
    assert ran.says("a standard error of about 0.16 points") == approx(0.1587, abs=0.005)
    assert ran.by_pupil.std() == approx(0.1587, rel=SE_NOISE)
    for se in ran.by_school.std(), ran.leads.se:
        assert se == approx(
            ran.says("gives about 0.42, about [two and a half] times"), rel=SE_NOISE
        )
    assert ran.leads.se / ran.by_pupil.std() == approx(2.5, rel=0.18)
    assert ran.leads.interval() == approx((1.98, 3.62), abs=END_NOISE * 0.42)


def test_the_pupils_are_worth_a_seventh_of_their_number(ran):
    worth = len(ran.pupils) * (ran.by_pupil.std() / ran.leads.se) ** 2
    assert worth == approx(ran.says("only about 1,000 independent ones"), rel=0.2)


def test_the_likeness_within_a_sector_is_as_stated(ran):
    rest = ran.score - ran.pupils.groupby("catholic")["score"].transform("mean").to_numpy()
    means = np.array([rest[rows].mean() for rows in ran.members])
    between = ran.sizes @ means**2 / (160 - 2)
    within = (rest @ rest - ran.sizes @ means**2) / (7185 - 160)
    alike = (between - within) / (between + (ran.sizes.mean() - 1) * within)
    assert alike == approx(ran.says("it is about 0.14"), abs=0.005)


def test_alike_is_the_correlation_of_two_simulated_pupils(ran):
    first, second = ran.surveys(0.3, 80)[:, :, :2].reshape(-1, 2).T
    assert np.corrcoef(first, second)[0, 1] == approx(0.3, abs=0.01)


def test_the_short_cuts_give_what_resampling_gives(ran):
    scores = ran.surveys(0.15, 20)[0]
    for way, data in ("Pupils", scores.ravel()), ("Schools", scores):
        result = bootstrap(data, lambda rows: rows.mean(), B=4000, seed=1)
        ends = result.interval(0.95, "normal")
        assert ran.found[0.15, 20][way][0] == approx(ends, abs=0.08 * result.se)


def test_more_schools_do_not_cure_resampling_pupils(ran):
    ran.says("only about [two] times in [three]")
    ran.says("about [half] as long as they should be")
    for count in 20, 80:
        assert coverages(ran, SURVEYS, alike=0.15, count=count)[0] == approx(
            67, abs=COVERAGE_NOISE
        )
        intervals = ran.found[0.15, count]["Pupils"]
        needed = 2 * 1.96 * intervals.mean(axis=1).std()
        assert np.diff(intervals).mean() / needed == approx(0.5, abs=0.05)


def test_a_faint_likeness_costs_ten_points(ran):
    assert coverages(ran, SURVEYS, alike=0)[0] == approx(95, abs=2.5)
    assert coverages(ran, SURVEYS, alike=ran.says("just 0.05"))[0] == approx(
        84, abs=COVERAGE_NOISE
    )


def test_few_schools_fall_short_with_the_normal_interval(ran):
    for alike in ran.ALIKE:
        few = coverages(ran, SURVEYS, alike=alike, count=5)[1]
        assert few == approx(ran.says("delivers only about 85%"), abs=COVERAGE_NOISE)


def test_students_t_keeps_its_promise_with_five_schools(ran):
    promise, count = ran.says("delivers 95% even with 5 of these schools")
    for alike in ran.ALIKE:
        assert coverages(ran, SURVEYS, alike=alike, count=int(count))[2] == approx(
            promise, abs=2.5
        )
    textbook = stats.ttest_1samp(ran.surveys(0.15, 5)[0].mean(axis=1), 0).confidence_interval()
    assert ran.found[0.15, 5]["Schools, Student's t"][0] == approx(tuple(textbook))


def test_the_recipe_is_never_narrower_than_students_t_on_the_schools(ran):
    students = ran.found[0.15, 5]["Schools, Student's t"]
    for scores, (low, high) in zip(ran.surveys(0.15, 5)[:20], students):
        table = pd.DataFrame({"school": np.repeat(range(5), 20), "score": scores.ravel()})
        answer = recipes.measurement(table, "score", cluster="school")
        assert answer.low <= low + 1e-9 and answer.high >= high - 1e-9


@pytest.mark.thorough
def test_the_recipe_falls_short_with_a_doubt_if_a_few_clusters_hold_most_rows(lesson):
    lesson("11").says("fall [short] if a few large clusters hold most of the rows: a [doubt]")
    rng, caught = np.random.default_rng(0), []
    school = np.repeat(range(40), [10] * 36 + [300] * 4)
    for seed in range(2000):
        score = rng.normal(0, 0.15**0.5, 40)[school] + rng.normal(0, 0.85**0.5, len(school))
        table = pd.DataFrame({"school": school, "score": score})
        answer = recipes.measurement(table, "score", cluster="school", seed=seed)
        caught.append(answer.low <= 0 <= answer.high)
        assert any("large clusters" in doubt for doubt in answer.doubts)
    assert 0.9 < np.mean(caught) < 0.95


def test_with_160_schools_the_recipe_is_near_the_percentile_interval(ran):
    ran.says("With 160 schools, the percentile interval was nearly the [same]")
    assert ran.by_recipe.method == "bootstrap-t"
    assert ran.by_recipe.estimate == approx(ran.leads.estimate)
    ends = ran.by_recipe.low, ran.by_recipe.high
    assert ends == approx(ran.leads.interval(), abs=0.1 * np.ptp(ends))


def test_bootstrap_t_widens_a_coefficients_interval_with_few_schools(lesson):
    ran = lesson("11")
    chosen = ran.pupils.groupby("catholic")["school"].unique().map(lambda labels: labels[:5])
    few = ran.pupils[ran.pupils["school"].isin(np.concatenate(list(chosen)))]
    scheme = clusters("school", within="catholic")
    lead = bootstrap(few, ran.fit, scheme=scheme, B=100, seed=1)["lead"]
    assert np.ptp(lead.interval(method="t")) > np.ptp(lead.interval())


def test_the_regression_matches_the_reference(ran):
    assert [ran.fitted["lead"], ran.fitted["slope"]] == approx([1.9350, 2.9486], abs=1e-4)
    assert ran.model["lead"].se == approx(0.3172, rel=SE_NOISE)


def test_status_accounts_for_part_of_the_lead(ran):
    assert ran.lead(ran.ses, ran.catholic) > 0.25
    leads = [ran.leads.estimate, ran.model["lead"].estimate]
    assert leads == approx(ran.says("falls from 2.8 points to 1.9"), abs=0.05)
    assert ran.model["lead"].interval()[0] > 1


def test_scipy_agrees_on_paired_rows(ran):
    assert ran.lead_of_schools(ran.totals, ran.sizes, ran.kinds) == approx(ran.leads.estimate)
    for method in "percentile", "BCa":
        ends = tuple(ran.compared[f"Paired, {method}"])
        assert ends == approx(ran.leads.interval(), abs=END_NOISE * 0.42)


def test_scipys_defaults_are_unpaired_and_bca(ran):
    ran.says("Its default method is [BCa]")
    with pytest.raises(ValueError, match="method"):
        stats.bootstrap((ran.totals,), np.mean, method="t")
    defaults = signature(stats.bootstrap).parameters
    assert (defaults["paired"].default, defaults["method"].default) == (False, "BCa")


def test_unpaired_columns_give_nonsense_with_no_warning(ran):
    with warnings.catch_warnings(action="error"):
        low, high = ran.from_scipy(False, "percentile")
    assert low < 0 < high < ran.leads.estimate


def test_four_schools_are_too_few_for_the_percentile_interval(lesson):
    ran, rng = lesson("11"), np.random.default_rng(0)
    means = rng.normal(size=(2000, 4))
    gains = [means[:, a] - means[:, b] for a in (0, 1) for b in (2, 3)]
    # No resample of schools can give a gain beyond these.
    assert np.mean((np.min(gains, axis=0) <= 0) & (np.max(gains, axis=0) >= 0)) < 0.7
    assert ran.answer(4, 'letter = "C"').state == "right"


SHARES = "w, b = 1.0 * white, 1.0 * black\nfrom helpers import groups\n"
TIMES = SHARES + "times = bootstrap(groups(w, b), lambda w, b: {}, seed=SEED)"
RATIO = TIMES.format("w.mean() / b.mean()")
FILTER = "accuracy = bootstrap(np.arange(80) < 78, np.mean, seed=1).ends(0.95, '{}')"
SE = "def mean(t): return t['pressure'].mean()\ndef pressure_se(t): return "
MEANS = "t.groupby('patient')['pressure'].mean()"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, FILTER.format("percentile"), "100%"),
        (1, FILTER.format("normal"), "100%"),
        (1, "accuracy = wilson(2, 80)", "share of mistakes"),
        (1, "accuracy = 100 * np.array(wilson(78, 80))", "percentages"),
        (1, "accuracy = wilson(78, 80, 0.9)", "I expected about"),
        (1, "accuracy = wilson(78, 80, 0.99)", "I expected about"),
        (1, "accuracy = stats.binomtest(78, 80).proportion_ci(0.9)", "I expected about"),
        (1, "accuracy = wilson(77, 80)", "I expected about"),
        (1, FILTER.format("bca"), "100%"),
        (1, "accuracy = wilson(50, 50)", "100%"),
        (1, "accuracy = 78 / 80", "two numbers"),
        (2, RATIO, "whole result"),
        (2, RATIO + ".interval(0.9)", "I expected about"),
        (2, RATIO + ".interval(0.99)", "I expected about"),
        (2, TIMES.format("b.mean() / w.mean()") + ".interval()", "upside down"),
        (2, TIMES.format("100 * w.mean() / b.mean()") + ".interval()", "100 times"),
        (2, TIMES.format("w.mean() - b.mean()") + ".interval()", "matches the gap"),
        (2, "times = calls.interval()", "matches the gap"),
        (2, "times = leads.interval()", "I expected about"),
        (3, SE + "bootstrap(t, mean, B=400, seed=1).se", "single readings"),
        (3, SE + "bootstrap(t, mean, scheme=strata('patient'), B=400, seed=1).se", "strata"),
        (3, SE + "mean(t)", "mean itself"),
        (3, SE + "bootstrap(t, mean, scheme=clusters('patient'), B=20)", "whole result"),
        (3, SE + MEANS + ".std()", "I expected about"),
        (3, SE + "leads.se", "I expected about"),
        (3, SE + f"bootstrap({MEANS}, np.median, seed=1).se", "I expected about"),
        (3, SE + MEANS + ".std() / np.sqrt(40)", "I expected about"),
        (3, SE + "t.groupby('patient')['pressure'].first().sem()", "I expected about"),
    ],
)
def test_wrong_answers_get_a_true_reason(lesson, which, code, words):
    assert_named(lesson("11"), which, code, words)


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 16), marks=pytest.mark.thorough)]
)
@pytest.mark.parametrize(
    "which, code",
    [
        (1, "accuracy = 0.91, 0.99"),
        (1, "accuracy = stats.binomtest(78, 80).proportion_ci(method='wilson')"),
        (1, "accuracy = stats.binomtest(78, 80).proportion_ci(method='exact')"),
        (1, "accuracy = 0.913, 0.997"),
        (1, "accuracy = 0.91, 1.00"),  # the exact interval, to two decimals
        (1, "accuracy = stats.binomtest(78, 80).proportion_ci(method='wilsoncc')"),
        (1, "accuracy = stats.beta(78.5, 2.5).interval(0.95)"),  # Jeffreys'
        (1, "accuracy = 0.908, 0.998"),  # Agresti-Coull
        (1, "accuracy = 0.920, 0.996"),  # mid-p
        (1, "accuracy = 0.925, 0.996"),  # likelihood ratio
        (
            1,
            "import pandas as pd\n"
            "found = recipes.share(pd.DataFrame({'ok': np.arange(80) < 78}), 'ok', [True])\n"
            "accuracy = found.low, found.high",
        ),
        (2, RATIO + ".interval()"),
        (2, RATIO + ".interval(0.95, 'normal')"),
        (
            2,
            "def ratio(t): return t[t[:, 0], 1].mean() / t[~t[:, 0], 1].mean()\n"
            "times = bootstrap(np.c_[is_white, called], ratio, seed=SEED).interval()",
        ),
        (3, SE + "bootstrap(t, mean, scheme=clusters('patient'), B=500, seed=SEED).se"),
        (3, SE + f"bootstrap({MEANS}, np.mean, seed=SEED).se"),
    ],
)
def test_right_answers_are_accepted_from_any_seed(lesson, which, code, seeds):
    for seed in seeds:
        verdict = lesson("11").answer(which, f"SEED = {seed}\n{code}")
        assert verdict.state == "right", (seed, verdict)


def test_the_mean_of_the_patients_means_is_accepted(lesson):
    name = re.search(r"def (\w+)", lesson("11").exercise(3)[0])[1]
    code = f"""def {name}(table):
    typical = lambda t: t.groupby("patient").pressure.mean().mean()
    return bootstrap(table, typical, scheme=clusters("patient"), seed=1).se"""
    assert lesson("11").answer(3, code).state == "right"
