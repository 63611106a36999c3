"""What a recipe gives, and its sentence for a report."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ..stats.results import drawing_code
from .columns import Rows

Doubts = dict[str, list[str]]  # for each thing that was looked at, the doubts that it raised


@dataclass
class Interval:
    estimate: float
    low: float
    high: float
    method: str
    replicates: np.ndarray = field(default_factory=lambda: np.empty(0))

    def shifted(self, by: float) -> "Interval":
        ends = [float(value + by) for value in (self.estimate, self.low, self.high)]
        return Interval(ends[0], ends[1], ends[2], self.method, self.replicates + by)


@dataclass
class Shown:
    """The data for a picture: a `kind` of "values", "shares" or "pairs", and its named parts."""

    kind: str
    label: str
    parts: list[tuple[str, np.ndarray]]


@dataclass(repr=False)
class Answer:
    """An `estimate` with its 95% interval, `low` to `high`, and any `doubts` about it."""

    estimate: float
    low: float
    high: float
    method: str
    doubts: list[str]
    looked_at: list[str]
    sentence: str
    replicates: np.ndarray
    shown: Shown

    def __repr__(self) -> str:
        return "\n".join([self.sentence, *self.doubts[1:], self.checks])

    @property
    def checks(self) -> str:
        """What was looked at, and what could not be."""
        listed = " and ".join(", ".join(self.looked_at).rsplit(", ", 1))
        return f"Looked at: {listed}. How the data was collected is for you to judge."

    def plot(self) -> None:
        """Show the data, and beside it the estimate with its interval."""
        drawing_code().plot_answer(self)


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def writer(interval: Interval, unit: str) -> Callable[[float], str]:
    """Numbers as text, with decimals enough for two figures of the margin."""
    factor = 100 if unit else 1
    margin = factor * min(interval.high - interval.estimate, interval.estimate - interval.low)
    margin = margin or factor * (interval.high - interval.low)
    if not 1e-12 < margin < 1e12:
        return lambda value: f"{factor * value:z,.6g}"
    decimals = max(0, 1 - int(np.floor(np.log10(margin))))
    decimals = max(1, decimals) if unit else decimals
    return lambda value: f"{factor * value:z,.{decimals}f}"


def answer(
    subject: str, interval: Interval, rows: Rows, doubts: Doubts, shown: Shown, size: str = ""
) -> Answer:
    """Put the first doubt into the sentence itself, so that it is quoted with the numbers."""
    unit = ""
    if shown.kind == "shares":
        unit = "%" if len(shown.parts) == 1 else " percentage points"
    write = writer(interval, unit)
    sign = "%" if unit == "%" else ""
    size = size or f"{len(rows.index):,}"
    if rows.cluster is not None:
        size += f' in {len(np.unique(rows.unit)):,} clusters by "{rows.cluster}"'
    if rows.left_out:
        size += f", without {rows.left_out:,} that had a gap"
    sentence = (
        f"The {subject} is {write(interval.estimate)}{unit} (95% interval "
        f"{write(interval.low)}{sign} to {write(interval.high)}{sign}; {interval.method}; n = {size})"
    )
    clauses = [clause for found in doubts.values() for clause in found]
    sentence += f", but {clauses[0]}." if clauses else "."
    return Answer(
        interval.estimate,
        interval.low,
        interval.high,
        interval.method,
        [as_sentence(clause) for clause in clauses],
        list(doubts),
        sentence,
        interval.replicates,
        shown,
    )
