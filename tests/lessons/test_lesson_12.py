import re
import warnings
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from arch import arch_model
from nbformat.v4 import new_markdown_cell
from scipy import stats

from helpers import check, fit_garch, load_prices, log_returns
from tests.lessons.own_prices import run_on
from tests.lessons.running import Lesson, assert_named
from tests.lessons.sweeping import sweep

pytestmark = pytest.mark.filterwarnings("ignore::helpers.stats.garch.GarchWarning")
BEST = "GARCH, residuals"

# From NumPy and arch, in the order of the lesson's methods. arch starts its variance from
# the first days of a window and fit_garch from all of them, which moves a GARCH count by 3.
REFERENCE = {"sp500": [180, 126, 157, 95], "apple": [112, 91, 103, 90]}


def numbers(caption):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", caption)]


def outlook(ran, date, horizon=10):
    """The limits by iid and by GARCH, and the size of the move that followed."""
    return numbers(ran.caption(0, date=date, horizon=horizon))


def bursts(ran):
    return [ran.in_60_days(breached).max() for breached in ran.breaches.values()]


def returns_of(name):
    return 100 * log_returns(load_prices(name)).to_numpy()


def test_it_is_not_advice(lesson):
    lesson("12").says("This is teaching, [not] financial [advice].")


def test_the_limit_on_a_million(ran):
    lost = -1e6 * ran.percent(-ran.limit.estimate) / 100
    assert round(lost, -3) == ran.says("about \\$38,000")


def test_the_limit_and_the_shortfall_rest_on_three_days(ran):
    few, days = ran.says("only 3 of the 250 days")
    assert np.sum(-ran.year > ran.limit.estimate) == few and len(ran.year) == days
    assert ran.beyond.estimate == pytest.approx(np.sort(-ran.year)[-3:].mean())


def test_the_pile_is_lumpy_and_stops_at_the_worst_day(ran):
    counts = np.unique(ran.limit.replicates, return_counts=True)[1]
    assert np.sort(counts)[-10:].sum() > 600
    assert max(ran.limit.replicates.max(), ran.beyond.replicates.max()) <= -ran.year.min()


def test_the_worst_day_of_a_year_may_be_short_of_the_true_limit(lesson):
    worst = np.random.default_rng(0).random((10_000, 250)).max(axis=1)
    assert 100 * np.mean(worst < 0.99) == pytest.approx(
        lesson("12").says("in 8% of years"), abs=1
    )


@pytest.mark.thorough
def test_the_interval_is_too_hopeful_and_more_so_for_the_shortfall(lesson):
    ran, rng, law = lesson("12"), np.random.default_rng(0), stats.t(4)
    truths = [law.ppf(0.99), law.expect(lb=law.ppf(0.99), conditional=True)]
    caught = []
    for year in law.rvs((300, 250), random_state=rng):
        resamples = rng.choice(year, (199, 250))
        piles = [[ran.value_at_risk(one), ran.shortfall(one)] for one in resamples]
        low, high = np.quantile(piles, [0.025, 0.975], axis=0)
        caught.append((low < truths) & (truths < high))
    for_limit, for_shortfall = np.mean(caught, axis=0)
    assert for_shortfall < for_limit < 0.92


def test_the_first_day_of_the_futures_is_the_backtests_formula(ran):
    day = 5000  # GARCH is fitted anew on this day
    gains = ran.futures(ran.daily.index[day - 1])["GARCH"][:, 0]
    limit = -ran.percent(-ran.limits[BEST][day - 1000])
    assert np.mean(-gains > limit) == pytest.approx(0.01, abs=0.004)


def test_the_futures_use_no_later_day(ran, monkeypatch):
    date = "2008-10-15"
    before = ran.futures(date)
    monkeypatch.setitem(ran.names, "daily", ran.daily.where(ran.daily.index <= date, -20))
    for name, gains in ran.futures(date).items():
        assert np.array_equal(gains, before[name])


