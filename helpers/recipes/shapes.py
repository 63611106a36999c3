"""Doubts that rest on the values themselves: too few, a slip, a long tail, a rare outcome."""

import numpy as np

from .columns import Rows


def about_size(rows: Rows, fewest_rows: int, fewest_clusters: int, name: str) -> list[str]:
    count = len(rows.index)
    clusters = count if rows.cluster is None else len(np.unique(rows.unit))
    if rows.cluster is not None and clusters < fewest_clusters:
        return [
            f"{name} has only {clusters} clusters, too few to show how clusters vary: only more "
            "clusters help, however many rows they hold"
        ]
    if rows.cluster is not None:
        sizes = np.bincount(rows.unit).astype(float)
        worth = count**2 / (sizes @ sizes)  # as many clusters of one size would do as well
        if worth < min(10, clusters / 2):
            return [
                f"a few large clusters hold most of {name}, so its {clusters} clusters are worth "
                f"about {worth:.0f}: get more large ones, or analyse one mean for each cluster"
            ]
    if count < fewest_rows:
        return [
            f"{name} has only {count} values, too few to show the shape that this interval "
            f"depends on: get {fewest_rows} or more"
        ]
    return []


def about_ties(values: np.ndarray, name: str) -> list[str]:
    """Nearly all the values are the same, so the spread rests on the few others."""
    usual = np.partition(values, len(values) // 2)[len(values) // 2]
    others = int(np.sum(values != usual))
    if others == 0:
        return [
            f"every value of {name} is {usual:.10g}, and an interval of no width does not mean "
            "certainty: measure more finely, or get more rows"
        ]
    if others < 10 and others < len(values) / 3:
        return [
            f"all but {others} of the values of {name} are {usual:.10g}, so the interval rests "
            "on those few: get more rows, or ask for the share that differ"
        ]
    return []


def about_no_width(low: float, high: float) -> list[str]:
    if low < high:
        return []
    return [
        "so many values are tied that the interval has no width: it is about the values as "
        "recorded, so if they are rounded, add half a step each way (lesson 09)"
    ]


def far_out(values: np.ndarray) -> int | None:
    """The place of the furthest of a few values that stand far apart from all the rest."""
    n = len(values)
    distances = abs(values - np.median(values))
    ordered = np.sort(distances)
    few = max(1, n // 20)
    outer = ordered[-few:]
    next_in = ordered[-few - 1 : -1]
    typical = ordered[3 * n // 4]
    apart = (outer > 1.8 * next_in) & (outer > 4.5 * typical)
    if n < 6 or typical == 0 or not apart.any():
        return None
    slips = outer[apart.argmax() :]
    matters = slips @ slips > 0.03 * (distances @ distances)
    return int(distances.argmax()) if matters else None


def about_slips(values: np.ndarray, rows: Rows, name: str) -> list[str]:
    place = far_out(values)
    if place is None:
        return []
    return [
        f"{name} has {values[place]:.10g} on {rows.name_of(place)}, far from the rest: correct "
        "it if it is a slip, and if it is real, expect more like it than the interval allows for"
    ]


def skewness_and_kurtosis(values: np.ndarray) -> tuple[float, float]:
    """Both are 0 for a bell curve."""
    centred = values - values.mean()
    if not centred.any():
        return 0, 0
    z = centred / centred.std()
    squares = z * z
    return float(abs(squares @ z) / len(z)), float(squares @ squares / len(z) - 3)


def has_long_tail(values: np.ndarray) -> bool:
    """For a mean. Samples that miss the far values of a long tail still show its beginning."""
    n = len(values)
    skewness, _ = skewness_and_kurtosis(values)
    return skewness > max(0.95, 0.38 * n**0.33)


def is_far_from_a_bell(values: np.ndarray) -> bool:
    """For a spread or a correlation, which depend on the tails far more than a mean does."""
    n = len(values)
    skewness, kurtosis = skewness_and_kurtosis(values)
    is_skewed = skewness > max(2.3 * np.sqrt(6 / (n + 6)), 0.06 * np.sqrt(n))
    return bool(is_skewed or kurtosis > max(2.3 * np.sqrt(24 / (n + 15)), 0.008 * n))


def about_tail(is_long: bool, name: str, cure: str) -> list[str]:
    if not is_long:
        return []
    return [
        f"{name} has a long tail, and a sample that happens to lack its far values gives an "
        f"interval that misses: {cure}, or get more rows"
    ]


def about_rare_outcome(counts: np.ndarray, name: str) -> list[str]:
    ones = int(counts.sum())
    rarer = min(ones, len(counts) - ones)
    if not 0 < rarer < 5:
        return []
    edge = "0%" if rarer == ones else "100%"
    return [
        f"only {rarer} of the {len(counts):,} in {name} had the rarer outcome, so the true share "
        f"may be nearer to {edge} than the interval allows: get more rows before you rely on that end"
    ]
