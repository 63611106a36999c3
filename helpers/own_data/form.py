"""Lesson 10's form: bring a file, see how it was read, ask a question and get a report."""

import os
import warnings
from functools import cache
from io import StringIO
from typing import Any

import ipywidgets as widgets

from ..datasets import HOME
from ..plots.style import FAINT, MISS, RESAMPLE, WIDTH
from ..widgets.controls import WHOLE_LABEL, button, choice, row
from ..widgets.explorer import CSS, publish_live
from ..widgets.lineup import Lineup
from ..widgets.markup import box
from ..widgets.picture import Picture
from . import pages
from .analyses import analyse
from .choosing import LABELLED, Missing, ask, columns_in, unasked
from .files import MAX_BYTES
from .menus import Menus
from .price_analyses import analyse_prices
from .reading import prices_of
from .reports import Report, blank_figure
from .table import ORDERS, SUMMARIES, Table
from .values import Ambiguous

EXAMPLES = {"Sweets (simulated)": "brigadeiros", "Job applications": "applications"}
EXAMPLES |= {"Pupils in schools": "pupils", "DAX prices": "dax"}
SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Space": " ", "Bar": "|", "None": ""}
READING: dict[str, tuple[str, dict[str, Any]]] = {  # an option's label, and its usual answers
    "header": ("Header", {"None": 0} | {f"Line {n}": n for n in range(1, 21)}),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimals", {"1.5": ".", "1,5": ","}),
    "dayfirst": ("Dates", ORDERS),
    "summaries": ("Totals", SUMMARIES),
    "sheet": ("Sheet", {}),
}
PROMPTS = {
    "Upload": f"Choose a CSV file or a workbook, of up to {MAX_BYTES // 10**6} MB. Jupyter may "
    "drop a large one in silence: if its name does not appear here, use Path.",
    "Path": "Type the path of a CSV file or a workbook, and press Enter.",
    "Paste": "Paste numbers, or cells from a spreadsheet, and press Read.",
}


def workbench(seed: int = 1) -> None:
    """Display a form that analyses an uploaded file, a path or pasted text."""
    form = Workbench(seed)
    form.picture.sharpen()
    publish_live(form, form.picture.png, form.report.sentence)


