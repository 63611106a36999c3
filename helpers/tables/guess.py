"""Propose how to read a grid. Whatever could be read in two ways becomes a question."""

import re
from dataclasses import replace
from statistics import mode

import numpy as np

from . import headers
from .columns import kind_of, numbers_in, propose_column
from .grid import PROBE, Grid
from .proposal import ALL_VALUES, Ambiguous, Column, Options, Proposal
from .strangers import find_strangers
from .summaries import Suspect, find_summaries
from .values import Cell, as_numbers

SUMMARIES = {"Leave them out": True, "They are data": False}
RULE = re.compile(r"```|(:?-{3,}:?)+")  # around and inside a table that is written in Markdown
ROW_NUMBER_NAMES = ("", "Unnamed: 0", "...1", "index")


def propose(grid: Grid, options: Options) -> Proposal:
    if grid.labelled is not None:
        return as_the_file_says(grid, options)
    header, questions = header_of(grid, options)
    left_out = not_rows(grid, header, options)
    header_line = 0 if header is None else int(grid.lines[header])
    rows = grid.rows_without([header_line, *left_out])
    head = [] if header is None else over_its_columns(grid, header, rows)
    has_second = header is not None and left_out.get(header_line + 1) == "is part of the header"
    names = headers.names_of(
        head, grid.row(header + 1) if header is not None and has_second else [], grid.width
    )
    columns = columns_of(grid, rows, names, options)

    suspects = summaries_among(grid, rows, columns)
    unsure_summaries = [suspect for suspect in suspects if not suspect.is_sure]
    for suspect in suspects:  # "no" answers only what was asked
        if options.summaries is not False or (suspect.is_sure and unsure_summaries):
            left_out[int(grid.lines[rows[suspect.place]])] = suspect.reason
    if unsure_summaries and options.summaries is None:
        questions.append(about_summaries(grid, rows, unsure_summaries))

    unsure: list[int] = []
    if options.skip is None:
        measured = [c.position or 0 for c in columns.values() if c.kind in ("number", "date")]
        others = np.delete(rows, [suspect.place for suspect in suspects])
        others = others[1:] if options.header == 0 else others  # the user has called that data
        strangers, asked = find_strangers(grid, others, header, measured)
        unsure = grid.lines[strangers].tolist()
        left_out |= dict.fromkeys(unsure, "is unlike the other rows")
        questions += asked

    kept = grid.rows_without([header_line, *left_out])
    if len(kept) < len(rows):
        columns = columns_of(grid, kept, names, options)
    columns = without_row_numbers(grid, kept, head, columns)
    columns = with_a_list(grid, kept, head, columns, options)
    if not questions and ALL_VALUES not in columns:
        check_lengths(grid, kept, header, head)
    return Proposal(header_line, columns, dict(sorted(left_out.items())), unsure, questions)


def as_the_file_says(grid: Grid, options: Options) -> Proposal:
    """SPSS and Stata know their names, their rows and their labels."""
    left_out = dict.fromkeys(options.skip or [], "is skipped")
    names = headers.names_of(grid.row(0), [], grid.width)
    columns = columns_of(
        grid, grid.rows_without([1, *left_out]), names, replace(options, decimal=".")
    )
    for name, column in columns.items():
        if column.position in (grid.labelled or []) and column.kind == "number":
            columns[name] = replace(column, kind="label")
    return Proposal(1, columns, left_out, [], [])


def header_of(grid: Grid, options: Options) -> headers.Found:
    if options.header is None:
        return headers.find_header(grid)
    if options.header == 0:
        return None, []
    if options.header not in grid.lines:
        raise ValueError(f"No row starts on line {options.header}, so it can't be the header.")
    return int(np.argmax(grid.lines == options.header)), []


