"""Every control of lesson 10's form, on its examples and on tables of random sizes."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Locator, Page

from helpers.form.choosing import LABELLED, QUESTIONS

from .numerics import rng, size
from .stopwatch import Laps, timed

QUESTION = "What do you want to know?"
READING = {"Header": "Line 1", "Separator": "Comma", "Decimals": "1.5", "Dates": "Day first"}
READING |= {"Totals": "Leave them out"}
ON_THE_EXAMPLES = {
    "Statistic": ["Median", "Standard deviation", "90th percentile"],
    "Example": ["Job applications", "Pupils in schools", "DAX prices"],
    "Analysis": ["Lineup", "GARCH fit", "Band test"],
}
PASTE = (
    "(box, text) => (box.value = text, box.dispatchEvent(new Event('change', {bubbles: true})))"
)
Row = tuple[str, Laps]


def study(n: int) -> pd.DataFrame:
    """A simulated trial."""
    row, before = np.arange(n), rng.normal(140, 10, n)
    columns = {
        "clinic": [f"C{k}" for k in row // 5],
        "arm": np.array(["A", "B", "C"])[row % 3],
        "cured": rng.choice(["yes", "no"], n),
        "before": before.round(1),
        "after": rng.normal(before - 5, 5).round(1),
    }
    return pd.DataFrame(columns)


def choose(page: Page, form: Locator, label: str, option: str) -> Row:
    menu = form.get_by_label(label, exact=True)
    return f"{label}: {option}", timed(page, [partial(menu.select_option, value=option)])


def press(page: Page, form: Locator, name: str) -> Row:
    button = form.get_by_role("button", name=name)
    button.focus()
    page.wait_for_timeout(300)
    return name, timed(page, [button.click])


def upload(page: Page, form: Locator, path: Path) -> Row:
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Choose a file").click()
    form.evaluate("form => begin(form)")
    return "Choose a file", timed(page, [partial(chooser.value.set_files, path)])


def every_menu(page: Page, form: Locator) -> Iterator[Row]:
    """Ask each question of the table, and change each of its menus once."""
    for name, roles in QUESTIONS.items():
        if name == "Prices":  # the examples have those
            continue
        if form.get_by_label(QUESTION).input_value() != name:
            yield choose(page, form, QUESTION, name)
        for role in roles[:-1]:  # the last is the cluster
            menu = form.get_by_label(role, exact=True)
            options = menu.evaluate(
                "menu => [...menu].filter(o => !o.selected).map(o => o.value)"
            )
            options = (
                [o for o in options if o in ("arm", "cured")] if role in LABELLED else options
            )
            for option in options[-1:]:
                yield choose(page, form, role, option)
    for label, option in [
        ("Cluster", "clinic"),
        ("Change a level", "C1 (clinic)"),
        ("Count it as", "A gap"),
        ("Cluster", "No cluster"),
        *READING.items(),
    ]:
        yield choose(page, form, label, option)


def on_a_table(page: Page, form: Locator, n: int, folder: Path) -> Iterator[Row]:
    """Bring a table in each of the three ways."""
    table = study(n)
    table.to_csv(folder / "study.csv", index=False)
    with pd.ExcelWriter(folder / f"{n}.xlsx") as book:
        for name in "one", "two":
            table[["before"]].to_excel(book, sheet_name=name, index=False)
    yield press(page, form, "Upload")
    yield upload(page, form, folder / "study.csv")
    yield from every_menu(page, form)
    yield press(page, form, "Path")
    form.get_by_role("textbox").fill(str(folder / f"{n}.xlsx"))
    yield "A path, and Enter", timed(page, [partial(page.keyboard.press, "Enter")])
    yield choose(page, form, "Sheet", "two")
    yield press(page, form, "Paste")
    form.get_by_role("textbox").evaluate(PASTE, table["after"].to_csv(index=False))
    yield press(page, form, "Read")


def time_form(page: Page, cell: Locator) -> Iterator[tuple[str, str, Laps]]:
    form = cell.locator(".workbench")
    for label, options in ON_THE_EXAMPLES.items():
        for option in options:
            yield "The form, on its examples", *choose(page, form, label, option)
    with tempfile.TemporaryDirectory() as folder:
        for n in size(30, 600), size(3000, 5000), size(30_000, 100_000):
            for label, laps in on_a_table(page, form, n, Path(folder)):
                yield f"The form, on {n:,} rows", label, laps
