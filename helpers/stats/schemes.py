"""Schemes: the ways to draw a resample.

A scheme is a function. `scheme(data)` does any set-up once and returns `draw(rng, size)`,
which gives an array of `size` resamples.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from .samples import PANDAS, Sample
from .validation import whole_number

Draw = Callable[[np.random.Generator, int], Any]
Scheme = Callable[[Any], Draw]


def iid(data: np.ndarray) -> Draw:
    """Draw n rows with replacement: the ordinary bootstrap."""
    data, n = np.asarray(data), len(data)
    return lambda rng, size: data.take(rng.integers(n, size=(size, n)), axis=0)


def permutation(data: np.ndarray) -> Draw:
    """Shuffle the rows: each appears exactly once."""
    data, rows = np.asarray(data), np.arange(len(data))
    return lambda rng, size: data.take(rng.permuted(np.tile(rows, (size, 1)), axis=1), axis=0)


@dataclass(frozen=True)
class Blocks:
    """The scheme that `blocks` makes."""

    length: int
    kind: str

    def __call__(self, data: np.ndarray) -> Draw:
        data, length = np.asarray(data), self.length
        if length >= len(data):
            raise ValueError(f"Blocks of {length} need more than the {len(data)} rows given.")
        if self.kind == "stationary":
            return random_blocks(data, length)
        return fixed_blocks(data, length, wrap=self.kind == "circular")


def blocks(length: int, kind: str = "circular") -> Blocks:
    """Draw runs of neighbouring rows: "moving", "circular" or "stationary" blocks."""
    if kind not in ("moving", "circular", "stationary"):
        raise ValueError(f'`kind` must be "moving", "circular" or "stationary", not {kind!r}.')
    return Blocks(whole_number(length, "length"), kind)


def fixed_blocks(data: np.ndarray, length: int, wrap: bool) -> Draw:
    """Glue together blocks of one length. With `wrap`, the first row follows the last."""
    n = len(data)
    rows = np.concatenate([data, data[: length - 1]]) if wrap else data
    every_block = np.moveaxis(sliding_window_view(rows, length, axis=0), -1, 1)

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        starts = rng.integers(len(every_block), size=(size, -(-n // length)))
        return every_block[starts].reshape(size, -1, *data.shape[1:])[:, :n]

    return draw


def random_blocks(data: np.ndarray, length: int) -> Draw:
    """Walk along the rows, and at each step jump to a random one with chance 1 / length."""
    n = len(data)
    twice = np.concatenate([data, data])  # so that a block can run past the end

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        # One number decides both things: below n it is a jump, and the row to jump to.
        target = rng.integers(n * length, size=size * n)
        target[::n] %= n  # every resample begins with a jump
        jumps = np.flatnonzero(target < n)
        rows = np.repeat(target[jumps] - jumps, np.diff(jumps, append=size * n))
        rows += np.arange(size * n)
        return twice.take(rows.reshape(size, n), axis=0)

    return draw


@dataclass(frozen=True, eq=False)
class ByLabel:
    """The scheme that `clusters` or `strata` makes. Its `draw` gives row numbers."""

    column: Any
    whole: bool  # whether the rows with one label are drawn together

    def codes(self, sample: Sample) -> np.ndarray:
        """Each row's label as a number: 0 for the first label, 1 for the next, and so on."""
        codes = pd.factorize(labels_of(sample, self.column))[0]
        if codes.min() < 0:
            raise ValueError(
                f"{np.sum(codes < 0)} rows have no label. Give them one, or drop them."
            )
        if self.whole and codes.max() == 0:
            raise ValueError("Every row has the same label, and it takes two clusters or more.")
        return codes

    def members(self, sample: Sample) -> list[np.ndarray]:
        """For each label, the numbers of its rows."""
        codes = self.codes(sample)
        return np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])

    def __call__(self, sample: Sample) -> Draw:
        members = self.members(sample)
        in_order, sizes = np.concatenate(members), np.array([len(rows) for rows in members])
        ends = sizes.cumsum()

        def whole(rng: np.random.Generator) -> np.ndarray:
            drawn = rng.integers(len(members), size=len(members))
            # np.concatenate([members[k] for k in drawn]), far quicker if clusters are many.
            shifts = np.repeat(ends[drawn] - sizes[drawn].cumsum(), sizes[drawn])
            return in_order[np.arange(len(shifts)) + shifts]

        def within(rng: np.random.Generator) -> np.ndarray:
            rows = np.empty(len(sample), int)
            for level in members:
                rows[level] = level[rng.integers(len(level), size=len(level))]
            return rows

        return lambda rng, size: [(whole if self.whole else within)(rng) for _ in range(size)]


def clusters(column: Any) -> ByLabel:
    """Draw whole clusters, such as schools with all their pupils, with replacement."""
    return ByLabel(column, whole=True)


def strata(column: Any) -> ByLabel:
    """Draw rows within each level of a column, so that each level keeps its size."""
    return ByLabel(column, whole=False)


def labels_of(sample: Sample, column: Any) -> pd.Index:
    """Each row's label: from a named column or several, from the index, or as given."""
    table = pd.DataFrame(sample)
    if isinstance(sample, PANDAS):
        levels = [name for name in sample.index.names if name not in (None, *table.columns)]
        table = table.reset_index(levels) if levels else table
    names = list(column) if isinstance(column, list) else [column]
    if len(names) < len(table) and all(np.ndim(n) == 0 and n in table.columns for n in names):
        return table.set_index(names).index
    if np.ndim(column) == 0 or len(column) != len(table):
        raise ValueError(
            f"There is no column {column!r:.60}. Name one of {list(table.columns)}, or give "
            f"{len(table)} labels, one for each row."
        )
    if isinstance(column, pd.Series) and isinstance(sample, PANDAS):
        return pd.Index(column.reindex(sample.index))  # match by index, as pandas does
    return pd.Index(column)
