from runpy import run_path

import numpy as np
import pytest
from scipy import stats

from helpers import bootstrap, fit_garch, garch_residuals
from helpers.widgets.lineup import chance_by_guessing
from tests.lessons.own_files import OWN_FILES, numbers_in, run_on_own_file
from tests.lessons.running import ROOT, assert_named

HARMLESS = {1: ["-4 -> 4"]}  # the return is squared, so its sign does not matter


@pytest.mark.parametrize("kind", OWN_FILES)
def test_a_teachers_own_file(kind, tmp_path, capsys):
    ran, shown = run_on_own_file("05", kind, tmp_path)
    assert "agrees: False" not in capsys.readouterr().out
    assert ran.explorers[2].days <= ran.n / 2
    if kind == "no clusters":
        assert any("iid" in words and "no surprise" in words for words in shown)
        assert not ran.gone


def test_each_loop_agrees_with_its_helper(ran_on_both):
    ran = ran_on_both
    assert np.allclose(ran.by_hand, ran.by_helper)
    assert np.allclose(ran.model.volatility**2, ran.variances(*ran.fitted))
    assert np.allclose(ran.from_residuals, ran.by_residuals[0], atol=1e-4)
    assert np.allclose(ran.from_normal, ran.by_normal[0], atol=1e-4)
    by_hand = [ran.smooth_at(t, 5) for t in ran.near]
    assert np.allclose(by_hand, ran.four_smooths(5, ran.SEED)[0, ran.near])


def test_persistence_is_the_share_of_extra_variance_left_a_day_later(ran):
    shocks = np.random.default_rng(ran.SEED).standard_normal((200_000, 2))
    second_day = ran.simulate_garch(0.1, 0.6, 0.3, shocks, start=5)[:, 1]
    assert (second_day.var() - 1) / (5 - 1) == pytest.approx(0.6 + 0.3, abs=0.02)


def test_with_no_reaction_the_returns_are_the_shocks(ran):
    assert np.allclose(ran.market(ran.says("$a_1 = 0.85$"), 0), ran.news)
    assert numbers_in(ran.caption(0, b1=0))[-2:] == [1, 1]


def test_the_same_shocks_cluster_more_as_the_reaction_grows(ran):
    none, some, much = (ran.clustering(ran.market(0.85, b1)) for b1 in (0, 0.08, 0.14))
    chance = 3 / np.sqrt(20 * 1000)  # three standard errors, for 20 gaps of 1,000 iid days
    assert abs(none) < chance < much and none < some < much


def test_with_no_memory_a_storm_lasts_only_days(ran):
    sizes = abs(ran.market(*ran.says("$a_1 = 0$ and $b_1 = 0.5$")))
    next_day, later = (np.corrcoef(sizes[:-gap], sizes[gap:])[0, 1] for gap in (1, 10))
    assert next_day > 0.2 and abs(later) < 0.1


def test_the_explorer_keeps_the_persistence_below_one(ran):
    assert {0.04, 0.99} <= set(numbers_in(ran.caption(0, a1=0.95, b1=0.5)))


def test_iid_has_the_worst_penalty_and_the_fit_the_best(ran_on_both):
    ran = ran_on_both
    penalties = [row[-1] for row in ran.rows]
    assert penalties[0] == max(penalties) and ran.penalty(*ran.fitted) < min(penalties)


def test_the_half_life_of_a_storm(ran):
    half_life = np.log(0.5) / np.log(ran.persistence)
    assert half_life == pytest.approx(ran.says("about 50 trading days"), abs=2)
    assert ran.model.b1 < 0.1 and round(ran.persistence, 2) == 0.99


def test_the_half_life_has_a_wide_error_bar(ran):
    _, low, high = ran.says("Its 95% interval runs from about 12 days to [more than] 100")
    assert ran.shortest == pytest.approx(low, abs=3) and ran.longest > high
    ran.says("may halve in a few [weeks], or take [half a year] or more")
    assert ran.longest > 250 / 2


def test_most_refits_fade_faster_than_the_rule_that_made_them(ran):
    ran.says("[Most] refits also fade [faster] than the rule")
    assert np.mean(ran.fading.replicates < ran.fading.estimate) > 0.55


def test_the_residuals_do_not_cluster(ran_on_both):
    assert ran_on_both.before > 0.1 and abs(ran_on_both.after) < 0.02 and ran_on_both.gone


def test_garch_resamples_cluster_and_an_iid_one_does_not(ran_on_both):
    assert np.delete(ran_on_both.scores, 3).min() > 0.03 > ran_on_both.scores[3]


def test_the_dax_had_a_shock_that_the_normal_curve_hardly_allows(ran_on_both):
    shock, days = ran_on_both.says("below −4 about once in 30,000 days")
    assert ran_on_both.residuals.min() < shock and round(1 / stats.norm.cdf(shock), -4) == days


def test_the_real_storm_is_inside_garchs_much_wider_pile(ran_on_both):
    counts, piles = ran_on_both.as_wild, ran_on_both.wildest
    assert counts["iid"] <= 5 and 200 < counts["GARCH"] < 800
    assert piles["GARCH"].se > 3 * piles["iid"].se
    assert piles["GARCH"].replicates.max() > 2 * piles["GARCH"].estimate


