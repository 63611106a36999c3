"""The helpers that have no peer: their time and memory on a small input and a large one."""

import json
import tempfile
import tracemalloc
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from timeit import timeit
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd

import helpers as ours
from helpers.homework import command as marking
from helpers.homework.records import RECORD
from helpers.homework.sets import course_sets

from ..build import PATHS
from .numerics import Job, ms, returns, rng, size
from .table import header, row


def jobs(n: int) -> Iterator[tuple[str, Job]]:
    r = returns(n)
    prices = pd.Series(
        100 * np.exp(r.cumsum() / 1000),
        pd.date_range("2000", periods=n, freq="h"),
        name="Close",
    )
    text = prices.to_csv(index_label="Date").encode()
    yield "bootstrap, BCa of np.std", lambda: ours.bootstrap(r, np.std).interval(method="bca")
    yield "resample, B = 100", partial(ours.resample, r, B=100)
    curve = partial(ours.peak_counts, bandwidths=[2, 8])
    yield (
        "band_test, GARCH, B = 199",
        partial(ours.band_test, r, curve, scheme=ours.garch_residuals, B=199),
    )
    study = partial(
        ours.coverage_study,
        ours.make_brigadeiros,
        np.mean,
        truth=20,
        n=n // 100 + 5,
        repeats=100,
    )
    yield "coverage_study, 100 samples of n / 100", lambda: study().coverage()
    yield "simulate_garch", partial(ours.simulate_garch, 0.02, 0.9, 0.08, r, 1)
    yield "wilson", partial(ours.wilson, n // 2, n)
    yield "log_returns", partial(ours.log_returns, prices)
    yield "sample_advice", partial(ours.sample_advice, r)
    yield "price_advice", partial(ours.price_advice, prices)
    for read in ours.read_table, ours.read_sample, ours.read_prices:
        yield read.__name__, partial(read, text)
    table = pd.DataFrame({"x": r, "y": r + returns(n), "arm": np.arange(n) % 2, "up": r > 0})
    yield "recipes.measurement", partial(ours.recipes.measurement, table, "x")
    yield "recipes.share", partial(ours.recipes.share, table, "up", [True])
    yield "recipes.difference", partial(ours.recipes.difference, table, "x", "arm", 0, 1)
    yield "recipes.change", partial(ours.recipes.change, table, "x", "y")
    yield "recipes.slope", partial(ours.recipes.slope, table, "x", "y")
    yield "recipes.correlation", partial(ours.recipes.correlation, table, "x", "y")
    yield "result.plot", ours.bootstrap(r, np.mean).plot
    yield "lineup", partial(ours.lineup, r)
    yield "make_brigadeiros", partial(ours.make_brigadeiros, rng, n)
    yield (
        "resample, garch_normal, B = 100",
        partial(ours.resample, r, scheme=ours.garch_normal, B=100),
    )
    yield (
        "resample, permutation, B = 100",
        partial(ours.resample, r, scheme=ours.permutation, B=100),
    )
    yield (
        "BandTest, n / 10 curves",
        partial(ours.BandTest, r[:20], rng.normal(size=(n // 10 + 20, 20))),
    )
    yield "years_of", partial(ours.years_of, prices)
    for name, draw in drawings(r).items():
        yield f"{name}, shown", partial(shown, draw)


def drawings(r: np.ndarray) -> dict[str, Callable[[Any], Any]]:
    """Every mark and picture. Those of a few named things have 6; trays have 150 cups."""
    x, few = np.arange(len(r)), dict(zip("abcdef", np.sort(rng.random((6, 2)))))
    test, cups = ours.BandTest(r[:20], rng.normal(size=(99, 20))), rng.integers(4, size=150)
    return {
        "figure and panel": lambda ax: None,
        "histogram": lambda ax: ours.histogram(ax, r),
        "density": lambda ax: ours.density(ax, r),
        "mark and span": lambda ax: (ours.mark(ax, 0), ours.span(ax, -1, 1)),
        "shade": lambda ax: ours.shade(ax, x, -1, r.cumsum()),
        "segments, n / 10": lambda ax: ours.segments(ax, x[::10], 0, x[::10], r[::10]),
        "stems": lambda ax: ours.stems(ax, r.round(2)),
        "funnel": lambda ax: ours.funnel(ax, r.round(2)),
        "empty_tray and fill_tray": lambda ax: (
            ours.empty_tray(ax, 150),
            ours.fill_tray(ax, cups),
        ),
        "draw_series": lambda ax: ours.draw_series(ax, x, r),
        "draw_curves": lambda ax: ours.draw_curves(ax, x, [r.cumsum(), -r.cumsum()]),
        "draw_band": lambda ax: ours.draw_band(ax, range(20), test),
        "draw_intervals": lambda ax: ours.draw_intervals(ax, few, 0.5),
        "draw_catches, n / 100": lambda ax: ours.draw_catches(ax, r[::100, None] + [-2, 2], 0),
        "draw_coverages": lambda ax: ours.draw_coverages(ax, [10, 20], few),
        "draw_repairs": lambda ax: ours.draw_repairs(ax, few),
    }


def shown(draw: Callable[[Any], Any]) -> None:
    draw(ax := ours.figure(ours.panel("A title", "x", "y")))
    ours.show(ax, "A caption")


def explorer() -> None:
    controls = {
        "a": ours.slider("a", range(9)),
        "b": ours.player("b", range(9)),
        "c": ours.choice("c", "abc"),
        "d": ours.button("d"),
    }
    ours.explore(lambda ax, **values: "A caption", ours.figure(ours.panel("")), **controls)


def measured(job: Job) -> str:
    with redirect_stdout(StringIO()):
        lap = ms(job)
        tracemalloc.start()
        job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{lap:.3g} ({peak / 1e6:.0f})"


def hand_in(folder: Path, name: str) -> list[str]:
    """Write a Moodle download of sixty simulated sheets, with arbitrary answers."""
    worksheet = ["Identifier,Grade,Maximum Grade"]
    with ZipFile(folder / "download.zip", "w") as download, redirect_stdout(StringIO()):
        for student in range(60):
            sheet = ours.Homework(name, student, "word")
            for number, question in enumerate(sheet.questions, 1):
                sheet.answer(number, rng.random(question.shape))
            outputs = [{"data": {RECORD: sheet.record([k])}} for k in sheet.given]
            notebook = json.dumps({"cells": [{"outputs": outputs}]})
            download.writestr(f"Name_{student}_assignsubmission_file/sheet.ipynb", notebook)
            worksheet.append(f"Participant {student},,100")
    (folder / "grades.csv").write_text("\n".join(worksheet))
    return [str(folder / "download.zip"), "--gradebook", str(folder / "grades.csv")]


def report(options: Namespace) -> None:
    warnings.simplefilter("ignore")
    sizes = size(200, 2000), size(30_000, 100_000)
    header("ms (peak MB)", *(f"n = {n:,}" for n in sizes))
    for (name, small), (_, large) in zip(*map(jobs, sizes)):
        row(name, measured(small), measured(large))
    header("Call", "ms")
    for load in (
        ours.load_weights,
        ours.load_applications,
        ours.load_pupils,
        ours.load_tumours,
        ours.load_penguins,
    ):
        row(load.__name__, ms(load))
    row("load_prices", ms(partial(ours.load_prices, "sp500")))
    with redirect_stdout(StringIO()):
        laps = {"explore, with four controls": ms(explorer), "workbench": ms(ours.workbench)}
    for name in course_sets():
        laps[f"Homework {name.upper()}"] = ms(partial(ours.Homework, name, 1, "word"))
    for name, lap in laps.items():
        row(name, lap)
    for number in PATHS:
        ours.check(f"{number}.1", ...)
    lap, slowest = max(
        (
            1000 * timeit(partial(ours.check, n, answer), number=1),
            n,
        )  # a first check is the slowest
        for n in (f"{number}.{k}" for number in PATHS for k in range(1, 5))
        for answer in (0.5, (0.4, 0.6), lambda *_: 0.5)
    )
    row(f"check, the slowest ({slowest})", lap)
    for name in course_sets():
        with tempfile.TemporaryDirectory() as folder:
            options = marking.options_in(hand_in(Path(folder), name))
            lap = ms(partial(marking.run, options))
            row(f"60 of homework {name.upper()}, from a zip to the gradebook", lap)
