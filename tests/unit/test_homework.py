"""Homework: right methods pass, wrong ones fail, and what a sheet says is what is marked."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Homework, bootstrap
from helpers.building.command import read
from helpers.building.sets import faults_of_keys, faults_of_sheet
from helpers.homework.downloads import HandedIn
from helpers.homework.marking import judge, mark_one
from helpers.homework.records import RECORD, WORDS, read_saved
from helpers.homework.sets import course_sets, read_set
from helpers.homework.submissions import submission_in
from tests.unit.answers import ANSWERS, worked
from tests.unit.sheets import answered, cell, notebook_of
from tools.build import HOMEWORK

SETS = course_sets()


def marked(content, sets=SETS):
    return mark_one(HandedIn("file", content), sets)


@pytest.mark.parametrize("name", ANSWERS)
@pytest.mark.parametrize(
    "ids",
    [range(2), pytest.param(range(2, 200), marks=pytest.mark.thorough)],
    ids=["few", "many"],
)
def test_right_methods_pass_and_wrong_ones_and_a_friends_fail(name, ids):
    faults, copied, friend = [], [], {}
    for student in ids:
        data = SETS[name].data_for(f"s{student}", "cocoa")
        for k, (question, (right, wrong)) in enumerate(
            zip(SETS[name].questions, ANSWERS[name], strict=True)
        ):
            once = replace(question, key=lambda data, key=question.key(data): key)  # noqa: B008
            answers = {code: worked(code, data, student + 1) for code in right + wrong}
            for code, answer in answers.items():
                if judge(once, data, answer).verdict.state != (
                    "right" if code in right else "wrong"
                ):
                    faults.append((student, code))
            if k in friend:
                copied.append(judge(once, data, friend[k]).verdict.state == "right")
            friend[k] = answers[right[0]]
    assert not faults
    assert np.mean(copied) < (0.08 if len(ids) > 100 else 0.5)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_sheet_asks_every_question_and_gives_no_solution(name):
    path = HOMEWORK[f"homework_{name}"]
    assert faults_of_sheet(SETS[name], read(path), path) + faults_of_keys(SETS[name]) == []
    source = "\n".join(cell.source for cell in read(path).cells)
    assert source.count(" = ...") == len(SETS[name].questions) and "<details>" not in source


def says(action, *arguments):
    return cell(action, *arguments)["outputs"][0]["data"]["text/plain"]


def test_a_sheet_speaks_of_form_and_not_of_truth():
    sheet = Homework("a", " Ab 12 ", "Cocoa")
    assert np.array_equal(sheet.data.weights, Homework("a", "ab  12", "cocoa").data.weights)
    assert "I expected two numbers" in says(sheet.answer, 3, 5.0)
    assert "`.se`" in says(sheet.answer, 1, bootstrap([1, 2], np.mean))
    assert says(sheet.answer, 1, -5) == "Question 1: recorded -5."
    assert "words in quotes" in says(sheet.answer, 7, 3)
    assert "no answer" in says(sheet.answer, 7, "\n")
    assert "question 1" not in says(sheet.missing) and "question 3" in says(sheet.missing)
    assert "your ID" in says(Homework("a", "", "cocoa").missing)


ANSWERING = st.tuples(
    st.just("answer"),
    st.integers(0, 9),  # the cell, so that one question can have several
    st.integers(1, 7),
    st.sampled_from([..., None, 1.5, 2.5, (1, 2), (3, 4), "Because.", "Or else.", " "]),
)
OTHER = st.tuples(st.sampled_from(["restart", "delete", "list"]), st.integers(0, 9))


@settings(max_examples=200)
@given(st.lists(ANSWERING | OTHER, max_size=30))
def test_the_last_cell_and_the_marker_agree(actions):
    """Whatever was run, deleted or restarted, and in whatever order."""
    sheet = Homework("a", "s1", "cocoa")
    cells = {}
    for action, place, *arguments in actions:
        if action == "answer":
            cells[place] = cell(sheet.answer, *arguments)
        elif action == "list":
            cells[place] = cell(sheet.missing)
        elif action == "delete":
            cells.pop(place, None)
        else:
            sheet = Homework("a", "s1", "cocoa")
    cells[10] = cell(sheet.missing)
    said = cells[10]["outputs"][0]["data"]["text/plain"]
    found = submission_in(
        read_saved(notebook_of(sheet, [cells[k] for k in sorted(cells)])), None
    )
    named = {int(k) for sentence in found.trouble for k in re.findall(r"\d", sentence)}
    for number, name in enumerate([*found.questions, WORDS], 1):
        if f"question {number}" in said.splitlines()[0]:
            assert name not in found.answers or number in named
        else:
            assert found.answers[name] == sheet.given[number][-1]["answer"]


def test_a_blank_copy_does_not_beat_the_answer_and_an_older_one_is_named():
    sheet = Homework("a", "s1", "cocoa")
    older = cell(sheet.answer, 2, 5)
    cells = [cell(sheet.answer, 2, 9 * len(sheet.data.weights)), cell(sheet.answer, 2, ...)]
    result = marked(notebook_of(sheet, cells))
    assert result.marks[1] == 1 and "different" not in str(result.trouble)
    result = marked(notebook_of(sheet, [*cells, older]))
    assert result.marks[1] == 1 and "Question 2: cells give different" in str(result.trouble)
    assert "Question 2 has had different answers" in says(sheet.missing)


@pytest.mark.parametrize("blank", [("", ""), ("s1", ""), ("", "cocoa")])
def test_answers_from_a_blank_top_cells_data_are_named(blank):
    result = marked(answered("s1", data=Homework("a", *blank).data))
    assert sum(result.marks) < 3 and "blank ID or word" in result.trouble[0]


@pytest.mark.parametrize(
    "slip, words", [(lambda x: x / 100, "share for a percentage"), (np.flip, "wrong way round")]
)
def test_slips_that_any_question_can_have_are_named(slip, words):
    data, question = SETS["a"].data_for("s1", "cocoa"), SETS["a"].questions[5]
    right = question.key(data)[0]
    judged = judge(question, data, slip(right).tolist())
    assert judged.verdict.state == "wrong" and words in judged.verdict.message
    assert f"{right[0]:.5g}" in judged.right and f"{slip(right)[0]:.5g}" in judged.given


@pytest.mark.parametrize("answer", ["x", {"a": 1}, [[1], [2, 3]], 10**400, [None]])
def test_a_damaged_answer_is_only_wrong(answer):
    notebook = json.loads(answered("s1"))
    for place in 1, -1:
        notebook["cells"][place]["outputs"][0]["data"][RECORD]["answers"][0]["answer"] = answer
    assert marked(json.dumps(notebook).encode()).marks == [0, 1, 1, 1, 1, 1]


def test_cells_that_were_never_run_do_not_hide_the_id_and_are_named():
    done = json.loads(answered("s1"))["cells"]
    blank = json.loads(HOMEWORK["homework_a"].read_bytes())["cells"]
    result = marked(json.dumps({"cells": done[:3] + blank[8:]}).encode())
    assert (result.student, result.marks) == ("s1", [1, 1, 0, 0, 0, 0])
    assert result.trouble[0].startswith("Questions 3, 4, 5, 6, 7:")


def test_an_answer_of_the_wrong_form_is_named():
    sheet = Homework("a", "s1", "cocoa")
    result = marked(notebook_of(sheet, [cell(sheet.answer, 1, (2, 3))]))
    assert result.trouble[0].startswith("Question 1: the answer had the wrong form")


def test_an_editor_that_saves_only_text_loses_no_number():
    notebook = json.loads(answered("S1"))
    for each in notebook["cells"]:
        del each["outputs"][0]["data"][RECORD]
    result = marked(json.dumps(notebook).encode())
    assert (result.student, result.marks) == ("S1", [1] * 6) and result.trouble


@pytest.fixture
def longer_set(tmp_path, monkeypatch):
    """Set A with one more question, on data of its own, beside the student's notebook."""
    text = SETS["a"].path.read_text(encoding="utf-8")
    text += """
def make_data(rng, before=make_data): return before(rng) | {"more": rng.random(3)}
@question("More")
def more(data): return data.more.sum(), 0.01, {}
"""
    (tmp_path / "homework_a.py").write_text(text, encoding="utf-8")
    return read_set(tmp_path / "homework_a.py")


def test_a_sheet_is_marked_by_the_version_that_it_answers(longer_set, monkeypatch):
    before = answered("s1")
    monkeypatch.chdir(longer_set.path.parent)
    for content in before, answered("s1"):  # the old notebook, saved or run after the change
        result = marked(content, {"a": longer_set})
        assert (result.marks, result.written) == ([1] * 6, "Because.")
        assert len(result.trouble) == 1 and "earlier version" in result.trouble[0]


def test_a_question_or_data_that_the_teacher_lacks_is_not_marked(longer_set, monkeypatch):
    monkeypatch.chdir(longer_set.path.parent)
    content = notebook_of(Homework("a", "s1", "cocoa", questions=7), [])
    assert not marked(content).judged and "data differs" in marked(content).trouble[-1]
    fewer = replace(longer_set, questions=longer_set.questions[1:])
    assert list(marked(content, {"a": fewer}).judged) == [2, 3, 4, 5, 6, 7]
