"""Find the row that names the columns."""

import re
from collections import Counter
from statistics import mode

import numpy as np

from .grid import PROBE, Grid
from .proposal import Ambiguous
from .values import UNIT, Cell

REMARK = re.compile(r"(?i)```.*|#.*|sep=.?|[^\d:]+: .*")
UNITS = re.compile(rf"\(.*\)|\[.*\]|{UNIT}")
YEAR = re.compile(r"(19|20)\d\d")
Rows = dict[int, list[str]]  # the first rows that are not blank
Found = tuple[
    int | None, list[Ambiguous]
]  # the header's row, if there is one, and any question


def find_header(grid: Grid) -> Found:
    """The header has words over the numbers. With no numbers, it is the first full row."""
    looks = grid.looks[: 2 * PROBE]
    rows = {row: grid.row(row) for row in np.flatnonzero(looks.any(axis=1)).tolist()}
    measured = {row: tuple(np.flatnonzero(looks[row] >= Cell.NUMBER).tolist()) for row in rows}
    patterns = [columns for columns in measured.values() if columns]
    if not rows or grid.is_one_list:
        return None, []
    if 4 * len(patterns) < len(rows) or not patterns:
        return among_words(grid, rows)
    usual = mode((np.count_nonzero(looks[row]), measured[row]) for row in rows if measured[row])
    first = next(row for row in rows if (np.count_nonzero(looks[row]), measured[row]) == usual)
    columns = list(usual[1])
    if first < max(rows) and numbers_are_names(grid, first, rows):
        if first - 1 in rows and is_rival(grid, first - 1, first):  # the years may be data
            return first, [ask(grid, [first - 1, first])]
        return first, []
    if first < max(rows) and may_be_a_name(grid, first, rows):
        return first, [ask(grid, [first])]

    above = [row for row in rows if row < first and names_them(grid, row, columns, rows)]
    above = [row for row in above if row - 1 not in above or not continues(grid, row, columns)]
    names = [row for row in above if not is_like_those_below(grid, row, rows)]
    if not names:
        return (above[0], [ask(grid, above[:1])]) if above else (None, [])
    rivals = [row for row in names if is_rival(grid, row, names[-1])]
    if grid.width == 1 and len(rivals) > 1:
        return rivals[-1], [ask(grid, rivals)]
    return rivals[0], []  # the rows under it are then asked about, as unlike the rest


def among_words(grid: Grid, rows: Rows) -> Found:
    """A name seldom occurs again in its own column."""
    full = [row for row, cells in rows.items() if len(list(filter(None, cells))) > 1]
    first = full[0] if full and full[0] < 10 and len(rows[full[0]]) > 1 else min(rows)
    if first - 1 in rows:  # a title, or the name of one column whose cells have commas
        return first, [ask(grid, [first - 1, first])]
    below = [cells for row, cells in rows.items() if row > first and cells != rows[first]]
    if grid.width == 1:
        below = [cells for row, cells in rows.items() if row > first]
    recur = [
        any(cells[k] == name for cells in below) for k, name in enumerate(rows[first]) if name
    ]
    if all(recur):
        return None, []
    return first, [ask(grid, [first])] if any(recur) else []


def ask(grid: Grid, rows: list[int]) -> Ambiguous:
    choices = {grid.cite(row): int(grid.lines[row]) for row in rows}
    question = f"Which line holds the names of the columns? ({'; '.join(choices)})"
    return Ambiguous("header", question, choices | {"None": 0})


def names_them(grid: Grid, row: int, columns: list[int], rows: Rows) -> bool:
    """It has words over the numbers, or the empty corner of a table with row names."""
    looks = grid.looks[row]
    if (looks[columns] >= Cell.NUMBER).any():
        return numbers_are_names(grid, row, rows)
    has_corner = looks[0] == Cell.BLANK and row == min(rows) and (looks < Cell.NUMBER).all()
    return bool(has_corner or (looks[columns] > Cell.GAP).any())


