"""Learners have saved the released lessons. They must run, and right must stay right."""

import pytest

from tests.lessons.running import run_lesson

LESSONS = [("81c5c9d", f"{k:02}") for k in range(11)] + [
    ("5723a8f", f"{k:02}") for k in range(13)
]


@pytest.mark.thorough
@pytest.mark.parametrize("commit, number", LESSONS)
def test_a_saved_lesson_runs_and_its_solutions_are_right(released, commit, number):
    ran = run_lesson(number, released(commit) / "notebooks")
    for which in (1, 2, 3) if commit == "81c5c9d" else (1, 2, 3, 4):
        verdict = ran.answer(which, ran.exercise(which)[1])
        assert verdict.state == "right", verdict
    assert ran.explorers
    for explorer in ran.explorers:
        explorer.refresh()
        assert "⚠" not in explorer.text.value
