"""The bootstrap's loop, a batch of resamples at a time so that memory does not grow with B.

A batch is an array with one resample in each row, or else a list of resamples.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from .samples import PANDAS, Sample, all_numbers, like, rows_of, sample_of
from .schemes import Blocks, ByLabel, Draw, Scheme, blocks, clusters, iid, permutation, strata
from .validation import whole_number

Seed = int | np.random.Generator | None
BATCH_VALUES = 2**16  # small enough to stay in the processor's cache


def resample(data: Any, *, scheme: Scheme = iid, B: int = 1, seed: Seed = None) -> Any:
    """B resamples of `data`: an array of shape (B, n, ...), or a list if they fit in none."""
    sample = sample_of(data)
    by_label = isinstance(scheme, ByLabel) and (
        scheme.whole or isinstance(sample, pd.DataFrame)
    )
    if by_label or (isinstance(sample, pd.DataFrame) and not all_numbers(sample)):
        return list(set_up(scheme, sample)(np.random.default_rng(seed), whole_number(B, "B")))
    return over_resamples(
        np.asarray, [set_up(scheme, sample, stacked=True)], sample.size, B, seed
    )


def over_resamples(
    function: Callable[..., np.ndarray], draws: list[Draw], size: int, B: int, seed: Seed
) -> np.ndarray:
    """Apply `function` to B resamples, of `size` values each, and join its results."""
    rngs = [np.random.default_rng(seed)]
    # One stream for each group, so that a larger B extends the same resamples.
    if len(draws) > 1:
        rngs = [np.random.default_rng(s) for s in rngs[0].integers(2**63, size=len(draws))]
    results = [
        function(*(draw(rng, count) for draw, rng in zip(draws, rngs)))
        for _, count in batches(whole_number(B, "B"), size)
    ]
    return np.concatenate(results)


def batches(B: int, values_each: int) -> Iterator[tuple[int, int]]:
    """The start and size of each batch."""
    step = max(1, BATCH_VALUES // values_each)
    for start in progress(range(0, B, step), "batches"):
        yield start, min(step, B - start)


def progress(steps: Sequence[Any], unit: str) -> Iterable[Any]:
    """The steps, with a bar if they take over a second."""
    if len(steps) < 3:  # a study makes thousands of short loops, and a bar takes time to make
        return steps
    return tqdm(steps, unit=f" {unit}", delay=1, leave=False, file=sys.stdout)


def as_stack(sample: Sample) -> np.ndarray:
    """The sample's values in one array. A table of numbers and True or False becomes numbers."""
    mixed = (
        isinstance(sample, pd.DataFrame) and all_numbers(sample) and sample.dtypes.nunique() > 1
    )
    return sample.to_numpy(float) if mixed else np.asarray(sample)


def set_up(scheme: Scheme, sample: Sample, stacked: bool = False) -> Draw:
    """A function that draws batches of this sample: plain arrays if `stacked`, or its own kind."""
    if scheme in (blocks, clusters, strata):
        raise ValueError(
            'Give blocks a length, and clusters or strata a column: blocks(20), strata("arm").'
        )
    source = as_stack(sample) if stacked else sample
    if isinstance(scheme, ByLabel):
        return by_rows(scheme(sample), source, same_length=not scheme.whole)
    only_moves_rows = scheme in (iid, permutation) or isinstance(scheme, Blocks)
    if only_moves_rows and isinstance(source, PANDAS):
        return by_rows(scheme(np.arange(len(sample))), source, same_length=True)
    values = as_stack(sample)
    draw = scheme(values) if only_moves_rows else checked(scheme, values)
    if isinstance(source, PANDAS):
        return lambda rng, size: [like(source, drawn) for drawn in draw(rng, size)]
    return lambda rng, size: draw(rng, size).view(type(source))


def by_rows(draw_rows: Draw, sample: Sample, same_length: bool) -> Draw:
    """Turn a draw of row numbers into a draw of those rows."""
    if same_length and isinstance(sample, np.ndarray):
        return lambda rng, size: sample.take(draw_rows(rng, size), axis=0)
    return lambda rng, size: [
        rows_of(sample, rows, same_length) for rows in draw_rows(rng, size)
    ]


def checked(scheme: Scheme, values: np.ndarray) -> Draw:
    """The scheme's draw function, with checks, since learners write their own."""
    if not callable(scheme) or not callable(draw := scheme(values.copy())):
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
