"""Mark a folder of homework: write the marks, a summary and each student's feedback."""

import argparse
import csv
import hashlib
import re
from collections import Counter
from html import escape
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any

from .problem_sets import QUESTIONS
from .sheets import tidy
from .submissions import Submission, mark


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a formula, or dropping an ID's first zeros."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])|^(?=0\d+$)", r"\1'", cell)


def spreadsheet(results: list[Submission]) -> str:
    most, file = max(map(len, QUESTIONS.values())), StringIO()
    scores = ["marks", "out of", *(f"q{k + 1}" for k in range(most))]
    rows: list[list[Any]] = [["file", "student", "set", *scores, "written answer", "trouble"]]
    for r in results:
        marks = [sum(r.marks), len(r.marks), *r.marks] if r.marks else []
        blanks = [""] * (len(scores) - len(marks))
        who, words = [r.file, r.student, r.name], [r.written, " ".join(r.trouble)]
        rows.append([*map(as_text, who), *marks, *blanks, *map(as_text, words)])
    csv.writer(file).writerows(rows)
    return "\ufeff" + file.getvalue()  # the mark by which Excel knows UTF-8


def page(title: str, parts: list[str]) -> str:
    top = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
    style = "font-family: sans-serif; max-width: 44em; margin: 2em auto; white-space: pre-wrap"
    return f'{top}<body style="{style}"><h1>{escape(title)}</h1>{"".join(parts)}'


def feedback(result: Submission) -> str:
    parts = [f"<p>⚠ {escape(words)}</p>" for words in result.trouble]
    for k, (question, verdict) in enumerate(
        zip(QUESTIONS.get(result.name, []), result.verdicts), 1
    ):
        parts.append(f"<h3>{k}. {question.topic}</h3>{verdict._repr_html_()}")
    parts.append(
        f"<h3>Your words, which your teacher marks</h3><p>{escape(result.written)}</p>"
    )
    return page(
        f"{result.student or result.file}: {sum(result.marks)} of {len(result.marks)}", parts
    )


def hardest_first(results: list[Submission]) -> list[str]:
    """A line for each question: how many got it right, and the commonest mistake."""
    lines = []
    for name, questions in QUESTIONS.items():
        sheets = [result.verdicts for result in results if result.name == name]
        for k, (question, verdicts) in enumerate(zip(questions, zip(*sheets)), 1):
            wrong = Counter(verdict.message for verdict in verdicts if verdict.state != "right")
            usual = "".join(
                f' Most often ({n}): "{words}"' for words, n in wrong.most_common(1)
            )
            right = f"{len(sheets) - wrong.total()} of {len(sheets)} right"
            line = f"{name.upper()}{k}. {question.topic}: {right}.{usual}"
            lines.append((-wrong.total() / len(sheets), line))
    return [line for _, line in sorted(lines)]


def write(path: Path, text: str, record: Path) -> Path:
    """Replace only a file that is as we wrote it. Beside an edited one, take a new name."""
    ours, content = record.read_text(), text.encode(errors="replace")
    names = (path.with_stem(f"{path.stem} ({k})") if k > 1 else path for k in count(1))
    path = next(
        p for p in names if not p.exists() or hashlib.sha256(p.read_bytes()).hexdigest() in ours
    )
    record.write_text(f"{ours}{hashlib.sha256(content).hexdigest()}\n")
    path.write_bytes(content)
    return path


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("mark", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--word", type=tidy, help="the class's word (default: the one that most used)"
    )
    options = parser.parse_args(arguments)
    folder, record = options.folder, options.folder / "feedback" / ".written"
    if not (results := mark(folder, options.word)):
        parser.exit(1, f"There is nothing to mark in {folder}.\n")
    try:
        record.parent.mkdir(exist_ok=True)
        record.touch()
        marks = write(folder / "marks.csv", spreadsheet(results), record)
        summary = [f"<p>{escape(line)}</p>" for line in hardest_first(results)]
        write(folder / "summary.html", page("The questions, hardest first", summary), record)
        for result in results:
            name = result.file.replace("/", " - ")[-200:]
            write(record.with_name(f"{name}.html"), feedback(result), record)
    except OSError as error:
        parser.exit(1, f"{error}. Is it open in another program, or the folder read-only?\n")
    troubled = sum(bool(result.trouble) for result in results)
    print(
        f"Marked {len(results)} files, {troubled} with trouble: see {marks}, summary.html and feedback/."
    )
    if marks.name != "marks.csv":
        print("You have edited marks.csv, so it is left as it is.")


if __name__ == "__main__":
    main()