def is_rival(grid: Grid, row: int, last: int) -> bool:
    """A row that could be the header too: as full as the last one, and not set apart from it."""
    if row == last:
        return True
    is_joined = grid.looks[row:last].any(axis=1).all()
    is_full = np.count_nonzero(grid.looks[row]) >= np.count_nonzero(grid.looks[last])
    return bool(is_joined and is_full and not REMARK.fullmatch(" ".join(grid.row(row)).strip()))


def is_like_those_below(grid: Grid, row: int, rows: Rows) -> bool:
    """It has a label like theirs, as R1 is like S2 and S3, or a mistyped number, as 2O.4 is."""
    below = [cells for other, cells in rows.items() if other > row and cells != rows[row]]
    for column, text in enumerate(rows[row][:20]):
        if grid.looks[row, column] in (Cell.TEXT, Cell.NEARLY):
            texts = [cells[column] for cells in below[:PROBE]]
            alike = [pattern_of(other) for other in texts[:30]].count(pattern_of(text))
            is_serial = "0" in pattern_of(text) and 2 * alike > len(texts[:30])
            is_mistyped = grid.width == 1 and re.search(r"\d.*[.,．]\d|^\d\S*$", text[-12:])
            if text in texts or is_serial or (is_mistyped and not text[0].isupper()):
                return True
    return False


def pattern_of(text: str) -> str:
    """S12 and R7 both have the pattern a0."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", text))


def next_row(row: int, rows: Rows) -> int:
    return min(other for other in rows if other > row)


def numbers_are_names(grid: Grid, row: int, rows: Rows) -> bool:
    """A header can be made of numbers: years, a ticker such as 7203, or pandas' ,0,1."""
    cells = rows[row]
    after = next_row(row, rows)
    years = {cell for cell in cells if YEAR.fullmatch(cell)}
    are_years = 1 < len(years) == np.sum(grid.looks[row] == Cell.NUMBER)
    if are_years and not any(YEAR.fullmatch(cell) for cell in rows[after]):
        return True
    if (
        cells[0].isalpha()
        and grid.looks[row, 0] == Cell.TEXT
        and grid.looks[after, 0] == Cell.DATE
    ):
        return True
    return rows[after][0] != "" and cells == ["", *map(str, range(len(cells) - 1))]


def may_be_a_name(grid: Grid, row: int, rows: Rows) -> bool:
    """On top of one column: 2019 over much smaller numbers, or the 0 that pandas writes."""
    if grid.width > 1 or row != min(rows):
        return False
    top, *below = (cells[0] for cells in rows.values())
    if top == "0":
        return all(re.match(r"[1-9]\d|\d+\.\d", text) for text in below)
    return bool(YEAR.fullmatch(top)) and len(below[0].split(".")[0]) < 4


def continues(grid: Grid, row: int, columns: list[int]) -> bool:
    """A row of units over the numbers, or the two further rows that yfinance writes."""
    cells = grid.row(row)
    if cells[0] == "Ticker" or (cells[0] == "Date" and grid.width > 1 and not any(cells[1:])):
        return True
    filled = [cell for cell in cells if cell]
    are_units = all(UNITS.fullmatch(cell) or cell == "-" for cell in filled)
    over_numbers = any(grid.looks[row, column] == Cell.TEXT for column in columns)
    over_numbers |= not cells[0] and "-" in filled
    return are_units and over_numbers


def names_of(header: list[str], second: list[str], width: int) -> list[str]:
    """Each column's name as typed. A shared one gains the row below it, or else its position."""
    typed = [name for name in header if name]
    if second and len(set(typed)) < len(typed):
        header = [f"{upper} {lower}".strip() for upper, lower in zip(header, second)]
    names = [name or f"column {k}" for k, name in enumerate(header or [""] * width, 1)]
    uses = Counter(names)
    return [
        f"{name} (column {k})" if uses[name] > 1 else name for k, name in enumerate(names, 1)
    ]
