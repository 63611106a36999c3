"""A teacher follows docs/own-exercises.md, in a folder of their own."""

import re
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import bootstrap, check
from helpers.building.command import build, read, run
from helpers.homework.command import mark

GUIDE = (Path(__file__).parents[2] / "docs/own-exercises.md").read_text(encoding="utf-8")


def example(first_line):
    return re.search(rf"(?s)```python\n# {first_line}\n(.*?)```", GUIDE)[1]


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "lesson_rivers.py").write_text(example("lesson_rivers.py"))
    cells = [
        new_code_cell(example("a code cell of rivers.ipynb")),
        new_markdown_cell(re.search(r"(?s)````markdown\n(.*?)````", GUIDE)[1]),
        new_markdown_cell("How should the days be resampled?"),
        new_code_cell('letter = ...\ncheck("rivers.2", letter)'),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "rivers.ipynb")
    return tmp_path / "rivers.ipynb"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "homework_rivers.py").write_text(example("homework_rivers.py"))
    sources = example("the code cells of homework_rivers.ipynb").split("# a new cell\n")
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells), tmp_path / "homework_rivers.ipynb")
    return tmp_path / "homework_rivers.ipynb"


def test_an_exercise_is_built_with_its_options(lesson):
    assert build(lesson) == []
    assert read(lesson).cells[2].source.endswith("- **B.** Resample blocks of days.")
    assert len(read(lesson).cells) == 4


def test_a_refused_solution_names_both_files_and_nothing_is_saved(lesson):
    change(lesson, "np.median", "np.mean")
    before = lesson.read_bytes()
    (fault,) = build(lesson)
    assert "lesson_rivers.py" in fault and "rivers.ipynb" in fault
    assert lesson.read_bytes() == before


def test_a_judge_beside_the_notebook_comes_first_and_an_edit_counts_at_once(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    own = "from helpers import exercise\nexercise('07.1')(lambda answer: '{}')"
    for praise in "Good.", "Fine.":
        Path("lesson_07.py").write_text(own.format(praise))
        assert praise in check("07.1", 5).message
    assert check("07.4", "B").state == "right"
    with pytest.raises(ValueError, match="lesson_lakes.py"):
        check("lakes.1", 5)


@pytest.mark.parametrize("hours", [[0.1, 0.2, 0.2, 0.5, 0.9, 1.4, 3.3], range(500, 9000, 300)])
def test_lesson_07_takes_a_teachers_own_data(hours):
    for seed in range(10):
        result = bootstrap(hours, np.mean, B=10_000, seed=seed)
        assert check("07.1", result.interval(0.8, "basic"), hours).state == "right"
        assert check("07.1", result.interval(0.95, "basic"), hours).state == "wrong"


def test_a_set_is_built_answered_without_its_keys_and_marked(sheet):
    sheet.with_name("flows.csv").touch()
    change(sheet.with_suffix(".py"), "def make_data", "FILE = 'flows.csv'\ndef make_data")
    assert build(sheet) == []
    home = shutil.copytree(sheet.with_name("for-students"), sheet.with_name("student"))
    assert "single days" not in (home / "homework_rivers.py").read_text()
    notebook = read(home / sheet.name)
    cells = notebook.cells
    cells[0].source = cells[0].source.replace('""', '"Ab1"')
    cells[1].source = "homework.answer(1, np.std(flows))"
    cells[2].source = "homework.answer(2, bootstrap(flows, np.mean, seed=1).interval())"
    notebook.cells = run(cells, home)
    nbformat.write(notebook, home / sheet.name)
    with pytest.raises(ValueError, match="copy for students"):
        mark(home, [home / "homework_rivers.py"], [])
    (home / "homework_rivers.py").unlink()
    (home / "flows.csv").unlink()
    (result,) = mark(home, [sheet.with_suffix(".py")], [])
    assert (result.student, result.marks, result.trouble) == ("Ab1", [0, 1], [])
    assert "single days" in result.judged[1].verdict.message


@pytest.mark.parametrize(
    "suffix, old, new, words",
    [
        (".ipynb", "questions=2", "questions=1", "questions=2"),
        (".ipynb", "answer(3", "answer(4", "question 3 in words"),
        (".ipynb", "answer(1, ...)", "answer(1, 5)", "Blank them"),
        (".py", ", numbers=2", "", "numbers=2"),
        (".py", "rng.gamma", "np.random.default_rng().gamma", "from `rng`"),
        (".py", "0.11 * se", "99 * se", "would accept"),
        (".py", "np.std(data.flows)", "np.std(data.flow)", "AttributeError"),
    ],
)
def test_a_fault_in_a_set_names_its_file(sheet, suffix, old, new, words):
    change(sheet.with_suffix(suffix), old, new)
    (fault,) = build(sheet)
    assert words in fault and fault.startswith(f"In {sheet.with_suffix(suffix)}")
