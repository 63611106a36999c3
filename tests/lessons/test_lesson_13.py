import re
import warnings

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from helpers import BootstrapWarning, bootstrap, se_of_mean
from tests.lessons.running import assert_named, run_lesson

# A's lead over B has the same standard error as B's over A.
HARMLESS = {
    3: ["table['b'].mean() - table['a'].mean() -> table['a'].mean() - table['b'].mean()"]
}

# With B = 1,000 a standard error has a noise of 2.2%. A mean of 20 errors has one of about 1.2
# points on noise, and 0.5 for a true error on the tumours. Each tolerance is about three.
SE_NOISE, COIN_NOISE, SPLIT_NOISE = 0.07, 3.6, 1.5


@pytest.fixture(
    scope="module", params=[1, *(pytest.param(s, marks=pytest.mark.thorough) for s in (21, 41))]
)
def ran(request, lesson):
    """Seeds 20 apart, since nearer ones share most of their 20 splits."""
    return lesson("13") if request.param == 1 else run_lesson("13", SEED=request.param)


def reference(ran, model, seed):
    """The errors on the split and the resamples that scikit-learn was given."""
    x, y, x_test, y_test = ran.split(seed)
    errors = ran.estimates(model, x, y, reference_draws(seed))
    return [*errors.values(), ran.point_632(errors), ran.error(model, x, y, x_test, y_test)]


def reference_draws(seed):
    rng = np.random.default_rng(seed)
    rng.permutation(569)
    return rng.integers(100, size=(200, 100))


def noise(seed, n=100, columns=30):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, columns)), rng.integers(2, size=n)


def test_the_data_is_as_described(ran):
    assert ran.says("30 measurements of the cell nuclei in each of 569") == [30, 569]
    assert ran.measured.shape == (569, 30) and ran.diagnosis.sum() == 212
    assert len(ran.y) == ran.says("You get 100 tumours")
    assert len(ran.y_test) == ran.says("The other 469, the test set")
    assert ran.x.mean(axis=0) == approx(0, abs=1e-9) and ran.x.std(axis=0) == approx(1)
    ran.says("This is teaching, [not medicine]")


def test_both_models_match_scikit_learn(lesson):
    ran = lesson("13")
    assert 100 - ran.apparent == ran.says("gets 98 in 100 right")[0]
    squares, nearest = reference(ran, ran.least_squares, 1), reference(ran, ran.nearest, 1)
    assert squares == approx([2, 7.340, 14.608, 9.968, 11.940], abs=0.001)
    assert nearest == approx([0, 4.355, 11.903, 7.522, 6.397], abs=0.001)


@pytest.mark.thorough
def test_least_squares_matches_scikit_learn_over_twenty_splits(lesson):
    ran = lesson("13")
    errors = np.array([reference(ran, ran.least_squares, seed) for seed in range(1, 21)])
    assert errors.mean(axis=0) == approx([1.4, 5.7, 11.8, 8.0, 7.5], abs=0.05)
    apparent, corrected, *_, true = errors.T
    assert np.all(apparent < true)
    assert np.sum(abs(corrected - true) < abs(apparent - true)) == 18


@pytest.mark.thorough
def test_the_nearest_neighbours_correction_is_too_low_in_all_twenty_splits(lesson):
    ran = lesson("13")
    errors = np.array([reference(ran, ran.nearest, seed) for seed in range(1, 21)])
    assert np.all(errors[:, 1] < errors[:, -1])


def test_both_intervals_find_skill_in_noise(ran):
    truth = ran.says("Both intervals lie [below] 50%")
    for result in ran.fitted_once, ran.refitted:
        assert result.ends(0.95, "percentile")[1] < truth
    ran.says("Refitting makes it [worse]")
    assert ran.refitted.replicates.mean() < ran.fitted_once.replicates.mean() - 3
    fresh = ran.error(ran.least_squares, ran.noise, ran.coins, *noise(0, n=10_000))
    assert fresh == approx(ran.says("any model must be wrong 50% of the time"), abs=1.5)


def test_the_helper_warns_only_about_the_refitted_interval(ran):
    with pytest.warns(BootstrapWarning):
        ran.refitted.interval()
    with warnings.catch_warnings(action="error"):
        ran.fitted_once.interval()


