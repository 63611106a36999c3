import re

import numpy as np
import pytest
from scipy.stats import skew

from helpers import check, figure, fill_tray, make_brigadeiros, panel, stems
from tests.lessons.running import assert_named, cells, run_lesson

TRAY, LUCK, RECIPE = range(3)


def numbers(caption):
    return [float(number) for number in re.findall(r"\d+\.\d+", caption)]


def other_samples(ran, size, attempts):
    """The fresh centre and standard error, and the bootstrap's, as the captions give them."""
    return np.array([numbers(ran.caption(LUCK, size=size, again=k)) for k in range(attempts)]).T


def test_the_sample_and_its_mean(ran):
    assert ran.says("n = 150 sweets") == ran.n
    assert ran.says("The estimate is 19.88 g") == round(ran.estimate, 2)
    assert ran.says("weighing 150,000 sweets") == ran.n * len(ran.fresh_means)


def test_the_typical_miss(ran):
    ran.says("about a [sixth] of a gram")
    assert ran.fresh_se == pytest.approx(1 / 6, abs=0.015)


def test_most_samples_miss_by_less_than_the_margin(ran):
    assert 100 * ran.share_within == pytest.approx(ran.says("about 95% of samples"), abs=2)


def test_lopsided_weights_have_means_in_a_bell(ran):
    ran.says("[lopsided], as these weights are")
    assert skew(ran.weights) > 0.4 and abs(skew(ran.fresh_means)) < 0.25


def test_five_readable_weights_are_resampled_with_repeats(ran):
    assert len(set(ran.five)) == 5  # the picture finds a sweet's cup by its weight
    assert all(len(one) == 5 and set(one) <= set(ran.five) for one in ran.small_resamples)
    assert any(len(set(one)) < 5 for one in ran.small_resamples)


def test_the_share_that_is_left_out(ran):
    left_out = np.mean([1 - len(set(picks)) / ran.n for picks in ran.all_picks])
    assert 100 * left_out == pytest.approx(ran.says("about 37% of the sweets"), abs=0.7)


def test_the_pile_is_centred_on_the_estimate(ran):
    ran.says("At your [estimate].")
    centre = numbers(ran.caption(TRAY, count=300))[-1]
    assert abs(centre - ran.estimate) < 0.035 < abs(centre - ran.truth)


def test_the_width_settles_early(ran):
    early = int(ran.says("by 100 resamples its width has nearly settled"))
    assert ran.replicates[:early].std() == pytest.approx(ran.replicates.std(), rel=0.2)


def test_the_player_ends_where_the_prose_says(ran):
    last = ran.explorers[TRAY].controls["count"].children[-1].options[-1][1]
    assert last == ran.says("the first 300")
    assert "300" in ran.caption(TRAY, count=last)


def test_the_helper_is_the_loop(ran):
    assert np.allclose(ran.result.replicates, ran.replicates)


def test_one_sample_gives_nearly_the_standard_error_of_a_thousand(ran):
    ran.says("nearly the [same] standard error")
    assert ran.result.se == pytest.approx(ran.fresh_se, rel=0.15)


def test_the_formula_agrees(ran):
    assert ran.says("It gives 0.16 g too") == round(ran.weights.std(ddof=1) / ran.n**0.5, 2)


def test_the_interval_holds_the_truth(ran):
    assert ran.outcome == "holds" and 0 < ran.truth - ran.estimate < ran.margin


@pytest.mark.thorough
def test_verdicts_follow_the_data(capsys):
    ran = run_lesson("01", truth=171.0)
    assert "misses" in capsys.readouterr().out
    assert ran.outcome == "misses"
    assert "misses" in ran.caption(LUCK) and "misses" in ran.caption(RECIPE, change=0)


def test_another_sample_moves_the_centre_more_than_the_width(ran):
    ran.says("its width changes far [less]")
    _, _, centres, ses = other_samples(ran, 25, 6)
    assert centres.std() > 2 * ses.std()


