import re
from functools import partial
from unittest.mock import patch

import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binom, ttest_ind

from helpers import (
    MISS,
    bootstrap,
    check,
    coverage_study,
    draw_catches,
    draw_intervals,
    draw_repairs,
    figure,
    groups,
    panel,
    recipes,
    wilson,
)
from helpers.stats.intervals import acceleration
from tests.lessons.running import PATHS, assert_named, run_lesson

FIVE = ["percentile", "normal", "basic", "bca", "t"]
SIMPLE = ["Percentile", "Normal", "Basic"]


def near(share, expected, repeats=400, rounding=0.0):
    """Within three standard errors of simulation noise."""
    return abs(share - expected) < 3 * np.sqrt(expected * (1 - expected) / repeats) + rounding


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def shown(ran, **values):
    """The explorer's counts, and the typical length, as its caption gives them."""
    _, caught, _, low, high, *_, length = numbers_in(ran.caption(0, **values))
    return {"caught": caught, "low": low, "high": high, "length": length}


def test_the_helper_is_the_loop(ran):
    study = coverage_study(
        ran.make_brigadeiros, np.mean, truth=20, n=150, repeats=100, seed=ran.SEED
    )
    assert ran.caught / 100 == study.coverage()
    assert near(study.coverage(), 0.95, 100)


def test_a_miss_is_about_as_long_as_a_catch(ran):
    study = coverage_study(ran.make_brigadeiros, np.mean, truth=20, n=150, seed=ran.SEED)
    intervals = study.intervals()
    lengths, caught = np.diff(intervals), study.catches(intervals)
    assert lengths[~caught].mean() == approx(lengths[caught].mean(), rel=0.1)


def test_the_usual_score_of_an_exact_method(ran):
    low, high, of = ran.says("between 91 and 99 out of 100")
    assert binom.cdf(high, of, 0.95) - binom.cdf(low - 1, of, 0.95) > 0.95


def test_most_sweets_lie_outside_the_interval(ran):
    assert ran.inside < 0.2


def test_hand_made_intervals_agree_with_the_helper(ran):
    by_hand = [ran.percentile, ran.normal, ran.basic, ran.bca_by_hand, ran.bootstrap_t]
    for method, ends in zip(FIVE, by_hand):
        assert tuple(ends) == approx(ran.result.interval(0.95, method), abs=0.01)


def test_each_interval_leans_as_its_title_says(ran):
    assert np.mean(ran.normal) == approx(ran.estimate)
    assert ran.percentile.mean() > ran.estimate > np.mean(ran.basic)
    assert (np.array(ran.bca) > ran.percentile).all()
    assert ran.bootstrap_t[1] == max(ran.tops) > 1.5 * min(ran.tops)


def test_the_longest_gap_pulls_hardest_in_the_jackknife(ran):
    assert ran.pull[ran.hours.argmax()] > 2 * np.sort(abs(ran.pull))[-2]
    assert ran.a == approx(acceleration([np.array(ran.jackknife)]))
    assert acceleration([np.array([-3.0, -1, 1, 3])]) == approx(0)


def test_a_resample_with_a_low_mean_is_sure_of_itself(ran):
    assert np.corrcoef(ran.means, ran.own_se)[0, 1] > 0.7


def test_both_shops_have_the_same_mean_and_spread(ran):
    stated = ran.says("a mean of 20 g and a standard deviation of 2 g")
    for population in ran.SHOPS.values():
        sweets = population(np.random.default_rng(0), 200_000)
        assert [sweets.mean(), sweets.std()] == approx(stated, abs=0.02)


@pytest.mark.parametrize("shop", ["Bell-shaped", "Skewed"])
def test_percentile_intervals_get_shorter_and_catch_more(ran, shop):
    few, many = (shown(ran, shop=shop, n=n) for n in ran.says("raise n from 5 to 40"))
    assert many["length"] < 0.6 * few["length"]
    assert few["caught"] < min(many["caught"], 92)


def test_the_explorer_opens_on_a_broken_promise_and_misses_that_are_too_low(ran):
    opening = shown(ran)
    assert opening["caught"] < 95 and opening["low"] > 2 * opening["high"]


