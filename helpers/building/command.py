"""Run notebooks in a new kernel, try each on its checks, and save them with their outputs."""

import argparse
import os
import re
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from .. import keeping
from ..exercises.files import COURSE_CHECKS
from ..homework.sets import ProblemSet
from . import lessons, sets

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def read(path: Path) -> NotebookNode:
    """A notebook, unless its pictures may not be published."""
    notebook = nbformat.read(path, as_version=4)
    if any(re.search(r"(?m)^SERIES *= *.dax_full", cell.source) for cell in notebook.cells):
        raise SystemExit(
            f'{path.name} is set to "dax_full", whose pictures are not ours to save.'
        )
    return notebook


def run(cells: list[NotebookNode], folder: Path) -> list[NotebookNode]:
    """The cells with their outputs. A saved widget would show as an error, so none is kept."""
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    notebook.cells = cells
    client = NotebookClient(
        notebook,
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    client.execute(cwd=str(folder), env={**os.environ, "TQDM_DISABLE": "1"})
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    return notebook.cells


def errors_in(cells: list[NotebookNode], path: Path) -> list[str]:
    return [
        f"In {path}, cell {place} stops with {output.ename}: {output.evalue}"
        for place, cell in enumerate(cells, 1)
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    ]


def build(path: Path) -> list[str]:
    """Save a notebook with new outputs. If anything is wrong, return that and save nothing."""
    notebook = read(path)
    for place, text in lessons.statements_with_options(notebook, path.parent).items():
        notebook.cells[place].source = text
    problems = sets.set_of(notebook, path.parent)
    if problems:
        faults = sets.faults_of_sheet(problems, notebook, path) + sets.faults_of_keys(problems)
        if faults:
            return faults

    solved = [posed for posed in lessons.exercises_in(notebook) if posed.solution]
    trials = [nbformat.v4.new_code_cell(f"{each.solution}\n{each.call}") for each in solved]
    count = len(notebook.cells)
    cells = run(notebook.cells + trials, path.parent)
    if errors := errors_in(cells[:count], path):
        return errors[:1]  # the others may only follow from it
    faults = [lessons.fault_of(*tried, path) for tried in zip(solved, cells[count:])]
    faults += sets.faults_of_answers(cells, path)
    if any(faults):
        return [fault for fault in faults if fault]

    notebook.cells = cells[:count]
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)
    if problems and problems.path.parent != COURSE_CHECKS.resolve():
        hand_out(path, problems)
    return []


def hand_out(path: Path, problems: ProblemSet) -> None:
    """Write the students' files, which hold no keys."""
    folder = path.with_name("for-students")
    files = {file.name: file.read_bytes() for file in [path, *sets.data_files(problems)]}
    files[problems.path.name] = sets.without_keys(problems).encode()
    written = [
        keeping.write(folder / name, content, folder / ".written").name
        for name, content in files.items()
    ]
    print(f"Hand out these files from {folder}: {', '.join(written)}. They hold no keys.")


def build_all(paths: list[Path]) -> None:
    """Build each notebook, and end with an error if any has a fault."""
    failed = False
    for path in paths:
        started = time.monotonic()
        try:
            faults = build(path)
        except (ValueError, OSError, SyntaxError) as error:
            faults = [str(error)]
        outcome = "not saved" if faults else f"{time.monotonic() - started:.1f} s"
        print(f"{path.name}: {outcome}", *faults, sep="\n")
        failed = failed or bool(faults)
    if failed:
        sys.exit(1)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("build", description=__doc__)
    parser.add_argument("notebooks", nargs="+", type=Path)
    build_all(parser.parse_args(arguments).notebooks)
