"""Homework: right methods pass, wrong ones fail, and marking survives whatever is handed in."""

import csv
import json
import os
import sys
from dataclasses import replace

import numpy as np
import pytest

from helpers import Homework, bootstrap, launch
from helpers.exercises import marking, submissions
from helpers.exercises.problem_sets import QUESTIONS
from helpers.exercises.sheets import RECORD, data_for
from tests.unit.answers import ANSWERS, worked
from tools.build import HOMEWORK, read


@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.parametrize(
    "ids",
    [range(2), pytest.param(range(2, 200), marks=pytest.mark.thorough)],
    ids=["few", "many"],
)
def test_right_methods_pass_and_wrong_ones_and_a_friends_fail(name, ids):
    faults, copied, friend = [], [], {}
    for student in ids:
        data = data_for(name, f"s{student}", "cocoa")
        for k, (question, (right, wrong)) in enumerate(
            zip(QUESTIONS[name], ANSWERS[name], strict=True)
        ):
            once = replace(question, key=lambda data, key=question.key(data): key)  # noqa: B008
            answers = {code: worked(code, data, student + 1) for code in right + wrong}
            for code, answer in answers.items():
                if submissions.judge(once, data, answer).state != (
                    "right" if code in right else "wrong"
                ):
                    faults.append((student, code))
            if k in friend:
                copied.append(submissions.judge(once, data, friend[k]).state == "right")
            friend[k] = answers[right[0]]
    assert not faults
    assert np.mean(copied) < (0.08 if len(ids) > 100 else 0.5)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_sheet_asks_every_question_and_gives_no_solution(name):
    source = "\n".join(cell.source for cell in read(HOMEWORK[f"homework_{name}"]).cells)
    assert (
        source.count("homework.answer(")
        == source.count("**Question")
        == len(QUESTIONS[name]) + 1
    )
    assert source.count(" = ...") == len(QUESTIONS[name]) and "<details>" not in source


def test_a_sheet_speaks_of_form_and_not_of_truth():
    sheet = Homework("a", " Ab 12 ", "Cocoa")
    assert np.array_equal(sheet.data.weights, Homework("a", "ab  12", "cocoa").data.weights)
    assert "I expected two numbers" in repr(sheet.answer(3, 5.0))
    assert "`.se`" in repr(sheet.answer(1, bootstrap([1, 2], np.mean)))
    assert repr(sheet.answer(1, -5)) == "Question 1: recorded -5."
    assert "words in quotes" in repr(sheet.answer(7, 3)) and "no answer" in repr(
        sheet.answer(7, "\n")
    )
    assert "question 1" not in repr(sheet.missing()) and "question 3" in repr(sheet.missing())
    assert "your ID" in repr(Homework("a", "", "cocoa").missing())


def hand_in(path, student, word="cocoa", wrong=(), words="Because.", name="a"):
    """A saved notebook, whose code would leave a trace if it were run."""
    sheet = Homework(name, student, word)
    answers = [
        worked(pair[k in wrong][0], sheet.data, 1) for k, pair in enumerate(ANSWERS[name], 1)
    ]
    shown = [sheet, *(sheet.answer(k, answer) for k, answer in enumerate([*answers, words], 1))]
    cells = [
        {
            "source": "open('ran', 'w')",
            "execution_count": k,
            "outputs": [{"data": each._repr_mimebundle_()}],
        }
        for k, each in enumerate(shown)
    ]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells}))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "good.ipynb", "s1")
    hand_in(tmp_path / "s2/homework_a.ipynb", "s2", wrong=[1, 5])
    return tmp_path


def test_marks_feedback_and_summary(folder, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["bootstrap-course", "mark", "."])
    launch.main()
    rows = rows_of(folder / "marks.csv")
    assert [
        (r["student"], r["marks"], r["q5"], r["written answer"], r["trouble"])
        for r in rows.values()
    ] == [("s1", "6", "1", "Because.", ""), ("s2", "4", "0", "Because.", "")]
    page = (folder / "feedback/s2 - homework_a.ipynb.html").read_text(encoding="utf-8")
    assert "spread of single parcels" in page and "You resampled the prices" in page
    summary = (folder / "summary.html").read_text(encoding="utf-8")
    assert summary.index("A5.") < summary.index("A2.") and "1 of 2 right" in summary
    assert not (folder / "ran").exists()


