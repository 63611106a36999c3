"""The exercises of a notebook: their options, and whether their own solutions pass."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from nbformat import NotebookNode

from ..exercises.checking import LOOKS, find_exercise

CHECK = re.compile(r"""(?ms)^check\(\s*["']([^"']+)["'].*""")
SOLUTION = re.compile(r"(?s)<summary>Solution</summary>.*?```python\n(.*?)```")
OPTION = re.compile(r"(?m)^- \*\*[A-Z]\.\*\* .*\n?")


@dataclass
class Posed:
    """An exercise as a notebook poses it: a statement, a cell at `place`, and a solution."""

    number: str
    place: int
    call: str  # of check
    solution: str | None


def exercises_in(notebook: NotebookNode) -> list[Posed]:
    posed = []
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "code" and (call := CHECK.search(cell.source)):
            below = takewhile(is_folded, notebook.cells[place + 1 :])
            solution = SOLUTION.search("".join(cell.source for cell in below))
            posed.append(Posed(call[1], place, call[0], solution[1] if solution else None))
    return posed


def is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and "<details>" in cell.source


def statements_with_options(notebook: NotebookNode, folder: Path) -> dict[int, str]:
    """The text of each multiple choice, by its cell's place, with the options of its judge."""
    statements = {}
    for posed in exercises_in(notebook):
        exercise, _ = find_exercise(posed.number, folder)
        if not exercise.options:
            continue
        above = notebook.cells[posed.place - 1]
        if posed.place == 0 or above.cell_type != "markdown":
            raise ValueError(f"Exercise {posed.number} needs its question in the cell above.")
        question = OPTION.sub("", above.source).rstrip()
        options = [f"- **{letter}.** {text}" for letter, text in exercise.options.items()]
        statements[posed.place - 1] = "\n".join([question, "", *options])
    return statements


def fault_of(posed: Posed, trial: NotebookNode, path: Path) -> str:
    """What is wrong, given the cell in which the solution has been checked. Or else ""."""
    last = trial.outputs[-1] if trial.outputs else {}
    if last.get("output_type") == "error":
        said = f"{last['ename']}: {last['evalue']}"
    else:
        said = last.get("data", {}).get("text/plain", "nothing")
    if said.startswith(LOOKS["right"][0]):
        return ""
    _, judge_file = find_exercise(posed.number, path.parent)
    return (
        f"Exercise {posed.number} refuses its own solution, and says: {said}\n"
        f"  Change the solution in {path}, or its judge in {judge_file}"
    )
