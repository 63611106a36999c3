"""Simulated situations with a known truth, on which the recipes' intervals are measured."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import signal, stats

from helpers import recipes, wilson

Rng = np.random.Generator
Make = Callable[[Rng], dict[str, Any]]
NORMAL = stats.norm(170, 10)
MILD = stats.gamma(16)
EXPONENTIAL = stats.expon()
LOGNORMAL = stats.lognorm(1)
SCALE = stats.rv_discrete(values=([1, 2, 3, 4, 5], [0.05, 0.1, 0.25, 0.35, 0.25]))
SD = "standard deviation"
P90 = "90th percentile"


@dataclass
class Situation:
    name: str
    make: Make
    ask: Callable[..., Any]  # a recipe that lacks only its table and its seed
    truth: float
    textbook: Callable[[pd.DataFrame], float] | None = None  # a width, if the data is plain


def true_value(population: Any, statistic: str) -> float:
    values = {"mean": population.mean(), "median": population.median(), SD: population.std()}
    return float(values.get(statistic, population.ppf(0.9)))


def textbook_width(values: Any, statistic: str) -> float:
    """Student's t, the chi-squared interval, or that of a quantile from the ordered values."""
    n = len(values)
    if statistic == "mean":
        return float(2 * stats.t.ppf(0.975, n - 1) * stats.sem(values))
    if statistic == SD:
        ends = np.sqrt((n - 1) / stats.chi2.ppf([0.025, 0.975], n - 1))
        return float(np.ptp(ends) * np.std(values, ddof=1))
    share = 0.5 if statistic == "median" else 0.9
    low, high = stats.binom.ppf([0.025, 0.975], n, share).astype(int)
    ordered = np.sort(values)
    return float(ordered[min(high, n - 1)] - ordered[max(low - 1, 0)])


def one(
    name: str, population: Any, n: int, statistic: str = "mean", plain: bool = False
) -> Any:
    return Situation(
        f"{statistic}, {name}, n = {n:,}",
        lambda rng: {"y": population.rvs(size=n, random_state=rng)},
        partial(recipes.measurement, column="y", statistic=statistic),
        true_value(population, statistic),
        (lambda table: textbook_width(table.y, statistic)) if plain else None,
    )


def two(
    name: str,
    populations: tuple[Any, Any],
    sizes: tuple[int, int],
    statistic: str = "mean",
    plain: bool = False,
) -> Situation:
    def make(rng: Rng) -> dict[str, Any]:
        parts = [each.rvs(size=n, random_state=rng) for each, n in zip(populations, sizes)]
        return {"y": np.concatenate(parts), "arm": np.repeat([0, 1], sizes)}

    def textbook(table: pd.DataFrame) -> float:
        widths = [textbook_width(table.y[table.arm == arm], statistic) for arm in (0, 1)]
        return float(np.hypot(widths[0], widths[1]))

    truth = true_value(populations[0], statistic) - true_value(populations[1], statistic)
    return Situation(
        f"two of the {statistic}, {name}, {sizes[0]} + {sizes[1]}",
        make,
        partial(ARMS, statistic=statistic),
        truth,
        textbook if plain else None,
    )


def share(truth: float, n: int, plain: bool = False) -> Situation:
    return Situation(
        f"share of {truth:.0%}, n = {n:,}",
        lambda rng: {"y": rng.random(n) < truth},
        SHARE,
        truth,
        (lambda table: float(np.ptp(wilson(table.y.sum(), n)))) if plain else None,
    )


def shares(truths: tuple[float, float], sizes: tuple[int, int], plain: bool = False) -> Any:
    def make(rng: Rng) -> dict[str, Any]:
        chances = np.repeat(truths, sizes)
        return {"y": rng.random(len(chances)) < chances, "arm": np.repeat([0, 1], sizes)}

    def wald(table: pd.DataFrame) -> float:
        seen = table.groupby("arm").y.mean().to_numpy()
        return float(2 * 1.96 * np.sqrt(np.sum(seen * (1 - seen) / sizes)))

    name = f"two shares, {truths[0]:.0%} and {truths[1]:.0%}, {sizes[0]} + {sizes[1]}"
    ask = partial(ARMS, counted=[True])
    return Situation(name, make, ask, truths[0] - truths[1], wald if plain else None)


