"""A problem set: a file with a function `make_data(rng)`, and a key for each question."""

import hashlib
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from ..exercises.files import COURSE_CHECKS, DECLARED, files_named, load

Data = SimpleNamespace
Key = Callable[[Data], Any]


@dataclass
class Question:
    topic: str
    key: Key
    shape: tuple[int, ...]

    @property
    def name(self) -> str:
        """What a saved answer knows its question by, however the set changes around it."""
        return self.key.__name__


def question(topic: str, numbers: int = 1) -> Callable[[Key], Key]:
    """Make a function the key to the next question of a problem set.

    Args:
        topic: The question's heading in the feedback.
        numbers: How many numbers the answer has: 2 for an interval.

    The key gets a student's data. It returns the right answer, how far off an answer may be,
    and a dictionary of usual mistakes, each a message with the answer that it leads to.

    >>> @question("The typical flow")
    ... def typical_flow(data):
    ...     return np.median(data.flows), 0.5, {"That is the mean.": np.mean(data.flows)}
    """

    def declare(key: Key) -> Key:
        DECLARED.append(Question(topic, key, () if numbers == 1 else (numbers,)))
        return key

    return declare


def any_size(rng: np.random.Generator, low: float, high: float) -> float:
    """A random size from a wide range, so that two students seldom have the same answer.

    Args:
        rng: The generator that `make_data` was given.
        low, high: The range. Each tenfold step of it is as likely as any other.

    >>> 1 < any_size(np.random.default_rng(1), 1, 100) < 100
    True
    """
    return float(low * (high / low) ** rng.random())


def tidy(text: object) -> str:
    """An ID or a word, in which capitals and stray spaces do not count."""
    return as_typed(text).casefold()


def as_typed(text: object) -> str:
    """An ID or a word, without its stray spaces."""
    if text is ... or text is None:
        return ""
    return " ".join(str(text).split())


def title_of(name: str) -> str:
    return f"Homework {name.upper() if len(name) == 1 else name}"


@dataclass
class ProblemSet:
    name: str
    path: Path
    make_data: Callable[[np.random.Generator], Mapping[str, Any]]
    questions: list[Question]

    def data_for(self, student: str, word: str) -> Data:
        """A student's own data, which follows from their ID and the class's word."""
        whose = ascii([self.name, tidy(student), tidy(word)])
        rng = np.random.default_rng(list(hashlib.sha256(whose.encode()).digest()))
        # A series whose fit is doubtful is drawn again, so its warning is of no use.
        with warnings.catch_warnings(action="ignore"):
            parts = self.make_data(rng)
        if not isinstance(parts, Mapping):
            raise ValueError(f"In {self.path}, `make_data` must return a dictionary.")
        return Data(**parts)


def signs_of(data: Data) -> dict[str, str]:
    """A fingerprint of each part of the data, to tell whether two computers made the same."""
    signs = {}
    for name, part in vars(data).items():
        table = pd.DataFrame(np.asarray(part).reshape(-1, 1))
        text = table.map(six_figures).to_csv(lineterminator="\n")
        signs[name] = hashlib.sha256(text.encode()).hexdigest()[:12]
    return signs


def six_figures(value: object) -> str:
    """Computers may differ in a number's last digits, so those are left out."""
    return f"{value:z.6g}" if isinstance(value, float) else str(value)


def read_set(path: Path) -> ProblemSet:
    """The set in a file homework_NAME.py."""
    if not (path.is_file() and path.match("homework_?*.py")):
        raise ValueError(f"{path} is not a problem set, which is a file homework_NAME.py.")
    file = load(path)
    questions = [each for each in file.declared if isinstance(each, Question)]
    if "make_data" not in file.names or not questions:
        raise ValueError(f"{path} needs a function `make_data(rng)`, and a `@question`.")
    if len({each.name for each in questions}) < len(questions):
        raise ValueError(f"In {path}, give each question's function a name of its own.")
    name = path.stem.removeprefix("homework_")
    return ProblemSet(name, file.path, file.names["make_data"], questions)


def course_sets() -> dict[str, ProblemSet]:
    """The sets that are installed with the course, by name."""
    sets = [read_set(path) for path in sorted(COURSE_CHECKS.glob("homework_*.py"))]
    return {each.name: each for each in sets}


def find_set(name: str, folder: Path) -> ProblemSet:
    """The set that a notebook in `folder` means by this name."""
    paths = files_named(f"homework_{name}.py", folder)
    if not paths:
        raise ValueError(
            f"There is no homework {name!r}. The course has {list(course_sets())}. A teacher's "
            f"own needs its file homework_{name}.py beside this notebook."
        )
    return read_set(paths[0])
