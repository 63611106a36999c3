"""The three readers that a learner calls."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from .cells import open_grid
from .files import File
from .guess import propose
from .prices import prices_in
from .proposal import ALL_VALUES, Options
from .read import Unreadable, apply, choose, for_one_column, measurements, read_column


def read_table(
    file: File,
    columns: Iterable[str] | None = None,
    *,
    labels: Iterable[str] = (),
    **options: Any,
) -> pd.DataFrame:
    """Read a table, with each column as its own kind and each row under its line's number.

    Args:
        file: A path, an upload or pasted text.
        columns: The names of the columns to read. The default is all of them.
        labels: The names of columns to keep as text.
        options: Answers to the reader's questions, such as `decimal` or `missing`.

    `attrs["left_out"]` lists the other lines, each with its reason.

    >>> read_table("name;age\\nAnn;41\\nBo;-99", missing=["-99"])["age"].tolist()
    [41.0, nan]
    """
    said = Options(**options)
    grid = open_grid(file, said)
    proposal = propose(grid, said)
    if columns is None:
        columns = [name for name in proposal.columns if name != ALL_VALUES] or [ALL_VALUES]
    try:
        return apply(grid, proposal, as_names(columns), as_names(labels))
    except Unreadable as error:
        advice = (
            "Correct it, call it a gap with missing=[text], or keep the text: labels=[name]."
        )
        raise ValueError(f"{error} {advice}") from None


def as_names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def read_sample(file: File, column: str | None = None, **options: Any) -> pd.Series:
    """Read one column of numbers, in file order and without its gaps. Yes and no are 1 and 0.

    Args:
        file, options: As for `read_table`.
        column: Its name. The default is the only column that may be a measurement.

    `attrs["skipped"]` counts the gaps.

    >>> read_sample("20.4 19.3 21").tolist()
    [20.4, 19.3, 21.0]
    """
    said = Options(**options)
    grid = open_grid(file, said)
    proposal = propose(grid, said)
    choices = measurements(proposal)
    name = choose(
        proposal, column, choices, choices, "No column of numbers was found in this file."
    )
    proposal = for_one_column(grid, proposal, name)
    kind = "yes/no" if proposal.columns[name].kind == "yes/no" else "number"
    values = read_column(grid, proposal, name, kind)
    sample = (values.dropna(ignore_index=True) if values.hasnans else values).astype(float)
    if sample.empty:
        raise ValueError(f'No numbers were found in "{name}": every cell is a gap or an error.')
    skipped = len(values) - len(sample)
    sample.attrs = {"skipped": skipped, "columns": choices, "left_out": proposal.left_out}
    return sample


def read_prices(
    file: File, column: str | None = None, dayfirst: bool | None = None, **options: Any
) -> pd.Series:
    """Read prices by date, oldest first.

    Args:
        file, options: As for `read_table`.
        column: Their name. The default is the adjusted close, or else the close.
        dayfirst: Whether 01/02/2018 is in February.

    `attrs["repeats"]` counts the rows that were dropped for repeating a date and its price.

    >>> read_prices("Date,Close\\n2020-01-03,11\\n2020-01-02,10").tolist()
    [10.0, 11.0]
    """
    said = Options(dayfirst=dayfirst, **options)
    grid = open_grid(file, said)
    return prices_in(grid, propose(grid, said), column, said)
