import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from helpers import bootstrap, groups, permutation_test, recipes, resample
from tests.lessons.running import assert_named

HARMLESS = {
    # The groups are independent, so a sum has the standard error of a difference, of either sign.
    2: [
        "np.median(first) - np.median(second) -> np.median(first) + np.median(second)",
        "np.median(first) - np.median(second) -> np.median(second) - np.median(first)",
    ],
    # A standard error has no sign.
    3: ["after - before -> before - after"],
}
PILES, FAN = 1, 2  # the explorers that follow that of the schools


def numbers(caption):
    return [float(word) for word in re.findall(r"-?\d+(?:\.\d+)?", caption.replace("95%", ""))]


def test_the_law_schools_match_the_book(ran):
    assert ran.law.estimate == approx(0.776374, abs=1e-6)
    assert ran.law.se == approx(0.133, rel=0.07)
    assert ran.correlations == approx(ran.law.replicates)


def test_columns_resampled_apart_lose_their_link(ran):
    ran.says("Around 0.")
    assert np.mean(ran.correlations_apart) == approx(0, abs=0.02)
    *_, low, high = numbers(ran.caption(0, way="Each column by itself"))
    assert low < 0 < high < ran.law.estimate


def test_columns_resampled_apart_invent_schools(ran):
    def share_real(tables):
        rows = np.concatenate(tables[:40])
        return (rows[:, None] == ran.schools).all(axis=2).any(axis=1).mean()

    assert share_real(ran.whole_rows) == 1 and share_real(ran.columns_apart) < 0.15


def test_the_correlation_rises_without_the_lone_school(ran):
    drawn = np.array([ran.lsat[0] in table[:, 0] for table in ran.whole_rows[:40]])
    shown = np.array(ran.correlations[:40])
    assert shown[~drawn].mean() > ran.law.estimate + 0.05 > shown[drawn].mean()


def test_the_recipe_gives_the_interval_that_was_built_by_hand(ran):
    # The low end has a noise of 0.06 in each. Only the recipe moves an end out to Student's t.
    assert ran.report.method == "bootstrap-t"
    assert ran.report.low == approx(ran.by_hand[0], abs=0.25)
    assert ran.report.high == approx(ran.by_hand[1], abs=0.04)
    reach = stats.t.ppf(0.975, 14) * ran.own_se(ran.schools)
    assert ran.report.high >= np.tanh(ran.fisher(ran.schools) + reach) - 1e-9


def test_the_lone_school_pulls_bootstrap_t_down_to_zero(ran):
    assert ran.report.low < ran.says("down to about 0, or below") + 0.06  # its noise
    assert ran.law_intervals["Percentile"][0] > ran.law_intervals["BCa"][0] > 0.25
    assert recipes.correlation(ran.named[1:], "LSAT", "GPA", seed=ran.SEED).low > 0.5


@pytest.mark.thorough
def test_the_coverage_for_a_correlation_of_fifteen_rows(lesson):
    ran, rng = lesson("08"), np.random.default_rng(0)
    truth, caught = ran.law.estimate, []
    for seed, rows in enumerate(
        rng.multivariate_normal([0, 0], [[1, truth], [truth, 1]], (2000, 15))
    ):
        answer = recipes.correlation(pd.DataFrame(rows), 0, 1, seed=seed)
        low, high = np.quantile(answer.replicates, [0.025, 0.975])
        caught.append([answer.low <= truth <= answer.high, low <= truth <= high])
    claimed = ran.says("about 96% of the time, and the percentile interval about 91%")
    assert 100 * np.mean(caught, axis=0) == approx(claimed, abs=2)  # three times the noise


def test_the_line_is_that_of_least_squares(ran):
    assert ran.slope(ran.days) == approx(0.851840, abs=1e-6)
    assert ran.fitted == approx(np.polyval(np.polyfit(ran.index, ran.apple, 1), ran.index))


def test_the_scheme_makes_the_resample_that_was_made_by_hand(ran):
    assert resample(ran.days, scheme=ran.residuals, seed=ran.SEED)[0] == approx(ran.new_days)


def test_the_lines_lie_closest_in_the_middle(ran):
    for fan in ran.fans.values():
        assert fan.std(axis=0).min() > 1.5 * (fan @ [0.4, 0.6]).std()


def test_the_schemes_agree_and_neither_rules_out_a_beta_of_one(ran):
    assert ran.betas["Pairs"].se == approx(ran.betas["Residuals"].se, rel=0.15)
    for way in ran.SCHEMES:
        *_, low, high = numbers(ran.caption(FAN, way=way))
        assert low < ran.says("rule out a beta of 1") < high


