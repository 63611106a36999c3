"""Try a problem set's keys, hold it against its notebook, and make the students' copy."""

import ast
import re
from pathlib import Path

import numpy as np
from nbformat import NotebookNode

from ..homework.records import FIRST_QUESTIONS, RECORD
from ..homework.sets import Data, ProblemSet, Question, find_set, signs_of

SHEET = re.compile(r"""\bHomework\(\s*["']([^"']+)["'](?:.*\bquestions *= *(\d+))?""")
ANSWER = re.compile(r"(?m)^[^#\n]*\.answer\(\s*(\d+)")
NO_KEY = "raise ValueError('This is the copy for students. The teacher has the keys.')"
TRIAL_IDS = ["1", "2", "3"]


def code_of(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")


def set_of(notebook: NotebookNode, folder: Path) -> ProblemSet | None:
    sheet = SHEET.search(code_of(notebook))
    return find_set(sheet[1], folder) if sheet else None


def faults_of_sheet(problems: ProblemSet, notebook: NotebookNode, path: Path) -> list[str]:
    """Whether the notebook asks just what the set has keys for."""
    code = code_of(notebook)
    count = len(problems.questions)
    faults = []
    if SHEET.findall(code)[0][1] != str(count):
        faults.append(
            f"In {path}, write questions={count} in Homework(...): it has {count} keys."
        )
    if [int(number) for number in ANSWER.findall(code)] != list(range(1, count + 2)):
        faults.append(
            f"In {path}, the cells must answer questions 1 to {count} in order, and then "
            f"question {count + 1} in words. Or change the keys in {problems.path}"
        )
    first = FIRST_QUESTIONS.get(problems.name, [])
    if [question.name for question in problems.questions[: len(first)]] != first:
        faults.append(
            f"In {problems.path}, add questions only at the end, or give the set a new name: "
            "sheets that were handed out count on the first ones."
        )
    return faults


def faults_of_keys(problems: ProblemSet) -> list[str]:
    """Try every key on a few students' data."""
    faults = []
    for student in TRIAL_IDS:
        data = problems.data_for(student, "trial")
        if signs_of(data) != signs_of(problems.data_for(student, "trial")):
            faults.append("`make_data` must take all its random numbers from `rng`")
        for question in problems.questions:
            if fault := fault_of_key(question, data):
                faults.append(f"the key `{question.name}` {fault}")
    return [f"In {problems.path}, {fault}." for fault in dict.fromkeys(faults)]


def fault_of_key(question: Question, data: Data) -> str:
    try:
        returned = question.key(data)
    except Exception as error:  # a teacher's own code
        return f"raises {type(error).__name__}: {error}"
    if not (
        isinstance(returned, tuple) and len(returned) == 3 and isinstance(returned[2], dict)
    ):
        return "must return the right answer, how far off one may be, and a dictionary"
    right, within, mistakes = returned
    if np.shape(right) != question.shape:
        return f"gives {np.size(right)} number(s), so it needs numbers={np.size(right)}"
    if not (np.isfinite(right).all() and np.all(np.asarray(within) >= 0)):
        return "must give a finite answer, and a distance of 0 or more"
    for message, wrong in mistakes.items():
        if np.shape(wrong) == question.shape and np.all(
            abs(np.subtract(wrong, right)) <= within
        ):
            return f'would accept the mistake "{message}"'
    return ""


def faults_of_answers(cells: list[NotebookNode], path: Path) -> list[str]:
    """A sheet that the teacher has tried out must not go to the students as it is."""
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    records = [output[RECORD] for output in outputs if RECORD in output]
    if any(record["answers"] or record["student"] for record in records):
        return [f"In {path}, there is an ID or an answer. Blank them, and try a copy instead."]
    return []


def data_files(problems: ProblemSet) -> list[Path]:
    """The files beside a set that its students' copy names."""
    tree = ast.parse(without_keys(problems))
    texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    return [
        path for path in problems.path.parent.iterdir() if path.name in texts and path.is_file()
    ]


def without_keys(problems: ProblemSet) -> str:
    """The set's file with each key emptied, and with no comments."""
    tree = ast.parse(problems.path.read_bytes())
    keys = {question.name for question in problems.questions}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name in keys and node.decorator_list:
            node.body = ast.parse(NO_KEY).body
    return ast.unparse(tree) + "\n"
