import numpy as np
import pytest
from scipy import stats

from helpers import band_test, garch_residuals, iid, permutation
from tests.lessons.own_files import OWN_FILES, numbers_in, run_on_own_file
from tests.lessons.running import assert_named


@pytest.mark.parametrize("kind", OWN_FILES)
def test_a_teachers_own_file(kind, tmp_path):
    ran, shown = run_on_own_file("06", kind, tmp_path)
    assert np.isfinite(ran.steps).all() and ran.p == pytest.approx(ran.tests["iid"].p_value)
    verdicts = [words for words in shown if "iid" in words and "rejected" in words]
    if kind == "no clusters":
        assert verdicts and all("not rejected" in words for words in verdicts)
    if kind == "ten years":
        assert any("not rejected" not in words for words in verdicts)


def test_the_counts_and_the_p_value_by_hand_are_the_helpers(ran_on_both):
    assert np.array_equal(ran_on_both.observed, ran_on_both.by_hand)
    assert ran_on_both.tests["iid"].p_value == pytest.approx(ran_on_both.p)


def test_a_shuffle_nearly_always_has_a_few_more_peaks(ran):
    shuffles = ran.curves["Shuffle"][:, 9]
    usual, real = ran.says("about 22 on average, against the data's 16")
    assert round(shuffles.mean()) == usual and numbers_in(ran.caption(0))[1] == real
    assert np.mean(shuffles > real) > 0.98


def test_a_shuffle_does_not_have_more_peaks_at_every_bandwidth(ran):
    assert np.mean((ran.curves["Shuffle"] > ran.observed)[:, 2:].all(axis=1)) < 0.1


def test_the_data_runs_low_for_the_shuffle_and_iid(ran):
    shuffle, redrawn, garch = ran.below.values()
    assert min(shuffle, redrawn) >= 15 > garch > 5
    assert "low" in ran.lean(shuffle) and "high" not in ran.lean(shuffle)


def test_counts_vary_much_more_at_small_bandwidths(ran_on_both):
    spreads = ran_on_both.curves["iid"].std(axis=0)
    assert spreads[0] > 3 * spreads[-1]


def test_about_half_leave_the_pointwise_band(ran_on_both):
    _, at_one, somewhere = numbers_in(ran_on_both.caption(1, reach=1.96))
    ran_on_both.says("About [half]")
    assert 4 < at_one < 6 and 40 < somewhere < 60


def test_the_uniform_band_is_near_three(ran_on_both):
    near = ran_on_both.says("end up near 3")
    assert ran_on_both.leaves_band(near - 0.25).mean() > 0.05
    assert ran_on_both.leaves_band(near + 0.25).mean() < 0.05


def test_the_shuffle_and_iid_are_rejected_and_garch_is_not(ran_on_both):
    ran_on_both.says("The shuffle and iid are [rejected], and GARCH is [not]")
    assert [t.p_value <= 0.05 for t in ran_on_both.tests.values()] == [True, True, False]


@pytest.mark.parametrize("scheme", [permutation, iid])
def test_the_shuffle_and_iid_are_rejected_on_the_other_grids_too(ran, scheme):
    ran.says("The shuffle and iid are [rejected] on [all three]")
    many = ran.resample(ran.returns, scheme=scheme, B=399, seed=ran.SEED)
    for grid in ran.grids.values():
        test = ran.BandTest(ran.peak_counts(ran.returns, grid), ran.peak_counts(many, grid))
        assert test.p_value <= 0.05


def test_the_curve_leaves_the_band_exactly_when_p_is_small(ran_on_both):
    for test in [*ran_on_both.tests.values(), *ran_on_both.rival.values()]:
        leaves = np.any((test.observed < test.lower) | (test.observed > test.upper))
        assert leaves == (test.p_value <= 0.05)


@pytest.mark.parametrize(
    "words", ["about 0.85, on the grid 1 to 20", "about 0.05, on the grid 1 to 50"]
)
def test_the_p_value_moves_with_the_grid(ran, words):
    p, first, last = ran.says(words)
    shown = numbers_in(ran.caption(2, grid=f"{first:.0f} to {last:.0f}"))[-1]
    assert shown == pytest.approx(p, abs=3 * np.sqrt(p * (1 - p) / 999))


def test_a_cheat_can_find_both_headlines(ran):
    found = [ran.garch_test(name, k).p_value for name in ran.counted for k in range(2, 21)]
    assert min(found) < 0.075 and max(found) > 0.8


@pytest.mark.thorough
def test_luck_decides_the_side_of_the_line(lesson):
    ran = lesson("06")
    ran.says("the [luck] of the resampling decides on which side")

    def curve(series):
        return ran.peak_counts(series, ran.grids["1 to 50"])

    tests = [
        band_test(ran.returns, curve, scheme=garch_residuals, seed=seed, vectorized=True)
        for seed in range(10)
    ]
    assert {test.p_value <= 0.05 for test in tests} == {True, False}