def test_the_pile_is_not_centred_on_the_truth(ran):
    fresh_centres, _, centres, _ = other_samples(ran, 25, 6)
    assert abs(fresh_centres[0] - ran.truth) < 0.05
    assert abs(centres - ran.truth).max() > 0.2
    assert centres == pytest.approx(
        [ran.start_again(25, k).estimate for k in range(6)], abs=0.06
    )


def test_most_of_the_other_intervals_hold_the_truth(ran):
    ran.says("[Most] of the intervals hold the truth")
    assert sum("holds" in ran.caption(LUCK, again=k) for k in range(6)) > 3


def test_four_times_the_sweets_halve_the_standard_error(ran):
    ses = [other_samples(ran, int(n), 1)[1, 0] for n in ran.says("from 25 to 100 to 400")]
    assert np.divide(ses[1:], ses[:-1]) == pytest.approx(0.5, abs=0.06)


def test_the_width_is_a_closer_copy_with_more_sweets(ran):
    ran.says("a [closer] copy of the grey")
    misfit = {}
    for size in 25, 400:
        ses = np.array([ran.start_again(size, k).se for k in range(20)])
        misfit[size] = np.mean(abs(ses / ran.means_of_fresh_samples(size).std() - 1))
    assert misfit[400] < misfit[25] < 0.2


def test_more_resamples_do_not_narrow_the_interval(ran):
    few, many = (
        numbers(ran.caption(RECIPE, change=0, count=int(B)))[:2]
        for B in ran.says("move B from 200 to 20,000")
    )
    assert few == pytest.approx(many, abs=0.045)


@pytest.mark.parametrize("words", ["the change to 0.3 g", "1 g heavier"])
def test_no_number_of_resamples_finds_a_new_recipe(ran, words):
    for _, count in ran.explorers[RECIPE].controls["count"].options:
        assert "holds" in ran.caption(RECIPE, change=0, count=count)
        assert "misses" in ran.caption(RECIPE, change=ran.says(words), count=count)


def test_the_partners_numbers(ran):
    assert ran.says("a standard deviation of 0.16 g") == pytest.approx(ran.result.se, abs=0.015)
    assert ran.says("standard error is 0.005 g") == round(ran.result.se / ran.B**0.5, 3)
    assert check("01.4", "D").state == "right"


def test_the_truth_is_the_populations_mean_and_is_hidden_until_it_is_set(lesson):
    population = make_brigadeiros(np.random.default_rng(0), 200_000)
    assert population.mean() == pytest.approx(lesson("01").truth, abs=0.02)
    before = "\n".join(cell.source for cell in cells("01")).split("truth = ")[0]
    assert not re.search(r"\b20(\.0+)? g", before)


def test_a_tray_has_one_separate_dot_in_a_cup_for_each_pick():
    ax = figure(panel(""))
    counts = np.array([2, 0, 1, 5, 3])
    fill_tray(ax, counts)
    dots = ax.lines[0].get_xydata().round(6)
    assert len(np.unique(dots, axis=0)) == counts.sum()
    assert np.bincount(dots[:, 0].round().astype(int)).tolist() == counts.tolist()


def test_stems_add_up_values_that_differ_only_by_round_off():
    ax = figure(panel(""))
    stems(ax, [0.3, 0.1 + 0.2, 1.0, 0.3], 0.25)
    assert ax.lines[0].get_xydata()[1::3].tolist() == [[0.3, 0.75], [1.0, 0.25]]


MARGIN = "def margin_of_error(v): return {} * np.std([{} for _ in range(1000)])"
MEAN = "rng.choice(v, len(v)).mean()"
SEEDED = """def margin_of_error(v):
    rng = np.random.default_rng({seed})
    means = rng.choice(v, (1000, len(v))).mean(axis=1)
    return """
