"""Turn a file into a grid of text. Its format is told by its content, not by its name."""

import csv
import re
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit

from . import packages, workbooks
from .files import MAX_BYTES, File, load
from .grid import CHUNK, PROBE, Grid, grid_of
from .proposal import Options
from .separators import ONE_COLUMN, find_separator, single_spaced

AS_TYPED = {"dtype": object, "na_filter": False, "skip_blank_lines": False, "low_memory": False}


def open_grid(file: File, options: Options) -> Grid:
    content = load(file)
    if isinstance(content, bytes):
        if content.startswith(workbooks.STARTS):
            return workbooks.open_sheet(content, options.sheet)
        if packages.is_spss(content) or packages.is_stata(content):
            return packages.open_data(content)
        decoded = UnicodeDammit(content or b" ", user_encodings=["utf-8", "cp1252"])
        content = decoded.unicode_markup or ""
    if "\0" in content:
        raise ValueError("This is not text or a workbook. Save it as CSV (UTF-8) or .xlsx.")
    content = content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    content = content.removesuffix("\n")
    if not content.strip():
        return grid_of([np.array([[""]], object)])
    separator = options.separator
    if separator is None:
        separator = find_separator(content, options.decimal)
    return split_text(content, separator or ONE_COLUMN)


def split_text(text: str, separator: str) -> Grid:
    """Blank lines stay, so that each row knows its line."""
    if separator == " ":
        text = single_spaced(text)
    counts = [len(row) for row in islice(rows_in(text[:2_000_000], separator), 2 * PROBE)]
    if separator == " " or separator * 50 in text:  # padding would make columns of nothing
        text = re.sub(rf"(?m)(?<![{separator}])[{separator}]++$", "", text)
    data = text.encode(errors="replace") + b"\n"
    mark = separator.encode()
    height = text.count("\n") + 1
    width = 1 + max(line.count(mark) for line in BytesIO(data)) if mark in data else 1
    width = max(width, *counts) if '"' in text else width  # a row may run over several lines
    if width > PROBE and height == 1 and '"' not in text:
        column = split_text(text.replace(separator, "\n"), ONE_COLUMN)
        return replace(column, lines=np.ones_like(column.lines), is_one_list=True)
    if width * height > 2 * MAX_BYTES:
        raise ValueError(f"One line has {width:,} cells, far more than the others.")

    layout = {"sep": separator, "names": range(width), "skipinitialspace": True}
    try:
        chunks = pd.read_csv(BytesIO(data), chunksize=1 + CHUNK // width, **layout, **AS_TYPED)
        grid = grid_of(chunk.to_numpy() for chunk in chunks)
    except pd.errors.ParserError as error:
        first_lines(text, separator)
        raise ValueError(f"No rows could be told apart: {error}") from None
    lines = grid.lines
    if '"' in text and len(lines) != height:
        lines = np.array(first_lines(text, separator)[: len(lines)])
    is_quoted = text.startswith('"')
    return replace(
        grid, lines=lines, separator=separator, is_quoted=is_quoted, cell_counts=counts
    )


def rows_in(text: str, separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_BYTES)
    return csv.reader(
        text.split("\n"), delimiter=separator, skipinitialspace=True, strict=strict
    )


def first_lines(text: str, separator: str) -> list[int]:
    """The line on which each row starts, where a quoted cell runs over several."""
    lines = [1]
    rows = rows_in(text, separator, strict=True)
    try:
        for _ in rows:
            lines.append(rows.line_num + 1)
    except csv.Error:
        raise ValueError(f"Line {lines[-1]} has an unmatched quotation mark.") from None
    return lines
