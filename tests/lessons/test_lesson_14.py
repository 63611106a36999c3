import re
from inspect import signature
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from tests.lessons.running import assert_named, run_cell

# From 4,000 studies a share has a noise of up to 0.008, and a margin one of 1.1%. From 1,999
# shuffles a p-value has one of up to 0.011. Each tolerance is about three.
POWER_NOISE, MARGIN_NOISE, P_NOISE = 0.025, 0.035, 0.035

# The test looks both ways, so an effect that is taken off is found as often. And the helper
# sees which way a distance points, so a gap with its sign turned has the same p-value.
HARMLESS = {
    2: [
        "rng.choice(pilot, size=(2000, n_first)) + effect -> "
        "rng.choice(pilot, size=(2000, n_first)) - effect"
    ],
    3: ["max(medians) - min(medians) -> min(medians) - max(medians)"],
}


def numbers(caption):
    return [float(word) for word in re.findall(r"\d+(?:\.\d+)?", caption)]


def winners(ran, **values):
    """The per cent of studies that are significant, and the mean size of their gaps."""
    return numbers(ran.caption(0, **values))[-2:]


def alarms(ran, count):
    """The per cent of studies with a false alarm by each bar, and the shuffles' bar."""
    alone, _, together, bar = numbers(ran.caption(1, count=count))[-4:]
    return alone, together, bar


def least_n(ran, effect):
    return next(n for n in range(2, 99) if ran.formula(ran.flippers.std(), n, effect) >= 0.8)


def tukeys_p(ran, t):
    return stats.studentized_range.sf(t * 2**0.5, 9, len(ran.pool) - 9)


def test_the_pilot_is_that_of_the_reference(ran):
    assert len(ran.flippers) == len(ran.pool) == ran.says("Ours is 151 Adelie penguins")
    assert ran.flippers.std() == approx(6.5178, abs=1e-4)
    assert abs(stats.skew(ran.flippers)) < 0.2 and abs(stats.kurtosis(ran.flippers)) < 0.5


def test_the_margin_follows_the_square_root_rule(ran):
    ran.says("[Four] times the birds buy [half] the margin")
    for n, margin in ran.margins.items():
        assert margin == approx(2 * 6.5178 / n**0.5, rel=MARGIN_NOISE)


def test_half_a_millimetre_needs_about_700_birds(ran):
    exact = (2 * 6.5178 / 0.5) ** 2
    assert round(exact, -2) == ran.says("That is about 700 birds")
    assert ran.needed == approx(exact, rel=2 * MARGIN_NOISE)


@pytest.mark.parametrize(
    "n, by_formula, by_scipy",
    [(10, 0.255, 0.254), (20, 0.473, 0.482), (40, 0.774, 0.771), (80, 0.971, 0.971)],
)
def test_the_powers_match_the_reference(ran, n, by_formula, by_scipy):
    assert ran.powers["Formula"][n] == approx(by_formula, abs=0.001)
    assert ran.powers["Resampling"][n] == approx(by_scipy, abs=POWER_NOISE)
    assert ran.planned_power(ran.flippers, n, 4, ran.SEED) == approx(by_scipy, abs=POWER_NOISE)
    assert winners(ran, n=n, effect=4)[0] == approx(100 * ran.powers["Resampling"][n], abs=0.6)


def test_the_formula_is_that_of_statsmodels(lesson):
    from statsmodels.stats.power import TTestIndPower

    for sd, n, effect in (1, 5, 1), (6.5, 30, 2), (400, 100, -90), (3, 12, 0):
        expected = TTestIndPower().power(effect / sd, n, 0.05)
        assert lesson("14").formula(sd, n, effect) == approx(expected)


def test_eighty_per_cent_takes_43_in_each_group(ran):
    aim, n = ran.says("a power of 80%, which takes about 43 in each group")
    assert least_n(ran, 4) == n
    assert ran.power(ran.flippers, int(n), 4) == approx(aim / 100, abs=POWER_NOISE)
    ran.says("With 10 birds in each group, [three] studies in [four] miss")
    assert 1 - ran.powers["Resampling"][10] == approx(3 / 4, abs=POWER_NOISE)


