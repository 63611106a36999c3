"""The form's HTML: the table as it was read, and the report. A learner's text stays text."""

from html import escape

import numpy as np

from ..plots.style import DATA, FAINT, RESAMPLE
from ..widgets.markup import address, box, caption, text
from .layout import ALL_VALUES
from .reports import Report, with_imports
from .table import Table

SHOWN = 4  # lines at each end of the preview
COPY = "navigator.clipboard.writeText(this.nextElementSibling.textContent)"
CALM = "No warning signs. How the data was collected is for you to judge."
# The upload button is emptied after each file, so its own label would always end in "(0)".
STYLE = f"""<style>.workbench {{
  .widget-upload {{ font-size: 0; &::after {{ content: "Choose a file"; font-size: 13px; }} }}
  .widget-html-content {{ min-width: 0; }}
  .status {{ height: 0; margin: 0; overflow: visible; z-index: 1; }}
  .status span {{ float: right; padding: 0 8px; background: var(--jp-layout-color2); }}
  .status:has(span) ~ * {{ opacity: 0.25; transition: opacity 0.1s 0.15s; }}
  .widget-dropdown {{ max-width: 420px; }}
  table {{ display: block; overflow-x: auto; border-collapse: collapse; line-height: 1.4; }}
  td, th {{ padding: 0 10px; white-space: nowrap; text-align: left; }}
  .chosen {{ background: {DATA}33; }}
  .headline {{ font-weight: bold; }}
  pre {{ line-height: 1.4; white-space: pre-wrap; }}
  summary {{ cursor: pointer; }}
  a {{ text-decoration: underline; margin-right: 2em; color: var(--jp-content-link-color); }}
}}</style>"""


def as_read(table: Table, name: str, chosen: list[str]) -> str:
    """What became of every line of the file, and a preview."""
    lines = [
        f"line {n} {why}" for n, why in sorted(table.left_out.items()) if why != "is blank"
    ]
    counts = {"more": len(lines[20:]), "blank": len(table.left_out) - len(lines)}
    left_out = "; ".join(lines[:20] + [f"{n} {word}" for word, n in counts.items() if n])
    header = f"the header on line {table.header}" if table.header else "no header"
    count = table.is_row.sum()
    read = f"Read {name}: {count:,} {'row' if count == 1 else 'rows'}, with {header}."
    return box(f"{read} Left out: {left_out or 'nothing'}.", DATA) + preview(table, chosen)


def preview(table: Table, chosen: list[str]) -> str:
    """The first and last lines, with the chosen columns marked and those left out struck through."""
    grid, chosen = table.grid, table.names[:12] if ALL_VALUES in chosen else chosen
    filled = np.flatnonzero(grid.kinds.any(axis=1) & (grid.lines != table.header))
    columns = {j: name for j, name in enumerate(table.names) if j < 12 or name in chosen}

    def line(tag: str, number: object, cells: list[str], reason: str = "") -> str:
        parts = [f"<tr><{tag}><small>{number}</small></{tag}>"]
        for j, name in columns.items():
            cell = f"<del>{cells[j]}</del>" if reason else cells[j]
            parts.append(f'<{tag} class="{"chosen" if name in chosen else ""}">{cell}</{tag}>')
        return "".join(parts) + f"<td><i>{reason}</i></td>"

    names = [f"{text(n[:40])}<br><small>{table.kinds.get(n, '')}</small>" for n in table.names]
    html = '<table class="mathjax_ignore" tabindex="0">' + line("th", "Line", names)
    for row in sorted(
        {*filled[:SHOWN], *filled[-SHOWN:], *filled[~table.is_row[filled]][:SHOWN]}
    ):
        if len(filled) > 2 * SHOWN and row == filled[-SHOWN]:
            html += line("td", "⋮", [""] * len(names))
        cells, number = [text(cell[:40]) for cell in grid.row(row)], grid.lines[row]
        html += line("td", number, cells, table.left_out.get(number, ""))
    return html + "</table>"


def findings(report: Report) -> str:
    """The sentence, the advice and the notes."""
    advice = [box(f"Take care. {words}", RESAMPLE) for words in dict.fromkeys(report.advice)]
    notes = [box(note, FAINT) for note in (report.notes if advice else [CALM, *report.notes])]
    return "".join([f'<div class="headline">{caption(report.sentence)}</div>', *advice, *notes])


def folded(report: Report) -> str:
    """The other intervals and the code."""
    code = text(with_imports("\n".join(report.code)))
    copy = f'<button class="jupyter-button" onclick="{COPY}">Copy the code</button>'
    parts = {
        "Other 95% intervals": "".join(caption(f"{n}: {v}") for n, v in report.others.items()),
        "Code that repeats this": f'{copy}<pre class="mathjax_ignore">{code}</pre>',
    }
    return "".join(
        f"<details><summary>{t}</summary>{p}</details>" for t, p in parts.items() if p
    )


def downloads(table: str, report: Report, png: bytes) -> str:
    """Links that save the whole report as one file, and the figure alone."""
    picture = f'<img src="{address(png)}" alt="{escape(report.sentence)}" width="100%">'
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Bootstrap report</title>{STYLE}'
        '<body class="workbench" style="font-family: sans-serif; max-width: 840px; margin: 2em auto">'
        f"<h1>Bootstrap report</h1>{table}{findings(report)}{picture if png else ''}"
    ) + folded(report).replace("<details>", "<details open>")
    link = '<a download="bootstrap.{}" href="{}">Save the {}</a>'.format
    figure = link("png", address(png), "figure") if png else ""
    return link("html", address(page.encode(), "text/html"), "report") + figure