def not_rows(grid: Grid, header: int | None, options: Options) -> dict[int, str]:
    """The lines that are no rows of the table at all, with the reason for each."""
    if grid.is_one_list:
        return {}
    filled = grid.looks.max(axis=1) > Cell.BLANK
    reasons: dict[int, str] = {}  # by row
    start = 0
    if header is not None:
        reasons |= dict.fromkeys(
            np.flatnonzero(filled[:header]).tolist(), "is above the header"
        )
        start = header + 1
        measured = np.flatnonzero(
            (grid.looks[start : start + PROBE] >= Cell.NUMBER).any(axis=0)
        )
        while start < len(filled) - 1 and headers.continues(grid, start, measured.tolist()):
            reasons[start] = "is part of the header"
            start += 1
    for row in {start, len(filled) - 1} - {len(filled), header}:
        if RULE.fullmatch("".join(grid.row(row))) and (
            grid.width > 1 or grid.row(row) == ["```"]
        ):
            reasons[row] = "is a rule"

    is_blank = ~filled
    values = np.flatnonzero(filled[start:]) + start
    if grid.width == 1 and len(
        values
    ):  # in one column, a blank line between two values is a gap
        is_blank[values[0] : values[-1]] = False
    reasons |= dict.fromkeys(np.flatnonzero(is_blank).tolist(), "is blank")
    reasons.pop(header, None)  # type: ignore[arg-type]
    left_out = dict(zip(grid.lines[list(reasons)].tolist(), reasons.values()))
    for line in options.skip or []:
        if line not in grid.lines:
            raise ValueError(f"No row starts on line {line!r}, so it can't be skipped.")
        left_out[int(line)] = "is skipped"
    return left_out


def over_its_columns(grid: Grid, header: int, rows: np.ndarray) -> list[str]:
    """The header's cells. R gives its row names none, and a title over a list names nothing."""
    head = grid.row(header)
    count = max((k + 1 for k, name in enumerate(head) if name), default=0)
    typed = grid.cell_counts[header] if header < len(grid.cell_counts) else grid.width
    is_one_short = 0 < count == typed == grid.width - 1 and grid.looks[rows[:PROBE], -1].all()
    if is_one_short and (grid.is_quoted or counts_rows(grid.cells(rows, 0).first_texts)):
        return ["", *head[:-1]]
    return [] if grid.separator == " " and count != grid.width else head


def counts_rows(texts: list[str]) -> bool:
    """Whether these are 0, 1, 2 and so on, or 1, 2, 3."""
    counts = [str(number) for number in range(max(len(texts), 3) + 1)]
    return [text.removesuffix(".0") for text in texts] in (counts[:-1], counts[1:])


def columns_of(
    grid: Grid, rows: np.ndarray, names: list[str], options: Options
) -> dict[str, Column]:
    if isinstance(options.missing, dict) and (
        unknown := set(options.missing) - {*names, ALL_VALUES}
    ):
        raise ValueError(f"`missing` names {unknown.pop()!r}, which is none of {names[:30]}.")
    columns = {}
    for position, name in enumerate(names):
        cells = grid.cells(rows, position)
        columns[name] = propose_column(name, position, cells, options, None)
        if any(question.option == "decimal" for question in columns[name].questions):
            likely = likely_decimal(grid, rows, cells.first_texts, options)
            columns[name] = propose_column(name, position, cells, options, likely)
    return columns


def likely_decimal(
    grid: Grid, rows: np.ndarray, own: list[str], options: Options
) -> str | None:
    """For a column of numbers such as 1.234: the mark that the rest of the file shows, if any."""
    top = rows[:PROBE]
    texts = grid.texts[grid.codes[top, :50]]
    looks = grid.looks[top, :50]
    numbers = [re.sub(r"[^\d.,]", "", text) for text in texts[looks == Cell.NUMBER].tolist()]
    point, comma = (np.isfinite(as_numbers(numbers, mark)) for mark in ".,")
    shown = {
        mark for mark, only in [(".", point & ~comma), (",", comma & ~point)] if only.any()
    }
    if shown:
        return shown.pop() if len(shown) == 1 else None
    # Plain CSV has decimal points, unless it has the habits of a country of decimal commas.
    dates = texts[looks == Cell.DATE].tolist()
    has_day_first = options.dayfirst or any(
        re.match(r"(1[3-9]|[23]\d)[-/.]\d", d) for d in dates
    )
    has_commas_money = any(re.search(r",|R\$|€", text) for text in own)
    has_thousands = any("." not in text for text in own) and any(
        re.search(r"\.\d\d0$", t) for t in own
    )
    is_plain = grid.separator == "," and not grid.is_quoted
    return (
        "." if is_plain and not (has_day_first or has_commas_money or has_thousands) else None
    )


