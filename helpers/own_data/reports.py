"""A report on a learner's data. It keeps the code that it runs, so the code to copy is that code."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from ..plots.figures import figure, panel
from ..widgets.painting import Painter

HELPERS = "band_test bootstrap clusters fit_garch garch_residuals groups iid lineup log_returns"
HELPERS += " peak_counts permutation read_prices read_table wilson"
IMPORTS = {"partial": "from functools import partial", "StringIO": "from io import StringIO"}
IMPORTS |= {"np": "import numpy as np", "pd": "import pandas as pd"}


class Report:
    """What to tell the learner, and the `variables` of the `code` that found it."""

    def __init__(self, painters: Callable[..., Painter]) -> None:
        self.variables, self.painters, self.sentence = SimpleNamespace(), painters, ""
        self.code: list[str] = []
        self.advice: list[str] = []
        self.notes: list[str] = []  # what was left out, and why
        self.others: dict[str, str] = {}  # the intervals that are not the headline
        self.painter: Painter | None = None
        self.games: list[Any] = []  # a widget that takes the place of a figure

    def run(self, template: str, **values: Any) -> SimpleNamespace:
        """Run a few lines. Each value goes in as a literal, so a learner's text stays text."""
        self.code.append(template.format(**{name: repr(v) for name, v in values.items()}))
        exec(with_imports(self.code[-1]), vars(self.variables))
        return self.variables

    @contextmanager
    def figure(self, *panels: tuple[str, str, str]) -> Iterator[list[Any]]:
        """Axes to draw on, each with a title and two labels."""
        self.painter = self.painters(*(xlabel == "Date" for _, xlabel, _ in panels))
        with self.painter.afresh() as axes:
            for ax, words in zip(axes, panels):
                ax.set(**panel(*words))
            yield axes


def blank_figure(*dated: bool) -> Painter:
    """A panel for each of `dated`. It is used again, since making it takes longer than a report."""
    axes = figure(*[panel("")] * len(dated), height=280, fit=False)
    axes[0].locator_params("x", steps=[1, 2, 3, 5, 10], integer=True)  # it may hold 0 and 1
    for ax, dates in zip(axes, dated):
        ax.locator_params("x", nbins=5)
        if dates:
            ax.xaxis_date()
            ax.xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=7))
            ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.major.locator))
    return Painter(axes, reusable=True)


def with_imports(code: str) -> str:
    names = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lines = [line for name, line in IMPORTS.items() if name in names]
    if used := [name for name in HELPERS.split() if name in names]:
        lines.append(f"from helpers import {', '.join(used)}")
    return "\n".join([*lines, "", code])


def short(name: object) -> str:
    """A column's name, cut to what fits under a panel."""
    text = " ".join(str(name).split())
    return text if len(text) <= 26 else text[:25] + "…"
