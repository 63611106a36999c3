"""The recipes themselves."""

from typing import Any

import numpy as np
import pandas as pd

from . import groups, lines
from .answer import Answer, Shown, answer
from .columns import (
    Rows,
    are_ones_and_noughts,
    as_list,
    check_levels,
    column_of,
    complete_rows,
    has_level,
    numbers_in,
)
from .groups import STATISTICS, Group
from .shapes import about_no_width


def measurement(
    table: pd.DataFrame,
    column: Any,
    statistic: str = "mean",
    cluster: Any = None,
    seed: int = 1,
) -> Answer:
    """How large is one measurement?

    Args:
        table: A table with a row for each thing that was measured.
        column: The name of the column of numbers.
        statistic: "mean", "median", "standard deviation" or "90th percentile".
        cluster: The name of a column that says which rows belong together, if any do.
        seed: Fixes the random draws.

    >>> sweets = pd.DataFrame({"weight": load_weights()})
    >>> answer = recipes.measurement(sweets, "weight")
    >>> round(answer.low, 1), round(answer.high, 1), answer.method
    (19.6, 20.2, 'bootstrap-t')
    """
    statistic = known(statistic)
    used, rows = complete_rows(table, [column], cluster)
    values = numbers_in(used[column])
    if statistic == "mean" and are_ones_and_noughts(values):
        return share(table, column, [1], cluster, seed)
    return of_one_group(f'"{column}"', values, statistic, rows, seed)


def share(
    table: pd.DataFrame, column: Any, counted: Any, cluster: Any = None, seed: int = 1
) -> Answer:
    """How common is an outcome? The estimate is between 0 and 1.

    Args:
        table, cluster, seed: As for `measurement`.
        column: The name of the column of outcomes.
        counted: A list of the levels that count.

    >>> answer = recipes.share(load_applications(), "call", ["yes"])
    >>> round(answer.low, 3), round(answer.high, 3)
    (0.073, 0.088)
    """
    used, rows = complete_rows(table, [column], cluster)
    counts, subject = outcomes_in(used[column], table[column], counted)
    group = Group(f'"{column}"', counts, rows, np.ones(len(counts), bool))
    return of_groups(
        subject,
        [group],
        "share",
        rows,
        Shown("shares", in_words(counted), [("All rows", counts)]),
        seed,
    )


def difference(
    table: pd.DataFrame,
    column: Any,
    group: Any,
    first: Any,
    second: Any,
    statistic: str = "mean",
    counted: Any = None,
    cluster: Any = None,
    seed: int = 1,
) -> Answer:
    """How much larger is a measurement, or a share, in one group than in another?

    Args:
        table, column, statistic, cluster, seed: As for `measurement`.
        group: The name of the column that says which group each row is in.
        first, second: The two of its levels to compare. The estimate is first less second.
        counted: For a difference of shares, the levels of `column` that count. Its estimate is
            between -1 and 1, and its sentence is in percentage points.

    >>> table = load_applications()
    >>> answer = recipes.difference(table, "call", "name", "white", "Black", counted=["yes"])
    >>> round(answer.low, 3), round(answer.high, 3)
    (0.017, 0.047)
    """
    statistic = known(statistic)
    if counted is not None and statistic != "mean":
        raise ValueError(f"`counted` asks for a share of {column!r}, which has no {statistic}.")
    labels = column_of(table, group)
    check_levels(labels, [first, second], may_be_absent=False)
    if first == second:
        raise ValueError(
            f"Both groups are {first!r}. Choose two different levels of {group!r}."
        )
    compared = has_level(labels, [first, second]) | labels.isna().to_numpy()
    used, rows = complete_rows(
        table if compared.all() else table[compared], [column, group], cluster
    )

    if counted is None:
        values = numbers_in(used[column])
        subject = f'{statistic} of "{column}"'
        if statistic == "mean" and are_ones_and_noughts(values):
            counted = [1]
    if counted is not None:
        values, subject = outcomes_in(used[column], table[column], counted)
        statistic = "share"
    in_first = has_level(used[group], [first])
    both = [
        group_of(level, chosen, values, rows)
        for level, chosen in [(first, in_first), (second, ~in_first)]
    ]
    parts = [(str(level), each.values) for level, each in zip([first, second], both)]
    shown = Shown("values", str(column), parts)
    if statistic == "share":
        shown = Shown("shares", in_words(counted), parts)
    subject += f' in "{first}" less that in "{second}"'
    return of_groups(subject, both, statistic, rows, shown, seed)


