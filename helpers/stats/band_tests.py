"""A test of a whole curve at once: the studentized envelope of Myllymäki et al. (2017)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .batches import Seed
from .drawing import source_of
from .loop import batches_of_resamples, replicates_of
from .schemes import Scheme, iid
from .statistic import Statistic
from .validation import finite, numbers, tail_share, whole_number


class BandTest:
    """A curve among those of its resamples: a `p_value`, and the 95% band `lower` to `upper`.

    Args:
        observed: The data's curve, as a row of numbers.
        curves: A row for each resample.

    >>> curves = np.random.default_rng(1).normal(size=(99, 3))
    >>> BandTest(np.array([0, 9, 0]), curves).p_value
    0.01
    """

    def __init__(self, observed: np.ndarray, curves: np.ndarray) -> None:
        self.observed = observed
        self.curves = curves
        self.pool = np.vstack([observed, curves]).astype(float)
        self.mean = self.pool.mean(axis=0)
        self.sd = self.pool.std(axis=0)
        # Where the curves agree, to round-off, there is no evidence either way.
        self.varies = self.sd > 1e-12 * np.abs(self.mean)
        z = np.abs(self.pool - self.mean) / np.where(self.varies, self.sd, np.inf)
        self.distances = z.max(axis=1).round(9)  # each curve's furthest step from the mean
        self.p_value = float(np.mean(self.distances >= self.distances[0]))

    def band(self, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """The band that the observed curve leaves exactly when p <= 1 - level."""
        alpha = tail_share(level, len(self.curves), tails=1)
        may_leave = int(round(alpha * len(self.pool), 9))
        reach = np.sort(self.distances)[-may_leave - 1]
        inside = self.pool[self.distances <= reach]  # round-off must not push these out
        margin = np.where(self.varies, reach * self.sd, np.ptp(self.pool, axis=0))
        return (
            np.minimum(self.mean - margin, inside.min(axis=0)),
            np.maximum(self.mean + margin, inside.max(axis=0)),
        )

    @property
    def lower(self) -> np.ndarray:
        return self.band()[0]

    @property
    def upper(self) -> np.ndarray:
        return self.band()[1]

    def __repr__(self) -> str:
        verdict = "rejected" if self.p_value <= 0.05 else "not rejected"
        return f"Band test, B = {len(self.curves):,}: p = {self.p_value:.3g}, {verdict} at 5%"


def band_test(
    data: Any,
    curve: Callable[[np.ndarray], np.ndarray],
    *,
    scheme: Scheme = iid,
    B: int = 999,
    seed: Seed = None,
    vectorized: bool = False,
) -> BandTest:
    """Test whether a scheme could have made this data's curve. The result is a `BandTest`.

    Args:
        data: One series of numbers.
        curve: A function that turns a series into a few numbers.
        scheme, B, seed, vectorized: As for `bootstrap`.

    >>> rising = np.arange(30)
    >>> band_test(rising, lambda days: days.reshape(3, 10).mean(axis=1), B=99, seed=1)
    Band test, B = 99: p = 0.01, rejected at 5%
    """
    values = numbers(data)
    curve_of = Statistic(curve, [values], vectorized)
    source = source_of(values, scheme)
    drawn = batches_of_resamples([source.draw], values.size, whole_number(B, "B"), seed)
    curves = replicates_of(curve_of, drawn, source.units.are_rows)
    tail_share(0.95, len(curves), tails=1)
    if curve_of.first_error:
        raise ValueError(f"`curve` failed on a resample: {curve_of.first_error}")
    return BandTest(curve_of.estimates, finite(curves, "curve(resamples)"))
