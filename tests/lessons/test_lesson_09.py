import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from helpers import (
    blocks,
    bootstrap,
    check,
    coverage_study,
    garch_residuals,
    iid,
    recipes,
    resample,
)
from tests.lessons.running import assert_named

ROUNDED, PICKED, BLOCKS = range(3)
TRUTHS = np.arange(200, 211) / 10
# The nudges are symmetric about zero, so taking them away is as good as adding them.
NUDGED = "rng.choice(data, size=shape) {} rng.uniform(-2.5, 2.5, size=shape)"
HARMLESS = {3: [f"{NUDGED.format('+')} -> {NUDGED.format('-')}"]}


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def ordinary(ran, truth):
    """The ordinary interval's ends, and both verdicts, as the caption gives them."""
    caption = ran.caption(ROUNDED, truth=truth)
    return *numbers_in(caption)[:2], *re.findall("holds|misses", caption)


def ends(ran, scheme):
    """The interval at each place of the slider for the true median."""
    return np.array([ran.rounded_medians(t, scheme).ends(0.95, "percentile") for t in TRUTHS])


def by_recipe(sample, statistic="mean"):
    return recipes.measurement(pd.DataFrame({"value": sample}), "value", statistic)


def width(ran, **values):
    *_, low, high = numbers_in(ran.caption(BLOCKS, **values))
    return high - low


@pytest.mark.parametrize(
    "name",
    [
        "Right formula",
        "Median of 30 claims",
        "Median of 25",
        "Rounded, spread out",
        "Rounded, widened",
        "Alike, widened",
        "Picked at random",
        "Drift, the last 20 only",
    ],
)
def test_what_is_called_sound_or_repaired_is_near_the_promise(ran, name):
    assert ran.scores[name] > 0.88


def test_no_interval_holds_the_maximum_and_the_helper_says_so(ran):
    assert ran.scores["Maximum"] == 0
    assert ran.longest.doubt


def test_resampled_maxima_are_a_few_spikes(ran):
    assert len(set(ran.longest.replicates)) < 12
    assert ran.longest.replicates.max() == ran.longest.estimate


def test_the_repair_by_hand_is_the_parametric_basic_interval(ran):
    result = bootstrap(ran.buses.samples[0], np.max, scheme=ran.even_waits, seed=ran.SEED)
    assert (ran.low, ran.high) == approx(result.ends(0.95, "basic"))


def test_the_repair_is_only_as_good_as_its_formula(ran):
    assert ran.scores["Wrong formula"] < 0.4


def test_neither_more_claims_nor_bootstrap_t_repairs_the_mean(ran):
    assert max(ran.scores["Mean of 30 claims"], ran.scores["Mean of 300 claims"]) < 0.82
    assert ran.scores["Mean of 30 claims, bootstrap-t"] < 0.88


def test_samples_without_a_giant_claim_fall_short(ran):
    assert ran.too_low > 5 * ran.too_high
    study = ran.more_claims
    largest, caught = np.max(study.samples, axis=1), study.catches(study.intervals())
    assert np.median(largest[~caught]) < np.median(largest[caught]) / 2


def test_a_recipe_doubts_the_mean_claim(ran):
    assert np.mean([bool(by_recipe(s).doubts) for s in ran.few_claims.samples[:100]]) > 0.85


def test_the_typical_claim_is_about_half_the_mean(ran):
    claims = ran.claims(np.random.default_rng(0), 100_000)
    shape = 1 / np.log(claims).mean()  # of a Pareto population, whose variance needs over 2
    assert 1 < shape < 2
    assert shape / (shape - 1) == approx(ran.says("the mean claim is 3"), abs=0.06)
    assert np.median(claims) == approx(ran.true_median, abs=0.015)
    assert ran.true_median / 3 == approx(0.5, abs=0.05)


def test_three_sweets_reach_their_limit(ran):
    assert ran.scores["Median of 3"] == approx(ran.says("75% is the limit") / 100, abs=0.075)


@pytest.mark.parametrize("n", [3, 6, 25])
def test_the_ordered_values_are_the_recipes(ran, n):
    sample = ran.sweets(np.random.default_rng(ran.SEED), n)
    answer = by_recipe(sample, "median")
    assert ran.ordered_values(sample, 0.95).tolist() == [answer.low, answer.high]


