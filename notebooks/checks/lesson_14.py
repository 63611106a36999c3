"""Checks for lesson 14."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy import stats

from helpers import (
    Mistake,
    as_numbers,
    call,
    compare,
    exercise,
    load_penguins,
    mismatch,
    multiple_choice,
)

MASSES = load_penguins()["mass_g"].to_numpy()
DRAWS = 10_000
# A share of 1,000 draws has a noise of up to 0.016, and the judge's own one of up to 0.005.
SHARE_WITHIN = 0.06


@exercise("14.1")
def birds_for_a_margin(answer: Any, masses: Any = MASSES) -> str:
    right = (2 * np.std(masses) / 50) ** 2
    mistakes = {
        "That matches a standard error of 50 g. The margin is two standard errors.": right / 4,
        "That matches an interval 50 g wide. The margin is half of the width.": right * 4,
    }
    advice = "Multiply your n by the square of its margin over the margin that you want."
    # From 1,000 resamples, n has a noise of 4.5%. And 1.96 in place of 2 takes off 4%.
    compare(answer, right, mistakes, within=0.16 * right, otherwise=advice, scaled=True)
    return "Half that margin would take four times as many."


def compare_shares(
    given: np.ndarray,
    expected: Sequence[dict[str, float]],
    refusal: Callable[[int], Mistake],
) -> None:
    """Accept shares near the right ones. Name a mistake only if it alone fits every case."""

    def fits(values: np.ndarray, name: str) -> np.ndarray:
        wanted = [each[name] for each in expected]
        return np.isclose(values, wanted, rtol=0.001, atol=SHARE_WITHIN)

    right = fits(given, "right")
    if right.all():
        return
    if fits(given / 100, "right").all():
        raise Mistake("That is a percentage. Give a share between 0 and 1.")
    fitting = [name for name in expected[0] if fits(given, name).all()]
    raise Mistake(fitting[0]) if len(fitting) == 1 else refusal(int(right.argmin()))


def bell(size: int, mean: float, sd: float) -> np.ndarray:
    """A pilot with no skew, so that either group may get the effect."""
    values = stats.norm.ppf((np.arange(size) + 0.5) / size, mean, sd)
    return np.random.default_rng(0).permutation(values)


PLANS = [
    (bell(120, 50, 2), 4, 40, 3.0),  # so small a group tells Welch's test from Student's
    (bell(90, 3000, 400), 60, 15, 200.0),
    (bell(70, 1, 0.1), 30, 100, 0.05),
]


@cache
def powers(which: int) -> dict[str, float]:
    pilot, n_first, n_second, effect = PLANS[which]
    rng = np.random.default_rng(0)
    first, second = (rng.choice(pilot, (DRAWS, n)) for n in (n_first, n_second))

    def p_values(a: np.ndarray, b: np.ndarray, **options: Any) -> np.ndarray:
        return stats.ttest_ind(a, b, axis=1, **{"equal_var": False, **options}).pvalue

    def power(a: np.ndarray, b: np.ndarray, **options: Any) -> float:
        return float(np.mean(p_values(a, b, **options) < 0.05))

    raised = first + effect
    p = p_values(raised, second)
    return {
        "right": np.mean(p < 0.05),
        "That matches studies with no effect. Add it to one group, and only one.": 0.05,
        "That matches the share of studies that miss. Count p-values below 5%.": (
            np.mean(p >= 0.05)
        ),
        "That matches the mean p-value. Give the share of them below 5%.": p.mean(),
        "That matches Student's test. For Welch's, pass `equal_var=False`.": (
            power(raised, second, equal_var=True)
        ),
        "That matches a one-sided test, or one at 10%. Test both ways, at 5%.": (
            np.mean(p < 0.1)
        ),
        "That matches two groups of `n_first`. Give each its own size.": (
            power(raised, np.roll(first, 1, axis=0))
        ),
        "That matches two groups of `n_second`. Give each its own size.": (
            power(np.roll(second, 1, axis=0) + effect, second)
        ),
    }


@exercise("14.2")
def power_of_unequal_groups(answer: Any) -> str:
    given = np.array([as_numbers(call(answer, *plan), ()) for plan in PLANS])
    expected = [powers(which) for which in range(len(PLANS))]
    advice = "The power is the share of resampled studies in which Welch's p-value is below 5%."
    compare_shares(
        given,
        expected,
        lambda at: mismatch(PLANS[at], given[at], expected[at]["right"], advice),
    )
    return "The smaller group holds the power back, so more birds help most there."


def simulated_groups(sizes: list[int], centres: list[float], sd: float) -> list[np.ndarray]:
    """Groups around these centres. The first has a wild value, which moves only its mean."""
    rng = np.random.default_rng(0)
    groups = [
        bell(n, centre, sd) + rng.normal(0, sd / 20, n) for n, centre in zip(sizes, centres)
    ]
    groups[0][groups[0].argmax()] += 15 * sd
    return groups


STUDIES = [
    simulated_groups([12, 16, 10, 14, 12], [20, 20.4, 19.2, 21.6, 20.2], sd=2),
    simulated_groups([20, 8, 14], [500, 530, 490], sd=60),
    simulated_groups([10, 24, 12, 18, 14, 16, 8, 20], [1, 1.26] * 4, sd=0.2),
]


def shuffled_p_value(groups: Sequence[np.ndarray], centre: Callable[..., Any]) -> float:
    """The share of shuffles whose largest gap between centres reaches that of the groups."""
    pools = np.tile(np.concatenate(groups), (DRAWS, 1))
    cuts = np.cumsum([len(group) for group in groups])[:-1]
    dealt = np.split(np.random.default_rng(0).permuted(pools, axis=1), cuts, axis=1)
    gaps = np.ptp([centre(hands, axis=1) for hands in dealt], axis=0)
    return float(np.mean(gaps >= np.ptp([centre(group) for group in groups])))


@cache
def p_values_of(which: int) -> dict[str, float]:
    groups = STUDIES[which]
    right, in_order = shuffled_p_value(groups, np.median), sorted(groups, key=np.median)
    return {
        "right": right,
        "That matches the gap between means. Use each group's median.": (
            shuffled_p_value(groups, np.mean)
        ),
        "That matches shuffling only the two groups furthest apart. Shuffle them all, and let "
        "each shuffle keep its own largest gap.": (
            shuffled_p_value([in_order[0], in_order[-1]], np.median)
        ),
        "That matches the shuffles with a smaller gap. Count those at least as large.": 1
        - right,
        "That matches twice the p-value. A largest gap already looks both ways.": (2 * right),
        "That is the largest gap itself. You want its p-value.": (
            np.ptp([np.median(group) for group in groups])
        ),
    }


@exercise("14.3")
def p_value_of_the_largest_gap(answer: Any) -> str:
    try:
        given = np.array([as_numbers(call(answer, groups), ()) for groups in STUDIES])
    except Mistake as mistake:
        if f"`a` holds {len(STUDIES[0])} separate columns" not in str(mistake):
            raise
        raise Mistake(
            "`permutation_test` got the whole list as one group. Unpack it with `*groups`."
        ) from None
    expected = [p_values_of(which) for which in range(len(STUDIES))]

    def refusal(at: int) -> Mistake:  # `mismatch` cannot describe groups of unequal sizes
        sizes = ", ".join(str(len(group)) for group in STUDIES[at])
        return Mistake(
            f"I passed groups of sizes {sizes} and got {given[at]:z.3g}. I expected about "
            f"{expected[at]['right']:.2f}. The p-value is the share of shuffles whose largest "
            "gap between medians is at least that of the real groups."
        )

    compare_shares(given, expected, refusal)
    return "Every shuffle chose its own best pair, just as you did."


multiple_choice(
    "14.4",
    right="B",
    A=(
        "Keep the plan, since the gap of 8 mm was significant.",
        "With 10 in each group, a true gap of 4 mm also averages over 7 mm when it is "
        "significant. If the truth is 4 mm, her plan has a power of about 30%.",
    ),
    B=(
        "Plan for 4 mm, and take only the spread from the pilot.",
        "A small study that succeeds tends to exaggerate. The smallest effect worth finding "
        "is 4 mm, and that takes about 43 in each group.",
    ),
    C=(
        "Resample the pilot more often, to pin down the 8 mm.",
        "More resamples measure no more birds. They stay centred on the same 8 mm, with "
        "whatever luck it holds.",
    ),
    D=(
        "Start with 12, and add birds until the gap is significant.",
        "Every new look gives luck another try, as every new pair did. False alarms would "
        "rise well above 5%.",
    ),
)
