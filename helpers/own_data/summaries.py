"""Find the rows that sum up other rows: by where they stand, what they equal and their labels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np

from .files import Grid
from .values import Cell

SUMMARIES: dict[str, tuple[str, Any]] = {  # each with the labels that announce it
    "total": (r"(.* )?(sub-?)?(tota(l|ls|is|ux)|sum|summe|soma|suma)( .*)?", np.sum),
    "mean": (r"mean|average|avg|m[ée]dia|moyenne|mittelwert", np.mean),
    "median": (r"m[ée]dian[ae]?", np.median),
    "standard deviation": (r"s\.?d|st.*dev.*|std|desv.*", lambda v: [v.std(), v.std(ddof=1)]),
    "variance": (r"var(iance)?", lambda v: [v.var(), v.var(ddof=1)]),
    "standard error": (r"sem?|st.*err.*", lambda v: v.std(ddof=1) / len(v) ** 0.5),
    "minimum": (r"m[ií]n(imum|imo)?", np.min),
    "maximum": (r"m[aá]x(imum|imo)?", np.max),
    "count": (r"n|count", len),
}
ALSO_NAMES = ("minimum", "maximum", "count")  # Min, Max and N may be people or places
LAST = 10  # rows at the foot of a table that are always examined
Numbers = dict[int, np.ndarray]  # each column of numbers, by its position
Suspect = tuple[int, str, bool]  # a place among the rows, the reason, and whether it is sure


def find_summaries(grid: Grid, rows: np.ndarray, numbers: Numbers) -> Iterator[Suspect]:
    """The rows that may be summaries."""
    labels, count = labelled(grid, rows), len(rows)
    chain = {at for values in numbers.values() for at in subtotals(values)}
    data = np.ones(count, bool)
    data[list(labels)] = False
    start, end, fitting = 0, 0, set()
    for at in sorted({*labels, *chain, *range(max(0, count - LAST), count)}):
        if at > 0 and data[at - 1]:  # the run of data that ends here
            start, end = (end if end and not data[end] else start), at
        part = slice(start, end) if at else slice(count)  # a first row may sum up the rest
        worded, low = grid.kinds[rows[at], 0] == Cell.TEXT, at >= count - 4
        names = [labels[at]] if at in labels else SUMMARIES if worded else ["total", "mean"]
        parts = [part, slice(at)] if at >= count - LAST and (start, end) != (0, at) else [part]
        equal: set[str] = set()
        for values, part in product(numbers.values(), parts):
            others = data[part] & np.isfinite(values[part])
            equal.update(equals(values[at], values[part][others], names))
        if at in labels:
            if labels[at] in equal:
                fitting.add(at)
            continue
        odd = worded and 0 in numbers and at > 0  # a word among numbers
        apart = worded and not grid.kinds[rows[max(0, at - 3)] : rows[at]].any(axis=1).all()
        last = at == count - 1 or at + 1 in labels or (low and "plain mean" in equal)
        plain, computed = equal & {"plain total", "plain mean"}, equal - {"median", *ALSO_NAMES}
        if at in chain or (last and plain) or (odd and equal) or (apart and computed):
            data[at], name = False, min(plain or equal or {"total"}).removeprefix("plain ")
            yield at, f"equals the {name} of the rows above", bool(odd and plain)
        elif low and at > 0 and not data[at - 1] and at - 1 not in {*labels, *chain}:
            data[at] = False
            yield at, "follows a summary", False
    yield from by_label(labels, fitting, foot=int(count - data[::-1].argmax()))


def by_label(labels: dict[int, str], fitting: set[int], foot: int) -> Iterator[Suspect]:
    """Judge the labelled rows. Average may be a grade and SD a state, so a label is not enough."""
    uses, misfits = Counter(labels.values()), {labels[at] for at in labels.keys() - fitting}
    confirmed = {at for at in fitting if at >= foot}
    for at, name in sorted(labels.items()):
        fits, telling = name not in misfits, name not in ALSO_NAMES
        at_the_foot = at >= foot and uses[name] == 1
        if name == "total":
            yield at, "is labelled as a total", fits or at_the_foot
        elif at_the_foot and (confirmed - {at} or (fits and telling)):
            yield at, f"is labelled as a {name}", True
        elif fits or (at_the_foot and telling):
            yield at, f"is labelled as a {name}", False


def labelled(grid: Grid, rows: np.ndarray) -> dict[int, str]:
    """The rows whose label, in one of the first columns, announces a summary."""
    found: dict[int, str] = {}
    for codes, kinds in zip(grid.codes.T[:3], grid.kinds.T):
        places = np.flatnonzero(kinds[rows] == Cell.TEXT)
        distinct = np.unique(codes[rows[places]])
        for name, (words, _) in SUMMARIES.items():
            test = re.compile(rf"(?i)(?:{words})[.:]?").fullmatch
            matches = distinct[[bool(test(text)) for text in grid.texts[distinct].tolist()]]
            chosen = places[np.isin(codes[rows[places]], matches)]
            if len(chosen) <= min(1000, (len(rows) + 1) / 2):  # or it is an ordinary label
                found |= dict.fromkeys(chosen.tolist(), name)
    return found


def subtotals(values: np.ndarray) -> list[int]:
    """Rows that each add up the rows since the one before, if they reach the table's end."""
    found, start = [], 0
    while len(part := np.nan_to_num(values[start : start + 5000])) > 2:
        adds_up = np.isclose(part[2:], part.cumsum()[1:-1], atol=0) & (part[2:] != 0)
        if not adds_up.any():
            break
        found.append(start + int(adds_up.argmax()) + 2)
        start = found[-1] + 1
    return found if len(set(values[found])) > 1 and start >= len(values) - 1 else []


def equals(value: float, others: np.ndarray, names: Iterable[str]) -> Iterator[str]:
    """Which of these summaries of the others the value equals, as far as it is rounded."""
    if np.isnan(value) or not len(others):
        return
    digits = len(f"{value:.10f}".rstrip("0").partition(".")[2])
    rounding = 0.5001 / 10**digits + 1e-9 * abs(value)
    gaps = {name: abs(np.subtract(SUMMARIES[name][1](others), value)) for name in names}
    yield from (equal := [name for name, gap in gaps.items() if np.any(gap <= rounding)])
    # Even with no label these are no coincidence: an exact sum, or a mean with more decimals.
    exact = "total" in equal and np.isclose(others.sum(), value) and value not in others
    if exact and np.count_nonzero(others) > 2:
        yield "plain total"
    finer = "mean" in equal and digits and np.allclose(others.round(digits - 1), others, 1e-12)
    if finer and len(others) > 4:
        yield "plain mean"
