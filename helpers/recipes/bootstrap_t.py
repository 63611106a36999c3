"""Bootstrap-t for statistics that are made of sums: means, spreads, slopes and correlations.

Each unit, a row or a cluster, is boiled down to a few sums. A resample is then only a count of
how often each unit is drawn, and its standard error is the jackknife's.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from .answer import Interval

B = 2000
BATCH = 250  # resamples at a time, which keeps the arrays in the processor's cache
MOST_UNITS = 50  # more are put into this many random bundles for each batch, to be quick
MANY_UNITS = 2000
OfSums = Callable[..., np.ndarray]


@dataclass
class Scale:
    """A scale on which a statistic's errors are nearly even, and the way back from it."""

    there: Callable[[np.ndarray], np.ndarray]
    back: Callable[[np.ndarray], np.ndarray]


PLAIN = Scale(np.asarray, np.asarray)
LOG = Scale(np.log, np.exp)
FISHER = Scale(np.arctanh, np.tanh)


def sums_by(unit: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """`terms` has a row for each kind of sum. Add up the columns that belong to one unit."""
    return np.array([np.bincount(unit, weights=term) for term in terms])


def left_out(
    statistic: OfSums, strata: list[np.ndarray], totals: np.ndarray
) -> list[np.ndarray]:
    """For each stratum, the statistic with each of its units left out in turn."""
    return [statistic(*(totals[:, None] - sums)) for sums in strata]


def interval(
    statistic: OfSums, strata: list[np.ndarray], seed: int, scale: Scale = PLAIN
) -> Interval:
    """The bootstrap-t interval, stretched where it falls inside that of Student's t.

    Each stratum has a row for each of the statistic's arguments, and a column for each unit.
    """

    def scaled(*sums: np.ndarray) -> np.ndarray:
        return scale.there(statistic(*sums))

    totals = np.hstack(strata).sum(axis=1)
    estimate = float(statistic(*totals))
    centre = scaled(*totals)
    jackknives = left_out(scaled, strata, totals)
    variances = np.array([(len(values) - 1) * values.var() for values in jackknives])
    se = np.sqrt(variances.sum())
    if not np.isfinite([centre, se]).all():
        ends = (
            scale.back(np.array([-np.inf, np.inf])) if np.isfinite(centre) else [estimate] * 2
        )
        return Interval(estimate, float(ends[0]), float(ends[1]), "no method applies")
    if se <= 1e-13 * abs(centre):
        return Interval(estimate, estimate, estimate, "no method applies")

    sizes = np.array([len(values) for values in jackknives])
    freedom = 1 / np.sum((variances / variances.sum()) ** 2 / (sizes - 1))  # Welch's rule
    reach = scipy.special.stdtrit(freedom, 0.975)
    cuts = np.array([reach, -reach])
    method = "Student's t" if len(strata) == 1 else "Welch's t"

    rng = np.random.default_rng(seed)
    small = [
        bundled(sums, MANY_UNITS, rng) for sums in strata
    ]  # so that bundling anew is quick
    replicates, own_ses = np.hstack([resampled(scaled, small, rng) for _ in range(B // BATCH)])
    errors = replicates - centre
    t = np.where(own_ses > 1e-6 * se, errors / own_ses, np.nan)
    if np.isfinite(t).mean() > 0.975 and not formula_agrees(jackknives):
        high, low = np.quantile(t[np.isfinite(t)], [0.975, 0.025])
        cuts = np.array([max(high, reach), min(low, -reach)])
        method = "bootstrap-t"
    low, high = scale.back(centre - cuts * se)
    errors = errors[np.isfinite(errors)]
    if (
        sizes.max() > MOST_UNITS
    ):  # bundles show the pile's shape well, and its width only roughly
        errors *= se / errors.std()
    return Interval(estimate, float(low), float(high), method, scale.back(centre + errors))


def formula_agrees(jackknives: list[np.ndarray]) -> bool:
    """With many units and little skewness, resampling would add nothing but its own noise."""
    if min(map(len, jackknives)) < MANY_UNITS:
        return False
    pulls = np.concatenate([values - values.mean() for values in jackknives])
    squares = pulls * pulls
    return bool(abs(squares @ pulls) < 0.03 * squares.sum() ** 1.5)


def bundled(sums: np.ndarray, most: int, rng: np.random.Generator) -> np.ndarray:
    count = sums.shape[1]
    if count <= most:
        return sums
    return sums_by(rng.permutation(count) % most, sums)


def resampled(
    statistic: OfSums, strata: list[np.ndarray], rng: np.random.Generator
) -> np.ndarray:
    """A batch of replicates, and under each the standard error that its resample would give."""
    strata = [bundled(sums, MOST_UNITS, rng) for sums in strata]
    counts = [times_drawn(sums.shape[1], rng) for sums in strata]
    totals = np.hstack(strata) @ np.vstack(counts)
    replicates = statistic(*totals)
    variances = np.zeros(BATCH)
    for sums, times in zip(strata, counts):
        size = len(times)
        without = [
            total - own[:, None] if own.any() else total for total, own in zip(totals, sums)
        ]
        moves = statistic(*without) - replicates
        moves[times == 0] = 0  # a unit that was not drawn cannot be left out
        weighted = times * moves
        spread = np.einsum("ij,ij->j", weighted, moves) - weighted.sum(axis=0) ** 2 / size
        variances += spread * (size - 1) / size
    return np.array([replicates, np.sqrt(variances)])


def times_drawn(size: int, rng: np.random.Generator) -> np.ndarray:
    """A row for each unit, and a column for each resample."""
    picks = rng.integers(size, size=(size, BATCH), dtype=np.intp)
    places = picks * BATCH + np.arange(BATCH)
    times = np.bincount(places.ravel(), minlength=size * BATCH)
    return times.reshape(size, BATCH).astype(float)
