"""For each homework question, right methods and usual wrong ones, as a student would type them."""

SET_UP = """
import numpy as np, pandas as pd, scipy.stats
from helpers import *
rng = np.random.default_rng(seed)
def boot(data, statistic, **options): return bootstrap(data, statistic, seed=seed, **options)
def loop(data, statistic): return [statistic(rng.choice(data, len(data))) for _ in range(1000)]
def wildest(x): return x.reshape(25, 60).std(axis=1).max()
def gap(a, b): return a.mean() - b.mean()
def errs(x, y, rows):
    design = np.c_[x, np.ones(len(x))]
    return (design @ np.linalg.pinv(design[rows]) @ y[rows] > 0.5) != y
def left_out(x, y, draws):
    wrong = [errs(x, y, rows) for rows in draws]
    return 100 * np.mean([np.mean([w[k] for w, rows in zip(wrong, draws) if k not in rows]) for k in range(80)])
def found(pilot, n, effect):
    a, b = rng.choice(pilot, (2, n, 4000))
    return np.mean(scipy.stats.ttest_ind(a, b + effect, equal_var=False).pvalue < 0.05)
def shuffled(table):
    return np.array([rng.permutation(table.ravel()).reshape(8, 15).mean(axis=1) for _ in range(1000)])
"""
DAYS = "log_returns(prices)"
RULE = "(m := fit_garch(returns)).a0 + m.a1 * {} + m.b1 * {}"
SIZE = "abs(resample(returns, scheme={}, B=1000, seed=seed)).mean(axis=1).std()"
ENDS = "np.percentile(replicates, [2.5, 97.5])"
CHANGE = "patients.after - patients.before"
ANSWERS = {
    "a": [
        (
            ["boot(weights, np.mean).se", "scipy.stats.sem(weights)"],
            ["weights.std()", "2 * boot(weights, np.mean).se"],
        ),
        (["9 * len(weights)"], ["3 * len(weights)", "8 * len(weights)"]),
        (
            [
                "boot(weights, np.mean).interval(0.8)",
                "np.percentile(loop(weights, np.mean), [10, 90])",
            ],
            [
                "boot(weights, np.mean).interval()",
                "boot(weights, np.mean).interval(0.6)",
                "np.percentile(weights, [10, 90])",
            ],
        ),
        (
            ["boot(weights, np.std).se", "np.std(loop(weights, lambda x: x.std(ddof=1)))"],
            ["boot(weights, np.mean).se", "weights.std()"],
        ),
        (
            [f"boot({DAYS}, np.sum).se", f"251**0.5 * {DAYS}.std()"],
            ["boot(prices, np.sum).se", f"boot({DAYS}, np.mean).se"],
        ),
        (
            [f"100 * np.expm1(boot({DAYS}, np.sum).interval(0.8))"],
            [
                f"100 * np.array(boot({DAYS}, np.sum).interval(0.8))",
                f"100 * np.exp(boot({DAYS}, np.sum).interval(0.8))",
                f"100 * np.expm1(boot({DAYS}, np.sum).interval())",
            ],
        ),
    ],
    "b": [
        (
            [
                "pd.Series(abs(returns)).autocorr()",
                "(s := abs(returns) - abs(returns).mean())[1:] @ s[:-1] / (s @ s)",
            ],
            ["pd.Series(returns).autocorr()"],
        ),
        (
            [
                "np.mean([wildest(rng.permutation(returns)) for _ in range(1000)])",
                "np.mean(loop(returns, wildest))",
            ],
            ["wildest(returns)", "returns.std()"],
        ),
        (
            [RULE.format("returns.var(ddof=1)", "(4 * returns.std(ddof=1)) ** 2")],
            [
                RULE.format("16 * returns.var()", "returns.var()"),
                RULE.format("returns.var()", "4 * returns.var()"),
            ],
        ),
        (
            [SIZE.format("garch_residuals"), SIZE.format("garch_normal")],
            [
                "boot(abs(returns), np.mean).se",
                "boot(abs(returns), np.mean, scheme=permutation, B=9).se",
            ],
        ),
        (["smooth(returns**2, h).max()"], ["smooth(returns, h).max()"]),
        (
            ["(1 + sum(others >= observed)) / (len(others) + 1)"],
            [
                "np.mean(others >= observed)",
                "(1 + sum(others <= observed)) / (len(others) + 1)",
            ],
        ),
    ],
    "c": [
        (
            [f"2 * estimate - {ENDS}[::-1]", "2 * estimate - np.sort(replicates)[[1949, 49]]"],
            [ENDS, "estimate + np.array([-1.96, 1.96]) * replicates.std()"],
        ),
        (
            [f"boot({CHANGE}, np.mean).se", f"({CHANGE}).sem()"],
            ["boot(groups(*patients.to_numpy().T), gap).se"],
        ),
        (["boot(readings, np.mean, scheme=blocks(30)).se"], ["boot(readings, np.mean).se"]),
        (
            [
                "boot(pupils.score, np.mean, scheme=clusters(pupils.school)).se",
                "pupils.groupby('school').score.mean().sem()",
                "boot(pupils, lambda t: t.groupby('school').score.mean().mean(), scheme=clusters('school')).se",
            ],
            ["boot(pupils.score, np.mean).se"],
        ),
        (
            [
                "wilson(successes, tries)",
                "scipy.stats.binomtest(successes, tries).proportion_ci(method='wilson')",
            ],
            ["boot(np.arange(tries) < successes, np.mean).ends(0.95, 'percentile')"],
        ),
    ],
    "d": [
        (
            [
                "-tomorrow * np.quantile(returns / volatility, 0.05)",
                "-tomorrow * np.quantile(returns / volatility, 0.05, method='weibull')",
            ],
            [
                "-np.quantile(returns, 0.05)",
                "tomorrow * np.quantile(returns / volatility, 0.05)",
            ],
        ),
        (["left_out(x, y, draws)"], ["100 * errs(x, y, np.arange(80)).mean()"]),
        (
            ["boot(answers.b - answers.a, np.mean, scheme=clusters(answers.passage)).se"],
            [
                "(answers.b - answers.a).sem()",
                "np.hypot(*answers.groupby('passage').mean().sem())",
            ],
        ),
        (
            ["(2 * pilot.std(ddof=1) / margin) ** 2", "(1.96 * pilot.std() / margin) ** 2"],
            ["(pilot.std() / margin) ** 2", "(4 * pilot.std() / margin) ** 2"],
        ),
        (["found(pilot, per_group, effect)"], ["found(pilot, per_group, 0)"]),
        (
            ["np.percentile(np.ptp(shuffled(yields), axis=1), 95)"],
            ["np.percentile(abs(np.diff(shuffled(yields))[:, 0]), 95)"],
        ),
    ],
}


def worked(code, data, seed):
    exec(SET_UP, names := vars(data) | {"seed": seed})
    return eval(code, names)