def test_only_residuals_fail_and_only_on_uneven_scatter(ran):
    ran.says("delivers only about [three in four]")
    covered = pd.DataFrame(ran.covered).stack().to_dict()
    assert covered.pop(("Residuals", "Uneven")) == approx(0.75, abs=0.08)
    promise = ran.says("within a few points of the promised 95%") / 100
    assert list(covered.values()) == approx([promise] * 3, abs=0.07)


@pytest.mark.thorough
@pytest.mark.parametrize("scatter", ["even", "uneven"])
def test_the_recipe_for_a_slope_keeps_its_promise(lesson, scatter):
    ran, rng = lesson("08"), np.random.default_rng(0)
    tables = (pd.DataFrame(ran.names[scatter](rng, 100)) for _ in range(1000))
    answers = [recipes.slope(table, 0, 1, seed=seed) for seed, table in enumerate(tables)]
    covered = 100 * np.mean([answer.low <= 1 <= answer.high for answer in answers])
    assert covered == approx(ran.says("about 95% in both populations"), abs=2)


def test_apples_lead(ran):
    assert round(ran.apple.sum() / 100, 3) == ran.says("add up to 0.458")
    assert round(ran.index.sum() / 100, 3) == ran.says("the index's to 0.139")
    assert round(ran.paired.estimate) == ran.says("led by about 32")


def test_pairing_cancels_shared_luck(ran):
    errors = ran.paired.se, ran.unpaired.se
    assert errors == approx((15.4958, 19.8850), rel=0.03)
    assert errors == approx(ran.says("from about 15 points to about 20"), abs=1)


def test_dividends_are_most_of_the_margin_above_zero(ran):
    dividends, low = ran.says("worth about 2 points a year"), ran.paired.interval()[0]
    assert ran.unpaired.interval()[0] < 0 < low < 2 * dividends
    fair = bootstrap(ran.apple - ran.index - dividends / 251, np.sum, B=5000, seed=ran.SEED)
    assert ran.fair == approx(fair.interval())
    assert abs(ran.fair[0]) < 0.1 * fair.se


def test_bootstrap_t_also_puts_the_fair_leads_low_end_near_zero(ran):
    ran.says("about [zero], as it is by bootstrap-t")
    daily = recipes.change(pd.DataFrame(ran.days), 0, 1, seed=ran.SEED)
    assert daily.method == "bootstrap-t" and abs(251 * daily.low - 2) < 0.2 * ran.paired.se


def test_the_mices_recipe_is_wider_than_welchs_and_has_a_doubt(ran):
    welch = stats.ttest_ind(ran.treated, ran.control, equal_var=False).confidence_interval()
    low, high = ran.mice.interval()
    assert ran.benefit.low - 1e-9 <= welch.low < low < high < welch.high
    assert welch.high <= ran.benefit.high + 1e-9
    ran.says("adds a [doubt] even to its own")
    assert ran.benefit.doubts and ran.benefit.method == "bootstrap-t"


def test_the_mice_gain_a_month_give_or_take_a_lot(ran):
    assert round(ran.mice.estimate) == ran.says("about 31 days longer")
    assert ran.gains.std() == approx(ran.mice.se, rel=0.045)
    assert ran.mice.interval()[0] < 0 and ran.mice.interval()[1] > 70


def test_chance_does_as_well_one_time_in_seven(ran):
    ran.says("about [one] time in [seven]")
    assert ran.p_value(ran.treated, ran.control) == ran.test.p_value
    assert ran.test.p_value == approx(0.14056, abs=0.015)


def test_both_directions_double_the_p_value(ran):
    both = permutation_test(ran.treated, ran.control, ran.gain, B=4999, seed=ran.SEED)
    assert both.p_value == 2 * ran.test.p_value


def test_the_two_piles_are_about_as_wide(ran):
    assert ran.test.replicates.std() == approx(ran.gains.std(), rel=0.1)


def test_longer_lives_move_the_resamples_and_only_widen_the_shuffles(ran):
    extra = int(ran.says("Drag to 100"))
    before, after = (np.array(numbers(ran.caption(PILES, extra=days))) for days in (0, extra))
    assert after[2:4] == approx(before[2:4] + extra, abs=1)
    gain, p, _, _, low, high = after
    assert p < 0.01 and low < before[4] < 0 < before[5] < high < gain
    assert ran.shuffled_gains(ran.treated + extra, ran.control).mean() == approx(0, abs=2)


def test_shuffling_raises_false_alarms_when_the_small_group_is_the_wide_one(ran):
    stated = ran.says(
        "10 values with a standard deviation of 3, and the other has 40 with one of 1"
    )
    simulated = [ran.small.shape[1], ran.small.std(), ran.large.shape[1], ran.large.std()]
    assert simulated == approx(stated, rel=0.03)
    claimed = ran.says("a false alarm about 23% of the time")
    assert 100 * ran.by_shuffling == approx(claimed, abs=4)  # three times the noise
    assert ran.as_shuffled.std() < 0.7 * ran.as_drawn.std()


