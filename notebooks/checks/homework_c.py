"""Homework C: each student's simulated data, and the key to each question."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import any_size, blocks, bootstrap, iid, question, resample, se_of_mean, wilson

NOISE = 0.11  # five times the 2.2% by which a standard error from 1,000 resamples is off


def make_data(rng: np.random.Generator) -> dict[str, Any]:
    scale, n = any_size(rng, 2, 200), int(rng.integers(40, 80))
    replicates = scale * rng.gamma(5, 1, 2000)
    before = rng.normal(10, 1, n)
    patients = pd.DataFrame({"before": before, "after": before - rng.normal(0.5, 0.25, n)})
    school = np.arange(1, 51).repeat(20)
    score = any_size(rng, 1, 100) * (10 + rng.normal(size=51)[school] + rng.normal(size=1000))
    readings = np.convolve(rng.normal(size=611), np.ones(12), "valid")
    tries = int(rng.integers(15, 120))
    return dict(
        estimate=5 * scale,
        replicates=replicates,
        patients=any_size(rng, 1, 100) * patients,
        pupils=pd.DataFrame({"school": school, "score": score}),
        readings=any_size(rng, 0.1, 10) * readings,
        tries=tries,
        successes=tries - int(rng.integers(3)),
    )


@question("The basic interval (lesson 07)", numbers=2)
def basic_interval(data: Any) -> tuple:
    ends, se = np.percentile(data.replicates, [2.5, 97.5]), data.replicates.std()
    mistakes = {
        "That is the percentile interval. Mirror it around the estimate.": ends,
        "That is the normal interval.": data.estimate + np.array([-1.96, 1.96]) * se,
    }
    return 2 * data.estimate - ends[::-1], 0.1 * se, mistakes


@question("What to resample for before and after (lesson 08)")
def before_and_after(data: Any) -> tuple:
    before, after = data.patients["before"], data.patients["after"]
    se, apart = se_of_mean(after - before), np.hypot(se_of_mean(before), se_of_mean(after))
    return (
        se,
        NOISE * se,
        {"You resampled the two columns apart. Each patient is a pair.": apart},
    )


@question("What to resample for dependent readings (lesson 09)")
def dependent_readings(data: Any) -> tuple:
    se, one_by_one = (
        bootstrap(data.readings, np.mean, scheme=s, B=5000, seed=0).se
        for s in (blocks(30), iid)
    )
    return se, NOISE * se, {"That treats the readings as independent. Use blocks.": one_by_one}


@question("What to resample for pupils in schools (lesson 11)")
def pupils_in_schools(data: Any) -> tuple:
    # The schools are of one size.
    se = se_of_mean(data.pupils.groupby("school")["score"].mean())
    return (
        se,
        NOISE * se,
        {"You resampled pupils. Resample whole schools.": se_of_mean(data.pupils["score"])},
    )


@question("A share near 1 (lesson 11)", numbers=2)
def share_near_one(data: Any) -> tuple:
    outcomes = np.arange(data.tries) < data.successes
    resampled = bootstrap(outcomes, np.mean, B=10_000, seed=0).ends(0.95, "percentile")
    return (
        wilson(data.successes, data.tries),
        0.001,
        {"Resampling fails this near to 1. Use Wilson's interval.": resampled},
    )
