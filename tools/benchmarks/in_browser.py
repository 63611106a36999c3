"""Python in the browser: a first verdict on a page and in JupyterLite, and a first slider there."""

import threading
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from helpers.building.command import read
from helpers.building.lessons import Posed, exercises_in

from ..browser import QuietHandler, chromium, command, run_all, served, wait_for_kernel
from ..build import PATHS, chosen
from ..site.lite import address_of
from .table import header, row
from .web import SITE

LINES = {"Loopback": (float("inf"), 0.0), "4G": (9e6 / 8, 0.06)}  # bytes a second, and delay
ANSWER = """([place, code]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.widgets[place].model.sharedModel.setSource(code);
    notebook.activeCellIndex = place;
}"""
VERDICT = """place => JSON.stringify(jupyterapp.shell.currentWidget.content
    .widgets[place].model.outputs.toJSON()).includes('✔')"""


class Line:
    """One connection, which all downloads share. A browser cannot slow a worker's by itself."""

    def __init__(self, speed: float, delay: float) -> None:
        self.speed = speed
        self.delay = delay
        self.bytes = 0
        self.busy = threading.Lock()

    def handler(self) -> type[QuietHandler]:
        line = self

        class Handler(QuietHandler):
            def send_head(self) -> Any:
                time.sleep(line.delay)
                return super().send_head()

            def copyfile(self, source: Any, outputfile: Any) -> None:
                while piece := source.read(65536):
                    with line.busy:
                        line.bytes += len(piece)
                        time.sleep(len(piece) / line.speed)
                    outputfile.write(piece)

        return Handler


def first_exercise(path: Path) -> tuple[Posed, str]:
    posed = exercises_in(read(path))[0]
    return posed, f"{posed.solution}\n{posed.call}"


def press_run(page: Page, path: Path) -> None:
    form = page.locator("form.exercise").first
    form.get_by_role("textbox").fill(first_exercise(path)[1])
    form.evaluate(
        """async form => {
            form.elements.run.click();
            while (!form.elements.stop.hidden) await new Promise(go => setTimeout(go, 5));
        }"""
    )
    form.get_by_text("✔").wait_for()


def verdict_on_the_page(page: Page, top: str, path: Path) -> None:
    page.goto(f"{top}{path.stem}.html", wait_until="domcontentloaded")
    press_run(page, path)


def verdict_in_lite(page: Page, top: str, path: Path) -> None:
    posed, code = first_exercise(path)
    page.goto(top + address_of(path.name))
    wait_for_kernel(page)
    page.evaluate(ANSWER, [posed.place, code])
    command(page, "notebook:run-all-above")
    page.evaluate(ANSWER, [posed.place, code])
    command(page, "notebook:run-cell")
    page.wait_for_function(VERDICT, arg=posed.place)


def slider_in_lite(page: Page, top: str, path: Path) -> None:
    page.goto(top + address_of(path.name))
    wait_for_kernel(page)
    run_all(page)


JOBS: dict[str, Callable[[Page, str, Path], None]] = {
    "A verdict on the page": verdict_on_the_page,
    "The same in JupyterLite": verdict_in_lite,
    "Run All in JupyterLite": slider_in_lite,
}


def time_job(name: str, path: Path, line: Line) -> list[float]:
    """Seconds and MB from the link to the end, with nothing cached. Then seconds again."""
    with served(SITE, line.handler()) as top, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(600_000)
        figures = []
        for _ in "cold", "warm":
            started = time.perf_counter()
            JOBS[name](page, top, path)
            figures += [time.perf_counter() - started, line.bytes / 1e6]
        if JOBS[name] is verdict_on_the_page:
            started = time.perf_counter()
            press_run(page, path)
            return [*figures[:3], 1000 * (time.perf_counter() - started)]
        return figures[:3]


def report(options: Namespace) -> None:
    if not (SITE / "lite").exists():
        raise SystemExit("Write the site first: python run.py site")
    header("Lesson", "Line", "Job", "Cold, s", "MB", "Warm, s", "The next verdict, ms")
    for path in chosen(options.only) if options.only else [PATHS["00"], PATHS["07"]]:
        for line_name, settings in LINES.items():
            for job in JOBS:
                row(path.name[:2], line_name, job, *time_job(job, path, Line(*settings)))
