"""A row or a cluster that is drawn twice is two, so each copy gets a label of its own.

Otherwise `groupby` and `nunique` would merge the copies, and pandas would align each with both.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .samples import PANDAS, Sample, stays_in_place
from .units import Units


@dataclass(frozen=True)
class Place:
    """Where a sample keeps some labels: in a column, or in a level of its index."""

    in_index: bool
    position: int
    name: Any

    def labels(self, sample: Sample) -> pd.Index:
        if self.in_index:
            return sample.index.get_level_values(self.position)
        return pd.Index(sample.iloc[:, self.position])

    def put(self, sample: Sample, labels: pd.Index) -> None:
        if not self.in_index:
            sample.isetitem(self.position, labels.array)
            return
        levels = [sample.index.get_level_values(k) for k in range(sample.index.nlevels)]
        levels[self.position] = labels.rename(self.name)
        sample.index = pd.MultiIndex.from_arrays(levels) if len(levels) > 1 else levels[0]


def places_in(sample: Sample) -> list[Place]:
    if not isinstance(sample, PANDAS):
        return []
    columns = sample.columns if isinstance(sample, pd.DataFrame) else []
    places = [Place(False, position, name) for position, name in enumerate(columns)]
    return places + [Place(True, k, name) for k, name in enumerate(sample.index.names)]


def identifying(sample: Sample, units: Units, cluster_names: list[Any]) -> list[Place]:
    """The labels that say which unit a row is: the cluster's, and an index with no repeats."""
    places = places_in(sample)
    named = [place for place in places if place.name in cluster_names]
    found = [max(named, key=lambda place: place.labels(sample).nunique())] if named else []
    if places and sample.index.is_unique:
        in_place = units.are_rows and stays_in_place(sample.index)
        found += [] if in_place or places[-1] in found else [places[-1]]
    return found


def nested(sample: Sample, units: Units) -> list[Place]:
    """Other labels that each belong to one unit, such as a school's name or a pupil's ID."""
    found = []
    for place in places_in(sample):
        if place.in_index and (sample.index.nlevels == 1 and sample.index.is_unique):
            continue
        labels = place.labels(sample)
        if labels.dtype.kind in "iuO" and labels.inferred_type != "mixed":
            codes, names = pd.factorize(labels, use_na_sentinel=False)
            unit_of_label = np.empty(len(names), int)
            unit_of_label[codes] = units.unit_of_row
            if np.array_equal(unit_of_label[codes], units.unit_of_row):
                found.append(place)
    return found


def copy_numbers(picked: np.ndarray) -> np.ndarray:
    """For each pick, how often its unit has been picked before."""
    order = picked.argsort(kind="stable")
    in_order = picked[order]
    first_place = in_order.searchsorted(in_order)
    copies = np.empty_like(picked)
    copies[order] = np.arange(len(picked)) - first_place
    return copies


class Labeller:
    """Labels for copies: after 24 come 124 and 224, and after "Oak" comes "Oak (2)"."""

    def __init__(self, labels: pd.Index) -> None:
        self.codes, self.names = pd.factorize(labels, use_na_sentinel=False)
        self.is_category = isinstance(labels, pd.CategoricalIndex)
        if self.is_category:
            self.names = pd.Index(self.names.tolist())
        self.known = self.names  # then those of all second copies, of all third ones, ...

    def of(self, rows: np.ndarray, copies: np.ndarray) -> pd.Index:
        count = len(self.names)
        while len(self.known) <= count * copies.max():
            self.known = self.known.append(self.names_of_copy(len(self.known) // count))
        labels = self.known.take(self.codes[rows] + count * copies)
        return labels.astype("category") if self.is_category else labels

    def names_of_copy(self, copy: int) -> pd.Index:
        names = self.names
        if names.dtype.kind in "iuf" and abs(names).max() < 10**12:
            step = 10 ** len(str(int(names.max()) - int(names.min()) + 1))
            wide = names if names.dtype.itemsize == 8 else names.astype(f"{names.dtype.kind}8")
            return wide + copy * step
        if names.dtype.kind == "M":
            return names + copy * (names.max() - names.min() + pd.Timedelta(days=1)).as_unit(
                "s"
            )
        fresh = names.astype(str) + f" ({copy + 1})"
        while fresh.isin(self.known).any():
            fresh += "'"
        return fresh
