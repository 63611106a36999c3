"""The Gaussian kernel smooth, and the number of its peaks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import scipy

from .batches import batches
from .validation import stack_of_series

REACH = 9  # in bandwidths. The kernel is 3e-18 there; cutting it sooner invents peaks.
ROUND_OFF = 2e-14  # a step smaller than this share of the largest value is no step


def smooth(values: Any, h: float) -> np.ndarray:
    """The Nadaraya-Watson smooth: each day becomes a weighted mean of the days around it.

    Args:
        values: One series, or one in each row.
        h: The bandwidth, in days. It is the standard deviation of the Gaussian weights.

    >>> smooth([0, 0, 10, 0, 0], h=1).round(1).tolist()
    [0.8, 2.6, 4.0, 2.6, 0.8]
    """
    series = series_of(values, "values", 2)
    if np.ndim(h) != 0:
        raise ValueError("`h` must be one number.")
    (smoothed,) = smooths(series, bandwidths_of(h))
    # A weighted mean lies among its values: round-off must not make a variance negative.
    np.maximum(smoothed, series.min(-1, keepdims=True), out=smoothed)
    return np.minimum(smoothed, series.max(-1, keepdims=True), out=smoothed)


def peak_counts(returns: Any, bandwidths: Any) -> np.ndarray:
    """How many maxima the smoothed squares of the returns have, at each bandwidth.

    Args:
        returns: One series, or one in each row. A stack gives a row of counts for each series.
        bandwidths: The values of h, as for `smooth`.

    A flat top counts once. The first and the last day are never peaks.

    >>> returns = [0, 0, 0, 3, 0, 0, -3, 0, 0, 0]
    >>> peak_counts(returns, [0.5, 2]).tolist()
    [2, 1]
    """
    series = series_of(returns, "returns", 3)
    hs = bandwidths_of(bandwidths)
    rows = series.reshape(-1, series.shape[-1])
    counts = np.empty((len(rows), len(hs)), int)
    for start, size in batches(len(rows), rows.shape[1]):
        squares = rows[start : start + size] ** 2
        noise = ROUND_OFF * squares.max(axis=1, keepdims=True)
        for column, smoothed in enumerate(smooths(squares, hs)):
            counts[start : start + size, column] = count_peaks(smoothed, noise)
    return counts.reshape(*series.shape[:-1], len(hs))


def count_peaks(curves: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """In each row, how often a rise is followed by a fall. A flat top counts once."""
    steps = np.diff(curves)
    rises = steps > noise
    falls = steps < -noise
    counts = np.count_nonzero(rises[:, :-1] & falls[:, 1:], axis=1)
    moves = rises | falls
    for row in np.flatnonzero(~moves.all(axis=1)):  # drop the flat steps, and count again
        rising = rises[row, moves[row]]
        counts[row] = np.count_nonzero(rising[:-1] & ~rising[1:])
    return counts


def smooths(series: np.ndarray, bandwidths: tuple[float, ...]) -> Iterator[np.ndarray]:
    """The smooth at each bandwidth. The FFT does in n log n steps what the sum does in n²."""
    n = series.shape[-1]
    reach = int(min(n - 1, REACH * max(bandwidths) + 1))
    padded = scipy.fft.next_fast_len(n + reach, real=True)  # so that the ends do not meet
    spectrum = scipy.fft.rfft(series, padded)
    for h in bandwidths:
        kernel, total_weight = gaussian(n, padded, h)
        weighted_sums = scipy.fft.irfft(spectrum * kernel, padded, overwrite_x=True)
        smoothed = weighted_sums[..., :n] / total_weight
        del weighted_sums  # a large array, whose memory the caller can now use
        yield smoothed


@lru_cache(maxsize=64)
def gaussian(n: int, padded: int, h: float) -> tuple[np.ndarray, np.ndarray]:
    """The kernel's spectrum, and the sum of the weights at each of n days."""
    distance = np.minimum(np.arange(padded), padded - np.arange(padded))
    in_bandwidths = np.minimum(distance / h, 40)
    weights = np.exp(-0.5 * in_bandwidths**2)
    kernel = scipy.fft.rfft(weights).real
    spectrum_of_ones = scipy.fft.rfft(np.ones(n), padded)
    total_weight = scipy.fft.irfft(spectrum_of_ones * kernel, padded)[:n]
    return kernel, total_weight


def series_of(values: Any, name: str, least: int) -> np.ndarray:
    """One series, or one in each row, with at least this many days."""
    series = stack_of_series(values, name)
    if series.ndim == 0 or series.shape[-1] < least:
        raise ValueError(
            f"`{name}` needs at least {least} values along its last axis, and has shape "
            f"{series.shape}. Each series goes in a row."
        )
    return series


def bandwidths_of(bandwidths: Any) -> tuple[float, ...]:
    """The bandwidths as a tuple, if every one is a positive number."""
    hs = tuple(map(float, np.ravel(bandwidths)))
    if not (hs and all(0 < h < np.inf for h in hs)):
        raise ValueError(f"A bandwidth must be a number above 0, and I got {bandwidths!r}.")
    return hs
