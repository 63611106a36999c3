"""What the replicates say about an estimate."""

import warnings
from collections.abc import Iterator, Mapping
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from . import doubts, intervals
from .runs import Run
from .schemes import Scheme, iid, permutation
from .units import ByLabel
from .validation import tail_share


class BootstrapWarning(UserWarning):
    """The bootstrap gave an answer, and there is a reason to distrust it."""


def drawing_code() -> Any:
    """The one place where the statistics reach up to the pictures, and only for `plot()`."""
    from ..widgets import results

    return results


class Bootstrap:
    """An `estimate`, its `replicates`, and from them `se`, `bias` and `interval()`."""

    def __init__(self, run: Run, column: int, name: Any) -> None:
        self.run = run
        self.column = column
        self.name = name
        self.estimate = float(run.statistic.estimates[column])
        self.defined = np.isfinite(run.replicates[:, column])
        self.replicates = run.replicates[self.defined, column]
        self.undefined = run.B - len(self.replicates)
        if len(self.replicates) < 2:
            raise ValueError(self.undefined_note())

    @cached_property
    def se(self) -> float:
        """The standard error: the standard deviation of the replicates."""
        return float((self.replicates - self.replicates[0]).std(ddof=1))  # ties give exactly 0

    @cached_property
    def bias(self) -> float:
        """How far the replicates lie above the estimate, on average."""
        return float((self.replicates - self.estimate).mean())

    @cached_property
    def ordered(self) -> np.ndarray:
        """The replicates from smallest to largest."""
        return np.sort(self.replicates)

    @cached_property
    def doubt(self) -> str:
        """A reason to distrust the percentile interval, or else ""."""
        return doubts.first_doubt(self.run, self.estimate, self.ordered, "percentile")

    def interval(self, level: float = 0.95, method: str = "percentile") -> tuple[float, float]:
        """A confidence interval: "percentile", "normal", "basic", "bca" or "t"."""
        ends = self.ends(level, method)
        if doubt := self.doubt_about(level, method):
            warnings.warn(doubt, BootstrapWarning, stacklevel=2)
        return ends

    def ends(self, level: float = 0.95, method: str = "percentile") -> tuple[float, float]:
        """The interval, with no warning."""
        check_method(method, self.run.scheme)
        tail = tail_share(level, np.inf if method == "normal" else len(self.replicates))
        estimate = self.estimate
        ordered = self.ordered
        if ordered[0] == ordered[-1] == estimate:
            return estimate, estimate
        match method:
            case "percentile":
                low, high = intervals.percentile(ordered, tail)
            case "normal":
                low, high = intervals.normal(estimate, self.se, tail)
            case "basic":
                low, high = intervals.basic(estimate, ordered, tail)
            case "bca":
                low, high = intervals.quantiles(ordered, *self.bca_cuts(tail))
            case "t":
                low, high = intervals.studentized(estimate, *self.studentized, tail)
        return float(low), float(high)

    @cached_property
    def acceleration(self) -> float:
        return intervals.acceleration(
            [values[:, self.column] for values in self.run.jackknives]
        )

    def bca_cuts(self, tail: float) -> tuple[float, float]:
        return intervals.bca_cuts(self.estimate, self.ordered, self.acceleration, tail)

    def doubt_about(self, level: float, method: str) -> str:
        """A reason to distrust this interval, or else ""."""
        if method == "t":
            return doubts.first_doubt(self.run, self.estimate, self.ordered, method)
        if self.doubt or method != "bca":
            return self.doubt
        return doubts.about_bca_cuts(self.bca_cuts(tail_share(level)), len(self.replicates))

    @cached_property
    def studentized(self) -> tuple[np.ndarray, float]:
        """Each replicate's error over its own standard error, in order; and the data's."""
        se = self.run.formula_se if self.run.is_a_mean else self.se
        errors = self.replicates - self.estimate
        own_ses = self.run.own_ses[self.defined, self.column]
        own_ses = np.where(own_ses > 1e-9 * se, own_ses, 0)  # round-off is no spread
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(errors == 0, 0, errors / own_ses)
        return np.sort(t), se

    def plot(self, level: float = 0.95, method: str = "percentile", ax: Any = None) -> None:
        """Show the replicates, the estimate and the interval, or draw them on `ax`."""
        drawing_code().plot_results([self], level, method, None if ax is None else [ax])

    def rounded(self, value: float, figures: int = 3) -> str:
        """A number as text, with as many decimals as give the standard error these figures."""
        if not self.se > 1e-12 * abs(self.estimate):
            return f"{value:z.10g}"
        first_figure = int(np.floor(np.log10(self.se)))
        decimals = max(0, figures - 1 - first_figure)
        return f"{value:z.{decimals}f}"

    def undefined_note(self) -> str:
        if not self.undefined:
            return ""
        error = self.run.statistic.first_error
        return (
            f"The statistic is undefined on {self.undefined} of {self.run.B} resamples"
            f"{f' ({error:.100})' if error else ''}. The results describe only the others."
        )

    def summary(self) -> tuple[dict[str, str], list[str]]:
        """The main numbers as text, and what must be said beside them."""
        values = {"estimate": self.estimate, "standard error": self.se, "bias": self.bias}
        cells = {name: self.rounded(value) for name, value in values.items()}
        try:
            low, high = map(self.rounded, self.ends(0.95, "percentile"))
            cells["95% interval"] = f"{low} to {high} (percentile)"
            doubt = self.doubt
        except ValueError as reason:
            doubt = str(reason)
        return cells, list(filter(None, [doubt, self.undefined_note()]))

    def __repr__(self) -> str:
        cells, notes = self.summary()
        lines = [f"  {name:<16}{text}" for name, text in cells.items()]
        return "\n".join([heading(self.run), *lines, *notes, *doubts.about_table(self.run)])


