"""What a saved notebook says of its answers. It is read as text, and none of it is run.

Under a cell, a sheet shows a line and saves a record beside it. In format 1, a record holds
one answer, by its number. In format 2, it names the sheet's questions, and holds answers with
their times. Where a line was saved with no record, the line is read.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

RECORD = "application/vnd.bootstrap-course.answer+json"
WORDS = "in words"  # stands for the name of the last question
LONGEST_TEXT = 5000
FIRST_QUESTIONS = {  # what a sheet asks if it does not say, as none of format 1 does
    "a": [
        "error_of_a_mean",
        "size_for_a_margin",
        "interval_of_80",
        "error_of_a_spread",
        "error_of_a_year",
        "year_in_percent",
    ],
    "b": [
        "memory_of_sizes",
        "wildest_quarter",
        "garch_rule",
        "error_with_storms",
        "summit",
        "p_value",
    ],
    "c": [
        "basic_interval",
        "before_and_after",
        "dependent_readings",
        "pupils_in_schools",
        "share_near_one",
    ],
}
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
RECORDED_LINE = re.compile(
    rf"Question (\d{{1,3}}): recorded (your words|{NUMBER}(?: to {NUMBER})*)"
)
REFUSED_LINE = re.compile(r"Question (\d{1,3}) is not recorded")
NO_SHEET = "It holds no homework: it is another notebook, or its top cell has not run."
TOP_LINE = re.compile(r'(?m)^Homework (\S+) for "(.{1,200})", with the word "(.{1,200})"\.$')
TYPED_ID = re.compile(r"""(?m)^STUDENT_ID *= *(["'])(.*?)\1""")
TYPED_WORDS = re.compile(r'(?s)"""(.*?)"""')


@dataclass
class Answer:
    question: str  # its name
    value: Any
    order: tuple[float, float]  # the time if there is one, then when its cell was run


@dataclass
class Record:
    name: str  # of the set
    student: str
    word: str
    questions: list[str]  # empty if that cannot be told
    signs: dict[str, str] | str | None  # in format 1, one sum for all the data
    about: list[int] = field(default_factory=list)  # the questions that its line speaks of
    answers: list[Answer] = field(default_factory=list)


@dataclass
class Line:
    """A line "Question 2: recorded 1305." that was saved without its record."""

    number: int
    value: Any
    order: tuple[float, float]


@dataclass
class Saved:
    """All that marking needs of a notebook."""

    records: list[Record]
    lines: list[Line]
    typed_id: str  # as it stands in the code
    has_error: bool
    says_complete: bool
    refused: set[int]  # the questions whose answers had the wrong form


def in_words(value: Any) -> str:
    """An answer as the sheet shows it."""
    if isinstance(value, str):
        return "your words"
    return " to ".join(f"{number:.5g}" for number in np.ravel(value))


def read_saved(content: bytes) -> Saved:
    """Read a notebook, or raise a ValueError that says what is wrong with it."""
    try:
        saved = read_cells(json.loads(content)["cells"])
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ):
        raise ValueError("The file is damaged, or is not a notebook.") from None
    if not saved.records:
        raise ValueError(NO_SHEET)
    return saved


def read_cells(cells: list[dict[str, Any]]) -> Saved:
    saved = Saved([], [], typed_id="", has_error=False, says_complete=False, refused=set())
    for cell in cells:
        source = "".join(cell.get("source", ""))
        run_at = float(cell.get("execution_count") or 0)
        if not saved.typed_id and (typed := TYPED_ID.search(source)):
            saved.typed_id = typed[2]
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            text = "".join(output.get("text") or data.get("text/plain", ""))
            saved.has_error |= output.get("output_type") == "error"
            saved.says_complete |= text.startswith("Nothing is missing")
            saved.refused |= {int(number) for number in REFUSED_LINE.findall(text)}
            if RECORD in data:
                saved.records.append(read_record(data[RECORD], run_at))
            else:
                saved.records += top_lines(text)
                saved.lines += recorded_lines(text, source, run_at)
    return saved


def read_record(fields: dict[str, Any], run_at: float) -> Record:
    name, student, word = (as_text(fields[key]) for key in ("set", "student", "word"))
    if "format" not in fields:
        questions = FIRST_QUESTIONS.get(name, [])
        record = Record(name, student, word, questions, as_text(fields["sign"]))
        if "question" in fields:
            record.about = [int(fields["question"])]
        if fields.get("answer") is not None:
            question = name_of(int(fields["question"]), fields["answer"], questions)
            record.answers = [Answer(question, fields["answer"], (0, run_at))]
        return record
    questions = [as_text(question) for question in fields["questions"]]
    signs = {part: as_text(sign) for part, sign in fields["signs"].items()}
    about = [int(number) for number in fields["about"]]
    answers = [
        Answer(as_text(entry["question"]), entry["answer"], (float(entry["time"]), run_at))
        for entry in fields["answers"]
    ]
    return Record(name, student, word, questions, signs, about, answers)


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def name_of(number: int, value: Any, questions: list[str]) -> str:
    """The question that an answer belongs to, if all that it has is a number."""
    if 1 <= number <= len(questions):
        return questions[number - 1]
    return WORDS if isinstance(value, str) else f"question {number}"


def top_lines(text: str) -> list[Record]:
    """Whose sheet it is, from the line that the top cell shows."""
    records = []
    for title, student, word in TOP_LINE.findall(text):
        name = title.lower() if len(title) == 1 else title
        records.append(Record(name, student, word, questions=[], signs=None))
    return records


def recorded_lines(text: str, source: str, run_at: float) -> list[Line]:
    """The answers that this text shows. Written ones are taken from the cell's code."""
    lines = []
    for number, shown in RECORDED_LINE.findall(text):
        if shown != "your words":
            numbers = [float(part) for part in shown.split(" to ")]
            lines.append(Line(int(number), np.squeeze(numbers).tolist(), (0, run_at)))
        elif typed := TYPED_WORDS.search(source):
            lines.append(Line(int(number), typed[1].strip(), (0, run_at)))
    return lines