def test_rounded_medians_take_a_handful_of_values(ran):
    for truth in TRUTHS:
        medians = ran.rounded_medians(truth, iid).replicates
        assert len(set(medians)) <= 5
        assert np.isin(medians, ran.says("a 20 or a 21")).mean() > 0.9


def test_one_interval_glides_and_the_other_jumps(ran):
    steps = np.diff(ends(ran, ran.spread_out), axis=0)
    assert steps.min() > 0 and steps.max() < 0.25
    assert np.diff(ends(ran, iid), axis=0).max() >= 0.5


def test_a_point_interval_is_right_on_a_mark_and_wrong_beside_it(ran):
    assert ordinary(ran, ran.says("At exactly 20 g"))[:3] == (20, 20, "holds")
    beside = [ordinary(ran, truth) for truth in ran.says("20.1 g and 20.9 g")]
    assert any(low == high and verdict == "misses" for low, high, verdict, _ in beside)


def test_the_saved_lesson_misses_at_the_guides_setting(lesson):
    assert ordinary(lesson("09"), 20.1) == (20, 20, "misses", "holds")


def test_a_recipe_doubts_only_a_median_with_no_width_and_does_not_widen_it(ran):
    ran.says("It says a doubt when ties give its interval [no width]")
    answers = [by_recipe(sample, "median") for sample in ran.spread.samples[:40]]
    assert {answer.high - answer.low for answer in answers} == {0, 1}
    for answer in answers:
        assert ("tied" in str(answer.doubts)) == (answer.low == answer.high)


@pytest.mark.thorough
def test_nearly_every_sample_misses_on_one_side_of_a_mark(lesson):
    ran = lesson("09")
    truths, missed = ran.says("20.1 g and 20.9 g"), 0
    for seed in range(200):
        deviations = np.random.default_rng(seed).normal(0, 2, size=len(ran.deviations))
        results = [bootstrap(np.round(t + deviations), np.median, seed=seed) for t in truths]
        missed += any(np.ptp(result.ends(0.95, "percentile")) == 0 for result in results)
    assert missed > 180


def test_rounding_harms_a_large_sample(ran):
    assert ran.scores["Rounded"] < 0.88


def test_spreading_fails_when_the_sweets_are_alike(ran):
    assert ran.scores["Alike, spread out"] < 0.85


@pytest.mark.thorough
def test_the_long_run_coverage_of_spreading_alike_sweets(lesson):
    ran = lesson("09")
    study = coverage_study(
        ran.alike,
        np.median,
        truth=20.3,
        n=400,
        scheme=ran.spread_out,
        repeats=3000,
        B=199,
        seed=0,
    )
    assert study.coverage() == approx(ran.says("about 73% in the long run") / 100, abs=0.03)


@pytest.mark.parametrize("spread", [0.1, 0.5, 2])
def test_the_widened_interval_holds_whatever_the_unrounded_weights_would_give(ran, spread):
    rng = np.random.default_rng(ran.SEED)
    for truth in TRUTHS:
        weights = rng.normal(truth, spread, size=400)
        low, high = ran.widened(weights.round(), 0.95)
        exact_low, exact_high = ran.ordered_values(weights, 0.95)
        assert low <= exact_low and exact_high <= high
        assert high - low >= ran.says("at least 1 g wide")


def test_more_data_does_not_cure_bias(ran):
    many, few = (
        numbers_in(ran.caption(PICKED, n=n))[0]
        for n in ran.says("weighs 200 sweets instead of 10")
    )
    assert few > 60 and many < 5
    samples = ran.picked["The assistant", 200].samples
    assert np.mean(samples) == approx(ran.says("about 20.5 g"), abs=0.05)


def test_nothing_in_a_biased_bootstrap_warns_you(ran):
    results = ran.picked["The assistant", 200].results
    assert not any(result.doubt for result in results)
    assert max(abs(result.bias) for result in results) < 0.03


def test_blocks_by_hand_are_the_helpers(ran):
    assert np.array_equal(ran.glued, ran.by_helper)


