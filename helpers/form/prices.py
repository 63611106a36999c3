"""Lessons 03 to 06 on a learner's prices."""

import re
from collections.abc import Callable
from dataclasses import replace
from inspect import getsource
from typing import Any

import numpy as np
import pandas as pd

from ..advice import few_returns, price_advice
from ..plots.answers import short
from ..plots.marks import density, mark, span
from ..plots.series import draw_band, draw_series
from ..plots.style import TRUTH
from ..stats.garch import FEWEST_RETURNS
from ..widgets.lineup import Lineup
from . import price_steps
from .reports import Drawing, Report

IMPORTS = {
    "Any": "from typing import Any",
    "partial": "from functools import partial",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
}
HELPERS = [
    "band_test",
    "bootstrap",
    "fit_garch",
    "garch_residuals",
    "iid",
    "lineup",
    "log_returns",
    "peak_counts",
    "permutation",
    "read_prices",
]


def analyse_prices(prices: pd.Series, reading_code: str, analysis: str, seed: int) -> Report:
    """One of ANALYSES. `reading_code` is the call that reads these prices."""
    analyse, fewest = ANALYSES[analysis]
    if len(prices) - 1 < fewest:
        raise ValueError(
            f"{analysis} needs at least {fewest} returns, and has {len(prices) - 1}."
        )
    if np.ptp(prices) == 0:
        raise ValueError("The price never changes, so there is nothing to resample.")
    report = analyse(prices, seed)
    used = set(re.findall(r"\w+", report.code)) | {"read_prices"}
    imports = [line for name, line in IMPORTS.items() if name in used]
    imports.append(f"from helpers import {', '.join(name for name in HELPERS if name in used)}")
    code = "\n".join([*imports, "", f"prices = {reading_code}", "", report.code])
    beside = []
    if prices.attrs["skipped"] or prices.attrs["repeats"]:
        counts = f"{prices.attrs['skipped']:,} with no price, and {prices.attrs['repeats']:,} repeated"
        beside.append(f"Rows not used: {counts}.")
    advice = list(dict.fromkeys(price_advice(prices) + report.advice))
    return replace(report, code=code, advice=advice, beside=beside)


def code_of(step: Callable[..., Any], *last_lines: str) -> str:
    return "\n".join([getsource(step), *last_lines])


def annual_return(prices: pd.Series, seed: int) -> Report:
    result = price_steps.last_year(prices, seed)
    year = prices.tail(len(result.run.samples[0]) + 1)
    gain, low, high = np.expm1([result.estimate, *result.ends()])
    first, last = year.index[[0, -1]]
    notes = ["The interval shows how far luck could have moved it. It is no forecast."]
    if abs((last - first).days - 365) > 14:
        notes.append(
            f"These prices span {(last - first).days:,} days. The return is not scaled to a year."
        )

    def draw(past: Any, possible: Any) -> None:
        past.set(title="What happened", xlabel="Date", ylabel=short(prices.name))
        draw_series(past, year.index, year, linewidth=1.2)
        possible.set(title="What could have happened", xlabel="Return (%)", ylabel="Density")
        density(possible, 100 * np.expm1(result.replicates), label="Resamples")
        mark(possible, 100 * gain, label="Observed")
        span(possible, 100 * low, 100 * high, label="95% interval")

    sentence = (
        f"From {day(first)} to {day(last)} the return was {gain:+z.1%} (95% interval "
        f"{low:+z.1%} to {high:+z.1%}; percentile, B = 2,000; n = {len(year) - 1:,})."
    )
    code = code_of(
        price_steps.last_year,
        f"result = last_year(prices, seed={seed})",
        "print(np.exp([result.estimate, *result.interval()]) - 1)",
    )
    drawing = Drawing(("dates", "plain"), draw)
    return Report(sentence, code, [], few_returns(len(year) - 1), notes, drawing, result=result)


