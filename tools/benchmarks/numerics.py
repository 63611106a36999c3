"""Each numeric helper beside the quickest way that SciPy, arch or pandas offers.

The inputs and their sizes are drawn anew on every run, so that nothing is tuned to them.
"""

import time
import warnings
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd
import scipy
from arch import arch_model
from arch import bootstrap as arch

import helpers as ours
from helpers.stats.reductions import REDUCTIONS

from .table import header, row

Job = Callable[[], Any]
Case = tuple[str, Job, list[Job]]  # a name, our job and the peers' jobs
rng = np.random.default_rng()
B = 999
BANDWIDTHS = range(1, 21)


def ms(job: Job) -> float:
    """The best of as many runs as fit in 0.15 s, and at least two."""
    laps: list[float] = []
    started = time.perf_counter()
    while len(laps) < 2 or time.perf_counter() - started < 0.15:
        lap = time.perf_counter()
        job()
        laps.append(time.perf_counter() - lap)
    return 1000 * min(laps)


def size(low: int, high: int) -> int:
    return int(low * (high / low) ** rng.random())


def returns(n: int) -> np.ndarray:
    return ours.simulate_garch(0.02, 0.9, 0.08, rng.normal(size=n), 1)


def interval(data: Any, statistic: Any, method: str = "percentile", **options: Any) -> Job:
    return lambda: ours.bootstrap(data, statistic, B=B, **options).interval(method=method)


