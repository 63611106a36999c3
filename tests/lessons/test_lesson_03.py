import re

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_markdown_cell
from pytest import approx
from scipy.stats import norm

from helpers import bootstrap, fit_garch, load_prices, log_returns
from tests.lessons.own_prices import run_on
from tests.lessons.running import Lesson, assert_named

YEARS = range(1991, 2022)


def in_caption(ran, year, name="S&P 500", count=2000):
    """The explorer's gain, log return, standard error and two ends."""
    words = ran.caption(0, name=name, year=year, count=count)
    gain, _, *rest = map(float, re.findall(r"-?\d+(?:\.\d+)?", words.removeprefix(name)))
    return dict(zip(["gain", "sum", "se", "low", "high"], [gain, *rest], strict=True))


def lag_one(rows):
    return np.corrcoef(rows[..., 1:].ravel(), rows[..., :-1].ravel())[0, 1]


def test_the_years_gains(ran):
    gains = [round(ran.percent(result.estimate)) for result in ran.results.values()]
    assert gains == [ran.says("rose by 15%"), ran.says("rose by 58%")]


def test_log_returns_add_up_to_the_reference_sums(ran):
    assert ran.n == ran.says("Draw 251 of them with replacement")
    assert ran.daily == approx(ran.returns["S&P 500"].to_numpy())
    assert [days.sum() for days in ran.returns.values()] == approx(
        [0.138755, 0.458181], abs=1e-6
    )


def test_the_helper_is_the_loop(ran):
    assert ran.results["S&P 500"].replicates == approx(ran.years)


def test_the_bootstrap_agrees_with_the_formula(ran):
    for name, se in ("S&P 500", 0.095474), ("Apple", 0.174431):
        assert np.sqrt(ran.n) * np.std(ran.returns[name]) == approx(se, abs=1e-6)
        assert ran.results[name].se == approx(se, rel=0.07)  # three times the noise


def test_only_the_indexs_interval_holds_a_loss(ran):
    loss, gain = ran.says("from a loss of about 5% to a gain of nearly 40%")
    low, high = ran.percent(ran.results["S&P 500"].interval())
    assert low == approx(-loss, abs=2.5) and gain - 5 < high < gain + 1
    assert ran.results["Apple"].interval()[0] > 0


def test_the_interval_holds_the_truth_but_not_next_year(ran):
    truth = ran.says("holds the underlying return about 95% of the time")
    following = ran.says("next year only about **83%**")
    assert round(200 * norm.cdf(1.96 / np.sqrt(2)) - 100) == following
    assert 100 * ran.holds_truth.mean() == approx(truth, abs=1.2)
    assert 100 * ran.holds_next.mean() == approx(following, abs=2.2)


def test_real_years_are_caught_about_as_often_as_simulated_ones(lesson):
    ran = lesson("03")
    counts = []
    for closes in ran.history.values():
        days = [log_returns(closes).loc[str(year)].to_numpy() for year in YEARS]
        counts.append(
            sum(
                abs(after.sum() - this.sum()) < 1.96 * np.sqrt(len(this)) * this.std()
                for this, after in zip(days, days[1:])
            )
        )
    index, _, apple = ran.says("caught the next year 27 times for the S&P 500, and 22 times")
    tries = ran.says("Real years do [about as well], as far as 30 tries can tell")
    assert counts == [index, apple]
    assert list(ran.record.values()) == [[index, tries], [apple, tries]]
    share = ran.says("The index did [better] than the simulated 83%, and Apple did [worse]")
    assert apple < tries * share / 100 < index

    # Each year is in two pairs, so the catches are not independent tosses.
    sums = np.random.default_rng(0).normal(size=(20_000, len(YEARS)))
    by_luck = np.sum(abs(np.diff(sums)) < 1.96, axis=1)
    _, low, high = ran.says("in 30 tries, luck alone gives anything from about 20 to 29")
    assert np.quantile(by_luck, [0.025, 0.975]).tolist() == [low, high]
    assert low < apple and index < high
    said = [each.get("say", "") for c in ran.cells for each in c.metadata.get("slides", [])]
    slides = Lesson("03", {}, [], [new_markdown_cell("\n".join(said))])
    assert slides.says("about 20 to 29 catches in 30") == [low, high, tries]


def test_a_prediction_interval_is_root_two_times_as_wide(ran):
    ran.says(r"in our kindest of worlds it is $\sqrt{2}$ times as wide")
    low, high = ran.intervals(ran.this_year)
    miss = abs(ran.next_year.sum(axis=1) - (low + high) / 2)
    assert np.mean(miss < np.sqrt(2) * (high - low) / 2) == approx(0.95, abs=0.012)


def test_the_explorer_offers_just_the_whole_years(ran):
    first, last = ran.says("any year from 1991 to 2021")
    offered = [year for _, year in ran.explorers[0].controls["year"].options]
    assert offered == list(YEARS) and (first, last) == (offered[0], offered[-1])
    for closes in ran.history.values():
        assert (closes.index[0].year, closes.index[-1].year) == (first - 1, last + 1)
        assert closes.index[-1].day < 30  # the last trading day of 2022


