"""Two columns that go together: the interval for a slope or a correlation, and the doubts."""

import numpy as np

from . import bootstrap_t, order, shapes
from .answer import Doubts, Interval
from .columns import Rows

Sums = np.ndarray


def slope_of(n: Sums, x: Sums, y: Sums, xx: Sums, xy: Sums) -> np.ndarray:
    mean_x = x / n
    return (xy - mean_x * y) / spread_of(xx, mean_x * x)


def correlation_of(n: Sums, x: Sums, y: Sums, xx: Sums, xy: Sums, yy: Sums) -> np.ndarray:
    mean_x = x / n
    spreads = spread_of(xx, mean_x * x) * spread_of(yy, y * y / n)
    return np.clip((xy - mean_x * y) / np.sqrt(spreads), -1, 1)


def spread_of(squares: Sums, of_the_mean: Sums) -> np.ndarray:
    """The sum of squares about the mean. It is NaN if round-off is all that is left."""
    spread = squares - of_the_mean
    return np.where(spread > 1e-12 * squares, spread, np.nan)


def interval_of(x: np.ndarray, y: np.ndarray, measure: str, rows: Rows, seed: int) -> Interval:
    x = x - np.median(x)
    y = y - np.median(y)
    terms = np.array([np.ones(len(x)), x, y, x * x, x * y, y * y])
    sums = terms if rows.cluster is None else bootstrap_t.sums_by(rows.unit, terms)
    if measure == "slope":
        return bootstrap_t.interval(slope_of, [sums[:5]], seed)
    return bootstrap_t.interval(correlation_of, [sums], seed, bootstrap_t.FISHER)


def doubts_about(columns: dict[str, np.ndarray], measure: str, rows: Rows) -> Doubts:
    """`columns` holds x and then y, each under the name that a doubt calls it by."""
    (x_name, x), (y_name, y) = columns.items()
    across = x - x.mean()
    scatter = y - y.mean() - across * (across @ y) / (across @ across)
    is_a_line = np.ptp(scatter) <= 1e-9 * np.ptp(y)

    slips = shapes.about_slips(x, rows, x_name) + shapes.about_slips(y, rows, y_name)
    place = None if slips or is_a_line else shapes.far_out(scatter)
    if place is not None:
        slips = [
            f"the point on {rows.name_of(place)} lies far from the line: correct it if it is a "
            "slip, and if it is real, expect more like it than the interval allows for"
        ]
    ties = shapes.about_ties(x, x_name) + shapes.about_ties(y, y_name)
    if is_a_line:
        ties = [
            "the points lie exactly on a line: check that one column was not computed from the other"
        ]
    tails = []
    for name, values in columns.items() if measure == "correlation" else [(x_name, x)]:
        is_long = not (slips or ties) and shapes.has_long_tail(values)
        tails += shapes.about_tail(is_long, name, "relate its logarithm instead")
    doubts = {"slips": slips, "ties": ties, "long tails": tails}
    doubts["the size of the sample"] = shapes.about_size(rows, 10, 6, "the table")
    if len(x) >= order.FEWEST_ROWS and not is_a_line:
        x_ranks, y_ranks, scatter_ranks = map(order.centred_ranks, [x, y, scatter])
        pulls = x_ranks * scatter_ranks
        drift = order.about_two_trends(x_ranks, y_ranks, rows)
        alike = order.about_neighbours(rows, pulls - pulls.mean())
        alike = alike or order.about_neighbours(rows, x_ranks, scatter_ranks)
        doubts |= {"drift": drift, "neighbours": [] if drift else alike}
    return doubts
