"""Judge handed-in homework against the teacher's keys."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..exercises.checking import Verdict
from ..exercises.judging import Mistake, as_numbers, is_right
from .downloads import HandedIn, owner_of
from .records import LONGEST_TEXT, NO_SHEET, WORDS, in_words, read_saved
from .sets import Data, ProblemSet, Question, signs_of, tidy
from .submissions import Submission, numbered, submission_in, top_record

UNKNOWN = "It is not the right number, and not one of the usual mistakes."


@dataclass
class Judged:
    """One answer's verdict, with the student's number and the right one as text."""

    topic: str
    verdict: Verdict
    given: str
    right: str


@dataclass
class Result:
    """A file's marks. If it could not be marked, `judged` is empty and `trouble` says why."""

    file: str
    name: str = ""  # of the set
    student: str = ""
    word: str = ""
    written: str = ""
    judged: dict[int, Judged] = field(default_factory=dict)  # by its number on the sheet
    trouble: list[str] = field(default_factory=list)

    @property
    def marks(self) -> list[int]:
        return [int(each.verdict.state == "right") for each in self.judged.values()]

    @property
    def is_answered(self) -> bool:
        return any(each.verdict.state != "blank" for each in self.judged.values())

    def troubled(self, sentences: list[str]) -> "Result":
        return replace(self, trouble=self.trouble + sentences)


def judge(question: Question, data: Data, answer: Any) -> Judged:
    """Hold one answer against its key."""
    right, within, mistakes = question.key(data)
    judged = Judged(question.topic, Verdict("blank", "No answer."), "", in_words(right))
    if answer is None:
        return judged
    try:
        given = as_numbers(answer, question.shape)
    except (Mistake, OverflowError) as form:
        return replace(judged, verdict=Verdict("wrong", str(form)))
    try:
        verdict = Verdict("right", "Right.")
        if not is_right(given, right, mistakes, within, scaled=not given.ndim):
            verdict = Verdict("wrong", slip_in(given, right, within) or UNKNOWN)
    except Mistake as mistake:
        verdict = Verdict("wrong", str(mistake))
    return replace(judged, verdict=verdict, given=in_words(given))


def slip_in(given: np.ndarray, right: Any, within: Any) -> str:
    """A slip that any question can have, if undoing it gives the right answer."""
    undone = {
        "The ends are the wrong way round. Give the low one first.": np.flip(given),
        "That is a hundredth of the right answer: a share for a percentage?": given * 100,
        "That is 100 times the right answer: a percentage for a share?": given / 100,
    }
    for message, values in undone.items():
        if np.all(abs(values - right) <= within):
            return message
    return ""


def mark_one(handed: HandedIn, sets: dict[str, ProblemSet]) -> Result:
    if handed.trouble:
        return Result(handed.file, trouble=[handed.trouble])
    try:
        saved = read_saved(handed.content)
    except ValueError as error:
        return Result(handed.file, trouble=[str(error)])
    problems = sets.get(top_record(saved).name)
    sheet = submission_in(saved, problems)
    written = str(sheet.answers.get(WORDS, ""))[:LONGEST_TEXT]
    who = sheet.name[:100], sheet.student[:100], sheet.word[:100]
    result = Result(handed.file, *who, written, trouble=sheet.trouble)
    if not problems:
        advice = f"give its keys with --set homework_{result.name}.py"
        return result.troubled([f"Not marked, since the set is not the course's: {advice}."])
    data = problems.data_for(sheet.student, sheet.word)
    if not is_same_data(sheet, data):
        cause = "Has the set's data been changed, or are the two installs unlike?"
        return result.troubled([f"Not marked: the data differs from this computer's. {cause}"])

    keys = {question.name: question for question in problems.questions}
    asked = {k: keys[name] for k, name in enumerate(sheet.questions, 1) if name in keys}
    judged = {k: judge(q, data, sheet.answers.get(q.name)) for k, q in asked.items()}
    unexplained = {k: asked[k] for k in asked if judged[k].verdict.message == UNKNOWN}
    trouble = about_the_version(sheet, list(keys))
    trouble += about_blank_data(sheet, problems, unexplained)
    return replace(result, judged=judged).troubled(trouble)


def is_same_data(sheet: Submission, data: Data) -> bool:
    """Parts that were added to the data after the sheet was answered do not count."""
    if isinstance(sheet.signs, dict):
        return sheet.signs.items() <= signs_of(data).items()
    if sheet.signs is None:
        return True  # its records are lost, which is named
    total = 0.0  # format 1 saved the sum of the data's sizes
    for part in vars(data).values():
        if np.asarray(part).dtype.kind in "biuf":
            total += np.abs(np.asarray(part)).sum()
        if f"{total:.6g}" == sheet.signs:
            return True
    return False


def about_the_version(sheet: Submission, names: list[str]) -> list[str]:
    gone = [k for k, name in enumerate(sheet.questions, 1) if name not in names]
    if gone:
        return [f"{numbered(gone)}: not marked, since the set now has no key of that name."]
    if len(sheet.questions) < len(names):
        count = len(sheet.questions)
        return [f"It answers an earlier version of the set, and is marked out of {count}."]
    return []


def about_blank_data(
    sheet: Submission, problems: ProblemSet, unexplained: dict[int, Question]
) -> list[str]:
    """Wrong answers that are right for the data of a sheet whose top cell is not filled in."""
    # One answer can fit other data by chance, so the two rarer slips need two.
    for student, word, least in [("", "", 1), (sheet.student, "", 2), ("", sheet.word, 2)]:
        if len(unexplained) < least:
            break
        data = problems.data_for(student, word)
        fitting = [
            number
            for number, question in unexplained.items()
            if judge(question, data, sheet.answers[question.name]).verdict.state == "right"
        ]
        if len(fitting) >= least:
            cause = "It may have been worked out before the top cell was filled in and run."
            return [f"{numbered(fitting)}: wrong, but right for a blank ID or word. {cause}"]
    return []


def without_strays(results: list[Result]) -> list[Result]:
    """A student who zips a whole folder also hands in its lessons and its untouched sheets."""
    has_answered = {owner_of(result.file) for result in results if result.is_answered}

    def is_stray(result: Result) -> bool:
        untouched = result.judged and not (
            result.student or result.is_answered or result.written
        )
        is_empty = bool(untouched) or result.trouble == [NO_SHEET]
        return is_empty and owner_of(result.file) in has_answered

    return [result for result in results if not is_stray(result)]


def class_word(results: list[Result]) -> str | None:
    """The word that more students used than any other, whatever their set."""
    used = {(tidy(result.student), tidy(result.word)) for result in results if result.word}
    ranking = Counter(word for _, word in used).most_common(2)
    if not ranking or (len(ranking) == 2 and ranking[0][1] == ranking[1][1]):
        return None
    return ranking[0][0]


def compared(results: list[Result], word: str | None) -> list[Result]:
    """The results, with the trouble that shows only beside the rest of the class."""
    files_of = Counter((result.name, tidy(result.student)) for result in results)

    def trouble(result: Result) -> list[str]:
        if not result.name:
            return []
        sentences = []
        if not result.word:
            sentences.append("There is no word.")
        elif word is None:
            sentences.append(f'The word is "{result.word}". Give the class\'s with --word.')
        elif tidy(result.word) != word:
            sentences.append(f'The word is "{result.word}", and the class\'s is "{word}".')
        if result.student and files_of[result.name, tidy(result.student)] > 1:
            sentences.append("Another file has the same ID.")
        return sentences

    return [result.troubled(trouble(result)) for result in results]
