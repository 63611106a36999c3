import numpy as np
import pytest

from helpers import Lineup, bootstrap, garch_residuals, iid, permutation, resample
from helpers.widgets.lineup import chance_by_guessing
from tests.lessons.own_files import OWN_FILES, numbers_in, run_on_own_file
from tests.lessons.running import assert_named, cells


@pytest.mark.parametrize("kind", OWN_FILES)
def test_a_teachers_own_file(kind, tmp_path):
    ran, shown = run_on_own_file("04", kind, tmp_path)
    verdict = {
        "crash at the end": "short of",
        "ten years": "beyond",
        "no clusters": "within",
    }.get(kind, "")
    assert verdict in ran.verdict and any(ran.verdict in words for words in shown)
    assert numbers_in(shown[-1])[-1] == ran.n % 60
    assert max(ran.gaps) < ran.n / 2


def test_the_years_of_the_two_windows(ran_on_both):
    last = {"dax": "August 1998", "dax_full": "November 2003"}[ran_on_both.SERIES]
    assert f"{ran_on_both.daily.index[-1]:%B %Y}" == last
    ran_on_both.says(f"up to [{last}]")


def test_the_lineup_comes_first_and_its_saved_text_has_no_answer(lesson):
    first = next(c for c in cells("04") if any("data" in o for o in c.get("outputs", [])))
    assert "lineup(" in first.source
    saved = next(o.metadata["image/png"]["alt"] for o in first.outputs if o.metadata)
    assert saved == Lineup(lesson("04").returns).description


def test_the_p_value_of_a_right_pick(ran):
    chance = chance_by_guessing(1, 1, ran.explorers[0].m)
    p, plots = ran.says("gives 0.11, so it would take a lineup of 20 plots")
    assert round(chance, 2) == p and 1 / plots == ran.says("*rejected* at 0.05")


def test_one_year_was_twice_as_volatile_as_the_last(ran_on_both):
    wild, calm = ran_on_both.says("more than [twice] as high in 1997 as in 1996")
    assert ran_on_both.daily[f"{wild:.0f}"].std() > 2 * ran_on_both.daily[f"{calm:.0f}"].std()


def test_a_shuffle_keeps_the_histogram_and_an_iid_resample_comes_close(ran):
    assert np.array_equal(np.sort(ran.shuffled), np.sort(ran.returns))
    assert len(set(ran.redrawn)) < 0.7 * ran.n
    assert np.allclose(
        *np.percentile([ran.redrawn, ran.returns], [25, 75], axis=1).T, atol=0.15
    )


def test_the_scheme_written_out_is_the_helper(ran):
    assert np.array_equal(ran.ours, ran.theirs) and np.array_equal(ran.ours[0], ran.shuffled)


@pytest.mark.parametrize("scheme", [iid, permutation])
def test_no_resample_huddles_like_the_data(ran_on_both, scheme):
    for again in range(6):
        _, real, resampled = numbers_in(ran_on_both.caption(1, scheme=scheme, again=again))
        assert 1 < resampled < real


def test_repeats_of_the_worst_day_make_no_storm(ran):
    many = resample(ran.returns, scheme=iid, B=400, seed=ran.SEED)
    repeating = many[np.sum(many == ran.returns.min(), axis=1) >= 2]
    assert np.quantile([ran.huddle(one) for one in repeating], 0.95) < ran.huddle(ran.returns)


def test_after_thirty_days_the_size_is_remembered_and_the_direction_is_not(ran_on_both):
    gap = int(ran_on_both.says("after 30 trading days"))
    directions, sizes = ran_on_both.piles(gap)
    assert 0.05 < np.mean(np.array(directions[1:]) > directions[0]) < 0.95
    assert sizes[0] > np.quantile(sizes[1:], 0.99)


def test_the_sizes_stay_beyond_their_pile_for_months_but_not_a_year(ran):
    piles = {gap: ran.piles(gap)[1] for gap in ran.gaps}
    beyond = {gap: pile[0] > np.quantile(pile[1:], 0.975) for gap, pile in piles.items()}
    assert all(beyond[gap] for gap in ran.gaps if gap <= 60) and not beyond[250]


def test_at_gap_twenty_returns_are_as_correlated_as_sizes(ran):
    assert numbers_in(ran.caption(2, gap=20))[1:] == ran.says("0.08 against 0.09")


def test_gap_twenty_shrinks_on_the_whole_decade(lesson, whole_decade):
    half, whole = lesson("04"), lesson("04", SERIES="dax_full", SEED=1)
    half.says("0.08 shrinks to less than [half]")
    assert abs(whole.piles(20)[0][0]) < half.piles(20)[0][0] / 2


def test_over_all_gaps_only_the_sizes_stay_above_zero(ran_on_both):
    ran = ran_on_both
    directions = np.array([ran.autocorrelation(ran.returns, gap) for gap in range(1, 61)])
    assert abs(directions.mean()) < 0.01 and 20 < np.sum(directions > 0) < 40
    assert ran.values.min() > 0


def test_iid_resamples_all_but_rule_out_the_real_storm(ran_on_both):
    assert ran_on_both.as_wild <= 5


