"""What must hold in all lessons. Each lesson's own claims are in test_lesson_NN.py."""

import re
from importlib import import_module
from unittest.mock import patch

import pytest

from helpers.widgets.explorer import Explorer
from tests.lessons.running import PATHS, cells, run_cell
from tests.lessons.slips import verdicts_on_slips
from tests.lessons.sweeping import sweep

pytestmark = pytest.mark.parametrize("number", PATHS)


def test_saved_outputs_are_complete_and_clean(number):
    code = [cell for cell in cells(number) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert "jupyter.widget" not in PATHS[number].read_text(encoding="utf-8")
    pictures = [o for o in outputs if "image/png" in o.get("data", {})]
    assert pictures
    for picture in pictures:
        assert len(picture.metadata["image/png"]["alt"]) > 30


def test_a_double_click_on_a_hint_opens_no_solution(number):
    assert all(cell.source.count("<details>") <= 1 for cell in cells(number))


def test_each_explorer_follows_a_prediction(number):
    predicted = False
    for cell in cells(number):
        if cell.cell_type == "markdown" and "**Predict" in cell.source:
            assert "<details>" in cell.source
            predicted = True
        elif cell.cell_type == "code" and re.search(r"\b(explore|lineup)\(", cell.source):
            assert predicted, cell.source
            predicted = False


@pytest.mark.parametrize("which", [1, 2, 3, 4])
def test_solution_is_accepted_and_blank_is_not_tried(lesson, number, which):
    ran = lesson(number)
    blank, solution = ran.exercise(which)
    assert run_cell(blank, dict(ran.names)).state == "blank"
    verdict = ran.answer(which, solution)
    assert verdict.state == "right", verdict
    assert run_cell(f'check("{number}.{which}", "no idea")', dict(ran.names)).state == "wrong"


@pytest.mark.thorough
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("which", [1, 2, 3])
def test_a_slip_that_changes_the_answer_is_refused(lesson, number, which):
    """A lesson's tests list in HARMLESS the slips that leave the answer right, and say why."""
    harmless = getattr(import_module(f"tests.lessons.test_lesson_{number}"), "HARMLESS", {})
    verdicts = verdicts_on_slips(lesson(number), which)
    accepted = {name for name, verdict in verdicts.items() if verdict.state != "wrong"}
    assert accepted <= set(harmless.get(which, []))


def explorers_of(lesson, number):
    """The lesson's explorers, but for the lineups, which are random and have their own tests."""
    explorers = lesson(number).explorers
    calls = sum(len(re.findall(r"(?m)^(?:explore|lineup)\(", c.source)) for c in cells(number))
    assert len(explorers) == calls > 0
    return [explorer for explorer in explorers if type(explorer) is Explorer]


def test_every_control_works_and_leaves_nothing_behind(lesson, number):
    explorers, names = explorers_of(lesson, number), lesson(number).names
    with patch.dict(names, clear=True):  # as if later cells had changed every name
        for explorer in explorers:
            sweep(explorer)
