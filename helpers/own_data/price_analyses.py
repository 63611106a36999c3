"""Lessons 03 to 06 on a learner's prices."""

from typing import Any

import numpy as np
import pandas as pd

from ..plots.marks import density, mark, span
from ..plots.series import draw_band, draw_series
from ..plots.style import TRUTH
from ..stats.garch import FEWEST_RETURNS
from ..widgets.lineup import Lineup
from .advice import few, price_advice
from .reports import Report, short

MOST_PRICES = 2_500  # keeps every report to a second or two, however long the file is
CENTRED = "returns = log_returns(prices)\nreturns = returns - returns.mean()"
YEAR = """since = prices.index > prices.index[-1] - pd.DateOffset(years=1)
prices = prices.iloc[-max(3, since.sum() + 1) :]  # from the last price on or before the anniversary
result = bootstrap(log_returns(prices), np.sum, B=2000, seed={seed})
gain, low, high = np.exp([result.estimate, *result.interval()]) - 1"""
TESTS = """curve = partial(peak_counts, bandwidths=range(1, 21))
tests = [band_test(returns, curve, scheme=s, seed={seed}, vectorized=True) for s in schemes]"""


def analyse_prices(report: Report, analysis: str, seed: int) -> None:
    """One of ANALYSES on the report's `prices`."""
    (analyse, fewest), count = ANALYSES[analysis], len(report.variables.prices) - 1
    if count < fewest:
        raise ValueError(f"{analysis} needs at least {fewest} returns, and has {count}.")
    if np.ptp(report.variables.prices) == 0:
        raise ValueError("The price never changes, so there is nothing to resample.")
    if count >= MOST_PRICES:
        report.run(f"prices = prices.iloc[-{MOST_PRICES}:]  # delete to use all")
        more = "To use more, copy the code and delete the marked line."
        report.notes.append(f"To stay quick, this uses the last {MOST_PRICES:,} prices. {more}")
    report.advice = price_advice(report.variables.prices)
    analyse(report, seed)


def annual_return(report: Report, seed: int) -> None:
    own = report.run(YEAR, seed=seed)
    report.code.append("print(gain, low, high)")
    first, last = own.prices.index[[0, -1]]
    if abs((days := (last - first).days) - 365) > 14:
        report.notes.append(
            f"These prices span {days:,} days. The return is not scaled to a year."
        )
    report.notes.append(
        "The interval shows how far luck could have moved it. It is no forecast."
    )
    report.advice += few(own.prices[1:], "return")
    report.sentence = (
        f"From {day(first)} to {day(last)} the return was {own.gain:+z.1%} (95% interval "
        f"{own.low:+z.1%} to {own.high:+z.1%}; percentile, B = 2,000; n = {len(own.prices) - 1:,})."
    )
    left = "What happened", "Date", short(own.prices.name)
    right = "What could have happened", "Sum of log returns", "Density"
    with report.figure(left, right) as (past, possible):
        draw_series(past, own.prices.index, own.prices, linewidth=1.2)
        density(possible, own.result.replicates, label="Resamples")
        mark(possible, own.result.estimate, label="Observed")
        span(possible, *np.log1p([own.low, own.high]), label="95% interval")


def lineup_game(report: Report, seed: int) -> None:
    count = len(report.run(CENTRED + "\nreturns = returns.iloc[-500:]").returns)
    report.code.append("lineup(returns)  # hides them anew each time")
    report.games.append(Lineup(report.variables.returns))
    hidden = f"Your last {count:,} returns hide among shuffled copies."
    report.sentence = f"{hidden} If you can find them, their order matters."


def fitted(report: Report) -> Any:
    """The GARCH model of the report's returns, with a note on whatever is doubtful."""
    model = report.run("model = fit_garch(returns)").model
    report.notes += filter(None, [model.doubt])
    if (n := len(model.residuals)) < 500:
        report.notes.append(f"A GARCH fit to {n} returns is shaky: it steadies at about 500.")
    if model.b1 < 0.005:
        report.notes.append("With b1 near 0 the fit finds no clusters, and a1 means little.")
    return model


def garch_fit(report: Report, seed: int) -> None:
    returns, model = report.run(CENTRED).returns, fitted(report)
    report.code.append("print(model.a0, model.a1, model.b1)")
    report.sentence = (
        f"GARCH(1,1) on {len(returns):,} returns: a0 = {model.a0:.3g}, a1 = {model.a1:.3f}, "
        f"b1 = {model.b1:.3f}, with a volatility from {model.volatility.min():.2%} to "
        f"{model.volatility.max():.2%}."
    )
    left = "The volatility follows the moves", "Date", "Log return (%)"
    right = "If the model fits, no clusters are left", "Date", "Return / volatility"
    with report.figure(left, right) as (moves, residuals):
        draw_series(moves, returns.index, 100 * returns, label="The data")
        for twice in 200 * model.volatility, -200 * model.volatility:
            draw_series(
                moves,
                returns.index,
                twice,
                color=TRUTH,
                linewidth=1.2,
                label="Twice the volatility",
            )
        draw_series(residuals, returns.index, model.residuals)


def band_tests(report: Report, seed: int) -> None:
    schemes = {"Shuffle": "permutation", "iid": "iid", "GARCH": "garch_residuals"}
    if len(report.run(CENTRED).returns) < FEWEST_RETURNS:
        report.notes.append(f"GARCH is left out: it needs at least {FEWEST_RETURNS} returns.")
        del schemes["GARCH"]
    else:
        fitted(report)
    tests = report.run(f"schemes = [{', '.join(schemes.values())}]\n{TESTS}", seed=seed).tests
    report.code.append("print(*[test.p_value for test in tests])")
    words = ["rejected" if test.p_value <= 0.05 else "not rejected" for test in tests]
    titles = [f"{name}: {word}" for name, word in zip(schemes, words)]
    with report.figure(*((title, "Bandwidth h (days)", "") for title in titles)) as axes:
        axes[0].set_ylabel("Peaks less their mean (sds)")
        for ax, test in zip(axes, tests):
            draw_band(ax, range(1, 21), test, in_sds=True)
    verdicts = "; ".join(f"{t} (p = {test.p_value:.3f})" for t, test in zip(titles, tests))
    report.sentence = f"Could each scheme have made these peaks? At the 5% level: {verdicts}."
    report.notes.append("Not rejected is not the same as true.")


ANALYSES = {  # each with the fewest returns that it needs
    "Annual return": (annual_return, 2),
    "Lineup": (lineup_game, 30),
    "GARCH fit": (garch_fit, FEWEST_RETURNS),
    "Band test": (band_tests, 30),
}


def day(date: pd.Timestamp) -> str:
    """A date with its month as a word, so that a swapped day and month would show."""
    return f"{date.day} {date:%b %Y %H:%M}".removesuffix(" 00:00")