def test_the_schemes_roughly_agree_on_the_last_evening(ran):
    by_iid, by_garch = (ran.value_at_risk(g[:, -1]) for g in ran.futures("2022").values())
    assert by_garch == pytest.approx(by_iid, rel=0.25)


def test_iid_is_gloomier_in_the_calm_and_garch_in_the_storm(ran):
    calm, storm = outlook(ran, "2005-06-30")[:2], outlook(ran, "2008-10-15")[:2]
    assert calm == pytest.approx(ran.says("about 8% against GARCH's 5%"), rel=0.1)
    assert storm[::-1] == pytest.approx(ran.says("about 36% against 10%"), rel=0.1)


def test_the_schemes_disagree_at_one_day_too(ran):
    calm, storm = outlook(ran, "2005-06-30", 1), outlook(ran, "2008-10-15", 1)
    assert calm[0] > 1.5 * calm[1] and storm[1] > 2 * storm[0]


def test_the_dates_are_as_calm_or_stormy_as_their_names_say(ran):
    for name, date in ran.DATES.items():
        past = ran.daily.loc[:date].to_numpy()
        kind = name.split(": ")[1]
        ratio = past[-5 if "week" in kind else -20 :].std() / past[-1000:].std()
        low, high = {"calm": (0, 2 / 3), "ordinary": (2 / 3, 1.5)}.get(kind, (1.5, np.inf))
        assert low < ratio < high, name


def test_the_piles_of_futures_fit_their_panel_at_every_horizon(ran):
    for date in ran.DATES.values():
        for horizon in 1, 2, 10:
            ran.caption(0, date=date, horizon=horizon)
            assert ran.explorers[0].painter.axes[1].dataLim.y1 < 2200


def test_every_limit_and_real_loss_is_on_the_one_scale(ran):
    for date in ran.DATES.values():
        for horizon in 1, 5, 10:
            ran.caption(0, date=date, horizon=horizon)
            panel = ran.explorers[0].painter.axes[1]
            low, high = panel.get_xlim()
            assert (low, high) == (ran.MIDDLE - ran.REACH, ran.MIDDLE + ran.REACH)
            assert max(outlook(ran, date, horizon)[:2]) < high
            assert outlook(ran, date, horizon)[2] < -low


def test_neither_scheme_sees_the_pandemic_coming(ran):
    by_iid, by_garch, real = outlook(ran, "2020-02-19")
    closes = load_prices("sp500")["2020-02-19":]
    assert real == round(100 * (1 - closes.iloc[10] / closes.iloc[0]), 1)
    assert real > max(by_iid, by_garch) and "loss" in ran.caption(0, date="2020-02-19")


def test_the_backtest_covers_the_reference_days(ran):
    dates = ran.losses.index
    assert (len(dates), f"{dates[0]:%F}", f"{dates[-1]:%F}") == (
        7312,
        "1993-12-15",
        "2022-12-28",
    )
    assert round((dates[-1] - dates[0]).days / 365.25) == ran.says("on 29 years")
    assert round(stats.norm.ppf(0.99), 3) == ran.says("more than 2.326 standard")


def test_the_breaches_agree_with_the_reference(ran):
    breaches = np.array(list(ran.breaches.values()))
    assert np.all(abs(breaches.sum(axis=1) - REFERENCE["sp500"]) <= [0, 0, 3, 3])
    assert breaches[:, ran.losses.index.year == 2008].sum(axis=1).tolist() == [36, 26, 14, 12]
    assert bursts(ran) == [21, 18, 7, 7]


def test_apples_breaches_agree_with_the_reference(lesson):
    returns = returns_of("apple")
    counts = np.sum(-returns[1000:, None] > lesson("12").backtest(returns), axis=0)
    assert np.all(abs(counts - REFERENCE["apple"]) <= [0, 0, 3, 3])