def test_each_repair_helps_and_both_together_keep_the_promise(ran):
    (_, shifted), (shuffled_t, both) = 100 * np.array(list(ran.alarms.values()))
    alone = ran.says("false alarms nearly 10% of the time")
    assert [shifted, shuffled_t] == approx([alone, alone], abs=3.5)
    assert both == approx(ran.says("Together they give about 5%"), abs=2.1)


def test_t_is_welchs(ran):
    welch = stats.ttest_ind(ran.small, ran.large, axis=1, equal_var=False)
    assert ran.t_of(ran.small, ran.large) == approx(welch.statistic)


def alarms_of(test, statistic, sizes, count):
    """The false alarms, in per cent, of new studies whose groups have the spreads 3 and 1."""
    rng = np.random.default_rng(0)
    studies = zip(rng.normal(0, 3, (count, sizes[0])), rng.normal(0, 1, (count, sizes[1])))
    return 100 * np.mean([test(a, b, statistic) <= 0.05 for a, b in studies])


@pytest.mark.thorough
def test_the_false_alarms_in_the_long_run(lesson):
    ran = lesson("08")
    claimed = ran.says("a false alarm about 23% of the time")
    assert alarms_of(ran.shuffle_test, ran.gain_of, (10, 40), 6000) == approx(claimed, abs=2)
    assert alarms_of(ran.shift_test, ran.t_of, (10, 40), 6000) == approx(5, abs=1)
    ran.says("Shuffling the gain does [little] harm if the groups are of one size")
    for size in 10, 25:
        assert alarms_of(ran.shuffle_test, ran.gain_of, (size, size), 2000) < 8


@pytest.mark.thorough
def test_the_recipes_interval_is_a_fair_test_of_equal_means(lesson):
    ran, names, missed = lesson("08"), ["a"] * 10 + ["b"] * 40, []
    for seed, values in enumerate(np.hstack([ran.small, ran.large])):
        table = pd.DataFrame({"x": values, "group": names})
        answer = recipes.difference(table, "x", "group", "a", "b", seed=seed)
        missed.append(not answer.low <= 0 <= answer.high)
    assert 0.02 < np.mean(missed) < 0.07


def test_the_inverted_test_matches_a_count_of_all_deals(ran):
    deals = np.array(list(combinations(range(16), 7)))
    kept = []
    for guess in ran.guesses:
        sums = np.r_[ran.treated - guess, ran.control][deals].sum(axis=1)
        if min(np.mean(sums >= sums[0]), np.mean(sums <= sums[0])) > 0.025:
            kept.append(guess)
    assert ran.kept[[0, -1]] == approx([kept[0], kept[-1]], abs=4)
    assert set(np.diff(ran.kept)) == {2}


def test_the_inverted_test_is_a_little_wider_than_the_bootstrap(ran):
    ran.says("a little [wider] than the percentile interval")
    assert 1 < np.ptp(ran.kept) / np.ptp(ran.mice.interval()) < 1.25


@pytest.mark.thorough
def test_the_inverted_test_keeps_its_promise_where_the_bootstrap_falls_short(lesson):
    ran, rng = lesson("08"), np.random.default_rng(0)
    by_tests, by_bootstrap = [], []
    for lives in rng.exponential(60, size=(2000, 16)):
        a, b = lives[:7], lives[7:]  # as they are once the true effect is taken off
        by_tests.append(2 * min(ran.p_value(a, b), ran.p_value(b, a)) > 0.05)
        gains = rng.choice(a, (1000, 7)).mean(axis=1) - rng.choice(b, (1000, 9)).mean(axis=1)
        by_bootstrap.append(np.quantile(gains, [0.025, 0.975]).prod() < 0)
    assert 100 * np.mean(by_tests) == approx(ran.says("its promise of 95%"), abs=1.5)
    assert np.mean(by_bootstrap) < 0.93


def test_the_mices_medians_are_less_steady_than_their_means(ran):
    medians = [bootstrap(mice, np.median, seed=1).se for mice in (ran.treated, ran.control)]
    assert np.hypot(*medians) > ran.mice.se


def test_sorted_columns_make_an_interval_far_too_narrow(lesson):
    ran, ratios = lesson("08"), []
    for old, new in np.random.default_rng(0).exponential(30, size=(20, 2, 40)):
        wrong = bootstrap(np.sort(new) - np.sort(old), np.mean, B=200, seed=1)
        ratios.append(wrong.se / bootstrap(groups(new, old), ran.gain, B=200, seed=1).se)
    assert np.median(ratios) < 0.4
    assert ran.answer(4, 'letter = "A"').state == "right"