def test_the_sample_is_under_five_years(ran):
    assert 4 < (ran.prices.index[-1] - ran.prices.index[0]).days / 365 < 5


@pytest.mark.parametrize("kind", ["circular", "moving", "stationary"])
def test_blocks_of_forty_more_than_double_the_interval(ran, kind):
    length = int(ran.says("With blocks of 40"))
    assert width(ran, kind=kind, length=length) > 2 * width(ran, kind=kind, length=1)


def test_long_blocks_bring_the_clusters_back(ran):
    def clustering(length):
        sizes = abs(resample(ran.dax, scheme=blocks(length), seed=ran.SEED)[0])
        return np.corrcoef(sizes[1:], sizes[:-1])[0, 1]

    assert abs(clustering(1)) < 0.09 < clustering(40)


def test_long_moving_blocks_slip_below_the_estimate(ran):
    length = int(ran.says("At 400, switch"))
    assert ran.volatilities("moving", length).bias < -0.05
    assert abs(ran.volatilities("circular", length).bias) < 0.025
    assert ran.dax[-length:].std() > 1.5 * ran.dax[:-length].std()


def test_storms_pass_in_months_or_in_days(ran):
    assert np.log(0.5) / np.log(ran.model.a1 + ran.model.b1) > 40
    squares = ran.MARKETS["Short storms"](np.random.default_rng(0), 200_000) ** 2
    next_day, next_month = (np.corrcoef(squares[k:], squares[:-k])[0, 1] for k in (1, 20))
    assert next_day > 0.2 and abs(next_month) < 0.03
    assert squares.mean() == approx(ran.variance, rel=0.03)


def test_blocks_help_but_not_enough_when_storms_are_long(ran):
    curve = ran.curves["Long storms"]
    ran.says("[no] length delivers 95%")
    assert curve[0] + 0.25 < max(curve) < 0.8


def test_middling_blocks_repair_most_of_the_damage_of_short_storms(ran):
    curve = ran.curves["Short storms"]
    assert max(curve) - curve[0] > (0.95 - curve[0]) / 2
    assert max(curve) > curve[-1]


def test_the_kind_of_block_matters_little(ran):
    assert np.ptp([ran.scores[f"Blocks of 120, {kind}"] for kind in ran.KINDS]) < 0.07


def test_even_the_right_model_falls_short(ran):
    assert ran.scores["GARCH scheme"] < 0.92


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore::helpers.stats.garch.GarchWarning")
def test_in_the_long_run_the_right_model_does_better_than_blocks(lesson):
    ran = lesson("09")
    settings = {"truth": np.sqrt(ran.variance), "n": len(ran.dax), "B": 60, "seed": 0}
    by_blocks, by_model = (
        coverage_study(ran.MARKETS["Long storms"], np.std, scheme=scheme, **settings)
        for scheme in (blocks(120), garch_residuals)
    )
    assert by_blocks.coverage(0.95, "normal") + 0.05 < by_model.coverage(0.95, "normal") < 0.9


def test_blocks_widen_the_interval_and_do_not_repair_drift(ran):
    assert max(ran.scores["Drift, one by one"], ran.scores["Drift, in blocks"]) < 0.1
    one_by_one, in_blocks = (
        ran.study_of(ran.drifting, np.mean, 20, 200, scheme, 100).intervals()
        for scheme in (iid, blocks(20))
    )
    assert np.diff(in_blocks).mean() > 1.2 * np.diff(one_by_one).mean()
    assert in_blocks.mean() == approx(ran.says("the same 19 g"), abs=0.06)


def test_a_recipe_mostly_finds_the_drift(ran):
    rng = np.random.default_rng(ran.SEED)
    sentences = [by_recipe(ran.drifting(rng, 200)).sentence for _ in range(50)]
    assert np.mean(["drifts" in sentence for sentence in sentences]) > 0.6


def test_the_recap_gives_the_mean_claim_no_repair(ran):
    before, after = list(ran.repairs.values())[1]
    assert before == ran.scores["Mean of 30 claims"] and np.isnan(after)


@pytest.mark.parametrize("seed", range(10))
def test_exercise_1_is_right_at_any_seed(lesson, seed):
    result = bootstrap(lesson("09").dax, np.std, scheme=blocks(20, "stationary"), seed=seed)
    assert check("09.1", result.se).state == "right"