def test_medians_lose_on_a_bell_and_win_with_wild_values(ran):
    ran.says("medians find the effect [less] often than means")
    ran.says("A few wild values put [medians ahead]")
    lead = ran.compared["Means"] - ran.compared["Medians"]
    assert lead["As measured"] > 0.05 and lead["With 5 slips"] < -0.05


def test_the_medians_bar_keeps_its_promise(ran):
    for n in 10, 20, 40:
        assert 0.01 < ran.median_power(ran.flippers, n, 0) <= 0.05


@pytest.mark.thorough
def test_the_medians_power_is_roughly_that_of_a_permutation_test(lesson):
    ran, rng, found = lesson("14"), np.random.default_rng(0), []
    for pool in np.hstack(ran.rehearse(ran.flippers, 20, 4))[:1000]:
        deals = np.vstack([pool, rng.permuted(np.tile(pool, (399, 1)), axis=1)])
        gaps = abs(np.median(deals[:, :20], axis=1) - np.median(deals[:, 20:], axis=1))
        found.append(np.mean(gaps >= gaps[0]) <= 0.05)
    assert ran.median_power(ran.flippers, 20, 4) == approx(np.mean(found), abs=0.08)


def test_a_small_study_that_succeeds_exaggerates(ran):
    gaps = abs(ran.significant_gaps(ran.flippers, 10, 4))
    assert gaps.mean() == approx(7.4, abs=0.2)
    assert winners(ran, n=10, effect=4)[1] == approx(gaps.mean(), abs=0.051)
    assert ran.says("About 7 mm.") == 7 and np.mean(gaps > 4) > 0.95
    assert ran.seen[10, 4].mean() == approx(4, abs=0.15)


def test_a_large_study_does_not(ran):
    share, gap = winners(ran, n=ran.says("Raise n to 80"), effect=4)
    assert share > 95 and gap == approx(4, abs=0.15)


def test_the_winners_hardly_shrink_with_the_effect(ran):
    assert winners(ran, n=10, effect=ran.says("lower the effect to 1 mm"))[1] > 5.5
    for n in ran.SIZES:
        assert winners(ran, n=n, effect=0)[0] == approx(5, abs=1.5)


def test_a_plan_built_on_a_winner_has_little_power(ran):
    gap, n = ran.says("Plan for a gap of 7.4 mm, and you would take 14 birds")
    effect, power = ran.says("to find the real 4 mm would be about 35%")
    assert least_n(ran, gap) == n
    assert ran.formula(ran.flippers.std(), n, effect) == approx(power / 100, abs=0.01)


def test_two_pairs_of_masses_pass_alone(ran):
    p = np.sort(ran.pair_p_values(ran.masses))
    assert p[p < 0.05] == approx([0.0185, 0.0444], abs=1e-4)
    ran.says("[Two] pairs pass")
    assert ran.says("passes 5% of 36, or 1.8 on average") == approx([5, len(p), 0.05 * len(p)])


def test_the_largest_gap_by_hand_is_that_of_the_helper(ran):
    assert ran.observed == ran.gap_test.observed == approx(368.75)
    ran.says("About a [third] of the shuffles")
    assert [ran.p_value, ran.gap_test.p_value] == approx([0.355, 0.355], abs=P_NOISE)


def test_small_groups_tend_to_supply_the_largest_gap(lesson):
    ran, rng = lesson("14"), np.random.default_rng(0)
    deals = np.split(rng.permuted(np.tile(ran.pool, (4000, 1)), axis=1), ran.cuts, axis=1)
    means = np.array([deal.mean(axis=1) for deal in deals])
    ends = np.bincount(np.r_[means.argmin(axis=0), means.argmax(axis=0)])
    assert ends.argmax() == np.argmin([len(group) for group in ran.masses])


@pytest.mark.parametrize("name, f", [("masses", 1.10549), ("lengths", 4.5779)])
def test_the_pairs_ts_add_up_to_anovas_f(lesson, name, f):
    ran = lesson("14")
    groups = ran.names[name]
    weights = [len(a) + len(b) for a, b in combinations(groups, 2)]
    ours = weights @ ran.pair_ts(groups) ** 2 / (151 * 8)
    assert ours == approx(f, abs=1e-4) and ours == approx(stats.f_oneway(*groups).statistic)
    assert name != "masses" or stats.f.sf(ours, 8, 142) == approx(0.36306, abs=1e-5)


