"""A file as a table, in which every line is the header, a row, or left out with a reason."""

import re
import warnings
from collections.abc import Iterable
from functools import partial

import numpy as np
import pandas as pd

from .files import File, read_grid
from .layout import ALL_VALUES, Layout
from .summaries import find_summaries
from .values import CHUNK, READERS, Ambiguous, Cell, as_numbers, decimal_question

ORDERS = {"Day first": True, "Month first": False}
SUMMARIES = {"Leave them out": True, "They are data": False}


class Table(Layout):
    """A layout whose columns can be read, each with one decimal mark and one order of dates."""

    def __init__(
        self,
        file: File,
        header: int | None = None,
        separator: str | None = None,
        decimal: str | None = None,
        dayfirst: bool | None = None,
        sheet: str | None = None,
        summaries: bool | None = None,
    ) -> None:
        if decimal not in (None, ".", ",") or separator not in (None, "", *",;\t| :"):
            raise ValueError('`decimal` is "." or ",". `separator` is , ; : |, tab, space, "".')
        super().__init__(read_grid(file, sheet, separator, decimal), header)
        self.told = {"number": [decimal == ".", decimal == ","]}  # which reading to take
        self.told["date"] = [dayfirst == order for order in ORDERS.values()]
        self.drop_summaries(summaries)
        self.find_kinds()
        self.find_list()
        self.check_alignment()

    def drop_summaries(self, answer: bool | None) -> None:
        """Leave out totals and means. Where it is not sure, ask."""
        columns = self.columns_of("number")[:12]
        readings = ((self.names.index(n), *self.readings(n, "number")) for n in columns)
        numbers, rows = {j: ways[0][places] for j, ways, places in readings}, self.rows
        with warnings.catch_warnings(action="ignore"):  # about the spread of a single value
            found = list(find_summaries(self.grid, rows, numbers)) if numbers else []
        unsure = [f"{self.grid.cite(rows[at])}, {why}." for at, why, sure in found if not sure]
        if unsure and answer is None:
            question = " ".join([*unsure[:5], "Are such lines summaries?"])
            raise Ambiguous("summaries", question, SUMMARIES)
        for at, reason, sure in found:
            if answer is not False or (sure and unsure):  # "no" answers only what was asked
                self.leave_out([rows[at]], reason)

    def cells(self, name: str, of: np.ndarray) -> np.ndarray:
        """A column of the grid's codes or kinds; or all the filled cells, line by line."""
        if name == ALL_VALUES:
            return of[self.is_row[:, None] & (self.grid.kinds > Cell.BLANK)]
        return of[:, self.names.index(name)][self.is_row]

    def readings(self, name: str, kind: str) -> tuple[np.ndarray, np.ndarray]:
        """A column's distinct texts, in each way that fits most cells; and each cell's place."""
        places, distinct = pd.factorize(self.cells(name, self.grid.codes))
        read = READERS.get(kind) or partial(as_numbers, like=self.top[name])
        chunks = np.array_split(distinct, 1 + len(distinct) // CHUNK)
        both = np.hstack([read(self.grid.texts[chunk].tolist()) for chunk in chunks])
        fits, told = pd.notna(both) @ np.bincount(places), self.told.get(kind, [])
        return both[told if any(told) else fits == fits.max()], places.astype(np.int32)

    def first(self, name: str, among: np.ndarray) -> tuple[int, str]:
        """The line and the text of the first of these cells of a column."""
        lines = np.broadcast_to(self.grid.lines.to_numpy()[:, None], self.grid.codes.shape)
        line, code = (self.cells(name, of)[among.argmax()] for of in (lines, self.grid.codes))
        return line, self.grid.texts[code][:60]

    def column(self, name: str, kind: str) -> pd.Series:
        """A column read as this kind, with NaN for its gaps."""
        if name != ALL_VALUES and self.ragged and self.grid.separator == " ":
            raise ValueError(f'Lines of unequal length have no columns. Choose "{ALL_VALUES}".')
        ways, places = self.readings(name, kind)
        gaps, way = self.cells(name, self.grid.kinds) <= Cell.GAP, 0
        if (bad := pd.isna(ways[0])[places] & ~gaps).any():
            where = 'Line {}: "{}"'.format(*self.first(name, bad))
            raise ValueError(f'{where} is not a {kind} written like the others in "{name}".')
        if (unclear := (ways[0] != ways[-1])[places] & ~gaps).any():
            way = self.settle(name, kind, *self.first(name, unclear))
        column = pd.Series(ways[way][places], name=name, copy=False)
        if kind == "yes/no":
            return column.astype("boolean" if gaps.any() else bool)
        return column.mask(gaps) if kind == "label" else column

    def settle(self, name: str, kind: str, line: int, text: str) -> int:
        """Which of two readings the rest of the file points to. If it does not, ask."""
        if kind == "date":
            question = f'Day and month can\'t be told apart in "{text}": which comes first?'
            raise Ambiguous("dayfirst", question, ORDERS)
        texts = [text for other in self.columns_of("number")[:50] for text in self.top[other]]
        fits = np.isfinite(as_numbers([re.sub(r"[^\d.,]", "", text) for text in texts], []))
        proven = np.flatnonzero((fits & ~fits[::-1]).any(axis=1))
        # Plain CSV has decimal points, unless it has the habits of a country of decimal commas.
        own, dates = self.top[name], [t for n in self.columns_of("date") for t in self.top[n]]
        habits = [re.match(r"(1[3-9]|[23]\d)[-/.]\d", date) for date in dates]
        habits += [re.search(r",|R\$|€", text) for text in own]
        if any("." not in text for text in own):  # 1.200 beside 950
            habits += [re.search(r"\.\d\d0$", text) for text in own]
        plain = self.grid.separator == "," and not self.grid.quoted and not self.told["date"][0]
        if len(proven) == 1 or (not len(proven) and plain and not any(habits)):
            return proven.max(initial=0)
        raise decimal_question(text, line)

    def frame(self, columns: Iterable[str], labels: Iterable[str] = ()) -> pd.DataFrame:
        """These columns by line, each as its own kind unless it is among the `labels`."""
        names, labels = list(columns), list(labels)
        if unknown := [name for name in names + labels if name not in self.kinds]:
            raise ValueError(
                f"There is no column {unknown[0]!r}. Choose from {self.names[:30]}."
            )
        if not self.is_row.any():
            raise ValueError("No rows were found in this file.")
        if ALL_VALUES in names and len(names) > 1:
            raise ValueError(f'"{ALL_VALUES}" is one list, and has no other columns beside it.')
        kinds = {name: "label" if name in labels else self.kinds[name] for name in names}
        table = pd.DataFrame(
            {name: self.column(name, kinds[name]) for name in names}, copy=False
        )
        each = (self.grid.kinds[self.is_row] > 0).sum(axis=1) if ALL_VALUES in names else 1
        table.index = self.grid.lines[self.is_row].repeat(each).rename("line")
        left_out = dict(sorted(self.left_out.items()))
        table.attrs = {"kinds": kinds, "header": self.header, "left_out": left_out}
        return table
