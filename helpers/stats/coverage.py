"""How often an interval catches a known truth."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .batches import Seed, progress
from .bootstrap import bootstrap
from .intervals import NoInterval
from .results import Bootstrap
from .schemes import Scheme, iid
from .statistic import Function
from .validation import whole_number

Population = Callable[[np.random.Generator, int], Any]
Method = str | Callable[[Any, float], tuple[float, float]]


class Study:
    """Many `samples` from one population, the bootstrap `results` of each, and the `truth`."""

    def __init__(self, truth: float, samples: list[Any], results: list[Bootstrap]) -> None:
        self.truth = truth
        self.samples = samples
        self.results = results

    def intervals(self, level: float = 0.95, method: Method = "percentile") -> np.ndarray:
        """A row (low, high) per sample. `method` may be a function of (sample, level)."""
        if callable(method):
            return np.array([method(sample, level) for sample in self.samples])
        ends = np.full((len(self.results), 2), np.nan)
        for row, result in enumerate(self.results):
            try:
                ends[row] = result.ends(level, method)
            except NoInterval:
                continue  # NaN ends catch nothing, so this counts as a miss
        return ends

    def catches(self, intervals: np.ndarray) -> np.ndarray:
        """Which of these intervals hold the truth."""
        return (intervals[:, 0] <= self.truth) & (self.truth <= intervals[:, 1])

    def coverage(self, level: float = 0.95, method: Method = "percentile") -> float:
        """The share of the intervals that hold the truth."""
        return float(self.catches(self.intervals(level, method)).mean())


def coverage_study(
    population: Population,
    statistic: Function,
    *,
    truth: float,
    n: int,
    repeats: int = 500,
    scheme: Scheme = iid,
    B: int = 999,
    seed: Seed = None,
) -> Study:
    """Take many samples from a known population, and bootstrap each of them.

    Args:
        population: A function of (rng, n) that makes one sample.
        statistic: A function of a sample that gives one number.
        truth: The statistic's value in the population.
        n: The size of each sample.
        repeats: How many samples.
        scheme, B, seed: As for `bootstrap`.

    The result has `samples`, `results`, `intervals(level, method)` and `coverage(level, method)`.
    `method` may also be a function of (sample, level). An undefined interval counts as a miss.

    >>> study = coverage_study(make_brigadeiros, np.mean, truth=20, n=10, repeats=200, seed=1)
    >>> round(study.coverage(0.95, "percentile"), 1)
    0.9
    """
    rng = np.random.default_rng(seed)
    samples = [population(rng, n) for _ in range(whole_number(repeats, "repeats"))]
    results = [
        bootstrap(sample, statistic, scheme=scheme, B=B, seed=rng)
        for sample in progress(samples, "samples")
    ]
    if not isinstance(results[0], Bootstrap):
        raise ValueError("A study has one truth, so its statistic must give one number.")
    return Study(truth, samples, results)
