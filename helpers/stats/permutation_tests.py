"""The permutation test, for two groups or more."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .batches import Seed
from .loop import batches_of_resamples, replicates_of
from .probes import trial_of, uses_index
from .samples import PANDAS, Sample, as_stack, sample_of, stays_in_place
from .schemes import permutation
from .statistic import Statistic
from .validation import whole_number


@dataclass(repr=False)
class PermutationTest:
    """The `observed` statistic, its `replicates` under shuffled labels, and the `p_value`."""

    observed: float
    replicates: np.ndarray
    p_value: float

    def __repr__(self) -> str:
        return (
            f"Permutation test, B = {len(self.replicates):,}: "
            f"observed {self.observed:.4g}, p = {self.p_value:.3g}"
        )


def p_value_of(observed: float, replicates: np.ndarray) -> float:
    """(1 + k) / (B + 1), where k replicates are at least as large as the observed value."""
    hair = 1e-9 * np.ptp(replicates) + 1e-14 * abs(observed)  # round-off must not break a tie
    return float((1 + np.sum(replicates >= observed - hair)) / (len(replicates) + 1))


def permutation_test(
    a: Any,
    b: Any,
    *more: Any,
    statistic: Any = None,
    alternative: str = "two-sided",
    B: int = 9999,
    seed: Seed = None,
    vectorized: bool = False,
) -> PermutationTest:
    """Test whether groups come from one population, by dealing out their rows anew.

    Args:
        a, b, more: The groups. Tables are matched by the names of their columns.
        statistic: A function with an argument for each group, which gives one number. It may
            simply follow the groups.
        alternative: Which shuffles count as extreme: "greater", "less" or "two-sided". The last
            doubles the smaller tail, unless the statistic is a distance, such as F. That is
            two-sided already, and only its tail away from equal groups counts.
        B, seed, vectorized: As for `bootstrap`.

    >>> def spread_of_means(*groups):
    ...     return np.std([np.mean(group) for group in groups])
    >>> test = permutation_test([1, 2, 3], [2, 3, 4], [7, 8, 9], spread_of_means, seed=1)
    >>> round(test.p_value, 2)
    0.02
    """
    given = [a, b, *more]
    if statistic is None and more:
        statistic = given.pop()
    if alternative not in ("two-sided", "greater", "less"):
        raise ValueError('`alternative` must be "two-sided", "greater" or "less".')
    names = ["a", "b", *(f"group {number}" for number in range(3, len(given) + 1))]
    samples = alike([sample_of(each, name) for each, name in zip(given, names)])
    compute = Statistic(statistic, samples, vectorized)
    if compute.names:
        raise ValueError(
            f"A test needs one number, and the statistic gives {len(compute.names)}."
        )

    pool = Pool(samples, compute)
    shuffle = permutation(np.arange(pool.ends[-1]))
    size = sum(sample.size for sample in samples)
    parts = []
    ignores_order = alternative == "two-sided"
    for (orders,) in batches_of_resamples([shuffle], size, whole_number(B, "B"), seed):
        hands = np.split(orders, pool.ends[:-1], axis=1)
        values = pool.statistic_of(hands)
        parts.append(values)
        if ignores_order:  # a signed statistic shows its sign most where it is most extreme
            extremes = [values.argmin(), values.argmax()]
            passed_on = pool.statistic_of([hand[extremes] for hand in hands[1:] + hands[:1]])
            ignores_order = np.allclose(passed_on, values[extremes], rtol=1e-9, atol=0)
    replicates = np.concatenate(parts)
    if undefined := np.sum(~np.isfinite(replicates)):
        raise ValueError(f"The statistic is undefined on {undefined} of {B} shuffles.")

    observed = compute.estimates.item()
    greater = p_value_of(observed, replicates)
    less = p_value_of(-observed, -replicates)
    p_value = {"greater": greater, "less": less}.get(alternative)
    if p_value is None:
        first = np.arange(pool.ends[0])[None]
        when_equal = pool.statistic_of([first] * len(samples)).item()
        beyond_all = when_equal <= replicates.min() or when_equal >= replicates.max()
        if ignores_order or (len(samples) > 2 and beyond_all):
            p_value = less if when_equal > replicates.mean() else greater
        else:
            p_value = min(1, 2 * min(greater, less))
    return PermutationTest(observed, replicates, p_value)


def alike(samples: list[Sample]) -> list[Sample]:
    """The samples with the same columns in the same order. Tables are matched by name."""
    first = samples[0]
    is_table = isinstance(first, pd.DataFrame)
    for other in samples[1:]:
        if other.shape[1:] != first.shape[1:] or isinstance(other, pd.DataFrame) != is_table:
            raise ValueError("The groups must be of one kind, with the same columns.")
        if is_table and set(first.columns) != set(other.columns):
            only_in_one = list(first.columns.symmetric_difference(other.columns, sort=False))
            raise ValueError(f"Only one of the tables has these columns: {only_in_one}.")
    return [sample[first.columns] for sample in samples] if is_table else samples


class Pool:
    """The rows of all the groups together, to be dealt out into hands."""

    def __init__(self, samples: list[Sample], statistic: Statistic) -> None:
        self.samples = samples
        self.statistic = statistic
        self.ends = np.cumsum([len(sample) for sample in samples])
        self.values = np.concatenate([as_stack(sample) for sample in samples])
        if any(isinstance(sample, PANDAS) for sample in samples):
            self.table = pd.concat(
                [s if isinstance(s, PANDAS) else pd.Series(s) for s in samples]
            )
        self.renumbered = [self.ignores_index(which) for which in range(len(samples))]

    def ignores_index(self, which: int) -> bool:
        """Two groups may have the same labels, which must not meet in one hand if it can be helped."""
        sample = self.samples[which]
        if not isinstance(sample, PANDAS) or self.statistic.takes_batches:
            return False
        if sample.index.nlevels > 1 or not sample.index.is_unique:
            return False
        return not uses_index(sample, trial_of(self.statistic, self.samples, which))

    def statistic_of(self, hands: list[np.ndarray]) -> np.ndarray:
        """The statistic of each deal. A hand has a row of the pool's row numbers for each."""
        batch = [self.dealt(which, hand) for which, hand in enumerate(hands)]
        return replicates_of(self.statistic, [batch])[:, 0]

    def dealt(self, which: int, hand: np.ndarray) -> Any:
        """A batch of groups, each of the same kind as this sample."""
        sample = self.samples[which]
        if self.statistic.takes_batches:
            return self.values.take(hand, axis=0)
        if not isinstance(sample, PANDAS):
            return self.values.view(type(sample)).take(hand, axis=0)
        groups = [self.table.take(rows) for rows in hand]
        if stays_in_place(sample.index) and hand.shape[1] == len(sample):
            return [group.set_axis(sample.index) for group in groups]
        if self.renumbered[which]:
            numbers = pd.RangeIndex(hand.shape[1], name=sample.index.name)
            return [group.set_axis(numbers) for group in groups]
        return groups