LINK = "link = bootstrap(days, correlation, seed=1)"
MEDIAN = "def gap(a, b): return np.median(a) - np.median(b)\ndef median_se(a, b): return "
LOOP = """def median_se(a, b):
    rng = np.random.default_rng(SEED)
    first, second = rng.choice(a, (1000, {})), rng.choice(b, (1000, {}))
    return np.std(np.median(first, axis=1) - np.median(second, axis=1))"""
CHANGE = "def change_se(b, a): return "
SE_A, SE_B = "bootstrap(a, np.median, seed=1).se", "bootstrap(b, np.median, seed=2).se"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, LINK + ".interval(0.9)", "I expected about"),
        (1, LINK + ".interval(0.99)", "I expected about"),
        (1, LINK, "whole result"),
        (1, "link = law.interval()", "I expected about"),
        (1, "link = betas['Pairs'].interval()", "slope"),
        (1, "link = np.quantile(correlations_apart, [0.025, 0.975])", "holds 0"),
        (2, MEDIAN + "bootstrap(groups(a, b), gain, seed=1).se", "for the means"),
        (2, LOOP.format(7, 9), "7 and 9"),
        (2, LOOP.format(7, "len(b)"), "I expected about"),
        (2, LOOP.format("len(a)", 9), "I expected about"),
        (2, LOOP.format("len(a)", "len(a)"), "I expected about"),
        (2, LOOP.format("len(b)", "len(a)"), "I expected about"),
        (2, MEDIAN + SE_A, "second median"),
        (2, MEDIAN + SE_B, "first median"),
        (2, MEDIAN + "gap(a, b)", "difference itself"),
        (2, MEDIAN + "bootstrap(groups(a, b), gap, B=20, seed=1)", "whole result"),
        (2, MEDIAN + "bootstrap(groups(treated, control), gap, seed=1).se", "I expected about"),
        (2, MEDIAN + f"{SE_A} + {SE_B}", "I expected about"),
        (2, MEDIAN + f"{SE_A} - {SE_B}", "I expected about"),
        (2, MEDIAN + "bootstrap(np.r_[a, b], np.median, seed=1).se", "I expected about"),
        (2, MEDIAN + "np.std(np.r_[a, b])", "I expected about"),
        (2, MEDIAN + "np.std(a)", "I expected about"),
        (
            2,
            MEDIAN + "permutation_test(a, b, gap, B=999, seed=1).replicates.std()",
            "I expected about",
        ),
        (3, CHANGE + "bootstrap(groups(a, b), gain, seed=1).se", "is a pair"),
        (3, CHANGE + "bootstrap(a - b, np.median, seed=1).se", "I expected about"),
        (3, CHANGE + "np.std(a - b) / np.sqrt(32)", "I expected about"),
        (3, CHANGE + "np.std(a - b)", "single changes"),
        (3, CHANGE + "np.mean(a - b)", "mean change itself"),
        (3, CHANGE + "bootstrap(a, np.mean, seed=1).se", "I expected about"),
        (3, CHANGE + "bootstrap(a - b, np.sum, seed=1).se", "I expected about"),
    ],
)
def test_wrong_answers_get_a_true_reason(lesson, which, code, words):
    assert_named(lesson("08"), which, code, words)


def test_the_level_is_not_blamed_for_the_wrong_scheme(lesson):
    # Resampled residuals give an interval that is as narrow as that of the level 90%.
    code = "link = bootstrap(days, correlation, scheme=residuals, B=4000, seed=1).interval()"
    verdict = lesson("08").answer(1, code)
    assert verdict.state == "wrong" and "whole rows" in verdict.message, verdict
    assert "level" not in verdict.message


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 21), marks=pytest.mark.thorough)]
)
@pytest.mark.parametrize(
    "which, code",
    [
        (1, "link = bootstrap(days, correlation, seed=SEED).interval()"),
        (1, "link = bootstrap(days, correlation, seed=SEED).interval(0.95, 'normal')"),
        (1, "link = bootstrap(days, correlation, B=2000, seed=SEED).interval(0.95, 'bca')"),
        (
            1,
            "found = recipes.correlation(pd.DataFrame(days), 0, 1, seed=100 + SEED)\n"
            "link = found.low, found.high",
        ),
        (2, MEDIAN + "bootstrap(groups(a, b), gap, B=500, seed=SEED).se"),
        (2, MEDIAN + "np.hypot(*[bootstrap(x, np.median, seed=SEED).se for x in (a, b)])"),
        (2, LOOP.format("len(a)", "len(b)")),
        (3, CHANGE + "bootstrap(b - a, np.mean, seed=SEED).se"),
        (3, CHANGE + "bootstrap(np.c_[a, b], lambda t: gain(*t.T), seed=SEED).se"),
    ],
)
def test_right_answers_are_accepted_from_any_seed(lesson, which, code, seeds):
    for seed in seeds:
        verdict = lesson("08").answer(which, f"SEED = {seed}\n{code}")
        assert verdict.state == "right", (seed, verdict)