@pytest.mark.parametrize("days", [40, 90, 120])
def test_the_storm_is_ruled_out_at_other_lengths_of_a_quarter(ran, days):
    def wildest(series):
        return series[: ran.n // days * days].reshape(-1, days).std(axis=1).max()

    result = bootstrap(ran.returns, wildest, B=300, seed=ran.SEED)
    assert np.mean(result.replicates >= result.estimate) < 0.05


def test_the_result_warns_of_its_bias(ran_on_both):
    ran_on_both.says("it does [warn] of a large [bias]")
    assert "bias" in ran_on_both.wildest.doubt
    assert ran_on_both.wildest.doubt in repr(ran_on_both.wildest)


def test_the_interval_for_a_sum_survives_storms(ran):
    # Three standard errors of a share of 400.
    assert np.mean(ran.held) == pytest.approx(ran.says("close to 95%") / 100, abs=0.033)


@pytest.mark.thorough
def test_the_interval_for_a_sum_survives_the_daxs_own_kind_of_storm(lesson):
    years = resample(lesson("04").returns, scheme=garch_residuals, B=2000, seed=1)[:, :250]
    ends = [bootstrap(year, np.sum, seed=k).interval() for k, year in enumerate(years)]
    assert 0.925 < np.mean(np.prod(ends, axis=1) < 0) < 0.965


def test_what_the_checks_say_about_the_dax(ran_on_both):
    ran, sizes = ran_on_both, ran_on_both.sizes
    calmest = [ran.quarters(one).std(axis=1).min() for one in (ran.returns, ran.shuffled)]
    assert calmest[0] < calmest[1]
    assert sizes[1:][sizes[:-1] > 2].mean() > 1.2 * sizes.mean()


CALMEST = "def calmest_quarter(x): return "
SIZES = "def size_after_big_move(x): return "
SIGNS = "def random_signs(x): return lambda rng, size: "


@pytest.mark.parametrize(
    "which, code",
    [
        (1, CALMEST + "min(np.std(q, ddof=1) for q in quarters(x))"),
        (1, CALMEST + "quarters(x).var(axis=1).min() ** 0.5"),
        (2, SIZES + "np.mean([abs(b) for a, b in zip(x, x[1:]) if abs(a) >= 2])"),
        (3, SIGNS + "abs(x) * np.sign(rng.normal(size=(size, len(x))))"),
        (3, SIGNS + "[x * rng.choice([1, -1], len(x)) for _ in range(size)]"),
        *(
            (
                3,
                SIGNS
                + f"np.where(np.random.default_rng({k}).random((size, len(x))) < 0.5, x, -x)",
            )
            for k in range(1, 6)
        ),
    ],
)
def test_other_right_answers_are_accepted(lesson, which, code):
    assert lesson("04").answer(which, code).state == "right"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "calmest_quarter = wildest_quarter", "still the wildest"),
        (1, CALMEST + "quarters(x).std(axis=1)", "every quarter"),
        (1, CALMEST + "quarters(x).var(axis=1).min()", "variance"),
        (1, CALMEST + "quarters(x).std(axis=0).min()", "axis=1"),
        (1, CALMEST + "quarters(returns).std(axis=1).min()", "I expected"),
        (1, CALMEST + "quarters(x).std(axis=1)[-1]", "I expected"),
        (1, CALMEST + "quarters(x).std(axis=1).argmin()", "I expected"),
        (1, CALMEST + "quarters(x[:1140]).std(axis=1).min()", "I expected"),
        (1, CALMEST + "abs(quarters(x)).mean(axis=1).min()", "I expected"),
        (2, SIZES + "abs(x[1:])[abs(x[:-1]) > big].mean()", "I expected"),
        (2, SIZES + "np.median(abs(x[1:])[abs(x[:-1]) > 2])", "I expected"),
        (2, SIZES + "abs(x[:-1])[abs(x[:-1]) > 2].mean()", "themselves"),
        (2, SIZES + "abs(x[1:]).mean()", "all days"),
        (2, SIZES + "abs(x[1:])[x[:-1] > 2].mean()", "only big rises"),
        (2, SIZES + "abs(x[1:])[x[:-1] < -2].mean()", "only big falls"),
        (2, SIZES + "x[1:][abs(x[:-1]) > 2].mean()", "cancel"),
        (2, SIZES + "abs(x[:-1])[abs(x[1:]) > 2].mean()", "day before"),
        (2, SIZES + "abs(x[1:])[abs(x[:-1]) > 2]", "I expected"),
        (3, "def random_signs(x): return -x", "function `draw`"),
        (3, "random_signs = shuffle", "keep its place"),
        (3, SIGNS + "x * rng.choice([-1, 1], len(x))", "shape"),
        (3, SIGNS + "[x * rng.choice([-1, 1], len(x))] * size", "the same"),
        (3, SIGNS + "abs(x) * rng.choice([-1, 1], (size, 1))", "together"),
        (3, SIGNS + "abs(x) * rng.choice([-1, 1, 1], (size, len(x)))", "not fair"),
        (3, SIGNS + "x * rng.choice([-1, 1, 1], (size, len(x)))", "not fair"),
        (3, SIGNS + "x * rng.choice([-1, 1], (size, 1))", "together"),
        (
            3,
            SIGNS + "x * rng.choice([-1, 1], (size, 99)).repeat(60, 1)[:, : len(x)]",
            "independent",
        ),
        (3, SIGNS + "x * rng.choice([-1, 1], (size, 600))", "ValueError"),
        (3, SIGNS + "x * rng.choice([-1, 1], (200, len(x)))", "shape"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("04"), which, code, words)
