"""A column of a table as prices by date."""

import re

import pandas as pd

from .grid import Grid
from .proposal import Options, Proposal
from .read import cells_of, choose, for_one_column, measurements, read_column
from .values import CLOCK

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


def likely_prices(names: list[str]) -> list[str]:
    """The names that mean the adjusted close or, failing that, the close."""
    plain = {name: name.lower().replace("_", " ") for name in names}
    names = [name for name in names if not re.search(NOT_A_PRICE, plain[name])]
    for pattern in PRICE_NAMES:
        if matching := [name for name in names if re.search(pattern, plain[name])]:
            return matching
    return []


def clocks(grid: Grid, proposal: Proposal) -> list[str]:
    """The columns that hold a time of day."""
    firsts = {
        name: cells_of(grid, proposal, name).first_texts for name in proposal.names_of("label")
    }
    return [name for name, texts in firsts.items() if texts and re.fullmatch(CLOCK, texts[0])]


def possible_prices(grid: Grid, proposal: Proposal) -> list[str]:
    if not proposal.names_of("date"):
        return []
    times = clocks(grid, proposal)
    return [name for name in measurements(proposal) if name not in times]


def dates_for(proposal: Proposal, name: str) -> str:
    """The nearest dates to the left of the prices, or the first of several that stand together."""
    dated = proposal.names_of("date")
    names = list(proposal.columns)
    left = names[: names.index(name)]
    starts = [
        each for each, before in zip(left, ["", *left]) if each in dated and before not in dated
    ]
    return starts[-1] if starts else dated[0]


def prices_in(grid: Grid, proposal: Proposal, column: str | None, said: Options) -> pd.Series:
    choices = possible_prices(grid, proposal)
    likely = likely_prices(
        [name for name in proposal.columns if name not in proposal.names_of("date")]
    )
    name = choose(proposal, column, choices, likely or choices, NO_PRICES)
    proposal = for_one_column(grid, proposal, name)
    dates = read_column(grid, proposal, dates_for(proposal, name), "date")
    cells = cells_of(grid, proposal, str(dates.name))
    are_years_apart = dates.diff().abs().median() >= pd.Timedelta("365D")
    first = cells.first_texts[0]
    if said.dayfirst is None and are_years_apart and re.fullmatch(r"\d\d\D\d\d\D\d\d", first):
        raise ValueError(
            f'Line {cells.lines[0]}: "{first}" may start with the year. Use four digits.'
        )
    for clock in clocks(grid, proposal)[:1]:
        dates += read_column(grid, proposal, clock, "time").fillna(pd.Timedelta(0))

    every = pd.DataFrame({"date": dates, "price": read_column(grid, proposal, name, "number")})
    every.index = pd.Index(cells.lines)
    rows = every[every.price.notna()]
    prices = one_for_each_date(rows).rename(name)
    prices.attrs = {
        "skipped": int(every.date.count()) - len(rows),
        "repeats": len(rows) - len(prices),
        "columns": choices,
        "left_out": proposal.left_out,
    }
    return prices


def one_for_each_date(rows: pd.DataFrame) -> pd.Series:
    """`rows` has a date and a price on each line."""
    if rows.empty:
        raise ValueError(NO_PRICES)
    for bad, fault in (rows.date.isna(), "has no date"), (rows.price <= 0, "is not above zero"):
        if bad.any():
            line = bad.idxmax()
            raise ValueError(f"Line {line}: the price {rows.price[line]:g} {fault}.")
    days = rows.date.dt.normalize()
    if rows.date.nunique() < 1.5 * days.nunique():  # about one a day, so the times are dropped
        rows = rows.assign(date=days)
    distinct = rows.drop_duplicates()
    twice = distinct.date[distinct.date.duplicated()]
    if len(twice):
        one, other = distinct.index[distinct.date == twice.iloc[0]][:2]
        date = str(twice.iloc[0]).removesuffix(" 00:00:00")
        raise ValueError(f"Lines {one} and {other} give two different prices for {date}.")
    return distinct.set_index("date").price.sort_index()