def test_bootstrap_t_pays_for_its_catches_in_length(ran):
    opening, t = shown(ran), shown(ran, method="Bootstrap-t")
    assert t["caught"] > opening["caught"] and t["length"] > 1.2 * opening["length"]


def test_a_higher_level_is_not_free(ran):
    low, high = (shown(ran, level=level) for level in ran.says("level from 0.5 to 0.99"))
    assert high["caught"] > low["caught"] + 25 and high["length"] > 3 * low["length"]


def test_an_undefined_interval_is_counted_and_drawn_as_a_miss(ran):
    intervals = np.tile([19.0, 21.0], (100, 1))
    intervals[:3] = np.nan
    with patch.object(ran.studies["Skewed", 10], "intervals", return_value=intervals):
        caption = ran.caption(0)
    assert numbers_in(caption) == [95, 97, 100, 0, 0, 3, 2]
    lines = ran.explorers[0].painter.axes[1].lines
    assert [len(line.get_xdata()) for line in lines if line.get_marker() == "X"] == [3]


def test_bootstrap_t_now_and_then_has_no_answer_for_five_sweets(ran):
    study = coverage_study(ran.skewed, np.mean, truth=20, n=5, repeats=2000, seed=ran.SEED)
    assert 0 < np.isnan(study.intervals(0.99, "t")[:, 0]).mean() < 0.02
    for shop in ran.SHOPS:
        assert "nan" not in ran.caption(0, shop=shop, method="Bootstrap-t", n=5, level=0.99)


def test_the_noise_of_the_coverages(ran):
    shares = np.array([0.95, 0.78])
    noise = 200 * np.sqrt(shares * (1 - shares) / len(ran.studies["Skewed", 5].samples))
    assert noise.round().tolist() == ran.says("noise of 2 to 4 points")


def test_only_the_t_intervals_keep_the_promise_in_the_bell_shaped_shop(ran):
    table = ran.bell_table
    for name in "Student's t", "Bootstrap-t":
        assert all(near(share, 0.95) for share in table[name])
    for name in [*SIMPLE, "BCa"]:
        assert table[name][0] < 0.9 and table[name][1] < table["Student's t"][1]


def test_bootstrap_t_comes_closest_in_the_skewed_shop(ran):
    table = ran.skewed_table
    assert min(table, key=lambda name: abs(np.array(table[name]) - 0.95).sum()) == "Bootstrap-t"


def test_the_six_draw_together_and_the_simple_ones_stay_short(ran):
    gaps = np.ptp(list(ran.skewed_table.values()), axis=0)
    assert gaps[-1] < gaps[0] / 2
    assert all(0.85 < ran.skewed_table[name][-1] < 0.95 for name in SIMPLE)


@pytest.mark.thorough
def test_the_long_run_coverages_at_ten_sweets(lesson):
    ran = lesson("07")
    bell, skewed = (
        coverage_study(shop, np.mean, truth=20, n=10, repeats=5000, seed=0)
        for shop in (ran.bell_shaped, ran.skewed)
    )
    for share, words in [
        (bell.coverage(), "delivers about 90% in the long run"),
        (skewed.coverage(), "now delivers about 86%"),
        (skewed.coverage(0.95, ran.student), "Student's t about 90%"),
        (skewed.coverage(0.95, "t"), "bootstrap-t about 94%"),
    ]:
        assert near(share, ran.says(words) / 100, 5000, rounding=0.005)

    five = np.array([skewed.intervals(0.95, method) for method in FIVE])
    shortest = five[np.diff(five)[..., 0].argmin(axis=0), np.arange(5000)]
    stated = numbers_in(check("07.4", "B").message)[-3]
    assert near(skewed.catches(shortest).mean(), stated / 100, 5000, rounding=0.005)


def test_bootstrap_t_is_worth_its_cost_for_a_spread(ran):
    assert max(ran.spreads, key=ran.spreads.get) == "t"