class Workbench(widgets.VBox):
    """From the top: where the data is, how it was read, the question, and the report."""

    def __init__(self, seed: int = 1) -> None:
        self.seed, self.uploaded, self.figures = seed, ("", None), cache(blank_figure)
        self.origin = widgets.ToggleButtons(options=["Example", *PROMPTS])
        self.origin.style.button_width = "auto"
        typed = {
            "continuous_update": False,
            "style": WHOLE_LABEL,
            "layout": {"flex": "1 1 300px"},
        }
        self.path = widgets.Text(description="Path", **typed)
        self.paste = widgets.Textarea(description="Text", rows=4, **typed)
        self.example, self.read = choice("Example", EXAMPLES), button("Read")
        self.upload = widgets.FileUpload()
        self.reading, self.asking = Menus(self.reread), Menus(self.refresh)
        self.entry, self.stage, self.picture = row(), widgets.VBox(), Picture()
        self.preview, self.result, self.folded, self.links = (widgets.HTML() for _ in range(4))
        rule = widgets.HTML(CSS + pages.STYLE, layout={"display": "none"})
        parts = [self.entry, self.reading.row, self.preview, self.asking.row, self.result]
        parts += [self.stage, self.folded, self.links, rule]
        super().__init__(parts, layout={"max_width": f"{WIDTH + 8}px"})
        self.add_class("explorer").add_class("workbench")
        for control in self.example, self.path, self.read:
            control.observe(self.start, "value")
        self.origin.observe(self.change_origin, "value")
        self.picture.observe(self.offer_to_save, "png")
        self.change_origin()

    def change_origin(self, change: object = None) -> None:
        """Show the controls for an example, an upload, a path or pasted text."""
        discard(self.upload)  # if the server dropped its file, it would wait for ever
        self.upload = widgets.FileUpload(description="Choose a file")
        self.upload.observe(self.receive, "value")
        own = [[self.example], [self.upload], [self.path, self.read], [self.paste, self.read]]
        self.entry.children = [self.origin, *own[self.origin.index]]
        self.start()

    def receive(self, change: object = None) -> None:
        """Keep the latest upload only, and empty the button so that it can be sent again."""
        if self.upload.value:
            self.uploaded = self.upload.value[0].name, self.upload.value[0].content
            self.upload.value = ()
            self.start()

    def source(self) -> tuple[str, Any, str]:
        """The file's name, the file as the reader takes it, and the file as code."""
        path, text = self.path.value.strip().strip("\"'"), self.paste.value
        if self.origin.value == "Upload":
            return *self.uploaded, repr(self.uploaded[0])
        if self.origin.value == "Paste":
            code = f"StringIO({text!r})" if len(text) <= 20_000 else "'pasted.txt'"
            return "the pasted text", StringIO(text) if text.strip() else None, code
        if self.origin.value == "Example":
            path = str(HOME / "data" / f"{self.example.value}.csv")
        return os.path.basename(path) or path, path or None, repr(path)

    def start(self, change: object = None) -> None:
        """Start on a new file, forgetting the answers about the last one."""
        self.reading.answers, self.asking.answers = {}, {}
        self.choices = {option: usual for option, (_, usual) in READING.items()}
        self.reread()

    def reread(self) -> None:
        self.table: Table | None = None
        self.refresh()

    def refresh(self) -> None:
        """Read if need be, then analyse. Whatever goes wrong becomes a question or a message."""
        self.result.value, self.links.value = box("Working…", FAINT), ""
        self.chosen: dict[str, Any] = {}
        (name, file, code), self.report, asked = self.source(), Report(self.figures), ""
        try:
            with self.asking, warnings.catch_warnings(action="ignore"):  # a report has its own
                if file is None:
                    raise Missing(PROMPTS[self.origin.value])
                self.report = self.answer(file, code)
            words = pages.findings(self.report)
        except Missing as prompt:
            words = box(str(prompt), RESAMPLE)
        except Ambiguous as doubt:
            asked, self.choices[doubt.option] = doubt.option, doubt.choices
            where = f'Answer at "{READING[asked][0]}" above.'
            words = box(f"A question about {name}. {doubt.question} {where}", RESAMPLE)
        except Exception as error:
            cause = error if isinstance(error, ValueError) else f"It failed with {error!r}."
            words = box(f"⚠ No result for {name}. {cause}", MISS)
        self.show(name, words)
        with self.reading:
            for option, (label, _) in READING.items():
                if file is not None and self.choices[option]:
                    unanswered = "Choose…" if option == asked else "Automatic"
                    self.reading.ask(label, {unanswered: None} | self.choices[option])

    def answer(self, file: Any, code: str) -> Report:
        """Read the file, ask what the user wants to know, and find it out."""
        answers = {
            name: self.reading.answers.get(label) for name, (label, _) in READING.items()
        }
        options = "".join(f", {name}={a!r}" for name, a in answers.items() if a is not None)
        table = self.table = self.table or Table(file, **answers)
        question, chosen = ask(table, self.asking, self.chosen), self.chosen
        report, columns = Report(self.figures), columns_in(chosen)
        if question == "Prices":
            report.code.append(f"prices = read_prices({code}, {chosen['prices']!r}{options})")
            report.variables.prices = prices_of(table, chosen["prices"])
            analyse_prices(report, chosen["analysis"], self.seed)
        else:
            labels = [chosen[role] for role in LABELLED if chosen.get(role)]
            options = f", labels={labels!r}{options}" if labels else options
            report.code.append(f"table = read_table({code}, {columns!r}{options})")
            report.variables.table = table.frame(columns, labels)
            report.advice += unasked(table, chosen)
            analyse(report, question, chosen, self.seed)
        return report

    def show(self, name: str, words: str) -> None:
        """Show the table as it was read, these words, and the report if there is one."""
        report, table = self.report, self.table
        self.picture.repaint(report.painter)
        self.result.value = words
        self.preview.value = (
            pages.as_read(table, name, columns_in(self.chosen)) if table else ""
        )
        self.folded.value = pages.folded(report) if report.sentence else ""
        for game in set(self.stage.children) - {self.picture}:
            discard(game)
        if report.sentence and not report.painter:
            self.stage.children = [Lineup(report.variables.returns)]
            self.links.value = pages.downloads(self.preview.value, report, b"")
        else:
            self.stage.children = [self.picture] if report.painter else []

    def offer_to_save(self, change: Any) -> None:
        if change.new:
            self.links.value = pages.downloads(self.preview.value, self.report, change.new)


def discard(widget: widgets.Widget) -> None:
    """Close a widget and its parts, which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    parts += getattr(widget, "children", [])
    widget.unobserve_all()
    widget.close()
    for part in filter(None, parts):
        discard(part)
