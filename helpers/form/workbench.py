"""The form itself. Whatever the user changes, it works out all that it shows from what they have said."""

import warnings
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import ipywidgets as widgets

from ..plots.style import MISS, RESAMPLE, WIDTH
from ..tables.cells import open_grid
from ..tables.guess import propose
from ..tables.prices import prices_in
from ..tables.proposal import Ambiguous, Options
from ..widgets.controls import discard
from ..widgets.explorer import CSS, publish_live
from ..widgets.markup import box
from ..widgets.picture import Picture
from . import pages
from .analyses import analyse
from .choosing import Asked, ask
from .levels import LEVEL, Levels, Said, level_menus, levels_of
from .menus import Menus
from .prices import analyse_prices
from .reading import LABELS, Reading, as_code, reading_menus
from .reports import Report, blank_figure
from .sources import PROMPTS, Brought, Source


def workbench(seed: int = 1) -> None:
    """Display a form that analyses an uploaded file, a path or pasted text.

    Args:
        seed: Fixes the random draws.

    >>> workbench()
    {...The mean of "simulated_weight_g" is 19.88...
    """
    form = Workbench(seed)
    form.picture.sharpen()
    publish_live(form, form.picture.png, form.report.sentence)


@dataclass
class Answers:
    """All that the user has said about one file."""

    options: Options = field(default_factory=Options)
    offered: dict[str, dict[str, Any]] = field(
        default_factory=dict
    )  # by the reader's questions
    roles: dict[str, Any] = field(default_factory=dict)
    levels: dict[str, Said] = field(default_factory=dict)  # by column
    picked: tuple[str, str] | None = None  # a column and the text that is being changed


class Workbench(widgets.VBox):
    """From the top: where the data is, how it was read, the question, and the report."""

    def __init__(self, seed: int = 1) -> None:
        self.seed = seed
        self.figures = cache(blank_figure)
        self.source = Source(self.start)
        self.reading_row = Menus(self.change_option)
        self.preview = widgets.HTML()
        self.asking_row = Menus(self.change_role)
        self.levels_list = widgets.HTML()
        self.levels_row = Menus(self.change_level)
        self.status = widgets.HTML().add_class("status")
        self.result = widgets.HTML()
        self.picture = Picture()
        self.picture.observe(self.offer_to_save, "png")
        self.stage = widgets.VBox()
        self.folded = widgets.HTML()
        self.links = widgets.HTML(layout={"min_height": "28px"})
        parts = [
            self.source.row,
            self.reading_row.row,
            self.preview,
            self.asking_row.row,
            self.levels_list,
            self.levels_row.row,
            self.status,
            self.result,
            self.stage,
            self.folded,
            self.links,
            widgets.HTML(CSS + pages.STYLE, layout={"display": "none"}),
        ]
        super().__init__(parts, layout={"max_width": f"{WIDTH + 8}px"})
        self.add_class("explorer").add_class("workbench")
        self.source.change_origin()

    def start(self, brought: Brought | None) -> None:
        """Start on a new file, and forget the answers about the last one."""
        self.brought = brought
        self.said = Answers()
        self.reading: Reading | None = None
        self.refresh()

    def change_option(self, label: str, value: Any) -> None:
        (option,) = (option for option in LABELS if LABELS[option] == label)
        if option in ("sheet", "separator", "header"):  # these answers were about other cells
            self.said.options = replace(self.said.options, skip=None, missing=None)
            self.said.offered.pop("skip", None)
            self.said.offered.pop("missing", None)
        self.said.options = replace(self.said.options, **{option: value})
        self.reading = None
        self.refresh()

    def change_role(self, role: str, value: Any) -> None:
        self.said.roles[role] = value
        self.refresh()

    def change_level(self, label: str, value: Any) -> None:
        if label == LEVEL:
            self.said.picked = value
            self.levels_row.show(level_menus(self.levels, value))
        elif self.said.picked:
            name, text = self.said.picked
            self.said.levels.setdefault(name, {})[text] = value
            self.refresh()

    def refresh(self) -> None:
        """Read if need be, then analyse. Whatever goes wrong becomes a question or a message."""
        self.status.value = '<span role="status">Working…</span>'
        self.asked: Asked | None = None
        self.levels: list[Levels] = []
        self.report = Report()
        question = None
        name = self.brought.name if self.brought else ""
        try:
            with warnings.catch_warnings(action="ignore"):  # a report has its own
                words = self.work()
                self.paint()
        except Ambiguous as doubt:
            question = doubt
            self.said.offered[doubt.option] = doubt.choices
            where = f'Answer at "{LABELS[doubt.option]}" above.'
            words = box(f"A question about {name}. {doubt.question} {where}", RESAMPLE)
        except Exception as error:
            self.report = Report()
            cause = error if isinstance(error, ValueError) else f"It failed with {error!r}."
            words = box(f"⚠ No result for {name}. {cause}", MISS)
        self.show(words, question)
        self.status.value = ""

    def work(self) -> str:
        """Read the file, ask what the user wants to know, and find it out. Gives the words to show."""
        if self.brought is None:
            return box(PROMPTS[self.source.origin.value], RESAMPLE)
        if self.reading is None:
            grid = open_grid(self.brought.file, self.said.options)
            self.reading = Reading(grid, propose(grid, self.said.options), self.said.options)
        reading = self.reading

        @cache
        def levels_in(name: str) -> Levels:
            return levels_of(reading.column(name, "label"), self.said.levels.get(name, {}))

        asked = self.asked = ask(reading, self.said.roles, levels_in)
        self.levels = [levels_in(name) for name in asked.labels]
        if asked.prompt:
            return box(asked.prompt, RESAMPLE)
        if asked.question == "Prices":
            column = asked.roles["Prices"]
            prices = prices_in(reading.grid, reading.proposal, column, reading.options)
            code = f"read_prices({self.brought.code}, {column!r}{as_code(reading.options)})"
            self.report = analyse_prices(prices, code, asked.roles["Analysis"], self.seed)
        else:
            self.report = analyse(reading, self.brought.code, asked, self.levels, self.seed)
        return pages.findings(self.report)

    def paint(self) -> None:
        if drawing := self.report.drawing:
            painter = self.figures(drawing.panels)
            with painter.afresh() as axes:
                drawing.draw(*axes)
            self.picture.repaint(painter)

    def show(self, words: str, question: Ambiguous | None) -> None:
        """Show these words, the report if there is one, and the table and menus that led to it."""
        report = self.report
        games = set(self.stage.children) - {self.picture}
        self.result.value = words
        if report.drawing:
            self.stage.children = [self.picture]
        else:
            self.picture.repaint(None)
            self.stage.children = [report.game] if report.game else []
        chosen = self.asked.columns if self.asked else []
        has_table = self.brought and self.reading
        self.preview.value = (
            pages.as_read(self.brought, self.reading, chosen) if has_table else ""
        )
        self.folded.value = pages.folded(report) if report.sentence else ""
        self.links.value = (
            pages.downloads(self.preview.value, report, b"") if report.game else ""
        )

        options = reading_menus(self.said.options, self.said.offered, question)
        self.reading_row.show(options if self.brought else [])
        self.asking_row.show(self.asked.menus if self.asked else [])
        self.levels_list.value = pages.levels_listed(self.levels)
        self.levels_row.show(level_menus(self.levels, self.said.picked))
        for game in games:
            discard(game)

    def offer_to_save(self, change: Any) -> None:
        if change.new:
            self.links.value = pages.downloads(self.preview.value, self.report, change.new)
