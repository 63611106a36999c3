"""Homework D: each student's simulated data, and the key to each question."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import any_size, question, se_of_mean

NOISE = 0.11  # five times the 2.2% by which a standard error from 1,000 resamples is off


def make_data(rng: np.random.Generator) -> dict[str, Any]:
    usual = any_size(rng, 0.3, 3)
    volatility = usual * np.exp(0.4 * np.sin(np.arange(2000) / 40))
    returns = volatility * rng.normal(size=2000)

    x = rng.normal(size=(80, 20))
    y = (x[:, 0] + rng.uniform(0.5, 2) * rng.normal(size=80) > 0).astype(int)

    passage = np.arange(1, 61).repeat(10)
    ease = 3 * rng.normal(size=61)[passage]
    suits_b = rng.normal(size=61)[passage]
    scale = any_size(rng, 0.1, 10)
    score_a = scale * (20 + ease + rng.normal(size=600))
    score_b = scale * (20.5 + ease + suits_b + rng.normal(size=600))

    pilot = any_size(rng, 1, 100) * rng.normal(10, 1, 60)
    per_group = int(rng.integers(20, 60))
    return dict(
        returns=returns,
        volatility=volatility,
        tomorrow=usual * rng.uniform(2, 3),
        x=x,
        y=y,
        draws=rng.integers(80, size=(100, 80)),
        answers=pd.DataFrame({"passage": passage, "a": score_a, "b": score_b}),
        pilot=pilot,
        margin=pilot.std() * any_size(rng, 0.03, 0.25),
        per_group=per_group,
        effect=pilot.std() * np.sqrt(2 / per_group) * rng.uniform(1.2, 3),
        yields=any_size(rng, 1, 100) * rng.normal(10, 1, (8, 15)),
    )


@question("Value at risk in a storm (lesson 12)")
def value_at_risk(data: Any) -> tuple:
    loss = -data.tomorrow * np.quantile(data.returns / data.volatility, 0.05)
    unscaled = -np.quantile(data.returns, 0.05)
    mistakes = {
        "That is the loss on an average day. Scale to tomorrow's volatility.": unscaled,
        "Give the loss as a positive number.": -loss,
    }
    return loss, 0.03 * loss, mistakes


def wrong_guesses(data: Any, rows: np.ndarray) -> np.ndarray:
    """For each row, whether least squares errs on it after learning from `rows`."""
    design = np.column_stack([np.ones(len(data.x)), data.x])
    weights = np.linalg.lstsq(design[rows], data.y[rows], rcond=None)[0]
    return (design @ weights > 0.5) != data.y


@question("The out-of-bag error (lesson 13)")
def out_of_bag_error(data: Any) -> tuple:
    every_row = np.arange(len(data.y))
    wrong = np.array([wrong_guesses(data, rows) for rows in data.draws])
    left_out = np.array([~np.isin(every_row, rows) for rows in data.draws])
    error = 100 * np.mean(wrong.mean(axis=0, where=left_out))
    apparent = 100 * wrong_guesses(data, every_row).mean()
    mistakes = {
        "That is the apparent error. Refit, and test on the rows left out.": apparent,
        "You marked every row. Mark only those that a resample leaves out.": 100 * wrong.mean(),
        "Give it in per cent.": error / 100,
    }
    return error, 0.1, mistakes


@question("What to resample for two models on one test (lessons 11 and 13)")
def lead_of_a_model(data: Any) -> tuple:
    passages = data.answers.groupby("passage").mean()  # they are of one size
    se = se_of_mean(passages["b"] - passages["a"])
    by_question = se_of_mean(data.answers["b"] - data.answers["a"])
    apart = np.hypot(se_of_mean(passages["a"]), se_of_mean(passages["b"]))
    mistakes = {
        "You resampled questions. Resample whole passages.": by_question,
        "You resampled the two models apart. Each question is a pair.": apart,
    }
    return se, NOISE * se, mistakes


@question("How many for a margin of error (lesson 14)")
def size_for_a_margin(data: Any) -> tuple:
    for_one_se = (data.pilot.std() / data.margin) ** 2
    size = 1.96**2 * for_one_se
    mistakes = {
        "That makes the standard error equal the margin, which is twice it.": for_one_se
    }
    return size, 0.15 * size, mistakes


@question("Power, from a pilot (lesson 14)")
def power_of_a_study(data: Any) -> tuple:
    from scipy.stats import ttest_ind

    control, treated = np.random.default_rng(0).choice(data.pilot, (2, 8000, data.per_group))
    p_values = ttest_ind(treated + data.effect, control, axis=1, equal_var=False).pvalue
    power = np.mean(p_values < 0.05)
    mistakes = {
        "That is the rate of false alarms. Add the effect to one group.": 0.05,
        "Give a share between 0 and 1.": 100 * power,
    }
    return power, 0.045, mistakes


@question("The largest of many gaps (lesson 14)")
def largest_gap(data: Any) -> tuple:
    pooled = np.tile(data.yields.ravel(), (8000, 1))
    shuffles = np.random.default_rng(0).permuted(pooled, axis=1)
    means = shuffles.reshape(-1, *data.yields.shape).mean(axis=2)
    bar = np.quantile(np.ptp(means, axis=1), 0.95)
    one_pair = np.quantile(abs(means[:, 0] - means[:, 1]), 0.95)
    mistakes = {"That is the bar for one pair. Keep each shuffle's largest gap.": one_pair}
    return bar, 0.08 * bar, mistakes
