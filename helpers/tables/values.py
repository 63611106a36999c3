"""What the text of a cell looks like, and the number or the date that it stands for."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

# What programs write for a gap, and a spreadsheet's errors in any language.
WRITTEN_GAP = re.compile(
    r"|NA|NaN|nan|NaT|null|NULL|<NA>|Err:\d{3}|#[^\sa-z#]{2,20}[!?]|#\w\.?/\w\.?"
    r"|#(NV|YOK|BRAK|HIÁNYZIK|NENÍ_K_DISPOZICI)"
)
GAP_AMONG_NUMBERS = re.compile(r"(?i)[.–—]|:?-+:?|n/?a|nan|null|none")

CURRENCY = r"[A-Z]{0,2}\$|[€£¥₹]|USD|EUR|GBP|BRL|CHF|JPY"
UNIT = rf"{CURRENCY}|%|°[CF]?|[kcmµμn]?[gmlLs]|lbs?|oz|in|ft|min|h"
SPACES = " \u00a0\u202f'’"  # all of these can stand between thousands


def digits_with(mark: str, other: str) -> str:
    """The pattern of a number with this decimal mark. The other one may part its thousands."""
    between = f"[{other}{SPACES}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{between}\d\d)*(?:{between}\d{{3}})+"
    return rf"[-+−–]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"


DIGITS = {".": digits_with(".", ","), ",": digits_with(",", ".")}
AMOUNT = rf"[-+−–]?(?:(?P<currency>{CURRENCY})\s*)?(?:{DIGITS['.']}|{DIGITS[',']})"
NUMBER = re.compile(rf"(\()?{AMOUNT}(?:\s*(?:{UNIT}))?(?(1)\))")
WITH_UNIT = re.compile(rf"\(?{AMOUNT}\)?\s*(?P<unit>{UNIT}|(?<=\s)[^\W\d]\S*)?")
NEARLY_A_NUMBER = re.compile(rf"[-+−(]?(?:{CURRENCY})? ?\d\S*(?: \S+)?")

WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*"
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}"
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm])?"
TIME = re.compile(rf"[T, ] *({CLOCK}) ?(?:[A-Z]{{1,4}})?(?:[-+][\d:]+)?$")
SHORT_MONTH = re.compile(rf"({MONTH})-\d\d")  # Nov-19
DAYS = [
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",  # 2017-03-14
    r"\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}",  # 14/03/2017
    r"[12]\d{3}[-/]\d\d",  # 2017-03
    r"\d\d?/[12]\d{3}",  # 03/2017
    rf"\d\d?[-/. ]+{MONTH}[-/., ]+\d{{2,4}}",  # 14 Mar 2017
    rf"{MONTH}[-/. ]+(?:\d\d?[-/, ]+\d{{2,4}}|\d{{4}})",  # March 14, 2017
    SHORT_MONTH.pattern,
]
DATE = re.compile(rf"(?:{WEEKDAY},? )?(?:{'|'.join(DAYS)})(?:{TIME.pattern})?")
JOINED_DATE = re.compile(r"(19|20)\d\d(0\d|1[012])[0-3]\d|[0-3]\d[0-3]\d(19|20)\d\d")
CLEAR_FORMATS = ["%Y-%m-%d", "%Y%m%d", "%Y-%m", "%m-%Y", "%d-%b-%Y", "%b-%d-%Y"]
CLEAR_FORMATS += ["%d-%b-%y", "%b-%d-%y", "%b-%Y", "%b-%y"]
DAY_FIRST = ["%d-%m-%Y", "%d-%m-%y", "%d%m%Y"]
MONTH_FIRST = ["%m-%d-%Y", "%m-%d-%y", "%m%d%Y"]
SURPLUS = re.compile(rf"^{WEEKDAY}-|(?<=-)-|(?<=[A-Za-z]{{3}})[A-Za-z]+|^\d{{1,7}}$")

YES = ["yes", "y", "true", "t", "sim", "sí", "ja", "oui"]
NO = ["no", "n", "false", "f", "não", "nein", "non"]
YES_NO = dict.fromkeys(YES, 1.0) | dict.fromkeys(NO, 0.0)


class Cell(IntEnum):
    """GAP is whatever means one among numbers. NEARLY starts like a number, as 25:13 does."""

    BLANK = 0
    GAP = 1
    TEXT = 2
    NEARLY = 3
    NUMBER = 4
    DATE = 5


@lru_cache(maxsize=4096)
def look_of(text: str) -> Cell:
    if not text:
        return Cell.BLANK
    if WRITTEN_GAP.fullmatch(text) or GAP_AMONG_NUMBERS.fullmatch(text):
        return Cell.GAP
    text = text.replace("\u00a0", " ")
    if DATE.fullmatch(text):
        return Cell.DATE
    if NUMBER.fullmatch(text):
        return Cell.NUMBER
    return Cell.NEARLY if NEARLY_A_NUMBER.fullmatch(text) else Cell.TEXT


def translate(texts: Any, old: str, new: str, dropped: str = "") -> np.ndarray:
    """Swap characters in many cells at once, which is far quicker than cell by cell."""
    joined = "\0".join(texts).translate(str.maketrans(old, new, dropped))
    return np.array(joined.split("\0")[: len(texts)], object)


def by_shape(texts: Any, test: Callable[[str], Any]) -> np.ndarray:
    """Apply a test once for each shape: 23.50 and 97.40 are both tested as 11.10."""
    codes, shapes = pd.factorize(translate(texts, "23456789", "11111111"))
    return np.array([test(shape) for shape in shapes])[codes]


def bare(text: str, currency: str, unit: str) -> str:
    """A number without the column's currency and unit. (5) is -5. Its unit may not be missing."""
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if not text.endswith(unit):
        return ""
    text = text.removesuffix(unit)
    parts = text.split(currency) if currency else [text]
    return "".join(part.strip() for part in parts)


