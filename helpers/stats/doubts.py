"""Reasons to distrust a bootstrap, in plain words, each with what to do instead."""

import math

import numpy as np
import pandas as pd

from .drawing import Source, cluster_names
from .intervals import wilson
from .probes import trial_of, uses_index
from .runs import Run
from .samples import Sample, all_numbers
from .schemes import Blocks, iid
from .statistic import with_gaps
from .units import ByLabel, names_in, with_index

FEW_OUTCOMES = 5
# Resampling shrinks a variance by about one part in the number of blocks, or of rows in a stratum.
FEWEST_PARTS = 5
FEWEST_PARTS_FOR_T = 3  # bootstrap-t makes up for that, if it has anything to work with
MOST_LEVELS = 10  # of a column that may hold a trial's arms
LARGE_BIAS = 0.6  # in standard errors. A 95% percentile interval then covers under 80%.


def first_doubt(run: Run, estimate: float, ordered: np.ndarray, method: str) -> str:
    """The first reason to distrust an interval for one of the statistic's numbers, or ""."""
    fewest = FEWEST_PARTS_FOR_T if method == "t" else FEWEST_PARTS
    return (
        about_labels(run)
        or about_row_numbers(run)
        or about_blocks(run)
        or about_crossed_clusters(run)
        or about_few_units(run, fewest)
        or about_a_rare_outcome(run, estimate, ordered)
        or about_a_rare_level(run, fewest)
        or about_the_pile(estimate, ordered)
    )


def about_labels(run: Run) -> str:
    """A statistic that needs the old labels cannot be given new ones for the copies."""
    looked_up = [place for source in run.sources for place in source.looked_up]
    if not looked_up:
        return ""
    place = looked_up[0]
    where = "the index" if place.in_index else f"the column {place.name!r}"
    return (
        f"The statistic uses the labels in {where} themselves, so what is drawn twice keeps its "
        "label. If it also groups, counts or aligns by them, it merges the copies and the "
        "result is wrong. Put what it needs from the labels in a column of its own first."
    )


def about_row_numbers(run: Run) -> str:
    """Row numbers stay in place, which suits a series in time and not a look-up."""
    source = run.sources[0]
    drawn_freely = run.scheme is iid or isinstance(run.scheme, ByLabel)
    if not (drawn_freely and source.lays_out_index and source.sample.index.dtype.kind in "iu"):
        return ""
    if not uses_index(source.sample, trial_of(run.statistic, run.samples, 0)):
        return ""
    return (
        "The statistic uses the row numbers, which stay in place while the rows move. So what "
        "it looks up by them, or aligns with them, belongs to other rows. Put that in a column."
    )


def about_blocks(run: Run) -> str:
    n = min(len(sample) for sample in run.samples)
    if isinstance(run.scheme, Blocks) and run.scheme.length > max(1, n / FEWEST_PARTS):
        return (
            f"Blocks of {run.scheme.length} are too long for {n} rows: the resamples are so like "
            f"the data that the interval is too narrow. Use blocks of {max(1, n // 10)} or fewer."
        )
    return ""


def about_crossed_clusters(run: Run) -> str:
    """clusters(["firm", "year"]) draws each pair by itself, which is seldom what was meant."""
    sample = run.samples[0]
    names = cluster_names(sample, run.scheme)
    if not isinstance(run.scheme, ByLabel) or len(names) < 2:
        return ""
    table = with_index(sample)
    if set(names) & set(names_in(table, run.scheme.within)):
        return ""  # the labels start anew in each level
    count = run.sources[0].units.count
    split = [name for name in names if table[name].nunique() >= FEWEST_PARTS]
    if not split or any(
        table[name].nunique() == count for name in names
    ):  # or one is the finest
        return ""
    return (
        f"Each combination of {names} was drawn as a cluster of its own, so rows with the same "
        f"{split[0]!r} were drawn apart. If they belong together, the interval is too narrow. "
        "Resampling cannot cluster two ways at once: try each column alone, and trust neither "
        "interval to be wide enough."
    )