def test_body_mass_shows_nothing(ran):
    ran.says("Body mass shows [nothing] beyond luck")
    assert ran.mass_test.observed == approx(2.28083, abs=1e-5)
    assert tukeys_p(ran, ran.mass_test.observed) == approx(0.36079, abs=1e-5)
    assert ran.mass_test.p_value == approx(0.36, abs=P_NOISE)


def test_flipper_length_shows_something(ran):
    ran.says("Flipper length [does differ]")
    assert ran.length_test.p_value < 0.005 and ran.alone == 13
    by_tukey = np.sum(tukeys_p(ran, ran.pair_ts(ran.lengths)) < 0.05)
    assert by_tukey == 8 == ran.says("it passes 8 pairs of flipper groups, and [none] for")
    assert tukeys_p(ran, ran.bar) == approx(0.05, abs=0.015)
    assert ran.clear == approx(by_tukey, abs=1)


def test_some_pair_passes_in_57_per_cent_of_shuffles(lesson):
    ran, rng = lesson("14"), np.random.default_rng(0)
    shuffles = rng.permuted(np.tile(ran.pool, (4000, 1)), axis=1).T  # one in each column
    least = ran.pair_p_values(np.split(shuffles, ran.cuts)).min(axis=0)
    assert np.mean(least < 0.05) == approx(0.57, abs=POWER_NOISE)


def test_the_short_cut_gives_the_largest_t(ran):
    studies = np.random.default_rng(ran.SEED).choice(ran.pool, size=(5, 4, 17))
    assert ran.with_no_effect(4)[0, :5] == approx([ran.largest_t(*each) for each in studies])


def test_more_groups_raise_more_false_alarms(ran):
    alone = [alarms(ran, count)[0] for count in ran.COUNTS]
    assert alone == sorted(alone) and alone[0] == approx(5, abs=1.5) and alone[-1] > 85
    assert alarms(ran, 9)[0] == approx(ran.says("About 55."), abs=4)


def test_the_shuffles_bar_rises_and_keeps_its_promise(ran):
    promise, _ = ran.says("With the shuffles' bar, about 5 studies in 100")
    _, together, bars = zip(*(alarms(ran, count) for count in ran.COUNTS))
    assert together == approx([promise] * len(ran.COUNTS), abs=2)
    assert list(bars) == sorted(bars) and bars[0] == approx(ran.bars[2][0], abs=0.15)


def test_small_pilots_disagree_about_n(ran):
    _, size, *ends = ran.says("of 0.5 mm, a pilot of 10 may easily ask for 300 birds, or 1,100")
    assert ran.asked[size] == approx(ends, rel=0.1)


def test_the_take_away_needs_nothing_from_the_lesson(lesson):
    ran = lesson("14")
    (source,) = (cell.source for cell in ran.cells if "def planned_power" in cell.source)
    run_cell(source, names := {})
    assert names["planned_power"](list(ran.flippers), 43, 4) == approx(0.8, abs=POWER_NOISE)
    default = signature(stats.power).parameters["significance"].default
    assert 100 * default == ran.says("`significance` is 1% unless you set it")


def test_the_students_plan_is_right_only_for_her_own_gap(lesson):
    ran = lesson("14")
    gap, n, _ = ran.says("mine is 8 mm, so 12 birds in each group will give 80% power")
    assert least_n(ran, gap) == n
    assert ran.formula(ran.flippers.std(), n, 4) == approx(0.3, abs=0.01)
    assert "30%" in ran.answer(4, 'letter = "A"').message
    assert ran.answer(4, 'letter = "B"').state == "right"


def test_adding_birds_until_it_is_significant_raises_false_alarms(lesson):
    ran = lesson("14")
    first, second = ran.rehearse(ran.flippers, 44, 0)
    looks = [ran.significant(first[:, :n], second[:, :n]) for n in range(12, 45, 4)]
    assert np.any(looks, axis=0).mean() > 0.1


