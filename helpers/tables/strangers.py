"""Find the rows that are unlike the rest: more headers, notes, and a second table."""

import numpy as np

from .grid import PROBE, Grid
from .headers import REMARK
from .proposal import Ambiguous
from .values import Cell

EDGE = 5  # rows at the top and at the foot that are looked at


class Usual:
    """What the rows of a table are like, to judge by those in its middle."""

    def __init__(self, grid: Grid, rows: np.ndarray, measured: list[int]) -> None:
        self.grid = grid
        self.measured = measured  # the columns of numbers and dates
        self.rows = rows[:: 1 + len(rows) // (5 * PROBE)]
        self.texts = grid.texts[grid.codes[self.rows, :50]]

    def is_unlike(self, row: int) -> bool:
        looks = self.grid.looks[row]
        has_words_for_numbers = (looks[self.measured] == Cell.TEXT).any()
        if has_words_for_numbers and (looks[self.measured] == Cell.TEXT).sum() * 2 >= len(
            self.measured
        ):
            return True
        return self.is_a_remark(row) or self.odd_cells(row) >= max(
            2, min(50, self.grid.width) / 2
        )

    def is_a_remark(self, row: int) -> bool:
        """Words alone on a line of a wider table: a sentence, or set apart by a blank line."""
        cells = [cell for cell in self.grid.row(row) if cell]
        usually_filled = np.median((self.texts != "").sum(axis=1))
        if len(cells) > 1 or usually_filled < 2 or Cell.TEXT not in self.grid.looks[row]:
            return False
        is_apart = row > 0 and not self.grid.looks[row - 1].any()
        return is_apart or len(cells[0].split()) > 2 or bool(REMARK.fullmatch(cells[0]))

    def odd_cells(self, row: int) -> int:
        """Blanks that no other row has, before its last cell; and labels that no other has."""
        cells = self.grid.row(row)[:50]
        last = max((k for k, cell in enumerate(cells) if cell), default=0)
        others = self.texts[self.rows != row]
        odd = 0
        for position, cell in enumerate(cells[: last + 1]):
            column = others[:, position]
            if len(column) < 5 or cell in column:
                continue
            is_label = self.grid.looks[row, position] == Cell.TEXT
            odd += not cell or (is_label and 2 * len(set(column.tolist())) <= len(column))
        return odd


def at_the_edge(usual: Usual, rows: np.ndarray) -> list[int]:
    """The first of these rows, as far as they are unlike the rest."""
    found = []
    for row in rows[: min(EDGE, len(rows) - 1)].tolist():
        if not usual.is_unlike(row):
            break
        found.append(row)
    return found


def repeats_of_the_header(grid: Grid, rows: np.ndarray, header: int | None) -> list[int]:
    if header is None:
        return []
    alike = rows[(grid.looks[rows] == grid.looks[header]).all(axis=1)]
    for position, name in enumerate(grid.row(header)):
        alike = alike[grid.texts[grid.codes[alike, position]] == name]
    return alike.tolist() if grid.width > 1 or len(alike) < len(rows) / 10 else []


def second_table(grid: Grid, rows: np.ndarray, usual: Usual, repeats: list[int]) -> int | None:
    """The row where one starts: the header again, or a row unlike the rest after a blank line."""
    after_a_blank = [row for row in rows[1:-1][np.diff(rows[:-1]) > 1][:50].tolist()]
    starts = [
        row for row in after_a_blank if not grid.looks[row - 1].any() and usual.is_unlike(row)
    ]
    return min(starts + repeats, default=None)


def find_strangers(
    grid: Grid, rows: np.ndarray, header: int | None, measured: list[int]
) -> tuple[list[int], list[Ambiguous]]:
    """The rows that may not be data, and the question about them."""
    if len(rows) < 2 or grid.is_one_list:
        return [], []
    usual = Usual(grid, rows, measured)
    repeats = repeats_of_the_header(grid, rows, header)
    top = at_the_edge(usual, rows)
    foot = at_the_edge(usual, rows[len(top) :][::-1])[::-1]
    middle = rows[len(top) : len(rows) - len(foot)]
    start = second_table(grid, middle, usual, [row for row in repeats if row in middle])

    def lines(chosen: list[int]) -> list[int]:
        return grid.lines[sorted(chosen)].tolist()

    if start is not None:
        later = rows[rows >= start].tolist()
        between = at_the_edge(usual, np.array(later))
        choices = {"Read only the first": lines(top + later)}
        if repeats:
            choices["Read them as one"] = lines(list({*top, *between, *repeats, *foot}))
        choices["It is all data"] = []
        question = f"{grid.cite(start)}, seems to start a second table. What should be read?"
        return top + later, [Ambiguous("skip", question, choices)]
    if not top + foot:
        return [], []
    cited = " ".join(f"{grid.cite(row)}, is unlike the other rows." for row in top + foot)
    choices = {"Leave them out": lines(top + foot)}
    if top and foot:
        choices |= {"Only those at the top": lines(top), "Only those at the foot": lines(foot)}
    choices["They are data"] = []
    return top + foot, [Ambiguous("skip", f"{cited} Should such lines be left out?", choices)]