def test_other_noise_shows_skill_too(lesson):
    ran = lesson("13")
    for seed in range(40):
        x, y = noise(seed)
        marks = ran.least_squares(x, y, x) != y
        assert bootstrap(marks, np.mean, seed=1).ends(0.95, "percentile")[1] < 0.5


@pytest.mark.thorough
def test_the_area_under_the_curve_finds_skill_in_eight_columns_of_noise(lesson):
    """The reference, 40 of 40, is for a logistic fit, which ranks noise almost as ours does."""

    def area(rows):
        x, y = rows[:, :-1], rows[:, -1]
        sums = lesson("13").weighted_sum(x, y, x)
        return np.mean(sums[y == 1, None] > sums[y == 0])

    for seed in range(40):
        result = bootstrap(np.column_stack(noise(seed, columns=8)), area, B=200, seed=1)
        assert result.ends(0.95, "percentile")[0] > 0.5


def test_a_resample_leaves_out_the_stated_rows(ran):
    different = np.mean([len(set(rows)) for rows in ran.draws])
    assert 100 - different == approx(ran.says("leaves out about 37% of the rows"), abs=1)
    assert different == approx(ran.says("only about 63 different rows"), abs=1)
    n, held, weights = ran.says("a resample of 50 has about 32 different rows, for 31 weights")
    assert held == round(n * (1 - (1 - 1 / n) ** n)) and weights == ran.x.shape[1] + 1


def test_only_the_out_of_bag_error_sees_through_noise(ran):
    nearest, squares = ran.noisy["Nearest"], ran.noisy["Least squares"]
    assert nearest["Apparent"] == ran.says("that model's apparent error is 0%")
    assert nearest["Corrected"] == approx(ran.says("half of that is about 18%"), abs=2)
    assert nearest["Corrected"] + 10 < squares["Corrected"] < 50 - COIN_NOISE
    truth = ran.says("Only the [out-of-bag] error is near 50% for both")
    assert list(ran.noisy.loc["Out-of-bag"]) == approx([truth, truth], abs=COIN_NOISE)
    assert ran.point_632(nearest) == approx(ran.says("neighbour about 32%"), abs=2.5)


def test_the_estimates_stand_around_the_truth_as_stated(ran):
    apparent, corrected, out_of_bag, true = ran.typical
    assert true == approx(ran.says("true error is about 7.5%, several times"), abs=SPLIT_NOISE)
    ran.says("The corrected error is a little [low]")
    ran.says("The out-of-bag error is too [high], because each refit learns")
    assert 3 * apparent < true and true - 3 < corrected < true < out_of_bag - 2
    assert ran.point_632(ran.typical) == approx(true, abs=SPLIT_NOISE)
    rows, least, most = ran.says("469 rows leave it a margin of 2 or 3 points")
    assert least < 2 * np.sqrt(true * (100 - true) / rows) < most


def test_your_split_is_the_one_that_was_worked_on(ran):
    assert list(ran.revealed["Your split"])[:2] == approx([ran.apparent, ran.corrected])


def explored(ran, **values):
    return [float(each) for each in re.findall(r"([\d.]+)%", ran.caption(0, **values))]


def test_more_columns_harm_a_small_sample_and_help_a_large_one(ran):
    n, many, few = map(int, ran.says("only 50 training rows, all 30 columns, the first 5"))
    ran.says("On average it [rises]")
    before, after = explored(ran, n=n, columns=few), explored(ran, n=n, columns=many)
    assert after[0] < 1 < before[0] and after[3] > before[3] + 1
    ran.says("The out-of-bag error is far too [gloomy]")
    assert after[2] > 2 * after[3]
    assert explored(ran, n=200, columns=many)[3] < explored(ran, n=200, columns=few)[3] - 1
    for means in ran.means.values():
        assert np.all(np.diff(means[:, 0]) < 0)


def test_the_two_models_match_the_reference(lesson):
    ran = lesson("13")
    a, b = ran.wrong_a > 0, ran.wrong_b > 0
    assert [a.sum(), b.sum(), np.sum(a & ~b), np.sum(b & ~a)] == [68, 54, 17, 3]
    assert stats.binomtest(np.sum(b & ~a), np.sum(a != b)).pvalue == approx(0.002577, abs=1e-6)
    assert se_of_mean(ran.wrong_a - ran.wrong_b) == approx(0.9435, abs=1e-4)
    assert [ran.paired.se, ran.unpaired.se] == approx([0.9435, 2.1944], rel=SE_NOISE)


