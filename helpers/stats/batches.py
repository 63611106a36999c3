"""Cut a long job into batches, with a progress bar if it takes a while."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

Seed = int | np.random.Generator | None
BATCH_VALUES = 2**16  # small enough to stay in the processor's cache


class Bar(tqdm):
    monitor_interval = 0  # that would start a thread, and Python in a browser has none


def batches(B: int, values_each: int) -> Iterator[tuple[int, int]]:
    """The start and size of each batch."""
    step = max(1, BATCH_VALUES // values_each)
    for start in progress(range(0, B, step), "batches"):
        yield start, min(step, B - start)


def progress(steps: Sequence[Any], unit: str) -> Iterable[Any]:
    """The steps, with a bar if they take over a second."""
    if len(steps) < 3:  # a study makes thousands of short loops, and a bar takes time to make
        return steps
    return Bar(steps, unit=f" {unit}", delay=1, leave=False, file=sys.stdout)
