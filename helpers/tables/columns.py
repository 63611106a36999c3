"""Propose how to read one column: its kind, its decimal mark, its order of day and month."""

import re
from dataclasses import replace
from functools import partial
from statistics import mode

import numpy as np

from .grid import Cells
from .proposal import Ambiguous, Column, Options, decimal_question
from .values import (
    JOINED_DATE,
    SHORT_MONTH,
    WITH_UNIT,
    YES_NO,
    Cell,
    as_dates,
    as_numbers,
    by_shape,
)

ORDERS = {"Day first": True, "Month first": False}
IDENTIFIER = re.compile(r"0\d+|\d{16,}")  # as a number it would lose its first zero, or digits
MISSING_CODE = re.compile(r"(-9|-?(9{2,}|8{2,}|7{2,}|9+[78]))([.,](0+|9+))?")
TWO_WAYS = re.compile(
    r"(?:[A-Za-z]+,? )?(?:\d\d?[-/.]\d\d?[-/.]\d\d|[0-3]\d[0-3]\d(?:19|20)\d\d$)"
)


def kind_of(cells: Cells) -> str:
    """A column is of the kind that at least half of its filled cells are."""
    texts = cells.first_texts
    if not texts:
        return "label"
    counts = np.bincount(cells.looks, minlength=len(Cell))
    filled = counts[Cell.TEXT :].sum()
    if 2 * counts[Cell.DATE] >= filled:
        return "label" if may_be_days(texts) else "date"
    if np.mean([bool(JOINED_DATE.fullmatch(text)) for text in texts]) >= 0.8:
        return "date"
    if 2 * counts[Cell.NUMBER] >= filled or has_own_unit(texts):
        return "number"
    if are_yes_and_no({text.lower() for text in texts}) and not has_other_words(cells):
        return "yes/no"
    return "label"


def may_be_days(texts: list[str]) -> bool:
    """Nov-19 and Dec-19 are months. Nov-19 and Nov-20 could be days, so they stay as typed."""
    matches = [SHORT_MONTH.fullmatch(text) for text in dict.fromkeys(texts)]
    months = [match[1] for match in matches if match]
    return 2 * sum(a == b for a, b in zip(months, months[1:])) >= len(months) > 1


def are_yes_and_no(words: set[str]) -> bool:
    """Letters alone count only as a pair, since F and N may be diets, and F a sex."""
    has_a_word = any(len(word) > 1 for word in words)
    return words <= set(YES_NO) and (has_a_word or words in ({"y", "n"}, {"t", "f"}))


def has_other_words(cells: Cells) -> bool:
    """Beside yes and no, None and - are answers too."""
    known = cells.each(lambda texts: np.array([text.lower() in YES_NO for text in texts], bool))
    return bool((~known & ~cells.gaps(None, among_labels=True)).any())


def currency_and_unit(texts: list[str]) -> tuple[str, str]:
    """The currency that any of the numbers has, and the unit that most of them have."""
    matches = [match for text in texts if (match := WITH_UNIT.fullmatch(text))]
    currency = mode([match["currency"] for match in matches if match["currency"]] or [""])
    unit = mode([match["unit"] or "" for match in reversed(matches)] or [""])
    return currency, unit


def has_own_unit(texts: list[str]) -> bool:
    """Nearly all are a number and one and the same word, such as 118 mmHg."""
    _, unit = currency_and_unit(texts)
    fitting = [text.endswith(unit) and bool(WITH_UNIT.fullmatch(text)) for text in texts]
    return bool(unit) and bool(np.mean(fitting) >= 0.8)


def propose_column(
    name: str, position: int | None, cells: Cells, options: Options, likely_decimal: str | None
) -> Column:
    """`likely_decimal` is what the rest of the file points to, for a column that cannot tell."""
    gaps = options.gaps_in(name)
    counted = cells.where(~cells.among(gaps)) if gaps else cells
    column = Column(position, kind_of(counted), gaps)
    if column.kind == "date":
        return with_order(column, counted, options.dayfirst)
    if column.kind != "number":
        nearly = np.sum(cells.looks >= Cell.NEARLY) > np.sum(cells.looks == Cell.TEXT)
        are_errors = not cells.first_texts and Cell.GAP in cells.looks
        return replace(
            column, is_measurement=bool(column.kind == "yes/no" or nearly or are_errors)
        )

    currency, unit = currency_and_unit(counted.first_texts)
    column = replace(column, currency=currency, unit=unit, is_measurement=True)
    column = with_decimal(column, counted, options.decimal, likely_decimal)
    if gaps is None:
        column.questions += about_codes(name, column, cells, options)
    is_identifier = partial(by_shape, test=lambda shape: bool(IDENTIFIER.fullmatch(shape)))
    has_whole_numbers = any(text.isdigit() for text in counted.first_texts)
    if position is not None and has_whole_numbers and counted.each(is_identifier).any():
        return replace(column, kind="label")
    return column


