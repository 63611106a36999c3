"""The teacher's table of marks, and a summary of the questions."""

import csv
import re
import textwrap
from collections import Counter
from io import BytesIO, StringIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from .marking import Judged, Result

WIDTHS = {"file": 40, "student": 16, "written answer": 70, "trouble": 60}  # in characters


def table_of(results: list[Result]) -> list[list[Any]]:
    """A row of headings, and a row for each file."""
    most = max(number for result in results for number in [0, *result.judged])
    numbers = range(1, most + 1)
    questions = [f"q{number}" for number in numbers]
    rows: list[list[Any]] = [
        ["file", "student", "set", "marks", "out of", *questions, "written answer", "trouble"]
    ]
    for result in results:
        marks = dict(zip(result.judged, result.marks))
        total = [sum(result.marks), len(result.marks)] if marks else [None, None]
        each = [marks.get(number) for number in numbers]
        who = [result.file, result.student, result.name]
        rows.append([*who, *total, *each, result.written, " ".join(result.trouble)])
    return rows


def as_csv(rows: list[list[Any]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows([no_formula(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def no_formula(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text, wherever it splits the line."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r'(^|[;\t\r\n])(?=[ "]*[-=+@])', r"\1'", cell)


def as_workbook(rows: list[list[Any]]) -> bytes:
    """A workbook knows text from numbers, so IDs and words stay as they were typed."""
    book = Workbook()
    sheet = book.active
    sheet.title = "Marks"
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                printable = ILLEGAL_CHARACTERS_RE.sub(" ", value)
                cell.value = re.sub("[\ud800-\udfff\ufffe\uffff]", "?", printable)
                cell.data_type = "s"
                cell.number_format = "@"
            else:
                cell.value = value
            cell.alignment = Alignment(vertical="top", wrap_text=True)
    for heading in sheet[1]:
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = WIDTHS.get(heading.value, 7)
    for row, values in enumerate(rows, 1):  # spreadsheets do not all fit a row to its text
        needed = [lines_of(value, WIDTHS.get(name, 7)) for name, value in zip(rows[0], values)]
        sheet.row_dimensions[row].height = min(15 * max(needed), 400)
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.freeze_panes = "A2"
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def lines_of(value: Any, width: int) -> int:
    """About how many lines a cell takes."""
    return sum(len(textwrap.wrap(line, width - 2)) or 1 for line in str(value).split("\n"))


def hardest_first(results: list[Result]) -> list[str]:
    """A line for each question: how many got it right, and the commonest mistake."""
    by_question: dict[str, list[Judged]] = {}
    for result in results:
        for number, judged in result.judged.items():
            label = result.name.upper() if len(result.name) == 1 else f"{result.name} "
            by_question.setdefault(f"{label}{number}. {judged.topic}", []).append(judged)
    lines = []
    for heading, answers in by_question.items():
        wrong = Counter(
            each.verdict.message for each in answers if each.verdict.state != "right"
        )
        right = len(answers) - wrong.total()
        line = f"{heading}: {right} of {len(answers)} right."
        for message, count in wrong.most_common(1):
            line += f' Most often ({count}): "{message}"'
        lines.append((right / len(answers), line))
    return [line for _, line in sorted(lines)]