@pytest.mark.thorough
@pytest.mark.parametrize("name", REFERENCE)
def test_only_the_start_of_the_fit_parts_the_counts_from_the_reference(lesson, name):
    returns = returns_of(name)

    def counts_by_arch(start):
        limits = []
        for first in range(1000, len(returns), 250):
            past = returns[first - 1000 : first]
            with warnings.catch_warnings(action="ignore"):
                fit = arch_model(past, mean="Zero").fit(disp="off", backcast=start(past))
            (omega, alpha, beta), variance = fit.params, fit.conditional_volatility[-1] ** 2
            shocks = np.array([stats.norm.ppf(0.01), np.quantile(fit.std_resid, 0.01)])
            for yesterday in returns[:-1][first - 1 : first + 249]:
                variance = omega + alpha * yesterday**2 + beta * variance
                limits.append(shocks * np.sqrt(variance))
        return np.sum(returns[1000:, None] < limits, axis=0).tolist()

    ours = np.sum(-returns[1000:, None] > lesson("12").backtest(returns), axis=0)
    assert counts_by_arch(lambda past: None) == REFERENCE[name][2:]
    assert counts_by_arch(lambda past: np.mean(past**2)) == ours[2:].tolist()


@pytest.mark.parametrize("day", [1000, 1001, 1137, 1249, 1250, 1251, 1500])
def test_no_limit_depends_on_its_own_day_or_a_later_one(lesson, day):
    """Days 1,000, 1,250 and 1,500 are those on which GARCH is fitted anew."""
    ran = lesson("12")
    returns = ran.daily.to_numpy()[:1520].copy()
    returns[day:] = np.random.default_rng(day).normal(0, 5, len(returns) - day)
    returns[day] = -20
    changed, real, known = ran.backtest(returns), ran.columns.T, day - 1000 + 1
    assert np.array_equal(changed[:known], real[:known])
    assert np.all(changed[known] != real[known])  # the next day's limits do see the change


@pytest.mark.thorough
def test_another_crisis_leaves_every_earlier_limit_as_it_was(lesson):
    ran = lesson("12")
    day = ran.daily.index.get_loc("2008-09-15")
    returns = ran.daily.to_numpy().copy()
    returns[day:] = -2 * returns[day:][::-1]
    changed, known = ran.backtest(returns), day - 1000 + 1
    assert np.array_equal(changed[:known], ran.columns.T[:known])
    assert not np.allclose(changed[known:], ran.columns.T[known:])


def test_stretches_of_60_days_are_counted_rightly(ran):
    breached = ran.breaches["iid"]
    assert np.array_equal(ran.in_60_days(breached), np.convolve(breached, np.ones(60), "valid"))


def test_the_time_line_has_a_tick_for_every_breach(ran):
    source = next(cell.source for cell in ran.cells if "lanes =" in cell.source)
    with patch("helpers.show"):
        exec(source, names := dict(ran.names))
    rows = [line.get_xdata() for line in names["ax"].lines if line.get_marker() == "|"]
    for ticks, breached in zip(rows[:0:-1], ran.breaches.values(), strict=True):
        assert np.array_equal(ticks, ran.years[breached])


def test_constant_volatility_fails_in_bursts_that_its_count_does_not_explain(ran):
    rng = np.random.default_rng(ran.SEED)
    for name in "Normal", "iid":
        breached = ran.breaches[name]
        shuffled = [ran.in_60_days(rng.permutation(breached)).max() for _ in range(199)]
        assert ran.in_60_days(breached).max() > max(shuffled)


def test_iids_worst_burst_is_in_2008_and_years_of_quiet_follow(ran):
    recent = ran.in_60_days(ran.breaches["iid"])
    assert [recent.max(), 60] == ran.says("18 in one stretch of 60 days")
    assert ran.losses.index[recent.argmax() + 30].year == ran.says("the crisis of 2008")
    quiet = (ran.years > 2009.5) & (ran.years < 2015.5)
    assert ran.breaches["iid"][quiet].sum() < 0.01 * quiet.sum() / 4


