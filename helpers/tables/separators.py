"""Find what separates the cells of a text file."""

import csv
import re
from statistics import median_high

from .grid import PROBE
from .proposal import decimal_question
from .values import NUMBER, UNIT, Cell, look_of

ONE_COLUMN = "\x1f"  # a separator that no text contains
MARKS = ["\t", ";", ",", "|"]
HEADING_WITH_UNIT = re.compile(rf".*\w\w\w, (?:{UNIT})\s*")  # Mass, g


def single_spaced(text: str) -> str:
    """Where spaces separate, so do tabs, and a comma may come before a space."""
    return re.sub(r",(?=\s|$)|\t", " ", text)


def split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [single_spaced(line).strip() for line in lines]
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def readable(row: list[str]) -> int:
    """How many of a row's characters belong to well-formed numbers and dates."""
    return sum(len(cell) for cell in row if look_of(cell) >= Cell.NUMBER)


def find_separator(text: str, decimal: str | None) -> str:
    """The mark that splits the lines evenly or, failing that, reveals most numbers and dates."""
    top = text[:100_000].split("\n")[:PROBE]
    numbers = [k for k, line in enumerate(top, 1) if look_of(line.strip()[:20]) > Cell.GAP]
    lines = [top[number - 1] for number in numbers]
    if len(text) > 100_000 and len(lines) > 2:
        lines.pop()  # it may have been cut short
    if not lines:
        return ONE_COLUMN
    tables = {mark: split(lines, mark) for mark in MARKS}
    marks = [mark for mark in MARKS if median_high(map(len, tables[mark])) > 1]

    def merit(mark: str) -> tuple[bool, int]:
        is_even = len(set(map(len, tables[mark]))) == 1
        return is_even, sum(map(readable, tables[mark][:30]))

    best = max(marks, key=merit, default=ONE_COLUMN)
    if best not in (",", ONE_COLUMN):
        return best
    is_numbers = [readable(row) == len("".join(row)) for row in split(lines, " ")[:30]]
    if best == "," and 2 * sum(is_numbers) < len(is_numbers):
        return ","
    if any(is_numbers):
        start = is_numbers.index(True)
        while start > 1 and re.fullmatch(r"[-\d,]+", lines[start - 1]):  # such as 7,-1
            start -= 1
        return among_numbers(lines[:start], lines[start:], numbers[start], decimal)
    spaced = split(lines, " ")[:30]
    have_numbers = [readable(row) > 0 and len(row) == len(spaced[-1]) > 1 for row in spaced]
    is_one_value = [look_of(line.strip()) >= Cell.NEARLY for line in lines[:30]]
    if 2 * sum(have_numbers) > len(spaced) and not all(is_one_value[1:]):
        return " "
    return ONE_COLUMN


def among_numbers(above: list[str], lines: list[str], first: int, decimal: str | None) -> str:
    """Lines of nothing but numbers are the hard case: 20,4 and 120 130 can be one or two."""
    lines = [line.strip() for line in lines]
    heading = above[-1] if above else ""
    has_unit = bool(HEADING_WITH_UNIT.fullmatch(heading))
    width = median_high(map(len, split(lines, ",")))
    names = split([heading], ",")[0]
    is_mistyped = look_of(heading) == Cell.NEARLY and readable(names) > 0  # 2O,4
    names_them = len(names) == width > 1 and not (has_unit or is_mistyped)
    if names_them and decimal != ",":
        return ","
    if all(re.fullmatch(r"[-−]?\d+,\d+", line) for line in lines):
        if not decimal and (has_unit or not heading):
            raise decimal_question(lines[0], first)
        has_thousands = all(re.search(r",\d{3}$", line) for line in lines)
        return "," if decimal == "." and not has_thousands else ONE_COLUMN

    def merit(separator: str) -> float:
        return median_high(map(readable, split(lines, separator)[:30]))

    splitting = [mark for mark in ", " if median_high(map(len, split(lines, mark))) > 1]
    best = max([ONE_COLUMN, *splitting], key=merit)
    return unless_a_list(lines) if best == ONE_COLUMN else best


def unless_a_list(lines: list[str]) -> str:
    """Tell a list such as 120,130,140 or 120 130 from a column of numbers with thousands."""
    text = "\n".join(lines)
    has_thousands = re.search(r"\d[, ]0\d\d|\d \d{3},\d", text)
    if has_thousands or not all(NUMBER.fullmatch(line) for line in lines):
        return ONE_COLUMN
    if re.search(r"\d \d", text):
        return " "
    all_long = all(re.match(r"-?\d\d", line) for line in lines)
    return "," if re.search(r",\d+,", text) and (all_long or len(lines) == 1) else ONE_COLUMN