def in_scipy(
    samples: list[Any], statistic: Any, method: str = "percentile", **options: Any
) -> list[Job]:
    """SciPy at several batch sizes, of which the best counts."""
    run = partial(
        scipy.stats.bootstrap, samples, statistic, n_resamples=B, method=method, **options
    )
    return [
        partial(run, batch=b)
        for b in {min(B, values // len(samples[0])) for values in (2**14, 2**16, 2**22)}
    ]


def in_arch(
    resampler: Any, statistic: Any, method: str = "percentile", **options: Any
) -> list[Job]:
    return [partial(resampler.conf_int, statistic, B, method, **options)]


def reductions(n: int) -> Iterator[Case]:
    """Every NumPy reduction that is batched, with the percentile interval; and some with the others."""
    x = rng.lognormal(0, 0.3, n)
    jobs = [(f, "percentile") for f in REDUCTIONS] + [
        (f, "bca") for f in (np.mean, np.std, np.var, np.sum)
    ]
    for reduction, method in jobs:
        share = {"q": 0.9} if "ntile" in reduction.__name__ else {}
        statistic = partial(reduction, **share) if share else reduction

        def as_float(v: np.ndarray, axis: int = -1, f: Any = statistic) -> Any:
            return np.asarray(f(v, axis=axis), float)

        peers = in_scipy([x], as_float, method) + in_arch(
            arch.IIDBootstrap(x), as_float, method
        )
        yield f"{reduction.__name__}, {method}", interval(x, statistic, method), peers
    formula: dict[str, Any] = {"std_err_func": lambda _, v: v.std() / len(v) ** 0.5}
    yield (
        "mean, t",
        interval(x, np.mean, "t"),
        in_arch(arch.IIDBootstrap(x), np.mean, "studentized", **formula),
    )


def by_filter(series: np.ndarray, h: int) -> np.ndarray:
    return scipy.ndimage.gaussian_filter1d(series, h, mode="constant", truncate=9)


def by_fft(series: np.ndarray, h: int) -> np.ndarray:
    kernel = np.exp(-0.5 * (np.arange(-9 * h, 9 * h + 1) / h) ** 2)
    return scipy.signal.fftconvolve(series, kernel[None], "same", axes=1)


def peaks_in_scipy(convolve: Any, stack: np.ndarray) -> list[np.ndarray]:
    squares, ones = stack**2, np.ones((1, stack.shape[1]))
    steps = (np.diff(convolve(squares, h) / convolve(ones, h)) for h in BANDWIDTHS)
    return [np.count_nonzero((s[:, :-1] > 0) & (s[:, 1:] < 0), axis=1) for s in steps]


def series(n: int) -> Iterator[Case]:
    r = returns(n := n + 200)
    peers = {
        "moving": arch.MovingBlockBootstrap,
        "circular": arch.CircularBlockBootstrap,
        "stationary": arch.StationaryBootstrap,
    }
    for kind, peer in peers.items():
        yield (
            f"{kind} blocks",
            interval(r, np.mean, scheme=ours.blocks(20, kind)),
            in_arch(peer(20, r), np.mean),
        )

    def fit() -> Any:
        return arch_model(r, mean="zero").fit(disp="off")

    yield "GARCH fit", partial(ours.fit_garch, r), [fit]
    simulate = partial(ours.resample, r, scheme=ours.garch_residuals, B=B)
    yield (
        "GARCH resamples",
        simulate,
        [lambda: fit().forecast(horizon=n + 500, method="simulation", simulations=B)],
    )
    stack = simulate()[:200]
    yield (
        "peak counts",
        partial(ours.peak_counts, stack, BANDWIDTHS),
        [partial(peaks_in_scipy, way, stack) for way in (by_filter, by_fft)],
    )
    yield (
        "smooth",
        partial(ours.smooth, r, 5),
        [lambda: by_filter(r, 5) / by_filter(np.ones(n), 5)],
    )


def trimmed_mean(x: np.ndarray) -> float:
    return np.sort(x)[len(x) // 10 : -len(x) // 10].mean()


def gap(a: np.ndarray, b: np.ndarray, axis: int = -1) -> Any:
    return a.mean(axis) - b.mean(axis)


def own_functions(n: int) -> Iterator[Case]:
    x, y = rng.exponential(size=(2, n))
    for method in "percentile", "bca":
        peers = in_scipy([x], trimmed_mean, method, vectorized=False) + in_arch(
            arch.IIDBootstrap(x), trimmed_mean, method
        )
        yield f"trimmed mean, {method}", interval(x, trimmed_mean, method), peers
    for vectorized in False, True:
        way: dict[str, Any] = {"vectorized": vectorized}
        yield (
            f"two groups, vectorized={vectorized}",
            interval(ours.groups(x, y), gap, **way),
            in_scipy([x, y], gap, **way),
        )
        test = partial(scipy.stats.permutation_test, [x, y], gap, n_resamples=B, **way)
        yield (
            f"permutation test, vectorized={vectorized}",
            partial(ours.permutation_test, x, y, gap, B=B, **way),
            [partial(test, batch=b) for b in (16, B)],
        )


def table_of(n: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "x": rng.normal(size=n),
            "y": rng.normal(size=n),
            "unit": np.arange(n) % int(n**0.5 + 5),
        }
    )


def products(table: pd.DataFrame) -> float:
    return table["x"].to_numpy() @ table["y"].to_numpy()


def tables(n: int) -> Iterator[Case]:
    table = table_of(n)
    for name, data in (
        ("numbers", table),
        ("with text", table.assign(unit=table["unit"].astype(str))),
    ):
        yield (
            f"rows, {name}",
            interval(data, products),
            in_arch(arch.IIDBootstrap(data), products),
        )
    yield (
        "strata",
        interval(table.assign(unit=table["unit"] % 3), products, scheme=ours.strata("unit")),
        in_arch(arch.IIDBootstrap(table), products),
    )


def clustered(n: int) -> Iterator[Case]:
    table = table_of(n)

    def loop() -> Any:
        parts = [part for _, part in table.groupby("unit")]
        return [
            products(pd.concat([parts[k] for k in rng.integers(len(parts), size=len(parts))]))
            for _ in range(B)
        ]

    yield "clusters", interval(table, products, scheme=ours.clusters("unit")), [loop]


def studentized(n: int) -> Iterator[Case]:
    """arch gets a formula for each resample's standard error, and the recipes' 2,000 resamples."""
    table = table_of(n).assign(arm=np.arange(n) % 2)
    x, y = table["x"].to_numpy(), table["y"].to_numpy()
    units = table.groupby("unit")["y"].agg(["sum", "size"]).to_numpy().T

    def peer(resampler: Any, statistic: Any, error: Any) -> list[Job]:
        return [partial(resampler.conf_int, statistic, 2000, "studentized", std_err_func=error)]

    def welch(_: Any, a: np.ndarray, b: np.ndarray) -> float:
        return np.sqrt(a.var() / len(a) + b.var() / len(b))

    def slope(x: np.ndarray, y: np.ndarray) -> float:
        across = x - x.mean()
        return across @ y / (across @ across)

    def sandwich(estimate: Any, x: np.ndarray, y: np.ndarray) -> float:
        across = x - x.mean()
        return np.linalg.norm(across * (y - y.mean() - estimate * across)) / (across @ across)

    def ratio(sums: np.ndarray, sizes: np.ndarray) -> float:
        return sums.sum() / sizes.sum()

    def of_ratio(estimate: Any, sums: np.ndarray, sizes: np.ndarray) -> float:
        return np.linalg.norm(sums - estimate * sizes) / sizes.sum()

    halves = arch.IIDBootstrap(
        y[: n // 2 * 2 : 2], y[1::2]
    )  # arch's t needs groups of one size
    yield (
        "two groups",
        partial(ours.recipes.difference, table, "y", "arm", 0, 1),
        peer(halves, gap, welch),
    )
    yield (
        "a slope",
        partial(ours.recipes.slope, table, "x", "y"),
        peer(arch.IIDBootstrap(x, y), slope, sandwich),
    )
    by_unit = partial(ours.recipes.measurement, table, "y", cluster="unit")
    yield "clusters", by_unit, peer(arch.IIDBootstrap(*units), ratio, of_ratio)


KINDS = {
    "The recipes' bootstrap-t": studentized,
    "NumPy's reductions": reductions,
    "Blocks, GARCH and smoothing": series,
    "A learner's own functions": own_functions,
    "Tables: rows and strata": tables,
    "Clusters, against a pd.concat loop": clustered,
}


def report(options: Namespace) -> None:
    warnings.simplefilter("ignore")
    ratios = defaultdict(list)
    header("Job", "n", "Ours, ms", "Quickest peer, ms", "Ratio")
    for kind, cases in KINDS.items():
        for n in size(15, 100), size(100, 700), size(700, 5000):
            for name, job, peers in cases(n):
                mine, theirs = ms(job), min(map(ms, peers))
                ratios[kind].append((theirs / mine, f"{name}, n = {n:,}"))
                row(name, n, mine, theirs, theirs / mine)
    header("Kind", "Cases", "Geometric mean", "Least", "Which")
    for kind, found in ratios.items():
        row(
            kind,
            len(found),
            f"{geometric_mean(r for r, _ in found):.1f}x",
            f"{min(found)[0]:.1f}x",
            min(found)[1],
        )
