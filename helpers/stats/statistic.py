"""Call a learner's function on the data and on its resamples, and gather the numbers."""

import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import isfunction, signature
from typing import Any

import numpy as np
import pandas as pd

from .reductions import is_reduction, reduce
from .samples import Sample, all_numbers, as_stack

Function = Callable[..., Any]

UNDEFINED = (ArithmeticError, LookupError, ValueError)  # such as a group with no rows left
NUMBER = (float, int, np.number)
NAMED = (Mapping, pd.Series, pd.DataFrame)


class Statistic:
    """A function of the samples. It has `estimates`, and `names` if there are several."""

    def __init__(self, function: Function, samples: list[Sample], vectorized: bool) -> None:
        if not callable(function):
            raise ValueError(
                "`statistic` must be a function, such as np.mean with no brackets."
            )
        check_arguments(function, len(samples))
        if vectorized and not all(map(all_numbers, samples)):
            raise ValueError("vectorized=True needs data that holds only numbers.")
        self.function = function
        self.vectorized = vectorized
        self.takes_axis = vectorized and "axis" in signature(function).parameters
        self.first_error = ""  # why it was undefined on a resample
        value = self.of_the_data(samples)
        self.names = names_of(value)
        self.estimates = self.numbers(value)
        if not np.isfinite(self.estimates).all():
            tables = [sample for sample in samples if isinstance(sample, pd.DataFrame)]
            gaps = [column for table in tables for column in with_gaps(table)]
            cause = f" These columns have missing values: {', '.join(gaps)}." if gaps else ""
            raise ValueError(f"The statistic is undefined on the data itself.{cause}")
        one_column = samples[0].ndim == 1 and all_numbers(samples[0])
        is_numpys = is_reduction(function) and one_column and self.names is None
        self.takes_batches = vectorized or is_numpys

    def of_the_data(self, samples: list[Sample]) -> Any:
        """What the function gives for the data itself."""
        arguments = [as_stack(sample) if self.vectorized else sample for sample in samples]
        try:
            with np.errstate(all="ignore"):
                return self.value_of(*(argument.copy() for argument in arguments))
        except TypeError as error:
            if all(map(all_numbers, samples)):
                raise
            raise ValueError(
                f"The statistic fails on the data itself, which is not all numbers: {error!s:.200}. "
                'Pick its columns, as in lambda t: t["score"].mean(). Keep the labels in the '
                'table: rows that belong together need scheme=clusters("school").'
            ) from error

    def value_of(self, *resample: Sample) -> Any:
        """What the function gives for one resample, which has a part for each group."""
        if not self.vectorized:
            return self.function(*resample)
        rows = self.rows_of(*(part[None] for part in resample))
        return rows.iloc[0] if isinstance(rows, pd.DataFrame) else rows[0]

    def rows_of(self, *batches: np.ndarray) -> Any:
        """A vectorized function's row of results for each resample."""
        options = {"axis": -1 if batches[0].ndim == 2 else 1} if self.takes_axis else {}
        value = self.function(*batches, **options)
        rows = pd.DataFrame(value) if isinstance(value, Mapping) else np.asarray(value)
        if rows.shape[:1] != (len(batches[0]),):
            raise ValueError(
                f"With vectorized=True the function gets {len(batches[0])} resamples, one in each "
                f"row, and must give a row for each. It gave shape {rows.shape}: use axis=-1."
            )
        return rows

    def of_batch(self, *batches: np.ndarray) -> np.ndarray:
        """The numbers of every resample in a batch."""
        rows = self.rows_of(*batches) if self.vectorized else reduce(self.function, batches[0])
        return np.asarray(rows, float).reshape(len(batches[0]), len(self.estimates))

    def of_one(self, *resample: Sample) -> Any:
        """The number or numbers of one resample, with NaN if the statistic is undefined."""
        try:
            value = self.value_of(*resample) if self.vectorized else self.function(*resample)
        except UNDEFINED as error:
            return self.undefined(repr(error))
        if self.names is None:
            return value if isinstance(value, NUMBER) else self.numbers(value)[0]
        if isinstance(value, NAMED) and set(flat(value).keys()) != set(self.names):
            # Without one level, a regression's other coefficients may mean something else.
            return self.undefined("its numbers have other names, as when a level is not drawn")
        return self.numbers(value)

    def undefined(self, cause: str) -> Any:
        self.first_error = self.first_error or cause
        return np.nan if self.names is None else np.full(len(self.names), np.nan)

    def on_trial(self, *altered: Sample) -> np.ndarray:
        """The numbers of data that we have altered. Any failure is NaN, and nothing is said."""
        try:
            with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
                return self.numbers(self.value_of(*altered))
        except Exception:
            return np.full(len(self.estimates), np.nan)

    def numbers(self, value: Any) -> np.ndarray:
        """One result as a row of floats. Named numbers are matched by name."""
        if self.names is not None and isinstance(value, NAMED):
            named = dict(flat(value).items())
            value = [named.get(name, np.nan) for name in self.names]
        row = np.ravel(value)
        # pd.NA, a Fraction, or no number at all.
        if row.dtype.kind == "O" and value is not None:
            with suppress(TypeError, ValueError):
                row = np.where(pd.isna(row), np.nan, row).astype(float)
        if row.dtype.kind not in "biuf" or not row.size:
            raise ValueError(
                f"The statistic must return numbers, and it returned {value!r:.80}."
            )
        expected = len(self.names) if self.names else 1
        if row.size != expected:
            raise ValueError(
                f"The statistic gave {row.size} numbers for a resample, and "
                f"{expected} for the data. It must always give as many."
            )
        return row.astype(float)


def flat(value: Any) -> Any:
    return value.unstack() if isinstance(value, pd.DataFrame) else value


def names_of(value: Any) -> list[Any] | None:
    """The names of a statistic's numbers, or None if it gives only one."""
    if isinstance(value, Mapping):
        return list(value)
    if np.size(value) <= 1:
        return None
    if not isinstance(value, (pd.Series, pd.DataFrame)):
        return list(getattr(value, "_fields", range(np.size(value))))
    if not flat(value).index.is_unique:
        raise ValueError("Two of the statistic's numbers have the same name.")
    return list(flat(value).index)


def check_arguments(function: Function, count: int) -> None:
    """Refuse a function that cannot take this many groups."""
    fits = count == 1 or not is_reduction(function)
    if isfunction(function):
        try:
            signature(function).bind_partial(*range(count))
        except TypeError:
            fits = False
    if not fits:
        raise ValueError(
            f"The statistic gets {count} argument(s), one for each group, and this one cannot "
            "take them. For two groups, write: lambda a, b: np.mean(a) - np.mean(b)."
        )


def with_gaps(table: pd.DataFrame) -> list[str]:
    """The columns that have missing values, each with their number."""
    return [f"{name} ({count})" for name, count in table.isna().sum().items() if count]
