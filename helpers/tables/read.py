"""Apply a proposal to its grid. Nothing here guesses."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from .columns import numbers_in
from .grid import Cells, Grid
from .proposal import ALL_VALUES, Ambiguous, Column, Proposal
from .values import YES_NO, Cell, as_dates, as_numbers, as_times


class Unreadable(ValueError):
    """A cell is not of its column's kind."""


def cells_of(grid: Grid, proposal: Proposal, name: str) -> Cells:
    rows = grid.rows_without([proposal.header, *proposal.left_out])
    return grid.cells(rows, proposal.columns[name].position)


def apply(grid: Grid, proposal: Proposal, names: list[str], labels: list[str]) -> pd.DataFrame:
    """These columns by line, each as its own kind unless it is among the `labels`."""
    if proposal.questions:
        raise proposal.questions[0]
    for name in names + labels:
        if name not in proposal.columns:
            raise ValueError(
                f"There is no column {name!r}. Choose from {list(proposal.columns)[:30]}."
            )
    if ALL_VALUES in names and len(names) > 1:
        raise ValueError(f'"{ALL_VALUES}" is one list, and has no other columns beside it.')
    lines = cells_of(grid, proposal, names[0] if names else next(iter(proposal.columns))).lines
    if not len(lines):
        raise ValueError("No rows were found in this file.")
    kinds = {name: "label" if name in labels else proposal.columns[name].kind for name in names}
    columns = {name: read_column(grid, proposal, name, kind) for name, kind in kinds.items()}
    table = pd.DataFrame(columns, copy=False)
    table.index = pd.Index(lines, dtype=np.int64, name="line")
    table.attrs = {"kinds": kinds, "header": proposal.header, "left_out": proposal.left_out}
    return table


def read_column(grid: Grid, proposal: Proposal, name: str, kind: str) -> pd.Series:
    """A column read as a "number", "date", "time", "yes/no" or "label", with NaN for its gaps."""
    if proposal.questions:
        raise proposal.questions[0]
    column = proposal.columns[name]
    cells = cells_of(grid, proposal, name)
    gaps = cells.gaps(column.gaps, among_labels=kind in ("label", "yes/no"))
    values = values_in(cells, column, kind)
    bad = pd.isna(values) & ~gaps
    if bad.any():
        line, text = cells.first(bad)
        raise Unreadable(
            f'Line {line}: "{text}" is not a {kind} written like the others in "{name}".'
        )
    if column.questions and kind != "label":
        raise column.questions[0]
    if kind == "number" and column.gaps:  # -99 also stands for -99.0
        gaps |= np.isin(values, as_numbers(column.gaps, "."))
    series = pd.Series(values, name=name, copy=False)
    if gaps.any():
        series = series.mask(gaps)
    if kind == "yes/no":
        return series.astype("boolean" if gaps.any() else bool)
    return series


def values_in(cells: Cells, column: Column, kind: str) -> np.ndarray:
    if kind == "number":
        return numbers_in(column, cells)
    if kind == "date":
        return cells.each(partial(as_dates, dayfirst=column.dayfirst))
    if kind == "time":
        return cells.each(as_times)
    if kind == "yes/no":
        return cells.each(
            lambda texts: np.array([YES_NO.get(t.lower(), np.nan) for t in texts])
        )
    return cells.each(lambda texts: np.array(texts, object))


def for_one_column(grid: Grid, proposal: Proposal, name: str) -> Proposal:
    """Lines that are blank in this column cannot change it, so nobody need be asked about them."""
    position = proposal.columns[name].position
    rows = np.flatnonzero(np.isin(grid.lines, proposal.unsure))
    if position is None or (grid.looks[rows, position] != Cell.BLANK).any():
        return proposal
    return replace(proposal, questions=[q for q in proposal.questions if q.option != "skip"])


def measurements(proposal: Proposal) -> list[str]:
    return [name for name, column in proposal.columns.items() if column.is_measurement]


def choose(
    proposal: Proposal, asked: str | None, choices: list[str], likely: list[str], nothing: str
) -> str:
    """The column that is asked for, or the only likely one. Otherwise ask."""
    for question in proposal.questions:
        if question.option == "header":  # the names depend on it
            raise question
    if not choices:
        raise ValueError(nothing)
    words = "Which column do you want to analyse?"
    if asked is not None:
        alike = [name for name in choices if name.lower() == str(asked).strip().lower()]
        likely = [asked] if asked in choices else alike
        words = f'No column of numbers is named "{asked}": which one do you want?'
    if len(likely) == 1 and likely[0] in choices:
        return likely[0]
    raise Ambiguous("column", words, {name: name for name in choices})