def test_each_kind_of_trouble_gets_a_row_and_stops_nothing(folder):
    good = (folder / "good.ipynb").read_text()
    texts = {
        "cut.ipynb": (good[:200], "damaged"),
        "deep.ipynb": ("[" * 100_000, "damaged"),
        "list.ipynb": ('{"cells": [3]}', "damaged"),
        "essay.pdf": ("%PDF", "not a notebook"),
        "odd.ipynb": (good.replace('"set": "a"', '"set": []'), "damaged"),
        "unrun.ipynb": ('{"cells": [{"outputs": []}]}', "not run"),
        "blank.ipynb": (HOMEWORK["homework_a"].read_text(encoding="utf-8"), "no ID"),
        "twin.ipynb": (good, "same ID"),
        "renamed.ipynb": (good.replace('"s1"', '"s9"'), "data differs"),
        "changed.ipynb": (good.replace('"s1"', '"s8"', 3), "another ID"),
        "huge.ipynb": ("", "larger than"),
    }
    for name, (text, _) in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    os.truncate(folder / "huge.ipynb", submissions.MAX_BYTES + 1)
    hand_in(folder / "word.ipynb", "s3", "coco")
    marking.main(["."])
    rows = rows_of(folder / "marks.csv")
    for name, (_, words) in (texts | {"word.ipynb": ("", '"coco"')}).items():
        assert words in rows[name]["trouble"], rows[name]
    assert rows["s2/homework_a.ipynb"]["trouble"] == "" and len(rows) == len(texts) + 3
    assert [r.trouble for r in submissions.mark(folder, "coco") if r.student == "s3"] == [[]]


@pytest.mark.parametrize("answer", ["x", {"a": 1}, [[1], [2, 3]], 10**400, [None]])
def test_a_damaged_answer_is_only_wrong(folder, answer):
    notebook = json.loads((folder / "good.ipynb").read_text())
    notebook["cells"][1]["outputs"][0]["data"][RECORD]["answer"] = answer
    (folder / "good.ipynb").write_text(json.dumps(notebook))
    assert submissions.mark_one(folder / "good.ipynb", "").marks == [0, 1, 1, 1, 1, 1]


def test_cells_that_were_never_run_do_not_hide_the_id(folder):
    done, blank = (
        json.loads(p.read_bytes())["cells"]
        for p in (folder / "good.ipynb", HOMEWORK["homework_a"])
    )
    (folder / "good.ipynb").write_text(json.dumps({"cells": done[:3] + blank[8:]}))
    result = submissions.mark_one(folder / "good.ipynb", "")
    assert (result.student, result.marks, result.trouble) == ("s1", [1, 1, 0, 0, 0, 0], [])


def test_a_students_text_stays_text(folder):
    hand_in(folder / "=x.ipynb", "=1+1", words="@sum(1);=2 <script>\ud800")
    hand_in(folder / "zero.ipynb", "007")
    marking.main(["."])
    rows = rows_of(folder / "marks.csv")
    assert (rows["'=x.ipynb"]["student"], rows["zero.ipynb"]["student"]) == ("'=1+1", "'007")
    assert rows["'=x.ipynb"]["written answer"] == "'@sum(1);'=2 <script>?"
    assert "&lt;script&gt;" in (folder / "feedback/=x.ipynb.html").read_text(encoding="utf-8")


def test_edited_marks_are_kept_and_untouched_ones_renewed(folder):
    marking.main(["."])
    hand_in(folder / "late.ipynb", "s3")
    marking.main(["."])
    assert len(rows_of(folder / "marks.csv")) == 3
    (folder / "marks.csv").write_text("my own marks")
    for _ in range(2):
        marking.main(["."])
    assert (folder / "marks.csv").read_text() == "my own marks"
    assert len(rows_of(folder / "marks (2).csv")) == 3 and len(list(folder.glob("*.csv"))) == 2
