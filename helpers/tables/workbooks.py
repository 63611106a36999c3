"""Workbooks: .xlsx, .xls and .ods. Their readers are plain Python, and so run in a browser too."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import numpy as np

from .files import check_size
from .grid import Grid, grid_of
from .proposal import Ambiguous
from .values import Cell

STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_CELLS = 10_000_000
ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
TABLE, OFFICE, TEXT, STYLE = (ODS % part for part in ("table", "office", "text", "style"))


@dataclass
class Sheet:
    name: str
    is_visible: bool
    rows: list[list[str]]
    merged: list[tuple[int, int, int]]  # its first row, the row after its last, and its column


def open_sheet(content: bytes, asked: str | None) -> Grid:
    """The sheet that is asked for, or the only visible one that has numbers."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that are not kept
            sheets = list(sheets_in(content))
    except Exception as error:  # each format fails in its own way
        raise ValueError(
            f"This workbook can't be read ({error!s:.100}). It may be damaged, locked or a zip "
            "archive. Save your data as .xlsx or CSV."
        ) from error
    chosen = [sheet for sheet in sheets if sheet.name == asked]
    visible = [sheet for sheet in sheets if sheet.is_visible and any(map(any, sheet.rows))]
    grids = {sheet.name: grid_from(sheet) for sheet in chosen or visible}
    offered = [name for name, grid in grids.items() if Cell.NUMBER in grid.looks] or list(grids)
    if offered and (len(offered) > 1 or asked not in (None, *offered)):
        raise Ambiguous(
            "sheet", "Which sheet holds your data?", {name: name for name in offered}
        )
    return grids[offered[0]] if offered else grid_from(Sheet("", True, [], []))


def sheets_in(content: bytes) -> Iterator[Sheet]:
    if not content.startswith(b"PK"):
        return xls_sheets(content)
    archive = ZipFile(BytesIO(content))
    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, it")
    return ods_sheets(archive) if "content.xml" in archive.namelist() else xlsx_sheets(content)


def grid_from(sheet: Sheet) -> Grid:
    """A merged cell holds its value in every row."""
    filled = {k: row for k, row in enumerate(sheet.rows) if any(row)}
    width = max((last_filled(row) + 1 for row in filled.values()), default=1)
    height = max(filled, default=0) + 1
    if height * width > MOST_CELLS:
        raise ValueError(
            f'The sheet "{sheet.name}" spans {height:,} rows and {width:,} columns. Look for a '
            "stray cell far from your data."
        )
    cells = np.full((height, width), "", object)
    for k, row in filled.items():
        cells[k, : len(row)] = row[:width]
    for first, end, column in sheet.merged:
        if first < height and column < width:
            cells[first:end, column] = cells[first, column]
    return grid_of([cells])


def last_filled(row: list[str]) -> int:
    return next(place for place in reversed(range(len(row))) if row[place])


def as_text(value: Any) -> str:
    """A cell's value as text, with 1.234 as 1.2340 so that it cannot mean 1234."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return re.sub(r"\.\d{3}$", r"\g<0>0", repr(float(value)).removesuffix(".0"))
    return str(value).removesuffix(" 00:00:00").replace("\0", "")


def xlsx_sheets(content: bytes) -> Iterator[Sheet]:
    import openpyxl

    book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = [[as_text(value) for value in row] for row in sheet.values]
        # Read-only, which takes a fraction of the memory, openpyxl does not list merged cells.
        source = ZipFile(BytesIO(content)).read(sheet._worksheet_path)
        merged = []
        for found in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source):
            left, top, _, bottom = openpyxl.utils.range_boundaries(found.decode())
            merged.append((top - 1, bottom, left - 1))
        yield Sheet(sheet.title, sheet.sheet_state == "visible", rows, merged)


def xls_sheets(content: bytes) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=StringIO())

    def value_of(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else moment
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for sheet in book.sheets():
        rows = [[as_text(value_of(cell)) for cell in row] for row in sheet.get_rows()]
        merged = [(first, end, left) for first, end, left, _ in sheet.merged_cells]
        yield Sheet(sheet.name, not sheet.visibility, rows, merged)


def ods_sheets(archive: ZipFile) -> Iterator[Sheet]:
    hidden_styles = set()
    rows: list[list[str]] = []
    merged: list[tuple[int, int, int]] = []
    cells = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == STYLE + "style":
            if any(part.get(TABLE + "display") == "false" for part in element):
                hidden_styles.add(element.get(STYLE + "name"))
        elif element.tag == TABLE + "table-row":
            row, spans = ods_row(element)
            merged += [(len(rows), len(rows) + span, column) for column, span in spans.items()]
            repeats = int(element.get(TABLE + "number-rows-repeated", 1))
            cells += repeats * max(1, len(row)) if row else 0
            if cells > MOST_CELLS or len(rows) + repeats > MOST_CELLS:
                raise ValueError(f"it has over {MOST_CELLS:,} cells")
            rows += [row] * repeats
            element.clear()
        elif element.tag == TABLE + "table":
            is_visible = element.get(TABLE + "style-name") not in hidden_styles
            yield Sheet(element.get(TABLE + "name", ""), is_visible, rows, merged)
            rows, merged = [], []


def ods_row(element: Element) -> tuple[list[str], dict[int, int]]:
    """A row's texts, and for each merged cell that starts in it, how many rows it spans."""
    row: list[str] = []
    spans = {}
    column = 0
    for cell in element:
        repeats = min(int(cell.get(TABLE + "number-columns-repeated", 1)), 2**14)
        if text := ods_text(cell):
            row += [""] * (column - len(row)) + [text] * repeats
            if span := cell.get(TABLE + "number-rows-spanned"):
                spans[column] = int(span)
        column += repeats
    return row, spans


def ods_text(cell: Element) -> str:
    """A number or a date is saved beside the text that shows it, which may be rounded."""
    if number := cell.get(OFFICE + "value"):
        return as_text(float(number))
    if date := cell.get(OFFICE + "date-value"):
        return as_text(date.replace("T", " "))
    if truth := cell.get(OFFICE + "boolean-value"):
        return truth.upper()
    for spaces in cell.iter(TEXT + "s"):
        spaces.text = " " * min(int(spaces.get(TEXT + "c", 1)), 100)
    return "\n".join("".join(line.itertext()) for line in cell.findall(TEXT + "p"))
