"""Fill in a copy of the teacher's class list. Only the column of marks changes."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from .class_lists import Gradebook, participants, rows_of
from .downloads import sender_of
from .marking import Result
from .sets import tidy, title_of

ASSIGNMENT = re.compile(r".* (\(\d+\)|\|\d+)")  # as Canvas and Blackboard head its column


@dataclass
class Filled:
    gradebook: Gradebook
    column: str
    out_of: float
    entered: int
    absent: list[str]
    unmatched: list[str]  # the files that belong to nobody in the list
    results: list[Result]  # with the reason, for each whose mark was not entered


def column_of_marks(book: Gradebook, asked: str | None, title: str, is_moodle: bool) -> str:
    """The heading of the column to fill. A list with no such column gets a new one."""
    assignments = [heading for heading in book.header if ASSIGNMENT.fullmatch(heading)]
    if asked:
        exact = [heading for heading in book.header if tidy(heading) == tidy(asked)]
        fitting = exact or starting_with(book.header, asked)
    else:
        usual = [heading for heading in book.header if tidy(heading) in ("grade", "mark")]
        fitting = starting_with(book.header, title) or usual
    if len(fitting) == 1:
        return fitting[0]
    if not fitting and not is_moodle and (asked or not (book.is_canvas or assignments)):
        return asked or title
    if not fitting and not asked and len(assignments) == 1:
        return assignments[0]
    choices = ", ".join(f'"{heading}"' for heading in fitting or assignments or book.header)
    raise ValueError(
        f"Which column takes the marks? Name it with --column. There are: {choices}."
    )


def starting_with(headings: list[str], title: str) -> list[str]:
    """Canvas and Blackboard put an assignment's number after its title."""
    pattern = re.compile(rf"{re.escape(tidy(title))}\s*([(\[:].*)?")
    return [heading for heading in headings if pattern.fullmatch(tidy(heading))]


def maximum_of(book: Gradebook, column: int, is_moodle: bool) -> str:
    """The highest grade as the list writes it, or "" if it states none."""
    if is_moodle:  # in a translated worksheet, it is the column after the grade
        stated = "Maximum Grade" in book.header
        beside = book.header.index("Maximum Grade") if stated else column + 1
        texts = {book.cell(row, beside) for row in book.students()}
    else:
        rows = range(len(book.rows))
        texts = {book.cell(k, column) for k in rows if book.cell(k, 0) == "Points Possible"}
        texts |= set(re.findall(r"\[Total Pts: ([\d.,]+)", book.header[column]))
    text = texts.pop() if len(texts) == 1 else ""
    return text if number_in(text) else ""


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def fill(
    book: Gradebook, results: list[Result], asked: str | None, out_of: float | None
) -> Filled:
    """Enter each mark that can belong to only one person, as a share of the column's maximum."""
    names = Counter(result.name for result in results if result.judged).most_common(2)
    if not names:
        raise ValueError(f"No file could be marked. Of the first: {results[0].trouble[-1]}")
    if len(names) == 2 and names[0][1] == names[1][1]:
        raise ValueError(
            "A gradebook takes one set's marks, and no one set was handed in most."
        )
    name = names[0][0]
    rows = rows_of(book, results)
    if all(row is None for row, _ in rows):
        raise ValueError("Nobody who handed in is in the class list. Is it this class's?")
    systems = {sender.system for result in results if (sender := sender_of(result.file))}
    is_moodle = bool(participants(book)) and (
        "Moodle" in systems or "Identifier" in book.header
    )
    heading = column_of_marks(book, asked, title_of(name), is_moodle)
    book = with_column(book, heading)
    column = book.header.index(heading)
    maximum = maximum_of(book, column, is_moodle)
    if is_moodle and not maximum and not out_of:
        raise ValueError("The worksheet states no maximum grade. Give it with --out-of.")
    highest = number_in(maximum)
    if out_of and highest and out_of > highest:
        raise ValueError(f"--out-of {out_of:g} is above the class list's maximum, {maximum}.")
    questions = max(len(result.marks) for result in results if result.name == name)
    out_of = out_of or highest or questions
    comma = "," in maximum or (book.separator == ";" and "." not in maximum)

    grades: dict[int, set[float]] = {}
    for result, (row, _) in zip(results, rows):
        if row is not None and result.name == name and result.is_answered:
            share = sum(result.marks) / len(result.marks)
            grades.setdefault(row, set()).add(round(share * out_of, 2))
    left_out = {row: why_not(book.cell(row, column), own) for row, own in grades.items()}
    entered = [row for row in grades if not left_out[row]]
    cells = [list(row) for row in book.rows]
    for row in entered:
        cells[row][column] = f"{min(grades[row]):g}".replace(".", "," if comma else ".")

    told = []
    for result, (row, typed) in zip(results, rows):
        sentences = []
        if row is None:
            sentences.append("No grade is entered: nobody in the class list matches it.")
        elif result.judged and result.name != name:
            sentences.append(f"No grade is entered: it is not {title_of(name)}.")
        elif not result.is_answered:  # it may be the wrong file, so it gets no 0 unasked
            sentences.append("No grade is entered for this file.")
        elif left_out[row]:
            sentences.append(f"No grade is entered: {left_out[row]}.")
        if row is not None and typed not in (None, row):
            sentences.append("The ID that is typed in it is another student's.")
        told.append(result.troubled(sentences))
    present = {row for row, _ in rows}
    absent = [book.person(row) for row in book.students() if row not in present]
    unmatched = [result.file for result, (row, _) in zip(results, rows) if row is None]
    filled = replace(book, rows=cells)
    return Filled(filled, heading, out_of, len(entered), absent, unmatched, told)


def with_column(book: Gradebook, heading: str) -> Gradebook:
    """The list with this column in it, and a cell of that column in every student's row."""
    rows = [list(row) for row in book.rows]
    if heading not in book.header:
        width = max(map(len, rows))
        rows[0] += [""] * (width - len(book.header)) + [heading]
    for row in rows:
        if row:
            row += [""] * (rows[0].index(heading) + 1 - len(row))
    return replace(book, rows=rows)


def why_not(cell: str, grades: set[float]) -> str:
    """The reason not to put a student's grade in this cell, or ""."""
    if len(grades) > 1:
        return "this student's files have different marks"
    if re.search(r"\d", cell) and number_in(cell) not in grades:
        return f"the class list has {cell} already, which is kept"
    if cell.upper() == "EX":
        return "the student is excused"
    return ""
