"""The bootstrap's loop, as lesson 02 writes it, and the one fast path beside it.

Both get their resamples from `batches_of_resamples`, so they give the same numbers.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from .batches import Seed, batches
from .schemes import Draw
from .statistic import Statistic

Batches = Iterable[list[Any]]  # each holds a batch of resamples for every group


def plain_loop(statistic: Statistic, drawn: Batches) -> np.ndarray:
    """Compute the statistic on one resample after another."""
    replicates = []
    for batch in drawn:
        for resample in zip(*batch):
            replicates.append(statistic.of_one(*resample))
    return np.array(replicates, float)


def fast_loop(statistic: Statistic, drawn: Batches) -> np.ndarray:
    """Compute it on a whole batch at once, as np.mean(batch, axis=1) does."""
    replicates = []
    for batch in drawn:
        replicates.append(statistic.of_batch(*batch))
        batch.clear()  # so that the next one can have its memory, which is still in the cache
    return np.concatenate(replicates)


def replicates_of(statistic: Statistic, drawn: Batches, one_length: bool = True) -> np.ndarray:
    """A row for each resample, and a column for each of the statistic's numbers.

    The fast path needs a statistic that takes batches, and resamples of `one_length`.
    """
    loop = fast_loop if statistic.takes_batches and one_length else plain_loop
    with np.errstate(all="ignore"):  # an undefined replicate is NaN, and is counted later
        replicates = loop(statistic, drawn)
    return replicates.reshape(len(replicates), -1)


def batches_of_resamples(draws: list[Draw], size: int, B: int, seed: Seed) -> Iterator[list]:
    """B resamples of each group, a batch at a time so that memory does not grow with B.

    `size` is the number of values in one resample of all the groups.
    """
    rng = np.random.default_rng(seed)
    rngs = [rng]
    if len(draws) > 1:  # a stream for each group, so that a larger B extends the same resamples
        seeds = rng.integers(2**63, size=len(draws))
        rngs = [np.random.default_rng(each) for each in seeds]
    for _, count in batches(B, size):
        yield [draw(own_rng, count) for draw, own_rng in zip(draws, rngs)]
