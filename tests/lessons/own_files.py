"""Lessons 04 to 06 on a teacher's own prices."""

import re
import warnings
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from helpers import GarchWarning, Lineup, load_prices
from tests.lessons.running import run_lesson
from tests.lessons.sweeping import sweep

OWN_FILES = [
    "crash at the end",
    *(
        pytest.param(kind, marks=pytest.mark.thorough)
        for kind in ["calm", "ten years", "no clusters", "suspended"]
    ),
]


def run_on_own_file(number, kind, folder):
    """Run a lesson on a teacher's file, move its controls, and keep its still figures' words."""
    sp500 = load_prices("sp500")
    prices = {
        "crash at the end": sp500[:"2020-03-17"].tail(300),
        "calm": sp500["2016-10":].head(300),
        "ten years": sp500["2003":"2012"],
        "no clusters": sp500["2005":].head(300),
        "suspended": sp500["2010":].head(400),
    }[kind].copy()
    if kind == "no clusters":
        prices[:] = 50 * np.exp(np.random.default_rng(0).normal(0, 0.04, 300).cumsum())
    if kind == "suspended":
        prices.iloc[100:160] = prices.iloc[100]
    prices.rename("close").to_csv(path := folder / "prices.csv")
    shown = []

    def show(axes, description):
        shown.extend([*(ax.get_title() for ax in np.ravel(axes)), description])

    with (
        patch("helpers.show", show),
        warnings.catch_warnings(action="ignore", category=GarchWarning),
    ):
        ran = run_lesson(number, SERIES=str(path))
        for explorer in ran.explorers:
            if not isinstance(explorer, Lineup):
                sweep(explorer)
    assert ran.daily.index.equals(pd.DatetimeIndex(prices.index[1:]))
    assert shown and not re.search(r"DAX|199\d|\b(nan|inf)\b", " ".join(shown))
    assert len(ran.calendar["xticks"])
    return ran, shown


def numbers_in(caption):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", caption)]
