"""A student's sheet. What it shows under a cell is saved with a record, which marking reads."""

import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ..exercises.judging import Mistake, NotTried, as_numbers, tried
from .records import FIRST_QUESTIONS, LONGEST_TEXT, RECORD, WORDS, in_words
from .sets import as_typed, find_set, signs_of, title_of


@dataclass(repr=False)
class Receipt:
    """What a cell shows, and the `record` that is saved with it."""

    words: str
    record: dict[str, Any]

    def __repr__(self) -> str:
        return self.words

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {RECORD: self.record}


class Homework:
    """A problem set for one student: its `data`, and a place for each answer.

    Args:
        name: "a" for the set in homework_a.py, and so on.
        student: The student's ID.
        word: The class's word.
        questions: How many numeric questions this notebook asks. One in words follows them.

    >>> homework = Homework("a", "EX2027A", "cocoa", questions=6)
    >>> homework.answer(2, 900)
    Question 2: recorded 900.
    """

    def __init__(
        self, name: str, student: object, word: object, questions: int | None = None
    ) -> None:
        problems = find_set(name, Path.cwd())
        if questions is None:
            questions = len(FIRST_QUESTIONS.get(name, problems.questions))
        if questions not in range(1, len(problems.questions) + 1):
            raise ValueError(
                f"This notebook asks {questions} questions, and {problems.path} has "
                f"{len(problems.questions)}. Get the two files that belong together."
            )
        self.name = name
        self.student = as_typed(student)
        self.word = as_typed(word)
        self.questions = problems.questions[:questions]
        self.data = problems.data_for(self.student, self.word)
        self.signs = signs_of(self.data)
        self.count = questions + 1
        self.given: dict[int, list[dict[str, Any]]] = {}  # every answer, by its question
        self.clock = 0
        go_on_after_errors()

    def __repr__(self) -> str:
        if self.student and self.word:
            return f'{title_of(self.name)} for "{self.student}", with the word "{self.word}".'
        return "Type your ID and the class's word above. Until then the data is not yours."

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return {RECORD: self.record([])}

    def record(self, numbers: list[int]) -> dict[str, Any]:
        """Whose sheet this is, what it asks, and the last answers to these questions."""
        return {
            "format": 2,
            "set": self.name,
            "questions": [question.name for question in self.questions],
            "student": self.student,
            "word": self.word,
            "signs": self.signs,
            "about": numbers,
            "answers": [self.given[number][-1] for number in numbers if number in self.given],
        }

    def answer(self, number: int, answer: Any) -> None:
        """Record an answer, with a word on its form and none on whether it is right."""
        if number not in range(1, self.count + 1):
            raise ValueError(f"The questions are numbered 1 to {self.count}.")
        number = int(number)
        earlier = ""
        if number in self.given:
            earlier = f" Your earlier answer stands: {self.shown(number)}."
        try:
            self.keep(number, self.value_of(number, answer))
            words = f"Question {number}: recorded {self.shown(number)}."
            if not (self.student and self.word):
                words += " But first type your ID and the class's word, and run all the cells."
        except NotTried:
            words = f"Question {number}: no answer {'here' if earlier else 'yet'}.{earlier}"
        except Mistake as form:
            words = f"Question {number} is not recorded. {form}{earlier}"
        display(Receipt(words, self.record([number])))

    def value_of(self, number: int, answer: Any) -> Any:
        """The answer in the form that is saved."""
        tried(answer)
        if number < self.count:
            return as_numbers(answer, self.questions[number - 1].shape).tolist()
        if not isinstance(answer, str) or len(answer) > LONGEST_TEXT:
            raise Mistake(f"I expected words in quotes, up to {LONGEST_TEXT:,} characters.")
        return tried(answer.strip() or None)

    def keep(self, number: int, value: Any) -> None:
        """Each answer has its time, in microseconds, so that the latest can always be told."""
        self.clock = max(time.time_ns() // 1000, self.clock + 1)
        name = self.questions[number - 1].name if number < self.count else WORDS
        entry = {"question": name, "answer": value, "time": self.clock}
        self.given.setdefault(number, []).append(entry)

    def shown(self, number: int) -> str:
        return in_words(self.given[number][-1]["answer"])

    def missing(self) -> None:
        """Show what is still to do, and the answers that will be marked."""
        numbers = list(range(1, self.count + 1))
        needed = {"your ID": self.student, "the class's word": self.word}
        lacking = [name for name, typed in needed.items() if not typed]
        lacking += [f"question {number}" for number in numbers if number not in self.given]
        changed = [number for number in sorted(self.given) if self.has_changed(number)]
        if lacking:
            lines = [f"Still missing: {', '.join(lacking)}."]
        elif changed:
            lines = ["Nothing is missing, but check the list before you hand it in."]
        else:
            lines = ["Nothing is missing. Save the notebook, and hand in its file."]
        lines += [f"  Question {k}: recorded {self.shown(k)}." for k in sorted(self.given)]
        if self.student and len(self.given) < self.count:
            lines.append(
                "If a cell above shows an answer that is not listed here, run it again."
            )
        lines += [
            f"Question {number} has had different answers, and the last one counts. If two "
            "cells answer it, delete the one that you do not mean, then restart and run all."
            for number in changed
        ]
        display(Receipt("\n".join(lines), self.record(numbers)))

    def has_changed(self, number: int) -> bool:
        values = [entry["answer"] for entry in self.given[number]]
        return any(value != values[-1] for value in values)


def go_on_after_errors() -> None:
    """Run All stops at an error, and wipes the answers below it. In homework it goes on."""
    shell = get_ipython()
    if shell and forget_error not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", forget_error)


def forget_error(result: Any) -> None:
    """The error has been shown by now. Only the stop button still stops the later cells."""
    if result and not isinstance(result.error_in_exec, KeyboardInterrupt):
        result.error_before_exec = None
        result.error_in_exec = None
    shell: Any = get_ipython()
    if (
        sys.platform == "emscripten" and shell._last_traceback
    ):  # JupyterLite has not shown it yet
        print(*shell._last_traceback["traceback"], sep="\n", file=sys.stderr)
        shell._last_traceback = None
