"""Which rows of a grid are data, and what its columns are called and hold."""

import re
from typing import Any

import numpy as np

from . import headers
from .files import Grid
from .values import JOINED_DATE, PROBE, YES_NO, Cell, as_numbers, by_shape, kind

ALL_VALUES = "all values"  # the name for a list that is typed across the lines


class Layout:
    """The columns' `names` and `kinds`, the `rows` that hold data, and the lines `left_out`."""

    def __init__(self, grid: Grid, header: int | None) -> None:
        if header is None and grid.kinds.any() and grid.lines.is_unique:
            header = headers.find_header(grid)
        if header and header not in grid.lines:
            raise ValueError(f"No row starts on line {header}, so it can't be the header.")
        self.grid, self.header, self.ragged = grid, header or 0, False
        self.is_row = np.ones(len(grid.lines), bool)
        self.left_out: dict[int, str] = {}
        self.find_rows()
        self.find_kinds()

    @property
    def rows(self) -> np.ndarray:
        return np.arange(len(self.is_row), dtype=np.int32)[self.is_row]

    def leave_out(self, rows: Any, reason: str) -> None:
        self.left_out |= dict.fromkeys(self.grid.lines[rows].tolist(), reason)
        self.is_row[rows] = False

    def columns_of(self, kind: str) -> list[str]:
        return [name for name in self.names if self.kinds.get(name) == kind]

    def find_rows(self) -> None:
        """Name the columns, and leave out the titles, notes and blank lines."""
        grid, (height, width) = self.grid, self.grid.kinds.shape
        richest = grid.kinds.max(axis=1)
        filled, measured = richest > Cell.BLANK, richest >= Cell.TYPO
        top = grid.lines.get_loc(self.header) if self.header else -1
        start, head = top + 1, grid.row(top) if self.header else []
        self.leave_out(np.flatnonzero(filled[: max(top, 0)]), "is above the header")
        self.is_row[top] = not self.header
        while start < height - 1 and filled[start] and not measured[start]:
            cells, gap = grid.row(start), width == 1 and grid.kinds[start, 0] == Cell.GAP
            title = width > 1 and " " in cells[0] and not any(cells[1:]) and measured.any()
            if gap or not (headers.is_second_header(cells) if head else title):
                break
            self.leave_out([start], "is part of the header" if head else "is a title")
            start += 1
        last = height - 1 - measured[::-1].argmax() if measured.any() else -1
        for row in range(height - 1, max(last, start, height - PROBE), -1):
            if filled[row] and not headers.is_note(grid, row, last):
                break
            self.leave_out([row], "is a note" if filled[row] else "is blank")
        if head:
            alike = np.flatnonzero((grid.kinds == grid.kinds[top]).all(axis=1) & ~measured)
            same = (grid.texts[grid.codes[alike]] == head).all(axis=1)
            self.leave_out(alike[same & self.is_row[alike]], "repeats the header")
        kept = filled & self.is_row
        if width == 1 and kept.any():  # in one column, a blank line between two values is a gap
            filled[kept.argmax() : height - kept[::-1].argmax()] = True
        self.leave_out(np.flatnonzero(~filled), "is blank")
        self.head, second = self.aligned(head), grid.row(top + 1) if start > top + 1 else []
        self.names = headers.column_names(self.head, second, width)

    def aligned(self, head: list[str]) -> list[str]:
        """The header over its columns: R gives its row names none, and a title names nothing."""
        count = max((j + 1 for j, name in enumerate(head) if name), default=0)
        one_short = 0 < count == len(head) - 1 and self.grid.separator
        if one_short and (self.grid.quoted or counts_rows(self.probe(0))):
            return ["", *head[:-1]] if self.grid.kinds[self.rows[:PROBE], -1].all() else head
        return [] if self.grid.separator == " " and count != len(head) else head

    def probe(self, column: int) -> list[str]:
        """The first cells of a column that are not gaps."""
        filled = (self.grid.kinds[:, column] > Cell.GAP) & self.is_row
        return self.grid.texts[self.grid.codes[:, column][filled][:PROBE]].tolist()

    def find_kinds(self) -> None:
        self.top = {name: self.probe(j) for j, name in enumerate(self.names)}
        self.kinds = {name: kind_of(texts) for name, texts in self.top.items()}
        self.top[ALL_VALUES] = self.top[self.names[0]]

    def find_list(self) -> None:
        """Numbers with no header may be one list. They are if only the last line is short."""
        kinds, headed = set(self.kinds.values()), any(self.head)
        if not self.grid.lines.is_unique:  # one long line, which was read as a column
            self.kinds = {ALL_VALUES: "number"}
        if len(self.names) == 1 or kinds - {"label"} != {"number"}:
            return
        *full, last = (self.grid.kinds > 0).sum(axis=1, dtype=np.int32)[self.is_row].tolist()
        wrapped = kinds == {"number"} and len(set(full)) == 1 and full[0] > max(last, 2)
        if not headed and (wrapped or not full):
            self.kinds = {ALL_VALUES: "number"}
        elif kinds == {"number"} and (not headed or self.grid.separator == " "):
            self.kinds[ALL_VALUES], self.ragged = "number", len({*full, last}) > 1

    def check_alignment(self) -> None:
        """Refuse a line in which a cell seems to have slipped into the next column."""
        if len(self.kinds) == 1:
            return
        grid, kinds = self.grid, self.grid.kinds[self.is_row]
        numeric = np.array([self.kinds[name] == "number" for name in self.names])
        widths = (kinds > 0).sum(axis=1, dtype=np.int32)
        bad = (
            (widths > 1)
            & (widths != len(numeric))
            & (grid.separator == " " and not self.ragged)
        )
        for j in range(1, len(numeric)):
            number, filled, before = kinds[:, j] == Cell.NUMBER, kinds[:, j] > 0, kinds[:, :j]
            unnamed, rare = not any(self.head[j:]), 2 * filled.sum() < len(filled)
            if unnamed and rare and grid.separator and not self.ragged:  # a line is too long
                misplaced = ((before == Cell.NUMBER) != numeric[:j]) & (before > Cell.GAP)
                bad |= number | (filled & misplaced.any(axis=1))
            if numeric[j - 1] and (not numeric[j] or unnamed and rare):  # one cell to the right
                bad |= number & (kinds[:, j - 1] == Cell.BLANK)
            spare = unnamed and any(self.head)
            if grid.separator == "," and numeric[j - 1] and (spare or rare or not numeric[j]):
                # A comma for a point splits 24,6 in two.
                pairs = grid.texts[grid.codes[self.rows[number], j - 1 : j + 1]]
                if spare or np.mean(["." in text for text in self.probe(j - 1)]) > 0.5:
                    bad[number] |= np.strings.isdigit(np.strings.lstrip(pairs, "-")).all(axis=1)
        if bad.any():
            raise ValueError(
                f"{grid.cite(self.rows[bad.argmax()])}, does not have one cell for each column. "
                "Look for a missing cell, or a separator inside a number or a name."
            )


def counts_rows(texts: list[str]) -> bool:
    """Whether these are 0, 1, 2 and so on, or 1, 2, 3."""
    counts = [str(number) for number in range(max(len(texts), 3) + 1)]
    return [text.removesuffix(".0") for text in texts] in (counts[:-1], counts[1:])


def kind_of(texts: list[str]) -> str:
    """A number, a date, yes/no or a label. One cell in five tells: the rest may be typos."""
    if not texts:
        return "label"
    kinds, joined = by_shape(texts, kind), [bool(re.fullmatch(JOINED_DATE, t)) for t in texts]
    if np.mean(kinds == Cell.DATE) >= 0.2 or np.mean(joined) >= 0.8:
        return "date"
    if all(text.lower() in YES_NO for text in texts):
        return "yes/no"
    if np.isin(kinds, [Cell.NUMBER, Cell.TYPO]).mean() >= 0.2:
        return "number"
    return (
        "number" if np.isfinite(as_numbers(texts, texts)).any(axis=0).mean() >= 0.8 else "label"
    )
