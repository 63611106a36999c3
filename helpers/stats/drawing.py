"""Draw resamples that are of the sample's own kind: arrays, Series or tables."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .batches import Seed
from .copies import Labeller, Place, copy_numbers, identifying
from .loop import batches_of_resamples
from .samples import PANDAS, Sample, all_numbers, as_stack, like, sample_of, stays_in_place
from .schemes import Blocks, Draw, Scheme, blocks, iid, permutation
from .units import ByLabel, Units, clusters, names_in, single_rows, strata, with_index
from .validation import whole_number


class Source:
    """A sample to draw from.

    The copies of a unit get new labels in the `relabelled` places. Row numbers and dates are
    laid out anew for each resample, unless the index is among the places that are `looked_up`.
    """

    def __init__(
        self,
        sample: Sample,
        scheme: Scheme,
        units: Units,
        relabelled: Sequence[Place] = (),
        looked_up: Sequence[Place] = (),
    ) -> None:
        self.sample = sample
        self.scheme = scheme
        self.units = units
        self.looked_up = looked_up
        in_place = isinstance(sample, PANDAS) and stays_in_place(sample.index)
        self.lays_out_index = in_place and not any(place.in_index for place in looked_up)
        self.labellers = {place: Labeller(place.labels(sample)) for place in relabelled}

    @cached_property
    def draw(self) -> Draw:
        """draw(rng, size) gives `size` resamples."""
        sample, scheme = self.sample, self.scheme
        if isinstance(scheme, ByLabel):
            return lambda rng, size: self.take(self.units.pick(rng, size))
        if not moves_rows(scheme):
            draw_values = checked(scheme, as_stack(sample))
        elif isinstance(sample, PANDAS):
            pick = scheme(np.arange(len(sample)))
            return lambda rng, size: self.take(pick(rng, size))
        else:
            draw_values = scheme(sample)
        if isinstance(sample, PANDAS):
            return lambda rng, size: [like(sample, values) for values in draw_values(rng, size)]
        return lambda rng, size: draw_values(rng, size).view(type(sample))

    def take(self, picks: np.ndarray) -> Any:
        """A resample for each row of unit numbers: in one array if they fit, or else a list."""
        if self.units.are_rows and isinstance(self.sample, np.ndarray):
            return self.sample.take(picks, axis=0)
        return [self.take_one(picked) for picked in picks]

    def take_one(self, picked: np.ndarray, copies: np.ndarray | None = None) -> Sample:
        """The picked units. `copies` says which copy of its unit each is, counting from 0."""
        rows = self.units.rows_of(picked)
        resample = self.sample.take(rows, axis=0)
        if self.lays_out_index:
            if self.units.are_rows and len(rows) == self.units.count:
                resample.index = self.sample.index
            elif self.sample.index.dtype.kind in "iu":
                resample.index = pd.RangeIndex(len(rows))
        if self.labellers:
            copies = copy_numbers(picked) if copies is None else copies
            copy_of_row = np.repeat(copies, self.units.sizes[picked])
            for place, labeller in self.labellers.items():
                place.put(resample, labeller.of(rows, copy_of_row))
        return resample


def moves_rows(scheme: Scheme) -> bool:
    """Whether a scheme's resamples are made of the sample's own rows."""
    return scheme in (iid, permutation) or isinstance(scheme, Blocks | ByLabel)


def units_of(sample: Sample, scheme: Scheme) -> Units:
    if scheme in (blocks, clusters, strata):
        raise ValueError(
            'Give blocks a length, and clusters or strata a column: blocks(20), strata("arm").'
        )
    return scheme.units(sample) if isinstance(scheme, ByLabel) else single_rows(len(sample))


def cluster_names(sample: Sample, scheme: Scheme) -> list[Any]:
    """The names of the columns that the scheme's clusters come from."""
    if not isinstance(scheme, ByLabel) or scheme.cluster is None:
        return []
    if isinstance(scheme.cluster, pd.Series) and isinstance(sample, pd.DataFrame):
        return [name for name, column in sample.items() if column.equals(scheme.cluster)]
    return names_in(with_index(sample), scheme.cluster)


def source_of(sample: Sample, scheme: Scheme) -> Source:
    """A sample to draw from, when there is no statistic to fit its labels to."""
    units = units_of(sample, scheme)
    return Source(
        sample, scheme, units, identifying(sample, units, cluster_names(sample, scheme))
    )


def resample(data: Any, *, scheme: Scheme = iid, B: int = 1, seed: Seed = None) -> Any:
    """Draw resamples, and compute nothing.

    Args:
        data: A list, an array, a Series or a table.
        scheme: How a resample is drawn.
        B: How many resamples.
        seed: A whole number, to get the same ones again.

    They come in one array of shape (B, n, ...). They come in a list if they fit in none: for
    clusters, and for a table with strata, text or dates.

    >>> resample([1, 2, 3], B=2, seed=1).tolist()
    [[2, 2, 3], [3, 1, 1]]
    """
    sample = sample_of(data)
    B = whole_number(B, "B")
    by_label = isinstance(scheme, ByLabel)
    has_clusters = isinstance(scheme, ByLabel) and scheme.cluster is not None
    stays_a_table = isinstance(sample, pd.DataFrame) and (by_label or not all_numbers(sample))
    if has_clusters or stays_a_table:
        return list(source_of(sample, scheme).draw(np.random.default_rng(seed), B))
    source = Source(as_stack(sample), scheme, units_of(sample, scheme))
    drawn = batches_of_resamples([source.draw], sample.size, B, seed)
    return np.concatenate([batch for (batch,) in drawn])


def checked(scheme: Scheme, values: np.ndarray) -> Draw:
    """The scheme's draw function, with checks, since learners write their own."""
    draw = scheme(values.copy()) if callable(scheme) else None
    if not callable(draw):
        raise ValueError(
            "A scheme is a function of the data that returns draw(rng, size), such as iid."
        )

    def draw_and_check(rng: np.random.Generator, size: int) -> np.ndarray:
        batch = np.array(draw(rng, size))
        if batch.shape != (size, *values.shape):
            raise ValueError(
                f"The scheme's draw(rng, {size}) gave shape {batch.shape}. "
                f"It must give {(size, *values.shape)}: one resample in each row."
            )
        return batch

    return draw_and_check
