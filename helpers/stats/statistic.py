"""Call a learner's function on the data and on its resamples, and gather the numbers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import isfunction, signature
from typing import Any

import numpy as np
import pandas as pd

from .batches import as_stack
from .reductions import is_reduction, reduce
from .samples import Sample, all_numbers

Function = Callable[..., Any]

UNDEFINED = (ArithmeticError, LookupError, ValueError)  # such as a group with no rows left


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
        self.function, self.vectorized = function, vectorized
        self.takes_axis = vectorized and "axis" in signature(function).parameters
        self.first_error = ""  # why it was undefined on a resample
        try:
            with np.errstate(all="ignore"):
                value = self.first_value(samples)
        except TypeError as error:
            if all(map(all_numbers, samples)):
                raise
            raise ValueError(
                f"The statistic fails on the data itself, which is not all numbers: {error!s:.200}. "
                'Pick its columns, as in lambda t: t["score"].mean(). Keep the labels in the '
                'table: rows that belong together need scheme=clusters("school").'
            ) from error
        self.names = names_of(value)
        self.estimates = self.numbers(value)
        if not np.isfinite(self.estimates).all():
            gaps = [
                name for s in samples if isinstance(s, pd.DataFrame) for name in with_gaps(s)
            ]
            cause = f" These columns have missing values: {', '.join(gaps)}." if gaps else ""
            raise ValueError(f"The statistic is undefined on the data itself.{cause}")
        one_column = samples[0].ndim == 1 and all_numbers(samples[0])
        self.reduces = is_reduction(function) and one_column and self.names is None
        self.stacked = self.reduces or vectorized

    def first_value(self, samples: list[Sample]) -> Any:
        """What the function gives for the data itself."""
        if not self.vectorized:
            return self.function(*(sample.copy() for sample in samples))
        value = self.at_once(*(as_stack(sample)[None].copy() for sample in samples))
        return value.iloc[0] if isinstance(value, pd.DataFrame) else value[0]

    def at_once(self, *batches: np.ndarray) -> Any:
        """A vectorized function's row of results for each resample."""
        axis = {"axis": -1 if batches[0].ndim == 2 else 1}
        value = self.function(*batches, **(axis if self.takes_axis else {}))
        value = pd.DataFrame(value) if isinstance(value, Mapping) else np.asarray(value)
        if value.shape[:1] != (len(batches[0]),):
            raise ValueError(
                f"With vectorized=True the function gets {len(batches[0])} resamples, one in each "
                f"row, and must give a row for each. It gave shape {value.shape}: use axis=-1."
            )
        return value

    def __call__(self, *batches: Any) -> np.ndarray:
        """A row of numbers for each resample, with NaN where the statistic is undefined."""
        listed = isinstance(batches[0], list)  # resamples that fit in no array
        with np.errstate(all="ignore"):
            if self.reduces and not listed:
                rows = reduce(self.function, batches[0])
            elif not self.vectorized:
                rows = list(map(self.one, *batches))
            elif listed:
                rows = [self.at_once(*(r[None] for r in each)) for each in zip(*batches)]
            else:
                rows = self.at_once(*batches)
        return np.asarray(rows, float).reshape(len(batches[0]), len(self.estimates))

    def one(self, *resamples: Sample) -> Any:
        """The numbers of one resample."""
        single = self.names is None
        try:
            value = self.function(*resamples)
        except UNDEFINED as error:
            self.first_error = self.first_error or repr(error)
            return np.nan if single else np.full(len(self.estimates), np.nan)
        if single and isinstance(value, (float, int, np.number)):
            return value
        return self.numbers(value)[0] if single else self.numbers(value)

    def numbers(self, value: Any) -> np.ndarray:
        """One result as a row of floats. Named numbers are matched by name."""
        if self.names is not None and isinstance(value, (Mapping, pd.Series, pd.DataFrame)):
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
        if row.size != len(self.names or [0]):
            raise ValueError(
                f"The statistic gave {row.size} numbers for a resample, and "
                f"{len(self.names or [0])} for the data. It must always give as many."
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
