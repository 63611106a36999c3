"""Read a class list as the teacher exported it, and find each student's row in it."""

import csv
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from bs4 import UnicodeDammit

from .downloads import MAX_FILE_BYTES, sender_of
from .marking import Result
from .sets import tidy

PARTICIPANT = re.compile(r"(\D+)(\d+)")  # Moodle's "Participant 12", in any language


@dataclass
class Gradebook:
    """A class list, and how to write it again as it came."""

    rows: list[list[str]]  # the first is the header
    separator: str
    encoding: str
    start: str  # the byte order mark, if it had one

    @property
    def header(self) -> list[str]:
        return self.rows[0]

    @property
    def is_canvas(self) -> bool:
        return {"Student", "ID", "Section"} <= set(self.header)

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""

    def students(self) -> list[int]:
        """The rows of people. Canvas has others under its header, and those have no ID."""
        rows = [k for k in range(1, len(self.rows)) if "".join(self.rows[k]).strip()]
        if self.is_canvas:
            return [row for row in rows if self.cell(row, self.header.index("ID"))]
        return rows

    def person(self, row: int) -> str:
        """Enough of a row to tell who it is."""
        cells = [cell.strip() for cell in self.rows[row][:3]]
        return ", ".join(cell for cell in cells if not re.fullmatch(r"|\d+[.,]\d+", cell))

    def content(self) -> bytes:
        text = StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return (self.start + text.getvalue()).encode(self.encoding)


def read_gradebook(path: Path) -> Gradebook:
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path} is not a file of at most {MAX_FILE_BYTES // 10**6} MB.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path} is a workbook. Export the class list as CSV, or save it so.")
    decoded = UnicodeDammit(content or b" ", user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    encoding = decoded.original_encoding or "utf-8"
    start = "\ufeff" if content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) else ""

    def width(separator: str) -> int:
        return len(next(csv.reader(StringIO(text, newline=""), delimiter=separator), []))

    try:
        separator = max(",;\t", key=width)
        rows = list(csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as CSV: {error}.") from None
    if len(rows) < 2:
        raise ValueError(f"{path} needs a row of headings, and then a row for each student.")
    return Gradebook(rows, separator, encoding, start)


def participants(book: Gradebook) -> dict[str, int]:
    """In a Moodle grading worksheet, the row of each participant's number."""
    column = book.header.index("Identifier") if "Identifier" in book.header else 0
    found = {row: PARTICIPANT.fullmatch(book.cell(row, column)) for row in book.students()}
    matches = {row: match for row, match in found.items() if match}
    words = {match[1] for match in matches.values()}
    if len(matches) < len(found) or len(words) != 1 or len(words.pop()) < 3:
        return {}
    return {match[2]: row for row, match in matches.items()}


def plain(student: str) -> str:
    """An ID without the first zeros, which a spreadsheet may have dropped."""
    return re.sub(r"^0+(?=\d+$)", "", tidy(student))


def rows_by_id(book: Gradebook, wanted: set[str]) -> dict[str, int]:
    """The row of each ID, in the column that holds the most of those that are wanted."""
    columns = []
    for column in range(len(book.header)):
        ids = [(plain(book.cell(row, column)), row) for row in book.students()]
        repeated = {id for id, count in Counter(id for id, _ in ids).items() if count > 1}
        columns.append({id: row for id, row in ids if id and id in wanted - repeated})
    best = max(columns, key=len)
    if any(len(other) == len(best) and other != best for other in columns):
        raise ValueError(
            "Two columns of the class list fit the IDs equally. Delete the wrong one."
        )
    return best


def rows_of(book: Gradebook, results: list[Result]) -> list[tuple[int | None, int | None]]:
    """For each file, the row of whoever sent it, and the row of the ID that is typed in it."""
    senders = [sender_of(result.file) for result in results]
    by_typed_id = rows_by_id(book, {plain(result.student) for result in results})
    usernames = {plain(each.id) for each in senders if each and each.system == "Blackboard"}
    by_system = {"Moodle": participants(book), "Blackboard": rows_by_id(book, usernames)}
    by_system["Canvas"] = {}
    if book.is_canvas:
        ids = book.header.index("ID")
        by_system["Canvas"] = {plain(book.cell(row, ids)): row for row in book.students()}
    rows = []
    for result, sender in zip(results, senders):
        typed = by_typed_id.get(plain(result.student))
        if sender and by_system[sender.system]:
            rows.append((by_system[sender.system].get(plain(sender.id)), typed))
        else:
            rows.append((typed, typed))
    return rows
