"""A student's homework sheet. Each answer is kept in its cell's output, where marking finds it."""

import hashlib
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from .judging import Mistake, NotTried, array, tried
from .problem_sets import DATA, QUESTIONS, Data

RECORD = "application/vnd.bootstrap-course.answer+json"
LONGEST_TEXT = 5000


def tidy(text: object) -> str:
    """An ID or a word, in which capitals and stray spaces do not count."""
    return "" if text in (..., None) else " ".join(str(text).split()).casefold()


def data_for(name: str, student: str, word: str) -> Data:
    """A student's own data, which follows from their ID and the class's word."""
    digest = hashlib.sha256(ascii([name, student, word]).encode()).digest()
    # A series whose fit is doubtful is drawn again, so its warning is of no use.
    with warnings.catch_warnings(action="ignore"):
        return DATA[name](np.random.default_rng(list(digest)))


def sign_of(data: Data) -> str:
    """A few digits of the data, to tell whether another computer made the same."""
    return f"{sum(np.abs(np.asarray(part)).sum() for part in vars(data).values()):.6g}"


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
    """Problem set "a", "b" or "c" for one student: its `data`, and a place for each answer."""

    def __init__(self, name: str, student: object, word: object) -> None:
        if name not in QUESTIONS:
            raise ValueError(f"There is no homework {name!r}. Choose from {list(QUESTIONS)}.")
        self.name, self.student, self.word = name, tidy(student), tidy(word)
        self.data = data_for(name, self.student, self.word)
        self.count = len(QUESTIONS[name]) + 1  # the last is answered in words
        self.sign, self.done = sign_of(self.data), set[int]()

    def receipt(self, words: str, **record: Any) -> Receipt:
        who = {"set": self.name, "student": self.student, "word": self.word, "sign": self.sign}
        return Receipt(words, who | record)

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        return self.receipt("")._repr_mimebundle_()

    def __repr__(self) -> str:
        if self.student and self.word:
            return f'Homework {self.name.upper()} for "{self.student}", with the word "{self.word}".'
        return "Type your ID and the class's word above. Until then the data is not yours."

    def answer(self, number: int, answer: Any) -> Receipt:
        """Record an answer, with a word on its form and none on whether it is right."""
        if number not in range(1, self.count + 1):
            raise ValueError(f"The questions are numbered 1 to {self.count}.")
        self.done.discard(number)
        try:
            if number < self.count:
                value = array(tried(answer), QUESTIONS[self.name][number - 1].shape).tolist()
            elif not isinstance(tried(answer), str) or len(answer) > LONGEST_TEXT:
                raise Mistake(f"I expected words in quotes, up to {LONGEST_TEXT:,} characters.")
            else:
                value = tried(answer.strip() or None)
        except NotTried:
            return self.receipt(
                f"Question {number}: no answer yet.", question=number, answer=None
            )
        except Mistake as form:
            return self.receipt(
                f"Question {number} is not recorded. {form}", question=number, answer=None
            )
        self.done.add(number)
        shown = (
            "your words"
            if isinstance(value, str)
            else " to ".join(f"{x:.5g}" for x in np.ravel(value))
        )
        return self.receipt(
            f"Question {number}: recorded {shown}.", question=number, answer=value
        )

    def missing(self) -> Receipt:
        """What is still to do."""
        parts: dict[str, object] = {"your ID": self.student, "the class's word": self.word}
        parts |= {f"question {k}": k in self.done for k in range(1, self.count + 1)}
        lacking = [part for part, given in parts.items() if not given]
        if lacking:
            return self.receipt(f"Still missing: {', '.join(lacking)}.")
        return self.receipt("Nothing is missing. Save the notebook, and hand in its file.")