def test_a_wide_bandwidth_flattens_only_the_shuffle_and_iid(ran_on_both):
    ran, h = ran_on_both, ran_on_both.says("At $h = 40$")
    curves = np.array([ran.four_smooths(h, ran.SEED + again) for again in range(20)])
    real, shuffles, iids, garchs = (curves.max(axis=-1) / curves.min(axis=-1)).T
    assert max(*shuffles, *iids) < real[0] / 2
    assert np.mean(garchs > np.maximum(shuffles, iids)) > 0.75


def test_garchs_storms_change_their_dates_and_heights(ran):
    h = ran.says("set $h = 20$")
    tops = np.array([numbers_in(ran.caption(1, h=h, again=k))[1::2] for k in range(6)])
    assert np.ptp(tops[:, 3]) > 2 * np.ptp(tops[:, 1])
    assert np.ptp([ran.four_smooths(h, ran.SEED + k)[3].argmax() for k in range(6)]) > 250


def test_guessing_wins_at_most_one_round_nearly_nine_times_in_ten(ran):
    ran.says("wins [none or one], nearly [nine] times in [ten]")
    assert 0.87 < 1 - chance_by_guessing(2, 5, ran.explorers[2].m) < 0.9


def test_the_colleagues_resamples_copy_the_storm(ran):
    ran.says("wildest quarter after [mid-1997]")
    drawn = np.random.default_rng(ran.SEED).choice(ran.pool, (500, ran.n))
    quarters = (drawn * ran.model.volatility)[:, : ran.n // 60 * 60].reshape(500, -1, 60)
    assert np.mean(ran.years[60 * quarters.std(axis=2).argmax(axis=1)] > 1997.5) > 0.9


def loop(step, days="n"):
    return f"def forecast(a0, a1, b1, v, n):\n for _ in range({days}): v = {step}\n return v"


def spread(summary, scheme="garch_residuals", fitted="one", seed=5, part="b1"):
    many = f"resample(x, scheme={scheme}, B=200, seed={seed})"
    return f"def b1_standard_error(x): return {summary}([fit_garch({fitted}).{part} for one in {many}])"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "tomorrow = 0.02 + 0.08 + 0.9 * 16", "swapped"),
        (1, "tomorrow = 0.02 + 0.9 + 0.08 * -4", "Square"),
        (1, "tomorrow = 0.02 + 0.9 + 0.08 * -4**2", "brackets"),
        (1, "tomorrow = 0.02 + 0.9 + 0.08 * 4", "size"),
        (1, "tomorrow = 2.2**0.5", "volatility"),
        (1, "tomorrow = 0.9 + 0.08 * 16", "floor"),
        (2, loop("a0 + (a1 + b1) * v", "1"), "one day ahead"),
        (2, loop("a0 + a1 * v"), "left out b1"),
        (2, loop("(a1 + b1) * v"), "floor"),
        (2, loop("a0 + (a1 + b1) * v", "1, n"), "too few"),
        (2, loop("a0 + (a1 + b1) * v", "n + 1"), "too many"),
        (2, loop("a0 + 0.98 * v"), "I expected"),
        (3, "def b1_standard_error(x): return fit_garch(x).b1", "b1 itself"),
        (3, "def b1_standard_error(x): return np.std([fit_garch(x).b1] * 200)", "no spread"),
        pytest.param(3, spread("np.mean"), "b1 itself", marks=pytest.mark.thorough),
        pytest.param(3, spread("np.var"), "variance", marks=pytest.mark.thorough),
        (3, "def b1_standard_error(x): return 0.046", "same number"),
        *(
            pytest.param(3, code, "I expected", marks=pytest.mark.thorough)
            for code in [
                spread("np.std").replace("resample(x,", "resample(x[:300],"),
                spread("np.ptp"),
                spread("np.std") + " / 200**0.5",
                spread("np.std", "iid"),
                spread("np.std", "permutation"),
                spread("np.std", part="a1"),
                spread("np.std", part="a0"),
            ]
        ),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("05"), which, code, words)


@pytest.mark.filterwarnings("ignore::helpers.stats.garch.GarchWarning")
@pytest.mark.parametrize(
    "B, within", [(300, 0.12), pytest.param(3000, 0.01, marks=pytest.mark.thorough)]
)
def test_the_errors_that_the_judge_keeps_are_the_bootstraps(B, within):
    judge = run_path(str(ROOT / "notebooks/checks/lesson_05.py"))
    for series, b1, se in zip(judge["simulated_series"](), judge["FITTED_B1"], judge["ERRORS"]):
        result = bootstrap(
            series, lambda x: fit_garch(x).b1, scheme=garch_residuals, B=B, seed=0
        )
        assert result.estimate == pytest.approx(b1, abs=1e-3)
        assert result.se == pytest.approx(se, rel=within)


def test_the_closed_form_forecast_is_accepted(lesson):
    code = "def forecast(a, b, c, v, n): m = a / (1 - b - c); return m + (b + c)**n * (v - m)"
    assert lesson("05").answer(2, code).state == "right"


@pytest.mark.thorough
@pytest.mark.parametrize("scheme", ["garch_residuals", "garch_normal"])
@pytest.mark.parametrize("seed", range(4))
def test_both_garch_schemes_are_accepted_at_any_seed(lesson, scheme, seed):
    assert lesson("05").answer(3, spread("np.std", scheme, seed=seed)).state == "right"
