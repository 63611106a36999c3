"""Read a table, a sample or a price history from a learner's own file (see docs/files.md)."""

import re
from typing import Any

import pandas as pd

from .files import File
from .layout import ALL_VALUES, counts_rows
from .table import Table
from .values import CLOCK, YES_NO, Ambiguous, Cell, kind

NO_PRICES = (
    "No rows of dates and prices were found in this file. It needs a column of prices and a "
    "column of dates written like 2017-03-14, 14/03/2017 or 14 Mar 2017 (not as day numbers)."
)
PRICE_NAMES = [  # the best first
    r"\badj(usted|\b|close)|ajustado",
    r"\b(close|closing|fechamento|schluss|schlusskurs|cierre|clôture)\b",
    r"^(last|last price|price|último|preço|precio|zuletzt|kurs|dernier)( ?\(.*\))?$",
]
NOT_A_PRICE = r"prev|anterior|change|%|open|high|low\b|volume|time|factor"


def read_table(file: File, columns: Any = None, *, labels: Any = (), **options: Any) -> Any:
    """Every column as its own kind, by line. attrs["left_out"] gives the other lines' reasons."""
    table = Table(file, **options)
    every = [name for name in table.names if name in table.kinds] or [ALL_VALUES]
    try:
        return table.frame(every if columns is None else columns, labels)
    except ValueError as error:
        if str(error).startswith("Line") and not isinstance(error, Ambiguous):
            error.args = (f"{error} Correct it, or keep it as text: labels=[name].",)
        raise


def read_sample(file: File, column: str | None = None, **options: Any) -> pd.Series:
    """Read a column of numbers, in file order, from a path, an upload or pasted text."""
    table = Table(file, **options)
    choices = measurements(table)
    name = choose(column, choices, choices, "No column of numbers was found in this file.")
    values = table.column(name, "yes/no" if table.kinds[name] == "yes/no" else "number")
    sample = (values.dropna(ignore_index=True) if values.hasnans else values).astype(float)
    if sample.empty:
        raise ValueError(f'No numbers were found in "{name}": every cell is a gap or an error.')
    skipped = len(values) - len(sample)
    sample.attrs = {"skipped": skipped, "columns": choices, "left_out": table.left_out}
    return sample


def read_prices(
    file: File, column: str | None = None, dayfirst: bool | None = None, **options: Any
) -> pd.Series:
    """Read prices by date, oldest first, from a path, an upload or pasted text."""
    return prices_of(Table(file, dayfirst=dayfirst, **options), column)


def prices_of(table: Table, column: str | None) -> pd.Series:
    """One column of a table as prices, with the nearest dates to its left."""
    names, dated = table.names, table.columns_of("date")
    choices = [name for name in measurements(table) if dated and name not in clocks(table)]
    likely = likely_prices([name for name in names if name not in dated])
    name = choose(column, choices, likely or choices, NO_PRICES)
    left = names[: names.index(name)]
    starts = [n for n, before in zip(left, ["", *left]) if n in dated and before not in dated]
    dates = table.column((starts or dated[:1])[-1], "date")
    lines, first = table.grid.lines[table.is_row], table.top[dates.name][0]
    yearly = not any(table.told["date"]) and dates.diff().abs().median() >= pd.Timedelta("365D")
    if yearly and re.fullmatch(r"\d\d\D\d\d\D\d\d", first):
        raise ValueError(
            f'Line {lines[0]}: "{first}" may start with the year. Use four digits.'
        )
    if times := clocks(table):
        dates += table.column(times[0], "time").fillna(pd.Timedelta(0))
    every = pd.DataFrame({"date": dates, "price": table.column(name, "number")}).set_axis(lines)
    if (rows := every[every.price.notna()]).empty:
        raise ValueError(NO_PRICES)
    for bad, fault in (rows.date.isna(), "has no date"), (rows.price <= 0, "is not above zero"):
        for line, price in rows.price[bad].items():
            raise ValueError(f"Line {line}: the price {price:g} {fault}.")
    if rows.date.nunique() < 1.5 * rows.date.dt.normalize().nunique():  # about one a day
        rows = rows.assign(date=rows.date.dt.normalize())
    distinct = rows.drop_duplicates()
    for date in distinct.date[distinct.date.duplicated()]:
        one, other = distinct.index[distinct.date == date][:2]
        date = str(date).removesuffix(" 00:00:00")
        raise ValueError(f"Lines {one} and {other} give two different prices for {date}.")
    prices = distinct.set_index("date").price.sort_index().rename(name)
    counts = {
        "skipped": int(every.date.count()) - len(rows),
        "repeats": len(rows) - len(prices),
    }
    prices.attrs = counts | {"columns": choices, "left_out": table.left_out}
    return prices


def clocks(table: Table) -> list[str]:
    return [name for name in table.names if re.fullmatch(CLOCK, "".join(table.top[name][:1]))]


def measurements(table: Table) -> list[str]:
    """The columns that may be meant as numbers, even if they can't be read as such."""

    def meant(name: str) -> bool:
        texts = table.top[name]
        numberish = sum(kind(text) == Cell.LOOSE or text.lower() in YES_NO for text in texts)
        lost = not texts and Cell.GAP in table.cells(name, table.grid.kinds)
        return table.kinds[name] in ("number", "yes/no") or numberish > len(texts) / 2 or lost

    numbering = [name for name in table.names if is_row_numbers(table, name)]
    names = [n for n in table.names if table.kinds.get(n, "date") != "date" and meant(n)]
    if (names := [name for name in names if name not in numbering]) and numbering:
        return names
    return names + [ALL_VALUES] if ALL_VALUES in table.kinds else names


def is_row_numbers(table: Table, name: str) -> bool:
    """Whether a column only holds the row numbers that R or pandas wrote."""
    if name == ALL_VALUES:
        return False
    column, texts, last = table.names.index(name), table.top[name], len(table.names) - 1
    typed = table.head[column] if table.head else ""
    if typed not in ("", "Unnamed: 0", "...1", "index") or last == 0:
        return False
    if column == 0 and typed != "index" and any(table.head[1:]):  # perhaps sorted or filtered
        return all(map(str.isdecimal, texts)) and len(set(texts)) == len(texts)
    return column in (0, last) and counts_rows(texts)


def likely_prices(names: list[str]) -> list[str]:
    """The names that mean the adjusted close or, failing that, the close."""
    plain = {name: name.lower().replace("_", " ") for name in names}
    names = [name for name in names if not re.search(NOT_A_PRICE, plain[name])]
    matches = ([n for n in names if re.search(pattern, plain[n])] for pattern in PRICE_NAMES)
    return next(filter(None, matches), [])


def choose(column: str | None, choices: list[str], likely: list[str], nothing: str) -> str:
    """Take the column asked for, or the only likely one; otherwise ask."""
    if not choices:
        raise ValueError(nothing)
    question = "Which column do you want to analyse?"
    if column is not None:
        alike = [name for name in choices if name.lower() == str(column).strip().lower()]
        likely = [column] if column in choices else alike
        question = f'No column of numbers is named "{column}": which one do you want?'
    if len(likely) == 1 and likely[0] in choices:
        return likely[0]
    raise Ambiguous("column", question, dict(zip(choices, choices)))
