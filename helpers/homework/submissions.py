"""Which of a notebook's saved answers count, and what about them is not sure."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .records import FIRST_QUESTIONS, WORDS, Answer, Record, Saved, in_words, name_of
from .sets import ProblemSet, as_typed, tidy


@dataclass
class Submission:
    name: str  # of the set
    student: str
    word: str
    questions: list[str]
    signs: dict[str, str] | str | None
    answers: dict[str, Any]  # by the question's name
    trouble: list[str]


def whose(record: Record) -> tuple[str, str, str]:
    return record.name, tidy(record.student), tidy(record.word)


def top_record(saved: Saved) -> Record:
    """The top cell says whose it is. Cells that were never run still speak for a blank ID."""
    return next((record for record in saved.records if record.student), saved.records[0])


def submission_in(saved: Saved, problems: ProblemSet | None) -> Submission:
    """For each question, the latest answer that was given under the top cell's ID and word."""
    top = top_record(saved)
    own = [record for record in saved.records if whose(record) == whose(top)]
    questions = max((record.questions for record in own), key=len)
    if not questions and problems:  # only its lines were saved
        every = [question.name for question in problems.questions]
        questions = FIRST_QUESTIONS.get(top.name, every)

    recorded = [answer for record in own for answer in record.answers]
    shown = [
        Answer(name_of(line.number, line.value, questions), line.value, line.order)
        for line in saved.lines
    ]
    in_order = sorted(shown + recorded, key=lambda answer: answer.order)
    answers = {answer.question: answer.value for answer in in_order}

    trouble = about_the_id(saved, own, answers)
    trouble += about_the_answers(saved, own, questions, shown)
    typed = as_typed(saved.typed_id)
    student = typed if tidy(typed) == tidy(top.student) else top.student
    signs = next((record.signs for record in own if record.signs), None)
    return Submission(top.name, student, top.word, questions, signs, answers, trouble)


def about_the_id(saved: Saved, own: list[Record], answers: dict[str, Any]) -> list[str]:
    student = own[0].student
    others = [record for record in saved.records if whose(record) != whose(own[0])]
    trouble = []
    if not student:
        trouble.append("There is no ID.")
    if saved.typed_id and tidy(saved.typed_id) != tidy(student):
        trouble.append(f'The ID was changed to "{saved.typed_id:.100}", and its cell not run.')
    if any(each.question not in answers for record in others for each in record.answers):
        trouble.append("Answers given under another ID or word are not marked.")
    return trouble


def about_the_answers(
    saved: Saved, own: list[Record], questions: list[str], shown: list[Answer]
) -> list[str]:
    """The questions whose answers are in doubt, under a sentence for each kind of doubt."""
    recorded = [answer for record in own for answer in record.answers]
    lists = [record for record in own if len(record.about) > 1]  # what `missing` showed
    listed = [{answer.question for answer in record.answers} for record in lists]
    under_cells = [a for record in own if len(record.about) == 1 for a in record.answers]
    run = {number for record in own if len(record.about) == 1 for number in record.about}
    was_run = run | {line.number for line in saved.lines}

    doubts: dict[str, list[int]] = {}
    for number, name in enumerate([*questions, WORDS], 1):
        has_record = any(answer.question == name for answer in recorded)
        has_line = any(answer.question == name for answer in shown)
        values = [answer.value for answer in under_cells + shown if answer.question == name]
        if differ(values):
            doubt = "cells give different answers, and the one that was run last counts"
        elif has_line and not has_record:
            doubt = "the record is lost, so the answer is taken from what the cell shows"
        elif has_record and any(name not in names for names in listed):
            doubt = "the answer counts, though the sheet's last cell did not list it"
        elif has_record:
            continue
        elif number in saved.refused:
            doubt = "the answer had the wrong form, and the sheet did not record it"
        elif saved.says_complete:
            doubt = "the sheet says that nothing is missing, but no answer is saved"
        elif saved.has_error:
            doubt = "no answer is saved, and a cell has stopped with an error"
        elif number not in was_run:
            doubt = "no answer is saved: the cell was not run, or its output is lost"
        else:
            continue  # it was left blank, and the sheet said so
        doubts.setdefault(doubt, []).append(number)

    trouble = [f"{numbered(numbers)}: {doubt}." for doubt, numbers in doubts.items()]
    if {answer.question for answer in recorded + shown} - {*questions, WORDS}:
        trouble.append("It has answers to questions that its set did not ask.")
    return trouble


def differ(values: list[Any]) -> bool:
    """Whether the sheet would show these as more than one answer."""
    try:
        return len({each if isinstance(each, str) else in_words(each) for each in values}) > 1
    except (TypeError, ValueError, OverflowError):  # a damaged answer
        return len(values) > 1


def numbered(numbers: Iterable[int]) -> str:
    listed = ", ".join(map(str, numbers))
    return f"Questions {listed}" if "," in listed else f"Question {listed}"
