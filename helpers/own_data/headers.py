"""Find the row of names, the titles above it and the notes under the table."""

import re
from collections import Counter
from statistics import mode

import numpy as np

from .files import Grid
from .values import PROBE, UNIT, Ambiguous, Cell

NOTE = r"(?i)```.*|#.*|sep=.?|[^\d:]+: .*"
UNITS = rf"\W*|\(.*\)|\[.*\]|{UNIT}"


def find_header(grid: Grid) -> int:
    """The line that holds the columns' names, or 0 if there is none."""
    kinds = grid.kinds[: 2 * PROBE]
    filled, measured = kinds > Cell.BLANK, kinds >= Cell.TYPO
    rows = {row: grid.row(row) for row in np.flatnonzero(filled.any(axis=1)).tolist()}
    shapes = [(filled[row].sum(), *np.flatnonzero(measured[row])) for row in rows]
    usual = mode([shape for shape in shapes if shape[1:]] or shapes)
    first, columns = list(rows)[shapes.index(usual)], list(usual[1:])
    if first < max(rows) and (not columns or numbers_are_names(grid, first, rows)):
        return 0 if is_data(grid, first, rows) else int(grid.lines[first])

    def names_them(row: int) -> bool:
        """It has words over the numbers, or the empty corner of a table with row names."""
        corner = not filled[row, 0] and not measured[row].any() and row == min(rows)
        return bool(corner or (kinds[row, columns] > Cell.GAP).any())

    above = [r for r in rows if r < first and names_them(r) and not is_data(grid, r, rows)]
    worded = [r for r in above if not measured[r, columns].any()]
    named = [r for r in above if r in worded or numbers_are_names(grid, r, rows)]
    named = [r for r in named if r - 1 not in above or not is_second_header(rows[r])]
    if not named:
        return ask(grid, above[:1]) if above and Cell.TEXT in kinds[above[0], columns] else 0
    header = named[-1]
    rivals = [r for r in above if r < header and filled[r:header].any(axis=1).all()]
    rivals = [r for r in rivals if filled[r].sum() >= filled[header].sum()]
    rivals = [r for r in rivals if not re.fullmatch(NOTE, " ".join(rows[r]).strip())]
    return ask(grid, [*rivals, header]) if rivals else int(grid.lines[header])


def ask(grid: Grid, rows: list[int]) -> int:
    choices = {grid.cite(row): int(grid.lines[row]) for row in rows}
    question = f"Which line holds the names of the columns? ({'; '.join(choices)})"
    raise Ambiguous("header", question, choices | {"None": 0})


def is_data(grid: Grid, row: int, rows: dict[int, list[str]]) -> bool:
    """Whether a row has a label like those below it: the same word, or S1 above S2 and S3."""
    below = [cells for r, cells in list(rows.items())[:PROBE] if r > row and cells != rows[row]]
    for column in np.flatnonzero(np.isin(grid.kinds[row], [Cell.TEXT, Cell.LOOSE]))[:20]:
        texts = [cells[column] for cells in [rows[row], *below]]
        own, *shapes = (re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", text)) for text in texts)
        if texts[0] in texts[1:] or ("0" in own and shapes.count(own) > len(shapes) / 2):
            return True
    return False


def numbers_are_names(grid: Grid, row: int, rows: dict[int, list[str]]) -> bool:
    """Recognise a header made of numbers: years, a ticker such as 7203, or pandas' ,0,1."""
    after = min(r for r in rows if r > row)
    cells, below = rows[row], rows[after]
    years, more = ([c for c in r if re.fullmatch(r"(19|20)\d\d", c)] for r in (cells, below))
    only_years = 0 < len(set(years)) == np.sum(grid.kinds[row] == Cell.NUMBER) and not more
    if only_years and len(cells) == 1 and len(below[0].split(".")[0]) < 4:
        ask(grid, [row])
    ticker = cells[0].isalpha() and grid.kinds[after, 0] == Cell.DATE
    by_pandas = below[0] != "" and cells == ["", *map(str, range(len(cells) - 1))]
    return (only_years and len(years) > 1) or ticker or by_pandas


def is_second_header(cells: list[str]) -> bool:
    """A row of units, or the two further rows that yfinance writes."""
    return cells[0] == "Ticker" or all(re.fullmatch(rf"{UNITS}|Date", cell) for cell in cells)


def column_names(header: list[str], second: list[str], width: int) -> list[str]:
    """Name each column as typed, adding a second row or its position if a name is shared."""
    if second and max(Counter(filter(None, header)).values(), default=0) > 1:
        header = [" ".join(pair).strip() for pair in zip(header, second)]
    names = [name or f"column {j}" for j, name in enumerate(header or [""] * width, 1)]
    uses = Counter(names)
    return [f"{n} (column {j})" if uses[n] > 1 else n for j, n in enumerate(names, 1)]


def is_note(grid: Grid, row: int, last_number: int) -> bool:
    """Whether a row under the table's last number is words about the table."""
    words = [cell for cell in grid.row(row) if cell]
    set_apart = last_number >= 0 and not grid.kinds[last_number:row].any(axis=1).all()
    sentence = len(words) == 1 and len(words[0].split()) > 2 and last_number >= 0
    has_words = (grid.kinds[row] > Cell.GAP).any()
    return bool(has_words and (set_apart or sentence or re.fullmatch(NOTE, words[0])))
