"""One run of the bootstrap: its replicates, and the extra resampling that BCa and t need."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from .batches import Seed, batches
from .drawing import Source, units_of
from .loop import Batches, batches_of_resamples, replicates_of
from .probes import fit_source, trial_of
from .samples import Sample, as_stack
from .schemes import Draw, Scheme, iid
from .statistic import Statistic

INNER_RESAMPLES = 50  # for the standard error of each resample, in bootstrap-t
JACKKNIFE_SETS = 500  # longer data is left out a set of units at a time


class Run:
    """`replicates` has a row for each resample, and a column for each of the statistic's numbers."""

    def __init__(
        self, samples: list[Sample], statistic: Statistic, scheme: Scheme, B: int, seed: Seed
    ) -> None:
        self.samples = samples
        self.statistic = statistic
        self.scheme = scheme
        self.B = B
        # A whole number, so that bootstrap-t can draw the very same resamples again.
        if not isinstance(seed, (int, np.integer)):
            seed = int(np.random.default_rng(seed).integers(2**63))
        self.seed = seed
        self.size = sum(sample.size for sample in samples)

        self.sources: list[Source] = []
        for which, sample in enumerate(samples):
            if statistic.takes_batches:
                self.sources.append(Source(as_stack(sample), scheme, units_of(sample, scheme)))
            else:
                trial = trial_of(statistic, samples, which)
                self.sources.append(fit_source(sample, scheme, trial))
        self.replicates = self.replicate([source.draw for source in self.sources], B, seed)

    def replicate(self, draws: list[Draw], B: int, seed: Seed) -> np.ndarray:
        drawn = batches_of_resamples(draws, self.size, B, seed)
        return replicates_of(self.statistic, drawn, one_length=self.draws_rows)

    @cached_property
    def draws_rows(self) -> bool:
        return all(source.units.are_rows for source in self.sources)

    @property
    def is_a_mean(self) -> bool:
        """The mean of independent values has formulas for its jackknife and standard error."""
        of_numbers = self.statistic.takes_batches and self.samples[0].ndim == 1
        return self.statistic.function is np.mean and of_numbers and self.scheme is iid

    @cached_property
    def jackknives(self) -> list[np.ndarray]:
        """For each group or stratum, the statistic with each of its units left out in turn."""
        if self.is_a_mean:
            values = self.sources[0].sample
            return [(values.sum(dtype=float) - values[:, None]) / (len(values) - 1)]
        jackknives = []
        for which, source in enumerate(self.sources):
            for level in source.units.levels:
                if len(level) > 1:
                    one_length = self.draws_rows and len(level) <= JACKKNIFE_SETS
                    left = self.leaving_out(which, level, one_length)
                    jackknives.append(replicates_of(self.statistic, left, one_length))
        return jackknives

    def leaving_out(self, which: int, level: np.ndarray, one_length: bool) -> Batches:
        """The samples, with each unit or set of units of one level left out in turn."""
        source = self.sources[which]
        sets = min(len(level), JACKKNIFE_SETS)
        set_of_unit = np.full(source.units.count, -1)
        set_of_unit[level] = np.arange(len(level))
        if len(level) > sets:
            set_of_unit[level] = np.random.default_rng(0).permutation(len(level)) % sets
        for start, count in batches(sets, self.size):
            keeps = set_of_unit != np.arange(start, start + count)[:, None]
            every_unit = np.broadcast_to(np.arange(source.units.count), keeps.shape)
            batch = []
            for each in self.sources:
                if each is not source:
                    batch.append(each.take(np.tile(np.arange(each.units.count), (count, 1))))
                elif one_length:
                    batch.append(source.take(every_unit[keeps].reshape(count, -1)))
                else:
                    batch.append([source.take_one(np.flatnonzero(kept)) for kept in keeps])
            yield batch

    @cached_property
    def formula_se(self) -> float:
        return se_of_means(self.sources[0].sample[None]).item()

    @cached_property
    def own_ses(self) -> np.ndarray:
        """The standard error that each resample would give, if it were the sample."""
        if self.is_a_mean:
            drawn = batches_of_resamples([self.sources[0].draw], self.size, self.B, self.seed)
            return np.concatenate([se_of_means(batch) for (batch,) in drawn])
        rng = np.random.default_rng([self.seed, 1])
        inner = []
        for resample in self.picked_again():
            draws = [
                draw_from(source, picked) for source, picked in zip(self.sources, resample)
            ]
            inner.append(self.replicate(draws, INNER_RESAMPLES, rng))
        return np.ma.masked_invalid(inner).std(axis=1, ddof=1).filled(0)

    def picked_again(self) -> Iterator[tuple[np.ndarray, ...]]:
        """For each resample, the units that it picked from each group."""
        picks: list[Draw] = [source.units.pick for source in self.sources]
        for batch in batches_of_resamples(picks, self.size, self.B, self.seed):
            yield from zip(*batch)


def draw_from(source: Source, picked: np.ndarray) -> Draw:
    """Draw resamples of a resample."""
    return lambda rng, size: source.take(picked[source.units.pick(rng, size)])


def se_of_means(batch: np.ndarray) -> np.ndarray:
    """The formula s / sqrt(n), for each row."""
    centred = batch - batch[:, :1].astype(float)  # so that ties give exactly 0
    return centred.std(axis=1, ddof=1, keepdims=True) / np.sqrt(batch.shape[1])
