from functools import partial
from io import BytesIO

import matplotlib
import numpy as np
import pytest
from PIL import Image

from helpers import bootstrap, button, check, choice, figure, histogram, mark, panel, slider
from helpers.widgets.explorer import Explorer
from tests.lessons.sweeping import sweep


def draw(ax, x, title):
    ax.plot([0, x], [0, x], label="Line")
    mark(ax, x / 2)
    if title != "Plain":
        ax.set(title=title, ylim=(-500, 500))
    return f"<b>{1 / x}</b>"


def explorer(x=1, title="Plain", **limits):
    controls = {
        "x": slider("x", [0, 1, 2, 30], x),
        "title": choice("Title", ["Plain", "New"], title),
    }
    return Explorer(draw, figure(panel("Plain", **limits)), controls)


def pixels(shown):
    shown.picture.sharpen()
    return np.asarray(Image.open(BytesIO(shown.picture.png)), int)


@pytest.mark.parametrize("limits", [{}, {"xlim": (0, 3), "ylim": (0, 3)}])
def test_the_picture_does_not_depend_on_what_was_shown_before(limits):
    used = explorer(**limits)
    for x, title in [(30, "Plain"), (2, "New"), (2, "Plain"), (30, "New"), (1, "Plain")]:
        used.controls["x"].value, used.controls["title"].value = x, title
        assert np.abs(pixels(used) - pixels(explorer(x, title, **limits))).mean() < 0.2


def test_fixed_axes_are_drawn_once_and_widen_rather_than_clip():
    shown = explorer(xlim=(0, 3), ylim=(0, 3))
    shown.controls["x"].value = 2
    assert len(shown.painter.backdrops) == 1
    shown.controls["x"].value = 30
    (ax,) = shown.painter.axes
    assert ax.get_xlim()[1] >= 30 and ax.get_ylim()[1] >= 30


def test_an_error_is_shown_and_the_explorer_recovers():
    shown = explorer()
    shown.controls["x"].value = 0
    assert (
        "ZeroDivisionError" in shown.text.value and shown.picture.layout.visibility == "hidden"
    )
    shown.controls["x"].value = 2
    assert "&lt;b&gt;0.5" in shown.text.value and shown.picture.layout.visibility is None
    assert len(shown.painter.axes[0].lines) == 2


@pytest.mark.parametrize("scale, area", [("count", 250), ("share", 0.5), ("density", 1)])
def test_a_histogram_drops_no_value(scale, area):
    ax = figure(panel("", xlim=(0, 1)))
    histogram(ax, np.random.default_rng(1).normal(size=500), 0.5, scale=scale)
    x, y = ax.collections[0].get_paths()[0].vertices.T
    assert np.trapezoid(y, x) == pytest.approx(area)


def test_a_learners_text_stays_text_in_a_verdict():
    def broken(values):
        raise ValueError("<b>")

    assert "&lt;b&gt;" in check("00.3", broken)._repr_html_()


def test_the_sweep_sees_one_stray_line():
    def leaky(ax, x):
        seen.add(x)
        for old in seen:
            ax.plot([old, old], [0, 0.05], linewidth=0.5)
        mark(ax, x)
        return ""

    seen, ax = set(), figure(panel("", xlim=(0, 3), ylim=(0, 3)))
    with pytest.raises(AssertionError, match="left behind"):
        sweep(Explorer(leaky, ax, {"x": slider("x", [1, 2])}))


@pytest.mark.parametrize(
    "change",
    [
        lambda ax, x: ax.set_xticks([0, 1], ["a" * x, "b"]),
        lambda ax, x: ax.grid(x == 2),
        lambda ax, x: ax.twinx().plot([0, x]),
        lambda ax, x: ax.tick_params(labelrotation=20 * x),
        lambda ax, x: ax.set_facecolor(str(1 / x)),
        lambda ax, x: ax.set_yscale("log" if x == 2 else "linear"),
        lambda ax, x: ax.lines[0].set_ydata([1, x]),
        lambda ax, x: ax.figure.suptitle(str(x)),
        lambda ax, x: ax.plot([1], color=str(1 / x), label="A key"),
    ],
)
def test_whatever_draw_changes_is_shown_and_then_undone(change):
    def make(start):
        ax = figure(panel("", xlim=(0, 3), ylim=(1, 3)), height=150)
        ax.plot([1, 3])
        return Explorer(
            lambda ax, x: str(change(ax, x) and ""), ax, {"x": slider("x", [1, 2], start)}
        )

    used, fresh = make(1), {x: pixels(make(x)) for x in (1, 2)}
    assert not np.array_equal(*fresh.values())
    for x in 2, 1:
        used.controls["x"].value = x
        assert np.array_equal(pixels(used), fresh[x])


def test_no_later_cell_can_change_an_explorer():
    names = {"np": np}
    exec(
        """from functools import cache
n, weights = 3, np.ones(3)
@cache
def total(x): return sum(weights[k] for k in range(n)) * x
ways = {"sum": lambda x: total(x)}
def draw(ax, x): return str(ways["sum"](x))""",
        names,
    )
    shown = Explorer(names["draw"], figure(panel("")), {"x": slider("x", [1, 2])})
    exec("n = 2; weights *= 10; ways.clear(); total = None", names)
    shown.controls["x"].value = 2
    assert shown.description == "6.0"


@pytest.mark.parametrize(
    "definition",
    [
        "pair = (weights, 1)\ndef draw(ax, way): return str(pair[0].sum())",
        "draw = partial(lambda data, ax, way: str(data.sum()), weights)",
        "def draw(ax, way, data=weights): return str(data.sum())",
        "total = partial(np.sum, a=weights)\ndef draw(ax, way): return str(total())",
        "draw = (lambda data: lambda ax, way: str(data.sum()))(weights)",
        "def draw(ax, way): return str(way())",
        "def draw(ax, way): return str({first: 1.0, second: 3.0}[way])",
    ],
)
def test_nor_through_a_tuple_a_partial_a_default_a_closure_or_a_menu(definition):
    names = {"np": np, "partial": partial, "weights": np.ones(3)}
    exec(f"def first(): return 1.0\ndef second(): return weights.sum()\n{definition}", names)
    menu = choice("Way", {"first": names["first"], "second": names["second"]})
    shown = Explorer(names["draw"], figure(panel("")), {"way": menu})
    exec("weights *= 10", names)
    menu.label = "second"
    assert shown.description == "3.0"


def test_a_button_counts_and_tells():
    again, told = button("Again"), []
    again.on_click(lambda b: told.append(b.value))
    again.click()
    assert told == [1]


def test_the_global_style_is_left_alone_and_dollars_stay_dollars():
    before = dict(matplotlib.rcParams)
    ax = figure(panel(r"US$ \\nonsense_$", yscale="log"))
    shown = Explorer(lambda ax: str(ax.plot([1, 1000], label="$_$")), ax, {})
    assert dict(matplotlib.rcParams) == before and shown.picture.png
    assert all(label.get_parse_math() for label in ax.get_yticklabels())


def test_code_in_a_verdict_is_shown_as_code():
    assert "<code>weights</code>" in check("00.1", 5)._repr_html_()


def test_a_forgotten_last_step_is_named():
    result = bootstrap([1, 2, 3], np.mean)
    assert "`.se`" in check("01.1", result).message
    assert "`.interval()`" in check("07.1", result.interval).message
