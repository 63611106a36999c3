"""A simulated study, each question about it, and the answer that SciPy or statsmodels gives."""

import re

import numpy as np
import pandas as pd
from scipy import stats

rng = np.random.default_rng(1)
clinic = np.arange(400) // 10
before = (140 + 6 * rng.normal(size=40)[clinic] + 8 * rng.normal(size=400)).round(1)
after = (20 + 0.8 * before + 5 * rng.normal(size=400)).round(1)
cured, old = rng.random(400) < 0.3, clinic % 2 == 0
STUDY = pd.DataFrame({"clinic": [f"C{k}" for k in clinic], "arm": np.where(old, "old", "new")})
STUDY = STUDY.assign(before=before, after=after, cured=np.where(cured, "yes", "no"))


def student(test, estimate):
    return estimate, *test.confidence_interval()


def median():
    return np.median(before), *stats.quantile_test(before).confidence_interval()


def wilson():
    ends = stats.binomtest(cured.sum(), 400).proportion_ci(method="wilson")
    return 100 * np.array([cured.mean(), *ends])


def newcombe():
    from statsmodels.stats.proportion import confint_proportions_2indep

    ends = confint_proportions_2indep(cured[old].sum(), 200, cured[~old].sum(), 200, "newcomb")
    return 100 * np.array([cured[old].mean() - cured[~old].mean(), *ends])


def regression(x, y, **errors):
    from statsmodels.api import OLS

    fit = OLS(y, np.column_stack([np.ones(400), x])).fit(**errors)
    return fit.params[1], *fit.conf_int()[1]


MEAN = {"statistic": "Mean"}
GROUPS = {"column": "before", "groups": "arm", "first": "old", "second": "new"}
PAIR = {"x": "before", "y": "after"}
CASES = [
    (
        "One measurement",
        {"column": "before"} | MEAN,
        lambda: student(stats.ttest_1samp(before, 0), before.mean()),
    ),
    ("One measurement", {"column": "before", "statistic": "Median"}, median),
    ("A share", {"outcome": "cured", "counted": "yes"}, wilson),
    (
        "Two groups, their shares",
        {"outcome": "cured", "counted": "yes", "groups": "arm"},
        newcombe,
    ),
    ("Two groups, by a label", GROUPS | MEAN, lambda: regression(old, before, cov_type="HC1")),
    (
        "Two groups, in two columns",
        {"one": "before", "other": "after"} | MEAN,
        lambda: student(
            stats.ttest_ind(before, after, equal_var=False), before.mean() - after.mean()
        ),
    ),
    (
        "Before and after",
        {"before": "before", "after": "after"} | MEAN,
        lambda: student(stats.ttest_rel(after, before), np.mean(after - before)),
    ),
    (
        "A slope or correlation",
        PAIR | {"measure": "Slope"},
        lambda: regression(before, after, cov_type="HC1"),
    ),
    (
        "A slope or correlation",
        PAIR | {"measure": "Correlation"},
        lambda: student(stats.pearsonr(before, after), stats.pearsonr(before, after).statistic),
    ),
    (
        "Two groups, by a label",
        GROUPS | MEAN | {"cluster": "clinic"},
        lambda: regression(old, before, cov_type="cluster", cov_kwds={"groups": clinic}),
    ),
]


def agrees(words, estimate, low, high):
    """The estimate as rounded, and each end to a tenth of the width: 2,000 resamples move an end
    by about 1.5% of it, and the peers' formulas leave out the skew."""
    found = re.search(
        r" is (\S+?)(?:%| percentage points)? \(95% interval (\S+?)%? to (\S+?)%?;", words
    )
    if not found:
        return False
    shown, width = np.array(found.groups(), float), high - low
    return abs(shown[0] - estimate) < width / 50 and np.allclose(
        shown[1:], [low, high], rtol=0, atol=width / 10
    )
