"""Find what separates the cells of a text file."""

import csv
import re
from statistics import median_high

from .values import DATE, GAPS, NUMBER, PROBE, UNIT, decimal_question

ONE_COLUMN = "\x1f"  # a separator that no text contains


def single_spaced(text: str) -> str:
    """Where spaces separate, so do tabs, and a comma may come before a space."""
    return re.sub(r",(?=\s|$)|\t", " ", text)


def split(line: str, separator: str) -> list[str]:
    line = single_spaced(line).strip() if separator == " " else line
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def find_separator(content: str, decimal: str | None) -> str:
    """Choose the separator that fits the header, or else reveals most numbers and dates."""
    top = [(n, line[:500]) for n, line in enumerate(content[:100_000].split("\n")[:PROBE], 1)]
    top = [(n, line) for n, line in top if line.strip() not in GAPS]
    separators = [ONE_COLUMN, "\t", ";", ",", "|", " "]
    tables = {each: [split(line, each) for _, line in top] for each in separators}
    sizes = {separator: list(map(readable, rows)) for separator, rows in tables.items()}
    data = [i for i in range(len(top)) if any(size[i] for size in sizes.values())]
    data = data or list(range(len(top)))  # a table of words alone
    if not data:
        return ONE_COLUMN
    widths = {s: median_high(len(tables[s][i]) for i in data) for s in tables}
    options = [s for s in tables if s == ONE_COLUMN or widths[s] > 1]
    best = max(options, key=lambda separator: median_high(sizes[separator][i] for i in data))
    if best not in (ONE_COLUMN, " "):
        return best
    if not any(sizes[best]):
        return next((each for each in options[1:] if each != " "), ONE_COLUMN)

    # What is left is hard: 20,4 and 120 130 can each be one number or two.
    start = next(i for i in data if sizes[best][i])
    lines = [line.strip() for _, line in top[start:]]
    with_unit = start and re.search(rf"\w\w\w, (?:{UNIT})\s*$", top[start - 1][1])  # Mass, g
    headed = start and not with_unit and len(tables[","][start - 1]) == widths[","]
    for separator in options[1:]:
        if separator in "\t;|" or (headed and separator == "," != decimal):
            return separator
    if all(re.fullmatch(r"[^,]*\d,\d[^,]*", line) for line in lines):
        if (with_unit or not start) and not decimal:
            raise decimal_question(lines[0], top[start][0])
        if decimal == "." and not all(re.search(r",\d{3}\b", line) for line in lines):
            return ","
    return best if best == " " else unless_a_list(lines)


def readable(row: list[str]) -> int:
    """Count the characters that belong to well-formed numbers and dates."""
    return sum(len(cell) for cell in row if NUMBER.fullmatch(cell) or DATE.fullmatch(cell))


def unless_a_list(lines: list[str]) -> str:
    """Tell a list such as 120,130,140 or 120 130 from a column of numbers with thousands."""
    text = "\n".join(lines)
    if re.search(r"\d[, ]0\d\d|\d \d{3},\d", text) or not all(map(NUMBER.fullmatch, lines)):
        return ONE_COLUMN
    if re.search(r"\d \d", text):
        return " "
    all_long = all(re.match(r"-?\d\d", line) for line in lines)
    return "," if re.search(r",\d+,", text) and (all_long or len(lines) == 1) else ONE_COLUMN