def test_iids_limit_rises_after_the_storm_and_stays_high_for_four_years(ran):
    ran.says("stays high for [four years]")
    limit = ran.limits["iid"]
    stayed = (ran.years > 2009) & (ran.years < 2012.6)
    assert limit[stayed].min() > 1.5 * limit[ran.years < 2008.7][-1]
    assert limit[ran.years > 2013][0] < 0.8 * limit[stayed].min()


def test_garch_with_normal_shocks_is_breached_twice_as_often_as_it_promises(ran):
    ran.says("still breached [twice] as often as it promises")
    assert round(100 * ran.breaches["GARCH, normal"].mean()) == 2
    assert max(bursts(ran)[2:]) < min(bursts(ran)[:2]) / 2


def test_the_best_methods_count_is_borderline(ran):
    low, high = stats.binom.interval(0.95, len(ran.losses), 0.01)
    assert [ran.low, ran.high] == pytest.approx([low, high], abs=2)
    *others, best = ran.report(ran.columns)["Breaches"]
    assert min(others) > best == ran.says("Its 98 breaches are [more] than luck gives") > high
    *others, best = ran.report(ran.fairer)["Breaches"]
    assert best == ran.says("now has 89 breaches, just [inside] the range of luck")
    assert high - 3 < best <= min(high, ran.high) and min(others) > high + 20
    ran.says("The other three stay far [outside] it")


def test_fitting_less_often_tips_the_count(lesson):
    ran = lesson("12")
    every, _, count = ran.says("fit GARCH every 500 days, with every=500, and it is 101")
    columns = ran.backtest(ran.daily.to_numpy(), "weibull", int(every)).T
    assert ran.report(columns).loc[BEST, "Breaches"] == count > ran.high


def test_the_bursts_remain_by_either_rule(ran):
    worst = ran.says("worst burst of 7 is [more] than luck usually gives")
    for columns in ran.columns, ran.fairer:
        assert ran.report(columns).loc[BEST, "Burst"] == worst > ran.burst


def test_the_best_method_has_the_lower_limit_on_average(ran):
    ran.says("It beats iid with a limit that is [lower] on average")
    assert ran.limits[BEST].mean() < ran.limits["iid"].mean()


def test_the_rule_for_the_quantile_sets_the_rate_on_iid_days(lesson):
    ran = lesson("12")
    windows = -np.random.default_rng(0).random((1000, 1000))  # a uniform loss passes x in 1 - x
    said = {
        "linear": ran.says("NumPy's default limit from 1,000 days is breached 1.1%")[1],
        "weibull": ran.says("The rule called [weibull] makes that 1.0%"),
    }
    for method, rate in said.items():
        rates = [1 - ran.value_at_risk(window, method) for window in windows]
        assert round(100 * np.mean(rates), 1) == rate


def test_the_slides_give_the_lessons_numbers(lesson):
    said = [
        each.get("say", "") for c in lesson("12").cells for each in c.metadata.get("slides", [])
    ]
    slides = Lesson("12", {}, [], [new_markdown_cell("\n".join(said))])
    assert (
        slides.says("Its 98 breaches are [more] than luck") == lesson("12").breaches[BEST].sum()
    )
    luck = slides.says("Luck gives 57 to 91 breaches, and bursts up to 5")
    assert luck == [round(getattr(lesson("12"), name)) for name in ("low", "high", "burst")]
    slides.says("NumPy's default limit is breached 1.1% of the time")
    slides.says("With method=[weibull] it is 1.0%")


def test_ten_years_say_little_about_the_sharpe_ratio(ran):
    ends = [ran.says("from about 0, no reward"), ran.says("to about 1.3")]
    for result in ran.ratios.values():
        assert list(result.interval()) == pytest.approx(ends, abs=0.15)
        assert result.se == pytest.approx(1 / np.sqrt(10), rel=0.15)
        assert result.se / 2 == pytest.approx(ran.says("need 40 years") ** -0.5, rel=0.15)


def test_the_rules_are_useless_and_the_winner_looks_good(ran):
    assert abs(ran.scores.mean()) < 3 * ran.scores.std() / 10
    assert ran.p_alone < 0.05 and ran.p_best > 5 * ran.p_alone


