import numpy as np
import pytest

from helpers import load_prices, price_advice, read_table, recipes
from tests.lessons.running import assert_named


def test_the_first_sweet(ran):
    assert ran.weights[0] == ran.says("the first sweet, of 19.7 g")


def test_the_title_and_the_total_are_left_out(ran):
    assert list(ran.table.attrs["left_out"]) == [1, 7] and ran.table.isna().sum().sum() == 1


def test_a_slip_widens_and_moves_the_means_interval(ran):
    clean, slipped = (np.array(ran.means[x].interval()) for x in (19.7, 197))
    assert np.ptp(slipped) / np.ptp(clean) == pytest.approx(ran.says("about 6 times"), rel=0.25)
    assert slipped.mean() > clean.mean() + 1


def test_a_slip_widens_the_recipes_interval_more(ran):
    clean, slipped = (ran.mean_of(ran.with_first(typed)) for typed in (19.7, 197))
    _, times = ran.says(
        "With 197, the recipe's bootstrap-t interval becomes over 15 times as wide"
    )
    assert slipped.high - slipped.low > times * (clean.high - clean.low)


def test_a_slip_makes_nearly_all_of_the_variance(ran):
    clean, slipped = (int(share.rstrip("%")) for share in ran.shares.values())
    assert clean < 15 and slipped > 95


def test_a_slip_leaves_the_medians_interval(ran):
    assert np.allclose(ran.medians[197].interval(), ran.medians[19.7].interval(), atol=0.11)


def test_the_pile_breaks_into_humps(ran):
    repeats = (ran.means[197].replicates - ran.weights.mean()) / ((197 - 19.7) / 150)
    assert np.mean(abs(repeats - repeats.round()) < 0.3) > 0.9


def test_the_form_warns_at_197_and_not_at_30(ran):
    assert "warns" in ran.caption(0, typed=197) and "nothing" in ran.caption(
        0, typed=ran.says("slide to 30")
    )


def test_the_drift_is_noticed_and_is_a_bias(ran):
    assert "drifts" in ran.mean_of(ran.drifting).sentence and not ran.mean_of(ran.steady).doubts
    assert ran.found[1] > 0.3 and abs(ran.found[0]) < 0.15
    assert (ran.drifting - ran.steady).iloc[-1] == ran.says("about 3 g more")


def test_a_split_turns_a_gain_into_a_loss(ran):
    assert ran.gains[0] > 0 > ran.gains[1] and "2017-01-03" in price_advice(ran.unadjusted)[0]


def test_a_real_crash_looks_like_a_split():
    assert "2000-09-29 the price is divided by about 2" in price_advice(load_prices("apple"))[0]


def test_the_suggested_sample_is_doubted_for_its_mean_and_not_for_its_median(ran):
    hours = ran.says("43 3 130 91 7 487 18 100 5 230 85 98")
    table = read_table(" ".join(map(str, hours)))
    assert recipes.measurement(table, "all values").doubts
    assert not recipes.measurement(table, "all values", "median").doubts


def test_any_seed_passes_the_second_exercise(lesson):
    for seed in range(30):
        code = f"interval = bootstrap(weights < 18, np.mean, seed={seed}).interval()"
        assert lesson("10").answer(2, code).state == "right"


def undo(body):
    return f"def undo_split(p, date, ratio): return {body}"


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "monthly = read_prices(two_ways, dayfirst=False)", "month first"),
        (1, "monthly = read_table(two_ways, dayfirst=True)", "with their dates"),
        (1, "monthly = adjusted", "other dates"),
        (2, "interval = np.mean(weights < 18)", "the estimate"),
        (2, "interval = bootstrap(weights < 18, np.mean, seed=1)", "whole result"),
        (2, "interval = bootstrap(weights >= 18, np.mean, seed=1).interval()", "heavy enough"),
        (2, "interval = bootstrap(weights < 18, np.sum, seed=1).interval()", "a count"),
        (3, undo("[30, 32, 31, 33, 32]"), "I passed"),
        (3, undo("p.mask(p.index < date, p / 3)"), "I passed"),
        (3, undo("p"), "unchanged"),
        (3, undo("p.mask(p.index < date, p * ratio)"), "multiplied"),
        (3, undo("p.mask(p.index <= date, p / ratio)"), "not <="),
        (3, undo("p.mask(p.index >= date, p / ratio)"), "after the split"),
        (3, undo("p.mask(p.index >= date, p * ratio)"), "right returns"),
        (3, undo("p / ratio"), "every price"),
        (3, "def undo_split(p, d, r):\n p[p.index < d] /= r\n return p", "on a copy"),
        (3, undo("p.mask(p.index < date, p / 2)"), "use `ratio`"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("10"), which, code, words)