class Several(Mapping[Any, Bootstrap]):
    """The result for each of a statistic's numbers, by name, all from the same resamples."""

    def __init__(self, results: dict[Any, Bootstrap]) -> None:
        self.results = results
        self.run = next(iter(results.values())).run
        self.estimate = pd.Series({name: each.estimate for name, each in results.items()})
        self.se = pd.Series({name: each.se for name, each in results.items()})
        self.bias = pd.Series({name: each.bias for name, each in results.items()})
        self.replicates = pd.DataFrame(self.run.replicates, columns=self.estimate.index)

    def __getitem__(self, name: Any) -> Bootstrap:
        if name not in self.results:
            raise KeyError(f"The statistic gives {list(self)}, and no {name!r}.")
        return self.results[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def interval(self, level: float = 0.95, method: str = "percentile") -> pd.DataFrame:
        """Each number's own interval, in a table with the columns low and high."""
        ends = [result.interval(level, method) for result in self.values()]
        return pd.DataFrame(ends, self.estimate.index, ["low", "high"])

    def plot(self, level: float = 0.95, method: str = "percentile") -> None:
        """Show a panel for each number."""
        drawing_code().plot_results(list(self.values()), level, method, None)

    def summary(self) -> tuple[pd.DataFrame, list[str]]:
        """The main numbers as a table of text, and what must be said beside them."""
        cells, notes = zip(*(result.summary() for result in self.values()))
        shared = [note for note in notes[0] if all(note in own for own in notes)]
        lines = list(shared)
        for name, own in zip(self, notes):
            lines += [f"{name}: {note}" for note in own if note not in shared]
        return pd.DataFrame(cells, self.estimate.index), lines + doubts.about_table(self.run)

    def __repr__(self) -> str:
        table, notes = self.summary()
        return "\n".join([heading(self.run), table.to_string(), *notes])

    def _repr_html_(self) -> str:
        table, notes = self.summary()
        paragraphs = [f"<p>{escape(words)}</p>" for words in [heading(self.run), *notes]]
        return "".join([paragraphs[0], table.to_html(border=0), *paragraphs[1:]])


def heading(run: Run) -> str:
    """What was resampled, and how often."""
    sizes = " + ".join(f"{len(sample):,}" for sample in run.samples)
    what = "observations" if run.samples[0].ndim == 1 else "rows"
    parts = []
    if isinstance(run.scheme, ByLabel) and run.scheme.cluster is not None:
        parts.append(f"{sum(source.units.count for source in run.sources):,} clusters")
    if isinstance(run.scheme, ByLabel) and run.scheme.within is not None:
        parts.append(f"{sum(len(source.units.levels) for source in run.sources):,} strata")
    return f"Bootstrap of {sizes} {' in '.join([what, *parts])}, B = {run.B:,}"


def check_method(method: str, scheme: Scheme) -> None:
    """Refuse an interval that does not exist, or that this scheme cannot give."""
    if method not in intervals.METHODS:
        choices = ", ".join(f'"{name}"' for name in intervals.METHODS)
        raise ValueError(f"`method` must be one of {choices}, not {method!r}.")
    if scheme is permutation:
        raise ValueError(
            "Shuffled data shows what chance alone would do, so it gives a test and no "
            "confidence interval. Use scheme=iid for an interval."
        )
    if method in ("bca", "t") and not (scheme is iid or isinstance(scheme, ByLabel)):
        raise ValueError(
            f'method="{method}" assumes independent rows or clusters, so it needs scheme=iid, '
            'clusters or strata. With this scheme use "percentile", "basic" or "normal".'
        )
