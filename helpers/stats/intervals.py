"""Ways to make a confidence interval, most of them from replicates. `tail` is 0.025 for 95%."""

from statistics import NormalDist

import numpy as np

from .validation import tail_share, whole_number

Ends = tuple[float, float]
METHODS = ("percentile", "normal", "basic", "bca", "t")
NORMAL = NormalDist()


class NoInterval(ValueError):
    """This method has no answer for this data."""

    def __init__(self, method: str, cause: str) -> None:
        advice = 'Use method="percentile", and see lesson 09.'
        super().__init__(f"{method} is undefined here, because {cause}. {advice}")


def quantiles(ordered: np.ndarray, low: float, high: float) -> Ends:
    """What np.quantile gives, quicker, for values that are already in order."""
    last = len(ordered) - 1
    lower, upper = np.interp([low * last, high * last], np.arange(last + 1.0), ordered)
    return lower, upper


def percentile(ordered: np.ndarray, tail: float) -> Ends:
    """The middle of the replicates."""
    return quantiles(ordered, tail, 1 - tail)


def normal(estimate: float, se: float, tail: float) -> Ends:
    """The estimate, give or take so many standard errors."""
    margin = NORMAL.inv_cdf(1 - tail) * se
    return estimate - margin, estimate + margin


def basic(estimate: float, ordered: np.ndarray, tail: float) -> Ends:
    """The percentile interval, mirrored around the estimate."""
    low, high = percentile(ordered, tail)
    return 2 * estimate - high, 2 * estimate - low


def bca_cuts(estimate: float, ordered: np.ndarray, a: float, tail: float) -> Ends:
    """BCa's two quantiles: moved for the bias, and for the skewness that `a` measures."""
    hair = 1e-9 * (ordered[-1] - ordered[0])  # replicates this close are ties, and count half
    below = ordered.searchsorted([estimate - hair, estimate + hair]).mean() / len(ordered)
    if not 0 < below < 1:
        raise NoInterval("BCa", "every replicate lies on one side of the estimate")
    z0 = NORMAL.inv_cdf(below)
    z = NORMAL.inv_cdf(1 - tail)
    low, high = (NORMAL.cdf(z0 + w / max(1 - a * w, 1e-9)) for w in (z0 - z, z0 + z))
    return low, high


def acceleration(jackknives: list[np.ndarray]) -> float:
    """BCa's `a`, from how the statistic moves as each group's rows are left out."""
    if not all(np.isfinite(values).all() for values in jackknives):
        raise NoInterval("BCa", "the statistic is, when a row is left out")
    pulls = [(v.mean() - v) * (1 - 1 / len(v)) for v in jackknives if np.ptp(v) > 0]
    if not pulls:
        raise NoInterval("BCa", "of ties: leaving out a row changes nothing")
    pull = np.concatenate(pulls)
    pull /= np.abs(pull).max()
    return float((pull**3).sum() / (6 * (pull**2).sum() ** 1.5))


def studentized(estimate: float, ordered_t: np.ndarray, se: float, tail: float) -> Ends:
    """Like Student's t interval, with a t table that the resamples make for this data."""
    low, high = percentile(ordered_t, tail)
    if not np.isfinite([low, high]).all():
        raise NoInterval("Bootstrap-t", "of ties: too many resamples have no spread")
    return estimate - high * se, estimate - low * se


def wilson(successes: int, n: int, level: float = 0.95) -> Ends:
    """Wilson's interval for a share. It needs no resamples, and holds up near 0 and 1.

    Args:
        successes: How many of the tries count.
        n: How many tries there were.
        level: The confidence level.

    >>> np.round(wilson(50, 50), 3).tolist()
    [0.929, 1.0]
    """
    n = whole_number(n, "n")
    successes = whole_number(successes, "successes", least=0)
    if successes > n:
        raise ValueError(f"There cannot be {successes} successes in {n} tries.")
    return wilson_ends(successes, n, tail_share(level))


def wilson_ends(successes: float, n: float, tail: float) -> Ends:
    """The formula itself, which also takes counts that are not whole."""
    z = NORMAL.inv_cdf(1 - tail)
    centre = (successes + z**2 / 2) / (n + z**2)
    margin = z * (successes * (n - successes) / n + z**2 / 4) ** 0.5 / (n + z**2)
    low = centre - margin if successes else 0.0
    high = centre + margin if successes < n else 1.0
    return low, high
