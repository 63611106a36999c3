"""Find the rows that sum up other rows, by their labels and their arithmetic."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .grid import Grid
from .values import Cell


@dataclass
class Summary:
    labels: str  # a pattern
    of: Callable[[np.ndarray], Any]  # what it may equal


SUMMARIES = {
    "total": Summary(r"(grand |sub-?)?(tota(l|ls|is|ux)|sum|summe|soma|suma)", np.sum),
    "mean": Summary(r"mean|average|avg|m[ée]dia|moyenne|mittelwert", np.mean),
    "median": Summary(r"m[ée]dian[ae]?", np.median),
    "standard deviation": Summary(
        r"s\.?d|st.*dev.*|std|desv.*", lambda v: [v.std(), v.std(ddof=1)]
    ),
    "variance": Summary(r"var(iance)?", lambda v: [v.var(), v.var(ddof=1)]),
    "standard error": Summary(r"sem?|st.*err.*", lambda v: v.std(ddof=1) / len(v) ** 0.5),
    "minimum": Summary(r"m[ií]n(imum|imo)?", np.min),
    "maximum": Summary(r"m[aá]x(imum|imo)?", np.max),
    "count": Summary(r"n|count", len),
}
A_TOTAL_OF = (
    rf"(.* )?{SUMMARIES['total'].labels}( .*)?"  # Total for March, or Total knee replacement
)
ANY_LABEL = re.compile(
    rf"(?i)(?:{'|'.join([A_TOTAL_OF, *(s.labels for s in SUMMARIES.values())])})[.:]?"
)
ALSO_NAMES = ("minimum", "maximum", "count")  # Min, Max and N may be people or places
FOOT = 4  # rows in which a summary with no label is looked for


@dataclass
class Suspect:
    place: int  # among the rows
    reason: str
    is_sure: bool


def find_summaries(grid: Grid, rows: np.ndarray, numbers: list[np.ndarray]) -> list[Suspect]:
    """`numbers` holds the columns of numbers, each with a value for every row."""
    with np.errstate(all="ignore"):  # a sum may overflow
        labelled = by_label(labels_in(grid, rows), numbers, len(rows))
        rest = np.delete(np.arange(len(rows)), [suspect.place for suspect in labelled])
        plain = {place for values in numbers for place in without_label(values[rest])}
    reason = "equals a total or a mean of the rows above, or follows one"
    return labelled + [Suspect(int(rest[place]), reason, False) for place in sorted(plain)]


def labels_in(grid: Grid, rows: np.ndarray) -> dict[int, str]:
    """The rows with a summary's word in one of the first columns, and that text."""
    found: dict[int, str] = {}
    for position in range(min(3, grid.width)):
        cells = grid.cells(rows, position)
        words = cells.where(cells.looks == Cell.TEXT)
        fits = words.each(
            lambda texts: np.array([bool(ANY_LABEL.fullmatch(t)) for t in texts], bool)
        )
        places = np.flatnonzero(cells.looks == Cell.TEXT)[fits]
        texts = cells.texts[cells.codes[places]].tolist()
        uses = Counter(texts)
        for place, text in zip(places.tolist(), texts):
            if uses[text] <= min(1000, len(rows) / 2):  # or else it is an ordinary label
                found.setdefault(place, text)
    return dict(sorted(found.items())) if len(found) <= 5000 else {}


def summary_named(text: str) -> str | None:
    """The summary whose word is the whole of this text."""
    for name, summary in SUMMARIES.items():
        if re.fullmatch(rf"(?i)(?:{summary.labels})[.:]?", text):
            return name
    return None


def by_label(labels: dict[int, str], numbers: list[np.ndarray], count: int) -> list[Suspect]:
    """A label is not enough, since Average may be a grade and SD a state."""
    if not labels:
        return []
    is_data = np.ones(count, bool)
    is_data[list(labels)] = False
    names = {place: summary_named(text) or "total" for place, text in labels.items()}
    agree = {place for place in labels if adds_up(place, names[place], is_data, numbers)}
    failing = {labels[place] for place in labels if place not in agree}
    has_numbers = is_data & np.isfinite(numbers).any(axis=0)
    foot = count - int(has_numbers[::-1].argmax())
    uses = Counter(labels.values())

    suspects = []
    for place, text in labels.items():
        name = names[place]
        at_the_foot = place >= foot and uses[text] == 1
        is_telling = name not in ALSO_NAMES or any(k >= foot for k in agree - {place})
        if text not in failing:
            is_sure = name == "total" or (at_the_foot and is_telling)
            suspects.append(Suspect(place, f"is labelled as a {name}", is_sure))
        elif summary_named(text) and (name == "total" or (at_the_foot and is_telling)):
            suspects.append(
                Suspect(place, f"is labelled as a {name}, and does not add up", False)
            )
    return suspects


def adds_up(place: int, name: str, is_data: np.ndarray, numbers: list[np.ndarray]) -> bool:
    """Whether a row is this summary of the run of rows above it, or of all the others."""
    data_above = np.flatnonzero(is_data[max(0, place - 20) : place]) + max(0, place - 20)
    end = data_above[-1] + 1 if len(data_above) else place
    start = end - is_data[:end][::-1].argmin() if not is_data[:end].all() else 0
    is_at_an_end = place == 0 or place >= len(is_data) - 20
    for values in numbers:
        parts = [values[start:end], values[is_data]] if is_at_an_end else [values[start:end]]
        for part in parts:
            others = part[np.isfinite(part)]
            if len(others) > 1 and equals(values[place], SUMMARIES[name].of(others)):
                return True
    return False


def decimals_of(value: float) -> int:
    return len(f"{value:.10f}".rstrip("0").partition(".")[2])


def equals(value: float, computed: Any) -> bool:
    """As far as the value is rounded. Decimals may also have been cut off, or rounded twice."""
    decimals = decimals_of(value)
    rounding = (0.5001 if decimals == 0 else 0.999) / 10**decimals + 1e-9 * abs(value)
    return bool(np.any(abs(np.subtract(computed, value)) <= rounding))


def without_label(values: np.ndarray) -> list[int]:
    """A last row that is the exact sum, a row with more decimals that is the mean, or subtotals."""
    last = len(values) - 1
    for place in range(max(3, last + 1 - FOOT), last + 1):
        value = values[place]
        others = values[:place][np.isfinite(values[:place])]
        if np.isnan(value) or np.count_nonzero(others) < 3:
            continue
        is_sum = np.isclose(others.sum(), value, rtol=1e-9, atol=0) and value not in others
        is_mean = len(others) > 4 and equals(value, others.mean()) and is_finer(value, others)
        if (is_sum and place == last) or is_mean:
            return list(range(place, last + 1))
    return subtotals(values)


def is_finer(value: float, others: np.ndarray) -> bool:
    decimals = decimals_of(value)
    return decimals > 0 and np.allclose(others.round(decimals - 1), others, rtol=1e-12)


def subtotals(values: np.ndarray) -> list[int]:
    """Rows that each add up the rows since the one before, if they reach the table's end."""
    found: list[int] = []
    start = 0
    while len(values) - start > 2:
        part = np.nan_to_num(values[start : start + 5000])
        is_sum = np.isclose(part[2:], part.cumsum()[1:-1], atol=0) & (part[2:] != 0)
        if not is_sum.any():
            break
        found.append(start + int(is_sum.argmax()) + 2)
        start = found[-1] + 1
    return found if len(set(values[found])) > 1 and start >= len(values) - 1 else []
