import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import kstest, zscore

from helpers import check, resample
from tests.lessons.running import assert_named

STEPS, RUNS = range(2)


def numbers(caption):
    return [float(number) for number in re.findall(r"\d+\.\d+", caption)]


def distance_from_a_bell(replicates):
    return kstest(zscore(replicates), "norm").statistic


def test_the_table_of_symbols(ran):
    assert ran.says("their standard deviation, 2 g") == round(ran.truth, 1)
    assert ran.says("T of your sample | 1.85 g") == round(ran.estimate, 2)


def test_the_sample_is_on_the_heavy_side(ran):
    assert ran.says("these 20 sweets happen to be on the heavy side") == ran.n
    assert ran.sample.mean() > ran.population.mean() + 0.5


def test_the_copy_gets_better_as_n_grows(ran):
    ran.says("It gets [better] as n grows")
    assert kstest(ran.weights, ran.population)[0] < kstest(ran.sample, ran.population)[0] / 2


def test_the_steps_are_one_calculation(ran):
    assert ran.replicate == ran.replicates[0]
    assert np.allclose(ran.by_hand, ran.replicates)
    assert np.allclose(ran.result.replicates, ran.replicates)
    assert (ran.se, ran.bias) == pytest.approx((ran.result.se, ran.result.bias))
    assert (ran.low, ran.high) == pytest.approx(ran.result.interval())


def test_the_bootstrap_sees_the_bias(ran):
    assert ran.bias == pytest.approx(ran.real_bias, abs=0.035)
    assert -ran.se / 3 < ran.bias < -0.03


def test_the_bias_is_mostly_that_of_dividing_by_n(ran):
    said = ran.says("about −0.08 g shrinks to about −0.03 g")
    assert said == pytest.approx([ran.real_bias, ran.remedied_bias], abs=0.012)
    assert ran.real_bias / 2 < ran.remedied_bias < 0


def test_the_orange_pile_is_too_narrow(ran):
    ran.says("the orange pile is too [narrow]")
    assert 0.75 < ran.se / ran.fresh.std() < 0.95


def test_the_interval_covers_far_less_than_its_level(ran):
    _, hits, tries = ran.says('a "95%" interval holds the truth only about 4 times in 5')
    assert len(ran.held) == ran.says("Give 2,000 of the fresh samples an interval each")
    assert np.mean(ran.held) == pytest.approx(hits / tries, abs=0.045)  # its noise is 0.009


@pytest.mark.thorough
def test_a_longer_count_of_the_coverage(lesson):
    ran, rng, held = lesson("02"), np.random.default_rng(0), []
    for _ in range(20):  # 1,000 samples at a time, with each resample as masses on the sweets
        samples = rng.choice(ran.population, (1000, ran.n))
        masses = rng.multinomial(ran.n, np.ones(ran.n) / ran.n, ran.B).T / ran.n
        piles = np.sqrt(samples**2 @ masses - (samples @ masses) ** 2)
        low, high = np.percentile(piles, [2.5, 97.5], axis=1)
        held.append((low <= ran.truth) & (ran.truth <= high))
    hits, tries = ran.says("holds the truth only about 4 times in 5")
    assert np.mean(held) == pytest.approx(hits / tries, abs=0.025)


def test_the_samples_that_miss_mostly_lack_heavy_sweets(ran):
    heaviest, held = ran.fresh_samples[: len(ran.held)].max(axis=1), np.array(ran.held)
    assert np.median(heaviest[~held]) < np.median(heaviest[held]) - 1


def test_the_ten_runs_are_those_of_a_smaller_b(ran):
    assert ran.ten_intervals(40, 200)[3] == pytest.approx(
        ran.run(np.mean, 40, 200, 3).interval()
    )


def test_every_resample_is_listed(ran):
    assert ran.says("= 27 resamples") == len(ran.exact)
    assert np.std(ran.exact) == pytest.approx(ran.three.std() / np.sqrt(3))
    assert ran.says("a number with 27 digits") == len(str(ran.n**ran.n))


def test_random_resamples_come_close_to_the_exact_answer(ran):
    assert ran.at_random.se == pytest.approx(np.std(ran.exact), rel=0.08)


def test_means_of_ten_make_a_bell_and_medians_do_not(ran):
    ran.says("a row of [spikes] with gaps between them")
    means, medians = (ran.run(f, 10, 2000, 0).replicates for f in (np.mean, np.median))
    assert distance_from_a_bell(means) < 0.04 and distance_from_a_bell(medians) > 0.15


def test_the_medians_spikes_stay_where_they_are(ran):
    ran.says("one of the [ten] weights, or [halfway] between two")
    possible = np.round([np.mean(pair) for pair in product(ran.weights[:10], repeat=2)], 6)
    for again in range(6):
        assert np.isin(ran.run(np.median, 10, 2000, again).replicates.round(6), possible).all()
        caption = ran.caption(STEPS, name="Median", again=again)
        assert int(re.findall(r"(?<![\d.,])\d+(?![.,]?\d)", caption)[0]) < 50


def test_the_mean_is_pinned_down_better_than_the_90th_percentile(ran):
    size = int(ran.says("Move n to 150"))
    mean, high = (
        numbers(ran.caption(STEPS, name=name, size=size))[1]
        for name in ("Mean", "90th percentile")
    )
    assert high > 1.7 * mean


def test_the_interval_for_the_mean_of_twenty_misses(ran):
    size = int(ran.says("Choose the mean, with n = 20"))
    assert all("misses" in ran.caption(STEPS, size=size, again=k) for k in range(6))
    assert "holds" in ran.caption(STEPS, size=150)