def test_pairing_is_always_narrower_but_the_verdict_depends_on_the_split(ran):
    assert ran.paired.se < ran.unpaired.se
    ran.says("Whether the narrower interval changes the verdict [depends]")
    changed = []
    for x, y, x_test, y_test in ran.splits:
        a, b = (1.0 * (ran.least_squares(x[:, :k], y, x_test[:, :k]) != y_test) for k in (2, 5))
        paired, unpaired = se_of_mean(a - b), np.hypot(se_of_mean(a), se_of_mean(b))
        assert paired < unpaired
        changed.append(2 * paired < abs(np.mean(a - b)) < 2 * unpaired)
    assert any(changed) and not all(changed)


def test_the_margins_are_those_of_resampling(lesson):
    ran = lesson("13")
    n, of_a, of_b = ran.says("On 200 test rows, A is wrong on 15% and B on 10%")
    place = np.arange(n) % 100
    a, b = 100.0 * (place < of_a), 100.0 * ((place >= of_a - 9) & (place < of_a - 9 + of_b))
    paired, first, second = (bootstrap(each, np.mean, seed=1).se for each in (a - b, a, b))
    wanted = [2 * paired, 2 * np.hypot(first, second)]
    assert ran.margins(n, 9) == approx(wanted, rel=SE_NOISE)


def test_shared_mistakes_narrow_only_the_paired_interval(lesson):
    ran = lesson("13")
    ran.says("On the [same] rows.")
    paired, unpaired = np.transpose([ran.margins(200, both) for both in range(11)])
    assert np.all(np.diff(paired) < 0) and unpaired == approx(unpaired[0])
    ran.says("shared mistakes to 0: the paired interval is now the [wider]")
    assert paired[0] > unpaired[0]
    for n, both, clear in (200, 9, 1), (200, 0, 0), (400, 0, 2):
        assert ran.caption(1, n=n, both=both).count("clear") == clear


def test_choosing_first_finds_skill_in_noise(ran):
    assert ran.wide.shape[1] == ran.says("has 1,000 columns of pure noise") and ran.leaky < 40


def test_choosing_in_every_resample_does_not(lesson):
    ran = lesson("13")
    exec(ran.exercise(2)[1], names := dict(ran.names))
    errors = [
        ran.out_of_bag(names["choose_and_fit"], *noise(seed, columns=1000), ran.draws[:20])
        for seed in range(20)
    ]
    assert np.mean(errors) == approx(ran.says("is now 50% on average"), abs=COIN_NOISE)
    ran.says("One table of noise may miss that by [a few] points")
    assert 1 < np.std(errors) < 4


def test_noise_scores_as_well_as_the_analysts_model(lesson):
    ran = lesson("13")
    columns, n = map(int, ran.says("a model with 40 columns to 120 customers"))
    accuracy, _, low, high = ran.says("an accuracy of 75% (95% interval 67% to 83%)")
    y, tables = np.arange(n) % 2, [noise(seed, n, columns)[0] for seed in range(100)]
    errors = [ran.error(ran.least_squares, x, y, x, y) for x in tables]
    assert 100 - np.mean(errors) == approx(accuracy, abs=2)
    marks = 100.0 * (np.arange(n) < round(n * accuracy / 100))
    assert bootstrap(marks, np.mean, seed=1).interval() == approx((low, high), abs=1)


def test_bagging_helps_a_little_on_average(ran):
    gain = ran.single - ran.voted
    assert gain.mean() == approx(ran.says("gain is about 1 point on average"), abs=0.9)
    assert gain.min() <= 0 < gain.max()


@pytest.mark.thorough
def test_the_tree_and_its_vote_match_scikit_learn(lesson):
    """scikit-learn breaks ties between equally good cuts at random, so they differ a little."""
    ran = lesson("13")
    voted = [
        100 * np.mean(ran.bagged(x, y, x_test, reference_draws(seed)) != y_test)
        for seed, (x, y, x_test, y_test) in enumerate(ran.splits, start=1)
    ]
    assert [ran.single.mean(), np.mean(voted)] == approx([9.4, 8.3], abs=0.2)
    assert np.sum(voted < ran.single) == approx(15, abs=2)