@pytest.mark.parametrize("kind, length", [("stationary", 10), ("circular", 20), ("moving", 20)])
def test_a_wrong_kind_and_a_wrong_length_are_not_told_apart(lesson, kind, length):
    verdict = check("09.1", lesson("09").volatilities(kind, length).se)
    assert verdict.state == "wrong" and "I expected" in verdict.message
    assert "fixed" not in verdict.message and 'blocks(20, "stationary")' in verdict.message


@pytest.mark.parametrize(
    "arguments",
    ["np.std", *(f"np.{name}, scheme=blocks(20, 'stationary')" for name in ("mean", "median"))],
)
def test_a_wrong_statistic_and_a_wrong_scheme_are_not_told_apart(lesson, arguments):
    verdict = lesson("09").answer(1, f"block_se = bootstrap(dax, {arguments}, seed=1).se")
    assert verdict.state == "wrong" and "day by day" not in verdict.message
    assert "statistic" in verdict.message and "scheme" in verdict.message


def scheme(body):
    return f"def spread_minutes(d): return lambda rng, size: {body}"


SHAPE = "(size, len(d))"
DRAWN = f"rng.choice(d, {SHAPE})"
NUDGES = f"rng.uniform(-2.5, 2.5, {SHAPE})"


@pytest.mark.parametrize(
    "body",
    [
        f"d[rng.integers(len(d), size={SHAPE})] + 5 * (rng.random({SHAPE}) - 0.5)",
        f"rng.uniform((x := {DRAWN}) - 2.5, x + 2.5)",
        "[[rng.choice(d) + rng.uniform(-2.5, 2.5) for _ in d] for _ in range(size)]",
        f"iid(d)(rng, size) + {NUDGES}",
    ],
)
def test_other_ways_to_spread_the_minutes(lesson, body):
    assert lesson("09").answer(3, scheme(body)).state == "right"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "block_se = volatilities('stationary', 40).se", "I expected"),
        (1, "block_se = volatilities('stationary', 20)", "`.se`"),
        (1, "block_se = np.std(dax)", "volatility itself"),
        (2, "enough = 5", "93.75%"),
        (2, "enough = 7", "a smaller sample"),
        (2, "enough = 5.32", "whole number"),
        (3, "def spread_minutes(d): return d", "`draw` itself"),
        (3, "spread_minutes = spread_out", "from -0.5 to 0.5"),
        (3, scheme("rng.choice(d, (size, 5)) + rng.uniform(-2.5, 2.5, (size, 5))"), "shape"),
        (3, scheme(f"rng.choice(dax, {SHAPE}) + {NUDGES}"), "I passed"),
        (3, scheme(DRAWN), "multiple of 5"),
        (3, scheme(f"d + {NUDGES}"), "with replacement first"),
        (3, scheme(f"rng.choice(d, len(d)) + {NUDGES}"), "same answers"),
        (3, scheme(f"rng.choice(d, (size, 1)) + {NUDGES}"), "each value by itself"),
        (3, scheme(f"rng.choice(d[:-1], {SHAPE}) + {NUDGES}"), "same chance"),
        (3, scheme(f"{DRAWN} + rng.uniform(-2.5, 2.5)"), "is only 1."),
        (3, scheme(f"{DRAWN} + rng.uniform(-2.5, 2.5, len(d))"), "is only 5."),
        (3, scheme(f"{DRAWN} + rng.uniform(-2.5, 2.5, (size, 1))"), "its own"),
        (3, scheme(f"rng.choice(d + rng.uniform(-2.5, 2.5, len(d)), {SHAPE})"), "its own"),
        (3, scheme(f"{DRAWN} + rng.uniform(-5, 5, {SHAPE})"), "from -5.0 to 5.0"),
        (3, scheme(f"{DRAWN} + rng.uniform(0, 5, {SHAPE})"), "from 0.0 to 5.0"),
        (3, scheme(f"{DRAWN} + 2.5 * np.sin(rng.uniform(0, 99, {SHAPE}))"), "evenly"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("09"), which, code, words)