def test_the_resample_on_show_is_the_first_replicates(ran):
    shown = resample(ran.weights[:10], seed=ran.SEED + 3)[0]
    assert shown.mean() == pytest.approx(ran.run(np.mean, 10, 2000, 3).replicates[0])


def test_the_pile_opens_wide_and_the_menu_keeps_the_axes(ran):
    explorer, limits = ran.explorers[STEPS], set()
    menu = explorer.controls["name"].options
    assert list(menu)[:2] == ["Mean", "Median"]
    for name in menu:
        ran.caption(STEPS, name=name)
        limits.add(tuple((ax.get_xlim(), ax.get_ylim()) for ax in explorer.painter.axes))
    assert len(limits) == 1
    opening = ran.run(np.mean, explorer.controls["size"].value, 2000, 0)
    assert np.ptp(opening.replicates) > 0.6 * np.ptp(explorer.painter.axes[-1].get_xlim())


def test_more_sweets_narrow_the_interval_and_more_resamples_do_not(ran):
    size, count = map(int, ran.says("20 sweets and 200 resamples"))
    start, resamples, sweets = (
        numbers(ran.caption(RUNS, size=n, count=B))[0]
        for n, B in [(size, count), (size, 10 * count), (4 * size, count)]
    )
    assert resamples / start == pytest.approx(1, abs=0.08)
    assert sweets / start == pytest.approx(0.5, abs=0.08)


def test_few_resamples_give_unsteady_and_short_intervals(ran):
    few = numbers(ran.caption(RUNS, count=int(ran.says("Set B to 20"))))
    many = numbers(ran.caption(RUNS, count=int(ran.says("Raise it to 2,000"))))
    assert few[0] < many[0] and few[1] > 3 * many[1]


def test_the_colleagues_interval_is_a_third_as_wide(ran):
    size = int(ran.says("I drew 200 sweets for each resample"))
    long = np.random.default_rng(ran.SEED).choice(ran.sample, (1000, size)).std(axis=1)
    width = np.ptp(np.percentile(long, [2.5, 97.5]))
    assert width / (ran.high - ran.low) == pytest.approx(1 / 3, abs=0.06)
    assert check("02.4", "A").state == "right"


BIAS = "def bias_of(v, f):\n    r = five_steps(v, {}, 1000, rng)\n    return {}"
LISTED = "from itertools import *\nexact_se = np.{}([np.{}(r) for r in {}])"
ALL = "product(weights[:4], repeat=4)"
RIGHT = [
    (1, "interval_80 = np.percentile(five_steps(sample, np.std, 1000, rng), [10, 90])"),
    (1, "interval_80 = bootstrap(sample, np.std, seed=rng).interval(0.8)"),
    (2, f"exact_se = np.std([np.median(r) for r in {ALL}], ddof=1)"),
    (2, LISTED.format("std", "median", ALL) + ".round(2)"),
    (3, BIAS.format("f", "r.mean() - f(v)")),
    (3, "def bias_of(v, f): return bootstrap(v, f, seed=rng).bias"),
]


@pytest.mark.parametrize("seeds", [2, pytest.param(30, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("which, code", RIGHT)
def test_right_methods_are_accepted(lesson, which, code, seeds):
    for seed in range(seeds):
        whole = f"rng = np.random.default_rng({seed})\n{code}"
        assert lesson("02").answer(which, whole).state == "right", seed


@pytest.mark.parametrize("cuts", [(2.5, 97.5), (5, 95), (15, 85), (20, 80), (0, 80), (20, 100)])
def test_other_intervals_are_told_what_they_cut_off(ran, cuts):
    verdict = ran.answer(1, f"interval_80 = np.percentile(replicates, {cuts})")
    assert verdict.state == "wrong"
    told = [int(share) for share in re.findall(r"(\d+)%", verdict.message)[:2]]
    assert told == pytest.approx([cuts[0], 100 - cuts[1]], abs=4)


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "interval_80 = np.percentile(replicates, [0.1, 0.9])", "0 to 100"),
        (1, "interval_80 = np.percentile(replicates, [90, 10])", "lower end first"),
        (1, "interval_80 = np.percentile(replicates, 80)", "two numbers"),
        (1, "interval_80 = np.percentile(sample, [10, 90])", "above every replicate"),
        (1, "interval_80 = np.percentile(fresh, [10, 90])", "On my own run"),
        (1, "interval_80 = result.interval", "brackets"),
        (2, LISTED.format("std", "mean", ALL), "for the mean"),
        (2, LISTED.format("var", "median", ALL), "variance"),
        (2, LISTED.format("std", "median", "permutations(weights[:4])"), "reorderings"),
        (
            2,
            LISTED.format("std", "median", "combinations_with_replacement(weights[:4], 4)"),
            "not 35",
        ),
        (2, "exact_se = bootstrap(weights[:4], np.median, seed=1).se", "List all 256"),
        (3, BIAS.format("f", "f(v) - r.mean()"), "sign is wrong"),
        (3, BIAS.format("f", "abs(r.mean() - f(v))"), "Keep its sign"),
        (3, BIAS.format("f", "r.mean()"), "Now take the estimate"),
        (3, BIAS.format("f", "r.std()"), "I passed"),
        (3, BIAS.format("f", "np.median(r) - f(v)"), "mean of the replicates"),
        (3, BIAS.format("f", "r.mean() - estimate"), "I passed"),
        (
            3,
            "def bias_of(v, f): return f(rng.choice(v, (1000, 5)), axis=1).mean() - f(v)",
            "I passed",
        ),
        (3, BIAS.format("np.mean", "r.mean() - v.mean()"), "use `statistic`"),
        (3, "def bias_of(v, f): return f(rng.permutation(v)) - f(v)", "with replacement"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("02"), which, f"rng = np.random.default_rng(1)\n{code}", words)