def lineup_game(prices: pd.Series, seed: int) -> Report:
    returns = price_steps.hidden_returns(prices)
    sentence = (
        f"Your last {len(returns):,} returns hide among shuffled copies. If you can find them, "
        "their order matters."
    )
    code = code_of(price_steps.hidden_returns, "lineup(hidden_returns(prices))")
    return Report(sentence, code, game=Lineup(returns))


def notes_on(model: Any) -> list[str]:
    """Whatever is doubtful about a GARCH fit."""
    notes = [model.doubt] if model.doubt else []
    if len(model.residuals) < 500:
        notes.append(
            f"A GARCH fit to {len(model.residuals)} returns is shaky: it steadies at about 500."
        )
    if model.b1 < 0.005:
        notes.append("With b₁ near 0 the fit finds no clusters, and a₁ means little.")
    return notes


def garch_fit(prices: pd.Series, seed: int) -> Report:
    model = price_steps.garch_of(prices)
    returns = model.residuals * model.volatility

    def draw(moves: Any, residuals: Any) -> None:
        moves.set(
            title="The volatility follows the moves", xlabel="Date", ylabel="Log return (%)"
        )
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
        residuals.set(title="If the model fits, no clusters are left", xlabel="Date")
        residuals.set_ylabel("Return / volatility")
        draw_series(residuals, returns.index, model.residuals)

    sentence = (
        f"GARCH(1,1) on {len(returns):,} returns: tomorrow's variance is a₀ = {model.a0:.3g}, plus "
        f"a₁ = {model.a1:.3f} times today's variance, plus b₁ = {model.b1:.3f} times today's "
        f"squared return. The volatility ran from {model.volatility.min():.2%} to "
        f"{model.volatility.max():.2%}."
    )
    code = code_of(price_steps.garch_of, "result = garch_of(prices)", "print(result)")
    return Report(
        sentence,
        code,
        notes=notes_on(model),
        drawing=Drawing(("dates", "dates"), draw),
        result=model,
    )


def band_tests(prices: pd.Series, seed: int) -> Report:
    tests = price_steps.band_tests_of(prices, seed)
    titles = {}
    for name, test in tests.items():
        titles[name] = f"{name}: {'rejected' if test.p_value <= 0.05 else 'not rejected'}"

    def draw(*axes: Any) -> None:
        axes[0].set_ylabel("Peaks less their mean (sds)")
        for ax, (name, test) in zip(axes, tests.items()):
            ax.set(title=titles[name], xlabel="Bandwidth h (days)")
            draw_band(ax, range(1, 21), test, in_sds=True)

    used = prices.tail(2501)
    notes = [f"GARCH is left out: it needs at least {FEWEST_RETURNS} returns."]
    if "GARCH" in tests:
        notes = notes_on(price_steps.garch_of(used))
    verdicts = "; ".join(
        f"{titles[name]} (p = {test.p_value:.3f})" for name, test in tests.items()
    )
    sentence = (
        f"Could each scheme have made the peaks of your last {len(used) - 1:,} returns? "
        f"At the 5% level: {verdicts}."
    )
    code = code_of(
        price_steps.band_tests_of,
        f"result = band_tests_of(prices, seed={seed})",
        "print(result)",
    )
    drawing = Drawing(("plain",) * len(tests), draw)
    return Report(
        sentence,
        code,
        notes=[*notes, "Not rejected is not the same as true."],
        drawing=drawing,
        result=tests,
    )


ANALYSES = {  # each with the fewest returns that it needs
    "Annual return": (annual_return, 2),
    "Lineup": (lineup_game, 30),
    "GARCH fit": (garch_fit, FEWEST_RETURNS),
    "Band test": (band_tests, 30),
}


def day(date: pd.Timestamp) -> str:
    """A date with its month as a word, so that a swapped day and month would show."""
    return f"{date.day} {date:%b %Y %H:%M}".removesuffix(" 00:00")