RIGHT = [
    (1, "se_of_40 = bootstrap(weights[:40], np.mean, seed={seed}).se"),
    (1, "se_of_40 = weights[:40].std(ddof=1) / 40**0.5"),
    (2, "def one_resample(v): return v[rng.integers(len(v), size=len(v))]"),
    (2, "def one_resample(v): return sorted(rng.choice(v, len(v)))"),
    (3, MARGIN.format(2, MEAN)),
    (3, SEEDED + "1.96 * means.std(ddof=1)"),
    (3, SEEDED.replace("choice(v,", "choice(np.sort(v),") + "2 * means.std()"),
]


@pytest.mark.parametrize("seeds", [2, pytest.param(30, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("which, code", RIGHT)
def test_right_methods_are_accepted(lesson, which, code, seeds):
    for seed in range(seeds):
        whole = f"rng = np.random.default_rng({seed})\n{code.format(seed=seed)}"
        assert lesson("01").answer(which, whole).state == "right", seed


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "se_of_40 = result.se", "all 150"),
        (1, "se_of_40 = 2 * bootstrap(weights[:40], np.mean, seed=1).se", "margin of error"),
        (1, "se_of_40 = weights[:40].std()", "single sweets"),
        (1, "se_of_40 = weights[:40].mean()", "mean weight"),
        (1, "se_of_40 = bootstrap(weights[:40], np.mean)", "whole result"),
        (1, "se_of_40 = bootstrap(weights[:40], np.median, seed=1).se", "the mean of"),
        (2, "def one_resample(v): return rng.permutation(v)", "with replacement"),
        (2, "def one_resample(v): return v", "No value came up twice"),
        (2, "def one_resample(v): return rng.choice(v, size=n)", "size=len(values)"),
        (2, "def one_resample(v): return rng.choice(v)", "size=len(values)"),
        (2, "def one_resample(v): return rng.choice(len(v), len(v))", "only numbers from"),
        (2, "def one_resample(v): return rng.choice(weights, len(v))", "only numbers from"),
        (2, "def one_resample(v): return np.random.default_rng(1).choice(v, 60)", "outside"),
        (2, "def one_resample(v): return v[rng.integers(0, len(v) - 1, len(v))]", "never came"),
        (2, "def one_resample(v): return np.repeat(rng.choice(v, 30), 2)", "37% is usual"),
        (3, MARGIN.format(2, "rng.permutation(v).mean()"), "margin is 0"),
        (2, "def one_resample(v): return rng.choice(v, (1, len(v)))", "shape (1, 60)"),
        (2, "def one_resample(v): return rng.choice(v, 60)", "200 values and got 60"),
        (3, f"def margin_of_error(v): return 2 * np.std({MEAN})", "kept"),
        (3, f"def margin_of_error(v): return 2 * np.std([{MEAN}] + [0] * 999)", "I passed"),
        (3, MARGIN.format(1, MEAN), "twice as much"),
        (3, MARGIN.format(2, "rng.choice(v, len(v))"), "single values"),
        (3, MARGIN.format(2, "rng.choice(v, n).mean()"), "size of each resample"),
        (3, MARGIN.format(2, "rng.choice(v, 40).mean()"), "size of each resample"),
        (3, MARGIN.format(2, "rng.choice(weights, n).mean()"), "`weights`"),
        (3, MARGIN.format(2, "rng.choice(weights, len(v)).mean()"), "`weights`"),
        (3, MARGIN.format(2, "weights[rng.choice(len(v), len(v))].mean()"), "`weights`"),
        (3, "def margin_of_error(v): return 2 * np.std(replicates)", "earlier results"),
        (3, MARGIN.format(2, MEAN).replace("std", "var"), "I expected about"),
        (3, MARGIN.format(2, MEAN.replace("mean", "sum")), "I expected about"),
        (3, "def margin_of_error(v): return 2 * v.std() / len(v) ** 0.5", "formula"),
        (3, "def margin_of_error(v): return 1.96 * v.std(ddof=1) / len(v) ** 0.5", "formula"),
        (3, "def margin_of_error(v): return 2 * bootstrap(v, np.mean, seed=1).se", "the loop"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("01"), which, f"rng = np.random.default_rng(1)\n{code}", words)
