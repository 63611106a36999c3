"""The form's HTML: the table as it was read, and the report. A learner's text stays text."""

from html import escape
from typing import Any

import numpy as np

from ..plots.style import DATA, FAINT, RESAMPLE
from ..tables.proposal import ALL_VALUES
from ..widgets.markup import address, box, caption, text
from .levels import Levels
from .reading import Reading
from .reports import Report

SHOWN = 4  # lines at each end of the preview
COPY = "navigator.clipboard.writeText(this.nextElementSibling.textContent)"
MOST_COLUMNS = 12  # in the preview, besides the chosen ones
MOST_LISTED = 20  # lines that are left out, or levels
# The upload button is emptied after each file, so its own label would always end in "(0)".
STYLE = f"""<style>.workbench {{
  .widget-upload {{ font-size: 0; &::after {{ content: "Choose a file"; font-size: 13px; }} }}
  .widget-html-content {{ min-width: 0; }}
  .status {{ height: 0; margin: 0; overflow: visible; z-index: 1; }}
  .status span {{ float: right; padding: 0 8px; background: var(--jp-layout-color2); }}
  .status:has(span) ~ * {{ opacity: 0.25; transition: opacity 0.1s 0.15s; }}
  .widget-dropdown {{ max-width: 420px; }}
  .widget-dropdown select {{ padding-right: 22px; }}
  table {{ display: block; overflow-x: auto; border-collapse: collapse; line-height: 1.4; }}
  td, th {{ padding: 0 10px; white-space: nowrap; text-align: left; }}
  .chosen {{ background: {DATA}33; }}
  .headline {{ font-weight: bold; }}
  .levels p {{ font-size: 0.9em; overflow-wrap: anywhere; }}
  pre {{ line-height: 1.4; white-space: pre-wrap; }}
  summary {{ cursor: pointer; }}
  a {{ text-decoration: underline; margin-right: 2em; color: var(--jp-content-link-color); }}
}}</style>"""


def as_read(brought: Any, reading: Any, chosen: list[str]) -> str:
    """What became of every line of the file, and a preview."""
    proposal = reading.proposal
    reasons = [
        f"line {line} {why}" for line, why in proposal.left_out.items() if why != "is blank"
    ]
    left_out = reasons[:MOST_LISTED]
    if len(reasons) > MOST_LISTED:
        left_out.append(f"{len(reasons) - MOST_LISTED:,} more")
    if len(reasons) < len(proposal.left_out):
        left_out.append(f"{len(proposal.left_out) - len(reasons):,} blank")
    header = f"the header on line {proposal.header}" if proposal.header else "no header"
    count = len(reading.grid.rows_without([proposal.header, *proposal.left_out]))
    words = (
        f"Read {brought.name}: {count:,} {'row' if count == 1 else 'rows'}, with {header}. "
        f"Left out: {'; '.join(left_out) or 'nothing'}. {brought.note}"
    )
    return box(words, DATA) + preview(reading, chosen)


def preview(reading: Reading, chosen: list[str]) -> str:
    """The first and last lines, with the chosen columns marked and those left out struck through."""
    grid = reading.grid
    proposal = reading.proposal
    columns = {name: column for name, column in proposal.columns.items() if name != ALL_VALUES}
    names = {column.position: name for name, column in columns.items()}
    marked = [columns[name].position for name in chosen if name in columns]
    places = [k for k in range(grid.width) if k < MOST_COLUMNS or k in marked]

    def line(tag: str, number: object, cells: dict[int, str], reason: str = "") -> str:
        parts = [f"<tr><{tag}><small>{number}</small></{tag}>"]
        for place in places:
            cell = f"<del>{cells[place]}</del>" if reason else cells.get(place, "")
            style = "chosen" if place in marked or ALL_VALUES in chosen else ""
            parts.append(f'<{tag} class="{style}">{cell}</{tag}>')
        return "".join(parts) + f"<td><i>{reason}</i></td>"

    headings = {
        place: f"{text(names[place][:40])}<br><small>{columns[names[place]].kind}</small>"
        for place in places
        if place in names
    }
    html = ['<table class="mathjax_ignore" tabindex="0">', line("th", "Line", headings)]
    filled = np.flatnonzero(grid.looks.any(axis=1) & (grid.lines != proposal.header))
    struck = filled[np.isin(grid.lines[filled], list(proposal.left_out))]
    for row in sorted({*filled[:SHOWN], *filled[-SHOWN:], *struck[:SHOWN]}):
        if len(filled) > 2 * SHOWN and row == filled[-SHOWN]:
            html.append(line("td", "⋮", {}))
        texts = grid.row(row)
        cells = {place: text(texts[place][:40]) for place in places}
        number = int(grid.lines[row])
        html.append(line("td", number, cells, proposal.left_out.get(number, "")))
    return "".join(html) + "</table>"


def levels_listed(columns: list[Levels]) -> str:
    """Each level with its count, the spellings that it is made of, and what counts as a gap."""
    paragraphs = []
    for levels in columns:
        merged = levels.merged
        parts = []
        for level, texts in list(merged.items())[:MOST_LISTED]:
            total = sum(levels.counts[each] for each in texts)
            spelt = " + ".join(
                f"{each:.30} {levels.counts[each]:,}" for each in texts[:MOST_LISTED]
            )
            parts.append(
                f"{level:.30}: {total:,}" + (f" ({spelt})" if texts != [level] else "")
            )
        if len(merged) > MOST_LISTED:
            parts.append(f"{len(merged) - MOST_LISTED:,} more")
        gaps = [each for each, level in levels.changes.items() if level is None]
        parts += [f"{each:.30}: {levels.counts[each]:,}, as gaps" for each in gaps]
        noun = "level" if len(merged) == 1 else "levels"
        paragraphs.append(
            caption(f'"{levels.name}" has {len(merged):,} {noun}. {" · ".join(parts)}')
        )
    return f'<div class="levels">{"".join(paragraphs)}</div>' if columns else ""


def findings(report: Report) -> str:
    """The sentence, what it rests on, the advice and the notes."""
    sentence = box(report.sentence, RESAMPLE) if report.has_doubt else caption(report.sentence)
    parts = [f'<div class="headline">{sentence}</div>']
    parts += [box(words, DATA) for words in report.beside]
    parts += [box(f"Take care. {words}", RESAMPLE) for words in report.advice]
    parts += [box(words, FAINT) for words in report.notes]
    return "".join(parts)


def folded(report: Report) -> str:
    copy = f'<button class="jupyter-button" onclick="{COPY}">Copy the code</button>'
    code = f'<pre class="mathjax_ignore">{text(report.code)}</pre>'
    return f"<details><summary>Code that repeats this</summary>{copy}{code}</details>"


def downloads(table: str, report: Report, png: bytes) -> str:
    """Links that save the whole report as one file, and the figure alone."""
    picture = f'<img src="{address(png)}" alt="{escape(report.sentence)}" width="100%">'
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Bootstrap report</title>{STYLE}'
        '<body class="workbench" style="font-family: sans-serif; max-width: 840px; margin: 2em auto">'
        f"<h1>Bootstrap report</h1>{table}{findings(report)}{picture if png else ''}"
    ) + folded(report).replace("<details>", "<details open>")
    page_address = address(page.encode(errors="replace"), "text/html")
    links = f'<a download="bootstrap.html" href="{page_address}">Save the report</a>'
    if png:
        links += f'<a download="bootstrap.png" href="{address(png)}">Save the figure</a>'
    return links
