"""Find out what a statistic does with a table's labels, by trying it on altered data.

One that groups or aligns by a label needs each copy to have a new one. One that looks a label
up needs the old one. Most do neither, and are quickest if nothing is relabelled.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd

from .copies import Place, identifying, nested
from .drawing import Source, cluster_names, moves_rows, units_of
from .samples import PANDAS, Sample
from .schemes import Scheme, permutation
from .statistic import Statistic

TRIAL_RESAMPLES = 6
Trial = Callable[[Sample], np.ndarray]


def trial_of(statistic: Statistic, samples: list[Sample], which: int) -> Trial:
    """The statistic as a function of one group, with NaN for any failure."""

    def trial(altered: Sample) -> np.ndarray:
        arguments = [altered if k == which else each.copy() for k, each in enumerate(samples)]
        return statistic.on_trial(*arguments)

    return trial


def same(first: np.ndarray, second: np.ndarray) -> bool:
    """Equal, but for the round-off that another order of the rows brings."""
    return np.allclose(first, second, rtol=1e-6, atol=0, equal_nan=True)


def fit_source(sample: Sample, scheme: Scheme, trial: Trial) -> Source:
    """A source whose labels suit this statistic."""
    units = units_of(sample, scheme)
    plain = Source(sample, scheme, units)
    if not isinstance(sample, PANDAS) or not moves_rows(scheme) or scheme is permutation:
        return plain
    own = identifying(sample, units, cluster_names(sample, scheme))
    others = [place for place in nested(sample, units) if place not in own]
    looked_up = [place for place in own + others if is_looked_up(place, plain, trial)]
    free = [place for place in own + others if place not in looked_up]
    kept = [place for place in own if place in looked_up]
    plain = Source(sample, scheme, units, [], kept)
    relabelling = Source(sample, scheme, units, free, kept)
    return relabelling if free and tells_apart(plain, relabelling, trial) else plain


def uses_index(sample: Sample, trial: Trial) -> bool:
    """Whether the statistic changes when the rows are given other numbers."""
    uneven = pd.Index(10**9 + np.arange(len(sample)) ** 2, name=sample.index.name)
    as_it_is = trial(sample.copy())
    renumbered = trial(sample.copy().set_axis(uneven))
    return not same(as_it_is, renumbered) and same(as_it_is, trial(sample.copy()))


def is_looked_up(place: Place, plain: Source, trial: Trial) -> bool:
    """Whether the statistic changes when every other unit gets a copy's label."""
    relabelling = Source(plain.sample, plain.scheme, plain.units, [place])
    every_unit = np.arange(plain.units.count)
    unchanged = [trial(relabelling.take_one(every_unit)) for _ in range(2)]
    is_random = not same(*unchanged)  # then only a failure tells us anything
    for copies in every_unit % 2, 1 - every_unit % 2:
        value = trial(relabelling.take_one(every_unit, copies))
        if not np.isfinite(value).all() or not (is_random or same(value, unchanged[0])):
            return True
    return False


def tells_apart(plain: Source, relabelling: Source, trial: Trial) -> bool:
    """Whether new labels change the statistic on any of a few resamples."""
    evens_twice = np.arange(plain.units.count) // 2 * 2
    odds_twice = np.minimum(evens_twice + 1, plain.units.count - 1)
    at_random = plain.units.pick(np.random.default_rng(0), TRIAL_RESAMPLES)
    picks = [
        evens_twice,
        odds_twice,
        *at_random,
    ]  # chance might never repeat the row that matters
    return not all(
        same(trial(plain.take_one(picked)), trial(relabelling.take_one(picked)))
        for picked in picks
    )
