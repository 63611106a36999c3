"""Lesson 10's form: bring a file, see how it was read, ask a question and get a report."""

import warnings
from functools import cache
from typing import Any

import ipywidgets as widgets

from ..plots.style import MISS, RESAMPLE, WIDTH
from ..widgets.controls import discard
from ..widgets.explorer import CSS, publish_live
from ..widgets.markup import box
from ..widgets.picture import Picture
from . import pages
from .analyses import analyse
from .choosing import LABELLED, Missing, ask, columns_in, unasked
from .menus import Menus
from .price_analyses import analyse_prices
from .reading import prices_of
from .reports import Report, blank_figure
from .sources import PROMPTS, Source
from .table import ORDERS, SUMMARIES, Table
from .values import Ambiguous

SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Space": " ", "Bar": "|", "None": ""}
READING: dict[str, tuple[str, dict[str, Any]]] = {  # an option's label, and its usual answers
    "header": ("Header", {"None": 0} | {f"Line {n}": n for n in range(1, 21)}),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimals", {"1.5": ".", "1,5": ","}),
    "dayfirst": ("Dates", ORDERS),
    "summaries": ("Totals", SUMMARIES),
    "sheet": ("Sheet", {}),
}


def workbench(seed: int = 1) -> None:
    """Display a form that analyses an uploaded file, a path or pasted text."""
    form = Workbench(seed)
    form.picture.sharpen()
    publish_live(form, form.picture.png, form.report.sentence)


class Workbench(widgets.VBox):
    """From the top: where the data is, how it was read, the question, and the report."""

    def __init__(self, seed: int = 1) -> None:
        self.seed, self.figures = seed, cache(blank_figure)
        self.source = Source(self.start)
        self.reading, self.asking = Menus(self.reread), Menus(self.refresh)
        self.preview, self.result, self.folded = (widgets.HTML() for _ in range(3))
        self.links = widgets.HTML(layout={"min_height": "28px"})
        self.status = widgets.HTML().add_class("status")
        self.stage, self.picture = widgets.VBox(), Picture()
        self.picture.observe(self.offer_to_save, "png")
        rule = widgets.HTML(CSS + pages.STYLE, layout={"display": "none"})
        parts = [self.source.row, self.reading.row, self.preview, self.asking.row, self.status]
        parts += [self.result, self.stage, self.folded, self.links, rule]
        super().__init__(parts, layout={"max_width": f"{WIDTH + 8}px"})
        self.add_class("explorer").add_class("workbench")
        self.source.change_origin()

    def start(self, name: str, file: Any, code: str) -> None:
        """Start on a new file, forgetting the answers about the last one."""
        self.name, self.file, self.code = name, file, code
        self.reading.answers, self.asking.answers = {}, {}
        self.choices = {option: usual for option, (_, usual) in READING.items()}
        self.reread()

    def reread(self) -> None:
        self.table: Table | None = None
        self.refresh()

    def refresh(self) -> None:
        """Read if need be, then analyse. Whatever goes wrong becomes a question or a message."""
        self.status.value, self.links.value = '<span role="status">Working…</span>', ""
        self.chosen: dict[str, Any] = {}
        self.report, asked = Report(self.figures), ""
        try:
            with self.asking, warnings.catch_warnings(action="ignore"):  # a report has its own
                self.report = self.answer()
            words = pages.findings(self.report)
        except Missing as prompt:
            words = box(str(prompt), RESAMPLE)
        except Ambiguous as doubt:
            asked, self.choices[doubt.option] = doubt.option, doubt.choices
            where = f'Answer at "{READING[asked][0]}" above.'
            words = box(f"A question about {self.name}. {doubt.question} {where}", RESAMPLE)
        except Exception as error:
            cause = error if isinstance(error, ValueError) else f"It failed with {error!r}."
            words = box(f"⚠ No result for {self.name}. {cause}", MISS)
        self.show(words)
        with self.reading:
            for option, (label, _) in READING.items():
                if self.file is not None and self.choices[option]:
                    unanswered = "Choose…" if option == asked else "Automatic"
                    self.reading.ask(label, {unanswered: None} | self.choices[option])
        self.status.value = ""

    def answer(self) -> Report:
        """Read the file, ask what the user wants to know, and find it out."""
        if self.file is None:
            raise Missing(PROMPTS[self.source.origin.value])
        given = {name: self.reading.answers.get(label) for name, (label, _) in READING.items()}
        options = "".join(f", {name}={a!r}" for name, a in given.items() if a is not None)
        table = self.table = self.table or Table(self.file, **given)
        question, chosen = ask(table, self.asking, self.chosen), self.chosen
        report, columns = Report(self.figures), columns_in(chosen)
        if question == "Prices":
            report.code.append(f"prices = read_prices({self.code}, {columns[0]!r}{options})")
            report.variables.prices = prices_of(table, columns[0])
            analyse_prices(report, chosen["analysis"], self.seed)
        else:
            labels = [chosen[role] for role in LABELLED if chosen.get(role)]
            options = f", labels={labels!r}{options}" if labels else options
            report.code.append(f"table = read_table({self.code}, {columns!r}{options})")
            report.variables.table = table.frame(columns, labels)
            report.advice += unasked(table, chosen)
            analyse(report, question, chosen, self.seed)
        return report

    def show(self, words: str) -> None:
        """Show the table as it was read, these words, and the report if there is one."""
        report, table, before = self.report, self.table, set(self.stage.children)
        self.picture.repaint(report.painter)
        self.stage.children = [self.picture] if report.painter else report.games
        self.result.value = words
        columns = columns_in(self.chosen)
        self.preview.value = pages.as_read(table, self.name, columns) if table else ""
        self.folded.value = pages.folded(report) if report.sentence else ""
        if report.games:
            self.links.value = pages.downloads(self.preview.value, report, b"")
        for game in before - {self.picture}:
            discard(game)

    def offer_to_save(self, change: Any) -> None:
        if change.new:
            self.links.value = pages.downloads(self.preview.value, self.report, change.new)