def test_the_explorer_opens_on_a_pile_that_fills_its_panel(ran):
    ran.caption(0)
    pile = ran.explorers[0].painter.axes[1]
    outline = pile.collections[0].get_paths()[0].vertices
    assert np.all(np.ptp(outline, axis=0) > 0.5 * np.ptp(pile.viewLim.get_points(), axis=0))


def test_a_flat_year_has_no_minus_sign(ran):
    seen = in_caption(ran, 2011)
    assert seen["gain"] == seen["sum"] == 0
    assert not np.signbit([seen["gain"], seen["sum"]]).any()


def test_the_line_is_in_the_middle_in_good_years_and_bad(ran):
    for year in YEARS:
        real, _, sums = ran.paths_and_sums("S&P 500", year)
        assert np.mean(sums < real[-1]) == approx(0.5, abs=0.06)


def test_the_crash_is_six_times_as_wide_as_the_calm_year(ran):
    ran.says("about [six times] as wide")
    (crash, wide), (calm, narrow) = (ran.one_year("S&P 500", y, 2000) for y in (2008, 2017))
    assert crash.std() / calm.std() == approx(6, abs=0.3)
    assert wide.sum(axis=1).std() / narrow.sum(axis=1).std() == approx(6, abs=0.5)


def test_a_larger_b_makes_the_pile_no_narrower(ran):
    few, many = (in_caption(ran, 2008, count=count)["se"] for count in (200, 2000))
    assert many == approx(few, rel=0.15)


def test_intervals_clear_of_zero_are_rare(ran):
    seen = {year: in_caption(ran, year) for year in YEARS}
    clear = [year for year in YEARS if seen[year]["low"] * seen[year]["high"] > 0]
    assert ran.says("One of them is 2017") in clear and len(clear) < len(YEARS) / 5


def test_2018_fell_outside_the_interval_of_2017(ran):
    assert in_caption(ran, 2018)["gain"] < in_caption(ran, 2017)["low"]


def test_sorting_the_days_leaves_the_standard_error(ran):
    assert lag_one(ran.in_order) > 0.95
    assert ran.sorted_result.se == approx(ran.results["S&P 500"].se, rel=0.1)


def test_the_stormy_market_is_like_the_index(ran):
    real = log_returns(ran.history["S&P 500"]).to_numpy()
    fit = fit_garch(100 * (real - real.mean()))
    code = " ".join(cell.source for cell in ran.cells)
    assert f"simulate_garch({fit.a0:.2f}, {fit.a1:.2f}, {fit.b1:.2f}," in code
    for days in real, ran.stormy:
        assert abs(lag_one(days)) < 0.1 and lag_one(abs(days)) > 0.15
    assert lag_one(ran.trending) == approx(0.5, abs=0.01)


def test_the_interval_survives_storms_but_not_trends(ran):
    storms = ran.says("still holds the truth about 95% of the time")
    ran.says("manages only about [three] times in [four]")
    trends = 200 * norm.cdf(1.96 * np.sqrt(0.5 / 1.5)) - 100
    assert trends == approx(75, abs=1)
    assert 100 * ran.holds(ran.stormy, 0).mean() == approx(storms, abs=1.3)
    assert 100 * ran.holds(ran.trending, 0).mean() == approx(trends, abs=2.2)


@pytest.mark.thorough
@pytest.mark.parametrize("market", ["stormy", "trending"])
def test_the_formula_stands_in_for_the_bootstrap(lesson, market):
    ran, rng = lesson("03"), np.random.default_rng(0)
    years = ran.names[market][:1000]
    held = [np.prod(bootstrap(days, np.sum, seed=rng).interval()) < 0 for days in years]
    assert np.mean(held) == approx(ran.holds(years, 0).mean(), abs=0.02)


def test_the_advisers_share_of_losses(ran):
    assert 100 * np.mean(ran.years < 0) == approx(ran.says("a loss in about 7%"), abs=2.5)
    assert ran.answer(4, 'letter = "C"').state == "right"


def test_what_is_said_of_the_blog_posts_number(lesson):
    ran = lesson("03")
    closes = ran.prices["S&P 500"].iloc[1:]
    assert 0 < closes.sum() - ran.says("add up to over 560,000") < 10_000
    ranks = ran.says("add up to about 31,500")
    assert closes.rank(method="dense").sum() == approx(ranks, abs=50)
    assert 0 < ranks / np.log(10) - ran.says("over 13,000 digits") < 1000


def test_the_numbers_in_the_third_checks_messages(lesson):
    ran = lesson("03")
    assert round(log_returns(ran.history["Apple"]).loc["2000"].min(), 2) == -0.73
    assert ran.history["Apple"].loc["1990"].max() < 1
    assert round(np.diff(ran.closes).min()) == -76
    assert round(100 * ran.daily.min(), 1) == -3.7 and ran.percent(-3.7) < -97