def test_with_one_rule_the_two_tests_are_the_same(ran):
    _, alone, checked = numbers(ran.caption(1, tried=1))
    assert alone == checked


def test_the_lucky_best_climbs_with_the_number_of_rules(ran):
    assert np.all(np.diff([ran.luck[:, :k].max(axis=1).mean() for k in (1, 10, 100)]) > 4)


def test_new_rules_get_the_resamples_of_the_open_code(ran):
    table = ran.coin_rules(ran.SEED + 1)
    scores, luck = ran.contest(1)
    assert np.allclose(scores, ran.yearly(table)) and np.allclose(luck, ran.by_luck(table))


def test_the_explorers_skill_is_a_real_gain_on_every_day(ran):
    table = ran.rules.copy()
    table[:, 0] += 25 / 252
    expected = ran.p_values(ran.yearly(table), ran.by_luck(table))
    assert numbers(ran.caption(1, skill=25))[1:3] == pytest.approx(expected)


@pytest.mark.thorough
def test_false_alarms_and_power_of_the_two_tests(ran):
    """The resamples of all coin rules are alike, so one set serves 400 contests."""
    contests = np.array([ran.yearly(ran.coin_rules([ran.SEED, k])) for k in range(400)])

    def passes(tried, skill=0):
        entered = contests[:, :tried] + skill * (np.arange(tried) == 0)
        p = [ran.p_values(scores, ran.luck[:, :tried]) for scores in entered]
        return 100 * np.mean(np.array(p) <= 0.05, axis=0)

    assert passes(100)[0] == pytest.approx(ran.says("about 99 times in 100")[0], abs=2)
    for tried in 1, 10, 100:
        assert passes(tried)[1] == pytest.approx(ran.says("only about 5% of the time"), abs=4)
    found, missed = ran.says("usually finds 25% a year and usually misses 10%")
    assert passes(100, found)[1] > 75 and passes(100, missed)[1] < 25


def test_a_limit_that_peeks_scores_one_percent_whatever_the_model(lesson):
    ran = lesson("12")
    returns = ran.daily.to_numpy()
    for volatility in fit_garch(returns).volatility, 1:
        limit = volatility * ran.value_at_risk(returns / volatility)
        assert round(100 * np.mean(-returns > limit), 1) == ran.says("1.0% of the losses")
    assert check("12.4", "A").state == "right"


def own_prices(kind):
    if kind == "no clusters":
        steps = np.random.default_rng(0).normal(0, 0.04, 1400)
        return pd.Series(np.exp(steps.cumsum()), pd.date_range("2023-01-01", periods=1400))
    prices = load_prices("dax" if kind == "dax" else "sp500")
    if kind == "shortest, and ends in a crash":
        return prices[:"2020-03-17"].tail(1251)
    if kind == "suspended":
        prices = prices["2010":].head(1400).copy()
        prices.iloc[1100:1160] = prices.iloc[1100]
    return prices


@pytest.mark.parametrize(
    "kind",
    [
        "shortest, and ends in a crash",
        *(
            pytest.param(k, marks=pytest.mark.thorough)
            for k in ["dax", "no clusters", "suspended"]
        ),
    ],
)
def test_a_students_own_prices(kind, tmp_path):
    prices = own_prices(kind)
    ran, shown = run_on("12", prices, tmp_path)
    assert ran.losses.index.equals(pd.DatetimeIndex(prices.index[1001:]))
    assert shown and not re.search(r"S&P|\b(nan|inf)\b", shown)
    assert len(ran.calendar["xticks"]) and set(ran.DATES.values()) < set(prices.index)


@pytest.mark.thorough
def test_apple_can_be_chosen(lesson):
    ran = lesson("12", SERIES="apple")
    assert ran.breaches["iid"].sum() == REFERENCE["apple"][1]
    for explorer in ran.explorers:
        sweep(explorer)


