"""Hold the recipes to their promise: 95% means 95%, or else a doubt is said."""

from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import pandas as pd

from .situations import KINDS, Situation
from .table import header, row

SITUATIONS = [situation for kind in KINDS.values() for situation in kind]
MOST_SILENT_MISSES = 0.07
MOST_DOUBTS_IF_PLAIN = 0.15
MOST_WIDTH_IF_PLAIN = 1.25
SAMPLES = 2000


@dataclass
class Measured:
    """Shares of the samples, and the mean width over the textbook's if the data is plain."""

    covered: float
    doubted: float
    missed_in_silence: float
    width: float | None

    def keeps_the_promise(self) -> bool:
        if self.missed_in_silence > MOST_SILENT_MISSES:
            return False
        if self.width is None:
            return True
        return self.doubted <= MOST_DOUBTS_IF_PLAIN and self.width <= MOST_WIDTH_IF_PLAIN


def measure(situation: Situation, samples: int, seed: int) -> Measured:
    rng = np.random.default_rng(seed)
    covered, doubted, widths, textbook = [], [], [], []
    for sample in range(samples):
        table = pd.DataFrame(situation.make(rng))
        answer = situation.ask(table, seed=sample)
        covered.append(answer.low <= situation.truth <= answer.high)
        doubted.append(bool(answer.doubts))
        if situation.textbook:
            widths.append(answer.high - answer.low)
            textbook.append(situation.textbook(table))
    silent = ~np.array(covered) & ~np.array(doubted)
    width = float(np.mean(widths) / np.mean(textbook)) if widths else None
    return Measured(
        float(np.mean(covered)), float(np.mean(doubted)), float(silent.mean()), width
    )


def measure_number(number: int, seed: int) -> Measured:
    return measure(SITUATIONS[number], SAMPLES, seed + number)


def report(options: Namespace) -> None:
    seed = int(np.random.default_rng().integers(2**31))  # new samples on every run
    header("Kind", "Situation", "Covered, %", "Doubted, %", "Missed in silence, %", "Width")
    kinds = [kind for kind, situations in KINDS.items() for _ in situations]
    broken = []
    with ProcessPoolExecutor() as pool:
        results = pool.map(measure_number, range(len(SITUATIONS)), repeat(seed))
        for kind, situation, found in zip(kinds, SITUATIONS, results):
            shares = found.covered, found.doubted, found.missed_in_silence
            width = "" if found.width is None else f"{found.width:.2f}"
            row(kind, situation.name, *(f"{100 * share:.1f}" for share in shares), width)
            if not found.keeps_the_promise():
                broken.append(situation.name)
    print(
        f"\nThe promise is broken in {len(broken)} of {len(SITUATIONS)} situations.",
        *broken,
        sep="\n",
    )
