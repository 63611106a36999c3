"""One group or two: the interval for a statistic or for its difference, and the doubts."""

from dataclasses import dataclass

import numpy as np

from . import bootstrap_t, formulas, order, shapes
from .answer import Doubts, Interval
from .columns import Rows

QUANTILES = {"median": 0.5, "90th percentile": 0.9}
STATISTICS = ["mean", "median", "standard deviation", "90th percentile"]
FEWEST_ROWS = {
    "mean": 8,
    "median": 6,
    "standard deviation": 15,
    "90th percentile": 29,
    "share": 2,
}
FEWEST_CLUSTERS = {
    "mean": 3,
    "median": 6,
    "standard deviation": 30,
    "90th percentile": 10,
    "share": 6,
}


@dataclass
class Group:
    name: str  # as a doubt calls it
    values: np.ndarray
    rows: Rows
    chosen: np.ndarray  # which of all the rows are in it


def mean_of(n: np.ndarray, total: np.ndarray) -> np.ndarray:
    return total / n


def sd_of(n: np.ndarray, total: np.ndarray, squares: np.ndarray) -> np.ndarray:
    return np.sqrt(np.maximum(squares - total * total / n, 0) / (n - 1))


def interval_of(groups: list[Group], statistic: str, rows: Rows, seed: int) -> Interval:
    """For one group's statistic, or for the first group's less the second's."""
    rng = np.random.default_rng(seed)
    if statistic == "mean":
        return of_means(groups, rows, seed)
    if statistic == "share":
        each = [formulas.of_share(group.values, group.rows, rng) for group in groups]
        pulls = [group.values for group in groups]
    elif statistic in QUANTILES:
        share = QUANTILES[statistic]
        each = [formulas.of_quantile(group.values, share, group.rows, rng) for group in groups]
        pulls = [formulas.below(g.values, own.estimate) for g, own in zip(groups, each)]
    else:
        each = [of_spread(group, seed + k) for k, group in enumerate(groups)]
        pulls = [(group.values - group.values.mean()) ** 2 for group in groups]
    if len(groups) == 1:
        return each[0]
    first, second = zip(pulls, [group.rows for group in groups])
    step = smallest_step(groups) if statistic in QUANTILES else 0
    return formulas.gap_between(each[0], each[1], formulas.likeness(first, second), step)


def smallest_step(groups: list[Group]) -> float:
    distinct = np.unique(np.concatenate([group.values for group in groups]))
    return float(np.diff(distinct).min()) if len(distinct) > 1 else 0


def of_spread(group: Group, seed: int) -> Interval:
    centred = group.values - np.median(group.values)
    terms = np.array([np.ones(len(centred)), centred, centred**2])
    _, unit = np.unique(group.rows.unit, return_inverse=True)
    return bootstrap_t.interval(
        sd_of, [bootstrap_t.sums_by(unit, terms)], seed, bootstrap_t.LOG
    )


def of_means(groups: list[Group], rows: Rows, seed: int) -> Interval:
    """Each group is taken less one of its values, so that large numbers lose no digits."""
    terms = np.zeros((2 * len(groups), len(rows.index)))
    for k, group in enumerate(groups):
        terms[2 * k, group.chosen] = 1
        terms[2 * k + 1, group.chosen] = group.values - group.values[0]
    sums = terms if rows.cluster is None else bootstrap_t.sums_by(rows.unit, terms)
    if len(groups) == 1:
        found = bootstrap_t.interval(mean_of, [sums], seed)
        return found.shifted(groups[0].values[0])

    def gap(n_a: np.ndarray, a: np.ndarray, n_b: np.ndarray, b: np.ndarray) -> np.ndarray:
        return a / n_a - b / n_b

    in_first = sums[0] > 0
    in_second = sums[2] > 0
    strata = [sums] if (in_first & in_second).any() else [sums[:, in_first], sums[:, in_second]]
    found = bootstrap_t.interval(gap, strata, seed)
    return found.shifted(groups[0].values[0] - groups[1].values[0])


def doubts_about(groups: list[Group], statistic: str, rows: Rows) -> Doubts:
    """The gravest come first."""
    doubts: Doubts = {}

    def note(looked_at: str, found: list[str]) -> None:
        doubts.setdefault(looked_at, []).extend(found)

    for group in groups:
        values, name = group.values, group.name
        if statistic == "share":
            note("rare outcomes", shapes.about_rare_outcome(values, name))
        elif statistic not in QUANTILES:
            slips = shapes.about_slips(values, group.rows, name)
            ties = shapes.about_ties(values, name)
            note("slips", slips)
            note("ties", ties)
            note("long tails", [] if slips or ties else about_the_tail(group, statistic))
        fewest = FEWEST_ROWS[statistic], FEWEST_CLUSTERS[statistic]
        note("the size of the sample", shapes.about_size(group.rows, *fewest, name))
    if len(rows.index) >= order.FEWEST_ROWS:
        doubts |= about_the_order(groups, statistic, rows)
    return doubts


def about_the_tail(group: Group, statistic: str) -> list[str]:
    if statistic == "mean":
        return shapes.about_tail(
            shapes.has_long_tail(group.values), group.name, "ask for the median"
        )
    is_long = shapes.is_far_from_a_bell(group.values)
    return shapes.about_tail(is_long, group.name, "describe the spread by percentiles")


def about_the_order(groups: list[Group], statistic: str, rows: Rows) -> Doubts:
    pulls = np.zeros(len(rows.index))
    drift = []
    for group, sign in zip(groups, [1, -1]):
        ranks = order.centred_ranks(group.values)
        drift += order.about_drift(group.values, ranks, group.rows, group.name)
        if statistic == "standard deviation":
            ranks = order.centred_ranks(abs(ranks))
        pulls[group.chosen] = sign * ranks / len(ranks)
    return {"drift": drift, "neighbours": [] if drift else order.about_neighbours(rows, pulls)}