@pytest.mark.thorough
@pytest.mark.parametrize(
    "method, B, words",
    [("t", 199, "bootstrap-t delivers about 93% here"), ("bca", 999, "BCa about 89%")],
)
def test_the_long_run_coverages_of_a_spread(lesson, method, B, words):
    ran = lesson("07")
    study = coverage_study(ran.bell_shaped, np.std, truth=2, n=20, repeats=2000, B=B, seed=0)
    assert near(study.coverage(0.95, method), ran.says(words) / 100, 2000, rounding=0.005)


@pytest.mark.thorough
def test_welchs_formula_beats_bca_for_two_small_groups(lesson):
    ran = lesson("07")
    n, by_bca, by_welch = ran.says("groups of 8, BCa delivers about 90%, and Welch's t 95%")

    def gap(a, b, axis=-1):
        return a.mean(axis=axis) - b.mean(axis=axis)

    rng = np.random.default_rng(0)
    first, second = ran.bell_shaped(rng, (2, 3000, int(n)))
    low, high = np.transpose(
        [
            bootstrap(groups(a, b), gap, seed=rng, vectorized=True).ends(0.95, "bca")
            for a, b in zip(first, second)
        ]
    )
    assert near(np.mean((low <= 0) & (high >= 0)), by_bca / 100, 3000, rounding=0.005)
    p_values = ttest_ind(first, second, axis=1, equal_var=False).pvalue
    assert near(np.mean(p_values > 0.05), by_welch / 100, 3000, rounding=0.005)


def test_the_recipe_takes_one_end_from_each_t_interval_and_has_a_doubt(ran):
    answer = ran.names["answer"]
    assert answer.low == approx(ran.textbook[0])
    assert answer.high == approx(ran.bootstrap_t[1], rel=0.1)
    assert answer.doubts


def test_the_table_names_the_methods_of_the_recipes(lesson):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(40, 2)), columns=["x", "y"]).assign(arm=[0, 1] * 20)
    means = "A mean, a difference of means, a slope | [Bootstrap-t]"
    for words, answer in [
        (means, recipes.measurement(table, "x")),
        (means, recipes.difference(table, "x", "arm", 0, 1)),
        (means, recipes.slope(table, "x", "y")),
        (means, recipes.measurement(table, "x", "standard deviation")),
        (means, recipes.correlation(table, "x", "y")),
        ("A share | [Wilson's formula]", recipes.share(table, "arm", [1])),
        ("picked by [the binomial formula]", recipes.measurement(table, "x", "median")),
    ]:
        lesson("07").says(words)
        assert answer.method.split(",")[0].split(" on ")[0].lower() in words.lower()


@pytest.mark.thorough
def test_bootstrap_t_suits_a_trimmed_mean_and_not_an_interquartile_range(lesson):
    ran = lesson("07")
    n = int(ran.says("interquartile range of 20 skewed sweets"))

    def trimmed(values):
        cut = values.shape[-1] // 5
        return np.sort(values)[..., cut:-cut].mean(axis=-1)

    def interquartile(values):
        ordered, places = np.sort(values), np.arange(values.shape[-1])
        low, high = (np.maximum(0, 1 - abs(places - q * places[-1])) for q in (0.25, 0.75))
        return ordered @ (high - low)

    def coverages(statistic, repeats):
        rng = np.random.default_rng(0)
        truth = statistic(ran.skewed(rng, 500_000))
        results = [
            bootstrap(sample, statistic, B=199, seed=rng, vectorized=True)
            for sample in ran.skewed(rng, (repeats, n))
        ]
        ends = np.array([[r.ends(0.95, m) for m in ("t", "percentile")] for r in results])
        return np.mean((ends[..., 0] <= truth) & (truth <= ends[..., 1]), axis=0)

    assert near(coverages(trimmed, 400)[0], 0.95)
    by_t, by_percentile = coverages(interquartile, 1000)
    assert by_percentile > by_t + 0.02


OWN_HOURS = [380, 410, 455, 520, 560, 610, 700, 745, 820, 960, 1100, 1350, 1600, 2100]