def as_numbers(
    texts: list[str], decimal: str, currency: str = "", unit: str = ""
) -> np.ndarray:
    """NaN stands for a text that is no number when it is read in this way."""
    if currency or unit or "(" in "".join(texts):
        texts = [bare(text, currency, unit) for text in texts]
    pattern = re.compile(DIGITS[decimal])
    fits = by_shape(texts, lambda shape: bool(pattern.fullmatch(shape))).astype(bool)
    thousands = ",.".replace(decimal, "") + SPACES
    numbers = np.full(len(texts), np.nan)
    numbers[fits] = translate(np.array(texts, object)[fits], decimal + "−–", ".--", thousands)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def as_dates(texts: list[str], dayfirst: bool) -> np.ndarray:
    """In local time. NaT stands for a text that is no date when it is read in this way."""
    split = [TIME.split(text) if ":" in text else [text] for text in texts]
    clocks = [parts[1] if len(parts) > 1 else "0:00" for parts in split]
    dashed = translate([parts[0] for parts in split], "/. \u00a0", "----", ",")
    codes, distinct = pd.factorize(dashed)
    days = np.array([SURPLUS.sub("", day) or "no day" for day in distinct], object)
    dates = np.full(len(days), "NaT", "datetime64[us]")
    for layout in CLEAR_FORMATS + (DAY_FIRST if dayfirst else MONTH_FIRST):
        unread = np.isnat(dates)
        if unread.any():
            dates[unread] = in_layout(days[unread], layout)
    return dates[codes] + as_times(clocks)


def in_layout(days: np.ndarray, layout: str) -> pd.DatetimeIndex:
    dates = pd.to_datetime(days, format=layout, errors="coerce")
    if "%y" in layout:  # 55 means 1955, because data is not from the future
        is_past = dates.year <= pd.Timestamp.now().year + 1
        dates = dates.where(is_past, dates - pd.DateOffset(years=100))
    return dates.where((dates.year >= 1678) & (dates.year <= 2261))


def as_times(texts: list[str]) -> np.ndarray:
    """The time since midnight."""
    codes, clocks = pd.factorize(np.array(texts, object))
    times = pd.to_datetime("2000-01-01 " + clocks, format="mixed", errors="coerce")
    return (times - times.normalize()).to_numpy("timedelta64[us]")[codes]
