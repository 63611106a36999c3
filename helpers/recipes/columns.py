"""Take a recipe's columns out of a table, with errors that name the column and the value."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd


@dataclass
class Rows:
    """The rows that a recipe uses, in the table's order."""

    index: pd.Index
    unit: np.ndarray  # the number of each row's cluster, or of the row itself
    cluster: Any  # the column's name, or None
    left_out: int  # for a gap

    def name_of(self, place: int) -> str:
        """A row as its owner would look it up: "line 12" in a table that was read from a file."""
        return f"{'line' if self.index.name == 'line' else 'row'} {self.index[place]}"

    def where(self, chosen: np.ndarray) -> "Rows":
        return Rows(self.index[chosen], self.unit[chosen], self.cluster, self.left_out)


def column_of(table: Any, name: Any) -> pd.Series:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            f"A recipe takes a table, not a {type(table).__name__}. Use read_table(file), or "
            'pd.DataFrame({"name": values}).'
        )
    uses = list(table.columns).count(name)
    if uses == 0:
        raise ValueError(
            f"There is no column {name!r}. Choose from {list(table.columns)[:30]}."
        )
    if uses > 1:
        raise ValueError(f"{uses} columns are named {name!r}. Rename all but one.")
    return table[name]


def complete_rows(table: Any, names: list[Any], cluster: Any) -> tuple[pd.DataFrame, Rows]:
    """These columns, without the rows that have a gap in any of them."""
    names = names if cluster is None else [*names, cluster]
    for name in names:
        column_of(table, name)
        if names.count(name) > 1:
            raise ValueError(f"The column {name!r} is given twice. Choose different columns.")
    used = pd.DataFrame({name: table[name].array for name in names}, table.index, copy=False)
    complete = np.logical_and.reduce([pd.notna(used[name].array) for name in names])
    if not complete.all():
        used = used[complete]
    if len(used) < 2:
        raise ValueError(
            f"It takes 2 rows or more with no gap in {names}, and there are {len(used)}."
        )
    unit = np.arange(len(used)) if cluster is None else pd.factorize(used[cluster])[0]
    if unit.max() == 0:
        raise ValueError(
            f"Every row of {cluster!r} is {used[cluster].iloc[0]!r}, and it takes two clusters."
        )
    return used, Rows(used.index, unit, cluster, len(table) - len(used))


def numbers_in(column: pd.Series) -> np.ndarray:
    if column.dtype.kind not in "biuf":
        for value in column:
            if not isinstance(value, int | float | np.number | np.bool_):
                raise ValueError(
                    f"The column {column.name!r} must hold numbers, and has {first_odd(column)} "
                    "Correct it, or read the file with read_table."
                )
    values = column.to_numpy(float)
    too_large = abs(values) > 1e150
    if too_large.any():
        place = too_large.argmax()
        raise ValueError(
            f"The column {column.name!r} has {values[place]} at {column.index[place]}. "
            "Correct it, or leave that row out."
        )
    return values


def first_odd(column: pd.Series) -> str:
    """The value that keeps a column from being numbers, or else its first."""
    place = pd.to_numeric(column.astype(str), errors="coerce").isna().to_numpy().argmax()
    return f"{column.iloc[place]!r:.60} at {column.index[place]}."


def are_ones_and_noughts(values: np.ndarray) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def has_level(column: pd.Series, levels: list[Any]) -> np.ndarray:
    """Which rows have one of these levels."""
    codes, present = pd.factorize(column)
    return np.array([level in levels for level in present.tolist()] + [False])[codes]


def check_levels(column: pd.Series, levels: list[Any], may_be_absent: bool) -> None:
    """Refuse a level that the column lacks, unless it is plainly an outcome that did not occur."""
    present = column.dropna().unique().tolist()
    possible = list(present)
    if may_be_absent and isinstance(column.dtype, pd.CategoricalDtype):
        possible = column.cat.categories.tolist()
    for level in levels:
        is_other_outcome = len(present) == 1 and is_another(level, present[0])
        if level not in possible and not (may_be_absent and is_other_outcome):
            raise ValueError(
                f"The column {column.name!r} has no level {level!r}. It has {present[:20]}."
            )


def is_another(level: Any, only: Any) -> bool:
    """Whether a level is of the same kind as the only one there is, and no misspelling of it."""
    if isinstance(level, str) != isinstance(only, str):
        return False
    return str(level).strip().casefold() != str(only).strip().casefold()


def as_list(counted: Any, name: Any) -> list[Any]:
    is_several = isinstance(counted, set) or np.ndim(counted) > 0
    levels = list(counted) if is_several else [counted]
    if not levels:
        raise ValueError(f"Name at least one level of {name!r} that counts.")
    return levels
