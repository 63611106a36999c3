"""Intervals for shares and quantiles, where a formula does better than any resampling."""

import numpy as np
import scipy

from ..stats.intervals import NORMAL, wilson_ends
from .answer import Interval
from .columns import Rows

PILE = 2000  # resamples for the picture


def pulls_of(counts: np.ndarray, unit: np.ndarray, units: int) -> np.ndarray:
    """How far a share moves when each unit is left out."""
    sizes = np.bincount(unit, minlength=units)
    ones = np.bincount(unit, weights=counts, minlength=units)
    return (ones.sum() - ones) / (len(counts) - sizes) - counts.mean()


def effective_size(counts: np.ndarray, rows: Rows) -> float:
    """How many independent rows would pin this share down as well (Korn and Graubard 1998)."""
    if rows.cluster is None:
        return len(counts)
    present, unit = np.unique(rows.unit, return_inverse=True)
    units = len(present)
    share = counts.mean()
    variance = (units - 1) * pulls_of(counts, unit, units).var()
    size = float(units)  # if every row is the same, a cluster may be worth no more than one row
    if 0 < share < 1:
        size = len(counts) / max(1, len(counts) * variance / (share * (1 - share)))
    return size * (NORMAL.inv_cdf(0.975) / scipy.special.stdtrit(units - 1, 0.975)) ** 2


def of_share(counts: np.ndarray, rows: Rows, rng: np.random.Generator) -> Interval:
    share = float(counts.mean())
    size = effective_size(counts, rows)
    low, high = wilson_ends(share * size, size, 0.025)
    if rows.cluster is not None:
        return Interval(share, low, high, "Wilson's formula, widened for the clusters")
    replicates = rng.binomial(len(counts), share, PILE) / len(counts)
    return Interval(share, low, high, "Wilson's formula", replicates)


def reaches(share: float, size: float) -> bool:
    """Whether the smallest and the largest of so many values hold this quantile 95% of the time."""
    return share**size + (1 - share) ** size <= 0.05


def of_quantile(
    values: np.ndarray, share: float, rows: Rows, rng: np.random.Generator
) -> Interval:
    """Two of the ordered values. How many lie below a true quantile is a binomial count."""
    ordered = np.sort(values)
    n = len(ordered)
    estimate = float(np.quantile(ordered, share))
    size = max(1, round(effective_size(below(values, estimate), rows)))
    at_most = scipy.special.bdtr(np.arange(size), size, share)  # the chance of k or fewer below
    last = min(size - 1, at_most.searchsorted(0.975))
    spare = 0.05 - max(0.025, 1 - at_most[last])
    first = max(0, at_most.searchsorted(spare, side="right") - 1)
    low = ordered[int(first * n / size)]
    high = ordered[int(np.ceil((last + 1) * n / size)) - 1]
    ends = float(min(low, estimate)), float(max(high, estimate))
    if rows.cluster is not None:
        return Interval(estimate, *ends, "the binomial formula, widened for the clusters")
    # A resample's k-th smallest row number follows this beta distribution.
    rank = round(share * (n - 1)) + 1
    places = n * rng.beta(rank, n + 1 - rank, PILE)
    return Interval(estimate, *ends, "the binomial formula", ordered[places.astype(int)])


def below(values: np.ndarray, quantile: float) -> np.ndarray:
    """1 for the values up to a quantile. If that is all of them, the ties count as above."""
    counts = values <= quantile
    return (values < quantile if counts.all() else counts).astype(float)


def likeness(first: tuple[np.ndarray, Rows], second: tuple[np.ndarray, Rows]) -> float:
    """The correlation of two groups' shares, which comes from the clusters that hold both."""
    (a, rows_a), (b, rows_b) = first, second
    if rows_a.cluster is None:
        return 0
    units = max(rows_a.unit.max(), rows_b.unit.max()) + 1
    pulls_a = pulls_of(a, rows_a.unit, units)
    pulls_b = pulls_of(b, rows_b.unit, units)
    size = np.sqrt((pulls_a @ pulls_a) * (pulls_b @ pulls_b))
    return float(pulls_a @ pulls_b / size) if size > 0 else 0


def gap_between(a: Interval, b: Interval, correlation: float, step: float) -> Interval:
    """Add the two margins on each side as one adds standard errors (Newcombe 1998).

    A quantile of rounded values moves by a whole `step` or not at all, so single steps add in full.
    """

    def added(one: float, other: float) -> float:
        if max(one, other) <= 1.001 * step:
            return one + other
        return float(np.sqrt(max(0, one**2 + other**2 - 2 * correlation * one * other)))

    gap = a.estimate - b.estimate
    low = gap - added(a.estimate - a.low, b.high - b.estimate)
    high = gap + added(a.high - a.estimate, b.estimate - b.low)
    method = f"Newcombe's rule on {a.method}"
    count = min(len(a.replicates), len(b.replicates)) if correlation == 0 else 0
    return Interval(gap, low, high, method, a.replicates[:count] - b.replicates[:count])
