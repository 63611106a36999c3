"""Reasons to distrust a bootstrap, in plain words, each with what to do instead."""

import math

import numpy as np
import pandas as pd

from .intervals import wilson
from .runs import Run
from .schemes import Blocks, ByLabel, iid
from .statistic import with_gaps

FEW_CLUSTERS = 10
FEW_OUTCOMES = 5
# Resampling shrinks a variance by about one part in the number of blocks, or of rows in a stratum.
FEWEST_PARTS = 5


def about_replicates(run: Run, estimate: float, ordered: np.ndarray) -> str:
    """A share near 0 or 1, or replicates that do not surround the estimate."""
    values = np.asarray(run.samples[0]) if run.of_a_mean else np.array([np.nan])
    if ((values == 0) | (values == 1)).all():
        n, yes = len(values), int(values.sum())
        if min(yes, n - yes) < FEW_OUTCOMES:
            low, high = wilson(yes, n)
            return (
                f"Resampling cannot measure the uncertainty of a share of {yes} in {n}: the rarer "
                f"outcome is too rare. Use Wilson's interval, wilson({yes}, {n}), which at 95% "
                f"is {low:.3g} to {high:.3g}."
            )
    if math.isclose(ordered[0], ordered[-1], rel_tol=1e-13):
        return (
            "Every resample gives the same answer, so resampling cannot measure its uncertainty: "
            "no width does not mean certainty. For a share, use Wilson's interval, "
            "wilson(successes, n). Otherwise measure more finely, or see lesson 09."
        )
    if not ordered[0] < estimate < ordered[-1]:
        return (
            "The resamples never fall on both sides of the estimate, as happens with a minimum, "
            "a maximum or many ties. Do not trust this interval: see lesson 09."
        )
    return ""


def about_scheme(run: Run) -> str:
    """Too few blocks, clusters, or rows in each stratum."""
    scheme, sample = run.scheme, min(run.samples, key=len)
    n = len(sample)
    if isinstance(scheme, Blocks) and scheme.length > max(1, n / FEWEST_PARTS):
        return (
            f"Blocks of {scheme.length} are too long for {n} rows: the resamples are so like the "
            f"data that the interval is too narrow. Use blocks of {max(1, n // 10)} or fewer."
        )
    if isinstance(scheme, ByLabel):
        count = len(scheme.members(sample))
        if scheme.whole and count < FEW_CLUSTERS:
            return (
                f"With only {count} clusters the interval is too narrow, however many rows they "
                "hold. Only more clusters cure that."
            )
        if not scheme.whole and count > n / FEWEST_PARTS:
            return (
                f"{count} strata in {n} rows leave little to draw from, so the interval is too "
                "narrow. Merge some. If each is a person or a place, use clusters instead."
            )
    return ""


def about_table(run: Run) -> list[str]:
    """What a table's owner may have overlooked: gaps, and rows that belong together."""
    table, notes = run.samples[0], []
    if not isinstance(table, pd.DataFrame):
        return []
    if gaps := with_gaps(table):
        notes.append(f"Missing values went to the statistic as they are: {', '.join(gaps)}.")
    if run.scheme is iid and (names := [n for n, c in table.items() if may_be_clusters(c)]):
        notes.append(
            f"Rows were drawn one by one. If those with the same {names[0]!r} belong together, "
            f"the interval is too narrow: use scheme=clusters({names[0]!r})."
        )
    return notes


def may_be_clusters(column: pd.Series) -> bool:
    """Many labels that repeat, or whole numbers that repeat in unbroken runs."""
    count, runs = column.nunique(), column.ne(column.shift()).sum()
    labels = column.dtype.kind == "O" or (column.dtype.kind in "iu" and runs <= count)
    return labels and 5 <= count <= len(column) / 2
