"""Run All, the slowest cell, and the kernel's peak memory after dragging."""

import subprocess
from argparse import Namespace
from datetime import datetime
from typing import Any

import nbformat
from nbclient import NotebookClient

from ..build import chosen
from .table import header, row

DRAG = """
import gc, random
import ipywidgets, psutil
from helpers.widgets.explorer import Explorer

explorers = [e for e in gc.get_objects() if isinstance(e, Explorer) and e.comm]
controls = [(e, w) for e in explorers for c in e.controls.values() for w in [c, *getattr(c, "children", [])]]
controls = [(e, w) for e, w in controls if isinstance(w, (ipywidgets.SelectionSlider, ipywidgets.Dropdown, ipywidgets.Button))]
weights = [30 if isinstance(w, ipywidgets.SelectionSlider) else 1 for _, w in controls]
peak = psutil.Process().memory_info().rss
for explorer, control in random.choices(controls, weights, k={moves}) if controls else []:
    if isinstance(control, ipywidgets.Button):
        control.click()
        explorer.picture.sharpen()
    else:
        control.index = random.randrange(len(control.options))
    peak = max(peak, psutil.Process().memory_info().rss)
print(peak / 1e6)
"""


class Client(NotebookClient):
    def handle_comm_msg(self, *message: Any) -> None:
        """Keep no copy of the widgets' pictures."""


def seconds(cell: Any) -> float:
    times = cell.metadata.execution
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def report(options: Namespace) -> None:
    header("Lesson", "Run All, s", "Slowest cell, s", f"Peak MB in {options.moves} moves")
    for path in chosen(options.only):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(DRAG.format(moves=options.moves)))
        Client(notebook, timeout=None).execute(cwd=str(path.parent), stderr=subprocess.DEVNULL)
        *code, drag = (cell for cell in notebook.cells if cell.cell_type == "code")
        times = [seconds(cell) for cell in code]
        row(path.name[:2], sum(times), max(times), float(drag.outputs[-1].text))