def change(
    table: pd.DataFrame,
    before: Any,
    after: Any,
    statistic: str = "mean",
    cluster: Any = None,
    seed: int = 1,
) -> Answer:
    """How much did each person or thing change? It takes the statistic of after less before.

    Args:
        table, statistic, cluster, seed: As for `measurement`.
        before, after: The names of the two columns.

    >>> diet = pd.DataFrame({"start": [80, 92, 71, 66], "end": [78, 89, 71, 63]})  # simulated
    >>> recipes.change(diet, "start", "end").estimate
    -2.0
    """
    statistic = known(statistic)
    used, rows = complete_rows(table, [before, after], cluster)
    changes = numbers_in(used[after]) - numbers_in(used[before])
    return of_one_group(
        f'the change from "{before}" to "{after}"', changes, statistic, rows, seed
    )


def slope(table: pd.DataFrame, x: Any, y: Any, cluster: Any = None, seed: int = 1) -> Answer:
    """How much does y rise for each step of x? It is the slope of the least-squares line.

    Args:
        table, cluster, seed: As for `measurement`.
        x, y: The names of the two columns.

    >>> round(recipes.slope(load_pupils(), "ses", "score", cluster="school").estimate, 2)
    3.18
    """
    return of_a_line(table, x, y, "slope", cluster, seed)


def correlation(
    table: pd.DataFrame, x: Any, y: Any, cluster: Any = None, seed: int = 1
) -> Answer:
    """How closely do two columns go together? It is Pearson's correlation.

    Args:
        table, cluster, seed: As for `measurement`.
        x, y: The names of the two columns.

    >>> round(recipes.correlation(load_pupils(), "ses", "score", cluster="school").estimate, 2)
    0.36
    """
    return of_a_line(table, x, y, "correlation", cluster, seed)


def known(statistic: Any) -> str:
    if str(statistic).lower() not in STATISTICS:
        raise ValueError(f"`statistic` must be one of {STATISTICS}, not {statistic!r}.")
    return str(statistic).lower()


def in_words(counted: Any) -> str:
    return " or ".join(f'"{level}"' for level in as_list(counted, ""))


def outcomes_in(used: pd.Series, whole: pd.Series, counted: Any) -> tuple[np.ndarray, str]:
    """1 for each row that counts and 0 for the others, and that share in words."""
    levels = as_list(counted, whole.name)
    check_levels(whole, levels, may_be_absent=True)
    if whole.dtype.kind == "b":
        levels = [bool(level) for level in levels]
    listed = in_words(levels)
    return has_level(used, levels).astype(float), f'share with "{whole.name}" equal to {listed}'


def group_of(level: Any, chosen: np.ndarray, values: np.ndarray, rows: Rows) -> Group:
    own = rows.where(chosen)
    if not chosen.any() or np.ptp(own.unit) == 0:
        things = "values" if rows.cluster is None else "clusters"
        raise ValueError(f"The group {level!r} needs at least two {things}, to have a spread.")
    return Group(f'the group "{level}"', values[chosen], own, chosen)


def of_one_group(
    name: str, values: np.ndarray, statistic: str, rows: Rows, seed: int
) -> Answer:
    group = Group(name, values, rows, np.ones(len(values), bool))
    shown = Shown("values", name.replace('"', ""), [("", values)])
    return of_groups(f"{statistic} of {name}", [group], statistic, rows, shown, seed)


def of_groups(
    subject: str, each: list[Group], statistic: str, rows: Rows, shown: Shown, seed: int
) -> Answer:
    with np.errstate(all="ignore"):  # a resample may have no spread
        interval = groups.interval_of(each, statistic, rows, seed)
        doubts = groups.doubts_about(each, statistic, rows)
    if statistic in groups.QUANTILES:
        doubts["ties"] = about_no_width(interval.low, interval.high)
    sizes = " + ".join(f"{len(group.values):,}" for group in each)
    return answer(subject, interval, rows, doubts, shown, sizes)


def of_a_line(
    table: pd.DataFrame, x: Any, y: Any, measure: str, cluster: Any, seed: int
) -> Answer:
    used, rows = complete_rows(table, [x, y], cluster)
    xs = numbers_in(used[x])
    ys = numbers_in(used[y])
    for name, values in (x, xs), (y, ys):
        if np.ptp(values) == 0:
            raise ValueError(
                f"Every value of {name!r} is {values[0]:g}, so nothing can go with it."
            )
    with np.errstate(all="ignore"):
        interval = lines.interval_of(xs, ys, measure, rows, seed)
        doubts = lines.doubts_about({f'"{x}"': xs, f'"{y}"': ys}, measure, rows)
    shown = Shown("pairs", "", [(str(x), xs), (str(y), ys)])
    return answer(f'{measure} of "{y}" against "{x}"', interval, rows, doubts, shown)
