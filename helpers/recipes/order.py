"""Doubts that rest on the order of the rows: drift, and neighbours that are alike."""

import numpy as np
import scipy

from .columns import Rows

FEWEST_ROWS = 12  # in which an order can be told from chance
RUN_LENGTHS = [4, 12, 36, 108, 324]
SERIOUS = 1.15  # a variance that is less than this much too small does little harm


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from about -1/2 to 1/2. No single value can sway what is computed from them."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    middles = counts.cumsum() - counts / 2
    return middles[codes] / len(values) - 0.5


def is_sorted(values: np.ndarray) -> bool:
    """Whether the values are in order of size, and too varied for that to be chance."""
    steps = np.diff(values)
    in_order = steps.min() >= 0 or steps.max() <= 0
    return bool(in_order and values[2] != values[-3])


def trend_of(ranks: np.ndarray) -> float:
    """The correlation of the ranks with their places."""
    places = np.arange(len(ranks)) - (len(ranks) - 1) / 2
    return float(places @ ranks / np.sqrt((places @ places) * (ranks @ ranks)))


def drifts(ranks: np.ndarray, least_z: float = 2.8) -> bool:
    if len(ranks) < FEWEST_ROWS or not ranks.any():
        return False
    trend = abs(trend_of(ranks))
    return trend * np.sqrt(len(ranks) - 1) > least_z and trend > 0.05


def are_alike(ranks: np.ndarray) -> bool:
    """Whether neighbours, or runs of them, agree by more than chance and enough to matter."""
    n = len(ranks)
    total = ranks @ ranks
    if n < FEWEST_ROWS or total == 0:
        return False
    products = ranks[1:] * ranks[:-1]
    excess = products.sum() + total / n  # by chance the sum is a little below 0
    if excess > 1.65 * np.sqrt(products @ products) and 1 + 2 * excess / total > SERIOUS:
        return True
    running = np.concatenate([[0], ranks.cumsum()])
    for length in RUN_LENGTHS:
        if n >= 6 * length:
            sums = running[length:] - running[:-length]  # of every run of this length
            ratio = np.mean(sums * sums) / (length * (1 - length / n) * total / n)
            freedom = 1.5 * (n / length - 1)
            by_chance = scipy.special.chdtri(freedom, 0.015) / freedom
            if ratio > max(by_chance, SERIOUS):
                return True
    return False


def by_unit(pulls: np.ndarray, rows: Rows) -> np.ndarray:
    """Within a cluster, rows may be alike. It is the clusters that must be independent."""
    if rows.cluster is None:
        return pulls
    return centred_ranks(np.bincount(rows.unit, weights=pulls))


def about_neighbours(rows: Rows, *pulls: np.ndarray) -> list[str]:
    """A doubt if neighbours are alike in all of these, which are centred ranks."""
    if not all(are_alike(by_unit(each, rows)) for each in pulls):
        return []
    if rows.cluster is not None:
        return [
            "neighbouring clusters are alike, so the interval may be too narrow: if they come "
            "in larger groups, choose those as the cluster"
        ]
    return [
        "neighbouring rows are alike, so the interval may be too narrow: if they come in "
        "groups, choose that column as the cluster, and if they are in time order, "
        "resample blocks (lesson 09)"
    ]


def about_drift(values: np.ndarray, ranks: np.ndarray, rows: Rows, name: str) -> list[str]:
    if len(values) >= FEWEST_ROWS and is_sorted(values):
        return [
            f"{name} is in order of size, which hides any drift or runs: if you sorted it, "
            "that does no harm, and if it was recorded so, it is a trend and no sample"
        ]
    if not drifts(by_unit(ranks, rows)):
        return []
    third = len(values) // 3
    return [
        f"{name} drifts, from about {values[:third].mean():.3g} in the first third of the rows "
        f"to {values[-third:].mean():.3g} in the last: if they are in time order, this is an "
        "average over that time and not today's level, which no resampling can repair, so use "
        "only recent rows or model the trend"
    ]


def about_two_trends(x: np.ndarray, y: np.ndarray, rows: Rows) -> list[str]:
    """Two series that both drift go together, whether or not they are related. These are ranks."""
    if is_sorted(x) or is_sorted(y):  # then the order is the question's own
        return []
    if not all(drifts(by_unit(each, rows), least_z=2.3) for each in (x, y)):
        return []
    return [
        "both columns drift along the rows, and any two series that drift go together: if the "
        "rows are in time order, relate the changes from row to row instead"
    ]
