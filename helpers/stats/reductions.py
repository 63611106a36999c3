"""NumPy's own reductions, which give for a whole batch just what they give for each row of it."""

from functools import partial
from typing import Any

import numpy as np

NAMES = "mean median sum prod std var min max argmin argmax quantile percentile"
WITHOUT_NAN = {getattr(np, f"nan{name}"): getattr(np, name) for name in NAMES.split()}
REDUCTIONS = [*WITHOUT_NAN.values(), *WITHOUT_NAN]
REDUCTIONS += [np.amin, np.amax, np.ptp, np.average, np.count_nonzero, np.any, np.all]


def is_reduction(function: Any) -> bool:
    """Whether this is one of them, perhaps with an option that leaves it one."""
    if isinstance(function, partial):
        harmless = not function.args and set(function.keywords) <= {"q", "ddof", "method"}
        return harmless and function.func in REDUCTIONS
    return function in REDUCTIONS


def reduce(reduction: Any, batch: np.ndarray) -> Any:
    """The reduction of each row."""
    function = getattr(reduction, "func", reduction)
    options = getattr(reduction, "keywords", {})
    has_a_short_cut = function in (np.median, np.quantile, np.percentile, *WITHOUT_NAN)
    if has_a_short_cut and not np.isnan(batch).any():
        function = WITHOUT_NAN.get(function, function)  # the same numbers, many times sooner
        if function is np.median:
            pairs, _ = neighbours(batch, 0.5)
            return pairs.mean(axis=0)
        if set(options) == {"q"}:
            share = np.ravel(options["q"])[0] / (100 if function is np.percentile else 1)
            pairs, fraction = neighbours(batch, share)
            return np.quantile(pairs, fraction, axis=0)
    return function(batch, axis=1, **options)


def neighbours(batch: np.ndarray, share: float) -> tuple[np.ndarray, float]:
    """The two values of each row that a quantile lies between, and how far from the first it lies.

    One partition finds them several times sooner than np.quantile's two.
    """
    place = share * (batch.shape[1] - 1)
    below = int(place)
    split = np.partition(batch, below, axis=1)
    above = split[:, below + 1 :].min(axis=1) if place > below else split[:, below]
    return np.array([split[:, below], above], float), place - below