def test_the_librarys_result_is_that_of_our_own_nearest_neighbour(lesson):
    """The parts are those of KFold(10, shuffle=True, random_state=1)."""
    ran, errors = lesson("13"), []
    for part in np.array_split(np.random.RandomState(1).permutation(569), 10):
        rest = np.setdiff1d(np.arange(569), part)
        x, y = ran.measured / ran.measured[rest].std(axis=0), ran.diagnosis
        errors.append(ran.error(ran.nearest, x[rest], y[rest], x[part], y[part]))
    printed = ran.says("an apparent error of 0%, and a cross-validated error of 5%")
    assert [ran.error(ran.nearest, x, y, x, y), round(np.mean(errors))] == printed


def test_a_row_that_is_never_left_out_is_not_marked(lesson):
    x, y = np.array([[0.0], [1], [5]]), np.array([0, 1, 0])
    assert lesson("13").out_of_bag(lesson("13").nearest, x, y, np.array([[0, 0, 0]])) == 50


FIVE = "error_of_b = estimates(least_squares, x[:, :5], y, draws)"
MODEL = "def choose_and_fit(x, y, new):\n    k = strongest(x, y)\n    return "
SE = """from helpers import clusters
def lead(t): return (t["b"] - t["a"]).mean()
def lead_se(t): return """
PASSAGES = "bootstrap(t, lead, scheme=clusters('passage'), B=300, seed=SEED)"
MEANS = "t.groupby('passage').mean()"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, FIVE + "['Apparent']", "apparent"),
        (1, FIVE + "['Corrected']", "corrected"),
        (1, FIVE + "['Out-of-bag'] / 100", "share"),
        (1, FIVE + "['Out-of-bag'] * -1 + 100", "accuracy"),
        (1, "error_of_b = out_of_bag(least_squares, x, y, draws)", "all the columns"),
        (1, "error_of_b = out_of_bag(least_squares, x[:, :2], y, draws)", "I expected"),
        (1, "error_of_b = wrong_b.mean()", "I expected"),
        (2, MODEL + "least_squares(x, y, new)", "all the columns"),
        (2, MODEL + "least_squares(x[:, :5], y, new[:, :5])", "first 5"),
        (2, MODEL + "least_squares(x[:, k], y, x[:, k])", "training rows"),
        (2, MODEL + "weighted_sum(x[:, k], y, new[:, k])", "sums"),
        (2, MODEL + "k", "chosen columns"),
        (2, MODEL + "least_squares(x[:, k], y, new[:, :5])", "I expected"),
        (2, MODEL + "nearest(x[:, k], y, new[:, k])", "I expected"),
        (2, MODEL.replace("t(x, y)", "t(wide, coins)") + "x[:, k]", "IndexError"),
        (3, SE + "bootstrap(t['b'] - t['a'], np.mean, seed=1).se", "single questions"),
        (
            3,
            SE + f"bootstrap(groups({MEANS}.a.values, {MEANS}.b.values), "
            "lambda a, b: b.mean() - a.mean(), seed=1).se",
            "pairs",
        ),
        (3, SE + "lead(t)", "lead itself"),
        (3, SE + f"100 * {PASSAGES}.se", "percentage"),
        (3, SE + PASSAGES, "whole result"),
        (3, SE + f"bootstrap({MEANS}.b, np.mean, seed=1).se", "I expected"),
    ],
)
def test_wrong_answers_get_a_true_reason(lesson, which, code, words):
    assert_named(lesson("13"), which, code, words)


@pytest.mark.parametrize(
    "which, code",
    [
        (1, "error_of_b = round(out_of_bag(least_squares, x[:, :5], y, draws), 1)"),
        (2, MODEL + "list(1 * least_squares(x[:, sorted(k)], y, new[:, sorted(k)]))"),
        (3, SE + PASSAGES + ".se"),
        (3, SE + f"bootstrap({MEANS}.a - {MEANS}.b, np.mean, seed=SEED).se"),
    ],
)
def test_right_answers_are_accepted(ran, which, code):
    verdict = ran.answer(which, code)
    assert verdict.state == "right", verdict
