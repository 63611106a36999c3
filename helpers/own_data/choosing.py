"""What the form offers for each part of a question, and what it suggests."""

from collections.abc import Iterator
from typing import Any

from .levels import MOST_LEVELS, labels_in, repeating
from .menus import Menus
from .price_analyses import ANALYSES
from .questions import MEASURES, QUESTIONS, STATISTICS
from .reading import clocks, is_row_numbers, likely_prices, measurements
from .table import Table
from .values import YES_NO

LABELLED = ("groups", "outcome", "cluster")  # the roles whose columns are read as labels
FIXED: dict[str, Any] = {"statistic": STATISTICS, "measure": MEASURES, "analysis": ANALYSES}
LEVELS_OF = {"first": "groups", "second": "groups", "counted": "outcome"}


class Missing(Exception):
    """What the user must do before there can be a report."""


def ask(table: Table, menus: Menus, chosen: dict[str, Any]) -> str:
    """Offer the questions, and a menu for each role in the chosen one. Answers go in `chosen`."""
    questions = {name: name for name in [*QUESTIONS, "Prices"]}
    question = menus.ask("What do you want to know?", questions, likely_question(table))
    prompts, priced = [], question == "Prices"
    for role in ["prices", "analysis"] if priced else [*QUESTIONS[question].roles, "cluster"]:
        (options, likely), label = choices_for(table, role, chosen), role.capitalize()
        usual = likely[0] if len(likely) == 1 else None
        blank = {} if usual else {"None" if role == "cluster" else "Choose…": None}
        chosen[role] = menus.ask(label, blank | dict(zip(options, options)), usual)
        if not chosen[role] and role != "cluster":
            words = "Choose" if options else "This file has no column for"
            prompts.append(f'{words} "{label}" above.')
    if prompts:
        raise Missing(prompts[0])
    return question


def likely_question(table: Table) -> str:
    labels = repeating(table)
    numbers = {n for n in measurements(table) if table.kinds[n] == "number"} - set(labels)
    priced = likely_prices(table.names) or len(table.names) == 2
    if table.columns_of("date") and numbers and priced:
        return "Prices"
    if (numbers and labels) or (table.columns_of("yes/no") and len(labels) > 1):
        return "Two groups, by a label"
    return "A share" if labels else "One measurement"


def columns_in(chosen: dict[str, Any]) -> list[str]:
    return [name for role, name in chosen.items() if name and role not in (*LEVELS_OF, *FIXED)]


def choices_for(table: Table, role: str, chosen: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The options for a role, given the earlier ones, and the likeliest of them."""
    if role in FIXED:
        return list(FIXED[role]), list(FIXED[role])[:1]
    if role in LEVELS_OF:
        column = chosen[LEVELS_OF[role]]
        levels = labels_in(table, column).unique() if column else []
        options = [level for level in levels[:MOST_LEVELS] if level != chosen.get("first")]
        yes = [
            v
            for v in options
            if role == "counted" and (YES_NO.get(v.lower()) or v in ("1", "1.0"))
        ]
        return options, (yes + options)[:1]
    taken, labels = columns_in(chosen), repeating(table)
    if role in LABELLED:
        options = [n for n in table.kinds if n not in taken and not is_row_numbers(table, n)]
        likely = [name for name in labels if name in options and role != "cluster"]
        if role == "outcome":
            likely = [n for n in likely if table.kinds[n] == "yes/no"] or likely or options
        return options, [name for name in likely if labels.get(name) == 2] or likely
    options = [name for name in measurements(table) if name not in taken]
    likely = []
    if role == "prices":
        likely = likely_prices(options := [n for n in options if n not in clocks(table)])
    likely = likely or [name for name in options if name not in labels] or options
    first_of_two = role in ("before", "one", "x") and len(likely) == 2
    return options, likely[:1] if first_of_two else likely


def unasked(table: Table, chosen: dict[str, Any]) -> Iterator[str]:
    """Advice on groups or clusters that the table has, and the question leaves out."""
    left = [name for name in repeating(table) if name not in columns_in(chosen)]
    for name in [] if chosen["cluster"] else left[:3]:
        words = f'This pools the {repeating(table)[name]} levels of "{name}".'
        if "groups" not in chosen:
            words += ' To compare two, choose "Two groups, by a label".'
        if repeating(table)[name] > 4:
            words += (
                ' If rows with one level belong together, choose it as "Cluster" (lesson 11).'
            )
        yield words
