"""The shape of a lesson: open statistics, folded drawing, and its closing parts."""

import ast
import builtins
import re
import symtable

import pytest

import helpers
from helpers.building.command import read
from helpers.building.lessons import exercises_in, statements_with_options
from tests.lessons.running import PATHS, before_the_exercises, cells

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
        assert re.match(r"# (Picture|Explorer)\b", cell.source), cell.source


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


def test_a_lesson_has_four_exercises_and_ends_with_a_link_onward(number):
    posed = [each.number for each in exercises_in(read(PATHS[number]))]
    assert posed == [f"{number}.{k}" for k in range(1, 5)]
    following = [path.name for other, path in PATHS.items() if other > number][:1]
    assert all(name in cells(number)[-1].source for name in following)


def test_a_lesson_fits_a_class(number):
    """The measure is about 80 open lines and 1,300 words before the exercises."""
    taught = before_the_exercises(number)
    shown = [c for c in taught if c.cell_type == "code" and c in code(number, folded=False)]
    lines = [line for cell in shown for line in cell.source.splitlines() if line.strip()]
    words = " ".join(cell.source for cell in taught if cell.cell_type == "markdown").split()
    assert len(lines) <= 85 and len(words) <= 1380, (len(lines), len(words))


def names_in(source):
    """The names that a cell defines, and those that it takes from other cells."""
    top = symtable.symtable(source, "cell", "exec")
    defined = {each.get_name() for each in top.get_symbols() if each.is_local()}
    used, scopes = set(), [top]
    while scopes:
        scope = scopes.pop()
        used |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
        scopes += scope.get_children()
    return defined, used - defined - set(dir(builtins))


def test_no_cell_needs_a_folded_one(number):
    known = set()
    for cell in cells(number):
        if cell.cell_type == "code":
            defined, taken = names_in(cell.source)
            assert taken <= known, (taken - known, cell.source.splitlines()[0])
            if "hide-input" not in cell.metadata.get("tags", []):
                known |= defined


def test_each_choice_has_a_reason_and_one_is_right(number):
    verdicts = [helpers.check(f"{number}.4", letter) for letter in "ABCD"]
    assert sorted(verdict.state for verdict in verdicts) == ["right", "wrong", "wrong", "wrong"]
    assert len({verdict.message for verdict in verdicts}) == 4


def test_the_options_shown_are_those_of_the_judge(number):
    notebook = read(PATHS[number])
    ((place, text),) = statements_with_options(notebook, PATHS[number].parent).items()
    assert notebook.cells[place].source == text, f"run: python run.py build {number}"
