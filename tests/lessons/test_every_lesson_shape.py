"""The shape of a lesson: open statistics, folded drawing, and its closing parts."""

import ast
import re

import pytest

import helpers
from helpers.building.command import read
from helpers.building.lessons import statements_with_options
from tests.lessons.running import PATHS, cells

pytestmark = pytest.mark.parametrize("number", PATHS)
DRAWING = {
    n for home, names in helpers.HOMES.items() if home[:5] in ("plots", "widge") for n in names
}
DRAWS = re.compile(rf"(?<![\w.])(?:{'|'.join(DRAWING)})\(|\b(?:ax|axes|plt)\b|\.plot\(")


def code(number, folded):
    every = [cell for cell in cells(number) if cell.cell_type == "code"]
    return [cell for cell in every if ("hide-input" in cell.metadata.get("tags", [])) == folded]


def test_at_most_a_tenth_of_the_open_code_draws(number):
    lines = drawing = 0
    for cell in code(number, folded=False):
        for statement in ast.parse(cell.source).body:
            length = statement.end_lineno - statement.lineno + 1
            lines += length
            drawing += length * bool(DRAWS.search(ast.unparse(statement)))
    assert drawing <= lines / 10


def test_open_cells_are_short_and_narrow(number):
    for cell in code(number, folded=False):
        lines = cell.source.splitlines()
        assert len(lines) <= 15 and max(map(len, lines)) <= 88, cell.source
        assert not cell.metadata.get("jupyter") and "fmt:" not in cell.source


def test_folded_cells_are_folded_and_say_what_they_draw(number):
    assert code(number, folded=True)
    for cell in code(number, folded=True):
        assert cell.metadata.jupyter.source_hidden
        assert re.match(r"# (Picture|Explorer|Drawing tools)\b", cell.source), cell.source


def test_the_first_lessons_show_only_plain_python(number):
    comprehension = (ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp)
    function = (ast.FunctionDef, ast.Lambda)
    for cell in code(number, folded=False) if number <= "03" else []:
        for node in ast.walk(ast.parse(cell.source)):
            inner = list(ast.walk(node))[1:]
            assert not isinstance(node, ast.Starred), cell.source
            assert not getattr(node, "decorator_list", None), cell.source
            assert len(getattr(node, "generators", [])) < 2, cell.source
            for kind in comprehension, function:
                assert not (isinstance(node, kind) and any(isinstance(n, kind) for n in inner))


def test_a_lesson_closes_with_its_recap_and_the_books(number):
    prose = "\n".join(cell.source for cell in cells(number) if cell.cell_type == "markdown")
    assert re.findall(r"(?m)^## (.*)", prose)[-3:] == ["Exercises", "Recap", "In the books"]
    assert re.findall(r"(?m)^- \*\*([A-D])\.\*\* ", prose) == list("ABCD")
    assert "**Next:**" in prose


def test_each_choice_has_a_reason_and_one_is_right(number):
    verdicts = [helpers.check(f"{number}.4", letter) for letter in "ABCD"]
    assert sorted(verdict.state for verdict in verdicts) == ["right", "wrong", "wrong", "wrong"]
    assert len({verdict.message for verdict in verdicts}) == 4


def test_the_options_shown_are_those_of_the_judge(number):
    notebook = read(PATHS[number])
    ((place, text),) = statements_with_options(notebook, PATHS[number].parent).items()
    assert notebook.cells[place].source == text, f"run: python run.py build {number}"