def about_few_units(run: Run, fewest: int) -> str:
    """Too few clusters, or too few rows or clusters in any one stratum or group."""
    scheme = run.scheme
    has_clusters = isinstance(scheme, ByLabel) and scheme.cluster is not None
    if len(run.sources) == 1 and not isinstance(scheme, ByLabel):
        return ""
    cure = "Only more of them cure that."
    if fewest > FEWEST_PARTS_FOR_T:
        cure = f'With {FEWEST_PARTS_FOR_T} or more, method="t" does better.'
    count = sum(source.units.count for source in run.sources)
    if has_clusters and count < 2 * fewest:
        better = ' Try method="t".' if count >= 2 * FEWEST_PARTS_FOR_T else ""
        return (
            f"With only {count} clusters the interval is too narrow, however many rows they "
            f"hold. More clusters are the cure.{better}"
        )
    for number, source in enumerate(run.sources, 1):
        units = source.units
        sizes = np.bincount(units.level_of_unit)
        if sizes.min() >= fewest or len(sizes) == len(run.sources) == 1:
            continue
        if not has_clusters and len(sizes) > max(2, units.count / fewest):
            return (
                f"{len(sizes)} strata in {units.count} rows leave little to draw from, so the "
                "interval is too narrow. Merge some. If each is a person or a place, use "
                "clusters instead."
            )
        name = units.level_names[sizes.argmin()]
        where = f"Group {number}" if name is None else f"The level {name!r}"
        what = counted(sizes.min(), "cluster" if has_clusters else "row")
        return f"{where} has only {what} to draw from, so the interval is too narrow. {cure}"
    return ""


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def about_a_rare_outcome(run: Run, estimate: float, ordered: np.ndarray) -> str:
    """A share near 0 or 1, however its function is written."""
    if run.scheme is not iid:
        return ""
    for sample in run.samples:
        n = len(sample)
        yes = count_of_ones(sample)
        if yes is None and len(run.samples) == 1:
            yes = count_behind(estimate, ordered, n)
        if yes is not None and min(yes, n - yes) < FEW_OUTCOMES:
            low, high = wilson(yes, n)
            return (
                f"Resampling cannot measure the uncertainty of a share of {yes} in {n}: the rarer "
                f"outcome is too rare. Use Wilson's interval, wilson({yes}, {n}), which at 95% "
                f"is {low:.3g} to {high:.3g}."
            )
    return ""


def count_of_ones(sample: Sample) -> int | None:
    """How many values are 1, if all the others are 0."""
    if sample.ndim > 1 or not all_numbers(sample):
        return None
    values = np.asarray(sample)
    if values[0] not in (0, 1):
        return None
    ones = int(np.sum(values == 1))
    return ones if ones + np.sum(values == 0) == len(values) else None


def count_behind(estimate: float, replicates: np.ndarray, n: int) -> int | None:
    """The count, if the replicates move as a share or a percentage of n rows does."""
    for whole in 1, 100:
        yes = round(estimate * n / whole)
        if not (0 < yes < n and math.isclose(yes, estimate * n / whole)):
            continue
        counts = replicates * n / whole
        are_counts = counts.max() <= n + 1e-6 and np.allclose(counts, counts.round())
        if are_counts and 0.75 < counts.std() / math.sqrt(yes * (n - yes) / n) < 1.25:
            return yes
    return None


def about_a_rare_level(run: Run, fewest: int) -> str:
    """A level of a column that few units have, and without which an estimate collapses."""
    source = run.sources[0]
    drawn_freely = run.scheme is iid or isinstance(run.scheme, ByLabel)
    if not drawn_freely or not isinstance(source.sample, pd.DataFrame):
        return ""
    trial = trial_of(run.statistic, run.samples, 0)
    for name, level, has_it in rare_levels(source, fewest):
        without = trial(source.take_one(np.flatnonzero(~has_it)))
        low, high = np.nanquantile(run.replicates, [0.25, 0.75], axis=0)
        holds = abs(without - run.statistic.estimates) <= 2 * (high - low)  # NaN does not
        vanishes = abs(without) < 1e-9 * (high - low)
        if not holds.all() or vanishes.any():
            what = counted(has_it.sum(), "row" if source.units.are_rows else "cluster")
            return (
                f"The estimate rests on the level {level!r} of {name!r}, which has only {what}. "
                "Resamples cannot show how that level varies, and some lack it, so do not trust "
                "the interval. Get more of that level, or merge it with another."
            )
    return ""


