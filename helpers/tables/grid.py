"""A grid of text, kept so that 50 MB of it fits in memory."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from .values import WRITTEN_GAP, Cell, by_shape, look_of

PROBE = 200  # how many rows are enough to tell what a file looks like
CHUNK = 200_000  # cells that are worked on at a time


@dataclass
class Cells:
    """Some cells of a grid: for each, the code of its text, its look and its line."""

    texts: np.ndarray
    codes: np.ndarray
    looks: np.ndarray
    lines: np.ndarray

    @cached_property
    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's place among the distinct codes, and those codes."""
        places, codes = pd.factorize(self.codes)
        return places.astype(np.int32), codes

    def each(self, read: Callable[[list[str]], np.ndarray]) -> np.ndarray:
        """What `read` makes of each cell. It gets every distinct text only once."""
        places, codes = self.distinct
        chunks = np.array_split(codes, 1 + len(codes) // CHUNK)
        return np.concatenate([read(self.texts[chunk].tolist()) for chunk in chunks])[places]

    def among(self, texts: Iterable[str]) -> np.ndarray:
        wanted = set(texts)
        return self.each(lambda own: np.array([text in wanted for text in own], bool))

    def where(self, chosen: np.ndarray) -> "Cells":
        return Cells(self.texts, self.codes[chosen], self.looks[chosen], self.lines[chosen])

    def gaps(self, said: list[str] | None, among_labels: bool) -> np.ndarray:
        """Which cells are gaps. Among labels, None and - are answers, unless the user has said."""
        gaps = self.looks <= Cell.GAP
        if among_labels and said is not None:
            gaps = self.looks == Cell.BLANK
        elif among_labels and gaps.any():
            words = set(self.texts[np.unique(self.codes[gaps])].tolist())
            gaps[gaps] = self.where(gaps).among(filter(WRITTEN_GAP.fullmatch, words))
        return gaps | self.among(said) if said else gaps

    @cached_property
    def first_texts(self) -> list[str]:
        """The first few that are not gaps."""
        return self.texts[self.codes[self.looks > Cell.GAP][:PROBE]].tolist()

    def first(self, chosen: np.ndarray) -> tuple[int, str]:
        """The line and the text of the first of the chosen cells."""
        place = chosen.argmax()
        return int(self.lines[place]), self.texts[self.codes[place]][:60]


@dataclass
class Grid:
    """The text of a cell is texts[codes[row, column]], without the spaces around it."""

    texts: np.ndarray
    codes: np.ndarray
    looks: np.ndarray  # a Cell for each
    lines: np.ndarray  # on which each row starts
    separator: str = ""
    is_quoted: bool = False  # whether the file starts with a quotation mark, as R's do
    is_one_list: bool = False  # one long line, which is laid out here as a column
    cell_counts: list[int] = field(default_factory=list)  # in the first rows, blank ones too
    labelled: list[int] | None = None  # the columns of labels, if the file itself says

    @property
    def width(self) -> int:
        return self.codes.shape[1]

    def row(self, row: int) -> list[str]:
        return self.texts[self.codes[row]].tolist()

    def cite(self, row: int) -> str:
        cells = " | ".join(filter(None, self.row(row)))
        return f'Line {self.lines[row]}, "{cells:.80}"'

    def rows_without(self, lines: Iterable[int]) -> np.ndarray:
        return np.flatnonzero(~np.isin(self.lines, list(lines)))

    def cells(self, rows: np.ndarray, position: int | None) -> Cells:
        """A column of these rows or, with no position, all their filled cells, line by line."""
        if position is not None:
            codes = self.codes[:, position][rows]
            return Cells(self.texts, codes, self.looks[:, position][rows], self.lines[rows])
        filled = self.looks[rows] > Cell.BLANK
        lines = self.lines[rows].repeat(filled.sum(axis=1))
        return Cells(self.texts, self.codes[rows][filled], self.looks[rows][filled], lines)


def grid_of(chunks: Iterable[np.ndarray]) -> Grid:
    """Join arrays of text that have one width. Empty columns at the end are dropped."""
    texts, codes, looks = [], [], []
    known = 0
    for chunk in chunks:
        places, distinct = pd.factorize(chunk.ravel())
        places = places.reshape(chunk.shape)
        stripped = [text.strip() for text in distinct]
        codes.append(places + known)  # NumPy 2.0 cannot look texts up by smaller integers
        looks.append(by_shape(stripped, look_of).astype(np.int8)[places])
        texts.append(np.array(stripped, np.dtypes.StringDType()))
        known += len(stripped)
    all_looks = np.concatenate(looks)
    width = 1 + np.flatnonzero(all_looks.any(axis=0)).max(initial=0)
    lines = np.arange(1, len(all_looks) + 1, dtype=np.int32)
    return Grid(
        np.concatenate(texts), np.concatenate(codes)[:, :width], all_looks[:, :width], lines
    )
