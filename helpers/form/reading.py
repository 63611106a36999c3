"""The file as the form has read it, and the menus that edit the proposal."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import pandas as pd

from ..tables.columns import ORDERS
from ..tables.grid import Grid
from ..tables.guess import SUMMARIES
from ..tables.proposal import Ambiguous, Options, Proposal
from ..tables.read import cells_of, read_column
from .levels import MOST_LEVELS, levels_of
from .menus import Menu

SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Space": " ", "Bar": "|", "None": ""}
LABELS = {
    "header": "Header",
    "separator": "Separator",
    "decimal": "Decimals",
    "dayfirst": "Dates",
    "summaries": "Totals",
    "sheet": "Sheet",
    "skip": "Odd lines",
    "missing": "Codes",
}
USUAL_CHOICES: dict[str, dict[str, Any]] = {  # the other menus appear only with a question
    "header": {"None": 0} | {f"Line {line}": line for line in range(1, 21)},
    "separator": SEPARATORS,
    "decimal": {"1.5": ".", "1,5": ","},
    "dayfirst": ORDERS,
    "summaries": SUMMARIES,
}


@dataclass
class Reading:
    """A grid with its proposal. Each column is read only once."""

    grid: Grid
    proposal: Proposal
    options: Options
    columns: dict[tuple[str, str], pd.Series] = field(default_factory=dict)

    def column(self, name: str, kind: str) -> pd.Series:
        if (name, kind) not in self.columns:
            values = read_column(self.grid, self.proposal, name, kind)
            lines = pd.Index(cells_of(self.grid, self.proposal, name).lines, name="line")
            self.columns[name, kind] = values.set_axis(lines)
        return self.columns[name, kind]

    @cached_property
    def repeating(self) -> dict[str, int]:
        """The columns of labels that repeat, as groups and clusters do, with their numbers of levels."""
        found = {}
        for name, column in list(self.proposal.columns.items())[:30]:
            cells = cells_of(self.grid, self.proposal, name)
            is_numbered = column.kind == "number" and all(map(str.isdigit, cells.first_texts))
            if column.position is None or not (
                is_numbered or column.kind in ("label", "yes/no")
            ):
                continue
            labels = self.column(name, "label").dropna()
            count = labels.nunique()
            if count <= MOST_LEVELS:
                count = len(levels_of(labels, {}).merged)
            if (
                is_numbered
            ):  # these are labels if there are only two, or if equal ones stand together
                runs = labels.ne(labels.shift()).sum()
                count = count if self.grid.width > 1 and count in (2, runs) else 0
            if 2 <= count <= len(cells.lines) / 2:
                found[name] = count
        return found


def as_code(options: Options) -> str:
    """What the user has said, as the readers' keywords."""
    said = {each.name: getattr(options, each.name) for each in fields(options)}
    return "".join(f", {name}={value!r}" for name, value in said.items() if value is not None)


def reading_menus(
    options: Options, offered: dict[str, dict[str, Any]], question: Ambiguous | None
) -> list[Menu]:
    """A menu for each option. `offered` holds the choices of the questions asked so far."""
    menus = []
    for option, label in LABELS.items():
        choices = offered.get(option) or USUAL_CHOICES.get(option)
        if choices:
            is_asked = question is not None and question.option == option
            unanswered = "Choose…" if is_asked else "Automatic"
            said = getattr(options, option)
            chosen = [text for text, value in choices.items() if value == said and not is_asked]
            menus.append(Menu(label, {unanswered: None} | choices, (chosen or [unanswered])[0]))
    return menus