@pytest.mark.parametrize("factor", [1, -1, 1e-4])
def test_the_pictures_of_the_hours_follow_a_teachers_own_values(tmp_path, factor):
    notebook = nbformat.read(PATHS["07"], as_version=4)
    last = next(i for i, c in enumerate(notebook.cells) if "six = {" in c.source)
    del notebook.cells[last + 1 :]
    own = f"hours = np.array({OWN_HOURS}) * {factor}"
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^hours = .*$", own, cell.source)
    nbformat.write(notebook, tmp_path / PATHS["07"].name)

    with patch("helpers.show") as show:
        ran = run_lesson("07", tmp_path)
    assert len(ran.hours) == len(OWN_HOURS)

    pictures = [call.args for call in show.call_args_list[-6:]]
    for (ax, _), ends in zip(pictures, [*list(ran.six.values())[:5], list(ran.six.values())]):
        marks = np.append(ran.means, ends)
        low, high = ax.get_xlim()
        assert low < marks.min() and marks.max() < high
        assert np.ptp(marks) > 0.8 * (high - low)
    stated = re.findall(r"-?\d+(?:\.\d+)?", pictures[0][1])[1]
    assert float(stated) == approx(ran.estimate, rel=0.01)


def test_bca_often_has_no_answer_for_a_tied_median(ran):
    def tied(rng, n):
        return ran.bell_shaped(rng, n).round()

    study = coverage_study(tied, np.median, truth=20, n=20, repeats=100, seed=ran.SEED)
    assert np.isnan(study.intervals(0.95, "bca")).mean() > 0.3


def test_only_normal_and_basic_intervals_leave_the_possible_values(ran):
    rows = np.column_stack([np.arange(8.0), [0, 2, 1, 3, 4, 7, 5, 6]])
    result = bootstrap(rows, lambda r: np.corrcoef(r.T)[0, 1], seed=ran.SEED)
    tops = {method: result.ends(0.95, method)[1] for method in ["normal", "basic", "bca"]}
    assert min(tops["normal"], tops["basic"]) > 1 >= tops["bca"]


def test_a_unanimous_share_needs_wilsons_interval(ran):
    yes, n = map(int, ran.says("50 people out of 50"))
    assert bootstrap(np.ones(n), np.mean).ends(0.95, "percentile") == (1, 1)
    assert wilson(yes, n)[0] < 0.95


@pytest.mark.thorough
def test_no_method_rescues_a_skewed_spread_or_a_far_quantile(lesson):
    far = partial(np.quantile, q=0.95)
    for statistic, truth in (np.std, 2), (far, 18 + 2 * np.log(20)):
        study = coverage_study(
            lesson("07").skewed, statistic, truth=truth, n=20, repeats=300, B=199, seed=0
        )
        assert max(study.coverage(0.95, method) for method in FIVE) < 0.92


@pytest.mark.parametrize("seed", range(8))
def test_only_the_basic_interval_answers_exercise_1(lesson, seed):
    result = bootstrap(lesson("07").hours, np.mean, B=10_000, seed=seed)
    for level in 0.8, 0.9, 0.95:
        for method in FIVE:
            ends = result.interval(level, method)
            right = (level, method) == (0.8, "basic")
            for answer in (ends, np.round(ends)) if level == 0.8 else [ends]:
                assert (check("07.1", answer).state == "right") == right, (level, method)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("statistic", [np.std, partial(np.std, ddof=1)])
def test_exercise_2_is_right_at_any_seed(lesson, statistic, seed):
    study = coverage_study(lesson("07").skewed, statistic, truth=2, n=20, seed=seed)
    assert check("07.2", study.coverage()).state == "right"


@pytest.mark.parametrize(
    "body",
    [
        "[sum(high < t for _, high in i) / len(i), sum(low > t for low, _ in i) / len(i)]",
        "np.mean([i.max(axis=1) < t, i.min(axis=1) > t], axis=1).round(2)",
    ],
)
def test_other_ways_to_count_the_misses(lesson, body):
    assert lesson("07").answer(3, f"def misses(i, t): return {body}").state == "right"


def delivered(arguments):
    return f"delivered = coverage_study({arguments}, n=20, seed=1).coverage()"