def test_too_short_a_file_is_told_how_many_prices_it_needs(lesson, tmp_path):
    needed = int(lesson("12").says("your own file of 1,251 or more daily prices"))
    with pytest.raises(ValueError, match=f"{needed:,} prices.*{needed - 1:,}"):
        run_on("12", load_prices("sp500").tail(needed - 1), tmp_path)


def limit_from(expression):
    return f"def short_limit(r, day): return {expression}"


METHODS = ["linear", "lower", "higher", "nearest", "hazen", "weibull", "inverted_cdf"]


@pytest.mark.parametrize(
    "which, code",
    [
        *[(1, f"limit_95 = np.quantile(-year, 0.95, method={m!r})") for m in METHODS],
        *[(1, f"limit_95 = -np.quantile(year, 0.05, method={m!r})") for m in METHODS],
        (1, "limit_95 = round(np.percentile(-year, 95), 1)"),
        (2, "from scipy.stats import binom; false_alarm = binom.sf(4, 250, 0.01)"),
        (2, "false_alarm = 0.11"),
        *[
            (3, limit_from(f"-np.quantile(r[:day][-250:], 0.01, method={m!r})"))
            for m in METHODS
        ],
        (3, limit_from("-sorted(r[day - 250 : day])[2]")),
    ],
)
def test_other_right_answers_are_accepted(lesson, which, code):
    assert lesson("12").answer(which, code).state == "right"


def test_a_simulated_false_alarm_rate_is_accepted_at_any_seed():
    for seed in range(100):
        years = np.random.default_rng(seed).binomial(250, 0.01, 10_000)
        assert check("12.2", np.mean(years >= 5)).state == "right"
        assert "too low" in check("12.2", np.mean(years > 5)).message
        assert "too low" in check("12.2", np.mean(years == 5)).message
        assert "too high" in check("12.2", np.mean(years >= 4)).message


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "limit_95 = np.quantile(year, 0.05)", "below zero"),
        (1, "limit_95 = value_at_risk(year)", "passed by 3 of"),
        (1, "limit_95 = np.quantile(year, 0.95)", "gains"),
        (1, "limit_95 = np.quantile(-daily, 0.95)", "1 in 20"),
        (1, "limit_95 = np.quantile(-year, 0.95) / 100", "1 in 20"),
        (2, "false_alarm = 10.8", "between 0 and 1"),
        (3, limit_from("value_at_risk(r[day - 249 : day + 1])"), "peeks"),
        (3, limit_from("value_at_risk(r[day - 250 : day + 1])"), "peeks"),
        (3, limit_from("value_at_risk(r[-250:])"), "peeks"),
        (3, limit_from("value_at_risk(r)"), "peeks"),
        (3, limit_from("value_at_risk(r[:day])"), "more than 250 days"),
        (3, limit_from("value_at_risk(r[day - 251 : day - 1])"), "more than 250 days"),
        (3, limit_from("value_at_risk(r[day - 250 : day - 1])"), "all of them"),
        (3, limit_from("value_at_risk(r[day - 249 : day])"), "all of them"),
        (3, limit_from("-value_at_risk(r[day - 250 : day])"), "below zero"),
        (3, limit_from("np.quantile(r[day - 250 : day], 0.01)"), "below zero"),
        (3, limit_from("np.quantile(r[day - 250 : day], 0.99)"), "minus sign"),
        (3, limit_from("np.quantile(abs(r[day - 250 : day]), 0.99)"), "expected"),
        (3, limit_from("np.quantile(-r[day - 250 : day], 0.95)"), "expected"),
        (3, limit_from("-r[day - 250 : day].min()"), "expected"),
        (3, limit_from("2.326 * r[day - 250 : day].std()"), "expected"),
        (3, limit_from("value_at_risk(year)"), "expected"),
        (3, limit_from("np.random.default_rng().random()"), "two limits"),
    ],
)
def test_usual_mistakes_are_refused_truthfully(lesson, which, code, words):
    assert_named(lesson("12"), which, code, words)