def line(n: int, xs: Any = NORMAL, noise: Any = stats.norm, fan: bool = False) -> Make:
    """y rises by 0.5 for each step of x. With normal data, their correlation is 0.5."""

    def make(rng: Rng) -> dict[str, Any]:
        x = xs.rvs(size=n, random_state=rng)
        scatter = (noise.rvs(size=n, random_state=rng) - noise.mean()) / noise.std()
        spread = x if fan else 0.75**0.5 * xs.std()
        return {"x": x, "y": 0.5 * x + spread * scatter}

    return make


def least_squares(table: pd.DataFrame) -> float:
    error = stats.linregress(table.x, table.y).stderr
    return float(2 * stats.t.ppf(0.975, len(table) - 2) * error)


def fishers(table: pd.DataFrame) -> float:
    return float(np.ptp(stats.pearsonr(table.x, table.y).confidence_interval()))


def in_clusters(
    counts: tuple[int, ...], alike: float = 0.3, most: int = 30, sizes: Any = None
) -> Make:
    """Clusters of unequal sizes, with so many in each arm. x and y are standard normal."""

    def make(rng: Rng) -> dict[str, Any]:
        total = sum(counts)
        unit = np.arange(total).repeat(sizes or rng.integers(3, most, total))
        shared = alike**0.5 * rng.normal(size=(2, total))[:, unit]
        x, y = shared + (1 - alike) ** 0.5 * rng.normal(size=(2, len(unit)))
        arm = np.arange(len(counts)).repeat(counts)[unit]
        return {"unit": unit, "arm": arm, "x": x, "y": y}

    return make


def in_time(n: int, memory: float = 0.0, drift: float = 0.0) -> Make:
    """Two unrelated series. Each drifts by so many standard deviations, and ends at 0."""

    def make(rng: Rng) -> dict[str, Any]:
        x, y = signal.lfilter([1], [1, -memory], rng.normal(size=(2, n)))
        trend = np.linspace(-drift, 0, n)
        return {"x": x + trend, "y": y + trend}

    return make


def changed(make: Make, **columns: Callable[[dict[str, Any], Rng], Any]) -> Make:
    def make_and_change(rng: Rng) -> dict[str, Any]:
        table = make(rng)
        return table | {name: column(table, rng) for name, column in columns.items()}

    return make_and_change


def with_slip(make: Make, column: str, slip: Callable[[float], float]) -> Make:
    def slipped(table: dict[str, Any], rng: Rng) -> np.ndarray:
        values = table[column].copy()
        row = rng.integers(len(values))
        values[row] = slip(values[row])
        return values

    return changed(make, **{column: slipped})


def tenfold(value: float) -> float:
    return 10 * value


def as_share(make: Make, truth: float) -> Make:
    return changed(make, y=lambda table, rng: table["y"] < stats.norm.ppf(truth))


MEAN = partial(recipes.measurement, column="y")
SHARE = partial(recipes.share, column="y", counted=[True])
ARMS = partial(recipes.difference, column="y", group="arm", first=0, second=1)
CHANGE = partial(recipes.change, before="x", after="y")
SLOPE = partial(recipes.slope, x="x", y="y")
CORRELATION = partial(recipes.correlation, x="x", y="y")
BY_UNIT = {"cluster": "unit"}
HEIGHTS = one("", NORMAL, 60).make
SPENDING = changed(
    one("", LOGNORMAL, 200).make, y=lambda t, rng: t["y"] * (rng.random(200) < 0.08)
)
CROSSED = changed(in_clusters((12,)), arm=lambda t, rng: rng.integers(2, size=len(t["y"])))