def test_the_autocorrelation_gives_the_same_verdicts(ran_on_both):
    least, B = ran_on_both.says("0.001 is the least that 999 resamples allow")
    assert ran_on_both.rival["iid"].p_value == least == 1 / (B + 1)
    assert ran_on_both.rival["GARCH"].p_value > 0.2


def test_false_alarms_are_as_promised(ran):
    tries, percent, low, high = ran.says("in 100 tries at 5%, anything from 1 to 10")
    assert np.diff(stats.binom.cdf([low - 1, high], tries, percent / 100)) > 0.95
    assert max(ran.false_alarms) <= 12  # 100 tries at 5% exceed this once in 700


def test_the_autocorrelation_catches_far_more_garch_series(ran):
    assert ran.caught[1] > 75 and ran.caught[0] < ran.caught[1] - 25


def test_the_simulated_series_are_what_they_are_called(ran):
    def after_fall_over_after_rise(many):
        week_after = np.mean([many[:, k : k - 6] ** 2 for k in range(1, 6)], axis=0)
        fell = many[:, :-6] < 0
        return (week_after * fell).sum(1) / fell.sum(1) > week_after.mean(1)

    assert abs(ran.memory(ran.iid_series).mean()) < 0.005 < ran.memory(ran.garch_series).mean()
    assert 0.3 < after_fall_over_after_rise(ran.garch_series).mean() < 0.7
    assert after_fall_over_after_rise(ran.asymmetric_series).mean() > 0.9


def test_neither_curve_has_power_against_asymmetry(ran):
    ran.says("only a [few] times in 100, [no more] than luck would")
    assert max(ran.exposed) <= 12
    for curve in ran.both:
        assert np.array_equal(curve(ran.returns), curve(abs(ran.returns)))


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::helpers.stats.garch.GarchWarning")
def test_more_resamples_bring_no_power_against_asymmetry(lesson):
    ran = lesson("06")
    assert ran.rejections(ran.asymmetric_series, ran.peaks, garch_residuals, B=199) <= 12


def test_the_summits_reject_iid_and_not_garch(ran_on_both):
    ran = ran_on_both
    names = dict(ran.names)
    exec(ran.exercise(3)[1], names)
    p_iid, p_garch = (
        band_test(ran.returns, names["summits"], scheme=scheme, B=199, seed=ran.SEED).p_value
        for scheme in (iid, garch_residuals)
    )
    assert p_iid <= 0.05 < p_garch


TROUGH = "def is_trough(c):\n left, m, right = c[:-2], c[1:-1], c[2:]\n return "
P = "def p_value(d, r): return "


def summits(power=2, axis=-1, join="np.stack({}, axis=-1)"):
    heights = f"[smooth(x**{power}, h).max(axis={axis}) for h in (5, 10, 20)]"
    return f"def summits(x): return {join.format(heights)}"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "is_trough = is_peak", "still the peaks"),
        (1, TROUGH + "(m < left) | (m < right)", "both neighbours"),
        (1, TROUGH + "(m <= left) & (m <= right)", "Level"),
        (1, TROUGH + "sum((m < left) & (m < right))", "count"),
        (1, "def is_trough(c): return ~is_peak(c)", "I expected"),
        (2, P + "sum(r >= d) / (len(r) + 1)", "Add 1 to k, for the data"),
        (2, P + "(1 + sum(r >= d)) / 20", "I expected"),
        (2, P + "1 + sum(r >= d) / len(r) + 1", "brackets"),
        (2, P + "np.mean(r >= d)", "add 1 to k"),
        (2, P + "(1 + sum(r >= d)) / len(r)", "B + 1 curves"),
        (2, P + "(1 + sum(r > d)) / (len(r) + 1)", "tie"),
        (2, P + "(1 + sum(r <= d)) / (len(r) + 1)", "nearer"),
        (3, summits(power=1), "squares"),
        (3, summits().replace("x**2", "abs(x)"), "sizes"),
        (3, summits().replace("x**2", "(x / x.std())**2"), "I expected"),
        (3, summits().replace("max", "mean"), "I expected"),
        (3, summits(axis=None), "all rows"),
        (3, summits(join="np.array({})"), "needs a row"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("06"), which, code, words)


@pytest.mark.parametrize(
    "which, code",
    [
        (1, "def is_trough(c): return is_peak(-c)"),
        (1, "def is_trough(c): return [a > b < d for a, b, d in zip(c, c[1:], c[2:])]"),
        (2, P + "np.mean(np.append(r, d) >= d)"),
        (3, summits(join="np.transpose({})")),
    ],
)
def test_other_right_answers_are_accepted(lesson, which, code):
    assert lesson("06").answer(which, code).state == "right"
