"""The bootstrap, and what its replicates say about an estimate."""

import warnings
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import doubts, intervals
from .batches import Seed, as_stack
from .runs import Run, se_of_means
from .samples import Groups, sample_of
from .schemes import ByLabel, Scheme, iid, permutation
from .statistic import Function, Statistic
from .validation import tail_share, whole_number


class BootstrapWarning(UserWarning):
    """The bootstrap gave an answer, and there is a reason to distrust it."""


def bootstrap(
    data: Any,
    statistic: Function,
    *,
    scheme: Scheme = iid,
    B: int = 1000,
    seed: Seed = None,
    vectorized: bool = False,
) -> Any:
    """Compute `statistic` on B resamples of `data`, which may be groups(a, b)."""
    samples = [sample_of(one) for one in (data.samples if isinstance(data, Groups) else [data])]
    compute = Statistic(statistic, samples, vectorized)
    run = Run(samples, compute, scheme, whole_number(B, "B", least=2), seed)
    results = {name: Bootstrap(run, k, name) for k, name in enumerate(compute.names or [None])}
    if note := max(results.values(), key=lambda result: result.undefined).undefined_note():
        warnings.warn(note, BootstrapWarning, stacklevel=2)
    return Several(results) if compute.names else results[None]


class Bootstrap:
    """An `estimate`, its `replicates`, and from them `se`, `bias` and `interval()`."""

    def __init__(self, run: Run, column: int, name: Any) -> None:
        self.run, self.column, self.name = run, column, name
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
        """A reason to distrust every interval of this result, or else ""."""
        run = self.run
        return doubts.about_scheme(run) or doubts.about_replicates(
            run, self.estimate, self.ordered
        )

    def interval(self, level: float = 0.95, method: str = "percentile") -> tuple[float, float]:
        """A confidence interval: "percentile", "normal", "basic", "bca" or "t"."""
        ends = self.ends(level, method)
        if doubt := self.doubt_about(level, method):
            warnings.warn(doubt, BootstrapWarning, stacklevel=2)
        return ends

    def ends(self, level: float, method: str) -> tuple[float, float]:
        """The interval, with no warning."""
        check_method(method, self.run.scheme)
        tail = tail_share(level, np.inf if method == "normal" else len(self.replicates))
        estimate, ordered = self.estimate, self.ordered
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
        if self.doubt or method != "bca":
            return self.doubt
        low, high = self.bca_cuts(tail_share(level))
        share = min(low, 1 - high)
        if share * (len(self.replicates) + 1) >= 1:
            return ""
        larger = (
            f"Use B={10 ** np.ceil(np.log10(2 / share)):.0f}"
            if share > 2e-6
            else "Use more data"
        )
        return (
            "A BCa cut falls past the last replicate, so this interval is too narrow. "
            f"{larger}, or a lower level."
        )

    @cached_property
    def studentized(self) -> tuple[np.ndarray, float]:
        """Each replicate's error over its own standard error, in order; and the data's."""
        run = self.run
        se = se_of_means(as_stack(run.samples[0])[None]).item() if run.of_a_mean else self.se
        each_se, error = run.own_ses[self.defined, self.column], self.replicates - self.estimate
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(error == 0, 0, error / np.where(each_se > 1e-9 * se, each_se, 0))
        return np.sort(t), se

    def plot(self, level: float = 0.95, method: str = "percentile", ax: Any = None) -> None:
        """Show the replicates, the estimate and the interval, or draw them on `ax`."""
        from ..widgets.results import plot

        plot([self], level, method, None if ax is None else [ax])

    def rounded(self, value: float, figures: int = 3) -> str:
        """A number as text, with as many decimals as give the standard error these figures."""
        if not self.se > 1e-12 * abs(self.estimate):
            return f"{value:z.10g}"
        return f"{value:z.{max(0, figures - 1 - int(np.floor(np.log10(self.se))))}f}"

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
            cells["95% interval"], doubt = f"{low} to {high} (percentile)", self.doubt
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
        self.results, self.run = results, next(iter(results.values())).run
        self.estimate, self.se, self.bias = (
            pd.Series({name: getattr(result, part) for name, result in results.items()})
            for part in ("estimate", "se", "bias")
        )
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
        from ..widgets.results import plot

        plot(list(self.values()), level, method, None)

    def __repr__(self) -> str:
        cells, notes = zip(*(result.summary() for result in self.values()))
        shared = [note for note in notes[0] if all(note in own for own in notes)]
        lines = [
            f"{n}: {note}" for n, own in zip(self, notes) for note in own if note not in shared
        ]
        table = pd.DataFrame(cells, self.estimate.index).to_string()
        return "\n".join(
            [heading(self.run), table, *shared, *lines, *doubts.about_table(self.run)]
        )


def heading(run: Run) -> str:
    """What was resampled, and how often."""
    sizes, scheme = " + ".join(f"{len(sample):,}" for sample in run.samples), run.scheme
    what = "observations" if run.samples[0].ndim == 1 else "rows"
    if isinstance(scheme, ByLabel):
        count = sum(len(scheme.members(sample)) for sample in run.samples)
        what += f" in {count:,} {'clusters' if scheme.whole else 'strata'}"
    return f"Bootstrap of {sizes} {what}, B = {run.B:,}"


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
    others = ["percentile", "basic", "normal"]
    if isinstance(scheme, ByLabel):
        others.append("bca")
    if scheme is not iid and method not in others:
        raise ValueError(
            f'method="{method}" assumes independent rows, so it needs scheme=iid. '
            f"With this scheme use one of {others}."
        )