def own_prices(kind):
    if kind == "every day, in cents":  # all in one calendar year
        steps = np.random.default_rng(0).normal(0, 0.05, 300)
        return pd.Series(
            0.02 * np.exp(steps.cumsum()), pd.date_range("2023-01-01", periods=300)
        )
    sp500 = load_prices("sp500")
    return {"shortest": sp500[:"2009-03-09"].tail(252), "ten years": sp500["2003":"2012"]}[kind]


@pytest.mark.parametrize(
    "kind",
    ["shortest", "every day, in cents", pytest.param("ten years", marks=pytest.mark.thorough)],
)
def test_a_students_own_prices(kind, tmp_path):
    prices = own_prices(kind)
    ran, shown = run_on("03", prices, tmp_path)
    assert ran.daily.sum() == approx(np.log(prices.iloc[-1] / prices.iloc[-252]))
    assert shown and not re.search(r"S&P|\b(nan|inf)\b", shown)
    assert ran.offered == sorted(set(prices.index.year))
    assert ran.record[ran.asset][1] == max(len(ran.offered) - 3, 0)
    assert_named(ran, 1, "apple_interval = percent(results[asset].interval())", ran.asset)


def test_too_short_a_file_is_told_how_many_prices_it_needs(lesson, tmp_path):
    needed = int(lesson("03").says("your own file of 252 or more daily prices"))
    with pytest.raises(ValueError, match=f"{needed} prices.*{needed - 1}"):
        run_on("03", load_prices("sp500").tail(needed - 1), tmp_path)


SANE = "def looks_like_returns(v): return "
APPLE = 'results["Apple"].interval'


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, f"apple_interval = {APPLE}()", "still log returns"),
        (1, f"apple_interval = np.exp({APPLE}()) - 1", "fractions"),
        (1, f"apple_interval = 100 * np.array({APPLE}())", "`np.exp` first"),
        (1, f"apple_interval = 100 * np.exp({APPLE}())", "Take 1 away"),
        (1, 'apple_interval = percent(results["S&P 500"].interval())', "S&P 500"),
        (1, 'apple_interval = results["Apple"]', "whole result"),
        (1, f"apple_interval = percent({APPLE}(0.9))", "not Apple's 95%"),
        (1, f"apple_interval = percent({APPLE}(0.99))", "not Apple's 95%"),
        (1, 'apple_interval = results["S&P 500"].interval()', "not Apple's 95%"),
        (1, "apple_interval = 0, 0", "not Apple's 95%"),
        (1, "apple_interval = -200, 5", "not Apple's 95%"),
        (
            1,
            'apple_interval = percent(np.quantile(returns["Apple"], [0.025, 0.975]))',
            "not Apple's 95%",
        ),
        (2, "quarter_se = years.std()", "whole year"),
        (2, "quarter_se = years.std() / 4", "square root of n"),
        (2, "quarter_se = daily.std() / np.sqrt(63)", "their sum"),
        (2, "quarter_se = 63 * daily.std()", "square root of 63"),
        (2, "quarter_se = percent(np.sqrt(63) * daily.std())", "as a log return"),
        (2, "quarter_se = 63 * daily.var()", "n = 63"),
        (2, "quarter_se = np.sqrt(63) * np.std(returns['Apple'])", "n = 63"),
        (3, SANE + "True", "in the thousands"),
        (3, SANE + "False", "real log returns"),
        (3, SANE + "abs(v) < 1", "one True or False"),
        (3, SANE + "abs(v).max() < 1", "prices of 1990"),
        (3, SANE + "abs(v).max() < 0.2", "-0.73"),
        (3, SANE + "v.min() < 0", "index points"),
        (3, SANE + "abs(v).max() < 10 and v.min() < 0", "in percent"),
    ],
)
def test_wrong_answers_get_a_true_reason(lesson, which, code, words):
    assert_named(lesson("03"), which, code, words)


@pytest.mark.parametrize(
    "which, code",
    [
        (1, f"apple_interval = percent({APPLE}(0.95, 'normal'))"),
        (1, f"apple_interval = percent({APPLE}(0.95, 'basic'))"),
        (1, f"apple_interval = percent({APPLE}(0.95, 'bca'))"),
        (1, f"apple_interval = list(percent({APPLE}()).round())"),
        (2, "quarter_se = np.std(resample(daily, B=1000, seed=5)[:, :63].sum(axis=1))"),
        (2, "quarter_se = years.std() / 2"),
        (3, SANE + "abs(v.mean()) < 0.01 and v.std() < 0.1"),
        (3, SANE + "240 < len(v) < 260 and abs(v).max() < 1 and v.min() < 0"),
        (3, SANE + "len(v) == n and abs(v).max() < 1 and v.min() < 0"),
    ],
)
def test_other_approaches_are_accepted(ran, which, code):
    assert ran.answer(which, code).state == "right"


@pytest.mark.thorough
def test_apples_interval_is_accepted_from_other_seeds(lesson):
    for seed in range(100):
        ends = f"bootstrap(returns['Apple'], np.sum, seed={seed}).interval()"
        assert lesson("03").answer(1, f"apple_interval = percent({ends})").state == "right"