PLAIN = [
    one("normal", NORMAL, 30, plain=True),
    one("a little skewed", MILD, 150, plain=True),
    one("a scale of 1 to 5", SCALE, 50, plain=True),
    one("normal", NORMAL, 3000, plain=True),
    one("normal", NORMAL, 30, "median", plain=True),
    one("normal", NORMAL, 30, SD, plain=True),
    one("normal", NORMAL, 200, SD, plain=True),
    one("normal", NORMAL, 30, P90, plain=True),
    one("normal", NORMAL, 200, P90, plain=True),
    two("normal", (NORMAL, NORMAL), (30, 30), plain=True),
    two("normal", (NORMAL, NORMAL), (30, 30), "median", plain=True),
    two("normal", (NORMAL, NORMAL), (40, 40), SD, plain=True),
    two("normal", (NORMAL, NORMAL), (60, 60), P90, plain=True),
    share(0.4, 30, plain=True),
    share(0.1, 500, plain=True),
    shares((0.5, 0.4), (40, 40), plain=True),
    Situation(
        "change, normal, n = 30",
        line(30),
        CHANGE,
        -85,
        lambda t: textbook_width(t.y - t.x, "mean"),
    ),
    Situation("slope, normal, n = 30", line(30), SLOPE, 0.5, least_squares),
    Situation("slope, normal, n = 300", line(300), SLOPE, 0.5, least_squares),
    Situation("correlation, normal, n = 30", line(30), CORRELATION, 0.5, fishers),
]
SMALL = [
    one("normal", NORMAL, 5),
    one("normal", NORMAL, 10),
    one("normal", NORMAL, 7, "median"),
    one("normal", NORMAL, 10, SD),
    one("normal", NORMAL, 15, P90),
    two("normal", (NORMAL, NORMAL), (8, 8)),
    two("normal", (NORMAL, NORMAL), (8, 8), "median"),
    share(0.3, 10),
    share(0.01, 50),
    share(0.98, 200),
    shares((0.02, 0.005), (200, 200)),
    Situation("slope, normal, n = 8", line(8), SLOPE, 0.5),
    Situation("correlation, normal, n = 20", line(20), CORRELATION, 0.5),
]
SKEWED = [
    one("exponential", EXPONENTIAL, 10),
    one("exponential", EXPONENTIAL, 100),
    one("lognormal", LOGNORMAL, 15),
    one("lognormal", LOGNORMAL, 100),
    one("very lognormal", stats.lognorm(2), 1000),
    one("Pareto", stats.pareto(1.5), 300),
    one("lognormal", LOGNORMAL, 25, "median"),
    one("exponential", EXPONENTIAL, 30, SD),
    one("lognormal", LOGNORMAL, 100, SD),
    one("heavy on both sides", stats.t(5), 50, SD),
    two("exponential", (EXPONENTIAL, EXPONENTIAL), (10, 10)),
    two("lognormal", (LOGNORMAL, LOGNORMAL), (30, 30)),
    two("exponential", (EXPONENTIAL, EXPONENTIAL), (30, 30), SD),
    Situation("mean, mostly zero, n = 200", SPENDING, MEAN, 0.08 * LOGNORMAL.mean()),
    Situation(
        "correlation, lognormal, n = 50", line(50, LOGNORMAL, LOGNORMAL), CORRELATION, 0.5
    ),
]
TIED = [
    one("a scale of 1 to 5", SCALE, 12),
    one("a scale of 1 to 5", SCALE, 40, "median"),
    one("counts near 0", stats.poisson(0.2), 25),
    one("counts", stats.poisson(4), 80, P90),
    two("counts", (stats.poisson(4), stats.poisson(2.6)), (40, 40), "median"),
]
UNEQUAL = [
    two("spreads 3 and 1", (stats.norm(0, 3), stats.norm(0, 1)), (10, 40)),
    two("lognormal", (LOGNORMAL, LOGNORMAL), (12, 200)),
    shares((0.1, 0.1), (20, 400)),
    Situation("slope, a fan, n = 50", line(50, EXPONENTIAL, fan=True), SLOPE, 0.5),
    Situation("slope, a wide fan, n = 200", line(200, LOGNORMAL, fan=True), SLOPE, 0.5),
    Situation("slope, skewed scatter, n = 25", line(25, noise=LOGNORMAL), SLOPE, 0.5),
]
CLUSTERED = [
    Situation("mean, 10 clusters", in_clusters((10,)), partial(MEAN, **BY_UNIT), 0),
    Situation(
        "mean, 36 clusters of 10 and 4 of 300",
        in_clusters((40,), sizes=[10] * 36 + [300] * 4),
        partial(MEAN, **BY_UNIT),
        0,
    ),
    Situation("mean, 4 clusters", in_clusters((4,)), partial(MEAN, **BY_UNIT), 0),
    Situation(
        "median, 15 clusters",
        in_clusters((15,)),
        partial(MEAN, statistic="median", **BY_UNIT),
        0,
    ),
    Situation(
        f"{SD}, 20 clusters", in_clusters((20,)), partial(MEAN, statistic=SD, **BY_UNIT), 1
    ),
    Situation("two arms, 5 + 5 clusters", in_clusters((5, 5)), partial(ARMS, **BY_UNIT), 0),
    Situation("two arms, 3 + 9 clusters", in_clusters((3, 9)), partial(ARMS, **BY_UNIT), 0),
    Situation("two arms, both in each of 12 clusters", CROSSED, partial(ARMS, **BY_UNIT), 0),
    Situation(
        "share of 20%, 15 clusters",
        as_share(in_clusters((15,)), 0.2),
        partial(SHARE, **BY_UNIT),
        0.2,
    ),
    Situation(
        "two shares, 8 + 8 clusters",
        as_share(in_clusters((8, 8)), 0.3),
        partial(ARMS, **BY_UNIT),
        0,
    ),
    Situation("slope, 12 clusters", in_clusters((12,)), partial(SLOPE, **BY_UNIT), 0),
    Situation("mean, 20 clusters that are not named", in_clusters((20,)), MEAN, 0),
    Situation("the same, large and faintly alike", in_clusters((20,), 0.04, 100), MEAN, 0),
    Situation(
        "share, 20 clusters that are not named", as_share(in_clusters((20,)), 0.3), SHARE, 0.3
    ),
    Situation("slope, 20 clusters that are not named", in_clusters((20,)), SLOPE, 0),
]
DRIFTING = [
    Situation("mean, each like the last, n = 100", in_time(100, 0.3), MEAN, 0),
    Situation(
        "median, each much like the last, n = 50",
        in_time(50, 0.7),
        partial(MEAN, statistic="median"),
        0,
    ),
    Situation("today's mean, after a drift, n = 150", in_time(150, drift=1.5), MEAN, 0),
    Situation("correlation, two random walks, n = 100", in_time(100, 1), CORRELATION, 0),
    Situation("slope, two drifting series, n = 60", in_time(60, drift=3), SLOPE, 0),
]
SLIPS = [
    Situation(
        "mean, one value ten times too large", with_slip(HEIGHTS, "y", tenfold), MEAN, 170
    ),
    Situation(
        f"{SD}, one value 80 too large",
        with_slip(HEIGHTS, "y", lambda v: v + 80),
        partial(MEAN, statistic=SD),
        10,
    ),
    Situation(
        "slope, one x ten times too large", with_slip(line(60), "x", tenfold), SLOPE, 0.5
    ),
    Situation(
        "slope, one x in metres", with_slip(line(400), "x", lambda v: v / 100), SLOPE, 0.5
    ),
    Situation(
        "correlation, one y ten times too large",
        with_slip(line(60), "y", tenfold),
        CORRELATION,
        0.5,
    ),
]
KINDS = {
    "Plain": PLAIN,
    "Small": SMALL,
    "Skewed": SKEWED,
    "Tied": TIED,
    "Unequal or fan-shaped": UNEQUAL,
    "Clustered": CLUSTERED,
    "Dependent or drifting": DRIFTING,
    "With a slip": SLIPS,
}
