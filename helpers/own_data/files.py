"""Turn a path, an upload or pasted text into a grid of cells."""

import csv
import os
import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZipFile, is_zipfile

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit

from .separators import ONE_COLUMN, find_separator, single_spaced
from .values import CHUNK, PROBE, Ambiguous, Cell, by_shape, kind

MAX_BYTES = 50_000_000
File = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]
LOOKS_LIKE_PATH = re.compile(r"[/\\~].*|[A-Za-z]:.*|.*\.[A-Za-z]\w{1,4}|[^\d,;]+|\S*[/\\]\S*")
AS_TYPED = {"dtype": object, "na_filter": False, "skip_blank_lines": False, "low_memory": False}


class Grid:
    """A cell's text is texts[codes[row, column]]: a string for each takes too much memory."""

    def __init__(self, chunks: Iterable[pd.DataFrame], separator: str = "") -> None:
        texts: list[np.ndarray] = []
        codes, kinds, self.separator, self.quoted = [], [], separator, False
        for chunk in chunks:
            places, distinct = pd.factorize(chunk.to_numpy().ravel())
            places, stripped = places.reshape(chunk.shape), [text.strip() for text in distinct]
            codes.append(places.astype(np.int32) + sum(map(len, texts)))
            kinds.append(by_shape(stripped, kind).astype(np.int8)[places])
            texts.append(np.array(stripped, np.dtypes.StringDType()))
        self.texts, self.kinds = np.concatenate(texts), np.concatenate(kinds)
        width = 1 + np.flatnonzero(self.kinds.any(axis=0)).max(initial=0)
        self.codes, self.kinds = np.concatenate(codes)[:, :width], self.kinds[:, :width]
        self.lines = pd.RangeIndex(1, len(self.kinds) + 1)  # where each row is in the file

    def row(self, row: int) -> list[str]:
        return self.texts[self.codes[row]].tolist()

    def cite(self, row: int) -> str:
        return f'Line {self.lines[row]}, "{" | ".join(filter(None, self.row(row))):.80}"'


def load(file: File) -> bytes | str:
    """The content of a path, an upload or pasted text, up to the size limit."""
    if isinstance(file, str) and "\n" not in file.strip() and len(file) < 1000:
        name = file.strip().strip("\"'")
        if re.match(r"https?://|ftp://|www\.", name):
            raise ValueError("That is a web address. Download the file, then choose it here.")
        file = Path(name) if os.path.isfile(name) or LOOKS_LIKE_PATH.fullmatch(name) else file
    if isinstance(file, os.PathLike):
        if not os.path.isfile(path := os.path.expanduser(file)):
            problem = "This is a folder" if os.path.isdir(path) else "There is no such file"
            raise ValueError(f"{problem}: {path}")
        try:
            with open(path, "rb") as opened:
                return load(opened)
        except OSError as error:
            raise ValueError(f"{path} can't be opened: {error.strerror}.") from error
    if not isinstance(file, str | bytes | bytearray | memoryview):
        if not hasattr(file, "read"):
            raise ValueError("Give a file's path, an uploaded file or pasted text.")
        if file.seekable():
            file.seek(0)  # the same upload is read again after each question
        file = file.read(MAX_BYTES + 1)
    check_size(len(file), "The file")
    return file if isinstance(file, str) else bytes(file)


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is larger than {MAX_BYTES // 10**6} MB. Keep fewer columns.")


def read_grid(
    file: File, sheet: str | None, separator: str | None, decimal: str | None
) -> Grid:
    """Open a workbook or a text, told apart by their content."""
    text = load(file)
    if isinstance(text, bytes):
        if text.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return workbook_grid(text, sheet)
        decoder = UnicodeDammit(text or b" ", user_encodings=["utf-8", "cp1252"])
        text = decoder.unicode_markup or ""
    if "\0" in text:
        raise ValueError("This is not text or a workbook. Save it as CSV (UTF-8) or .xlsx.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    separator = find_separator(text, decimal) if separator is None else separator
    return text_grid(text if text.strip() else "NA", separator or ONE_COLUMN)


def text_grid(text: str, separator: str) -> Grid:
    """Split text into cells. Blank lines stay, so that each row knows its line."""
    text = single_spaced(text) if separator == " " else text
    if separator == " " or separator * 50 in text:  # padding would make columns of nothing
        text = re.sub(rf"(?m)(?<![{separator}])[{separator}]++$", "", text)
    data, mark, height = text.encode() + b"\n", separator.encode(), text.count("\n") + 1
    width = 1 + (max(line.count(mark) for line in BytesIO(data)) if mark in data else 0)
    if width > PROBE and height == 1 and '"' not in text:  # one long list
        grid = text_grid(text.replace(separator, "\n"), ONE_COLUMN)
        grid.lines = pd.Index(np.ones(len(grid.lines), int))
        return grid
    if width * height > 2 * MAX_BYTES:
        raise ValueError(f"One line has {width:,} cells, far more than the others.")
    layout = {"sep": separator, "names": range(width), "skipinitialspace": True}
    try:
        chunks = pd.read_csv(BytesIO(data), chunksize=1 + CHUNK // width, **layout, **AS_TYPED)
        grid = Grid(chunks, separator)
    except pd.errors.ParserError as error:
        first_lines(text, separator)
        raise ValueError(f"No rows could be told apart: {error}") from None
    if '"' in text and len(grid.lines) != height:
        grid.lines = pd.Index(first_lines(text, separator)[: len(grid.lines)])
    grid.quoted = text.startswith('"')
    return grid


def first_lines(text: str, separator: str) -> list[int]:
    """The line on which each row starts, where a quoted cell runs over several."""
    lines = [1]
    rows = csv.reader(text.split("\n"), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        lines.extend(rows.line_num + 1 for _ in rows)
    except csv.Error:
        raise ValueError(f"Line {lines[-1]} has an unmatched quotation mark.") from None
    return lines


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    """The sheet asked for, or the only visible one that has numbers."""
    parts = ZipFile(BytesIO(content)).infolist() if is_zipfile(BytesIO(content)) else []
    check_size(sum(part.file_size for part in parts), "The unpacked workbook")
    options = {"skip_empty_area": False, "preserve_errors": True}  # pandas blanks an error
    try:
        book = pd.ExcelFile(BytesIO(content), engine="calamine").book
        visible = [s.name for s in book.sheets_metadata if str(s.visible).endswith(".Visible")]
        names = [str(sheet)] if sheet in book.sheet_names else visible
        sheets = {name: book.get_sheet_by_name(name).to_python(**options) for name in names}
    except Exception as error:  # each format fails in its own way
        raise ValueError(
            f"This workbook can't be read ({error!s:.80}). It may be damaged, locked or a zip "
            "archive, or have a stray cell very far away. Save your data as .xlsx or CSV."
        ) from error
    tables = {name: pd.DataFrame(rows, dtype=object) for name, rows in sheets.items() if rows}
    grids = {name: Grid([table.map(as_text)]) for name, table in tables.items()}
    offered = [name for name in grids if Cell.NUMBER in grids[name].kinds] or list(grids)
    if offered and (len(offered) > 1 or sheet not in (None, *offered)):
        raise Ambiguous("sheet", "Which sheet holds your data?", dict(zip(offered, offered)))
    return grids[offered[0]] if offered else text_grid("NA", ONE_COLUMN)


def as_text(cell: object) -> str:
    """A workbook's cell as text, with 1.234 as 1.2340 so that it can't mean 1234."""
    text = str(cell).removesuffix(".0")
    return re.sub(r"\.\d{3}$", r"\g<0>0", text) if isinstance(cell, float) else str(cell)
