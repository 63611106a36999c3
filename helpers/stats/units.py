"""Clusters and strata: what is drawn whole, and within which level."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .samples import PANDAS, Sample


@dataclass
class Units:
    """The things that are drawn: single rows, or clusters. Each is drawn within its level."""

    unit_of_row: np.ndarray
    level_of_unit: np.ndarray
    level_names: list[Any]

    @cached_property
    def count(self) -> int:
        return len(self.level_of_unit)

    @cached_property
    def are_rows(self) -> bool:
        return self.count == len(self.unit_of_row)

    @cached_property
    def levels(self) -> list[np.ndarray]:
        """For each level, the numbers of its units."""
        in_order = self.level_of_unit.argsort(kind="stable")
        ends = np.bincount(self.level_of_unit).cumsum()
        return np.split(in_order, ends[:-1])

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.unit_of_row)

    @cached_property
    def ends(self) -> np.ndarray:
        return self.sizes.cumsum()

    @cached_property
    def rows_in_order(self) -> np.ndarray:
        return self.unit_of_row.argsort(kind="stable")

    def pick(self, rng: np.random.Generator, size: int) -> np.ndarray:
        """For each of `size` resamples, put a unit of its own level in every unit's place."""
        if len(self.level_names) == 1:
            return rng.integers(self.count, size=(size, self.count), dtype=np.intp)
        picks = np.empty((size, self.count), int)
        for picked in picks:
            for level in self.levels:
                picked[level] = level[rng.integers(len(level), size=len(level))]
        return picks

    def rows_of(self, picked: np.ndarray) -> np.ndarray:
        """The rows of the first picked unit, then those of the second, and so on."""
        if self.are_rows:
            return picked
        sizes = self.sizes[picked]
        shifts = self.ends[picked] - sizes.cumsum()  # from a unit's new place to its old one
        places = np.arange(sizes.sum()) + np.repeat(shifts, sizes)
        return self.rows_in_order[places]


def single_rows(n: int) -> Units:
    return Units(np.arange(n), np.zeros(n, int), [None])


@dataclass(frozen=True, eq=False)
class ByLabel:
    """The scheme that `clusters` or `strata` makes."""

    cluster: Any  # None, if single rows are drawn
    within: Any  # None, if all are drawn from one hat

    def units(self, sample: Sample) -> Units:
        unit_of_row = np.arange(len(sample))
        if self.cluster is not None:
            unit_of_row, cluster_names = codes_of(sample, self.cluster)
            if len(cluster_names) == 1:
                raise ValueError(
                    "Every row has the same label, and it takes two clusters or more."
                )
        level_of_unit = np.zeros(unit_of_row.max() + 1, int)
        if self.within is None:
            return Units(unit_of_row, level_of_unit, [None])
        level_of_row, level_names = codes_of(sample, self.within)
        level_of_unit[unit_of_row] = level_of_row
        astride = unit_of_row[level_of_unit[unit_of_row] != level_of_row]
        if len(astride):
            raise ValueError(
                f"The cluster {cluster_names[astride[0]]!r} has rows in two levels of `within`. "
                "If it is one cluster, leave `within` out. If the labels start anew in each "
                'level, name both columns: clusters(["arm", "school"], within="arm").'
            )
        return Units(unit_of_row, level_of_unit, level_names)

    def __call__(self, sample: Sample) -> Any:
        """A draw of each resample's row numbers."""
        units = self.units(sample)
        return lambda rng, size: [units.rows_of(picked) for picked in units.pick(rng, size)]


def clusters(column: Any, within: Any = None) -> ByLabel:
    """The scheme that draws whole clusters, such as schools with all their pupils.

    Args:
        column: The name of a column or of the index, a list of names, or a label for each row.
        within: Another such column, whose levels each keep their number of clusters. Use it
            for the arms of a trial.

    A cluster that is drawn twice is two clusters, so its copy gets a label of its own.

    >>> def typical_school(table):
    ...     return table.groupby("school")["score"].mean().mean()
    >>> scheme = clusters("school", within="sector")
    >>> round(bootstrap(load_pupils(), typical_school, scheme=scheme, B=200, seed=1).se, 1)
    0.2
    """
    if column is None:
        raise ValueError('Give clusters a column: clusters("school").')
    return ByLabel(column, within)


def strata(column: Any) -> ByLabel:
    """The scheme that draws rows within each level of a column, so that each keeps its size.

    Args:
        column: The name of a column or of the index, a list of names, or a label for each row.

    >>> resample([1, 1, 7], scheme=strata(["a", "a", "b"])).tolist()
    [[1, 1, 7]]
    """
    if column is None:
        raise ValueError('Give strata a column: strata("arm").')
    return ByLabel(None, column)


def codes_of(sample: Sample, column: Any) -> tuple[np.ndarray, list[Any]]:
    """Each row's label as a number, counted from 0 as they first appear; and the labels."""
    labels = labels_of(sample, column)
    gaps = labels.to_frame().isna().any(axis=1).sum()
    if gaps:
        raise ValueError(f"{gaps} rows have no label. Give them one, or drop them.")
    codes, names = pd.factorize(labels)
    return codes, names.tolist()


def with_index(sample: Sample) -> pd.DataFrame:
    """The sample as a table, in which each named level of the index is a column too."""
    table = pd.DataFrame(sample)
    levels = [name for name in table.index.names if name not in (None, *table.columns)]
    return table.reset_index(levels) if levels else table


def names_in(table: pd.DataFrame, column: Any) -> list[Any]:
    """The names that `column` is or lists. There are none if it is a label for each row."""
    names = column if isinstance(column, list) else [column]
    if len(names) < len(table) and all(np.ndim(n) == 0 and n in table.columns for n in names):
        return names
    return []


def labels_of(sample: Sample, column: Any) -> pd.Index:
    """Each row's label: from a named column or several, from the index, or as given."""
    table = with_index(sample)
    if names := names_in(table, column):
        return table.set_index(names).index
    if np.ndim(column) == 0 or len(column) != len(table):
        raise ValueError(
            f"There is no column {column!r:.60}. Name one of {list(table.columns)}, or give "
            f"{len(table)} labels, one for each row."
        )
    if isinstance(column, pd.Series) and isinstance(sample, PANDAS):
        return pd.Index(column.reindex(sample.index))  # match by index, as pandas does
    return pd.Index(column)