def numbers_in(column: Column, cells: Cells) -> np.ndarray:
    return cells.each(
        lambda texts: as_numbers(texts, column.decimal, column.currency, column.unit)
    )


def with_decimal(column: Column, cells: Cells, said: str | None, likely: str | None) -> Column:
    """The mark that fits most cells. If both do, and it matters, the file decides or the user."""
    if said:
        return replace(column, decimal=said)
    if not cells.each(lambda texts: np.repeat(may_have_comma(texts), len(texts))).any():
        return column
    point, comma = (numbers_in(replace(column, decimal=mark), cells) for mark in ".,")
    surplus = np.isfinite(point).sum() - np.isfinite(comma).sum()
    differ = np.isfinite(point) & np.isfinite(comma) & (point != comma)
    if surplus or not differ.any():
        return replace(column, decimal="," if surplus < 0 else ".")
    if likely:
        return replace(column, decimal=likely)
    line, text = cells.first(differ)
    return replace(column, questions=[decimal_question(text, line)])


def may_have_comma(texts: list[str]) -> bool:
    """Whether any text has a comma, or a point that could stand between thousands."""
    return bool(re.search(r",|\.\d{3}(?!\d)", "\0".join(texts)))


def with_order(column: Column, cells: Cells, said: bool | None) -> Column:
    """The order of day and month that fits most cells. If both do, and it matters, ask."""
    if said is not None:
        return replace(column, dayfirst=said)
    if not cells.each(
        lambda texts: np.array([bool(TWO_WAYS.match(t)) for t in texts], bool)
    ).any():
        return column
    day, month = (cells.each(partial(as_dates, dayfirst=order)) for order in ORDERS.values())
    surplus = np.isnat(month).sum() - np.isnat(day).sum()
    differ = ~np.isnat(day) & ~np.isnat(month) & (day != month)
    if surplus or not differ.any():
        return replace(column, dayfirst=bool(surplus >= 0))
    _, text = cells.first(differ)
    question = f'Day and month can\'t be told apart in "{text}": which comes first?'
    return replace(column, questions=[Ambiguous("dayfirst", question, ORDERS)])


def about_codes(name: str, column: Column, cells: Cells, options: Options) -> list[Ambiguous]:
    """A number such as -99 or 999 that lies further from the rest than they span."""
    is_code = cells.each(are_codes)
    if not is_code.any():
        return []
    numbers = numbers_in(column, cells)
    rest = numbers[~is_code & np.isfinite(numbers)]
    if len(rest) < 4:
        return []
    low, high = rest.min(), rest.max()
    is_far = (numbers > high + (high - low)) | (numbers < low - (high - low))
    is_alone_below_zero = (numbers < -50) & (low >= 0)
    suspect = is_code & (is_far | is_alone_below_zero)
    if not suspect.any():
        return []
    codes = sorted(set(cells.texts[cells.codes[suspect]].tolist()))
    line, _ = cells.first(suspect)
    question = (
        f'"{name}" has {" and ".join(codes)} on {suspect.sum():,} of its lines, first on line '
        f"{line}, and its other values run from {low:g} to {high:g}. Does that mean a gap?"
    )
    said = dict(options.missing or {})
    choices = {"It means a gap": said | {name: codes}, "It is a value": said | {name: []}}
    return [Ambiguous("missing", question, choices)]


def are_codes(texts: list[str]) -> np.ndarray:
    likely = re.search(r"(?:^|\0)-?(?:9[789]|88|77|9(?![\d]))", "\0".join(texts))
    return np.array([bool(likely and MISSING_CODE.fullmatch(text)) for text in texts], bool)
