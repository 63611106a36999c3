"""The bootstrap. Its loop is in loop.py, and what it returns in results.py."""

import warnings
from typing import Any

from . import doubts
from .batches import Seed
from .results import Bootstrap, BootstrapWarning, Several
from .runs import Run
from .samples import Groups, sample_of
from .schemes import Scheme, iid
from .statistic import Function, Statistic
from .validation import whole_number


def bootstrap(
    data: Any,
    statistic: Function,
    *,
    scheme: Scheme = iid,
    B: int = 1000,
    seed: Seed = None,
    vectorized: bool = False,
) -> Any:
    """Compute a statistic on many resamples of the data, to see how much it moves.

    Args:
        data: A list, an array, a Series, a table, or groups(a, b).
        statistic: A function of the data that gives a number, or several.
        scheme: How a resample is drawn: `iid`, `clusters(...)`, `blocks(...)` and so on.
        B: How many resamples.
        seed: A whole number, to get the same resamples again.
        vectorized: Whether the statistic takes many resamples at once, one in each row.

    The result has `estimate`, `replicates`, `se`, `bias`, `interval()` and `plot()`.

    >>> result = bootstrap(load_weights(), np.mean, seed=1)
    >>> round(result.estimate, 2), round(result.se, 2)
    (19.88, 0.16)
    """
    given = data.samples if isinstance(data, Groups) else [data]
    samples = [sample_of(each) for each in given]
    compute = Statistic(statistic, samples, vectorized)
    run = Run(samples, compute, scheme, whole_number(B, "B", least=2), seed)
    names = compute.names or [None]
    results = {name: Bootstrap(run, column, name) for column, name in enumerate(names)}

    # These spoil the standard error too, so they cannot wait until an interval is asked for.
    most_undefined = max(results.values(), key=lambda result: result.undefined)
    for note in most_undefined.undefined_note(), doubts.about_labels(run):
        if note:
            warnings.warn(note, BootstrapWarning, stacklevel=2)
    return Several(results) if compute.names else results[None]
