"""From a key press or a click to the painted picture, in Chromium."""

import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from ..browser import Lab, jupyterlab, run_all, scroll_to
from ..build import chosen
from .form import time_form
from .stopwatch import STOPWATCH, Laps, timed
from .table import header, row

SET_UP = """
import io
import ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np
weights = np.random.default_rng(1).normal(20, 2, 200)

def two_panels(left, right, n):
    means = np.random.default_rng(1).choice(weights[:n], (1000, n)).mean(axis=1)
    left.hist(weights[:n], 20)
    right.hist(means, 40)
    left.set(title="The sample", xlabel="Weight (g)", ylabel="Sweets")
    right.set(title="Resampled means", xlabel="Mean weight (g)", ylabel="Resamples")

def new_slider():
    return widgets.SelectionSlider(options=range(20, 200, 5), description="n")
"""
PEERS = {
    "`interact`": """
@widgets.interact(n=new_slider())
def redraw(n):
    two_panels(*plt.subplots(1, 2, figsize=(8.4, 3.2))[1], n)
    plt.show()
""",
    "A ready-made PNG": """
def png(n):
    figure, axes = plt.subplots(1, 2, figsize=(8.4, 3.2))
    two_panels(*axes, n)
    figure.savefig(file := io.BytesIO())
    plt.close(figure)
    return file.getvalue()

slider = new_slider()
ready = {n: png(n) for n in slider.options}
image = widgets.Image(value=ready[20])
slider.observe(lambda change: setattr(image, "value", ready[change.new]), "value")
widgets.VBox([slider, image])
""",
}
STEPS = 8
NEXT_STEP = """number => new Promise(done => new MutationObserver((_, self) => {
  self.disconnect();
  done(begin(number));
}).observe(number, {childList: true}))"""


def time_slider(page: Page, slider: Locator) -> Laps:
    """Step towards the far end, through values not seen before."""
    handle = slider.locator(".noUi-handle")
    now, last = (
        round(float(handle.get_attribute(f"aria-value{a}") or 0)) for a in ("now", "max")
    )
    handle.focus()
    key = "ArrowRight" if last - now >= now else "ArrowLeft"
    return timed(page, [partial(page.keyboard.press, key)] * min(STEPS, max(now, last - now)))


def time_menu(page: Page, menu: Locator) -> Laps:
    """Choose options not seen before."""
    now, size = menu.evaluate("s => [s.selectedIndex, s.length]")
    others = [i for i in range(size) if i != now][:4]
    return timed(page, [partial(menu.select_option, index=i) for i in others])


def time_player(page: Page, player: Locator) -> Laps:
    """From each step that the slider takes by itself to its picture."""
    play, stop, _ = player.locator(".widget-play button").all()
    stop.click()
    page.wait_for_timeout(700)
    play.click()
    laps = timed(page, [partial(player.locator(".widget-readout").evaluate, NEXT_STEP)] * 3)
    stop.click()
    page.wait_for_timeout(700)
    return laps


def time_controls(page: Page, cell: Locator) -> Iterator[tuple[str, str, Laps]]:
    """The kind, label and laps of every control in a cell's output."""
    if cell.locator(".workbench").count():
        yield from time_form(page, cell)
        return
    for slider in cell.locator(".widget-slider").all():
        yield "Sliders", slider.locator("label").inner_text(), time_slider(page, slider)
    for menu in cell.locator(".widget-dropdown").all():
        yield (
            "Menus",
            menu.locator("label").inner_text(),
            time_menu(page, menu.locator("select")),
        )
    for player in cell.locator(".widget-hbox:has(> .widget-play)").all():
        yield "Play buttons", player.locator("label").inner_text(), time_player(page, player)
    picks = cell.locator(".widget-toggle-button").all()[:1]
    for button in picks + cell.locator(".explorer .widget-button").all():
        button.focus()  # as for a slider: JupyterLab takes a while to enter a cell
        page.wait_for_timeout(300)
        yield (
            "The lineup" if picks else "Buttons",
            button.inner_text(),
            timed(page, [button.click]),
        )


def time_notebook(lab: Lab, name: str) -> Iterator[tuple[str, str, Laps]]:
    cells = nbformat.read(lab.folder / name, as_version=4).cells
    with lab.open(name) as page:
        run_all(page)
        page.evaluate(STOPWATCH)
        for index, cell in enumerate(cells):
            if "saved-explorer" in str(cell.get("outputs")) or cell.source in PEERS.values():
                yield from time_controls(page, scroll_to(page, index))


def report(options: Namespace) -> None:
    found, lessons = defaultdict(list), chosen(options.only)
    header("Lesson", "Kind", "Control", "Median, ms", "Worst, ms")
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as lab:
        notebook = nbformat.read(lessons[0], as_version=4)
        for name, demo in PEERS.items():
            notebook.cells = [nbformat.v4.new_code_cell(code) for code in (SET_UP, demo)]
            nbformat.write(notebook, lab.folder / "peer.ipynb")
            found[name] = [median(laps) for _, _, laps in time_notebook(lab, "peer.ipynb")]
        for path in lessons:
            for kind, label, laps in time_notebook(lab, path.name):
                row(
                    path.name[:2],
                    kind,
                    label,
                    *([median(laps), max(laps)] if laps else ["no new picture", ""]),
                )
                found[kind] += [median(laps)] if laps else []
    (slow,) = found["`interact`"]
    header("In JupyterLab", "Controls", "Median, ms", "Slowest, ms", "Against `interact`")
    for kind, times in found.items():
        row(
            kind,
            len(times),
            median(times),
            max(times),
            f"{slow / median(times):.1f}x, slowest {slow / max(times):.1f}x",
        )
