"""A sample is an array, a Series or a DataFrame, and each resample of it is of the same kind."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .validation import as_array, finite, is_text, long_enough, refuse

Sample = Any
PANDAS = (pd.Series, pd.DataFrame)


@dataclass(frozen=True)
class Groups:
    """Independent samples, each resampled by itself. Make one with `groups`."""

    samples: tuple[Any, ...]


def groups(*samples: Any) -> Groups:
    """Mark samples as independent groups, which `bootstrap` resamples each by itself.

    Args:
        samples: Two or more. The statistic gets one argument for each.

    >>> bootstrap(groups([4, 6, 8], [1, 3]), lambda a, b: a.mean() - b.mean()).estimate
    4.0
    """
    if len(samples) < 2:
        raise ValueError("groups needs at least two samples: groups(a, b).")
    return Groups(samples)


class WholeNumbers(np.ndarray):
    """A list of whole numbers, as an array that still gives Python's own numbers to a loop.

    With NumPy's integers, statistics.mean and its relatives round their answer down.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(self.tolist()) if self.ndim == 1 else super().__iter__()

    def __array_wrap__(self, array: Any, *context: Any) -> Any:
        return array.view(WholeNumbers) if array.ndim else array[()]


def sample_of(data: Any, name: str = "data") -> Sample:
    """A private copy of `data`. A table may have gaps, since the statistic may not use them."""
    if isinstance(data, Groups):
        raise ValueError("Only bootstrap() takes groups. Pass one sample here.")
    if isinstance(data, pd.DataFrame):
        return pd.DataFrame(long_enough(data, name), copy=True)  # without attrs, which are slow
    values = long_enough(as_array(data, name), name)
    refuse(pd.isna(values), "missing", values, name)
    if values.dtype.kind == "O" and isinstance(values.flat[0], dict):
        raise ValueError(f"`{name}` holds dictionaries. Make it a table: pd.DataFrame(data).")
    is_mixed = values.dtype.kind == "O" and values.ndim == 1 and 0 < is_text(values).mean() < 1
    if is_mixed or values.dtype.kind == "f":
        finite(values, name)
    if isinstance(data, pd.Series):
        return data.copy()
    listed = isinstance(data, (list, tuple, range)) and values.dtype.kind in "biu"
    return values.view(WholeNumbers) if listed else values


def all_numbers(sample: Sample) -> bool:
    """Whether every column holds numbers, or True and False."""
    kinds = sample.dtypes if isinstance(sample, pd.DataFrame) else [sample.dtype]
    return all(kind.kind in "biuf" for kind in kinds)


def as_stack(sample: Sample) -> np.ndarray:
    """The sample's values in one array. A table of numbers and True or False becomes numbers."""
    if isinstance(sample, pd.DataFrame) and all_numbers(sample) and sample.dtypes.nunique() > 1:
        return sample.to_numpy(float)
    return np.asarray(sample)


def holds_dates(index: pd.Index) -> bool:
    return index.inferred_type in ("datetime64", "datetime", "date", "period")


def stays_in_place(index: pd.Index) -> bool:
    """Dates and row numbers belong to a position. Any other label belongs to its row."""
    row_numbers = index.dtype.kind in "iu" and index.name is None
    return (row_numbers or holds_dates(index)) and index.is_unique


def like(sample: Sample, values: np.ndarray) -> Sample:
    """New values in the place of a sample's. A column keeps its type if they fit it."""
    if isinstance(sample, pd.Series):
        return typed_like(sample, pd.Series(values, sample.index, name=sample.name))
    if not isinstance(sample, pd.DataFrame):
        return values
    table = pd.DataFrame(values, sample.index, sample.columns)
    for place in np.flatnonzero(sample.dtypes != values.dtype):
        table.isetitem(place, typed_like(sample.iloc[:, place], table.iloc[:, place]))
    return table


def typed_like(old: pd.Series, new: pd.Series) -> pd.Series:
    known = old.dtype == new.dtype or new.isin(old.astype(object)).all()
    return new.astype(old.dtype) if known else new.infer_objects()
