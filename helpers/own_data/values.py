"""What a cell's text can mean. A reader gives a row for each way to read the texts."""

import re
from enum import IntEnum
from functools import lru_cache
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

PROBE = 200  # how many rows are enough to tell what a file or column looks like
CHUNK = 200_000  # cells that are worked on at a time

GAP_WORDS = ["", ".", "-", "--", "–", "—", "NA", "N/A", "#N/A", "<NA>", "NaN", "null", "None"]
GAPS = {case(word) for word in GAP_WORDS for case in (str, str.lower, str.upper, str.title)}

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹]|USD|EUR|GBP|BRL|CHF|JPY"
UNIT = rf"{CURRENCY}|%|°[CF]?|[kcmµμn]?[gmlLs]|lbs?|oz|in|ft|min|h"
SPACES = " \u00a0\u202f'’"  # all of these can stand between thousands
DIGITS = {  # a number's pattern for each decimal mark
    mark: rf"[-+−–]?(?:(?:\d+|[1-9]\d{{0,2}}(?:{group}\d\d)*(?:{group}\d{{3}})+)"
    rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    for mark, group in {".": f"[,{SPACES}]", ",": f"[.{SPACES}]"}.items()
}
AMOUNT = rf"[-+−–]?(?:(?P<sign>{CURRENCY})\s*)?(?:{DIGITS['.']}|{DIGITS[',']})"
NUMBER = re.compile(rf"(\()?{AMOUNT}(?:\s*(?:{UNIT}))?(?(1)\))")
WITH_UNIT = re.compile(rf"\(?{AMOUNT}\)?\s*(?P<unit>{UNIT}|(?<=\s)[^\W\d]\S*)?")
LOOSE = re.compile(rf"[-+−(]?(?:{CURRENCY})? ?\d\S*(?: \S+)?")
TYPO = re.compile(
    r"(?:about|approx\.?|ca\.?|[<>~≈]) ?[\d.,]+|[a-z]+ \d+[.,]\d+|-?\d[\d.,Ool]*[*?]?"
    r"|-?[\dOlI]+[.,．，]\d+(?!\d| [A-Z]).*|-?(?i:inf|infinity)"
)

WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*"
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}"
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm])?"
TIME = re.compile(rf"[T, ] *({CLOCK}) ?(?:[A-Z]{{1,4}})?(?:[-+][\d:]+)?$")
DATE = re.compile(
    rf"(?:{WEEKDAY},? )?(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){{1,2}}"
    rf"|[12]\d{{3}}[-/]\d\d|\d\d?/[12]\d{{3}}|\d\d?[-/. ]+{MONTH}[-/., ]+\d{{2,4}}"
    rf"|{MONTH}[-/. ]+(?:\d\d?[-/, ]+\d{{2,4}}|\d{{4}}))(?:{TIME.pattern})?"
)
DAY_FIRST, MONTH_FIRST = ["%d-%m-%Y", "%d-%m-%y", "%d%m%Y"], ["%m-%d-%Y", "%m-%d-%y", "%m%d%Y"]
CLEAR_FORMATS = ["%Y-%m-%d", "%Y%m%d", "%Y-%m", "%m-%Y", "%d-%b-%Y", "%b-%d-%Y"]
CLEAR_FORMATS += ["%d-%b-%y", "%b-%d-%y", "%b-%Y"]
SURPLUS = rf"^{WEEKDAY}-|(?<=-)-|(?<=[A-Za-z]{{3}})[A-Za-z]+|^\d{{1,7}}$"  # Mon, the t of Sept
JOINED_DATE = r"(19|20)\d\d(0\d|1[012])[0-3]\d|[0-3]\d[0-3]\d(19|20)\d\d"
YES_NO = dict.fromkeys(["yes", "y", "true", "t", "sim", "sí", "ja", "oui"], 1.0)
YES_NO |= dict.fromkeys(["no", "n", "false", "f", "não", "nein", "non"], 0.0)


class Cell(IntEnum):
    """LOOSE starts like a number, as 25:13 does. A TYPO, such as 2O.4, was meant as one."""

    BLANK, GAP, TEXT, LOOSE, TYPO, NUMBER, DATE = range(7)


class Ambiguous(ValueError):
    """The file can be read in several ways, and the keyword named in `option` says which."""

    def __init__(self, option: str, question: str, choices: dict[str, Any]) -> None:
        super().__init__(option, question, choices)
        self.option, self.question, self.choices = option, question, choices

    def __str__(self) -> str:
        answers = [f"{self.option}={value!r}" for value in self.choices.values()]
        more = f" (or one of {len(answers) - 30} more)" if len(answers) > 30 else ""
        return f"{self.question} Pass {' or '.join(answers[:30])}{more}."


