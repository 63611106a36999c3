"""Schemes: the ways to draw a resample.

A scheme is a function. `scheme(data)` does any set-up once and returns `draw(rng, size)`,
which gives an array of `size` resamples.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .validation import whole_number

Draw = Callable[[np.random.Generator, int], Any]
Scheme = Callable[[Any], Draw]


def iid(data: np.ndarray) -> Draw:
    """The scheme of the ordinary bootstrap: draw n rows with replacement.

    Args:
        data: The sample. `bootstrap` passes it, so you write only scheme=iid.

    >>> resample([1, 2, 3], scheme=iid, seed=1).tolist()
    [[2, 2, 3]]
    """
    data = np.asarray(data)
    n = len(data)

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        rows = rng.integers(n, size=(size, n), dtype=np.intp)  # a browser's has 32 bits
        return data.take(rows, axis=0)

    return draw


def permutation(data: np.ndarray) -> Draw:
    """The scheme that shuffles the rows: each appears exactly once.

    Args:
        data: The sample. `resample` passes it, so you write only scheme=permutation.

    >>> sorted(resample([1, 2, 3], scheme=permutation)[0].tolist())
    [1, 2, 3]
    """
    data = np.asarray(data)

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        in_order = np.tile(np.arange(len(data)), (size, 1))
        rows = rng.permuted(in_order, axis=1)
        return data.take(rows, axis=0)

    return draw


@dataclass(frozen=True)
class Blocks:
    """The scheme that `blocks` makes."""

    length: int
    kind: str

    def __call__(self, data: np.ndarray) -> Draw:
        data = np.asarray(data)
        length = self.length
        if length >= len(data):
            raise ValueError(f"Blocks of {length} need more than the {len(data)} rows given.")
        if self.kind == "stationary":
            return random_blocks(data, length)
        return fixed_blocks(data, length, wrap=self.kind == "circular")


def blocks(length: int, kind: str = "circular") -> Blocks:
    """The scheme that draws runs of neighbouring rows, for rows that depend on each other.

    Args:
        length: How many rows a block has.
        kind: "moving" blocks lie inside the data. "circular" ones may run from its end to its
            start. "stationary" ones do too, and have random lengths, of `length` on average.

    >>> resample([0, 1, 2, 3, 4, 5], scheme=blocks(3), seed=1).tolist()
    [[2, 3, 4, 3, 4, 5]]
    """
    if kind not in ("moving", "circular", "stationary"):
        raise ValueError(f'`kind` must be "moving", "circular" or "stationary", not {kind!r}.')
    return Blocks(whole_number(length, "length"), kind)


def fixed_blocks(data: np.ndarray, length: int, wrap: bool) -> Draw:
    """Glue together blocks of one length. With `wrap`, the first row follows the last."""
    n = len(data)
    rows = np.concatenate([data, data[: length - 1]]) if wrap else data
    every_block = np.moveaxis(sliding_window_view(rows, length, axis=0), -1, 1)

    def draw(rng: np.random.Generator, size: int) -> np.ndarray:
        starts = rng.integers(len(every_block), size=(size, ceil(n / length)))
        glued = every_block[starts].reshape(size, -1, *data.shape[1:])
        return glued[:, :n]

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
        lengths = np.diff(jumps, append=size * n)
        rows = np.repeat(target[jumps].astype(np.intp) - jumps, lengths)
        rows += np.arange(size * n)
        return twice.take(rows.reshape(size, n), axis=0)

    return draw
