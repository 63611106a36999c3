import numpy as np
import pytest

from tests.lessons.running import assert_named


def test_the_range_of_the_sweets(ran):
    assert ran.says("from 16 g to 27 g") == [round(ran.weights.min()), round(ran.weights.max())]


def test_nearly_all_means_lie_near_the_samples(ran):
    assert np.mean(abs(ran.means - ran.weights.mean()) < ran.says("within 0.5 g")) > 0.99


def test_the_means_are_about_ten_times_closer_than_the_sweets(ran):
    assert 7 < np.ptp(ran.weights) / np.ptp(ran.means) < 14


def test_sweets_and_means_are_drawn_on_one_scale(ran):
    ran.caption(0, count=1000)
    top, bottom = ran.explorers[0].painter.axes
    assert top.get_xlim() == bottom.get_xlim()


def test_the_pile_grows_taller_and_stays_narrow(ran):
    assert ran.means[:100].std() == pytest.approx(ran.means.std(), rel=0.25)


@pytest.mark.parametrize(
    "which, code, words",
    [
        (1, "middle = np.mean(weights)", "matches the mean"),
        (2, "movement = np.std(weights)", "single sweets"),
        (2, "movement = np.var(means)", "variance"),
        (3, "def spread(v): return v.min() - v.max()", "swap"),
        (3, "def spread(v): return v[-1] - v[0]", "not in order"),
        (3, "def spread(v): v.max() - v.min()", "returns nothing"),
        (3, "def spread(v): return 7", "got 7"),
        (3, "def spread(v): return np.ptp(weights)", "I passed"),
        (3, "def spread(v): return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_usual_mistakes_are_named(lesson, which, code, words):
    assert_named(lesson("00"), which, code, words)