def misses(body):
    return f"def misses(i, t): return {body}"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "eighty = result.interval()", "percentile interval at 95%"),
        (1, "eighty = result.interval(0.8)", "leans towards"),
        (1, "eighty = result.interval(0.8, 'bca')", "leans towards"),
        (1, "eighty = result.interval(0.8, 'normal')", "equally far"),
        (1, "eighty = result.interval(0.95, 'basic')", "basic interval at 95%"),
        (1, "eighty = result.interval(0.8, 'basic')[::-1]", "lower end first"),
        (1, "eighty = bootstrap(hours, np.std, seed=1).interval(0.8)", "I expected"),
        (1, "eighty = result", "whole result"),
        (2, delivered("skewed, np.std, truth=20"), "which is 2"),
        (2, delivered("skewed, np.mean, truth=20"), "too high"),
        (2, delivered("bell_shaped, np.std, truth=2"), "too high"),
        (2, "delivered = 0.3", "too low"),
        (2, "delivered = 70", "between 0 and 1"),
        (2, "delivered = study", "`.coverage()`"),
        (3, misses("sum(i[:, 1] < t), sum(i[:, 0] > t)"), "counts"),
        (3, misses("100 * np.mean(i[:, 1] < t), 100 * np.mean(i[:, 0] > t)"), "percentages"),
        (3, misses("np.mean(i[:, 0] > t), np.mean(i[:, 1] < t)"), "Swap"),
        (3, misses("np.mean(i[:, 0] < t), np.mean(i[:, 1] > t)"), "Wrong ends"),
        (3, misses("np.mean((i[:, 0] > t) | (i[:, 1] < t))"), "together"),
        (3, misses("np.mean(i[:, 1] < 20), np.mean(i[:, 0] > 20)"), "argument `truth`"),
        (3, misses("np.mean(i[:, 1] < 5), np.mean(i[:, 0] > 5)"), "argument `truth`"),
        (3, misses("sum(i[:, 1] < t) / 100, sum(i[:, 0] > t) / 100"), "not always 100"),
        (3, misses("1.04 * np.mean([i[:, 1] < t, i[:, 0] > t], axis=1)"), "I expected"),
        (
            3,
            misses("np.sum([i[:, 1] < t, i[:, 0] > t], axis=1) / (len(i) + 1)"),
            "I expected",
        ),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("07"), which, code, words)


def test_misses_stand_out_and_long_intervals_get_an_arrowhead():
    ax = figure(panel("", ylim=(0, 10)))
    draw_catches(ax, np.array([[4, 6], [6, 7], [3, 50]]), truth=5)
    lines = {line.get_label(): line.get_xydata() for line in ax.lines}
    assert lines["Misses"][:2].tolist() == [[2, 6], [2, 7]]
    assert np.nanmax(lines["Catches the truth"][:, 1]) == 10
    arrowheads = [line.get_xydata().tolist() for line in ax.lines if line.get_marker() == "^"]
    assert arrowheads == [[[3, 10]]]


def test_undefined_intervals_and_those_off_the_picture_show_as_misses():
    ax = figure(panel("", ylim=(0, 10)))
    draw_catches(ax, np.array([[4, 6], [np.nan, np.nan], [20, 30]]), truth=5)
    marked = {
        line.get_marker(): line.get_xydata().tolist()
        for line in ax.lines
        if line.get_color() == MISS
    }
    assert marked["X"] == [[2, 5]] and marked["^"] == [[3, 10]]


def test_each_interval_is_drawn_beside_its_name():
    ax = figure(panel(""))
    draw_intervals(ax, {"short": (4, 6), "long": (1, 9)}, estimate=5)
    names = {label.get_position()[1]: label.get_text() for label in ax.get_yticklabels()}
    ends = [(names[y], x) for x, y in ax.lines[0].get_xydata() if np.isfinite(x)]
    assert ends == [("short", 4), ("short", 6), ("long", 1), ("long", 9)]


def test_a_case_with_no_repair_gets_one_mark():
    ax = figure(panel(""))
    draw_repairs(ax, {"repaired": (0.25, 0.75), "not": (0.5, np.nan)})
    marks = {line.get_marker(): line.get_xdata() for line in ax.lines}
    assert marks["X"].tolist() == [25, 50] and np.isfinite(marks["o"]).tolist() == [True, False]