def power_code(
    first="rng.choice(pilot, (1000, m)) + effect",
    second="rng.choice(pilot, (1000, n))",
    options="equal_var=False",
    result="np.mean(p < 0.05)",
):
    return f"""def unequal_power(pilot, m, n, effect):
    rng = np.random.default_rng(SEED)
    p = stats.ttest_ind({first}, {second}, axis=1, {options}).pvalue
    return {result}"""


def shuffle_code(
    groups="groups", statistic="np.ptp([np.median(g) for g in gs])", result="test.p_value"
):
    return f"""def median_p_value(groups):
    test = permutation_test(*{groups}, lambda *gs: {statistic}, B=999, seed=SEED)
    return {result}"""


BY_HAND = """def median_p_value(groups):
    rng, cuts = np.random.default_rng(SEED), np.cumsum([len(g) for g in groups])[:-1]
    gap = lambda gs: np.ptp([np.median(g) for g in gs])
    deals = [np.split(rng.permutation(np.concatenate(groups)), cuts) for _ in range(1000)]
    return np.mean([gap(deal) >= gap(groups) for deal in deals])"""


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "birds = (pool.std() / 50) ** 2", "two standard errors"),
        (1, "birds = 40 * (margin(pool, 40) / 25) ** 2", "half of the width"),
        (1, "birds = 40 * margin(pool, 40) / 50", "I expected about"),
        (1, "birds = 40 * (margin(flippers, 40) / 50) ** 2", "I expected about"),
        (1, "birds = needed", "I expected about"),
        (2, power_code(first="rng.choice(pilot, (1000, m))"), "no effect"),
        (2, power_code(second="rng.choice(pilot, (1000, m))"), "n_first"),
        (2, power_code(first="rng.choice(pilot, (1000, n)) + effect"), "n_second"),
        (2, power_code(first="rng.choice(pilot, (1000, m)) + 4"), "I expected about"),
        (2, power_code(options="equal_var=True"), "Student's"),
        (2, power_code(options="equal_var=False, alternative='greater'"), "one-sided"),
        (2, power_code(result="np.mean(p > 0.05)"), "miss"),
        (2, power_code(result="p.mean()"), "mean p-value"),
        (2, power_code(result="100 * np.mean(p < 0.05)"), "percentage"),
        (2, power_code(result="np.mean(p < 0.01)"), "I expected about"),
        (2, power_code(result="power(pilot, (m + n) // 2, effect)"), "I expected about"),
        (2, power_code(result="p < 0.05"), "one number"),
        (3, shuffle_code(statistic="largest_gap(*gs)"), "between means"),
        (3, shuffle_code("sorted(groups, key=np.median)[:: len(groups) - 1]"), "two groups"),
        (3, shuffle_code("groups[:2]"), "I expected about"),
        (3, shuffle_code(statistic="np.std([np.median(g) for g in gs])"), "I expected about"),
        (3, shuffle_code(result="1 - test.p_value"), "smaller gap"),
        (3, shuffle_code(result="2 * test.p_value"), "twice"),
        (3, shuffle_code(result="test.observed"), "gap itself"),
        (3, shuffle_code(result="test"), "whole result"),
        (3, "def median_p_value(groups): return p_value", "I expected about"),
    ],
)
def test_wrong_answers_get_a_true_reason(lesson, which, code, words):
    assert_named(lesson("14"), which, code, words)


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 9), marks=pytest.mark.thorough)]
)
@pytest.mark.parametrize(
    "which, code",
    [
        (1, "birds = (1.96 * pool.std(ddof=1) / 50) ** 2"),
        (1, "birds = 350"),
        (
            1,
            "from helpers import bootstrap\n"
            "birds = 151 * (2 * bootstrap(pool, np.mean, seed=SEED).se / 50) ** 2",
        ),
        (2, power_code()),
        (
            2,
            power_code("rng.choice(pilot, (1000, m))", "rng.choice(pilot, (1000, n)) + effect"),
        ),
        (3, shuffle_code()),
        (3, BY_HAND),
    ],
)
def test_right_answers_are_accepted_from_any_seed(lesson, which, code, seeds):
    for seed in seeds:
        verdict = lesson("14").answer(which, f"SEED = {seed}\n{code}")
        assert verdict.state == "right", (seed, verdict)