def summaries_among(grid: Grid, rows: np.ndarray, columns: dict[str, Column]) -> list[Suspect]:
    of_numbers = [column for column in columns.values() if column.kind == "number"][:12]
    numbers = [numbers_in(column, grid.cells(rows, column.position)) for column in of_numbers]
    return find_summaries(grid, rows, numbers) if numbers and not grid.is_one_list else []


def about_summaries(grid: Grid, rows: np.ndarray, suspects: list[Suspect]) -> Ambiguous:
    cited = [f"{grid.cite(rows[suspect.place])}, {suspect.reason}." for suspect in suspects[:5]]
    return Ambiguous("summaries", " ".join([*cited, "Are such lines summaries?"]), SUMMARIES)


def without_row_numbers(
    grid: Grid, rows: np.ndarray, head: list[str], columns: dict[str, Column]
) -> dict[str, Column]:
    """The row numbers that R or pandas wrote are a column, but no measurement."""
    columns = dict(columns)
    for name, column in columns.items():
        typed = head[column.position or 0] if head else ""
        if grid.width == 1 or column.position not in (0, grid.width - 1):
            continue
        texts = grid.cells(rows, column.position).first_texts
        is_corner = column.position == 0 and typed != "index" and any(head[1:])
        are_unique = all(text.isdecimal() for text in texts) and len(set(texts)) == len(texts)
        if typed in ROW_NUMBER_NAMES and (are_unique if is_corner else counts_rows(texts)):
            columns[name] = replace(column, is_measurement=False, is_row_numbers=True)
    return columns


def with_a_list(
    grid: Grid, rows: np.ndarray, head: list[str], columns: dict[str, Column], options: Options
) -> dict[str, Column]:
    """Numbers with no header may be one list. They are if there is one line, or a short last one."""
    kinds = {column.kind for column in columns.values()}
    may_be = grid.width > 1 and "number" in kinds and (not any(head) or grid.separator == " ")
    if not (may_be or grid.is_one_list) or not len(rows):
        return columns
    cells = grid.cells(rows, None)
    lengths = np.count_nonzero(grid.looks[rows], axis=1)
    is_one_line = grid.is_one_list or (len(rows) == 1 and not any(head))
    if (
        kind_of(cells) != "number"
        or (kinds != {"number"} and not is_one_line)
        or "date" in kinds
    ):
        return columns
    likely = likely_decimal(grid, rows, cells.first_texts, options)
    as_list = {ALL_VALUES: propose_column(ALL_VALUES, None, cells, options, likely)}
    is_wrapped = len(set(lengths[:-1].tolist())) == 1 and lengths[0] > max(lengths[-1], 2)
    is_ragged = grid.separator == " " and lengths.min() < lengths.max()
    if is_one_line or is_ragged or (is_wrapped and not any(head)):
        return as_list
    if any(column.is_row_numbers for column in columns.values()):
        return columns
    return columns | as_list


def check_lengths(grid: Grid, rows: np.ndarray, header: int | None, head: list[str]) -> None:
    """Refuse a line that has more cells than the header, or than most lines if there is none."""
    counts = grid.cell_counts
    if not counts or not len(rows) or grid.width == 1:
        return
    if header is not None and header < len(counts) and any(head):
        allowed = counts[header] + (head != grid.row(header))
    else:
        allowed = mode(
            [counts[row] for row in rows[:PROBE] if row < len(counts)] or [grid.width]
        )
    bad = grid.looks[rows, allowed:].any(axis=1)
    if grid.separator == " ":  # here a missing cell leaves no trace of its place
        bad |= np.count_nonzero(grid.looks[rows], axis=1) < min(allowed, grid.width)
    if bad.any():
        raise ValueError(
            f"{grid.cite(rows[bad.argmax()])}, does not have one cell for each column. "
            "Look for a missing cell, or a separator inside a number or a name. If the file is "
            'one column, say separator="".'
        )