def decimal_question(example: str, line: int) -> Ambiguous:
    question = f'Line {line} has "{example[:60]}": which decimal mark does this file use?'
    return Ambiguous("decimal", question, {"Point, as in 1.5": ".", "Comma, as in 1,5": ","})


@lru_cache(maxsize=4096)
def kind(text: str) -> Cell:
    if text in GAPS or re.fullmatch(r"#[A-Z/0]+[!?]|:?--+:?", text):  # or a formula's error
        return Cell.GAP if text else Cell.BLANK
    tests = {Cell.DATE: DATE, Cell.NUMBER: NUMBER, Cell.TYPO: TYPO, Cell.LOOSE: LOOSE}
    plain = text.replace("\u00a0", " ")
    return next((kind for kind, test in tests.items() if test.fullmatch(plain)), Cell.TEXT)


def translate(texts: Any, old: str, new: str, dropped: str = "") -> np.ndarray:
    """Swap characters in many cells at once, which is far quicker than cell by cell."""
    joined = "\0".join(texts).translate(str.maketrans(old, new, dropped))
    return np.array(joined.split("\0")[: len(texts)], object)


def by_shape(texts: Any, test: Any) -> np.ndarray:
    """Apply a test once for each shape: 23.50 and 97.40 are both tested as 11.10."""
    codes, shapes = pd.factorize(translate(texts, "23456789", "11111111"))
    return np.array([test(shape) for shape in shapes])[codes]


def as_numbers(texts: list[str], like: list[str]) -> np.ndarray:
    """With a decimal point and with a comma, less the unit of the texts in `like`. (5) is -5."""
    matches = [match for text in like if (match := WITH_UNIT.fullmatch(text))]
    sign = mode([match["sign"] for match in matches if match["sign"]] or [""])
    unit = mode([match["unit"] or "" for match in reversed(matches)] or [""])
    if sign or unit or "(" in "".join(texts):
        texts = [re.sub(r"^\((.*)\)$", r"-\1", text).removesuffix(unit) for text in texts]
        texts = ["".join(map(str.strip, text.split(sign or "\0"))) for text in texts]
    fits = by_shape(texts, lambda shape: [bool(re.fullmatch(DIGITS[m], shape)) for m in ".,"])
    both = np.full((2, len(texts)), np.nan)
    for numbers, fit, mark, other in zip(both, fits.T, ".,", ",."):
        numbers[fit] = translate(
            np.array(texts, object)[fit], mark + "−–", ".--", other + SPACES
        )
    return np.where(np.isinf(both), np.nan, both)


def as_dates(texts: list[str]) -> np.ndarray:
    """With the day first and with the month first, in local time."""
    parts = [TIME.split(text) if ":" in text else [text, "0:00"] for text in texts]
    codes, days = pd.factorize(translate([part[0] for part in parts], "/. \u00a0", "----", ","))
    days = np.array([re.sub(SURPLUS, "", day) or "no day" for day in days], object)
    both = np.full((2, len(days)), "NaT", "datetime64[us]")
    for dates, layouts in zip(both, [DAY_FIRST, MONTH_FIRST]):
        for layout in CLEAR_FORMATS + layouts:
            if (todo := np.isnat(dates)).any():
                found = pd.to_datetime(days[todo], format=layout, errors="coerce")
                if "%y" in layout:  # 55 means 1955, because data is not from the future
                    past = found.year <= pd.Timestamp.now().year + 1
                    found = found.where(past, found - pd.DateOffset(years=100))
                dates[todo] = found.where((found.year >= 1678) & (found.year <= 2261))
    return both[:, codes] + as_times([part[len(part) > 1] for part in parts])


def as_times(texts: list[str]) -> np.ndarray:
    """The time since midnight."""
    codes, clocks = pd.factorize(np.array(texts, object))
    times = pd.to_datetime("2000-01-01 " + clocks, format="mixed", errors="coerce")
    return (times - times.normalize()).to_numpy("timedelta64[us]")[None, codes]


READERS: dict[str, Any] = {  # for every kind of column but numbers, which need more
    "date": as_dates,
    "time": as_times,
    "yes/no": lambda texts: [[YES_NO.get(text.lower(), np.nan) for text in texts]],
    "label": lambda texts: np.array([texts], object),
}