def rare_levels(source: Source, fewest: int) -> list[tuple[object, object, np.ndarray]]:
    """Each rare level of a column that sorts the units, with which units have it."""
    units = source.units
    found = []
    for name, labels in source.sample.items():
        if labels.dtype.kind not in "biufO" or pd.Index(labels).inferred_type == "mixed":
            continue
        codes, levels = pd.factorize(labels, use_na_sentinel=False)
        most = MOST_LEVELS if labels.dtype.kind == "O" else 2
        code_of_unit = np.empty(units.count, int)
        code_of_unit[units.unit_of_row] = codes
        sorts_units = np.array_equal(code_of_unit[units.unit_of_row], codes)
        if sorts_units and 2 <= len(levels) <= min(most, units.count - 1):
            for code in np.flatnonzero(np.bincount(code_of_unit) < fewest):
                found.append((name, levels.tolist()[code], code_of_unit == code))
    return found


def about_the_pile(estimate: float, ordered: np.ndarray) -> str:
    """Replicates that do not surround the estimate."""
    if math.isclose(ordered[0], ordered[-1], rel_tol=1e-13):
        return (
            "Every resample gives the same answer, so resampling cannot measure its uncertainty: "
            "no width does not mean certainty. For a share, use Wilson's interval, "
            "wilson(successes, n). Otherwise measure more finely, or see lesson 09."
        )
    if estimate in (ordered[0], ordered[-1]):
        return (
            "The resamples never fall on both sides of the estimate, as happens with a minimum, "
            "a maximum or many ties. Do not trust this interval: see lesson 09."
        )
    errors = ordered - estimate
    bias = errors.sum() / len(errors)
    spread = errors - bias
    size = abs(bias) / math.sqrt(spread @ spread / len(errors))
    if (
        size > LARGE_BIAS + 2 / math.sqrt(len(ordered))
        or not ordered[0] < estimate < ordered[-1]
    ):
        return (
            f"The replicates have a bias of {bias:+.2g}, or {size:.1f} standard errors, so the "
            "estimate and its interval are probably off the same way. If this is a model's score "
            "on the rows that it was fitted to, test it on other rows. Otherwise see lesson 09."
        )
    return ""


def about_bca_cuts(cuts: tuple[float, float], B: int) -> str:
    share = min(cuts[0], 1 - cuts[1])
    if share * (B + 1) >= 1:
        return ""
    cure = "Use more data"
    if share > 2e-6:
        cure = f"Use B={10 ** np.ceil(np.log10(2 / share)):.0f}"
    return (
        "A BCa cut falls past the last replicate, so this interval is too narrow. "
        f"{cure}, or a lower level."
    )


def about_table(run: Run) -> list[str]:
    """What a table's owner may have overlooked: gaps, and rows that belong together."""
    table = run.samples[0]
    if not isinstance(table, pd.DataFrame):
        return []
    notes = []
    if gaps := with_gaps(table):
        notes.append(f"Missing values went to the statistic as they are: {', '.join(gaps)}.")
    names = [name for name, column in table.items() if may_be_clusters(column)]
    if run.scheme is iid and names:
        notes.append(
            f"Rows were drawn one by one. If those with the same {names[0]!r} belong together, "
            f"the interval is too narrow: use scheme=clusters({names[0]!r})."
        )
    return notes


def may_be_clusters(column: pd.Series) -> bool:
    """Many labels that repeat, or whole numbers that repeat in unbroken runs."""
    count = column.nunique()
    runs = column.ne(column.shift()).sum()
    labels = column.dtype.kind == "O" or (column.dtype.kind in "iu" and runs <= count)
    return labels and 5 <= count <= len(column) / 2
