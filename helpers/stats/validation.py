"""Checks on what a caller passes in, with messages that name the cause."""

import os
from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

GROUP_BY = pd.api.typing.SeriesGroupBy | pd.api.typing.DataFrameGroupBy
NOT_DATA: dict[Any, str] = {
    str | bytes | os.PathLike: "is text or a file's name. Read it first: read_table(file)",
    Set: "is a set, which has lost its repeated values. Use the list that it was made from",
    Iterator: "is a generator, which can be read only once. Wrap it in list(...)",
    Mapping: "is a dictionary. Make it a table, pd.DataFrame(data), or groups(a, b)",
    GROUP_BY: "is a groupby. Pass the table itself, with scheme=strata(column) or "
    "scheme=clusters(column)",
}


def numbers(data: Any, name: str = "data") -> np.ndarray:
    """A private copy of `data` as one column of finite numbers, at least two long."""
    values = long_enough(as_array(data, name), name)
    if values.ndim > 1:
        raise ValueError(f"`{name}` must be one column of numbers, not shape {values.shape}.")
    return finite(values, name)


def stack_of_series(data: Any, name: str) -> np.ndarray:
    """One series, or one in each row, as floats. A large stack is not copied."""
    if isinstance(data, pd.DataFrame):
        raise ValueError(
            f'`{name}` is a table, whose days run downwards. Pass one column, table["name"], '
            "or each column as a row: table.to_numpy().T."
        )
    is_plain_array = isinstance(data, np.ndarray) and not np.ma.isMA(data)
    series = data if is_plain_array else as_array(data, name)
    return finite(np.asarray(series), name).astype(float, copy=False)


def long_enough(data: Any, name: str) -> Any:
    count = len(data) if data.ndim else 1
    if count < 2:
        raise ValueError(f"`{name}` needs at least 2 values, and has {count}.")
    return data


def as_array(data: Any, name: str) -> np.ndarray:
    """Copy `data` into an array, unless it is something else or could mean two things."""
    for kind, cause in NOT_DATA.items():
        if isinstance(data, kind):
            raise ValueError(f"`{name}` {cause}.")
    if isinstance(data, (tuple, list)) and data and np.ndim(data[0]) > 0:
        widths = {np.size(row) for row in data}
        if isinstance(data, tuple) or len(widths) > 1 or len(data) <= max(2, *widths):
            raise ValueError(
                f"`{name}` holds {len(data)} separate columns. If they are pairs, keep the "
                "rows together: np.column_stack([x, y]), or a DataFrame. If they are "
                "independent groups, say so: groups(x, y). If they are rows: np.array(rows)."
            )
    if np.ma.is_masked(data):
        data = data.astype(float).filled(np.nan)
    values = np.array(data, order="C")
    if values.dtype.kind in "US" and not isinstance(data, np.ndarray):
        return np.array(data, dtype=object)  # or [1, 2, "x"] would turn 1 and 2 into text
    return values


def is_text(values: np.ndarray) -> np.ndarray:
    return np.vectorize(lambda value: isinstance(value, str), [bool])(values)


def finite(values: np.ndarray, name: str) -> np.ndarray:
    """Refuse text, gaps and infinities, saying how many there are and where the first is."""
    if values.dtype.kind in "OU":
        refuse(is_text(values), "text", values, name)
        refuse(pd.isna(values), "missing", values, name)
        values = np.array(values.tolist())
    if values.dtype.kind not in "biuf":
        raise ValueError(f"`{name}` must hold only numbers, not dates or other objects.")
    if not np.isfinite(values).all():
        refuse(np.isnan(values), "missing", values, name)
        refuse(np.isinf(values), "infinite", values, name)
    return values


def refuse(bad: np.ndarray, kind: str, values: np.ndarray, name: str) -> None:
    """Raise an error about the `bad` values, if there are any."""
    if bad.any():
        first = tuple(np.argwhere(bad)[0])
        count = bad.sum()
        noun = "values" if count > 1 else "value"
        raise ValueError(
            f"`{name}` has {count} {kind} {noun}. The first is "
            f"'{values[first]}', at position {first[0]}. Correct it, or leave that row out."
        )


def whole_number(value: Any, name: str, least: int = 1) -> int:
    """`value` as an int, if it is a whole number of at least `least`."""
    is_number = isinstance(value, (int, float, np.number))
    if not (is_number and value >= least and float(value) % 1 == 0):
        raise ValueError(f"`{name}` must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def tail_share(level: float, B: float = np.inf, tails: int = 2) -> float:
    """The share left out in each tail at this level, if B resamples can reach that far."""
    if not isinstance(level, (int, float, np.number)) or not 0 < level < 1:
        raise ValueError(
            f"`level` must lie between 0 and 1, not {level!r}. For 95%, write 0.95."
        )
    share = (1 - level) / tails
    needed = int(np.ceil(round(1 / share, 6))) - 1
    if needed > B:
        raise ValueError(
            f"B = {B} resamples are too few for level={level}. It takes at least {needed}: "
            f"try B={max(1000, 10 * (needed + 1))}."
        )
    return share
