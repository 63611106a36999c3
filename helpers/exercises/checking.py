"""Instant checks for the exercises. The judge of exercise "07.1" is in a file lesson_07.py."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from .files import DECLARED, files_named, load
from .judging import Mistake, NotTried, tried

Judge = Callable[..., str]
LOOKS = {"right": ("✔", "#009E73"), "wrong": ("✘", "#D55E00"), "blank": ("○", "#9A9A9A")}


@dataclass
class Exercise:
    number: str
    judge: Judge
    options: dict[str, str] = field(default_factory=dict)  # of a multiple choice, by letter


@dataclass(repr=False)
class Verdict:
    """A `state` ("right", "wrong" or "blank") and a `message` for the learner."""

    state: str
    message: str

    def __repr__(self) -> str:
        return f"{LOOKS[self.state][0]} {self.message}"

    def _repr_html_(self) -> str:
        style = f"border-left: 4px solid {LOOKS[self.state][1]}; padding: 4px 10px"
        words = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(repr(self)))
        return f'<div class="mathjax_ignore" style="{style}">{words}</div>'


def exercise(number: str) -> Callable[[Judge], Judge]:
    """Make a function the judge of an exercise.

    Args:
        number: Such as "rivers.1", whose judge must be in the file lesson_rivers.py.

    The judge gets what was passed to `check`. It returns a word of praise, or raises Mistake.

    >>> @exercise("rivers.1")
    ... def typical_flow(answer, flows):
    ...     compare(answer, np.median(flows), {}, within=0.5, otherwise="Take the median.")
    ...     return "Half of the days are below that."
    """

    def declare(judge: Judge) -> Judge:
        DECLARED.append(Exercise(number, judge))
        return judge

    return declare


def multiple_choice(number: str, right: str, **choices: tuple[str, str]) -> None:
    """Declare an exercise in judgement. `build` writes its options into the notebook.

    Args:
        number: As for `exercise`.
        right: The right letter.
        choices: For each letter, the option and the reason why it is right or wrong.

    >>> multiple_choice(
    ...     "rivers.2",
    ...     right="B",
    ...     A=("Resample the days.", "A wet day follows a wet day."),
    ...     B=("Resample blocks of days.", "That keeps the wet spells."),
    ... )
    """
    if right not in choices:
        raise ValueError(f"Exercise {number}: `right` must be one of {list(choices)}.")
    if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in choices.values()):
        raise ValueError(f'Exercise {number}: write each choice as A=("option", "reason").')

    def judge(answer: Any) -> str:
        letter = str(answer).strip(" ().").upper()
        if letter not in choices:
            raise Mistake('Answer with one letter in quotes, such as `"A"`.')
        _, reason = choices[letter]
        if letter != right:
            raise Mistake(reason)
        return reason

    options = {letter: option for letter, (option, _) in choices.items()}
    DECLARED.append(Exercise(number, judge, options))


def find_exercise(number: str, folder: Path) -> tuple[Exercise, Path]:
    """An exercise of a notebook in `folder`, and the file that it stands in."""
    file_name = f"lesson_{number.partition('.')[0]}.py"
    for path in files_named(file_name, folder):
        for declared in load(path).declared:
            if isinstance(declared, Exercise) and declared.number == number:
                return declared, path
    raise ValueError(
        f'There is no exercise {number!r}. The course\'s are named like "01.2". '
        f"A teacher's own needs its judge in a file {file_name}, beside this notebook."
    )


def check(exercise: str, answer: object, *data: object) -> Verdict:
    """Judge the answer to an exercise. A wrong answer never raises an error.

    Args:
        exercise: Its number, such as "01.2".
        answer: The learner's number, letter or function.
        data: The lesson's data, if the right answer depends on it.

    >>> check("00.1", 4, [1, 4, 10]).state
    'right'
    """
    found, _ = find_exercise(str(exercise), Path.cwd())
    try:
        return Verdict("right", f"Right. {found.judge(tried(answer), *data)}")
    except NotTried:
        return Verdict("blank", f"Exercise {exercise}: not tried yet.")
    except Mistake as mistake:
        return Verdict("wrong", f"Not yet. {mistake}")
