"""Judge handed-in homework. It reads the saved answers, and never runs a student's code."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..stats.batches import progress
from . import Verdict
from .judging import Mistake, compare
from .problem_sets import QUESTIONS, Data, Question
from .sheets import LONGEST_TEXT, RECORD, data_for, sign_of

MAX_BYTES = 20_000_000
OURS = r"(marks|summary)( \(\d+\))?\.(csv|html)|feedback|__MACOSX|\..*"  # not submissions
UNKNOWN = "It is not the right number, and not one of the usual mistakes."


@dataclass
class Submission:
    file: str
    name: str = ""  # of the set
    student: str = ""
    word: str = ""
    written: str = ""
    verdicts: list[Verdict] = field(default_factory=list)
    trouble: list[str] = field(default_factory=list)

    @property
    def marks(self) -> list[int]:
        return [int(verdict.state == "right") for verdict in self.verdicts]


def records_in(path: Path) -> list[dict[str, Any]]:
    """The answers saved in a notebook, from the top down."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"The file is larger than {MAX_BYTES // 10**6} MB.")
    try:
        cells = json.loads(path.read_bytes())["cells"]
        bundles = [
            output.get("data", {}) for cell in cells for output in cell.get("outputs", [])
        ]
        records = [bundle[RECORD] for bundle in bundles if RECORD in bundle]
        sound = all(
            r["set"] in QUESTIONS
            and all(isinstance(r[k], str) for k in ("student", "word", "sign"))
            for r in records
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        sound = False
    if not sound:
        raise ValueError("The file is damaged, or is not a notebook.")
    if not records:
        raise ValueError("No answers are saved in it: it was not run before it was saved.")
    return records


def judge(question: Question, data: Data, answer: Any) -> Verdict:
    if answer is None:
        return Verdict("blank", "No answer.")
    right, within, mistakes = question.key(data)
    try:
        compare(
            answer, right, mistakes, within=within, otherwise=UNKNOWN, scaled=not question.shape
        )
    except (Mistake, OverflowError) as mistake:
        return Verdict("wrong", str(mistake))
    return Verdict("right", "Right.")


def mark_one(path: Path, file: str) -> Submission:
    try:
        records = records_in(path)
    except (ValueError, OSError) as error:
        return Submission(file, trouble=[str(error)])
    # The top cell says whose it is. Cells that were never run still hold the blank sheet's records.
    top = next((record for record in records if record["student"]), records[0])
    name, student, word = who = [top[key] for key in ("set", "student", "word")]
    own = [r for r in records if [r["set"], r["student"], r["word"]] == who]
    answers = {str(record.get("question")): record.get("answer") for record in own}
    data, questions = data_for(name, student, word), QUESTIONS[name]
    written = str(answers.get(str(len(questions) + 1)) or "")[:LONGEST_TEXT]
    result = Submission(file, name, student[:100], word[:100], written)
    result.verdicts = [judge(q, data, answers.get(str(k))) for k, q in enumerate(questions, 1)]
    troubles = {
        "There is no ID.": not student,
        "Answers given under another ID or word are not marked.": any(
            r.get("answer") is not None and r not in own for r in records
        ),
        "The data differs from this computer's: are the two installs alike?": own[-1]["sign"]
        != sign_of(data),
    }
    result.trouble = [words for words, found in troubles.items() if found]
    return result


def mark(folder: Path, word: str | None = None) -> list[Submission]:
    """Mark each file under `folder`. With no `word`, the class's is the one that most used."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = [name for name in names if not any(re.fullmatch(OURS, part) for part in name.parts)]
    results = [mark_one(folder / name, name.as_posix()) for name in progress(names, "files")]
    students = Counter((result.name, result.student) for result in results)
    for result in filter(lambda result: result.name, results):
        words = Counter(other.word for other in results if other.name == result.name)
        if result.word != (expected := word or words.most_common(1)[0][0]) or not result.word:
            result.trouble.append(
                f'The word is "{result.word}", and the class\'s is "{expected}".'
            )
        if result.student and students[result.name, result.student] > 1:
            result.trouble.append("Another file has the same ID.")
    return results
